//! The bounded predicate on the 8×8 board.
//!
//! A node is a board and a depth: the number of moves that the attacker may still make. `leaf`
//! decides depths 1 and 2 outright. Above them `refuter` searches every move and `finder` hunts for
//! wins; `engine` shares the time between the two, and `line` turns a win into its main line.
//! `guide` tells both searches what to try first.

mod bounds;
mod cache;
mod context;
mod engine;
#[cfg(feature = "finder")]
mod finder;
mod frame;
#[cfg(feature = "goals")]
mod goals;
#[cfg(feature = "finder")]
mod guide;
mod leaf;
mod line;
mod order;
mod prover;
#[cfg(feature = "endgames")]
mod recall;
mod refuter;
mod run;
#[cfg(feature = "finder")]
mod schedule;
mod solve;
#[cfg(test)]
pub(super) mod tests;

pub use cache::Cache;
#[cfg(feature = "stipulations")]
pub(super) use cache::guest::Entry;
pub use frame::{Frame, MAX_MOVES};
#[cfg(feature = "goals")]
pub use goals::MAX_REPETITION;
#[cfg(all(feature = "training", any(unix, windows)))]
pub use guide::training;
#[cfg(feature = "stipulations")]
pub(super) use leaf::{MateInOne, checks_by};
pub use prover::Prover;
pub use run::{Solution, slots_needed, solve};
pub use solve::{Search, Step};
