//! Shows that every move of a kind fails: a capture, a leap, a ray, or the slides onto a line.

use super::board::{Kind, Step};
use super::{Failure, Node, Point, Search};
use crate::plane::guard::ray::Ray;
use crate::plane::guard::{Lattice, Overflow};
use crate::space::MAX_COORDINATE;
use crate::space::vector::Vector;

impl<const K: usize> Search<'_, K> {
    /// Searches a move whose destination is fixed or is the victim's square, and keeps the guard.
    fn refute(&mut self, node: &mut Node<K>, step: Step<K>) -> Failure {
        self.attempt(node, step)?;
        let (guard, child, _) = self.guards();
        guard.add_all(child);
        Ok(())
    }

    /// The capture of one man by another, or the fact that there is none.
    pub(super) fn capture(&mut self, node: &mut Node<K>, man: usize, victim: usize) -> Failure {
        let (guard, _, board) = self.guards();
        let target = board[victim].point();
        if !board.attacks(&board[man], target.at) {
            guard.misses(board, &board[man], target);
            return Ok(());
        }
        // A leaper might take the victim on another square, which would be another move.
        if !board[man].is_slider() {
            guard.pin(target);
        }
        self.refute(node, Step { man, to: target.at, kind: Kind::Capture(victim) })
    }

    /// The quiet move of a man to a fixed square that it reaches, or stands on.
    pub(super) fn place(&mut self, node: &mut Node<K>, man: usize, to: Vector<K>) -> Failure {
        let (guard, _, board) = self.guards();
        match board.occupant(to) {
            Some(occupant) => guard.pin(board[occupant].point()),
            None => self.refute(node, Step { man, to, kind: Kind::Place })?,
        }
        Ok(())
    }

    /// Every quiet move of a man.
    pub(super) fn quiet_moves(&mut self, node: &mut Node<K>, man: usize) -> Failure {
        let piece = self.board[man].piece;
        for leap in piece.leaps(false) {
            self.place(node, man, self.board[man].at + leap)?;
        }
        piece.role.rays().iter().try_for_each(|&direction| self.slides(node, man, direction))
    }

    /// Every quiet slide of a man in one direction.
    pub(super) fn slides(&mut self, node: &mut Node<K>, man: usize, ray: Vector<K>) -> Failure {
        self.sweep(man, ray, |search, step| search.attempt(node, step))
    }

    /// Covers a ray with the guards that `sample` leaves for finitely many of its slides.
    pub(super) fn sweep(
        &mut self,
        man: usize,
        direction: Vector<K>,
        mut sample: impl FnMut(&mut Self, Step<K>) -> Failure,
    ) -> Failure {
        let (from, variable) = (self.board[man].point(), self.board.variable_for(man)?);
        let (floor, side) = (self.pending.len, self.board.turn as usize);
        let blocker = self.board.blocker(from.at, direction);
        let sweep = self.pending.begin(Ray { from, direction, variable }, blocker)?;
        let mut cover = || {
            while let Some(steps) = sweep.next_sample(&mut self.pending, &mut self.guards[side])? {
                let steps = (steps <= 2 * MAX_COORDINATE).then_some(steps).ok_or(Overflow)?;
                let to = from.at + direction * steps;
                sample(self, Step { man, to, kind: Kind::Slide(variable) })?;
                sweep.advance(&mut self.pending, &mut self.guards, side)?;
            }
            Ok(())
        };
        let outcome = cover();
        self.pending.len = floor;
        outcome
    }

    /// The quiet slide along `line`, either way, that ends on another line: the one along `onto`
    /// through the fixed square `through`.
    ///
    /// All normals of `onto` are 0 there. One of them either never gets to 0 along `line`, or does
    /// so at one slide. That slide is searched, even if it misses the other normals.
    pub(super) fn crossing(
        &mut self,
        node: &mut Node<K>,
        man: usize,
        line: Vector<K>,
        (onto, through): (Vector<K>, Vector<K>),
    ) -> Failure {
        let (guard, _, board) = self.guards();
        let (from, target, normals) = (board[man].point(), Point::fixed(through), onto.normals());
        let gap = |normal: &Vector<K>| normal.dot(from.at - through).abs();
        let widest = |varies: bool| {
            let normals = normals.as_ref().iter().copied();
            normals.filter(|normal| (normal.dot(line) != 0) == varies).max_by_key(gap)
        };
        if let Some(constant) = widest(false).filter(|normal| gap(normal) != 0) {
            guard.apart(constant, from, target);
            return Ok(());
        }
        let axis = widest(true).ok_or(Overflow)?;
        if gap(&axis) == 0 {
            guard.level(axis, from, target);
            return Ok(());
        }
        let blocker = |direction| board.blocker(from.at, direction);
        if let Some((direction, steps)) = guard.crossing(from, line, through, axis, blocker) {
            let (variable, to) = (board.variable_for(man)?, from.at + direction * steps);
            self.attempt(node, Step { man, to, kind: Kind::Slide(variable) })?;
            let (guard, child, _) = self.guards();
            guard.slide_onto_line(&Ray { from, direction, variable }, child, axis)?;
        }
        Ok(())
    }
}
