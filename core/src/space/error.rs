//! Why a piece cannot be put, or a move cannot be played.

use core::fmt;

use super::{MAX_PIECES, Role, Square};
use crate::Color;

/// Why a piece cannot be added to a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupError {
    /// The square does not have this number of coordinates, which the board has.
    Mixed(Square, usize),
    /// The square already holds a piece.
    Occupied(Square),
    /// The side already has a king.
    SecondKing(Color),
    /// The position already holds [`MAX_PIECES`].
    TooManyPieces,
    /// A unicorn has no move in two dimensions.
    FlatUnicorn,
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Mixed(square, dimensions) => write!(
                f,
                "mixed numbers of coordinates: {square} has {}, but the squares before it have \
                 {dimensions}",
                square.dimensions()
            ),
            Self::Occupied(square) => write!(f, "two pieces stand on {square}"),
            Self::SecondKing(color) => write!(f, "{color} has more than one king"),
            Self::TooManyPieces => write!(f, "there are more than {MAX_PIECES} pieces"),
            Self::FlatUnicorn => f.write_str("a unicorn needs at least three coordinates"),
        }
    }
}

impl core::error::Error for SetupError {}

/// Why a move is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game is over: this side is to move and its opponent is in check.
    AlreadyWon(Color),
    /// The square does not have this number of coordinates, which the board has.
    Mixed(Square, usize),
    /// The square is empty.
    NoPiece(Square),
    /// The piece on the square belongs to the side that is not to move.
    WrongSide(Square),
    /// Such a piece does not move that way.
    Unreachable(Role),
    /// The piece on the square is in the way.
    Blocked(Square),
    /// The mover's king would be in check.
    Check,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::AlreadyWon(color) => write!(f, "the game is over: {color} has already won"),
            Self::Mixed(square, dimensions) => SetupError::Mixed(square, dimensions).fmt(f),
            Self::NoPiece(square) => write!(f, "there is no piece on {square}"),
            Self::WrongSide(square) => write!(f, "the piece on {square} is not the mover's"),
            Self::Unreachable(role) => write!(f, "a {role} cannot make this move"),
            Self::Blocked(square) => write!(f, "the piece on {square} is in the way"),
            Self::Check => f.write_str("the king would be in check"),
        }
    }
}

impl core::error::Error for IllegalMove {}
