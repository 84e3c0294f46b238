//! Lists of legal moves, and whether there is any. The search has its own.

use arrayvec::ArrayVec;

use super::{Position, first_on_ray};
use crate::plane::geometry::{self, MAX_COORDINATE, Move, Square, Vector};
use crate::plane::movement::{FAIRY, Movement};
use crate::{Color, Piece, Role};

/// A piece, each line through either king, and the squares of a ray within a rose's reach.
const LANDMARKS: usize = if FAIRY { 1 + 2 * 24 + 13 } else { 9 };

impl Position {
    /// A finite list of legal moves, which is empty only if none ends within [`MAX_COORDINATE`].
    ///
    /// Each move comes once, in an order that is not specified. The list has at least the leaps, the
    /// special moves, the captures and the slides of one square.
    pub fn notable_moves(&self) -> impl Iterator<Item = Move> + '_ {
        let all = self.all_movement();
        let slides = self.movers_rays().flat_map(move |(from, ray, movement)| {
            let offsets = self.landmarks(from, ray, all).into_iter().map(move |steps| ray * steps);
            offsets
                .filter(move |&it| !(FAIRY && movement.moves_by_leap(it)))
                .map(move |it| shift(from, it))
        });
        self.leaps().chain(slides).filter(|&mv| mv.to.in_range() && self.check_move(mv).is_ok())
    }

    /// Whether the rules allow a move, even if it ends beyond [`MAX_COORDINATE`].
    pub(in crate::plane) fn can_move(&self) -> bool {
        self.notable_moves().next().is_some() || self.can_leave_range()
    }

    /// Whether the rules allow a leap or a slide of one square that ends beyond [`MAX_COORDINATE`].
    pub(in crate::plane) fn can_leave_range(&self) -> bool {
        self.leaps().any(|mv| !mv.to.in_range() && self.check_move(mv).is_ok())
    }

    /// The leaps, special moves and slides of one square that might be legal.
    fn leaps(&self) -> impl Iterator<Item = Move> + '_ {
        let leaps = self.movers().flat_map(|(from, piece)| {
            let movement = self.movement(piece);
            let leaps = movement.quiet_leaps().chain(movement.mere_captures());
            let offsets = leaps.chain(self.long_leaps(from, piece).iter().copied());
            offsets.chain(movement.rays()).map(move |offset| shift(from, offset))
        });
        // Where a pawn has to promote, only the promotions are legal, and elsewhere none.
        #[cfg(feature = "site-rules")]
        let leaps = leaps.flat_map(|mv| {
            let rules = &self.rules;
            let roles = rules.choices(self.side_to_move(), mv.to.y).flatten().map(Some);
            roles.chain([None]).map(move |promotion| Move { promotion, ..mv })
        });
        leaps
    }

    /// Every legal move once: the [`notable_moves`](Self::notable_moves), then the other slides
    /// from short to long. A slider on an open ray makes the list endless for all purposes.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + '_ {
        let slides = move |steps: i64| {
            let moves =
                self.movers_rays().map(move |(from, ray, it)| (ray, shift(from, ray * steps), it));
            moves.filter(|&(_, mv, _)| mv.to.in_range() && self.check_move(mv).is_ok())
        };
        // In check only notable slides are legal. Otherwise those that are not have no gaps.
        let longest = if self.in_check(self.side_to_move()) { 0 } else { 2 * MAX_COORDINATE };
        let all = self.all_movement();
        let is_new = move |steps: i64, &(ray, mv, movement): &(Vector, Move, Movement)| {
            !movement.moves_by_leap(ray * steps)
                && !self.landmarks(mv.from, ray, all).contains(&steps)
        };
        let others = (2..=longest)
            .take_while(move |&steps| slides(steps).next().is_some())
            .flat_map(move |steps| slides(steps).filter(move |slide| is_new(steps, slide)));
        self.notable_moves().chain(others.map(|(_, mv, _)| mv))
    }

    fn movers(&self) -> impl Iterator<Item = (Square, Piece)> + '_ {
        let over = self.in_check(!self.side_to_move());
        self.pieces().filter(move |(_, piece)| !over && piece.color == self.side_to_move())
    }

    fn movers_rays(&self) -> impl Iterator<Item = (Square, Vector, Movement)> + '_ {
        self.movers().flat_map(|(from, piece)| {
            let movement = self.movement(piece);
            movement.rays().map(move |ray| (from, ray, movement))
        })
    }

    /// The lengths above 1 at which a slide meets a piece, one of `all` lines through a king, or a
    /// square on which it might stop a rose's check.
    fn landmarks(&self, from: Square, ray: Vector, all: Movement) -> ArrayVec<i64, LANDMARKS> {
        let kings = [Color::White, Color::Black].into_iter().filter_map(|color| self.king(color));
        let crossings = kings.flat_map(|king| {
            all.lines()
                .filter_map(move |line| from.vector().steps_to_line(ray, king.vector(), line))
        });
        // Any two squares of an arc are a leap of the rose apart.
        let rose = Piece { color: !self.turn, role: Role::Rose };
        let fears_rose = |_: &Square| FAIRY && self.pieces().any(|(_, piece)| piece == rose);
        let shields = self.king(self.turn).filter(fears_rose).into_iter().flat_map(|king| {
            let offsets = Movement::of(rose).quiet_leaps().map(move |leap| king.vector() + leap);
            offsets.filter_map(move |at| geometry::steps_along(ray, at - from.vector()))
        });
        let mut lengths = ArrayVec::new();
        for steps in
            first_on_ray(from, ray, self.pieces()).into_iter().chain(crossings).chain(shields)
        {
            if (2..=2 * MAX_COORDINATE).contains(&steps) && !lengths.contains(&steps) {
                lengths.push(steps);
            }
        }
        lengths
    }
}

fn shift(from: Square, offset: Vector) -> Move {
    Move::new(from, (from.vector() + offset).square())
}
