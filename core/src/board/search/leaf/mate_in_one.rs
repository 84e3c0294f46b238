//! Mate in one.
//!
//! A mating move gives check and leaves every flight attacked. Both are tested on an overestimate
//! of what the attacker covers, so no mate is skipped; the few moves that pass are played.

use core::ops::ControlFlow::{self, Break, Continue};

use super::{Cover, checks_by, is_checkmate};
use crate::board::bits::{Squares, forward, only_if, pawn_attacks, pawn_sources, rank_of, several};
use crate::board::cpu::{Cpu, outlined};
use crate::board::moves::Kind;
use crate::board::search::context::{Context, Pruning};
use crate::board::state::Board;
use crate::board::{Move, Square, attacks};

impl Context<'_> {
    /// A move of the side to move that mates.
    #[inline(always)]
    pub(in crate::board::search) fn mate_in_one(
        &mut self,
        cpu: impl Cpu,
        board: &Board,
    ) -> Option<Move> {
        if !self.uses(Pruning::LastMove) {
            return board
                .find_move(cpu, &mut |mv| MateInOne(&mut self.nodes).mates(cpu, board, mv));
        }
        MateInOne(&mut self.nodes).find(cpu, board)
    }
}

/// The search for one mating move, with the count of the positions that it makes.
pub(in crate::board) struct MateInOne<'a>(pub(in crate::board) &'a mut u64);

impl MateInOne<'_> {
    #[inline(always)]
    pub(in crate::board) fn find(mut self, cpu: impl Cpu, board: &Board) -> Option<Move> {
        outlined!(cpu, self.filtered_mate(cpu, board).break_value())
    }

    /// Whether `mv` mates. It may be illegal by leaving the mover's king attacked.
    #[inline(always)]
    fn mates(&mut self, cpu: impl Cpu, board: &Board, mv: Move) -> bool {
        *self.0 += 1;
        outlined!(cpu, {
            let next = board.after(cpu, mv);
            next.passed().checkers(cpu) == 0 && is_checkmate(cpu, &next)
        })
    }

    #[inline(always)]
    fn filtered_mate(&mut self, cpu: impl Cpu, board: &Board) -> ControlFlow<Move> {
        let (us, king, occupied) = (board.us, board.their_king, board.occupied());
        let zone = attacks::king(king) & !board.them | king.bit();
        let blockers = occupied ^ king.bit();
        let checks = [attacks::knight(king), cpu.bishop(king, occupied), cpu.rook(king, occupied)];
        let [knight_checks, diagonal_checks, straight_checks] = checks.map(|set| set & !us);

        // Find the pieces that can check, and what all pieces cover.
        let (mut cover, mut movers) = (Cover::of_king_and_pawns(board), 0);
        let mut note = |from: Square, reach: u64, checks: u64| {
            cover.add(reach);
            movers |= only_if(reach & checks != 0, from.bit());
        };
        for from in Squares(us & board.knights) {
            note(from, attacks::knight(from), knight_checks);
        }
        for from in Squares(us & board.diagonal & !board.straight) {
            note(from, cpu.bishop(from, blockers), diagonal_checks);
        }
        for from in Squares(us & board.straight & !board.diagonal) {
            note(from, cpu.rook(from, blockers), straight_checks);
        }
        for from in Squares(us & board.straight & board.diagonal) {
            let reach = cpu.bishop(from, blockers) | cpu.rook(from, blockers);
            note(from, reach, diagonal_checks | straight_checks);
        }
        let mut batteries = 0;
        for slider in Squares(board.aimed_at(cpu, king, us)) {
            let screens = cpu.between(king, slider) & occupied;
            batteries |= only_if(!several(screens), screens & us);
        }
        let step = forward(board.turn);
        let pawn_checks = pawn_sources(board.turn, king.bit());
        let pushers = (pawn_checks & !occupied).rotate_right(step);
        let double_pushers = (pushers & !occupied).rotate_right(step) & rank_of(board.turn, 1);
        let capturers = pawn_sources(board.turn, pawn_checks & board.them);
        movers |=
            us & board.pawns & (pushers | double_pushers | capturers | rank_of(board.turn, 6));

        for from in Squares(movers | batteries) {
            let kind = board.kind_on(from);
            let reach = kind.attacks(cpu, board.turn, from, blockers);
            let vacated = blockers ^ from.bit();
            let mut open = zone & !cover.without(reach);
            // Sliders that stand behind the mover see further once it has left.
            if cover.once & from.bit() != 0 {
                for slider in Squares(board.aimed_at(cpu, from, us)) {
                    if cpu.line(from, slider) & open != 0 {
                        open &= !board.kind_on(slider).attacks(cpu, board.turn, slider, vacated);
                    }
                }
            }
            if kind == Kind::PAWN {
                self.pawn_mate(cpu, board, from, open)?;
                continue;
            }
            // Whatever stays open, the king's square included, the mover must attack on arrival.
            let mut targets = reach & !us;
            if kind == Kind::KING {
                targets &= !attacks::king(king);
            }
            if open & king.bit() != 0 {
                targets &= checks_by(kind, board, [diagonal_checks, straight_checks]);
            }
            for to in Squares(targets) {
                if open & !kind.attacks(cpu, board.turn, to, vacated) == 0 {
                    self.stop_at_mate(cpu, board, Move::new(kind, from, to))?;
                }
            }
        }
        if board.en_passant.is_some() || board.castling & us != 0 {
            return self.special_mate(cpu, board);
        }
        Continue(())
    }

    #[inline(always)]
    fn pawn_mate(
        &mut self,
        cpu: impl Cpu,
        board: &Board,
        from: Square,
        open: u64,
    ) -> ControlFlow<Move> {
        let (turn, empty) = (board.turn, !board.occupied());
        let single = from.plus(forward(turn)).bit() & empty;
        let double = (single & rank_of(turn, 2)).rotate_left(forward(turn)) & empty;
        let vacated = !empty ^ from.bit() ^ board.their_king.bit();
        // Where a new rook or bishop mates, a new queen does too.
        let promotes = from.bit() & rank_of(turn, 6) != 0;
        let kinds = if promotes { &Kind::PROMOTIONS[..2] } else { &[Kind::PAWN] };
        for to in Squares(single | double | pawn_attacks(turn, from.bit()) & board.them) {
            for &kind in kinds {
                if open & !kind.attacks(cpu, turn, to, vacated) == 0 {
                    self.stop_at_mate(cpu, board, Move::new(kind, from, to))?;
                }
            }
        }
        Continue(())
    }

    /// Castling and en passant move two pieces, and are simply played.
    #[inline(always)]
    fn special_mate(&mut self, cpu: impl Cpu, board: &Board) -> ControlFlow<Move> {
        if let Some(target) = board.en_passant {
            for from in Squares(pawn_sources(board.turn, target.bit()) & board.pawns & board.us) {
                self.stop_at_mate(cpu, board, Move::new(Kind::EN_PASSANT, from, target))?;
            }
        }
        for rook in Squares(board.castling & board.us) {
            if board.may_castle(cpu, rook) && board.checkers(cpu) == 0 {
                self.stop_at_mate(cpu, board, Move::new(Kind::CASTLE, board.our_king, rook))?;
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn stop_at_mate(&mut self, cpu: impl Cpu, board: &Board, mv: Move) -> ControlFlow<Move> {
        if self.mates(cpu, board, mv) { Break(mv) } else { Continue(()) }
    }
}
