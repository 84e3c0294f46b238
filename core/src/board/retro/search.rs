//! The backward search: can so many plies be taken back, and if not, why not?

use super::batch::{NO_VICTIM, SOME_VICTIM};
use super::cache::{Address, Cache, Topic};
use super::flaw::{Cause, Flaw};
use super::{Line, Retraction, RetroPosition};
use crate::{Monitor, Reason, Slot};

/// The most plies that a search takes back. It recurses once for each.
pub const MAX_PLIES: u32 = 255;

/// Is called at every node with [`Search::nodes`], and ends the search by giving a reason.
pub type Stop<'a> = dyn FnMut(u64) -> Option<Reason> + 'a;

/// The [`Stop`] that polls `monitor`.
pub fn polling(monitor: &mut dyn Monitor<Retraction>) -> impl FnMut(u64) -> Option<Reason> {
    |nodes| monitor.poll(nodes)
}

/// What every position of a history must pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tests {
    /// Just the rule of [`RetroPosition::retractions`].
    Validity,
    /// Also the static tests of legality. They only ever reject more.
    Legality,
}

/// Why no history is long enough.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refutation {
    /// One of the longest attempts. It is empty if the position itself has the flaw.
    pub line: Line,
    /// What is wrong with the position at the end of that line.
    pub flaw: Flaw,
}

/// A backward search, which may be put any number of questions about any positions.
///
/// A history of a position is a sequence of retractions, as many as the question says. Every
/// question fails with the [`Reason`] that its [`Stop`] gave, or with [`Reason::Capacity`] for more
/// than [`MAX_PLIES`]. What was proven until then stays in the cache, and so asking again is cheap.
pub struct Search<'a> {
    pub(super) cache: Cache<'a>,
    pub(super) surveys: u32,
    tests: Tests,
    nodes: u64,
}

impl<'a> Search<'a> {
    /// Clears `slots` and takes them as its cache. Their number, even 0, changes no answer.
    pub fn new(slots: &'a mut [Slot], tests: Tests) -> Self {
        Self { cache: Cache::new(slots), surveys: 0, tests, nodes: 0 }
    }

    /// The positions visited so far.
    pub const fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Why `position` has no history of `plies`, and so is illegal. `None` if it has one.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn refute(
        &mut self,
        position: &RetroPosition,
        plies: u32,
        stop: &mut Stop<'_>,
    ) -> Result<Option<Refutation>, Reason> {
        if self.survives(position, plies, stop)? {
            return Ok(None);
        }
        let mut longest = 0;
        while longest + 1 < plies && self.survives(position, longest + 1, stop)? {
            longest += 1;
        }
        let (mut line, mut end) = (Line::default(), *position);
        let cause = loop {
            if let Some(cause) = self.flaw(&end) {
                break cause;
            }
            // After the longest history, any further retraction fails a static test.
            let next = match longest.checked_sub(line.len() as u32) {
                Some(left @ 1..) => self.first_survivor(&end, left, stop)?,
                _ => end.retractions().next(),
            };
            let Some(next) = next else { break end.dead_end() };
            line.0.push(next);
            end = end.before(next);
        };
        Ok(Some(Refutation { line, flaw: Flaw(cause) }))
    }

    /// Why no history of `plies` has `last` as its last move. `None` if one has.
    ///
    /// The refutation's line starts with `last`, unless `position` itself has the flaw, or `last`
    /// is not one of its retractions.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn reject(
        &mut self,
        position: &RetroPosition,
        last: Retraction,
        plies: u32,
        stop: &mut Stop<'_>,
    ) -> Result<Option<Refutation>, Reason> {
        let at_once = |cause| Ok(Some(Refutation { line: Line::default(), flaw: Flaw(cause) }));
        let Some(before) = position.retract(last) else { return at_once(Cause::Foreign) };
        self.visit(plies, stop)?;
        if let Some(cause) = self.flaw(position) {
            return at_once(cause);
        }
        let mut refutation = self.refute(&before, plies.saturating_sub(1), stop)?;
        if let Some(refutation) = &mut refutation {
            refutation.line.0.insert(0, last);
        }
        Ok(refutation)
    }

    /// Whether `position` has a history of `plies`.
    ///
    /// A game that began less than `plies` ago needs no rule of its own: from a starting position
    /// the knights can retract for ever.
    pub(super) fn survives(
        &mut self,
        position: &RetroPosition,
        plies: u32,
        stop: &mut Stop<'_>,
    ) -> Result<bool, Reason> {
        self.visit(plies, stop)?;
        if plies == 0 {
            return Ok(self.flaw(position).is_none());
        }
        // A history's beginning is a history too, so bounds on its length answer for any `plies`.
        let address = Address::of(position, Topic::Survival);
        let bounds = self.cache.read(&address).unwrap_or(MAX_PLIES << 16);
        let (at_least, at_most) = (bounds & 0xffff, bounds >> 16);
        if plies <= at_least || plies > at_most {
            return Ok(plies <= at_least);
        }
        let survives =
            self.flaw(position).is_none() && self.first_survivor(position, plies, stop)?.is_some();
        let bounds = if survives { at_most << 16 | plies } else { (plies - 1) << 16 | at_least };
        self.cache.write(&address, bounds);
        Ok(survives)
    }

    fn first_survivor(
        &mut self,
        position: &RetroPosition,
        plies: u32,
        stop: &mut Stop<'_>,
    ) -> Result<Option<Retraction>, Reason> {
        // Moves that can be repeated come first, since they use nothing up.
        let pawns = position.board.pawns;
        for (squares, victims) in [(!pawns, NO_VICTIM), (pawns, NO_VICTIM), (!0, SOME_VICTIM)] {
            for retraction in position.select::<true>(squares, victims) {
                if self.survives(&position.before(retraction), plies - 1, stop)? {
                    return Ok(Some(retraction));
                }
            }
        }
        Ok(None)
    }

    /// A static test cannot cut off a game, since it faults only positions that no game reaches.
    pub(super) fn flaw(&self, position: &RetroPosition) -> Option<Cause> {
        if self.tests == Tests::Legality { position.static_flaw() } else { None }
    }

    pub(super) fn visit(&mut self, plies: u32, stop: &mut Stop<'_>) -> Result<(), Reason> {
        if plies > MAX_PLIES {
            return Err(Reason::Capacity);
        }
        stop(self.nodes).map_or(Ok(()), Err)?;
        self.nodes += 1;
        Ok(())
    }
}

impl core::fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Search")
            .field("tests", &self.tests)
            .field("nodes", &self.nodes)
            .finish_non_exhaustive()
    }
}
