//! Lists of legal moves, and whether there is any. The search has its own.

use arrayvec::ArrayVec;

use super::position::{Padded, first_on_ray};
use super::{MAX_COORDINATE, MAX_DIMENSIONS, Move, Piece, Position, Role};

/// The slides of a ray that a finite list holds: one step, a capture, and those for either king.
type Landmarks = ArrayVec<i64, { 2 + 2 * MAX_DIMENSIONS.pow(2) }>;

impl Position {
    /// A finite list of legal moves, which is empty only if none ends within [`MAX_COORDINATE`].
    ///
    /// Each move comes once, in an order that is not specified. The list has at least the leaps, the
    /// captures, the slides of one square, and the slides onto a line through a king.
    pub fn notable_moves(&self) -> impl Iterator<Item = Move> + '_ {
        let slides = self.rays().flat_map(|(from, ray)| {
            self.landmarks(from, ray).into_iter().map(move |steps| (from, from + ray * steps))
        });
        self.leaps().chain(slides).filter_map(|(from, to)| self.legal(from, to))
    }

    /// Every legal move once: the [`notable_moves`](Self::notable_moves), then the other slides
    /// from short to long. A slider on an open ray makes the list endless for all purposes.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + '_ {
        let slides = move |steps: i64| {
            let slide = move |(from, ray)| Some((from, ray, self.legal(from, from + ray * steps)?));
            self.rays().filter_map(slide)
        };
        // In check only notable slides are legal. Otherwise a ray's legal slides have no gaps.
        let longest = if self.in_check(self.side_to_move()) { 0 } else { 2 * MAX_COORDINATE };
        let lengths = (2..=longest).take_while(move |&steps| slides(steps).next().is_some());
        self.notable_moves().chain(lengths.flat_map(move |steps| {
            let is_new = move |from, ray| !self.landmarks(from, ray).contains(&steps);
            slides(steps).filter_map(move |(from, ray, mv)| is_new(from, ray).then_some(mv))
        }))
    }

    /// Whether the rules allow a move, even if it ends beyond [`MAX_COORDINATE`].
    pub(super) fn can_move(&self) -> bool {
        self.notable_moves().next().is_some() || self.can_leave_range()
    }

    /// Whether the rules allow a leap or a slide of one square that ends beyond [`MAX_COORDINATE`].
    pub(super) fn can_leave_range(&self) -> bool {
        let mut moves = self.leaps().chain(self.rays().map(|(from, ray)| (from, from + ray)));
        moves.any(|(from, to)| !to.in_range() && self.check_move(from, to).is_ok())
    }

    fn legal(&self, from: Padded, to: Padded) -> Option<Move> {
        (to.in_range() && self.check_move(from, to).is_ok())
            .then(|| Move::new(self.square(from), self.square(to)))
    }

    /// The men of the side to move, unless it has already won.
    fn movers(&self) -> impl Iterator<Item = (Padded, Piece)> + '_ {
        let is_over = self.in_check(!self.side_to_move());
        self.men.iter().copied().filter(move |man| !is_over && man.1.color == self.side_to_move())
    }

    /// Whether an offset keeps to the axes of this board.
    fn has_room_for(&self, offset: &Padded) -> bool {
        offset.0[self.dimensions()..].iter().all(|&at| at == 0)
    }

    /// The origins and destinations of the leaps that might be legal.
    fn leaps(&self) -> impl Iterator<Item = (Padded, Padded)> + '_ {
        self.movers().flat_map(move |(from, piece)| {
            let captures = piece.leaps(true).filter(move |_| piece.role == Role::Pawn);
            let leaps = piece.leaps(false).chain(captures).filter(|leap| self.has_room_for(leap));
            leaps.map(move |leap| (from, from + leap))
        })
    }

    /// The origins and directions of the slides.
    fn rays(&self) -> impl Iterator<Item = (Padded, Padded)> + '_ {
        self.movers().flat_map(move |(from, piece)| {
            let rays = piece.role.rays().iter().filter(|ray| self.has_room_for(ray));
            rays.map(move |&ray| (from, ray))
        })
    }

    fn landmarks(&self, from: Padded, ray: Padded) -> Landmarks {
        let kings = self.men.iter().filter(|man| man.1.role == Role::King);
        let crossings = kings.flat_map(|&(king, _)| ray.crossings(king - from));
        let mut landmarks = Landmarks::from_iter([1]);
        for steps in crossings.chain(first_on_ray(from, ray, self.men.iter().copied())) {
            if !landmarks.contains(&steps) {
                landmarks.push(steps);
            }
        }
        landmarks
    }
}
