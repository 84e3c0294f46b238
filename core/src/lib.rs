//! Exact mate-in-n, without `std` and without an allocator.
//!
//! A [`Query`] asks whether one side can force mate within n moves. The [`Verdict`] is proven, or
//! it is unknown. The caller lends all memory as [`Slot`]s, and less of it costs only time.
//!
//! ```
//! use matein_core::board::{Cache, Frame, Game, Position, Prover, Step};
//! use matein_core::{Color, Query, Reason, Slot};
//!
//! let (position, _) = Position::from_fen("kbK5/pp6/1P6/8/8/8/8/R7 w - -")?;
//! let (game, query) = (Game::new(position), Query::least(Color::White, 3));
//! let mut slots = [Slot::EMPTY; 512];
//! let mut frames = [Frame::EMPTY; Frame::needed(3)];
//! let mut cache = Cache::new(&mut slots);
//! let mut search = Prover::new(&mut cache, &game).search(query, &mut frames);
//! while search.step(10_000) != Step::Done {}
//! assert_eq!(search.verdict(Reason::Stop).to_string(), "win white 2");
//! # Ok::<(), matein_core::board::FenError>(())
//! ```
//!
//! | Module | Job | Features |
//! | --- | --- | --- |
//! | `board` | The 8×8 board: rules, FEN, SAN and the prover | `board`; `finder` and `tuned` for speed |
//! | `board::retro` | Retrograde analysis | `retro` |
//! | `plane` | The infinite board: rules, ICN and the decision | `plane`; `deep` for speed, `site-rules` (or `played`) for the rules of infinitechess.org |
//! | `proof` | Proof files and their checker | `proof` |
//! | `uci` | Commands and replies as text, without I/O | |
//! | `wire` | The firmware's binary frames | `wire` |
//!
//! The feature `goals` adds stalemate and the draw by repetition to [`Goal`], and `defmt` adds
//! `defmt::Format`. All features but `goals`, `proof`, `wire` and `defmt` are on by default.

#![no_std]

#[cfg(any(test, fuzzing))]
extern crate std;

#[cfg(feature = "board")]
pub mod board;
mod monitor;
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
#[cfg(any(feature = "board", feature = "deep"))]
mod words;

pub use monitor::Monitor;
pub use piece::{Color, Piece, Role};
pub use query::{Goal, Query};
pub use slot::Slot;
pub use verdict::{Reason, Verdict};
