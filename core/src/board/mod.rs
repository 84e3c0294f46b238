//! The 8×8 board: rules with Chess960, notation, and the prover.

mod attacks;
mod bits;
mod cpu;
mod fen;
mod game;
mod key;
mod movegen;
mod moves;
mod perft;
mod position;
#[cfg(feature = "retro")]
pub mod retro;
mod san;
mod search;
mod square;
mod state;

pub use fen::{Dropped, FenError};
pub use game::Game;
pub use key::Key;
pub use moves::Move;
pub use position::{MoveError, Position};
pub use search::{Cache, Frame, Prover, Search, Step};
pub use square::Square;
