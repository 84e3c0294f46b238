//! The check and the flights.

use core::ops::ControlFlow::{self, Continue};

use super::Painter;
use super::sketch::Sketch;
use crate::board::bits::Squares;
use crate::board::cpu::{Cpu, outlined};
use crate::board::moves::Kind;
use crate::board::stipulations::reach::{HUNTER, PREY};
use crate::board::{Square, attacks};

impl<C: Cpu> Painter<'_, C> {
    /// Goes on with one more check.
    #[inline(always)]
    pub(super) fn check(&mut self, sketch: &Sketch) -> ControlFlow<()> {
        let (cpu, board) = (self.cpu, &sketch.board);
        outlined!(cpu, {
            let (king, hunters) = (board.our_king, &self.armies[HUNTER]);
            let has_direct = Squares(board.checkers(cpu)).any(|at| cpu.between(at, king) == 0);
            for route in self.routes(sketch, HUNTER) {
                let posts = route.attackers(cpu, !board.turn, king, board.occupied());
                for (at, mut cost) in sketch.posts(route, posts) {
                    let line = cpu.between(at, king);
                    // A check without a line cannot be discovered, so this man makes the last move.
                    if line == 0 && at == hunters.homes[usize::from(route.man)] {
                        cost = if route.kind == Kind::PAWN { u8::MAX } else { cost.max(2) };
                    }
                    if cost <= sketch.moves[HUNTER] && (line != 0 || !has_direct) {
                        let next = self.place(sketch, HUNTER, route, at, cost);
                        self.mend(&Sketch { clear: next.clear | line, ..next })?;
                    }
                }
            }
            Continue(())
        })
    }

    /// Goes on with men of the prey on the flights that no hunter can attack.
    #[inline(always)]
    pub(super) fn confine(&mut self, sketch: &Sketch) -> ControlFlow<()> {
        let flights = attacks::king(sketch.board.our_king);
        self.block(sketch, flights & !self.armies[HUNTER].sight(sketch.moves[HUNTER]))
    }

    /// Goes on with one of `flights` attacked, or else blocked.
    #[inline(always)]
    pub(super) fn take_flight(&mut self, sketch: &Sketch, flights: u64) -> ControlFlow<()> {
        let unseen = flights & !self.armies[HUNTER].sight(sketch.moves[HUNTER]);
        if unseen != 0 {
            return self.block(sketch, unseen);
        }
        let blockers = &self.armies[PREY].any;
        let hard =
            [sketch.moves[PREY], 0].map(|it| flights & !(blockers.within(it) & sketch.room()));
        let flight = Square::first(hard.into_iter().find(|&set| set != 0).unwrap_or(flights));
        self.attack(sketch, flight)?;
        self.block(
            &Sketch { unattacked: sketch.unattacked | flight.bit(), ..*sketch },
            flight.bit(),
        )
    }

    /// Goes on with each further hunter that attacks `square`.
    #[inline(always)]
    fn attack(&mut self, sketch: &Sketch, square: Square) -> ControlFlow<()> {
        let (cpu, board) = (self.cpu, &sketch.board);
        outlined!(cpu, {
            let occupied = board.occupied() ^ board.our_king.bit();
            for route in self.routes(sketch, HUNTER) {
                let posts = route.attackers(cpu, !board.turn, square, occupied);
                for (at, cost) in sketch.posts(route, posts) {
                    let mut next = self.place(sketch, HUNTER, route, at, cost);
                    next.clear |= cpu.between(at, square);
                    self.mend(&next)?;
                }
            }
            Continue(())
        })
    }
}
