//! Shows that every slide of a kind fails: all of a ray, or those that end on a given line.

use crate::plane::geometry::{self, MAX_COORDINATE, Vector};
use crate::plane::guard::{Overflow, Ray};
use crate::plane::search::board::{Kind, Step};
use crate::plane::search::{Failure, Node, Search};

impl Search<'_> {
    /// Every quiet move of a man.
    pub(super) fn quiet_moves(&mut self, node: &mut Node, man: usize) -> Failure {
        let piece = self.board[man].piece;
        for &leap in geometry::quiet_leaps(piece) {
            self.leap(node, man, self.board[man].at + leap)?;
        }
        for &direction in geometry::rays(piece.role) {
            let floor = self.pending.len;
            let outcome = self.sweep(node, man, direction);
            self.pending.len = floor;
            outcome?;
        }
        Ok(())
    }

    /// The quiet move of a leaper to one of the squares that it reaches.
    pub(super) fn leap(&mut self, node: &mut Node, man: usize, to: Vector) -> Failure {
        let Some(occupant) = self.board.occupant(to) else {
            return self.refute(node, Step { man, to, kind: Kind::Place });
        };
        let (guard, _, board) = self.guards();
        guard.pin(board[occupant].point());
        Ok(())
    }

    /// The capture of one man by another, or the fact that there is none.
    pub(super) fn capture(&mut self, node: &mut Node, man: usize, victim: usize) -> Failure {
        let (guard, _, board) = self.guards();
        let target = board[victim].point();
        if board.attacks(&board[man], target.at) {
            return self
                .refute(node, Step { man, to: target.at, kind: Kind::Capture(victim as u8) });
        }
        guard.misses(board, &board[man], target);
        Ok(())
    }

    /// Covers a ray with the guards of finitely many samples.
    pub(in crate::plane::search) fn sweep(
        &mut self,
        node: &mut Node,
        man: usize,
        direction: Vector,
    ) -> Failure {
        let variable = self.board.variable_for(man)?;
        let ray = Ray { from: self.board[man].point(), direction, variable };
        let blocker = self.board.blocker(ray.from.at, direction).map(|(blocker, _)| blocker);
        let (sweep, side) = (self.pending.begin(ray, blocker)?, self.board.turn as usize);
        while let Some(steps) = sweep.next_sample(&mut self.pending, &mut self.guards[side])? {
            if steps > 2 * MAX_COORDINATE {
                return Err(Overflow.into());
            }
            let to = ray.from.at + direction * steps;
            self.attempt(node, Step { man, to, kind: Kind::Slide(variable) })?;
            sweep.advance(&mut self.pending, &mut self.guards, side)?;
        }
        Ok(())
    }

    /// The quiet slide along `line`, either way, that ends where `axis · (square − target)` is 0.
    /// The man is not there yet, and `axis` varies along `line`.
    pub(super) fn crossing(
        &mut self,
        node: &mut Node,
        man: usize,
        line: Vector,
        target: Vector,
        axis: Vector,
    ) -> Failure {
        let (guard, _, board) = self.guards();
        let from = board[man].point();
        let blocker = |direction| board.blocker(from.at, direction).map(|(blocker, _)| blocker);
        let Some((direction, steps)) = guard.crossing(from, line, target, axis, blocker) else {
            return Ok(());
        };
        let variable = board.variable_for(man)?;
        let to = from.at + direction * steps;
        self.attempt(node, Step { man, to, kind: Kind::Slide(variable) })?;
        let (guard, child, _) = self.guards();
        Ok(guard.slide_onto_line(&Ray { from, direction, variable }, child, axis)?)
    }
}
