//! Sets of retractions that differ only in one square and in what they captured.

use core::iter;

use super::Retraction;
use crate::Role;
use crate::board::bits::{Squares, only_if};
use crate::board::moves::Kind;
use crate::board::{Move, Square};

// A set of victims has one bit for each entry of `VICTIMS`.
const VICTIMS: [Option<Role>; 6] = [
    None,
    Some(Role::Pawn),
    Some(Role::Knight),
    Some(Role::Bishop),
    Some(Role::Rook),
    Some(Role::Queen),
];
pub(super) const NO_VICTIM: u8 = 0b1;
pub(super) const PAWN_VICTIM: u8 = 0b10;
pub(super) const SOME_VICTIM: u8 = 0b11_1110;

/// The moves from each of `origins`, with each of `victims`. It may be empty.
#[derive(Clone, Copy)]
pub(super) struct Batch {
    pub(super) kind: Kind,
    pub(super) origins: u64,
    pub(super) target: Target,
    pub(super) victims: u8,
}

#[derive(Clone, Copy)]
pub(super) enum Target {
    At(Square),
    /// So many squares after the origin, modulo 64.
    Ahead(u8),
}

impl Batch {
    #[inline(always)]
    pub(super) const fn len(self) -> u32 {
        self.origins.count_ones() * self.victims.count_ones()
    }

    #[inline(always)]
    pub(super) fn retractions(self, chess960: bool) -> impl Iterator<Item = Retraction> {
        let (mut origins, mut victims) = (only_if(self.victims != 0, self.origins), self.victims);
        iter::from_fn(move || {
            let from = Squares(origins).next()?;
            let to = match self.target {
                Target::At(square) => square,
                Target::Ahead(step) => from.plus(step.into()),
            };
            let captured = VICTIMS[victims.trailing_zeros() as usize];
            victims &= victims - 1;
            if victims == 0 {
                (origins, victims) = (origins & (origins - 1), self.victims);
            }
            Some(Retraction { mv: Move::new(self.kind, from, to), captured, chess960 })
        })
    }
}
