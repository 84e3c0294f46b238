//! Follows an answer's moves through its game, to name them.

use crate::game::{Game, Move};

/// A position on the way. If the answer is another game's, its moves keep their plain form.
pub(super) struct Replay(Option<Game>);

impl Replay {
    pub(super) fn new(game: &Game) -> Self {
        Self(Some(game.clone()))
    }

    pub(super) fn name(&self, mv: Move) -> String {
        self.0.as_ref().and_then(|game| game.name(mv).ok()).unwrap_or_else(|| mv.to_string())
    }

    pub(super) fn after(&self, mv: Move) -> Self {
        Self(self.0.as_ref().and_then(|game| game.after(mv).ok()))
    }

    pub(super) fn passed(&self) -> Self {
        Self(self.0.as_ref().and_then(Game::passed))
    }
}

/// The moves of a line as people write them.
pub(super) fn names(game: &Game, line: &[Move]) -> Vec<String> {
    let mut at = Replay::new(game);
    let name = |&mv: &Move| {
        let name = at.name(mv);
        at = at.after(mv);
        name
    };
    line.iter().map(name).collect()
}
