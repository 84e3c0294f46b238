//! The infinite board behind [`Game`]. A position holds its history, so it is a game.

use std::fmt::Display;

use matein_core::{Color, Piece, Query, plane};

use super::{Game, GameError, Geometry, Move, Plane, Point};

/// The longest list of legal moves that is written out.
const MAX_MOVES: usize = 10_000;

pub(super) fn read(icn: &str) -> Result<(Game, Option<String>), GameError> {
    let position: Plane = icn.parse().map_err(GameError::Icn)?;
    Ok((position.into(), icn_warning(icn)))
}

pub(crate) fn icn_warning(icn: &str) -> Option<String> {
    let warnings = plane::icn_warnings(icn).map(|warning| warning.to_string());
    warnings.reduce(|all, next| format!("{all}; {next}"))
}

impl Game {
    /// The game without the site's rules, if it is on the plane and they cannot matter to `query`.
    pub(crate) fn under_paper_rules(&self, query: Query) -> Option<Self> {
        self.as_plane()?.under_paper_rules(query).map(Self::from)
    }
}

impl From<Plane> for Game {
    fn from(position: Plane) -> Self {
        Self::Plane(Box::new(position))
    }
}

impl Geometry for Plane {
    fn position(&self) -> &dyn Display {
        self
    }

    fn side_to_move(&self) -> Color {
        self.side_to_move()
    }

    fn winner(&self) -> Option<Color> {
        self.winner()
    }

    fn is_drawable(&self) -> bool {
        self.is_drawn()
    }

    fn pieces(&self) -> Vec<(Point, Piece)> {
        self.pieces().map(|(square, piece)| ((square.x, square.y), piece)).collect()
    }

    fn move_number(&self) -> u32 {
        self.move_number()
    }

    fn legal_moves(&self) -> Option<Vec<Move>> {
        let moves: Vec<_> = self.legal_moves().take(MAX_MOVES + 1).map(Move::from).collect();
        (moves.len() <= MAX_MOVES).then_some(moves)
    }

    fn is_legal(&self, mv: Move) -> bool {
        mv.as_plane().is_some_and(|mv| self.is_legal(mv))
    }

    fn try_play(&mut self, mv: Move) -> bool {
        mv.as_plane().is_some_and(|mv| self.play(mv).is_ok())
    }

    fn passed(&self) -> Option<Game> {
        self.passed().map(Game::from)
    }

    fn parse_move(&self, text: &str) -> Result<Move, GameError> {
        let mv = text.parse().map_err(GameError::PlaneNotation)?;
        self.clone().play(mv)?;
        Ok(Move::Plane(mv))
    }

    /// The long form of ICN: `Q2,2x5,5+`.
    fn name(&self, mv: Move) -> String {
        let Some(mv) = mv.as_plane() else { return String::new() };
        let code = self.piece_at(mv.from).map_or("", Piece::code);
        let text = mv.to_string().replace('>', if self.victim(mv).is_some() { "x" } else { ">" });
        let mut next = self.clone();
        let checks = next.play(mv).is_ok() && next.in_check(next.side_to_move());
        let check = if checks { "+" } else { "" };
        let mark = if next.winner().is_some() { "#" } else { check };
        format!("{code}{text}{mark}")
    }
}
