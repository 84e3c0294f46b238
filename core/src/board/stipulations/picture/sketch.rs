//! A picture in the making, and its flaws.

use core::ops::ControlFlow::Break;

use crate::board::bits::{Squares, only_if};
use crate::board::cpu::Cpu;
use crate::board::moves::Kind;
use crate::board::state::Board;
use crate::board::stipulations::reach::{Army, HUNTER, PREY, Route};
use crate::board::{Move, Square, attacks};

#[derive(Clone, Copy)]
pub(super) struct Sketch {
    /// The men that are placed, with the prey to move. Until the hunter's king is among them, its
    /// square is one from which it would attack no neighbour of the other.
    pub(super) board: Board,
    /// Squares that hold a man of the prey, not yet said which. On the board it has no moves.
    pub(super) needed: u64,
    /// Squares that stay empty, for a line's sake.
    pub(super) clear: u64,
    /// Squares that the hunter does not attack.
    pub(super) unattacked: u64,
    /// The pawns that have left their files, and have no victim yet.
    pub(super) unfed: u64,
    /// By side, the men that are neither placed nor captured. The king is the first.
    pub(super) left: [u16; 2],
    /// By side, the moves to spare.
    pub(super) moves: [u8; 2],
    /// How many more men the hunter has the time to capture.
    pub(super) captures: u8,
}

impl Sketch {
    #[inline(always)]
    pub(super) fn blank(armies: &[Army; 2], king: Square) -> Self {
        let (turn, their_king) = (armies[PREY].color, Square::at(king.index() as u32 ^ 0o44));
        Self {
            board: Board { our_king: king, their_king, turn, ..Board::EMPTY },
            needed: 0,
            clear: 0,
            unattacked: 0,
            unfed: 0,
            left: armies.each_ref().map(|army| ((1u32 << army.homes.len()) - 1) as u16),
            moves: armies.each_ref().map(|army| army.moves),
            captures: armies[HUNTER].moves,
        }
    }

    /// Where a further man may stand.
    #[inline(always)]
    pub(super) const fn room(&self) -> u64 {
        !(self.board.occupied() | self.clear)
    }

    /// Those of `squares` on which a hunter may end, each with its cost.
    #[inline(always)]
    pub(super) fn posts(&self, route: &Route, squares: u64) -> impl Iterator<Item = (Square, u8)> {
        let near = only_if(route.kind == Kind::KING, attacks::king(self.board.our_king));
        route.spread.nearest(squares & self.room() & !near, self.moves[HUNTER])
    }

    #[inline(always)]
    pub(super) fn with(mut self, side: usize, route: &Route, at: Square, cost: u8) -> Self {
        let (board, kind, bit) = (&mut self.board, route.kind, at.bit());
        board.us |= only_if(side == PREY, bit);
        board.them |= only_if(side == HUNTER, bit);
        board.pawns |= only_if(kind == Kind::PAWN, bit);
        board.knights |= only_if(kind.leaps(), bit);
        board.diagonal |= only_if(kind.diagonal(), bit);
        board.straight |= only_if(kind.straight(), bit);
        if side == HUNTER && kind == Kind::KING {
            board.their_king = at;
        }
        self.needed &= !bit;
        self.left[side] ^= 1 << route.man;
        self.moves[side] -= cost;
        self
    }

    /// The same with men of the prey on all of `squares`, if it has the men and the time.
    #[inline(always)]
    pub(super) fn needing(mut self, prey: &Army, squares: u64) -> Option<Self> {
        let new = squares & !self.board.us;
        self.needed |= new;
        let fits = new & !self.room() == 0
            && self.needed.count_ones() <= self.left[PREY].count_ones()
            && prey.any.total(self.needed) <= self.moves[PREY];
        self.board.us |= new;
        fits.then_some(self)
    }

    /// The line of an attack on the hunter's king, or on a square that is to be unattacked.
    #[inline(always)]
    pub(super) fn forbidden_attack(&self, cpu: impl Cpu, danger: u64) -> Option<u64> {
        let board = &self.board;
        let (square, attackers) = match Squares(danger & self.unattacked).next() {
            Some(square) => {
                (square, board.attackers(cpu, square, board.occupied() ^ board.our_king.bit()))
            }
            None if self.left[HUNTER] & 1 == 0 => (board.their_king, board.passed().checkers(cpu)),
            None => return None,
        };
        Squares(attackers).next().map(|attacker| cpu.between(square, attacker))
    }

    /// A legal move of the prey, other than its king's.
    #[inline(always)]
    pub(super) fn prey_move(&self, cpu: impl Cpu) -> Option<Move> {
        let (mut limits, mut found) = (self.board.limits(cpu), None);
        limits.pinned &= !self.needed;
        _ = self.board.generate_rest(cpu, limits, &mut |mv| {
            found = Some(mv);
            Break(())
        });
        found
    }
}
