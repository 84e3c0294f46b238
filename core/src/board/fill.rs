//! What a whole set of like officers attacks.

use super::bits::{FILE_A, FILE_H, king_steps, knight_leaps};
use crate::Role;

/// The squares that officers on `set` attack, where only `empty` ones let them through.
#[inline]
pub(crate) fn attacks(role: Role, set: u64, empty: u64) -> u64 {
    let diagonal = || both_ways::<9>(set, empty, FILE_A) | both_ways::<7>(set, empty, FILE_H);
    let straight = || both_ways::<1>(set, empty, FILE_A) | both_ways::<8>(set, empty, 0);
    match role {
        Role::Knight => knight_leaps(set),
        Role::Bishop => diagonal(),
        Role::Rook => straight(),
        Role::Queen => diagonal() | straight(),
        Role::King => king_steps(set),
        // A pawn is no officer, and no other role is on this board.
        _ => 0,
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
