//! Squares and moves with two to four coordinates.

use core::fmt;

use super::vector::Vector;

/// The most coordinates that a square has.
pub const MAX_DIMENSIONS: usize = 4;

/// The largest absolute value of a coordinate: 10¹⁸.
///
/// A search stays in the same range and may need squares well outside the pieces' bounding box.
/// Positions within ±10¹⁶ leave it a hundredfold margin.
pub const MAX_COORDINATE: i64 = 1_000_000_000_000_000_000;

/// Fills the coordinates that a square lacks.
const ABSENT: i64 = i64::MIN;

/// A square. Its text is `x,y,z`, with as many coordinates as the board has.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square([i64; MAX_DIMENSIONS]);

impl Square {
    /// The square with these coordinates, if they are two to four and within [`MAX_COORDINATE`].
    pub fn new(coordinates: &[i64]) -> Option<Self> {
        let mut vector = Vector::<MAX_DIMENSIONS>::ZERO;
        vector.0.get_mut(..coordinates.len())?.copy_from_slice(coordinates);
        (coordinates.len() >= 2 && vector.in_range()).then(|| Self::at(vector, coordinates.len()))
    }

    /// Its coordinates. White's pawns move towards a larger second one.
    pub fn coordinates(&self) -> &[i64] {
        &self.0[..self.dimensions()]
    }

    pub(super) fn dimensions(self) -> usize {
        self.0.iter().take_while(|&&coordinate| coordinate != ABSENT).count()
    }

    pub(super) fn at<const K: usize>(vector: Vector<K>, dimensions: usize) -> Self {
        Self(core::array::from_fn(|axis| if axis < dimensions { vector.0[axis] } else { ABSENT }))
    }

    /// Axes that the square lacks are 0.
    pub(super) fn vector<const K: usize>(self) -> Vector<K> {
        Vector(core::array::from_fn(|axis| if self.0[axis] == ABSENT { 0 } else { self.0[axis] }))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0[0])?;
        self.coordinates()[1..].iter().try_for_each(|coordinate| write!(f, ",{coordinate}"))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Square({self})")
    }
}

/// A move. Its text is `1,5,1>3,5,3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The square that the piece leaves.
    pub from: Square,
    /// The square that it lands on.
    pub to: Square,
}

impl Move {
    /// The move from one square to another, legal or not.
    pub const fn new(from: Square, to: Square) -> Self {
        Self { from, to }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}>{}", self.from, self.to)
    }
}
