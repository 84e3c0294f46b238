//! Ties the material bound, the abstraction and the finder into the search.

use super::abstraction::{self, Abstraction};
use super::board::Side;
use super::material::Bounds;
use super::{Search, count_node};
use crate::plane::solve::team::Seat;
use crate::plane::{Move, Position};
use crate::{Color, Query, Reason, Slot};

/// Setting up the abstraction takes about as long as a search of this many nodes.
const ABSTRACTION_NODES: u64 = 2_000;

pub(super) struct Deep<'a> {
    bounds: Bounds,
    pub abstraction: Option<Abstraction<'a>>,
    /// The node count from which the abstraction is asked.
    pub abstract_from: u64,
    /// The bound and the abstraction rest on a king to be mated with flights as on the open plane.
    pub applies: bool,
    /// While the finder restricts the attacker, the most replies that a move may leave.
    pub width: Option<u8>,
}

impl<'a> Deep<'a> {
    /// Takes what the abstraction needs from `memory`.
    pub(super) fn new(
        root: &Position,
        query: Query,
        seat: Option<Seat<'a>>,
        memory: &mut &'a mut [Slot],
    ) -> Self {
        let applies = root.leaves_all_flights(query.attacker, query.moves);
        let (table, worker) = match seat {
            Some(Seat { table, worker, .. }) => (table, worker),
            None => (abstraction::table(root, query, memory), 0),
        };
        let abstraction = table.and_then(|table| Abstraction::new(table, worker, memory));
        Self {
            bounds: Bounds::new(),
            abstraction,
            abstract_from: ABSTRACTION_NODES,
            applies,
            width: None,
        }
    }
}

impl Search<'_> {
    /// If the attacker wins only by taking the king's last flight, whether that has to check.
    fn needs_check(&self) -> Option<bool> {
        match self.goal {
            _ if !self.deep.applies => None,
            crate::Goal::Mate => Some(true),
            #[cfg(feature = "goals")]
            goal => {
                (goal == crate::Goal::Stalemate && self.attacker_always_moves()).then_some(false)
            }
        }
    }

    /// Whether the material rules out the goal after any number of moves but 0.
    pub(crate) fn is_futile(&mut self) -> bool {
        self.needs_check()
            .is_some_and(|check| self.deep.bounds.helpers(&self.board, check).is_none())
    }

    /// Whether the material bound refutes the attacker, who is to move.
    pub(super) fn is_out_of_reach(&mut self, moves: u32) -> bool {
        self.needs_check()
            .is_some_and(|check| moves == 0 || self.deep.bounds.rule_out(&self.board, check, moves))
    }

    /// Whether the abstraction refutes the attacker, who is to move. If so, it leaves a guard.
    pub(super) fn is_refuted_abstractly(&mut self, moves: u32) -> Result<bool, Reason> {
        let is_due = self.deep.width.is_none() && self.nodes >= self.deep.abstract_from;
        let check =
            self.needs_check().filter(|_| is_due && self.board.side(Side::Defender).count() == 1);
        let (Some(check), Some(abstraction)) = (check, &mut self.deep.abstraction) else {
            return Ok(false);
        };
        let mut count = || count_node(&mut self.nodes, &mut self.budget, self.monitor);
        abstraction.refutes(
            &self.board,
            (moves, check),
            &mut self.guards[Side::Attacker as usize],
            &mut count,
        )
    }

    /// Restricts the attacker to moves that leave at most `width` replies, or frees it.
    pub(crate) fn restrict(&mut self, width: Option<u8>) {
        self.deep.width = width;
    }

    /// Takes back all moves that were played.
    pub(crate) fn rewind(&mut self, attacker: Color) {
        self.board = super::Board::empty();
        self.board.set_up(self.root, attacker);
    }

    /// Makes the search end with [`Reason::Nodes`] at this node count.
    pub(crate) fn pause_at(&mut self, nodes: u64) {
        self.budget = nodes;
    }

    /// Lifts the limit of [`pause_at`](Self::pause_at), and turns an end for its sake into `None`.
    pub(crate) fn unless_paused<T>(
        &mut self,
        outcome: Result<T, Reason>,
    ) -> Result<Option<T>, Reason> {
        match (core::mem::replace(&mut self.budget, u64::MAX), outcome) {
            (1.., Err(Reason::Nodes)) => Ok(None),
            (_, outcome) => outcome.map(Some),
        }
    }

    pub(crate) fn report_found(&mut self, moves: u32, line: &[Move]) {
        self.monitor.found(moves, line, self.nodes);
    }
}
