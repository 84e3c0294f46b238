//! All that the kernel knows of a position: its pawns, and what its officers ask of the missing ones.

use super::column::Column;
use crate::board::bits::{Squares, pawn_sources, rank_of};
use crate::board::retro::flaw::Cause;
use crate::board::retro::home::{Origins, files, step, unmoved};
use crate::board::retro::material::PAWNS;
use crate::board::retro::officer::{Counts, Officer};
use crate::board::retro::{COLORS, RetroPosition};

/// What one side's pawns must have done. Sets of files have one bit each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::board::retro) struct Side {
    pub(super) lost: u8,
    /// The lost men that the other side's pawns can have captured.
    pub(super) victims: u8,
    /// The missing pawns.
    pub(super) missing: u8,
    /// The officers that must be promoted.
    pub(in crate::board::retro) promoted: Counts,
    /// The original officers that are missing, and that a pawn can have captured.
    pub(in crate::board::retro) spare: Counts,
    /// For each promoted bishop, the files where it can have promoted. Any two are equal or disjoint.
    pub(in crate::board::retro) bishops: [u8; PAWNS as usize],
    /// The files on whose seventh rank a pawn can have stood before it promoted.
    pub(super) doors: u8,
    /// The files on which it can have promoted.
    pub(super) landings: u8,
}

impl Side {
    pub(super) fn promotions(&self) -> u8 {
        self.promoted.iter().sum()
    }

    /// The missing pawns that are not needed for promotions.
    pub(super) fn slack(&self) -> u8 {
        self.missing - self.promotions()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::board::retro) struct Demand {
    pub(in crate::board::retro) sides: [Side; 2],
    pub(super) columns: [Column; 8],
}

impl Demand {
    /// The position's material must be valid.
    pub(in crate::board::retro) fn of(position: &RetroPosition) -> Result<Self, Cause> {
        let (board, mut demand) = (&position.board, Self::default());
        let unmoved = unmoved(board, position.chess960);
        for color in COLORS {
            let origins = Origins::of(board, color, unmoved, position.chess960)?;
            let pawns = board.pawns & board.side(color);
            for pawn in Squares(pawns) {
                demand.columns[usize::from(pawn.file())].put(color, pawn);
            }
            // A pawn that checks a king which never moves is captured at once.
            let checks = pawn_sources(color, Officer::King.men(board, !color) & unmoved);
            let doors = rank_of(color, 6) & !unmoved & !checks;
            let lost = 16 - board.side(color).count_ones() as u8;
            let mut bishops = origins.bishops.into_iter();
            demand.sides[color as usize] = Side {
                lost,
                victims: lost.saturating_sub(origins.sheltered as u8),
                missing: (PAWNS - pawns.count_ones()) as u8,
                promoted: origins.promoted,
                spare: origins.spare,
                bishops: core::array::from_fn(|_| bishops.next().unwrap_or(0)),
                doors: files(doors),
                landings: files(rank_of(color, 7) & !unmoved & step(doors, true, true)),
            };
        }
        Ok(demand)
    }
}
