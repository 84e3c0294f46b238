//! The final pictures that the moves which are left could still set up.
//!
//! The hunter makes the last move, and the prey is mated or stalemated. A picture says where some
//! men end, and which are captured. It is made by starting from the prey's king alone, and mending
//! one flaw after another: a flight, a move of the prey, a check that must not be. The last position
//! of a solution has no such flaw, so it has one more man that mends it, and every way in which one
//! man can is tried. Each man gets to its square in no fewer moves than `reach` gives. So every
//! solution ends in one of the pictures, whether the sides cooperate or not. The order of the moves
//! and the men that a picture leaves out are ignored, which only admits more.

mod king;
mod paralysis;
mod sketch;
#[cfg(test)]
mod tests;
mod victims;

use core::ops::ControlFlow::{self, Continue};

use super::Aim;
use super::reach::{Army, Goal, Goals, HUNTER, PREY, Route};
use crate::board::bits::{Squares, only_if};
use crate::board::cpu::{Cpu, outlined};
use crate::board::moves::Kind;
use crate::board::{Square, attacks};
use sketch::Sketch;

/// Takes the pictures, and may end the search for them.
pub(super) trait Viewer {
    /// Called for each sketch.
    fn step(&mut self) -> ControlFlow<()>;

    fn picture(&mut self, goals: &Goals) -> ControlFlow<()>;
}

/// Shows `viewer` the pictures in which the prey's king stands on `king`, some of them twice.
pub(super) fn paint(
    cpu: impl Cpu,
    armies: &[Army; 2],
    aim: Aim,
    king: Square,
    viewer: &mut dyn Viewer,
) -> ControlFlow<()> {
    let route = &armies[PREY].routes[0];
    let Some(cost) = route.spread.cost(king.bit(), armies[PREY].moves) else { return Continue(()) };
    let mut painter = Painter { cpu, armies, aim, goals: [[Goal::FREE; _]; 2], viewer };
    let mut sketch = painter.place(&Sketch::blank(armies, king), PREY, route, king, cost);
    outlined!(cpu, {
        if aim == Aim::Mate {
            return painter.check(&sketch);
        }
        sketch.unattacked = king.bit();
        painter.confine(&sketch)
    })
}

struct Painter<'a, C> {
    cpu: C,
    armies: &'a [Army; 2],
    aim: Aim,
    /// Those of the men that the sketch at hand has settled. The others are stale.
    goals: Goals,
    viewer: &'a mut dyn Viewer,
}

impl<'a, C: Cpu> Painter<'a, C> {
    /// Mends the flaw that leaves the fewest choices, or shows the picture if there is none.
    fn mend(&mut self, sketch: &Sketch) -> ControlFlow<()> {
        let cpu = self.cpu;
        outlined!(cpu, {
            self.viewer.step()?;
            let (board, is_mate) = (&sketch.board, self.aim == Aim::Mate);
            let danger = board.danger(cpu);
            let flights = attacks::king(board.our_king) & !board.us & !danger;
            if let Some(line) = sketch.forbidden_attack(cpu, danger) {
                self.obstruct(sketch, line)
            } else if is_mate && flights != 0 {
                self.take_flight(sketch, flights)
            } else if let Some(mv) = sketch.prey_move(cpu) {
                self.prevent(sketch, mv)
            } else if sketch.needed != 0 {
                self.fill(sketch)
            } else if !is_mate && sketch.left[PREY] != 0 {
                self.dispose(sketch)
            } else if flights != 0 {
                self.take_flight(sketch, flights)
            } else if sketch.unfed != 0 {
                self.feed(sketch)
            } else {
                self.show(sketch)
            }
        })
    }

    #[inline(always)]
    fn show(&mut self, sketch: &Sketch) -> ControlFlow<()> {
        for side in [HUNTER, PREY] {
            for man in Squares(sketch.left[side].into()) {
                self.goals[side][man.index()] = Goal::FREE;
            }
        }
        self.viewer.picture(&self.goals)
    }

    /// The routes of the men that are not settled yet.
    #[inline(always)]
    fn routes(&self, sketch: &Sketch, side: usize) -> impl Iterator<Item = &'a Route> + use<'a, C> {
        let left = sketch.left[side];
        self.armies[side].routes.iter().filter(move |route| left >> route.man & 1 != 0)
    }

    #[inline(always)]
    fn place(
        &mut self,
        sketch: &Sketch,
        side: usize,
        route: &Route,
        at: Square,
        cost: u8,
    ) -> Sketch {
        self.goals[side][usize::from(route.man)] = Goal::on(route.kind, at);
        let mut next = sketch.with(side, route, at, cost);
        let home = self.armies[side].homes[usize::from(route.man)];
        next.unfed |= only_if(route.kind == Kind::PAWN && home.file() != at.file(), at.bit());
        next
    }

    /// Goes on with a man on one of `squares`, for each of them.
    #[inline(always)]
    fn obstruct(&mut self, sketch: &Sketch, squares: u64) -> ControlFlow<()> {
        let (cpu, squares) = (self.cpu, squares & sketch.room());
        if squares == 0 {
            return Continue(());
        }
        outlined!(cpu, {
            for square in Squares(squares) {
                self.block(sketch, square.bit())?;
            }
            for route in self.routes(sketch, HUNTER) {
                for (at, cost) in sketch.posts(route, squares) {
                    let next = self.place(sketch, HUNTER, route, at, cost);
                    self.mend(&next)?;
                }
            }
            Continue(())
        })
    }

    /// Goes on with men of the prey on all of `squares`. Which men is left for later.
    #[inline(always)]
    fn block(&mut self, sketch: &Sketch, squares: u64) -> ControlFlow<()> {
        match sketch.needing(&self.armies[PREY], squares) {
            Some(next) => self.mend(&next),
            None => Continue(()),
        }
    }

    /// Brings each man of the prey to a square that needs one.
    #[inline(always)]
    fn fill(&mut self, sketch: &Sketch) -> ControlFlow<()> {
        let (prey, needed) = (&self.armies[PREY], sketch.needed);
        let far = [1, 0].map(|moves| needed & !prey.any.within(moves));
        let at = Square::first(far.into_iter().find(|&set| set != 0).unwrap_or(needed));
        let moves = sketch.moves[PREY].saturating_sub(prey.any.total(needed ^ at.bit()));
        for route in self.routes(sketch, PREY) {
            if let Some(cost) = route.spread.cost(at.bit(), moves) {
                let next = self.place(sketch, PREY, route, at, cost);
                self.mend(&next)?;
            }
        }
        Continue(())
    }
}
