//! The pieces, and how each moves in any number of dimensions.

use core::fmt;
use core::ops::RangeInclusive;

use super::square::MAX_DIMENSIONS;
use super::vector::Vector;
use crate::Color;
use crate::plane::guard::Lattice;

/// A kind of piece. It displays as its English name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Steps forward in the second coordinate, and captures forward with ±1 in one other.
    Pawn,
    /// Leaps by 1 in one coordinate and by 2 in another.
    Knight,
    /// Slides so that exactly two coordinates change, by equal amounts.
    Bishop,
    /// Slides so that exactly one coordinate changes.
    Rook,
    /// Slides so that exactly three coordinates change, by equal amounts.
    Unicorn,
    /// Slides so that any number of coordinates change, by equal amounts.
    Queen,
    /// Makes one step of the queen.
    King,
}

impl Role {
    pub(super) const ALL: [Self; 7] = [
        Self::Pawn,
        Self::Knight,
        Self::Bishop,
        Self::Rook,
        Self::Unicorn,
        Self::Queen,
        Self::King,
    ];

    /// How many coordinates a slide may change, if the role slides.
    #[inline]
    pub(super) const fn changes(self) -> Option<RangeInclusive<usize>> {
        match self {
            Self::Rook => Some(1..=1),
            Self::Bishop => Some(2..=2),
            Self::Unicorn => Some(3..=3),
            Self::Queen => Some(1..=MAX_DIMENSIONS),
            Self::Pawn | Self::Knight | Self::King => None,
        }
    }

    /// The length of its longest leap.
    pub(super) const fn reach(self) -> i64 {
        match self {
            Self::Pawn | Self::King => 1,
            Self::Knight => 2,
            Self::Bishop | Self::Rook | Self::Unicorn | Self::Queen => 0,
        }
    }

    /// Whether it slides, and so may have infinitely many moves.
    #[inline]
    pub const fn is_slider(self) -> bool {
        self.changes().is_some()
    }

    /// The directions in which it slides.
    pub(super) fn rays<const K: usize>(self) -> &'static [Vector<K>] {
        self.changes().map_or(&[], Vector::steps)
    }

    /// One of each pair of opposite [`rays`](Self::rays).
    pub(super) fn lines<const K: usize>(self) -> impl Iterator<Item = Vector<K>> {
        self.rays().iter().copied().step_by(2)
    }

    /// Whether it would slide by `offset` on an empty board.
    #[inline]
    pub(super) fn slides<const K: usize>(self, offset: Vector<K>) -> bool {
        self.changes().is_some_and(|axes| offset.is_straight() && axes.contains(&offset.changes()))
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = ["pawn", "knight", "bishop", "rook", "unicorn", "queen", "king"];
        f.write_str(names[*self as usize])
    }
}

/// A piece of one side. It displays as `white unicorn`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Whose it is.
    pub color: Color,
    /// What it is.
    pub role: Role,
}

impl Piece {
    /// One of `PNBRUQK` for White, and of `pnbruqk` for Black.
    pub const fn letter(self) -> char {
        [b"PNBRUQK", b"pnbruqk"][self.color as usize][self.role as usize] as char
    }

    /// The inverse of [`letter`](Self::letter).
    pub fn from_letter(letter: char) -> Option<Self> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        Role::ALL.into_iter().map(|role| Self { color, role }).find(|it| it.letter() == letter)
    }

    /// What a pawn of its side adds to the second coordinate.
    pub(super) const fn forward(self) -> i64 {
        match self.color {
            Color::White => 1,
            Color::Black => -1,
        }
    }

    /// The leaps by which it captures, or those by which it moves to an empty square.
    pub(super) fn leaps<const K: usize>(self, captures: bool) -> impl Iterator<Item = Vector<K>> {
        // Each step gives so many leaps: the knight doubles either coordinate of a bishop's step.
        let (steps, each): (&[Vector<K>], usize) = match self.role {
            Role::King => (Vector::steps(1..=K), 1),
            Role::Knight => (Vector::steps(2..=2), 2),
            Role::Pawn => (Vector::steps(if captures { 2..=2 } else { 1..=1 }), 1),
            Role::Bishop | Role::Rook | Role::Unicorn | Role::Queen => (&[], 0),
        };
        let leaps = (0..steps.len() * each).map(move |index| match (each, index % 2) {
            (1, _) => steps[index],
            (_, 0) => steps[index / 2] + steps[index / 2].along(),
            _ => steps[index / 2] * 2 - steps[index / 2].along(),
        });
        leaps.filter(move |leap| self.role != Role::Pawn || leap.on(1) == self.forward())
    }

    /// Whether `offset` is one of its [`leaps`](Self::leaps).
    #[inline]
    pub(super) fn leaps_by<const K: usize>(self, offset: Vector<K>, captures: bool) -> bool {
        offset.length() == self.role.reach()
            && match self.role {
                Role::King => true,
                Role::Knight => offset.changes() == 2 && !offset.is_straight(),
                Role::Pawn => {
                    offset.on(1) == self.forward() && offset.changes() == 1 + usize::from(captures)
                }
                Role::Bishop | Role::Rook | Role::Unicorn | Role::Queen => false,
            }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.color, self.role)
    }
}
