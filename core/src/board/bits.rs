//! Sets of squares, one bit each, in the numbering of [`Square::at`].

use super::Square;
use crate::Color;

pub(crate) const FILE_A: u64 = 0x0101_0101_0101_0101;
pub(crate) const FILE_H: u64 = FILE_A << 7;
pub(crate) const BACK_RANKS: u64 = 0xff00_0000_0000_00ff;

/// The squares of a set, lowest first.
#[derive(Clone, Copy)]
pub(crate) struct Squares(pub(crate) u64);

impl Iterator for Squares {
    type Item = Square;

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn next(&mut self) -> Option<Square> {
        let set = self.0;
        self.0 &= set.wrapping_sub(1);
        if set == 0 { None } else { Some(Square::first(set)) }
    }
}

#[inline(always)]
pub(crate) const fn several(set: u64) -> bool {
    set & set.wrapping_sub(1) != 0
}

/// Where kings on `set` can step to.
#[cfg(any(
    feature = "endgames",
    feature = "legality",
    feature = "proof-games",
    feature = "stipulations"
))]
#[inline(always)]
pub(crate) const fn king_steps(set: u64) -> u64 {
    let beside = (set & !FILE_A) >> 1 | (set & !FILE_H) << 1;
    beside | (beside | set) << 8 | (beside | set) >> 8
}

/// Where knights on `set` can leap to.
#[cfg(any(feature = "legality", feature = "proof-games", feature = "stipulations"))]
#[inline(always)]
pub(crate) const fn knight_leaps(set: u64) -> u64 {
    let one = (set & !FILE_A) >> 1 | (set & !FILE_H) << 1;
    let two = (set & !(FILE_A | FILE_A << 1)) >> 2 | (set & !(FILE_H | FILE_H >> 1)) << 2;
    one << 16 | one >> 16 | two << 8 | two >> 8
}

/// `set` if `condition` holds, and the empty set otherwise.
#[inline(always)]
pub(crate) const fn only_if(condition: bool, set: u64) -> u64 {
    set & (condition as u64).wrapping_neg()
}

/// The rank that `color` counts as number `rank`, from 0.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(crate) const fn rank_of(color: Color, rank: u32) -> u64 {
    match color {
        Color::White => 0xff << (8 * rank),
        Color::Black => 0xff << (56 - 8 * rank),
    }
}

/// A pawn's step as a rotation, so that one code path serves both colours.
#[inline(always)]
pub(crate) const fn forward(color: Color) -> u32 {
    8 + 48 * color as u32
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(crate) const fn west_captures(color: Color, pawns: u64) -> u64 {
    (pawns & !FILE_A).rotate_left(forward(color) - 1)
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(crate) const fn east_captures(color: Color, pawns: u64) -> u64 {
    (pawns & !FILE_H).rotate_left(forward(color) + 1)
}

/// The squares that `pawns` attack. None of them may stand on its last rank.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(crate) const fn pawn_attacks(color: Color, pawns: u64) -> u64 {
    west_captures(color, pawns) | east_captures(color, pawns)
}

/// The squares from which a pawn of `color` attacks one of `targets`.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(crate) fn pawn_sources(color: Color, targets: u64) -> u64 {
    pawn_attacks(!color, targets & !rank_of(color, 0))
}
