//! Facts about the sample's geometry, recorded as rows so that they hold throughout a guard.

use crate::plane::geometry::Vector;
use crate::plane::guard::{Guards, Point};
use crate::plane::movement::{self, DIAGONAL, FAIRY, Movement, STRAIGHT};
use crate::plane::search::board::{Board, Man, Side};

impl Guards<'_> {
    /// `man` attacks the other man on `target`.
    pub(in crate::plane::search) fn attacks(&mut self, board: &Board, man: &Man, target: Point) {
        self.reaches(board, man, target, false);
    }

    /// `man` gets to `to` as it does in the sample, by a ride if it can. That square stays `empty`,
    /// or else holds a man.
    pub(super) fn reaches(&mut self, board: &Board, man: &Man, to: Point, empty: bool) {
        if !board.has_free_men() {
            return;
        }
        if let Some(direction) = board.ray_of_move(man, to.at) {
            return self.clear_path(board, [man.point(), to], direction, empty);
        }
        self.together(to, Point { at: to.at, ..man.point() });
        if empty {
            self.vacant(board.men(), to);
        }
        for &passed in board.arc_of_move(man, to.at) {
            self.vacant(board.men(), Point::fixed(man.at + passed));
        }
    }

    /// Two points on one square stay on one.
    pub(in crate::plane::search) fn together(&mut self, a: Point, b: Point) {
        self.level(Vector::new(1, 0), a, b);
        self.level(Vector::new(0, 1), a, b);
    }

    /// `to` lies in `direction` from `from`, with no other man between them, nor on `to`.
    ///
    /// Two men cannot share a square, but a man could stand on an `empty` one: that is ruled out.
    pub(super) fn clear_path(
        &mut self,
        board: &Board,
        ends: [Point; 2],
        direction: Vector,
        empty: bool,
    ) {
        let off_line = |guard: &mut Self, point| guard.off_line(board, direction.across(), point);
        self.keep_path_clear(board.men().map(Man::point), ends, direction, empty, off_line);
    }

    /// The men that are off the line through `point` stay off it.
    pub(super) fn off_line(&mut self, board: &Board, across: Vector, point: Point) {
        self.keep_off_line(|| board.men().map(Man::point), &[across], point);
    }

    /// `man` does not attack `target`, which is another square than its own.
    pub(super) fn misses(&mut self, board: &Board, man: &Man, target: Point) {
        let (movement, from, offset) = (man.movement(), man.point(), target.at - man.at);
        if movement.curves() && movement.takes_by_leap(offset) {
            return self.shut_arcs(board, man.at, target);
        }
        let Some(direction) = movement.ray_to(offset) else {
            return self.out_of_sight(movement, from, target);
        };
        if FAIRY && movement.is_leaper() {
            self.out_of_reach(movement, from, target);
        }
        if let Some((blocker, _)) = board.blocker(man.at, direction) {
            self.on_ray(from, direction, blocker);
            self.on_ray(blocker, direction, target);
        }
    }

    /// Each arc of a rose to `target` stays shut where it first is.
    fn shut_arcs(&mut self, board: &Board, rose: Vector, target: Point) {
        self.pin(target);
        for square in movement::arcs(target.at - rose).filter_map(|arc| board.first_shut(rose, arc))
        {
            if let Some(occupant) = board.occupant(square) {
                self.pin(board[occupant].point());
            } else if let Some((outward, edge)) = board.edge_before(square) {
                self.at_least(outward, Point::fixed(square), edge, 1);
            }
        }
    }

    /// A piece on `from` would not attack `target` even on an empty board.
    #[inline]
    pub(super) fn out_of_sight(&mut self, movement: Movement, from: Point, target: Point) {
        if from.variable == target.variable {
            return;
        }
        if movement.is_slider() {
            self.unaligned(movement, from, target);
        }
        if movement.is_leaper() {
            self.out_of_reach(movement, from, target);
        }
    }

    fn out_of_reach(&mut self, movement: Movement, from: Point, target: Point) {
        if (target.at - from.at).length() > movement.reach() {
            return self.distant(target, from, movement.reach() + 1);
        }
        for leap in movement.capturing_leaps() {
            self.distant(target, Point { at: from.at + leap, ..from }, 1);
        }
    }

    /// No line of a slider passes through both points. Two of them bound the sector that holds the
    /// offset, and the others do not enter it.
    #[inline]
    fn unaligned(&mut self, movement: Movement, a: Point, b: Point) {
        if movement.oblique().is_some() {
            self.within_sector(movement, a, b);
        } else if movement.rides_all(STRAIGHT | DIAGONAL) {
            let Vector { x, y } = a.at - b.at;
            let axis = if x.abs() > y.abs() { Vector::new(0, 1) } else { Vector::new(1, 0) };
            self.apart(axis, a, b);
            self.apart(Vector::new(x.signum(), -y.signum()), a, b);
        } else {
            movement.lines().for_each(|line| self.apart(line.across(), a, b));
        }
    }

    #[inline(never)]
    fn within_sector(&mut self, movement: Movement, a: Point, b: Point) {
        // These normals lie in a half plane, and the outermost two span the rest.
        let normals =
            movement.lines().map(Vector::across).map(|it| it * it.dot(a.at - b.at).signum());
        for turn in [1, -1] {
            let outer =
                |best: Vector, next| if turn * best.across().dot(next) > 0 { next } else { best };
            normals.clone().reduce(outer).inspect(|&normal| self.at_least(normal, a, b, 1));
        }
    }

    /// A side is not in check.
    pub(in crate::plane::search) fn safe(&mut self, board: &Board, side: Side) {
        if let Some(king) = board.king(side).filter(|_| board.has_free_men()) {
            for man in board.side(!side).filter(|man| man.can_be_blocked()) {
                self.misses(board, man, board[king].point());
            }
        }
    }

    /// None of `men` comes onto an empty square.
    pub(super) fn vacant<'a>(&mut self, men: impl Iterator<Item = &'a Man>, square: Point) {
        for man in men.filter(|man| man.variable != square.variable) {
            self.distant(man.point(), square, 1);
        }
    }
}
