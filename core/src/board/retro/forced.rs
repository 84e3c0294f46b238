//! Looking beyond the plies asked for, as long as the last moves are forced.

use super::batch::NO_VICTIM;
use super::cache::{Address, Topic};
use super::{Retraction, RetroPosition, Search, Stop};
use crate::Reason;
use crate::board::cpu::Portable;

impl Search<'_> {
    /// Whether every way back meets a position without a kernel or a last move, within `plies` and
    /// before it is calm. Then no game reaches `position`.
    #[inline(never)]
    pub(super) fn is_doomed(
        &mut self,
        position: &RetroPosition,
        plies: u32,
        stop: &mut Stop<'_>,
    ) -> Result<bool, Reason> {
        self.visit(0, stop)?;
        if self.kernel_flaw(position, stop)?.is_some() {
            return Ok(true);
        } else if plies == 0 || position.is_calm() {
            return Ok(false);
        }
        let address = Address::of(position, Topic::Doomed(plies));
        if let Some(known) = self.cache.read(&address) {
            return Ok(known != 0);
        }
        let mut is_doomed = true;
        for retraction in position.mildest_first() {
            if !self.is_doomed(&position.before(retraction), plies - 1, stop)? {
                is_doomed = false;
                break;
            }
        }
        self.cache.write(&address, is_doomed.into());
        Ok(is_doomed)
    }
}

impl RetroPosition {
    pub(super) fn mildest_first(&self) -> impl Iterator<Item = Retraction> {
        self.mildest_groups()
            .into_iter()
            .flat_map(|(men, victims)| self.select::<true>(men, victims))
    }

    pub(super) fn is_check(&self) -> bool {
        self.board.checkers(Portable) != 0
    }

    /// Whether the last move can have been one that changed nothing, with no check before or after.
    pub(super) fn is_calm(&self) -> bool {
        let is_idle = |last: Retraction| !last.mv.is_castling() && !self.before(last).is_check();
        !self.is_check() && self.officer_retractions().any(is_idle)
    }

    /// The retractions of officers that captured nothing.
    pub(super) fn officer_retractions(&self) -> impl Iterator<Item = Retraction> + use<> {
        self.select::<true>(!self.board.pawns, NO_VICTIM).filter(|last| !last.mv.kind().promotes())
    }
}
