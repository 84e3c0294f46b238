//! The kernel of a game: what its pawns did.
//!
//! Officers are only counted here, and are wherever they are needed. So every game has a kernel,
//! and a position without one is illegal. The idea is that of Peter Österlund's proof kernels.

pub(super) mod column;
mod demand;
mod ranks;
mod routes;
mod shortfall;

use arrayvec::ArrayVec;

use super::flaw::Cause;
use super::{RetroPosition, Search, Stop};
use crate::dice::Dice;
use crate::{Color, Reason};
use column::Column;
pub(super) use demand::Demand;
use routes::Routes;
pub(super) use shortfall::Shortfall;

/// The nodes after which a search for a kernel gives up, and so proves nothing.
const PATIENCE: u32 = 1 << 18;
const MOST_CAPTURES: usize = 30;
/// Simple kernels are sought first. The last allowance is beyond all captures and promotions.
const ALLOWANCES: [u8; 10] = [0, 1, 2, 3, 4, 6, 8, 12, 18, 46];

/// What lasts from one search for a kernel to the next.
#[derive(Default)]
pub(super) struct Kernels {
    /// What is known of the latest demands. Most retractions leave a position's demand as it is.
    recent: ArrayVec<(Demand, Option<Cause>), 16>,
    serial: u64,
}

impl Kernels {
    /// A number that no earlier note in the cache bears.
    const fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }
}

/// A pawn's capture, as it is taken back. Pairs are for the file that it left, and that it reached.
#[derive(Clone, Copy)]
pub(super) struct Uncapture {
    pub(super) color: Color,
    pub(super) files: [usize; 2],
    /// The rank that it reached, as its side counts.
    pub(super) rank: u8,
    /// The columns when the uncapture before this one is done.
    pub(super) before: [Column; 2],
    /// The columns when their pawns have gone back to make way.
    pub(super) ready: [Column; 2],
    /// Whether an officer must first uncapture the pawn itself.
    pub(super) revived: bool,
    pub(super) takes_pawn: bool,
}

enum Halt {
    Stopped(Reason),
    GaveUp,
}

/// One search for a kernel, and what it found.
pub(super) struct Kernel<'k, 'm, 's> {
    search: &'k mut Search<'m>,
    stop: &'k mut Stop<'s>,
    /// With dice it skips choices at random, and so its failure proves nothing.
    dice: Option<&'k mut Dice>,
    demand: Demand,
    serial: u64,
    patience: u32,
    routes: Routes,
    /// How many routes have gone to the second stage.
    schedules: u32,
    pub(super) found: Found,
}

/// A kernel.
#[derive(Default)]
pub(super) struct Found {
    /// The columns before any uncapture.
    pub(super) first: [Column; 8],
    /// In the order of the game.
    pub(super) uncaptures: ArrayVec<Uncapture, MOST_CAPTURES>,
    /// The columns when all are taken back.
    pub(super) last: [Column; 8],
}

impl<'k, 'm, 's> Kernel<'k, 'm, 's> {
    pub(super) fn new(
        demand: Demand,
        search: &'k mut Search<'m>,
        dice: Option<&'k mut Dice>,
        stop: &'k mut Stop<'s>,
    ) -> Self {
        Self {
            serial: search.kernels.next_serial(),
            patience: if dice.is_some() { PATIENCE / 32 } else { PATIENCE },
            search,
            stop,
            dice,
            demand,
            routes: Routes::default(),
            schedules: 0,
            found: Found::default(),
        }
    }

    /// Whether there is a kernel, or `None` if that takes too long to tell.
    pub(super) fn find(&mut self) -> Result<Option<bool>, Reason> {
        let most: u8 = self.demand.sides.iter().map(|side| side.victims + side.slack()).sum();
        for allowance in ALLOWANCES {
            match self.route(0, Default::default(), allowance.min(most)) {
                Ok(false) if allowance < most => {}
                Ok(found) => return Ok(Some(found)),
                Err(Halt::GaveUp) => break,
                Err(Halt::Stopped(reason)) => return Err(reason),
            }
        }
        Ok(None)
    }

    fn visit(&mut self) -> Result<(), Halt> {
        self.patience = self.patience.checked_sub(1).ok_or(Halt::GaveUp)?;
        self.search.visit(0, self.stop).map_err(Halt::Stopped)
    }

    fn skips(&mut self, one_in: u32) -> bool {
        self.dice.as_mut().is_some_and(|dice| dice.one_in(one_in))
    }
}

impl Search<'_> {
    /// Why no game reaches `position`, if it fails a static test or has no kernel.
    #[inline(never)]
    pub(super) fn kernel_flaw(
        &mut self,
        position: &RetroPosition,
        stop: &mut Stop<'_>,
    ) -> Result<Option<Cause>, Reason> {
        let demand = match position.static_flaw().map_or_else(|| Demand::of(position), Err) {
            Ok(demand) => demand,
            Err(cause) => return Ok(Some(cause)),
        };
        let recent = &mut self.kernels.recent;
        if let Some(index) = recent.iter().position(|(known, _)| *known == demand) {
            recent[..=index].rotate_right(1);
            return Ok(recent[0].1);
        }
        let mut kernel = Kernel::new(demand, self, None, stop);
        let cause = (kernel.find()? == Some(false))
            .then(|| Cause::NoKernel(Shortfall::new(position, &demand, kernel.schedules > 0)));
        let recent = &mut self.kernels.recent;
        recent.truncate(recent.capacity() - 1);
        recent.insert(0, (demand, cause));
        Ok(cause)
    }
}
