//! The pawns of one file, as they are taken back.
//!
//! Ranks count from 0, as the side in question sees them. A pawn can be taken further back at any
//! later time, so it loses nothing by staying as far forward as it can. Every operation here moves
//! pawns no more than it must.

use arrayvec::ArrayVec;

use crate::Color;
use crate::board::Square;

pub(in crate::board::retro) const LAST_RANK: u8 = 7;

/// By colour.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::board::retro) struct Column {
    /// One bit for each rank that holds a pawn.
    pub(in crate::board::retro) pawns: [u8; 2],
    /// The pawns that promoted on this file, and are officers still.
    pub(in crate::board::retro) promoted: [u8; 2],
    /// The pawns that were captured on this file, and have not been uncaptured.
    pub(in crate::board::retro) dead: [u8; 2],
}

/// The square on `file` and on the rank that `color` counts as `rank`.
pub(in crate::board::retro) const fn square(color: Color, file: usize, rank: u8) -> Square {
    Square::at((rank as u32 ^ (7 * color as u32)) * 8 + file as u32)
}

/// One for each place among six pawns, and for each of 16 promoted ones.
pub(super) type Choices = ArrayVec<Column, 23>;

impl Column {
    pub(super) fn put(&mut self, color: Color, square: Square) {
        self.pawns[color as usize] |= 1 << (square.rank() ^ (7 * color as u8));
    }

    /// The ranks of the other side's pawns.
    pub(in crate::board::retro) fn others(self, color: Color) -> u8 {
        self.pawns[!color as usize].reverse_bits()
    }

    /// Whether a white pawn stands before a black one, as the two that start here do.
    pub(super) fn is_opposed(self) -> bool {
        let (white, black) = (self.pawns[0], self.others(Color::White));
        white != 0 && black >> white.trailing_zeros() != 0
    }

    /// Takes every pawn up to the rank `top`, and `promoted` ones from above them, back to `limit`
    /// or beyond. Only the pawns of `color` can go that way.
    pub(in crate::board::retro) fn press(
        mut self,
        color: Color,
        top: u8,
        promoted: u8,
        limit: u8,
    ) -> Option<Self> {
        let (own, others) = (color as usize, self.others(color));
        let (mut limit, mut placed) = (limit.min(LAST_RANK - 1), 0);
        let mut place = |limit: &mut u8| {
            placed |= 1 << *limit;
            limit.checked_sub(1).map(|below| *limit = below)
        };
        self.promoted[own] -= promoted;
        for _ in 0..promoted {
            place(&mut limit)?;
        }
        let mut rank = top;
        while rank > limit {
            if others >> rank & 1 != 0 {
                return None;
            } else if self.pawns[own] >> rank & 1 != 0 {
                self.pawns[own] ^= 1 << rank;
                place(&mut limit)?;
            }
            rank -= 1;
        }
        self.pawns[own] |= placed;
        Some(self)
    }

    /// The ways to get a pawn of `color` to `rank`, which is not the last.
    pub(super) fn fetch(self, color: Color, rank: u8, has_door: bool) -> Choices {
        let own = color as usize;
        let standing = (rank..LAST_RANK).filter(|at| self.pawns[own] >> at & 1 != 0);
        let promoted = (1..=self.promoted[own]).filter(|_| has_door);
        let sources = standing.map(|at| (at, 0)).chain(promoted.map(|count| (LAST_RANK, count)));
        sources.filter_map(|(top, count)| self.press(color, top, count, rank)).collect()
    }

    /// The ways to empty `rank` for a pawn of `color`: one for each place in the column's order.
    pub(super) fn vacate(self, color: Color, rank: u8, has_door: [bool; 2]) -> Choices {
        let occupied = self.pawns[color as usize] | self.others(color);
        let (below, above) = (rank - 1, LAST_RANK - 1 - rank);
        let cuts = (0..LAST_RANK).filter(|&cut| cut == 0 || occupied >> cut & 1 != 0);
        let between = cuts.filter_map(|cut| {
            self.press(color, cut, 0, below)?.press(!color, LAST_RANK - 1 - cut, 0, above)
        });
        let beyond = [(color, below), (!color, above)].into_iter().flat_map(|(side, limit)| {
            let counts =
                (1..=self.promoted[side as usize]).filter(move |_| has_door[side as usize]);
            counts.filter_map(move |count| self.press(side, LAST_RANK, count, limit))
        });
        between.chain(beyond).collect()
    }

    /// Whether the two pawns that are left can go home without a capture.
    pub(super) fn can_go_home(self, has_door: [bool; 2]) -> bool {
        let passes =
            |own: usize| self.promoted[own] == 0 || has_door[own] && self.dead[1 - own] > 0;
        passes(0) && passes(1) && (self.pawns.contains(&0) || self.is_opposed())
    }
}
