//! The 8×8 board behind [`Game`].

use std::fmt::Display;

use matein_core::Color;
use matein_core::board::Position;

use super::{Board, Game, GameError, Geometry, Layer, Move};

pub(super) fn read(fen: &str, chess960: bool) -> Result<(Game, Option<String>), GameError> {
    let read = if chess960 { Position::from_fen_chess960 } else { Position::from_fen };
    let (position, dropped) = read(fen).map_err(GameError::Fen)?;
    Ok((position.into(), (!dropped.is_empty()).then(|| dropped.to_string())))
}

impl From<Board> for Game {
    fn from(game: Board) -> Self {
        Self::Board(Box::new(game))
    }
}

impl From<Position> for Game {
    fn from(position: Position) -> Self {
        Board::new(position).into()
    }
}

impl Geometry for Board {
    fn position(&self) -> &dyn Display {
        self.position()
    }

    fn side_to_move(&self) -> Color {
        self.position().side_to_move()
    }

    fn winner(&self) -> Option<Color> {
        self.position().is_checkmate().then_some(!self.position().side_to_move())
    }

    fn is_drawable(&self) -> bool {
        self.has_draw_claims()
            && (self.occurrences() >= 3 || self.position().halfmove_clock() >= 100)
    }

    fn layers(&self) -> Vec<Layer> {
        let line = |index: u8| i64::from(index) + 1;
        let pieces = self.position().pieces();
        Layer::only(pieces.map(|(at, piece)| ((line(at.file()), line(at.rank())), piece)).collect())
    }

    fn move_number(&self) -> u32 {
        self.position().fullmove_number()
    }

    fn legal_moves(&self) -> Option<Vec<Move>> {
        Some(self.position().legal_moves().map(Move::from).collect())
    }

    fn is_legal(&self, mv: Move) -> bool {
        mv.as_board().is_some_and(|mv| self.position().play(mv).is_ok())
    }

    fn try_play(&mut self, mv: Move) -> bool {
        mv.as_board().is_some_and(|mv| self.play(mv).is_ok())
    }

    fn passed(&self) -> Option<Game> {
        self.passed().map(Game::from)
    }

    fn parse_move(&self, text: &str) -> Result<Move, GameError> {
        Ok(self.position().parse_uci(text)?.into())
    }

    fn name(&self, mv: Move) -> String {
        mv.as_board().map(|mv| self.position().san(mv).to_string()).unwrap_or_default()
    }
}

/// The position after a null move, which counts for both clocks, unless it would leave a check.
pub(crate) fn after_null_move(position: &Position) -> Option<Position> {
    let is_black = position.side_to_move() == Color::Black;
    let fen = position.to_string();
    let fields: Vec<_> = fen.split(' ').collect();
    let (pieces, castling, side) = (fields[0], fields[2], if is_black { 'w' } else { 'b' });
    let clock = (position.halfmove_clock() + 1).min(u16::MAX.into());
    let number = position.fullmove_number().saturating_add(is_black.into());
    let fen = format!("{pieces} {side} {castling} - {clock} {number}");
    Some(Position::from_fen(&fen).ok()?.0)
}
