//! Findings as theorems that Coq checks. Each [`Script`] is one self-contained file for `coqc`.
//!
//! ```
//! use matein::{Color, Game, Limits, Query, Question, Solver, coq, proof};
//!
//! let game: Game = "kbK5/pp6/1P6/8/8/8/8/R7 w - -".parse()?;
//! let mut question = Question::new(Query::least(Color::White, 2));
//! question.proof = true;
//! let answer = Solver::new(1)?.solve(&game, question, Limits::default())?;
//! let script = coq::mate(&proof::verify(answer.proof().unwrap())?, Some("Morphy"))?;
//! assert!(script.text().contains("Theorem win :\n  Forces White 2 problem."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod findings;
mod mate;
mod script;
mod terms;
mod walk;

use matein_core::board::retro::RetroPosition;

use crate::error::Error;
use crate::game::Game;
pub use findings::retro;
pub use mate::mate;
pub use script::Script;

/// Refuses, before any search, a game whose rules Coq does not have.
///
/// # Errors
/// If it is not one of orthodox chess on the 8×8 board.
pub fn admit(game: &Game) -> Result<(), Error> {
    let game = game.as_board().ok_or_else(|| terms::no_rules("the infinite board"))?;
    terms::orthodox(&RetroPosition::new(*game.position()))
}
