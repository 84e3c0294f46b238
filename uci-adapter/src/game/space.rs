//! The infinite board of three or four dimensions behind [`Game`].

use std::fmt::Display;

use matein_core::{Color, Piece, Role, space};

use super::{Game, GameError, Geometry, Layer, MAX_LISTED, Move, Space};

impl From<Space> for Game {
    fn from(position: Space) -> Self {
        Self::Space(Box::new(position))
    }
}

/// Stands for the unicorn where pieces are drawn or weighed as those of the plane.
pub(crate) const UNICORN: Role = Role::CustomA;

/// The piece of the plane that looks like this one.
pub(crate) fn flattened(piece: space::Piece) -> Piece {
    let role = Role::from_letter(piece.letter().to_ascii_uppercase());
    Piece { color: piece.color, role: role.unwrap_or(UNICORN) }
}

impl Geometry for Space {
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
        false
    }

    fn layers(&self) -> Vec<Layer> {
        let mut pieces: Vec<_> = self.pieces().collect();
        pieces.sort_by(|a, b| a.0.coordinates()[2..].cmp(&b.0.coordinates()[2..]));
        let planes = pieces.chunk_by(|a, b| a.0.coordinates()[2..] == b.0.coordinates()[2..]);
        let placed = |&(at, piece): &(space::Square, _)| {
            ((at.coordinates()[0], at.coordinates()[1]), flattened(piece))
        };
        planes
            .map(|plane| Layer {
                beyond: plane[0].0.coordinates()[2..].to_vec(),
                pieces: plane.iter().map(placed).collect(),
            })
            .collect()
    }

    fn move_number(&self) -> u32 {
        1
    }

    fn legal_moves(&self) -> Option<Vec<Move>> {
        let moves: Vec<_> = self.legal_moves().take(MAX_LISTED + 1).map(Move::from).collect();
        (moves.len() <= MAX_LISTED).then_some(moves)
    }

    fn is_legal(&self, mv: Move) -> bool {
        mv.as_space().is_some_and(|mv| self.is_legal(mv))
    }

    fn try_play(&mut self, mv: Move) -> bool {
        mv.as_space().is_some_and(|mv| self.play(mv).is_ok())
    }

    fn passed(&self) -> Option<Game> {
        self.passed().map(Game::from)
    }

    fn parse_move(&self, text: &str) -> Result<Move, GameError> {
        let mv = text.parse().map_err(GameError::SpaceNotation)?;
        self.clone().play(mv)?;
        Ok(Move::Space(mv))
    }

    fn name(&self, mv: Move) -> String {
        let (Some(mv), mut next) = (mv.as_space(), self.clone()) else { return String::new() };
        let letter = self.piece_at(mv.from).map_or('?', space::Piece::letter);
        let checks = next.play(mv).is_ok() && next.in_check(next.side_to_move());
        super::plane::long_form(
            letter,
            mv,
            self.piece_at(mv.to).is_some(),
            checks,
            next.winner().is_some(),
        )
    }
}
