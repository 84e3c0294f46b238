//! The infinite board behind [`Game`]. A position holds its history, so it is a game.

use std::fmt::Display;

use matein_core::{Color, Piece, Query, plane, space};

use super::{Game, GameError, Geometry, Layer, MAX_LISTED, Move, Plane, Space};

/// Reads ICN with any number of coordinates, up to a `ply` or to its end. With it come the warnings.
pub(crate) fn read(icn: &str, ply: Option<i32>) -> Result<(Game, Option<String>), GameError> {
    if space::is_spatial(icn) {
        let position = ply.map_or_else(|| icn.parse(), |ply| Space::at_ply(icn, ply));
        return Ok((position.map_err(GameError::SpaceIcn)?.into(), None));
    }
    let position = ply.map_or_else(|| icn.parse(), |ply| Plane::at_ply(icn, ply));
    let warnings = plane::icn_warnings(icn).map(|warning| warning.to_string());
    Ok((
        position.map_err(GameError::Icn)?.into(),
        warnings.reduce(|all, next| format!("{all}; {next}")),
    ))
}

/// The long form of a move in ICN: `Q2,2x5,5+`.
pub(super) fn long_form(
    code: impl Display,
    mv: impl Display,
    captures: bool,
    checks: bool,
    mates: bool,
) -> String {
    let text = mv.to_string().replace('>', if captures { "x" } else { ">" });
    let check = if checks { "+" } else { "" };
    format!("{code}{text}{}", if mates { "#" } else { check })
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

    fn layers(&self) -> Vec<Layer> {
        Layer::only(self.pieces().map(|(square, piece)| ((square.x, square.y), piece)).collect())
    }

    fn move_number(&self) -> u32 {
        self.move_number()
    }

    fn legal_moves(&self) -> Option<Vec<Move>> {
        let moves: Vec<_> = self.legal_moves().take(MAX_LISTED + 1).map(Move::from).collect();
        (moves.len() <= MAX_LISTED).then_some(moves)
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

    fn name(&self, mv: Move) -> String {
        let Some(mv) = mv.as_plane() else { return String::new() };
        let code = self.piece_at(mv.from).map_or("", Piece::code);
        let mut next = self.clone();
        let checks = next.play(mv).is_ok() && next.in_check(next.side_to_move());
        long_form(code, mv, self.victim(mv).is_some(), checks, next.winner().is_some())
    }
}
