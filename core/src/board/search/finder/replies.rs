//! How much freedom an attack leaves the defender.

use core::ops::ControlFlow::{self, Continue};

use crate::board::bits::BACK_RANKS;
use crate::board::cpu::{Cpu, outlined};
use crate::board::movegen::Sink;
use crate::board::moves::Kind;
use crate::board::state::Board;
use crate::board::{Move, Square};

/// Counts of the legal moves.
#[derive(Clone, Copy, Default)]
pub(super) struct Replies {
    pub(super) all: u32,
    pub(super) by_king: u32,
    pub(super) by_pawns: u32,
    /// The other pieces that can move. One proof often serves for all moves of a piece.
    pub(super) movers: u32,
}

impl Replies {
    #[inline(always)]
    pub(super) fn of(cpu: impl Cpu, board: &Board) -> Self {
        outlined!(cpu, {
            let mut replies = Self::default();
            let _ = board.generate(cpu, &mut replies);
            replies
        })
    }
}

impl Sink for Replies {
    #[inline(always)]
    fn one(&mut self, _: Move) -> ControlFlow<()> {
        self.all += 1;
        Continue(())
    }

    #[inline(always)]
    fn piece(&mut self, kind: Kind, _: Square, targets: u64) -> ControlFlow<()> {
        self.all += targets.count_ones();
        if kind == Kind::KING {
            self.by_king = targets.count_ones();
        } else {
            self.movers += u32::from(targets != 0);
        }
        Continue(())
    }

    #[inline(always)]
    fn pawns(&mut self, _: u32, targets: u64) -> ControlFlow<()> {
        self.all += targets.count_ones() + 3 * (targets & BACK_RANKS).count_ones();
        self.by_pawns += targets.count_ones();
        Continue(())
    }
}
