//! The 8×8 board behind [`Game`].

use std::fmt::Display;

use matein_core::board::Position;
use matein_core::{Color, Piece};

use super::{Board, Game, GameError, Geometry, Move, Point};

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

    fn pieces(&self) -> Vec<(Point, Piece)> {
        let line = |index: u8| i64::from(index) + 1;
        let pieces = self.position().pieces();
        pieces.map(|(at, piece)| ((line(at.file()), line(at.rank())), piece)).collect()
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
