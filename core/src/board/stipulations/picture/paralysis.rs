//! In a stalemate, why each man of the prey cannot move.
//!
//! It is captured, or pinned across its lines, or stuck: a pawn behind any man, a piece among men
//! of its own. Each capture takes a move of the hunter, and each pin a slider of its own.

use super::{Painter, Sketch};
use crate::board::bits::{Squares, forward};
use crate::board::moves::Kind;
use crate::board::stipulations::reach::{Route, Spread, lines, steps};
use crate::board::{Square, attacks};

/// A sketch that also says where the prey's men end.
#[derive(Clone, Copy)]
struct Scene {
    sketch: Sketch,
    /// The squares of the prey's men that are placed, and of its king.
    held: u64,
    /// Squares that have to hold one, because they shut in another.
    needed: u64,
    /// The men without a square that are not captured.
    left: u16,
    /// Those of them that are pinned somewhere. That is paid for.
    pinned: u16,
    captures: u8,
    pinners: u8,
}

/// Where the king's lines can be pins, by a rook and by a bishop.
#[derive(Clone, Copy)]
struct Pins {
    straight: u64,
    diagonal: u64,
    rank: u64,
}

impl Pins {
    /// Where such a man can be pinned so that it cannot move along the pin.
    const fn hold(self, kind: Kind) -> u64 {
        match kind {
            Kind::KNIGHT => self.straight | self.diagonal,
            Kind::PAWN => self.straight & self.rank | self.diagonal,
            Kind::BISHOP => self.straight,
            Kind::ROOK => self.diagonal,
            _ => 0,
        }
    }
}

impl<'a> Painter<'a> {
    /// Whether a picture exists in which no man of the prey can move.
    pub(super) fn paralyse(&mut self, sketch: Sketch) -> bool {
        if self.prey.men == 0 {
            return true;
        }
        let (mut posts, mut pinners) = ([0; 2], 0);
        for route in &self.hunters.routes {
            let (kind, reach) = (route.kind, route.spread.within(self.hunters.moves));
            posts[0] |= if kind.straight() { reach & lines(Kind::ROOK, self.king) } else { 0 };
            posts[1] |= if kind.diagonal() { reach & lines(Kind::BISHOP, self.king) } else { 0 };
            pinners |= if reach & lines(kind, self.king) != 0 { route.man } else { 0 };
        }
        let [straight, diagonal] = posts
            .map(|set| Squares(set).fold(0, |all, post| all | attacks::between(self.king, post)));
        let scene = Scene {
            sketch,
            held: self.king.bit(),
            needed: 0,
            left: self.prey.men,
            pinned: 0,
            captures: self.hunters.moves,
            pinners: pinners.count_ones() as u8,
        };
        self.settle(scene, Pins { straight, diagonal, rank: attacks::rank(self.king) })
    }

    fn routes(&self, men: u16) -> impl Iterator<Item = &'a Route> + use<'a> {
        self.prey.routes.iter().filter(move |route| route.man & men != 0)
    }

    /// The fewest moves in which a man gets to one of its `targets`.
    fn cost(&self, man: u16, targets: impl Fn(Kind) -> u64) -> Option<u8> {
        let cost = |route: &Route| route.spread.cost(targets(route.kind), self.prey.moves);
        self.routes(man).filter_map(cost).min()
    }

