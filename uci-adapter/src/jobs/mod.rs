//! Work cut into independent jobs, for a scheduler such as GNU parallel. `docs/jobs.md` specifies
//! the formats.

mod bounds;
mod format;
pub(crate) mod merge;
pub(crate) mod split;
pub(crate) mod work;

use matein_core::Query;

use crate::geometry::{Game, Position};

/// A position some plies into a problem, and what is left of the question there.
#[derive(Clone)]
struct Node<G> {
    game: G,
    query: Query,
}

impl<G: Game> Node<G> {
    fn is_attackers(&self) -> bool {
        self.game.position().mover() == self.query.attacker
    }

    /// The moves, if this node's value follows from theirs alone. It does not where the game or
    /// the horizon ends, or a draw can be claimed: the prover decides those from one ply higher.
    fn branches(&self) -> Option<Vec<G::Move>> {
        if !G::Position::BOUNDED || self.query.moves == 0 || self.game.is_drawable() {
            return None;
        }
        self.game.position().legal_moves().filter(|moves| !moves.is_empty())
    }

    /// The node after one of the [`branches`](Self::branches).
    fn child(&self, mv: G::Move) -> Self {
        let mut child = self.clone();
        child.query.moves -= u32::from(self.is_attackers());
        child.game.advance(mv);
        child
    }
}
