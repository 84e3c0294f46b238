//! Counting a side's pawns and promoted pieces.

use crate::board::bits::only_if;
use crate::board::state::Board;

pub(super) const LIGHT: u64 = 0x55aa_55aa_55aa_55aa;
pub(super) const PAWNS: u32 = 8;

/// One side's pieces, held against those that it starts with.
#[derive(Clone, Copy)]
pub(super) struct Material {
    pub(super) pawns: u32,
    /// The pieces beyond two knights, two rooks, a queen, and a bishop on each colour.
    pub(super) promoted: u32,
    /// The pieces of the kinds of which there are too many.
    pub(super) surplus: u64,
    /// Whether there are too few knights, light bishops, dark bishops, rooks and queens.
    pub(super) lacks: [bool; 5],
}

impl Material {
    #[inline(always)]
    pub(super) fn of(board: &Board, side: u64) -> Self {
        let bishops = board.diagonal & !board.straight;
        let kinds = [
            (board.knights, 2),
            (bishops & LIGHT, 1),
            (bishops & !LIGHT, 1),
            (board.straight & !board.diagonal, 2),
            (board.straight & board.diagonal, 1),
        ];
        let pawns = (board.pawns & side).count_ones();
        let mut material = Self { pawns, promoted: 0, surplus: 0, lacks: [false; 5] };
        for (lacks, (set, at_start)) in material.lacks.iter_mut().zip(kinds) {
            let count = (set & side).count_ones();
            material.promoted += count.saturating_sub(at_start);
            material.surplus |= only_if(count > at_start, set & side);
            *lacks = count < at_start;
        }
        material
    }

    #[inline(always)]
    pub(super) const fn is_valid(&self) -> bool {
        self.pawns + self.promoted <= PAWNS
    }

    /// Whether one more pawn or promoted piece would be valid too.
    #[inline(always)]
    pub(super) const fn has_room(&self) -> bool {
        self.pawns + self.promoted < PAWNS
    }
}
