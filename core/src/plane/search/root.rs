//! The search from a concrete position: its value, a move that attains it, and the line to mate.

use super::board::{Board, Step};
use super::memory::{Lent, divide};
use super::{Cache, Exit, Guards, Hopes, Node, Pending, Search, Side};
use crate::plane::geometry::Vector;
use crate::plane::{Monitor, Move, Position};
use crate::{Color, Query, Reason};

/// The nodes that the hunt for a shorter move on other rays may take, for each square of the slide
/// that it would replace.
const NODES_PER_SQUARE: u64 = 32;
/// Longer slides than this get no more nodes.
const FAR: i64 = 64;

/// The nodes that a shorter defence may take: so many, and one part in so many of those so far.
const DEFENCE_NODES: (u64, u64) = (2_000, 4);

/// Admits only short moves, when a move that attains the value is already known.
///
/// A move that it rejects fails with an empty guard, which ends a sweep: the rest is longer still.
#[derive(Clone, Copy)]
pub(super) struct Restriction {
    shorter_than: i64,
    /// If set, only this man in this direction.
    ray: Option<(usize, Option<Vector>)>,
}

impl Restriction {
    pub(super) fn allows(&self, board: &Board, step: Step) -> bool {
        let ray = (step.man, (step.to - board[step.man].at).direction());
        slide_length(board, step) < self.shorter_than && self.ray.is_none_or(|only| only == ray)
    }
}

fn slide_length(board: &Board, step: Step) -> i64 {
    let (man, offset) = (&board[step.man], step.to - board[step.man].at);
    board.ray_of_move(man, step.to).map_or(1, |ray| ray.along().dot(offset))
}

/// Uses up a guard of the root, which has rows only if there is a far border.
fn confirm(guard: &mut Guards, board: &Board) -> Result<(), Reason> {
    if !board.has_far_border() {
        return Ok(());
    }
    let holds = guard.check().is_ok() && board.is_admitted(guard);
    guard.clear();
    holds.then_some(()).ok_or(Reason::Capacity)
}

impl<'a> Search<'a> {
    /// A search that has yet to [`set_up`](Self::set_up) its board, which is too large to copy.
    pub(crate) fn new(
        root: &'a Position,
        query: Query,
        memory: impl Into<Lent<'a>>,
        monitor: &'a mut dyn Monitor,
    ) -> Self {
        let memory = memory.into();
        let [attacker, defender, pending, cache] = divide(memory.slots, query.moves);
        #[cfg(feature = "deep")]
        let mut cache = cache;
        Self {
            root,
            board: Board::empty(),
            guards: [Guards::new(attacker), Guards::new(defender)],
            pending: Pending::new(pending),
            goal: query.goal,
            #[cfg(feature = "deep")]
            deep: super::Deep::new(root, query, memory.seat, &mut cache),
            #[cfg(feature = "chase")]
            cache: Cache::resume(root, query, cache, memory.kept),
            #[cfg(not(feature = "chase"))]
            cache: Cache::new(root, cache),
            hopes: Hopes::new(),
            last_mate: None,
            monitor,
            nodes: 0,
            budget: u64::MAX,
            #[cfg(test)]
            disabled: super::Disabled::default(),
        }
    }

    /// The side that is not to move must not be in check, and a mate needs a defending king.
    pub(crate) fn set_up(&mut self, root: &Position, attacker: Color) {
        self.board.set_up(root, attacker);
    }

    pub(crate) fn report_refuted(&mut self, moves: u32) {
        self.monitor.refuted(moves, self.nodes);
    }

    pub(crate) fn is_attacking(&self) -> bool {
        self.board.turn == Side::Attacker
    }

    pub(crate) fn play(&mut self, mv: Move) {
        if let Some(step) = self.board.step(mv) {
            self.board.make(step);
        }
    }

