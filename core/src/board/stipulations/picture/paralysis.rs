//! Why the prey's other men cannot move.

use core::ops::ControlFlow::{self, Continue};

use super::Painter;
use super::sketch::Sketch;
use crate::board::bits::only_if;
use crate::board::cpu::{Cpu, outlined};
use crate::board::moves::Kind;
use crate::board::stipulations::Aim;
use crate::board::stipulations::reach::{Goal, HUNTER, PREY, passed_by, steps};
use crate::board::{Move, Square};

impl<C: Cpu> Painter<'_, C> {
    /// Goes on with each reason why `mv` is not legal: a pin, a man in its way, or a double check.
    #[inline(always)]
    pub(super) fn prevent(&mut self, sketch: &Sketch, mv: Move) -> ControlFlow<()> {
        let (cpu, board, from, to) = (self.cpu, &sketch.board, mv.from(), mv.to());
        outlined!(cpu, {
            let (kind, line) = (board.kind_on(from), cpu.line(board.our_king, from));
            if self.aim == Aim::Mate {
                self.pin(sketch, from)?;
                self.check(sketch)?;
                self.obstruct(sketch, cpu.between(from, to))
            } else if kind == Kind::PAWN {
                if line & to.bit() == 0 {
                    self.pin(sketch, from)?;
                }
                self.obstruct(sketch, only_if(from.file() == to.file(), to.bit()))
            } else {
                // A slider that can move along its pin can capture the pinner.
                if line & steps(kind, from) == 0 {
                    self.pin(sketch, from)?;
                }
                self.block(sketch, steps(kind, from))
            }
        })
    }

    /// Goes on with each further hunter that pins the man on `at`.
    #[inline(always)]
    fn pin(&mut self, sketch: &Sketch, at: Square) -> ControlFlow<()> {
        let (cpu, king, occupied) = (self.cpu, sketch.board.our_king, sketch.board.occupied());
        let (line, inside) = (cpu.line(king, at), cpu.between(king, at));
        if line == 0 || inside & occupied != 0 {
            return Continue(());
        }
        outlined!(cpu, {
            for route in self.routes(sketch, HUNTER) {
                if !route.kind.diagonal() && !route.kind.straight() {
                    continue;
                }
                let posts = route.attackers(cpu, sketch.board.turn, at, occupied) & line & !inside;
                for (post, cost) in sketch.posts(route, posts) {
                    let mut next = self.place(sketch, HUNTER, route, post, cost);
                    next.clear |= cpu.between(king, post) ^ at.bit();
                    self.mend(&next)?;
                }
            }
            Continue(())
        })
    }

    /// Goes on with a further man of the prey captured, or on each square where it might be held.
    #[inline(always)]
    pub(super) fn dispose(&mut self, sketch: &Sketch) -> ControlFlow<()> {
        let (cpu, [hunters, prey], board) = (self.cpu, self.armies, &sketch.board);
        outlined!(cpu, {
            let (man, moves) = (sketch.left[PREY].trailing_zeros() as u8, sketch.moves[PREY]);
            let routes = prey.routes.iter().filter(|route| route.man == man);
            let hunted = hunters.any.within(hunters.moves) | hunters.king().within(hunters.moves);
            let hunted = hunted | passed_by(prey.color, hunted);
            let cost = routes.clone().filter_map(|route| route.spread.cost(hunted, moves)).min();
            if let Some(cost) = cost.filter(|_| sketch.captures > 0) {
                let mut next = Sketch { captures: sketch.captures - 1, ..*sketch };
                next.left[PREY] ^= 1 << man;
                next.moves[PREY] -= cost;
                self.goals[PREY][usize::from(man)] = Goal::CAPTURED;
                self.mend(&next)?;
            }
            let others = sketch.left[PREY].count_ones() - 1;
            for route in routes {
                let kind = route.kind;
                let pinnable = only_if(!kind.diagonal(), cpu.diagonals(board.our_king))
                    | only_if(!kind.straight(), cpu.straights(board.our_king));
                for (at, cost) in route.spread.nearest(sketch.room(), moves) {
                    if pinnable & at.bit() != 0
                        || kind == Kind::PAWN
                        || (steps(kind, at) & !board.us).count_ones() <= others
                    {
                        let next = self.place(sketch, PREY, route, at, cost);
                        self.mend(&next)?;
                    }
                }
            }
            Continue(())
        })
    }
}
