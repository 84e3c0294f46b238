//! Ties the material bound, the abstraction and the finder into the search.
//!
//! A defender with other men may *run*: move only its king, for as long as that has a flight. Men
//! that are not near the king then never take a flight from it, and otherwise only hinder the
//! attacker. So if the king always has a flight without them, it is not mated with them.

pub(in crate::plane) mod abstraction;
mod finder;
mod material;

use abstraction::{Abstraction, Table};
pub(in crate::plane) use finder::WIDTHS;
use material::Bounds;

use super::board::{Board, Man, Side};
use super::{Search, count_node};
use crate::plane::guard::Point;
use crate::plane::{Move, Position};
use crate::words::Word;
use crate::{Color, Query, Reason, Role, Slot};

/// Setting up the abstraction takes about as long as a search of this many nodes.
const ABSTRACTION_NODES: u64 = 2_000;
/// Against a king that runs, the abstraction pays only with so many attackers, and sliders among them.
const RUNNING_MEN: usize = 3;
const RUNNING_SLIDERS: usize = 2;

/// What a worker has of its team.
#[derive(Clone, Copy)]
pub(in crate::plane) struct Seat<'a> {
    pub table: Option<Table<'a>>,
    pub worker: usize,
    /// Which first moves some worker has begun or refuted.
    pub marks: &'a [Word],
}

pub(super) struct Deep<'a> {
    bounds: Bounds,
    pub abstraction: Option<Abstraction<'a>>,
    /// The node count from which the abstraction is asked.
    pub abstract_from: u64,
    /// The bound and the abstraction rest on orthodox men, and on a king to be mated with flights as
    /// on the open plane.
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

/// Whether a defender that stays where it is can take a flight from its king within `moves`.
fn is_near(board: &Board, man: &Man, moves: u32) -> bool {
    (man.at - board.target()).length() <= moves.into()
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
        let (company, is_mating) = (self.board.company().count(), self.is_mating());
        // A bare king never checks, whatever the rules and the other pieces.
        is_mating && self.board.side(Side::Attacker).all(|man| man.piece.role == Role::King)
            || self.needs_check().is_some_and(|check| {
                self.deep.bounds.helpers(&self.board, company, check).is_none()
            })
    }

    /// Whether the material bound refutes the attacker, who is to move.
    pub(super) fn is_out_of_reach(&mut self, moves: u32) -> bool {
        let company = self.board.company().count();
        self.needs_check().is_some_and(|check| {
            moves == 0 || self.deep.bounds.rule_out(&self.board, company, check, moves)
        })
    }

    /// Whether the material bound says that a king that runs always has a flight.
    pub(super) fn is_outrun(&mut self, moves: u32) -> bool {
        let board = &self.board;
        let near = board.company().filter(|man| is_near(board, man, moves)).count();
        near < board.company().count()
            && self.needs_check().is_some()
            && self.deep.bounds.rule_out(board, near, false, moves)
    }

    /// Whether either form of the material bound refutes the attacker. If so, it leaves a guard.
    pub(super) fn is_refuted_materially(&mut self, moves: u32) -> bool {
        if self.is_out_of_reach(moves) {
            return true;
        }
        let is_outrun = self.is_outrun(moves);
        if is_outrun {
            self.keep_away(moves);
        }
        is_outrun
    }

    /// Keeps away the defenders that are not [near](is_near).
    fn keep_away(&mut self, moves: u32) {
        let (guard, _, board) = self.guards();
        for man in board.company().filter(|man| !is_near(board, man, moves)) {
            guard.distant(man.point(), Point::fixed(board.target()), i64::from(moves) + 1);
        }
    }

    /// Whether to ask the abstraction about a king that runs. A check is cheaper to search, and a
    /// pawn could take the men that the abstraction leaves out, by a move that it lacks.
    fn may_ignore_company(&self, moves: u32) -> bool {
        let board = &self.board;
        let sliders = board.side(Side::Attacker).filter(|man| man.is_slider()).count();
        sliders <= RUNNING_SLIDERS
            && board.side(Side::Attacker).count() <= RUNNING_MEN
            && board.checker(Side::Attacker).is_none()
            && !board.company().any(|man| is_near(board, man, moves))
            && board.side(Side::Attacker).all(|man| man.piece.role != Role::Pawn)
    }

    /// Whether the abstraction refutes the attacker, who is to move. If so, it leaves a guard.
    pub(super) fn is_refuted_abstractly(&mut self, moves: u32) -> Result<bool, Reason> {
        let is_alone = self.board.company().next().is_none();
        let is_due = self.deep.abstraction.is_some()
            && self.deep.width.is_none()
            && self.nodes >= self.deep.abstract_from
            && (is_alone || self.may_ignore_company(moves));
        let check = self.needs_check().filter(|_| is_due);
        let (Some(check), Some(abstraction)) = (check, &mut self.deep.abstraction) else {
            return Ok(false);
        };
        let mut count = || count_node(&mut self.nodes, &mut self.budget, self.monitor);
        let guard = &mut self.guards[Side::Attacker as usize];
        let refutes =
            abstraction.refutes(&self.board, (moves, check && is_alone), guard, &mut count)?;
        if refutes {
            self.keep_away(moves);
        }
        Ok(refutes)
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
