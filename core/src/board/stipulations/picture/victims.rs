//! The men that pawns capture on their way to other files.

use core::ops::ControlFlow::{self, Continue};

use super::Painter;
use super::sketch::Sketch;
use crate::board::Square;
use crate::board::bits::{FILE_A, only_if, rank_of};
use crate::board::cpu::{Cpu, outlined};
use crate::board::moves::Kind;
use crate::board::stipulations::reach::{Goal, HUNTER, PREY, passed_by};

impl<C: Cpu> Painter<'_, C> {
    /// Goes on with each man that one pawn could have captured to get onto its file.
    #[inline(always)]
    pub(super) fn feed(&mut self, sketch: &Sketch) -> ControlFlow<()> {
        outlined!(self.cpu, {
            let at = Square::first(sketch.unfed);
            let side = if sketch.board.us & at.bit() != 0 { PREY } else { HUNTER };
            let (fed, other) = (Sketch { unfed: sketch.unfed ^ at.bit(), ..*sketch }, side ^ 1);
            // It may be one of those that are captured anyway.
            if other == PREY && sketch.captures < self.armies[HUNTER].moves {
                return self.mend(&fed);
            }
            let color = self.armies[other].color;
            let ranks = (0..8).map(|rank| rank_of(!color, rank));
            let before = ranks.take_while(|rank| rank & at.bit() == 0).fold(0, |all, it| all | it);
            let meetings = (before | at.bit()) & FILE_A << at.file() & self.pawn_reach(side, at);
            let passing = passed_by(color, meetings);
            for route in self.routes(sketch, other).filter(|route| route.kind != Kind::KING) {
                let squares = meetings | only_if(route.kind == Kind::PAWN, passing);
                for (square, cost) in route.spread.nearest(squares, sketch.moves[other]) {
                    let mut next = fed;
                    next.left[other] ^= 1 << route.man;
                    next.moves[other] -= cost;
                    self.goals[other][usize::from(route.man)] =
                        Goal::on(route.kind, square).victim();
                    self.mend(&next)?;
                }
            }
            Continue(())
        })
    }

    /// Where the pawn that ends on `at` can be.
    #[inline(always)]
    fn pawn_reach(&self, side: usize, at: Square) -> u64 {
        let (army, goal) = (&self.armies[side], Goal::on(Kind::PAWN, at));
        // A stale goal only adds squares.
        let routes = army.routes.iter().filter(|route| {
            route.kind == Kind::PAWN && self.goals[side][usize::from(route.man)] == goal
        });
        routes.fold(0, |all, route| all | route.spread.within(army.moves))
    }
}
