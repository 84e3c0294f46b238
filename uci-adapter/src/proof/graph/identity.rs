//! What makes two positions the same node of a graph, and the position that stands for the node.

use matein_core::plane::{self, Square};
use matein_core::{Color, Piece, Role, board};

use crate::game::Game;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Identity {
    Board(board::Key),
    /// The pieces as seen from the defender's king, in the least of their symmetric images.
    Plane(Box<[(i64, i64, Piece)]>),
}

impl Identity {
    /// `None` if the defender has no king.
    pub(super) fn of(game: &Game, defender: Color) -> Option<Self> {
        let Game::Plane(position) = game else {
            return Some(Self::Board(game.as_board()?.position().key()));
        };
        let king = position.king(defender)?;
        let symmetries =
            if position.pieces().any(|(_, piece)| piece.role == Role::Pawn) { 2 } else { 8 };
        let image = |symmetry: u8| {
            let turned = position.pieces().map(|(at, piece)| {
                let [x, y] = [(at.x - king.x, 1), (at.y - king.y, 2)]
                    .map(|(line, bit)| if symmetry & bit == 0 { line } else { -line });
                if symmetry & 4 == 0 { (x, y, piece) } else { (y, x, piece) }
            });
            let mut pieces: Box<[_]> = turned.collect();
            pieces.sort_unstable_by_key(|&(x, y, _)| (x, y));
            pieces
        };
        let spelled = |&(x, y, piece): &(i64, i64, Piece)| (x, y, piece.code());
        (0..symmetries)
            .map(image)
            .min_by(|a, b| a.iter().map(spelled).cmp(b.iter().map(spelled)))
            .map(Self::Plane)
    }

    /// The farthest that a piece stands from the king, in either coordinate.
    pub(super) fn extent(&self) -> i64 {
        let Self::Plane(pieces) = self else { return 0 };
        pieces.iter().map(|&(x, y, _)| x.abs().max(y.abs())).max().unwrap_or(0)
    }
}

/// A node that waits for its turn.
#[derive(Clone)]
pub(super) struct Node {
    pub(super) identity: Identity,
    /// A key cannot be turned back into its position.
    board: Option<Box<board::Position>>,
}

impl Node {
    pub(super) fn new(identity: Identity, game: &Game) -> Self {
        Self { identity, board: game.as_board().map(|game| Box::new(*game.position())) }
    }

    /// Its position, with `turn` to move and the pieces defined as in `start`.
    pub(super) fn game(&self, start: &Game, turn: Color) -> Option<Game> {
        let Identity::Plane(pieces) = &self.identity else {
            return Some((**self.board.as_ref()?).into());
        };
        let mut position = plane::Position::empty(turn);
        for role in [Role::CustomA, Role::CustomB, Role::CustomC, Role::CustomD] {
            start
                .as_plane()?
                .movement_of(role)
                .map_or(Ok(()), |moves| position.define(role, moves))
                .ok()?;
        }
        pieces.iter().try_for_each(|&(x, y, piece)| position.put(Square::new(x, y), piece)).ok()?;
        Some(position.into())
    }

    /// About what it takes of memory.
    pub(super) fn bytes(&self) -> usize {
        2 * size_of::<Self>()
            + match &self.identity {
                Identity::Board(_) => size_of::<board::Position>(),
                Identity::Plane(pieces) => size_of_val(&**pieces),
            }
    }
}
