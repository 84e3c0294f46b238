//! The moves that leave a table: captures, and the moves of pawns.

use super::placement::{Man, Placement};
use super::row::Row;
use super::tables::Tables;
use crate::Color;
use crate::board::bits::{Squares, forward, pawn_attacks};
use crate::board::cpu::{Cpu, Portable};
use crate::board::moves::Kind;
use crate::board::state::Board;
use crate::board::{Square, attacks};

const FINISHED: &str = "a table is built after those that it leads to";

impl Tables<'_> {
    /// Gives `visit` each such move of `mover` that `kings` care for: where the defender's king
    /// leaves it legal, and the distances after it. An illegal move of the attacker has none.
    #[inline(always)]
    pub(super) fn exits(
        &self,
        cpu: impl Cpu,
        placement: &Placement,
        mover: Color,
        kings: u64,
        mut visit: impl FnMut(u64, &Row),
    ) {
        let occupied = placement.squares(|_| true);
        let victims = placement.squares(|man| man.color != mover && man.kind != Kind::KING);
        for (number, &man) in placement.men().iter().enumerate() {
            if man.color != mover {
                if mover == Color::Black && number > 0 && attacks::king(man.at) & kings != 0 {
                    self.king_takes(cpu, placement.without(number), man.at, &mut visit);
                }
                continue;
            }
            let advances = if man.kind == Kind::PAWN { man.advances(occupied) } else { 0 };
            for to in Squares(man.attacks(cpu, occupied) & victims | advances) {
                let victim = placement.men().iter().position(|other| other.at == to);
                for arrival in man.arrivals(to) {
                    let next = placement.with(number, arrival);
                    let next = victim.map_or(next, |victim| next.without(victim));
                    let room = if mover == Color::Black { next.refuges(cpu) } else { !to.bit() };
                    let legal = room & kings & !cpu.between(man.at, to);
                    if legal != 0 {
                        visit(legal, &self.after(next, man, to, legal));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn king_takes(
        &self,
        cpu: impl Cpu,
        rest: Placement,
        at: Square,
        visit: &mut impl FnMut(u64, &Row),
    ) {
        if rest.refuges(cpu) & at.bit() != 0 {
            let mut row = self.row(rest, Color::White).expect(FINISHED);
            row.set(!0, row.least(at.bit()));
            visit(attacks::king(at), &row);
        }
    }

    /// The distances once `man` has moved to `to`.
    #[inline(always)]
    fn after(&self, next: Placement, man: Man, to: Square, kings: u64) -> Row {
        let row = self.row(next, !man.color).expect(FINISHED);
        if man.kind != Kind::PAWN || man.at.index() ^ to.index() != 16 {
            return row;
        }
        let passed = man.at.plus(forward(man.color));
        let pawns = next.squares(|other| other.kind == Kind::PAWN && other.color != man.color);
        if pawn_attacks(man.color, passed.bit()) & pawns == 0 {
            return row;
        }
        self.en_passant(next, !man.color, passed, kings, row)
    }

    /// Corrects `row` where `turn` can capture on `passed`, which no table knows of.
    #[cold]
    fn en_passant(
        &self,
        next: Placement,
        turn: Color,
        passed: Square,
        kings: u64,
        mut row: Row,
    ) -> Row {
        for king in Squares(kings & !attacks::king(next.king())) {
            let board = next.board(king, turn);
            if board.passed().checkers(Portable) == 0
                && board.en_passant_capturers(Portable, passed) != 0
            {
                let board = Board { en_passant: Some(passed), ..board };
                row.set(king.bit(), self.distance(&board, Color::White).expect(FINISHED));
            }
        }
        row
    }
}
