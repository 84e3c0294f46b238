//! The move that reaches the aim.

use core::ops::ControlFlow::{Break, Continue};

use super::Aim;
use super::reach::{lines, steps};
use super::worker::{Moves, Rule, Worker};
use crate::board::Move;
use crate::board::bits::{BACK_RANKS, Squares, forward, pawn_sources};
use crate::board::cpu::{Cpu, outlined};
use crate::board::moves::Kind;
use crate::board::search::{MateInOne, checks_by};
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

/// Drops last moves of a selfmate's attacker that leave the defender a move without check.
///
/// A man that is on no line with either king is never pinned and discovers no check. If it has a
/// step that gives no direct check, then only a check, a move of the king, the man's capture or a
/// pawn's blockade can keep it from refuting.
#[inline(always)]
pub(super) fn drop_quiet_moves(cpu: impl Cpu, board: &Board, moves: &mut Moves) {
    let (ours, theirs, occupied) = (board.our_king, board.their_king, board.occupied());
    let free = board.them & !theirs.bit() & !lines(Kind::QUEEN, ours) & !lines(Kind::QUEEN, theirs);
    let mut stoppers = !0;
    for from in Squares(free & !board.pawns) {
        let kind = board.kind_on(from);
        let checks = kind.attacks(cpu, board.turn, ours, 0) | ours.bit();
        stoppers &= if steps(kind, from) & !board.them & !checks != 0 { from.bit() } else { !0 };
    }
    let step = forward(!board.turn);
    let harmless = !(occupied | BACK_RANKS | pawn_sources(!board.turn, ours.bit()));
    for to in Squares((free & board.pawns).rotate_left(step) & harmless) {
        stoppers &= to.bit() | to.minus(step).bit();
    }
    let checks = [cpu.bishop(theirs, occupied), cpu.rook(theirs, occupied)];
    let batteries = board.passed().checkers_and_screens(cpu).1;
    moves.retain(|&mut mv| {
        let kind = mv.kind();
        kind == Kind::KING
            || kind.special()
            || kind.promotes()
            || mv.from().bit() & batteries != 0
            || mv.to().bit() & (stoppers | checks_by(kind, board, checks)) != 0
    });
}
