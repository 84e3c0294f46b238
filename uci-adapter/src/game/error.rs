//! What can be wrong with a position or a move.

use matein_core::{board, plane, space};

use super::Move;

/// What is wrong with a position or a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The text is no valid FEN.
    #[error("bad FEN: {0}")]
    Fen(board::FenError),
    /// The text is no valid ICN.
    #[error("bad ICN: {0}")]
    Icn(plane::IcnError),
    /// The text is no valid ICN with three or four coordinates.
    #[error("bad ICN: {0}")]
    SpaceIcn(space::IcnError),
    /// The position could only be read by changing or guessing a part of it.
    #[error("{0}")]
    Doubtful(String),
    /// The position is in a form that this version does not know.
    #[error("this form of position is not supported")]
    Form,
    /// The text is no legal move on the 8×8 board.
    #[error(transparent)]
    BoardMove(#[from] board::MoveError),
    /// The text is no move in ICN.
    #[error(transparent)]
    PlaneNotation(plane::IcnError),
    /// The text is no legal move on the infinite board.
    #[error(transparent)]
    PlaneMove(#[from] plane::IllegalMove),
    /// The text is no move with three or four coordinates.
    #[error(transparent)]
    SpaceNotation(space::IcnError),
    /// The text is no legal move with three or four coordinates.
    #[error(transparent)]
    SpaceMove(#[from] space::IllegalMove),
    /// The move is not legal in this game.
    #[error("{0} is not legal here")]
    Illegal(Move),
    /// A null move cannot be played here.
    #[error("a null move is possible only on the 8×8 board, and not in check")]
    NullMove,
    /// One move of a list is bad.
    #[error("bad move {number} '{text}': {cause}")]
    #[non_exhaustive]
    InList {
        /// Its place, from 1.
        number: usize,
        /// As it was written.
        text: String,
        /// What is wrong with it.
        cause: Box<GameError>,
    },
}