    fn settle(&mut self, scene: Scene, pins: Pins) -> bool {
        if self.is_tired() {
            return true;
        } else if scene.needed != 0 {
            return self.fill(scene, pins);
        }
        let undecided = scene.left & !scene.pinned;
        if undecided == 0 {
            // A man that is pinned somewhere may be the king's neighbour.
            let (open, blockers) =
                (scene.sketch.open & !scene.held, scene.pinned.count_ones() as u8);
            let blocks = Spread::at_once(pins.straight | pins.diagonal);
            return self.cover(Sketch { open, blockers, ..scene.sketch }, &blocks);
        }
        let (man, moves) = (1 << undecided.trailing_zeros(), scene.sketch.prey_moves);
        let paid =
            |cost| Scene { sketch: Sketch { prey_moves: moves - cost, ..scene.sketch }, ..scene };
        // En passant takes a pawn on the square that it passes, which it reaches as soon.
        let hunted = self.hunters.any.within(self.hunters.moves)
            | self.hunters.king.within(self.hunters.moves);
        if scene.captures > 0
            && let Some(cost) = self.cost(man, |_| hunted).filter(|&cost| cost <= moves)
            && self.settle(
                Scene { left: scene.left ^ man, captures: scene.captures - 1, ..paid(cost) },
                pins,
            )
        {
            return true;
        }
        if scene.pinners > 0
            && let Some(cost) = self.cost(man, |kind| pins.hold(kind)).filter(|&cost| cost <= moves)
            && self.settle(
                Scene { pinned: scene.pinned | man, pinners: scene.pinners - 1, ..paid(cost) },
                pins,
            )
        {
            return true;
        }
        self.routes(man).any(|route| {
            let mut squares = route.spread.nearest(!(scene.held | scene.sketch.taken), moves);
            squares.any(|(at, cost)| self.stick(paid(cost).with(man, at), route, at, pins))
        })
    }

    /// Brings a man to the first square that is needed.
    fn fill(&mut self, scene: Scene, pins: Pins) -> bool {
        let at = Square::first(scene.needed);
        self.routes(scene.left).any(|route| {
            let was_pinned = scene.pinned & route.man != 0;
            let refund =
                if was_pinned { self.cost(route.man, |kind| pins.hold(kind)) } else { None };
            let moves = scene.sketch.prey_moves + refund.unwrap_or(0);
            let Some(cost) = route.spread.cost(at.bit(), moves) else { return false };
            let mut next = scene.with(route.man, at);
            next.sketch.prey_moves = moves - cost;
            let can_pin = pins.hold(route.kind) & at.bit() != 0;
            if was_pinned {
                return can_pin && self.settle(next, pins);
            }
            can_pin
                && next.pinners > 0
                && self.settle(Scene { pinners: next.pinners - 1, ..next }, pins)
                || self.stick(next, route, at, pins)
        })
    }

    /// Goes on with the man on `at` stuck there.
    #[inline(always)]
    fn stick(&mut self, scene: Scene, route: &Route, at: Square, pins: Pins) -> bool {
        if route.kind != Kind::PAWN {
            return self.shut(scene, steps(route.kind, at), pins);
        }
        let front = at.plus(forward(self.prey.color));
        if (scene.held | scene.needed | scene.sketch.taken) & front.bit() != 0 {
            return self.settle(scene, pins);
        }
        self.hunters.routes.iter().any(|hunter| {
            let room = self.room(&scene.sketch, hunter) & front.bit();
            hunter.spread.cost(room, scene.sketch.hunter_moves).is_some_and(|cost| {
                let sketch = self.placed(scene.sketch, hunter, front, cost);
                self.settle(Scene { sketch, ..scene }, pins)
            })
        }) || self.shut(scene, front.bit(), pins)
    }

    /// Goes on with men of the prey on all of `squares`.
    #[inline(always)]
    fn shut(&mut self, scene: Scene, squares: u64, pins: Pins) -> bool {
        let needed = (scene.needed | squares) & !scene.held;
        // A man that is pinned somewhere may already have paid for its move.
        let moves = u32::from(scene.sketch.prey_moves) + scene.pinned.count_ones();
        needed & scene.sketch.taken == 0
            && needed.count_ones() <= scene.left.count_ones()
            && (needed & !self.prey.any.within(0)).count_ones() <= moves
            && self.settle(Scene { needed, ..scene }, pins)
    }
}

impl Scene {
    const fn with(self, man: u16, at: Square) -> Self {
        Self {
            held: self.held | at.bit(),
            needed: self.needed & !at.bit(),
            left: self.left & !man,
            pinned: self.pinned & !man,
            ..self
        }
    }
}
