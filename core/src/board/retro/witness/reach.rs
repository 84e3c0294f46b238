//! How sets of like officers move.

use crate::Role;
use crate::board::fill;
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
        fill::attacks(self.role(), set, empty)
    }
}
