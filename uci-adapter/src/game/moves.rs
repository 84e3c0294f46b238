//! A move on any board.

use std::fmt;

use matein_core::{board, plane, space};

/// A move. It displays in UCI or ICN form, with castling as the king's step where that is clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// On the 8×8 board.
    Board(board::Move),
    /// On the infinite board.
    Plane(plane::Move),
    /// On the infinite board of three or four dimensions.
    Space(space::Move),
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

    /// The move as the core has it, if its board has three or four dimensions.
    pub fn as_space(self) -> Option<space::Move> {
        if let Self::Space(mv) = self { Some(mv) } else { None }
    }

    /// The same man's move to another square of an infinite board.
    pub(crate) fn redirected(self, to: &[i64]) -> Option<Self> {
        match self {
            Self::Board(_) => None,
            Self::Plane(mv) => {
                Some(plane::Move::new(mv.from, plane::Square::new(to[0], to[1])).into())
            }
            Self::Space(mv) => Some(space::Move::new(mv.from, space::Square::new(to)?).into()),
        }
    }

    /// The move for a GUI. In Chess960 the king castles by moving onto its rook.
    pub fn uci(self, chess960: bool) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Self::Board(mv) => write!(f, "{}", mv.uci(chess960)),
            Self::Plane(mv) => write!(f, "{mv}"),
            Self::Space(mv) => write!(f, "{mv}"),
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

impl From<space::Move> for Move {
    fn from(mv: space::Move) -> Self {
        Self::Space(mv)
    }
}

impl From<plane::Move> for Move {
    fn from(mv: plane::Move) -> Self {
        Self::Plane(mv)
    }
}
