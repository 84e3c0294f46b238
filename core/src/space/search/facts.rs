//! Facts about what the sample's men attack, recorded as rows so that they hold throughout a guard.

use super::board::{Board, Man, Side};
use super::{Guards, Point};
use crate::plane::guard::Lattice;
use crate::space::Role;
use crate::space::vector::Vector;

impl<const K: usize> Guards<'_, K> {
    /// `man` attacks the other man on `target`.
    pub(super) fn attacks(&mut self, board: &Board<K>, man: &Man<K>, target: Point<K>) {
        if man.is_slider() {
            self.clear_path(board, [man.point(), target], false);
        } else {
            self.pin(target);
        }
    }

    /// Two points lie on a line with no other man between them, nor on the second if it is `empty`.
    pub(super) fn clear_path(&mut self, board: &Board<K>, ends: [Point<K>; 2], empty: bool) {
        if board.has_free_men() {
            let direction = (ends[1].at - ends[0].at).signs();
            let off_line = |guard: &mut Self, point| guard.off_line(board, direction, point);
            self.keep_path_clear(board.points(), ends, direction, empty, off_line);
        }
    }

    /// The men that are off the line through `point` stay off it.
    pub(super) fn off_line(&mut self, board: &Board<K>, line: Vector<K>, point: Point<K>) {
        self.keep_off_line(|| board.points(), line.normals().as_ref(), point);
    }

    /// `man` does not attack `target`, which is another square than its own.
    pub(super) fn misses(&mut self, board: &Board<K>, man: &Man<K>, target: Point<K>) {
        let (from, offset, role) = (man.point(), target.at - man.at, man.piece.role);
        if role.slides(offset) {
            if let Some(blocker) = board.blocker(man.at, offset.signs()) {
                self.on_ray(from, offset.signs(), blocker);
                self.on_ray(blocker, offset.signs(), target);
            }
        } else if role.is_slider() {
            self.unaligned(role, from, target);
        } else if offset.length() > role.reach() {
            self.distant(target, from, role.reach() + 1);
        } else if target.variable.is_some() {
            for leap in man.piece.leaps(true) {
                self.distant(target, Point::fixed(man.at + leap), 1);
            }
        }
    }

    /// No line on which `role` slides passes through two points, which differ.
    ///
    /// On such a line, each coordinate of the offset is 0 or as large as the largest, and the role
    /// says how many are not 0.
    pub(super) fn unaligned(&mut self, role: Role, a: Point<K>, b: Point<K>) {
        let Some(changes) = role.changes().filter(|_| a.variable != b.variable) else { return };
        let offset = a.at - b.at;
        let (major, length) = (offset.major(), offset.length());
        let size = |axis: &usize| offset.on(*axis).abs();
        if offset.changes() > *changes.end() {
            // Too many coordinates are not 0. The largest stay so.
            let mut axes: [usize; K] = core::array::from_fn(|axis| axis);
            axes.sort_unstable_by_key(|axis| (-size(axis), *axis));
            axes[..=*changes.end()].iter().for_each(|&axis| self.apart(Vector::unit(axis), a, b));
        } else if !offset.is_straight() {
            // One coordinate stays between 0 and the largest: the one that has the most room there.
            let room = |axis: &usize| size(axis).min(length - size(axis));
            let axis = (0..K).max_by_key(room).unwrap_or(0);
            let minor = Vector::unit(axis) * offset.on(axis).signum();
            self.at_least(minor, a, b, 1);
            self.at_least(major - minor, a, b, 1);
        } else {
            // Too few are not 0. Enough of the others stay smaller than the largest.
            for axis in (0..K).filter(|axis| size(axis) == 0).take(K + 1 - changes.start()) {
                self.at_least(major - Vector::unit(axis), a, b, 1);
                self.at_least(major + Vector::unit(axis), a, b, 1);
            }
        }
    }

    /// A side is not in check. Its king and the other side's leapers are fixed.
    pub(super) fn safe(&mut self, board: &Board<K>, side: Side) {
        let Some(king) = board.king(side).filter(|_| board.has_free_men()) else { return };
        for slider in board.side(!side).filter(|man| man.is_slider()) {
            self.misses(board, slider, board[king].point());
        }
    }

    /// None of `men` is on an empty square.
    pub(super) fn vacant(&mut self, men: impl Iterator<Item = Point<K>>, square: Vector<K>) {
        let free = men.filter(|man| man.variable.is_some());
        free.for_each(|man| self.distant(man, Point::fixed(square), 1));
    }
}
