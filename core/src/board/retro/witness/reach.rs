//! How sets of like officers move.

use crate::Role;
use crate::board::bits::{FILE_A, FILE_H};
use crate::board::retro::home::step;
use crate::board::retro::material::LIGHT;
use crate::board::retro::officer::Officer;

impl Officer {
    /// The kind of a piece that is no pawn and stands on one of `squares`, all of one colour.
    pub(super) const fn of(role: Role, squares: u64) -> Self {
        match role {
            Role::Knight => Self::Knight,
            Role::Bishop if squares & LIGHT != 0 => Self::LightBishop,
            Role::Bishop => Self::DarkBishop,
            Role::Rook => Self::Rook,
            Role::Queen => Self::Queen,
            // The king and the pawn: no other role stands on the 8×8 board.
            _ => Self::King,
        }
    }

    /// The squares that such pieces on `set` attack, where only `empty` ones let them through.
    pub(super) fn attacks(self, set: u64, empty: u64) -> u64 {
        let diagonal = || both_ways::<9>(set, empty, FILE_A) | both_ways::<7>(set, empty, FILE_H);
        let straight = || both_ways::<1>(set, empty, FILE_A) | both_ways::<8>(set, empty, 0);
        match self {
            Self::Knight => {
                let sideways = |set: u64| ((set & !FILE_A) >> 1, (set & !FILE_H) << 1);
                let (west, east) = sideways(set);
                let (near, far) = (west | east, sideways(west).0 | sideways(east).1);
                near << 16 | near >> 16 | far << 8 | far >> 8
            }
            Self::LightBishop | Self::DarkBishop => diagonal(),
            Self::Rook => straight(),
            Self::Queen => diagonal() | straight(),
            Self::King => step(set, true, true),
        }
    }
}

/// Slides up and down by `STEP`. A step up that lands on `wrapped` has left the board.
#[inline(always)]
fn both_ways<const STEP: u32>(set: u64, empty: u64, wrapped: u64) -> u64 {
    let (above, below) = (!wrapped, !wrapped.reverse_bits());
    let (mut up, mut down, mut rise, mut fall) = (set, set, empty & above, empty & below);
    for shift in [STEP, 2 * STEP, 4 * STEP] {
        up |= rise & up << shift;
        down |= fall & down >> shift;
        rise &= rise << shift;
        fall &= fall >> shift;
    }
    up << STEP & above | down >> STEP & below
}
