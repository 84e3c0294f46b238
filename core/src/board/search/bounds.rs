//! What is known of a node's distance to mate, and what material alone says about it.

use crate::Color;
use crate::board::Move;
use crate::board::bits::{Squares, several};
use crate::board::state::Board;

/// The deepest search, in moves of the attacker.
pub(super) const MAX_DEPTH: u8 = 250;
/// Stands for an infinite distance.
pub(super) const NEVER: u8 = u8::MAX;

/// Proven bounds on the number of moves that the attacker needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    /// Fewer moves than this do not mate.
    pub(super) needed: u8,
    /// This many moves do mate.
    pub(super) enough: u8,
    /// The attacker's move that mates within `enough`, or the defender's that holds for `needed`.
    pub(super) best: Move,
}

impl Bounds {
    pub(super) const UNKNOWN: Self = Self::at_least(0);

    #[inline(always)]
    pub(super) const fn at_least(needed: u8) -> Self {
        Self { needed, enough: NEVER, best: Move::NONE }
    }

    #[inline(always)]
    pub(super) const fn exactly(moves: u8) -> Self {
        Self { needed: moves, enough: moves, best: Move::NONE }
    }

    #[inline(always)]
    pub(super) const fn by(self, best: Move) -> Self {
        Self { best, ..self }
    }

    #[inline(always)]
    pub(super) const fn wins(self, depth: u8) -> bool {
        self.enough <= depth
    }

    #[inline(always)]
    pub(super) const fn decides(self, depth: u8) -> bool {
        self.enough <= depth || self.needed > depth
    }

    /// Both bounds together, with the move that belongs to the side to move.
    #[inline(always)]
    pub(super) fn and(self, other: Self, attacking: bool) -> Self {
        let improves =
            if attacking { other.enough < self.enough } else { other.needed > self.needed };
        Self {
            needed: self.needed.max(other.needed),
            enough: self.enough.min(other.enough),
            best: if improves { other.best } else { self.best },
        }
    }
}

/// A distance one move longer. Finite distances stay finite: a lower bound may be understated.
#[inline(always)]
pub(super) const fn one_more(distance: u8) -> u8 {
    if distance < NEVER - 1 { distance + 1 } else { distance }
}

/// The fewest moves in which the side to move could mate, judging by its material alone.
#[inline(always)]
pub(super) fn needed_by_material(board: &Board) -> u8 {
    let men = board.us ^ board.our_king.bit();
    if men & !board.pawns == 0 {
        let mut needed = NEVER;
        for pawn in Squares(men) {
            let flip = if board.turn == Color::White { 0 } else { 7 };
            let (rank, king_rank) = ((pawn.rank() ^ flip).max(2), board.their_king.rank() ^ flip);
            // A king gives no check, so some pawn must promote or come to attack the other king.
            // A pawn on its second rank counts as on its third, for the double step. In n moves
            // the pawn and its attack reach n + 1 files and ranks, and the king walks n - 1. A king
            // that may castle further than that also has another move.
            let files = pawn.file().abs_diff(board.their_king.file());
            let to_check = files.max(king_rank.saturating_sub(rank)).div_ceil(2);
            needed = needed.min(to_check.min(7 - rank).max(1));
        }
        needed
    } else if !several(men) && men & board.straight == 0 && !several(board.them) {
        // No position at all has a bare king mated by a king and one minor piece.
        NEVER
    } else {
        1
    }
}
