//! Where a problem can be cut.

use anyhow::Result;
use matein::{Game, Move, Query};

/// A position some plies into a problem, and what is left of the question there.
#[derive(Clone)]
pub(super) struct Node {
    pub(super) game: Game,
    pub(super) query: Query,
}

impl Node {
    pub(super) fn is_attackers(&self) -> bool {
        self.game.side_to_move() == self.query.attacker
    }

    /// The moves, if this node's value follows from theirs alone. It does not where the game or
    /// the horizon ends, or a draw can be claimed: the prover decides those from one ply higher.
    pub(super) fn branches(&self) -> Option<Vec<Move>> {
        if self.game.as_board().is_none() || self.query.moves == 0 || self.game.is_drawable() {
            return None;
        }
        self.game.legal_moves().filter(|moves| !moves.is_empty())
    }

    /// The node after one of the [`branches`](Self::branches).
    pub(super) fn child(&self, mv: Move) -> Result<Self> {
        let mut query = self.query;
        query.moves -= u32::from(self.is_attackers());
        Ok(Self { game: self.game.after(mv)?, query })
    }
}
