//! Squares, moves, and how each piece moves, as data.

use core::ops::{Add, Mul, Neg, Sub};

use crate::{Color, Piece, Role};

/// The largest absolute value of a coordinate: 10¹⁸.
///
/// A search stays in the same range and may need squares well outside the pieces' bounding box.
/// Positions within ±10¹⁶ leave it a hundredfold margin.
pub const MAX_COORDINATE: i64 = 1_000_000_000_000_000_000;

/// A square. Its text is `x,y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Square {
    /// The file, growing to the right.
    pub x: i64,
    /// The rank, growing in the direction of White's pawns.
    pub y: i64,
}

impl Square {
    /// The square on file `x` and rank `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub(super) const fn in_range(self) -> bool {
        let limit = MAX_COORDINATE.unsigned_abs();
        self.x.unsigned_abs() <= limit && self.y.unsigned_abs() <= limit
    }

    pub(super) const fn vector(self) -> Vector {
        Vector::new(self.x, self.y)
    }
}

/// A move. Its text is `2,2>5,5`, or `1,7>2,8=Q` for a promotion. Castling is the king's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Move {
    /// The square that the piece leaves.
    pub from: Square,
    /// The square that it lands on.
    pub to: Square,
    /// What a pawn becomes.
    pub promotion: Option<Role>,
}

impl Move {
    /// The move from one square to another, legal or not.
    pub const fn new(from: Square, to: Square) -> Self {
        Self { from, to, promotion: None }
    }
}

/// A displacement, or a linear form on displacements.
///
/// Its operators do not check for overflow. Squares in range differ by at most 2·10¹⁸ in each
/// coordinate, so a form with coefficients in −1..=1 gives at most 4·10¹⁸, under half of `i64::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Vector {
    pub x: i64,
    pub y: i64,
}

const fn v(x: i64, y: i64) -> Vector {
    Vector { x, y }
}

impl Vector {
    pub(super) const fn new(x: i64, y: i64) -> Self {
        v(x, y)
    }

    pub(super) const fn square(self) -> Square {
        Square::new(self.x, self.y)
    }

    pub(super) const fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y
    }

    /// The form that is constant along this direction.
    pub(super) const fn across(self) -> Self {
        v(self.y, -self.x)
    }

    /// The form that counts steps along this direction, which is one of the king's.
    pub(super) const fn along(self) -> Self {
        if self.x == 0 { self } else { v(self.x, 0) }
    }

    /// The number of king's steps that it takes.
    pub(super) fn length(self) -> i64 {
        self.x.abs().max(self.y.abs())
    }

    /// The king's step of which this is a positive multiple.
    pub(super) fn direction(self) -> Option<Self> {
        let straight = (self.x == 0) != (self.y == 0);
        let diagonal = self.x != 0 && self.x.abs() == self.y.abs();
        (straight || diagonal).then(|| v(self.x.signum(), self.y.signum()))
    }

    /// How many steps in `direction` lead onto the line through `target` along `line`, if they
    /// cross on a square. The steps may be 0 or negative.
    pub(super) fn steps_to_line(self, direction: Self, target: Self, line: Self) -> Option<i64> {
        let gap = line.across().dot(target - self);
        match line.across().dot(direction) {
            1 => Some(gap),
            -1 => Some(-gap),
            2 if gap % 2 == 0 => Some(gap / 2),
            -2 if gap % 2 == 0 => Some(-gap / 2),
            _ => None,
        }
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        v(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        v(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vector {
    type Output = Self;

    fn neg(self) -> Self {
        v(-self.x, -self.y)
    }
}

impl Mul<i64> for Vector {
    type Output = Self;

    fn mul(self, factor: i64) -> Self {
        v(self.x * factor, self.y * factor)
    }
}

/// The king's steps: the rook's directions, then the bishop's, each beside its opposite.
pub(super) static STEPS: [Vector; 8] =
    [v(1, 0), v(-1, 0), v(0, 1), v(0, -1), v(1, 1), v(-1, -1), v(1, -1), v(-1, 1)];
/// One of each pair of opposite steps.
pub(super) static LINES: [Vector; 4] = [v(1, 0), v(0, 1), v(1, 1), v(1, -1)];
/// The length of the longest leap.
pub(super) const REACH: i64 = 2;
static KNIGHT: [Vector; 8] =
    [v(1, 2), v(2, 1), v(2, -1), v(1, -2), v(-1, -2), v(-2, -1), v(-2, 1), v(-1, 2)];
static PAWN_PUSH: [Vector; 2] = [v(0, 1), v(0, -1)];
static PAWN_CAPTURES: [[Vector; 2]; 2] = [[v(-1, 1), v(1, 1)], [v(-1, -1), v(1, -1)]];

/// The directions in which a role slides.
pub(super) fn rays(role: Role) -> &'static [Vector] {
    match role {
        Role::Rook => &STEPS[..4],
        Role::Bishop => &STEPS[4..],
        Role::Queen => &STEPS,
        _ => &[],
    }
}

/// One of each pair of opposite [`rays`].
pub(super) fn lines(role: Role) -> &'static [Vector] {
    match role {
        Role::Rook => &LINES[..2],
        Role::Bishop => &LINES[2..],
        Role::Queen => &LINES,
        _ => &[],
    }
}

/// The step of a side's pawns.
pub(super) fn forward(color: Color) -> Vector {
    PAWN_PUSH[color as usize]
}

/// The leaps by which a piece captures.
pub(super) fn capturing_leaps(piece: Piece) -> &'static [Vector] {
    match piece.role {
        Role::Pawn => &PAWN_CAPTURES[usize::from(piece.color == Color::Black)],
        _ => quiet_leaps(piece),
    }
}

/// The leaps by which a piece moves to an empty square.
pub(super) fn quiet_leaps(piece: Piece) -> &'static [Vector] {
    match (piece.role, piece.color) {
        (Role::King, _) => &STEPS,
        (Role::Knight, _) => &KNIGHT,
        (Role::Pawn, Color::White) => &PAWN_PUSH[..1],
        (Role::Pawn, Color::Black) => &PAWN_PUSH[1..],
        _ => &[],
    }
}

/// The direction in which a role would slide by `offset` on an empty board.
pub(super) fn slide(role: Role, offset: Vector) -> Option<Vector> {
    slides(role, offset).then(|| v(offset.x.signum(), offset.y.signum()))
}

/// Whether a role would slide by `offset` on an empty board.
#[inline]
pub(super) fn slides(role: Role, Vector { x, y }: Vector) -> bool {
    let straight = (x == 0) != (y == 0);
    let diagonal = (x != 0) & (x.abs() == y.abs());
    straight & matches!(role, Role::Rook | Role::Queen)
        | diagonal & matches!(role, Role::Bishop | Role::Queen)
}

/// How many steps in `direction` make `offset`, if a positive number does.
pub(super) fn steps_along(direction: Vector, offset: Vector) -> Option<i64> {
    let steps = direction.along().dot(offset);
    (direction.across().dot(offset) == 0 && steps > 0).then_some(steps)
}
