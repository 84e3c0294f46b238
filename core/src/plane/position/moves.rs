//! Lists of legal moves, and whether there is any. The search has its own.

use arrayvec::ArrayVec;

use super::{Position, first_on_ray};
use crate::plane::geometry::{self, MAX_COORDINATE, Move, Square, Vector};
use crate::{Color, Piece, Role};

impl Position {
    /// A finite list of legal moves, which is empty only if none ends within [`MAX_COORDINATE`].
    ///
    /// Each move comes once, in an order that is not specified. The list has at least the leaps, the
    /// special moves, the captures and the slides of one square.
    pub fn notable_moves(&self) -> impl Iterator<Item = Move> + '_ {
        let slides = self.rays().flat_map(|(from, ray)| {
            self.landmarks(from, ray).into_iter().map(move |steps| shift(from, ray * steps))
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
            let pawn = piece.role == Role::Pawn;
            let captures = if pawn { geometry::capturing_leaps(piece) } else { &[] };
            let (quiet, long) = (geometry::quiet_leaps(piece), self.long_leaps(from, piece));
            let offsets = [quiet, captures, long, geometry::rays(piece.role)];
            offsets.into_iter().flatten().map(move |&offset| shift(from, offset))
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
            let moves = self.rays().map(move |(from, ray)| (ray, shift(from, ray * steps)));
            moves.filter(|&(_, mv)| mv.to.in_range() && self.check_move(mv).is_ok())
        };
        // In check only notable slides are legal. Otherwise a ray's legal slides have no gaps.
        let longest = if self.in_check(self.side_to_move()) { 0 } else { 2 * MAX_COORDINATE };
        let others = (2..=longest)
            .take_while(move |&steps| slides(steps).next().is_some())
            .flat_map(move |steps| {
                slides(steps)
                    .filter(move |&(ray, mv)| !self.landmarks(mv.from, ray).contains(&steps))
            });
        self.notable_moves().chain(others.map(|(_, mv)| mv))
    }

    fn movers(&self) -> impl Iterator<Item = (Square, Piece)> + '_ {
        let over = self.in_check(!self.side_to_move());
        self.pieces().filter(move |(_, piece)| !over && piece.color == self.side_to_move())
    }

    fn rays(&self) -> impl Iterator<Item = (Square, Vector)> + '_ {
        let rays = |piece: Piece| geometry::rays(piece.role).iter();
        self.movers().flat_map(move |(from, piece)| rays(piece).map(move |&ray| (from, ray)))
    }

    /// The lengths above 1 at which a slide meets a piece or a line through a king.
    fn landmarks(&self, from: Square, ray: Vector) -> ArrayVec<i64, 9> {
        let kings = [Color::White, Color::Black].into_iter().filter_map(|color| self.king(color));
        let crossings = kings.flat_map(|king| {
            let lines = geometry::lines(Role::Queen).iter();
            lines.filter_map(move |&line| from.vector().steps_to_line(ray, king.vector(), line))
        });
        let mut lengths = ArrayVec::new();
        for steps in first_on_ray(from, ray, self.pieces()).into_iter().chain(crossings) {
            if steps > 1 && !lengths.contains(&steps) {
                lengths.push(steps);
            }
        }
        lengths
    }
}

fn shift(from: Square, offset: Vector) -> Move {
    Move::new(from, (from.vector() + offset).square())
}
