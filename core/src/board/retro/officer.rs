//! The kinds of officer that can stand in for each other.

use super::home::INITIAL;
use super::material::LIGHT;
use crate::board::state::Board;
use crate::{Color, Role};

/// Any piece but a pawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Officer {
    Knight,
    LightBishop,
    DarkBishop,
    Rook,
    Queen,
    King,
}

/// A count for each kind, in the order of [`Officer::ALL`].
pub(super) type Counts = [u8; Officer::ALL.len()];

impl Officer {
    pub(super) const ALL: [Self; 6] =
        [Self::Knight, Self::LightBishop, Self::DarkBishop, Self::Rook, Self::Queen, Self::King];

    pub(super) const fn role(self) -> Role {
        match self {
            Self::Knight => Role::Knight,
            Self::LightBishop | Self::DarkBishop => Role::Bishop,
            Self::Rook => Role::Rook,
            Self::Queen => Role::Queen,
            Self::King => Role::King,
        }
    }

    pub(super) fn men(self, board: &Board, color: Color) -> u64 {
        let bishops = board.diagonal & !board.straight;
        board.side(color)
            & match self {
                Self::Knight => board.knights,
                Self::LightBishop => bishops & LIGHT,
                Self::DarkBishop => bishops & !LIGHT,
                Self::Rook => board.straight & !board.diagonal,
                Self::Queen => board.straight & board.diagonal,
                Self::King => board.our_king.bit() | board.their_king.bit(),
            }
    }

    pub(super) fn homes(self, color: Color) -> u64 {
        self.men(&INITIAL, color)
    }
}
