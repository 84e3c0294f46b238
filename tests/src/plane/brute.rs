//! A plain search in which slides end inside a window. It shares no rules with the core.
//!
//! Its answers are right only if the window is wide enough, or if a border closes the board.

use matein_core::Color;
use matein_core::plane::Position;

use super::model::{Game, Window};

/// The least number of moves up to `moves` in which `attacker` mates under the paper's rules, when
/// no slide ends more than `margin` squares outside the bounding box of `position`.
pub fn least_mate(position: &Position, attacker: Color, moves: u32, margin: i64) -> Option<u32> {
    least_mate_in(&Game::of(position), attacker, moves, margin)
}

/// The same for a game under any rules. It counts every repetition, also those within the search.
pub fn least_mate_in(game: &Game, attacker: Color, moves: u32, margin: i64) -> Option<u32> {
    let (mut game, search) = (game.clone(), Search { attacker, window: game.window(margin) });
    if game.in_check(!game.now.turn) {
        return (game.now.turn == attacker).then_some(0);
    }
    (0..=moves).find(|&moves| search.mates(&mut game, moves))
}

struct Search {
    attacker: Color,
    window: Window,
}

impl Search {
    fn mates(&self, game: &mut Game, moves: u32) -> bool {
        let moves = if game.is_drawn() { 0 } else { moves };
        if game.now.turn == self.attacker {
            return moves > 0
                && game.any_move(&self.window, &mut |game, _| self.mates(game, moves - 1));
        }
        let in_check = game.in_check(game.now.turn);
        if moves == 0 && !in_check {
            return false;
        }
        let mut can_move = false;
        let holds = game.any_move(&self.window, &mut |game, _| {
            can_move = true;
            !self.mates(game, moves)
        });
        !holds && (can_move || in_check)
    }
}
