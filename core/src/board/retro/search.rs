//! The backward search: can so many plies be taken back, and if not, why not?

use super::cache::{Address, Cache, Topic};
use super::flaw::{Cause, Flaw};
use super::{Line, Retraction, RetroPosition};
use crate::{Monitor, Reason, Slot};

/// The most plies that a search takes back. It recurses once for each.
pub const MAX_PLIES: u32 = 255;
/// The most forced plies that are taken back beyond those asked for.
pub(super) const FORCED_PLIES: u32 = if cfg!(feature = "legality") { 12 } else { 0 };
/// The most plies of an attempt that fails.
pub(super) const LONGEST: u32 = MAX_PLIES + FORCED_PLIES;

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
    /// Also that the pawns can have made the captures and promotions which the position needs. A
    /// history is followed for up to 12 more plies, while checks or a want of moves force them.
    #[cfg(feature = "legality")]
    Deduction,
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
    #[cfg(feature = "legality")]
    pub(super) kernels: super::kernel::Kernels,
    tests: Tests,
    nodes: u64,
}

impl<'a> Search<'a> {
    /// Clears `slots` and takes them as its cache. Their number, even 0, changes no answer,
    /// except that with few of them `Tests::Deduction` may give up on a position and let it pass.
    pub fn new(slots: &'a mut [Slot], tests: Tests) -> Self {
        Self {
            cache: Cache::new(slots),
            surveys: 0,
            #[cfg(feature = "legality")]
            kernels: Default::default(),
            tests,
            nodes: 0,
        }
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
        while longest < LONGEST && self.lasts(position, longest + 1, false, stop)? {
            longest += 1;
        }
        let (mut line, mut end) = (Line::default(), *position);
        let cause = loop {
            if let Some(cause) = self.flaw(&end, stop)? {
                break cause;
            }
            // After the longest history, any further retraction fails a test.
            let next = match longest.checked_sub(line.len() as u32) {
                Some(left @ 1..) => self.first_survivor(&end, left, false, stop)?,
                _ => end.retractions().next(),
            };
            let Some(next) = next else { break end.dead_end() };
            line.0.try_push(next).map_err(|_| Reason::Capacity)?;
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
        if let Some(cause) = self.flaw(position, stop)? {
            return at_once(cause);
        }
        let mut refutation = self.refute(&before, plies.saturating_sub(1), stop)?;
        if let Some(refutation) = &mut refutation {
            refutation.line.0.try_insert(0, last).map_err(|_| Reason::Capacity)?;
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
        if plies > MAX_PLIES {
            return Err(Reason::Capacity);
        }
        let forced = !matches!(self.tests, Tests::Validity | Tests::Legality);
        self.lasts(position, plies, forced, stop)
    }

    /// Whether `position` has a history of `plies`, which with `forced` must not start doomed.
    fn lasts(
        &mut self,
        position: &RetroPosition,
        plies: u32,
        forced: bool,
        stop: &mut Stop<'_>,
    ) -> Result<bool, Reason> {
        #[cfg(feature = "legality")]
        if plies == 0 && forced {
            return Ok(!self.is_doomed(position, FORCED_PLIES, stop)?);
        }
        self.visit(0, stop)?;
        if plies == 0 {
            return Ok(self.flaw(position, stop)?.is_none());
        }
        // A history's beginning is a history too, so bounds on its length answer for any `plies`.
        let topic = if forced { Topic::ForcedSurvival } else { Topic::Survival };
        let address = Address::of(position, topic);
        let bounds = self.cache.read(&address).unwrap_or(LONGEST << 16);
        let (at_least, at_most) = (bounds & 0xffff, bounds >> 16);
        if plies <= at_least || plies > at_most {
            return Ok(plies <= at_least);
        }
        let survives = self.flaw(position, stop)?.is_none()
            && self.first_survivor(position, plies, forced, stop)?.is_some();
        let bounds = if survives { at_most << 16 | plies } else { (plies - 1) << 16 | at_least };
        self.cache.write(&address, bounds);
        Ok(survives)
    }

    fn first_survivor(
        &mut self,
        position: &RetroPosition,
        plies: u32,
        forced: bool,
        stop: &mut Stop<'_>,
    ) -> Result<Option<Retraction>, Reason> {
        // One iterator over all groups would double the stack of each ply.
        for (men, victims) in position.mildest_groups() {
            for retraction in position.select::<true>(men, victims) {
                if self.lasts(&position.before(retraction), plies - 1, forced, stop)? {
                    return Ok(Some(retraction));
                }
            }
        }
        Ok(None)
    }

    /// No test can cut off a game, since each faults only positions that no game reaches.
    #[cfg_attr(not(feature = "legality"), expect(unused_variables))]
    pub(super) fn flaw(
        &mut self,
        position: &RetroPosition,
        stop: &mut Stop<'_>,
    ) -> Result<Option<Cause>, Reason> {
        match self.tests {
            Tests::Validity => Ok(None),
            Tests::Legality => Ok(position.static_flaw()),
            #[cfg(feature = "legality")]
            Tests::Deduction => self.kernel_flaw(position, stop),
        }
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
