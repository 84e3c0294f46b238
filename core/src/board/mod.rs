//! The 8×8 board: rules with Chess960, notation, and the prover.
//!
//! Hot code is inlined by force, which on bare metal would double its size. So there the larger
//! helpers stay functions, and on a 32-bit processor even a shift of 64 bits counts as large.

mod attacks;
mod bits;
pub(crate) mod cpu;
#[cfg(feature = "endgames")]
pub mod endgames;
mod fen;
#[cfg(any(feature = "legality", feature = "proof-games"))]
mod fill;
mod game;
mod key;
mod movegen;
mod moves;
mod perft;
mod position;
#[cfg(feature = "proof-games")]
pub mod proof_games;
#[cfg(feature = "retro")]
pub mod retro;
mod san;
mod search;
mod setup;
mod square;
mod state;
#[cfg(feature = "stipulations")]
pub mod stipulations;
#[cfg(feature = "serde")]
mod stored;

pub use fen::{Dropped, FenError};
pub use game::Game;
#[cfg(feature = "proof")]
pub(crate) use game::HISTORY;
pub use key::Key;
pub use moves::Move;
pub use position::{MoveError, Position};
#[cfg(feature = "goals")]
pub use search::MAX_REPETITION;
#[cfg(all(feature = "training", any(unix, windows)))]
#[doc(hidden)]
pub use search::training;
pub use search::{Cache, Frame, MAX_MOVES, Prover, Search, Solution, Step, slots_needed, solve};
pub use setup::SetupError;
pub use square::Square;
