//! The goals other than mate, as tests of the positions in which the attacker has no move left.
//!
//! Earlier nodes need no test of their own. A stalemate shows there as a node without a legal move,
//! and from a family the attacker can stay in it until the moves run out.

mod family;
mod keys;

use core::cell::Cell;

pub use family::MAX_REPETITION;
pub use keys::Key;

use super::board::{Side, Step};
use super::{Exit, Judge, Node, Search};
use crate::plane::Move;
use crate::{Goal, Reason, Role};

/// What a search for a move that a [`Judge`] accepts has found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Found {
    Accepted,
    /// There is a legal move, but none is accepted.
    Rejected,
    NoMove,
}

impl Search<'_> {
    /// Whether the position, with the attacker to move, is in the goal.
    pub(super) fn is_in_goal(&mut self) -> Result<bool, Reason> {
        match self.goal {
            Goal::Mate => Ok(false),
            Goal::Stalemate if self.attacker_always_moves() => Ok(false),
            Goal::Stalemate => Ok(!self.can_move()? && self.is_stalemate()),
            Goal::Draw { repetition } => self.is_in_family(repetition, &|_| ()),
        }
    }

    /// Whether the root, with the attacker to move, is in the goal.
    pub(crate) fn has_arrived(&mut self) -> Result<bool, Reason> {
        self.count_node()?;
        self.confirmed(Self::is_in_goal)
    }

    /// A move of the defender, who has lost with no move left, unless the goal is reached without.
    pub(crate) fn move_into_goal(&mut self) -> Result<Option<Move>, Reason> {
        if let Goal::Draw { repetition } = self.goal
            && self.is_in_family(repetition, &|_| ())?
        {
            return Ok(None);
        }
        let reply = Cell::new(None);
        let accept = |_: &mut Search, step| {
            reply.set(Some(step));
            Ok(false)
        };
        self.confirmed(|search| search.some_move(&accept))?;
        Ok(reply.get().map(|step| self.board.as_move(step)))
    }

    pub(super) fn can_move(&mut self) -> Result<bool, Reason> {
        Ok(self.some_move(&|_, _| Ok(false))? == Found::Accepted)
    }

    /// The value of a node whose moves all fail, one `legal` one among them if there is any, when
    /// the goal is stalemate.
    pub(super) fn is_saved_by_stalemate(&mut self, legal: Option<Step>) -> Result<bool, Reason> {
        match (self.board.turn, legal) {
            (Side::Defender, _) => Ok(false),
            (Side::Attacker, _) if self.attacker_always_moves() => Ok(false),
            (Side::Attacker, Some(_)) => self.conclude(Ok(()), legal).map(|_| false),
            // A restriction may have hidden the legal moves.
            (Side::Attacker, None) => {
                let outer = self.guards().0.open();
                let value = self.is_in_goal();
                self.guards().0.merge(outer);
                value
            }
        }
    }

    /// Whether the side to move, which has no legal move, is not in check either.
    fn is_stalemate(&mut self) -> bool {
        let side = self.board.turn;
        let checker = self.board.checker(side);
        match checker {
            Some(checker) => self.keep_check(checker),
            None => {
                let (guard, _, board) = self.guards();
                guard.safe(board, side);
            }
        }
        checker.is_none()
    }

    /// Whether the attacker has a legal move now and in all further play, by its material alone.
    ///
    /// It needs orthodox men. A lone king neither checks nor pins, and cannot take the attacker's king.
    /// Of the attacker's men take the last by file, then rank. It has two moves to later squares, or
    /// four if it is the king, and the lone king bars at most one of those, or three.
    pub(super) fn attacker_always_moves(&self) -> bool {
        let board = &self.board;
        !board.has_site_rules()
            && board.is_orthodox()
            && board.king(Side::Attacker).is_some()
            && board.side(Side::Attacker).all(|man| man.piece.role != Role::Pawn)
            && board.side(Side::Defender).all(|man| man.piece.role == Role::King)
    }

    /// Looks for a legal move after which `judge` gives false. The guard on top is empty, and
    /// receives the rows that keep the result.
    pub(super) fn some_move(&mut self, judge: Judge) -> Result<Found, Reason> {
        let mut node = Node { judge: Some(judge), ..Node::new(1) };
        let outer = self.guards().1.open();
        let outcome = match self.board.checker(self.board.turn) {
            Some(checker) => self.evasions(&mut node, checker),
            None => self.all_moves(&mut node),
        };
        let outcome = match outcome {
            Ok(()) if self.board.has_site_rules() => self.special_moves(&mut node),
            outcome => outcome,
        };
        let found = self.conclude(outcome, node.legal);
        let (guard, child, _) = self.guards();
        child.close(outer);
        guard.check().and(child.check()).map_or(Err(Reason::Capacity), |()| found)
    }

    fn conclude(
        &mut self,
        outcome: Result<(), Exit>,
        legal: Option<Step>,
    ) -> Result<Found, Reason> {
        let (guard, child, _) = self.guards();
        let (found, step) = match (outcome, legal) {
            (Err(Exit::Halt(reason)), _) => return Err(reason),
            (_, None) => return Ok(Found::NoMove),
            (Err(Exit::Success), Some(step)) => {
                guard.clear();
                (Found::Accepted, step)
            }
            (Ok(()), Some(step)) => {
                child.clear();
                (Found::Rejected, step)
            }
        };
        self.require_move(step).map_or(Err(Reason::Capacity), |()| Ok(found))
    }
}
