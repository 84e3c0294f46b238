//! Facts about the sample's geometry, recorded as rows so that they hold throughout a guard.

use crate::Role;
use crate::plane::geometry::{self, Vector};
use crate::plane::guard::{Guards, Point};
use crate::plane::search::board::{Board, Man, Side};

impl Guards<'_> {
    /// `man` attacks the other man on `target`.
    pub(in crate::plane::search) fn attacks(&mut self, board: &Board, man: &Man, target: Point) {
        if man.is_slider() {
            self.clear_path(board, man.point(), target, false);
        } else {
            self.pin(target);
        }
    }

    /// Two points lie on a line with no other man between them, nor on `to`.
    ///
    /// Two men cannot share a square, but a man could stand on an `empty` one: that is ruled out.
    pub(super) fn clear_path(&mut self, board: &Board, from: Point, to: Point, empty: bool) {
        let Some(direction) = (to.at - from.at).direction().filter(|_| board.has_free_men()) else {
            return;
        };
        let off_line = |guard: &mut Self, point| guard.off_line(board, direction.across(), point);
        self.keep_path_clear(board.men().map(Man::point), [from, to], direction, empty, off_line);
    }

    /// The men that are off the line through `point` stay off it.
    pub(super) fn off_line(&mut self, board: &Board, across: Vector, point: Point) {
        self.keep_off_line(|| board.men().map(Man::point), &[across], point);
    }

    /// `man` does not attack `target`, which is another square than its own.
    pub(super) fn misses(&mut self, board: &Board, man: &Man, target: Point) {
        let (from, offset) = (man.point(), target.at - man.at);
        if !man.is_slider() {
            return self.out_of_reach(man, target);
        }
        let Some(direction) = geometry::slide(man.piece.role, offset) else {
            return self.unaligned(man.piece.role, from, target);
        };
        if let Some((blocker, _)) = board.blocker(man.at, direction) {
            self.on_ray(from, direction, blocker);
            self.on_ray(blocker, direction, target);
        }
    }

    fn out_of_reach(&mut self, leaper: &Man, target: Point) {
        if target.variable.is_none() {
            return;
        }
        let leaps = geometry::capturing_leaps(leaper.piece);
        let reach = leaps.iter().map(|leap| leap.length()).max().unwrap_or(0);
        if (target.at - leaper.at).length() > reach {
            return self.distant(target, leaper.point(), reach + 1);
        }
        leaps.iter().for_each(|&leap| self.distant(target, Point::fixed(leaper.at + leap), 1));
    }

    /// No line on which `role` slides passes through both points.
    #[inline]
    pub(super) fn unaligned(&mut self, role: Role, a: Point, b: Point) {
        if a.variable == b.variable {
            return;
        }
        if role == Role::Queen {
            // Two lines bound an octant, and the other two do not enter it.
            let Vector { x, y } = a.at - b.at;
            let axis = if x.abs() > y.abs() { Vector::new(0, 1) } else { Vector::new(1, 0) };
            self.apart(axis, a, b);
            self.apart(Vector::new(x.signum(), -y.signum()), a, b);
        } else {
            geometry::lines(role).iter().for_each(|line| self.apart(line.across(), a, b));
        }
    }

    /// A side is not in check.
    pub(in crate::plane::search) fn safe(&mut self, board: &Board, side: Side) {
        if let Some(king) = board.king(side).filter(|_| board.has_free_men()) {
            for man in board.side(!side).filter(|man| man.is_slider()) {
                self.misses(board, man, board[king].point());
            }
        }
    }

    /// No free man is on an empty square.
    pub(super) fn vacant<'a>(&mut self, men: impl Iterator<Item = &'a Man>, square: Vector) {
        for man in men.filter(|man| man.variable.is_some()) {
            self.distant(man.point(), Point::fixed(square), 1);
        }
    }
}
