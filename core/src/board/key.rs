//! A whole position in 24 bytes.

use super::bits::{forward, only_if};
use super::cpu::Cpu;
use super::state::Board;
use crate::Color;

/// The most pieces that a position may have: the key has four bits for each.
pub(crate) const MAX_PIECES: u32 = 32;

/// What makes two positions the same for repetition: placement, side to move, castling rights,
/// and the en passant square if a capture there is legal. Keys are exact, not hashes. Their order
/// is not specified, and may differ between releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub(crate) [u64; 3]);

impl Key {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn of(cpu: impl Cpu, board: &Board) -> Self {
        // Three bits name a piece: king 0, pawn 1, bishop 2, knight 3, rook 4, rook that may
        // castle 5, queen 6. The fourth is set for the side that waits. Code 7 is spare: on a
        // waiting piece it is a pawn open to en passant, on a mover's piece Black's king.
        let victim = board.en_passant.map_or(0, |target| target.minus(forward(board.turn)).bit());
        let spare = victim | only_if(board.turn == Color::Black, board.our_king.bit());
        let occupied = board.occupied();
        let low = cpu.extract(board.pawns | board.knights | board.castling | spare, occupied);
        let middle = cpu.extract(board.diagonal | board.knights | spare, occupied);
        let high = cpu.extract(board.straight | spare, occupied);
        Self([occupied, low | middle << 32, high | cpu.extract(board.them, occupied) << 32])
    }

    /// Spreads keys evenly. It only chooses where to look; a match is decided on the whole key.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn digest(&self) -> u64 {
        let [a, b, c] = self.0;
        let mixed = a.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
            ^ b.wrapping_mul(0xc2b2_ae3d_27d4_eb4f).rotate_left(43)
            ^ c.wrapping_mul(0xd6e8_feb8_6659_fd93);
        (mixed ^ mixed >> 32).wrapping_mul(0xa076_1d64_78bd_642f)
    }
}
