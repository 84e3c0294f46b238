//! Proof files. [`Question::proof`](crate::Question::proof) asks for one, and [`verify`] checks it.
//!
//! ```
//! use matein::{Color, Game, Limits, Query, Question, Solver};
//!
//! let mut question = Question::new(Query::least(Color::White, 2));
//! question.proof = true;
//! let answer = Solver::new(1)?.solve(&Game::default(), question, Limits::default())?;
//! let verified = matein::proof::verify(answer.proof().unwrap())?;
//! assert!(!verified.claim().wins);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod envelope;
mod forks;
mod graph;
mod json;
mod regions;
mod verify;
mod walk;
mod write;

pub use matein_core::proof::{Claim, Fault, Start};
pub use verify::{Invalid, MAX_BYTES, Obligations, Verified, verify};
pub(crate) use write::{admit, write};
