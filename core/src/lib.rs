//! Exact mate-in-n, without `std` and without an allocator.

#![no_std]

#[cfg(any(test, fuzzing))]
extern crate std;

#[cfg(feature = "board")]
pub mod board;
mod piece;
#[cfg(feature = "plane")]
pub mod plane;
#[cfg(feature = "proof")]
pub mod proof;
mod query;
mod slot;
pub mod uci;
mod verdict;
#[cfg(feature = "wire")]
pub mod wire;

pub use piece::{Color, Piece, Role};
pub use query::{Goal, Query};
pub use slot::Slot;
pub use verdict::{Reason, Verdict};
