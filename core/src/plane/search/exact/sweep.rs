//! Shows that every slide of a kind fails: all of a ray, or those that end on a given line.

use crate::plane::geometry::Vector;
use crate::plane::guard::{Overflow, Point, Ray};
use crate::plane::movement::FAIRY;
use crate::plane::search::board::{Kind, Step};
use crate::plane::search::{Failure, Node, Search};

impl Search<'_> {
    /// Every quiet move of a man.
    pub(super) fn quiet_moves(&mut self, node: &mut Node, man: usize) -> Failure {
        let movement = self.board[man].movement();
        for leap in movement.quiet_leaps() {
            self.leap(node, man, self.board[man].at + leap)?;
        }
        for direction in movement.rays() {
            let floor = self.pending.len;
            let outcome = self.sweep(node, man, direction);
            self.pending.len = floor;
            outcome?;
        }
        Ok(())
    }

    /// The quiet move of a man to a square that one of its leaps leads to.
    pub(super) fn leap(&mut self, node: &mut Node, man: usize, to: Vector) -> Failure {
        let (guard, _, board) = self.guards();
        if let Some(occupant) = board.occupant(to) {
            guard.together(board[occupant].point(), board[man].on(to).point());
        } else if board.lets_leap(&board[man], to) {
            return self.refute(node, self.board.leap_to(man, to));
        } else {
            guard.misses(board, &board[man], Point::fixed(to));
        }
        Ok(())
    }

    /// The quiet leaps that end where `axis · (square − target)` is 0.
    pub(super) fn leaps_onto_line(
        &mut self,
        node: &mut Node,
        man: usize,
        target: Vector,
        axis: Vector,
    ) -> Failure {
        let mover = self.board[man];
        for to in mover.movement().quiet_leaps().map(|leap| mover.at + leap) {
            if axis.dot(to - target) == 0 {
                self.leap(node, man, to)?;
            } else if FAIRY && mover.variable.is_some() {
                self.guards().0.apart(axis, mover.on(to).point(), Point::fixed(target));
            }
        }
        Ok(())
    }

    /// The quiet move of a slider to a fixed square, or the fact that there is none.
    pub(super) fn move_onto(&mut self, node: &mut Node, index: usize, to: Vector) -> Failure {
        let (guard, _, board) = self.guards();
        let man = &board[index];
        if to != man.at && !board.attacks(man, to) {
            guard.misses(board, man, Point::fixed(to));
        } else if let Some(occupant) = board.occupant(to) {
            guard.pin(board[occupant].point());
        } else {
            return self.refute(node, Step { man: index, to, kind: Kind::Place });
        }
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
            let to = ray.from.at.advanced(direction, steps).ok_or(Overflow)?;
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
        let to = from.at.advanced(direction, steps).ok_or(Overflow)?;
        self.attempt(node, Step { man, to, kind: Kind::Slide(variable) })?;
        let (guard, child, _) = self.guards();
        Ok(guard.slide_onto_line(&Ray { from, direction, variable }, child, axis)?)
    }
}