    /// Whether one legal move reaches the mover's aim, when the attacker has `moves` left.
    pub(crate) fn is_good(&mut self, mv: Move, moves: u32) -> Result<bool, Reason> {
        let Some(step) = self.board.step(mv) else { return Ok(false) };
        let outer = self.guards().1.open();
        let outcome = self.attempt(&mut Node::new(moves), step);
        let (_, child, board) = self.guards();
        let confirmed = confirm(child, board);
        child.close(outer);
        match outcome {
            Ok(()) => confirmed.map(|()| false),
            Err(Exit::Success) => confirmed.map(|()| true),
            Err(Exit::Halt(reason)) => Err(reason),
        }
    }

    /// A move that reaches the mover's aim, when the attacker has `moves` left.
    pub(crate) fn good_move(&mut self, moves: u32) -> Result<Option<Move>, Reason> {
        self.restricted_move(moves, Restriction { shorter_than: i64::MAX, ray: None })
    }

    /// Like [`good_move`](Self::good_move), among the moves of one man in one direction of the
    /// queen, or among those that have none.
    #[cfg(feature = "deep")]
    pub(crate) fn good_move_on(
        &mut self,
        ray: (usize, Option<Vector>),
        moves: u32,
    ) -> Result<Option<Move>, Reason> {
        self.restricted_move(moves, Restriction { shorter_than: i64::MAX, ray: Some(ray) })
    }

    fn restricted_move(&mut self, moves: u32, only: Restriction) -> Result<Option<Move>, Reason> {
        self.count_node()?;
        let mut node = Node { only: Some(only), ..Node::new(moves) };
        let succeeds = self.confirmed(|search| search.decide(&mut node))?;
        Ok(node.legal.filter(|_| succeeds).map(|step| self.board.as_move(step)))
    }

    /// What a search from the root finds, unless its guard rejects the true border.
    pub(super) fn confirmed<T>(
        &mut self,
        search: impl FnOnce(&mut Self) -> Result<T, Reason>,
    ) -> Result<T, Reason> {
        let outcome = search(self);
        let (guard, _, board) = self.guards();
        let confirmed = confirm(guard, board);
        outcome.and_then(|found| confirmed.map(|()| found))
    }

    /// Replaces a good move by the shortest good one on its ray, then by any shorter good move that
    /// turns up within a small number of nodes. The move is good whatever the result.
    pub(crate) fn shorten(&mut self, mv: &mut Move, moves: u32) -> Result<(), Reason> {
        self.shorten_by(mv, moves, true)?;
        self.shorten_elsewhere(mv, moves)
    }

    fn shorten_elsewhere(&mut self, mv: &mut Move, moves: u32) -> Result<(), Reason> {
        let length = (mv.to.vector() - mv.from.vector()).length();
        self.shorten_within(NODES_PER_SQUARE * length.min(FAR) as u64, mv, moves, false)
    }

    /// Like [`shorten`](Self::shorten), for a move that prevents the mate. A check may hold at once
    /// where a shorter slide takes a whole search, so the work on its ray is limited too.
    pub(crate) fn shorten_defence(&mut self, mv: &mut Move, moves: u32) -> Result<(), Reason> {
        self.shorten_within(DEFENCE_NODES.0 + self.nodes / DEFENCE_NODES.1, mv, moves, true)?;
        self.shorten_elsewhere(mv, moves)
    }

    fn shorten_within(
        &mut self,
        nodes: u64,
        mv: &mut Move,
        moves: u32,
        same_ray: bool,
    ) -> Result<(), Reason> {
        self.budget = self.nodes + nodes;
        let outcome = self.shorten_by(mv, moves, same_ray);
        match core::mem::replace(&mut self.budget, u64::MAX) {
            spent if spent == self.nodes && outcome == Err(Reason::Nodes) => Ok(()),
            _ => outcome,
        }
    }

    fn shorten_by(&mut self, mv: &mut Move, moves: u32, same_ray: bool) -> Result<(), Reason> {
        while let Some(step) = self.board.step(*mv) {
            let shorter_than = slide_length(&self.board, step);
            let ray = same_ray.then(|| (step.man, (step.to - mv.from.vector()).direction()));
            if shorter_than == 1 {
                break;
            }
            match self.restricted_move(moves, Restriction { shorter_than, ray })? {
                Some(shorter) => *mv = shorter,
                None => break,
            }
        }
        Ok(())
    }
}
