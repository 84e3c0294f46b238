//! Squares, moves and vectors.

use core::ops::{Add, Mul, Neg, Sub};

use super::movement::FAIRY;
use crate::{Color, Role};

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
/// The form of a knightrider's line still fits, and steeper ones have a
/// [range](super::movement::Movement::range) of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Vector {
    pub x: i64,
    pub y: i64,
}

pub(super) const fn v(x: i64, y: i64) -> Vector {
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

    /// The form that counts steps along this direction, which is one that a piece rides.
    pub(super) const fn along(self) -> Self {
        match (self.x, self.y) {
            (0, _) => self,
            (x, _) if !FAIRY || x.abs() == 1 => v(x, 0),
            (_, y @ (1 | -1)) => v(0, y),
            // The coordinates of the remaining steps differ by 1.
            (x, y) if x.abs() > y.abs() => v(x.signum(), -y.signum()),
            (x, y) => v(-x.signum(), y.signum()),
        }
    }

    /// The square after so many steps in `direction`, unless it is too far to compute with.
    #[inline]
    pub(super) fn advanced(self, direction: Self, steps: i64) -> Option<Self> {
        let length = if FAIRY { steps.checked_mul(direction.length())? } else { steps };
        (length.unsigned_abs() <= 4 * MAX_COORDINATE as u64).then(|| self + direction * steps)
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
        let (across, offset) = (line.across(), target - self);
        let rate = across.dot(direction);
        if FAIRY && (line.length() > 1 || rate.abs() > 2) {
            let product = |a: i64, b: i64| i128::from(a) * i128::from(b);
            let gap = product(across.x, offset.x) + product(across.y, offset.y);
            let steps = (gap.checked_rem(rate.into())? == 0).then(|| gap / i128::from(rate))?;
            return steps.try_into().ok();
        }
        match (rate, across.dot(offset)) {
            (1, gap) => Some(gap),
            (-1, gap) => Some(-gap),
            (2, gap) if gap % 2 == 0 => Some(gap / 2),
            (-2, gap) if gap % 2 == 0 => Some(-gap / 2),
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

/// The step of a side's pawns.
pub(super) const fn forward(color: Color) -> Vector {
    v(0, if matches!(color, Color::White) { 1 } else { -1 })
}

/// How many steps in `direction` make `offset`, if a positive number does.
pub(super) fn steps_along(direction: Vector, offset: Vector) -> Option<i64> {
    let steps = direction.along().dot(offset);
    (direction.x * offset.y == direction.y * offset.x && steps > 0).then_some(steps)
}
