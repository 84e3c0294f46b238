//! What the men that will never move again leave to the others.

use crate::board::bits::{pawn_attacks, pawn_sources};
use crate::board::{Square, fill};
use crate::{Color, Role};

#[derive(Clone, Copy, Default)]
pub(super) struct Ground {
    /// The squares of the men that stay where they are until the game ends.
    pub(super) walls: u64,
    /// By colour and role, where a man can go only with its last move.
    barred: [[u64; 6]; 2],
}

impl Ground {
    pub(super) fn add(&mut self, color: Color, role: Role, square: Square) {
        let (at, barred) = (square.bit(), &mut self.barred[!color as usize]);
        self.walls |= at;
        // Nothing can screen a king from a neighbour or a knight.
        barred[Role::King as usize] |= match role {
            Role::Pawn => pawn_attacks(color, at),
            _ => fill::attacks(role, at, 0),
        };
        // So a man that gives such a check to a king that stays is captured, or ends the game.
        if role == Role::King {
            barred[Role::Pawn as usize] |= pawn_sources(!color, at);
            for checker in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
                barred[checker as usize] |= fill::attacks(checker, at, 0);
            }
        }
    }

    /// The squares to which such a man can go, and move again.
    pub(super) const fn open(&self, color: Color, role: Role) -> u64 {
        !self.walls & !self.barred[color as usize][role as usize]
    }
}
