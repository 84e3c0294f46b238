//! In a mate, the check, and the men that stand round the king without parrying it.

use super::{Painter, Sketch};
use crate::board::bits::{Squares, forward};
use crate::board::moves::Kind;
use crate::board::stipulations::reach::{lines, sight, steps};
use crate::board::{Square, attacks};

#[derive(Clone, Copy)]
pub(super) struct Check {
    /// Where a man of the prey would parry it by a capture, and where by stepping between. Both
    /// are empty if a second slider could pin that man, or double the check.
    parries: [u64; 2],
    /// What is left for the men that block.
    pub(super) prey_moves: u8,
}

impl Painter<'_> {
    /// Whether a picture exists in which the king is in check.
    pub(super) fn check(&mut self, sketch: Sketch) -> bool {
        let (hunters, king) = (self.hunters, self.king);
        hunters.routes.iter().any(|route| {
            let posts = sight(route.kind, !hunters.color, king) & self.room(&sketch, route);
            route.spread.nearest(posts, sketch.hunter_moves).any(|(post, cost)| {
                let next = self.placed(sketch, route, post, cost);
                // Of two checks one is a slider's, so the other can be taken for the first.
                let has_second = hunters.routes.iter().any(|other| {
                    other.man != route.man
                        && other.spread.within(next.hunter_moves) & lines(other.kind, king) != 0
                });
                let parries = [post.bit(), attacks::between(king, post)];
                let parries = if has_second { [0; 2] } else { parries };
                self.check = Some(Check { parries, prey_moves: sketch.prey_moves });
                self.cover(next, &self.prey.any)
            })
        })
    }

    /// Whether each of `squares` can get a man of its own, none of them `busy`, within `moves`.
    pub(super) fn man_blocks(&mut self, check: Check, squares: u64, busy: u16, moves: u8) -> bool {
        let Some(at) = Squares(squares).next().filter(|_| !self.is_tired()) else { return true };
        let prey = self.prey;
        prey.routes.iter().filter(|route| route.man & busy == 0).any(|route| {
            route.spread.cost(at.bit(), moves).is_some_and(|cost| {
                !self.parries(check, route.kind, at)
                    && self.man_blocks(check, squares ^ at.bit(), busy | route.man, moves - cost)
            })
        })
    }

    /// Whether a man parries the check by a step, which nothing can shut off.
    fn parries(
        &self,
        Check { parries: [checker, between], .. }: Check,
        kind: Kind,
        at: Square,
    ) -> bool {
        let color = self.prey.color;
        if kind == Kind::PAWN {
            sight(kind, color, at) & checker | at.plus(forward(color)).bit() & between != 0
        } else {
            steps(kind, at) & (checker | between) != 0
        }
    }
}
