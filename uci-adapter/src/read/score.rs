//! A game as it was played, with all that is written between its moves.

use crate::game::Move;

/// The moves of a game from its problem's position on. See [`At::Whole`](super::At::Whole).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Score {
    /// `None` is a null move.
    pub moves: Vec<Option<Move>>,
    /// PGN's comments, glyphs and variations as they were written, each with the plies before it.
    pub(crate) notes: Vec<(usize, String)>,
}
