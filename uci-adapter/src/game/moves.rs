//! A move on any board.

use std::fmt;

use matein_core::{board, plane};

/// A move. It displays in UCI or ICN form, with castling as the king's step where that is clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// On the 8×8 board.
    Board(board::Move),
    /// On the infinite board.
    Plane(plane::Move),
}

impl Move {
    /// The move as the core has it, if it is on the 8×8 board.
    pub fn as_board(self) -> Option<board::Move> {
        if let Self::Board(mv) = self { Some(mv) } else { None }
    }

    /// The move as the core has it, if it is on the infinite board.
    pub fn as_plane(self) -> Option<plane::Move> {
        if let Self::Plane(mv) = self { Some(mv) } else { None }
    }

    /// The move for a GUI. In Chess960 the king castles by moving onto its rook.
    pub fn uci(self, chess960: bool) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Self::Board(mv) => write!(f, "{}", mv.uci(chess960)),
            Self::Plane(mv) => write!(f, "{mv}"),
        })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.uci(false).fmt(f)
    }
}

impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl From<board::Move> for Move {
    fn from(mv: board::Move) -> Self {
        Self::Board(mv)
    }
}

impl From<plane::Move> for Move {
    fn from(mv: plane::Move) -> Self {
        Self::Plane(mv)
    }
}
