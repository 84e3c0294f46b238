//! The exact search: the value of a node, and the guard within which it holds.

mod defence;
mod draws;
mod evasions;
mod facts;
mod last_move;
mod one_man;
mod order;
mod posts;
mod site_rules;
mod sweep;

pub(super) use order::Hopes;

use super::board::{Kind, Side, Step};
use super::cache::DETAIL;
use super::{Exit, Failure, Node, Search};
#[cfg(feature = "goals")]
use crate::Goal;
use crate::Reason;
use crate::plane::guard::{Overflow, Point, Ray};

impl Search<'_> {
    /// While the finder restricts the attacker, the most replies that a move may leave.
    const fn width(&self) -> Option<u8> {
        #[cfg(feature = "deep")]
        return self.deep.width;
        #[cfg(not(feature = "deep"))]
        None
    }

    /// Keeps the finder's entries in the cache apart from the exact ones.
    fn question(&self, moves: u32) -> u32 {
        moves | u32::from(self.width().unwrap_or(0)) << DETAIL
    }

    /// Whether the side to move reaches its aim: the attacker its goal within `moves`, or the
    /// defender prevents that. The guard on top of its stack is empty and receives the rows.
    pub(super) fn succeeds(&mut self, moves: u32) -> Result<bool, Reason> {
        let attacking = self.board.turn == Side::Attacker;
        if attacking && moves == 0 && self.is_mating() {
            return Ok(false);
        }
        // The last move is cheaper to search than to look up.
        if moves == u32::from(attacking) && self.is_mating() {
            return self.decide(&mut Node::new(moves));
        }
        #[cfg(feature = "deep")]
        if attacking && self.is_refuted_materially(moves) {
            return Ok(false);
        }
        let (side, question) = (self.board.turn as usize, self.question(moves));
        if let Some(value) = self.cache.find(&self.board, question, &mut self.guards[side]) {
            return Ok(value);
        }
        #[cfg(feature = "deep")]
        if attacking && self.is_refuted_abstractly(moves)? {
            return Ok(false);
        }
        // A mate in 1 is a mate in `moves` too, and takes a fraction of the work to find.
        let at_once =
            attacking && self.is_mating() && self.hopes.are_high(moves) && self.succeeds(1)?;
        let value = at_once || {
            self.guards[side].clear();
            self.decide(&mut Node::new(moves))?
        };
        if attacking {
            self.hopes.note(moves, value);
        }
        self.guards[side].tidy().or(Err(Reason::Capacity))?;
        self.cache.insert(&self.board, question, value, &self.guards[side]);
        Ok(value)
    }

    /// [`succeeds`](Self::succeeds) without the cache.
    pub(super) fn decide(&mut self, node: &mut Node) -> Result<bool, Reason> {
        let outer = self.guards().1.open();
        let value = self.evaluate(node);
        let (guard, child, _) = self.guards();
        child.close(outer);
        guard.check().and(child.check()).map_or(Err(Reason::Capacity), |()| value)
    }

    fn evaluate(&mut self, node: &mut Node) -> Result<bool, Reason> {
        let side = self.board.turn;
        let checker = self.board.checker(side);
        let outcome = match (side, node.moves, checker) {
            #[cfg(feature = "goals")]
            (Side::Attacker, 0, _) => return self.is_in_goal(),
            (Side::Defender, 0, None) if node.only.is_none() && self.is_mating() => {
                let (guard, _, board) = self.guards();
                guard.safe(board, side);
                return Ok(true);
            }
            #[cfg(test)]
            (Side::Attacker, 1, _) if self.disabled.last_move => self.all_moves(node),
            (Side::Attacker, 1, _) if self.is_mating() => self.mates(node),
            (Side::Defender, 2.., _) if let exit @ Err(_) = self.first_defence(node) => exit,
            #[cfg(feature = "deep")]
            (Side::Attacker, ..) if let Some(width) = self.width() => {
                self.promising_moves(node, width)
            }
            #[cfg(test)]
            (_, _, Some(checker)) if self.disabled.evasions => {
                self.keep_check(checker);
                self.all_moves(node)
            }
            (_, _, Some(checker)) => self.evasions(node, checker),
            (_, _, None) => self.all_moves(node),
        };
        let outcome = match outcome {
            Ok(()) if self.board.has_site_rules() => self.special_moves(node),
            outcome => outcome,
        };
        match (outcome, node.legal) {
            (Err(Exit::Halt(reason)), _) => Err(reason),
            // A root answers with this very move, so the child's guard has to admit the true border.
            (Err(Exit::Success), _) if self.board.has_far_border() && node.only.is_some() => {
                let (guard, child, _) = self.guards();
                guard.clear();
                guard.add_all(child);
                Ok(true)
            }
            (Err(Exit::Success), step) => {
                self.guards().0.clear();
                step.map_or(Ok(()), |step| self.require_move(step)).or(Err(Reason::Capacity))?;
                Ok(true)
            }
            #[cfg(feature = "goals")]
            (Ok(()), legal) if self.goal == Goal::Stalemate => self.is_saved_by_stalemate(legal),
            (Ok(()), _) if side == Side::Attacker || checker.is_some() => Ok(false),
            (Ok(()), Some(step)) => {
                // The defender loses only where it is not stalemated.
                self.guards().1.clear();
                self.require_move(step).or(Err(Reason::Capacity))?;
                Ok(false)
            }
            (Ok(()), None) => {
                let (guard, _, board) = self.guards();
                guard.safe(board, side);
                Ok(true)
            }
        }
    }

    /// Searches one move of the sample. If it fails, the child's guard says where else it does:
    /// the mover's king is attacked there, or the opponent reaches its aim.
    pub(super) fn attempt(&mut self, node: &mut Node, step: Step) -> Failure {
        self.guards().1.clear();
        if node.only.is_some_and(|only| !only.allows(&self.board, step)) {
            return Ok(());
        }
        if self.board.has_site_rules() && self.forbids(step) {
            return Ok(());
        }
        if !self.board.in_range(step.to) {
            return Err(Overflow.into());
        }
        let side = self.board.turn;
        let undo = self.board.make(step);
        let refuted = match (self.board.checker(side), self.board.king(side)) {
            (Some(checker), Some(king)) => {
                let (child, _, board) = self.guards();
                child.attacks(board, &board[checker], board[king].point());
                Ok(None)
            }
            _ => {
                let moves = node.moves - u32::from(side == Side::Attacker);
                let value = self.count_node().and_then(|()| match node.judge {
                    Some(judge) if cfg!(feature = "goals") => judge(self, step),
                    _ => self.enter(moves),
                });
                value.map(Some)
            }
        };
        self.board.unmake(step, &undo);
        self.guards().1.check()?;
        match refuted.map_err(Exit::Halt)? {
            Some(false) => {
                node.legal = Some(step);
                return Err(Exit::Success);
            }
            // The legality of a leap takes the fewest rows.
            Some(true) if node.legal.is_none() || !self.board[step.man].is_slider() => {
                node.legal = Some(step);
            }
            _ => {}
        }
        Ok(())
    }

    /// Searches a move whose destination is fixed or is the victim's square, and keeps the guard.
    pub(super) fn refute(&mut self, node: &mut Node, step: Step) -> Failure {
        self.attempt(node, step)?;
        let (guard, child, board) = self.guards();
        guard.add_all(child);
        // A leaper might take the victim on another square, which would be another move.
        if let (Kind::Capture(victim), false) = (step.kind, board[step.man].is_slider()) {
            guard.pin(board[victim.into()].point());
        }
        Ok(())
    }

    /// Requires that a move like `step` is legal and leads into the child's guard.
    pub(super) fn require_move(&mut self, step: Step) -> Result<(), Overflow> {
        if !self.board.has_free_men() {
            return Ok(());
        }
        let side = self.board.turn;
        let undo = self.board.make(step);
        let (child, _, board) = self.guards();
        child.safe(board, side);
        self.board.unmake(step, &undo);
        if self.board.has_site_rules() {
            self.require_rules(step);
        }

        let (guard, child, board) = self.guards();
        let man = &board[step.man];
        match step.kind {
            Kind::Place => guard.reaches(board, man, Point::fixed(step.to), true),
            Kind::Leap => guard.vacant(board.men(), man.on(step.to).point()),
            Kind::Special(_) => {}
            Kind::Capture(victim) => guard.attacks(board, man, board[victim.into()].point()),
            Kind::Slide(variable) => {
                let offset = step.to - man.at;
                let direction = man.movement().ray_to(offset).ok_or(Overflow)?;
                let to = Point { at: step.to, variable: Some(variable) };
                guard.off_line(board, direction.across(), man.point());
                let men = board.men().map(|other| other.point());
                guard.keep_slide_clear(child, men, [man.point(), to], direction);
                let ray = Ray { from: man.point(), direction, variable };
                return guard.some_slide(&ray, child, direction.along().dot(offset));
            }
        }
        guard.add_all(child);
        Ok(())
    }
}
