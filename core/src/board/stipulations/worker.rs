//! What one thread keeps while it searches, and what all kinds of play share.

use core::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;

use super::picture::{self, Viewer};
use super::reach::{Army, Goals};
use super::{Aim, MAX_PLIES, Play, Search};
use crate::board::bits::Squares;
use crate::board::cpu::{Cpu, outlined};
use crate::board::search::Entry;
use crate::board::state::Board;
use crate::board::{Cache, Key, Move};
use crate::{Color, Monitor, Reason};

/// Room for the moves of any position: at most 16 pieces can move to one square, and pawns add few.
pub(super) const MOST_MOVES: usize = 1024;
pub(super) type Moves = ArrayVec<Move, MOST_MOVES>;

/// The rules that skip part of the tree. Tests turn each off and compare the solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    /// A position's value does not depend on the way to it, as there are no draws by rule.
    Cache,
    /// Few moves can be the last, or a selfmate's last but one.
    LastMove,
    /// No final picture is within reach.
    Picture,
}

pub(super) struct Worker<'a, C> {
    pub(super) cpu: C,
    pub(super) cache: &'a Cache<'a>,
    pub(super) play: Play,
    pub(super) aim: Aim,
    pub(super) nodes: u64,
    /// The moves from the diagram to the position at hand.
    pub(super) line: ArrayVec<Move, { MAX_PLIES as usize }>,
    pub(super) found: &'a mut dyn FnMut(&[Move]),
    monitor: &'a mut dyn Monitor<Move>,
    next_poll: u64,
    /// For each number of plies left, the defences that held last.
    pub(super) killers: [[Move; 2]; MAX_PLIES as usize],
    #[cfg(test)]
    without: Option<Rule>,
}

impl<'a, C: Cpu> Worker<'a, C> {
    pub(super) fn new(
        cpu: C,
        search: &Search<'a>,
        monitor: &'a mut dyn Monitor<Move>,
        found: &'a mut dyn FnMut(&[Move]),
    ) -> Self {
        let (cache, play, aim) =
            (search.cache, search.stipulation.play(), search.stipulation.aim());
        let line = ArrayVec::new();
        Self {
            cpu,
            cache,
            play,
            aim,
            nodes: 1,
            line,
            found,
            monitor,
            next_poll: 0,
            killers: [[Move::NONE; 2]; _],
            #[cfg(test)]
            without: search.without,
        }
    }

    #[cfg(test)]
    pub(super) fn uses(&self, rule: Rule) -> bool {
        self.without != Some(rule)
    }

    #[cfg(not(test))]
    #[inline(always)]
    pub(super) const fn uses(&self, _: Rule) -> bool {
        true
    }

    #[cold]
    pub(super) fn poll(&mut self) -> Result<(), Reason> {
        let reason = self.monitor.poll(self.nodes);
        self.next_poll = self.nodes.saturating_add(self.monitor.stride(self.nodes));
        reason.map_or(Ok(()), Err)
    }

    #[inline(always)]
    pub(super) fn count_node(&mut self) -> Result<(), Reason> {
        self.nodes += 1;
        if self.nodes >= self.next_poll { self.poll() } else { Ok(()) }
    }

    /// The cache's entries are parted by all that their value depends on, beside the position.
    #[inline(always)]
    pub(super) fn entry(&self, board: &Board, plies: u8) -> Entry<'a> {
        let parity = if self.play == Play::SeriesHelp { 0 } else { plies & 1 };
        let kind = (self.play as u8) << 3 | (self.aim as u8) << 1 | parity;
        self.cache.entry(Key::of(self.cpu, board), kind)
    }

    #[inline(always)]
    pub(super) fn known(&self, entry: &Entry<'_>, plies: u8) -> Option<bool> {
        entry.suffice(plies).filter(|_| self.uses(Rule::Cache))
    }

    /// The side that makes the last of `plies`, and the moves of that side and of the other.
    #[inline(always)]
    pub(super) fn hunt(&self, board: &Board, plies: u8) -> (Color, [u8; 2]) {
        match self.play {
            Play::SeriesHelp => (board.turn, [1, plies - 1]),
            _ if plies % 2 == 1 => (board.turn, [plies / 2 + 1, plies / 2]),
            _ => (!board.turn, [plies / 2; 2]),
        }
    }

    /// Shows `take` the final pictures within reach of `armies`, for at most `effort` nodes. Tells
    /// whether it has seen them all.
    pub(super) fn paint(
        &mut self,
        armies: &[Army; 2],
        effort: u64,
        take: impl FnMut(&Goals) -> ControlFlow<()>,
    ) -> Result<bool, Reason> {
        let (cpu, aim, until) = (self.cpu, self.aim, self.nodes.saturating_add(effort));
        let mut sitting = Sitting { worker: self, until, take, halt: Ok(()) };
        let seen =
            Squares(!0).try_for_each(|king| picture::paint(cpu, armies, aim, king, &mut sitting));
        sitting.halt.map(|()| seen.is_continue())
    }

    #[inline(always)]
    pub(super) fn list(&self, board: &Board, moves: &mut Moves) {
        let cpu = self.cpu;
        _ = outlined!(cpu, {
            board.generate(cpu, &mut |mv| {
                moves.push(mv);
                Continue(())
            })
        });
    }
}

/// Counts sketches as nodes.
struct Sitting<'w, 'a, C, F> {
    worker: &'w mut Worker<'a, C>,
    until: u64,
    take: F,
    halt: Result<(), Reason>,
}

impl<C: Cpu, F: FnMut(&Goals) -> ControlFlow<()>> Viewer for Sitting<'_, '_, C, F> {
    fn step(&mut self) -> ControlFlow<()> {
        self.halt = self.worker.count_node();
        if self.halt.is_ok() && self.worker.nodes < self.until { Continue(()) } else { Break(()) }
    }

    fn picture(&mut self, goals: &Goals) -> ControlFlow<()> {
        (self.take)(goals)
    }
}
