//! What [`Game`] needs of each board.

use std::fmt::Display;

use matein_core::Color;

use super::{Game, GameError, Layer, Move};

/// A game on one board. A move of another board is illegal. [`Game`] documents the methods.
pub(super) trait Geometry {
    fn position(&self) -> &dyn Display;
    fn side_to_move(&self) -> Color;
    fn winner(&self) -> Option<Color>;
    fn is_drawable(&self) -> bool;
    fn layers(&self) -> Vec<Layer>;
    fn move_number(&self) -> u32;
    fn legal_moves(&self) -> Option<Vec<Move>>;
    fn is_legal(&self, mv: Move) -> bool;
    /// Plays `mv` if it is legal, and tells whether it was.
    fn try_play(&mut self, mv: Move) -> bool;
    fn passed(&self) -> Option<Game>;
    fn parse_move(&self, text: &str) -> Result<Move, GameError>;
    /// The name of a legal move.
    fn name(&self, mv: Move) -> String;
}
