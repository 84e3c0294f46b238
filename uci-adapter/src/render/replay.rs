//! Follows an answer's moves through its game, to name them.

use crate::game::{Game, Move};

/// A position on the way. If the answer is another game's, its moves keep their plain form.
pub(super) struct Replay {
    game: Option<Game>,
    knight: Option<char>,
}

impl Replay {
    pub(super) fn new(game: &Game) -> Self {
        Self { game: Some(game.clone()), knight: None }
    }

    /// Names the knight on 8×8 by another letter.
    pub(super) fn with_knight(self, letter: Option<char>) -> Self {
        Self { knight: letter.filter(|_| self.game.as_ref().is_some_and(Game::is_bounded)), ..self }
    }

    pub(super) fn name(&self, mv: Move) -> String {
        let name = self.game.as_ref().and_then(|game| game.name(mv).ok());
        match (name, self.knight) {
            (Some(name), Some(letter)) => name.replace('N', &letter.to_string()),
            (name, _) => name.unwrap_or_else(|| mv.to_string()),
        }
    }

    pub(super) fn after(&self, mv: Move) -> Self {
        Self { game: self.game.as_ref().and_then(|game| game.after(mv).ok()), ..*self }
    }

    pub(super) fn passed(&self) -> Self {
        Self { game: self.game.as_ref().and_then(Game::passed), ..*self }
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
