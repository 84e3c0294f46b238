//! The move that reaches the aim.

use core::ops::ControlFlow::{Break, Continue};

use super::Aim;
use super::reach::{lines, steps};
use super::worker::{Rule, Worker};
use crate::board::Move;
use crate::board::bits::{Squares, forward};
use crate::board::cpu::{Cpu, outlined};
use crate::board::moves::Kind;
use crate::board::search::MateInOne;
use crate::board::state::Board;

impl<C: Cpu> Worker<'_, C> {
    /// Whether the side to move is mated or stalemated, whichever is the aim.
    #[inline(always)]
    pub(super) fn is_reached(&self, board: &Board) -> bool {
        let cpu = self.cpu;
        (board.checkers(cpu) != 0) == (self.aim == Aim::Mate)
            && outlined!(cpu, board.generate(cpu, &mut |_: Move| Break(())).is_continue())
    }

    /// A move that reaches the aim.
    #[inline(always)]
    pub(super) fn ending(&mut self, board: &Board) -> Option<Move> {
        let cpu = self.cpu;
        let targets = match self.aim {
            _ if !self.uses(Rule::LastMove) => !0,
            Aim::Mate => return MateInOne(&mut self.nodes).find(cpu, board),
            _ => stalemating_targets(board),
        };
        let mut found = None;
        if targets != 0 {
            _ = outlined!(cpu, {
                board.generate(cpu, &mut |mv: Move| {
                    let may_end = mv.to().bit() & targets != 0 || mv.kind().special();
                    found = may_end.then_some(mv).filter(|&mv| self.reaches(board, mv));
                    if found.is_some() { Break(()) } else { Continue(()) }
                })
            });
        }
        found
    }

    #[inline(always)]
    pub(super) fn reaches(&mut self, board: &Board, mv: Move) -> bool {
        self.nodes += 1;
        let cpu = self.cpu;
        outlined!(cpu, self.is_reached(&board.after(cpu, mv)))
    }
}

/// The squares on which an ordinary move may stalemate.
///
/// A man that is on no line with its king cannot be pinned. If it has a square to step to, it keeps
/// its move unless it is captured or, being a pawn, blocked.
#[inline(always)]
fn stalemating_targets(board: &Board) -> u64 {
    if board.en_passant.is_some() || board.castling & board.us != 0 {
        return !0;
    }
    let (king, mut targets) = (board.their_king, !0);
    let unpinned = board.them & !king.bit() & !lines(Kind::QUEEN, king);
    // A queen can also move along a pin.
    for at in Squares(unpinned | board.them & board.diagonal & board.straight) {
        let kind = board.kind_on(at);
        if kind == Kind::PAWN {
            let front = at.plus(forward(!board.turn)).bit();
            targets &= if front & board.occupied() == 0 { at.bit() | front } else { !0 };
        } else {
            targets &= if steps(kind, at) & !board.them != 0 { at.bit() } else { !0 };
        }
    }
    targets
}
