//! The bound: can any final picture still be set up with the moves that are left?
//!
//! The hunter makes the last move, and the prey is mated or stalemated. In the last position of any
//! solution the prey's king stands somewhere, each square round it is attacked or holds a man of
//! its own, and either it is in check or no other man of the prey can move. Each man has got to its
//! square in at least the moves that `reach` gives. So where no such picture fits into the moves of
//! both sides, there is no solution, whether the sides cooperate or not. Lines that are shut, the
//! order of the moves and most defences against the check are ignored, which only admits more.

mod mate;
mod paralysis;

use arrayvec::ArrayVec;

use super::Aim;
use super::reach::{Army, MAX_MEN, Route, Spread, sight};
use crate::Color;
use crate::board::moves::Kind;
use crate::board::state::Board;
use crate::board::{Square, attacks};

/// Where the prey's king may end. A square that fails once fails after any further move too.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    squares: u64,
    /// The one that last had a picture.
    likely: u64,
}

impl Ends {
    pub(super) const ANY: Self = Self { squares: !0, likely: 0 };

    /// What is left of them, if anything. The `hunter` and its prey have so many `moves`. After
    /// `effort` steps a picture is taken to exist.
    #[inline(always)]
    pub(super) fn narrow(
        self,
        board: &Board,
        aim: Aim,
        hunter: Color,
        moves: [u8; 2],
        effort: u32,
    ) -> Option<Self> {
        let counts = [hunter, !hunter].map(|color| board.side(color).count_ones());
        // The routes know nothing of a capture that is open now and only now.
        if board.en_passant.is_some() || counts[0].max(counts[1]) > MAX_MEN {
            return Some(self);
        }
        let (mut hunters, mut prey) = (Army::new(hunter, moves[0]), Army::new(!hunter, moves[1]));
        hunters.add_pieces(board);
        prey.add_pieces(board);
        let targets = [prey.whereabouts(board), hunters.whereabouts(board)];
        // A queen sees what a rook or a bishop would.
        let kinds = [Kind::QUEEN, Kind::KNIGHT, Kind::ROOK, Kind::BISHOP];
        hunters.add_pawns(board, targets[0], counts[1] - 1, &kinds[..2]);
        prey.add_pawns(board, targets[1], counts[0] - 1, &kinds);
        hunters.routes.push(Route { kind: Kind::KING, man: hunters.men + 1, spread: hunters.king });

        let mut squares = self.squares;
        let first = prey.king.nearest(squares & self.likely, prey.moves);
        let mut painter =
            Painter { hunters: &hunters, prey: &prey, king: board.our_king, check: None, effort };
        for (king, cost) in first.chain(prey.king.nearest(squares & !self.likely, prey.moves)) {
            painter.king = king;
            let sketch = Sketch {
                open: attacks::king(king),
                taken: 0,
                blocked: 0,
                hunters: 0,
                hunter_moves: hunters.moves,
                prey_moves: prey.moves - cost,
                blockers: prey.men.count_ones() as u8,
            };
            let exists = match aim {
                Aim::Mate => painter.check(sketch),
                _ => painter.cover(sketch, &prey.any) && painter.paralyse(sketch),
            };
            if exists {
                return Some(Self { squares, likely: king.bit() });
            }
            squares ^= king.bit();
        }
        None
    }
}

/// A picture in the making.
#[derive(Clone, Copy)]
struct Sketch {
    /// The king's neighbours that are neither attacked nor blocked yet.
    open: u64,
    /// The squares of the hunters that are placed.
    taken: u64,
    /// These men.
    hunters: u16,
    /// The neighbours that are blocked, each at the cost of the nearest man.
    blocked: u64,
    hunter_moves: u8,
    prey_moves: u8,
    /// How many men of the prey may still block.
    blockers: u8,
}

struct Painter<'a> {
    hunters: &'a Army,
    prey: &'a Army,
    king: Square,
    check: Option<mate::Check>,
    effort: u32,
}

impl Painter<'_> {
    fn is_tired(&mut self) -> bool {
        self.effort = self.effort.saturating_sub(1);
        self.effort == 0
    }

    /// Where a hunter may stand.
    fn room(&self, sketch: &Sketch, route: &Route) -> u64 {
        let near = if route.kind == Kind::KING { attacks::king(self.king) } else { 0 };
        let is_placed = sketch.hunters & route.man != 0;
        if is_placed { 0 } else { !(sketch.taken | near | self.king.bit()) }
    }

    fn placed(&self, sketch: Sketch, route: &Route, at: Square, cost: u8) -> Sketch {
        let seen = sight(route.kind, self.hunters.color, at);
        Sketch {
            open: sketch.open & !seen,
            blocked: sketch.blocked & !seen,
            taken: sketch.taken | at.bit(),
            hunters: sketch.hunters | route.man,
            hunter_moves: sketch.hunter_moves - cost,
            ..sketch
        }
    }

    /// Whether the open squares can all be attacked, or blocked at the cost that `blocks` gives.
    fn cover(&mut self, sketch: Sketch, blocks: &Spread) -> bool {
        if self.is_tired() {
            return true;
        } else if sketch.open == 0 {
            return self
                .check
                .is_none_or(|check| self.man_blocks(check, sketch.blocked, 0, check.prey_moves));
        }
        let free = if sketch.blockers == 0 { 0 } else { !sketch.taken };
        // The hardest squares come first, as they fail soonest.
        let hard = [sketch.prey_moves, 0].map(|moves| sketch.open & !(blocks.within(moves) & free));
        let square = Square::first(hard.into_iter().find(|&set| set != 0).unwrap_or(sketch.open));
        let blocked = |cost| Sketch {
            open: sketch.open ^ square.bit(),
            prey_moves: sketch.prey_moves - cost,
            blockers: sketch.blockers - 1,
            blocked: sketch.blocked | square.bit(),
            ..sketch
        };
        let cost = blocks.cost(square.bit() & free, sketch.prey_moves);
        cost.is_some_and(|cost| self.cover(blocked(cost), blocks))
            || self.attack(sketch, square, blocks)
    }

    /// Whether a further hunter can attack `square`, so that the rest can be covered.
    fn attack(&mut self, sketch: Sketch, square: Square, blocks: &Spread) -> bool {
        for route in &self.hunters.routes {
            let posts = sight(route.kind, !self.hunters.color, square) & self.room(&sketch, route);
            let mut tried = ArrayVec::<u64, 8>::new();
            for (post, cost) in route.spread.nearest(posts, sketch.hunter_moves) {
                // Only the king's neighbours need to be told apart from here on, as `taken` may
                // be too small. So a post is no better than a nearer one that left no more open.
                let mut next = self.placed(sketch, route, post, cost);
                next.taken &= attacks::king(self.king);
                if tried.iter().any(|&open| open & !(next.open | next.blocked) == 0) {
                    continue;
                } else if self.cover(next, blocks) {
                    return true;
                } else if post.bit() & attacks::king(self.king) == 0 {
                    _ = tried.try_push(next.open | next.blocked);
                }
            }
        }
        false
    }
}
