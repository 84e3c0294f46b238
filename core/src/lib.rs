//! Exact mate-in-n, without `std` and without an allocator.
//!
//! A [`Query`] asks whether one side can force mate within n moves. The [`Verdict`] is proven, or
//! it is unknown. The caller lends all memory as [`Slot`]s, and less of it costs only time.
//!
//! ```
//! use matein_core::{Color, Query, Slot, board, plane};
//!
//! let (query, mut memory) = (Query::least(Color::White, 4), [Slot::EMPTY; 4096]);
//!
//! let game = "kbK5/pp6/1P6/8/8/8/8/R7 w - -".parse()?;
//! let solution = board::solve(&game, query, &[], &mut memory, &mut |_| None);
//! assert_eq!(solution.verdict().to_string(), "win white 2");
//!
//! let position = "w k0,0|K2,-1|R2,-3|R-3,4|R1,1".parse()?;
//! let solution = plane::solve(&position, query, &[], &mut memory, &mut |_| None);
//! assert_eq!(solution.verdict().to_string(), "win white 4");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The last argument is a [`Monitor`], which can stop the search and hears of its progress.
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
//! All those features but `proof` and `wire` are on by default. These are not:
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `goals` | Stalemate and the draw by repetition, to [`Goal`] |
//! | `legality` | To `board::retro`, stronger proofs of illegality, and the search for a game of any length |
//! | `stipulations` | `board::stipulations`: helpplay, selfmates, reflexmates and series |
//! | `proof-games` | `board::proof_games`: every game of an exact length to a diagram |
//! | `endgames` | `board::endgames`: exact distances of up to five men, built on demand |
//! | `chase` | `plane::Chase`: long wins against a lone king; `plane::Memory`, which keeps its work between questions |
//! | `survey` | `plane::Surveyor`: the search's guards, from which proofs are written |
//! | `space` | The module `space`: three and four dimensions |
//! | `coq` | The module `coq`: the rules of chess and their lemmas as text for Coq |
//! | `fairy` | On the infinite board, fairy pieces, obstacles and voids. It needs `site-rules`. |
//! | `serde` | `Serialize` and `Deserialize` for queries, verdicts, pieces, squares, positions and games. Positions are stored as FEN or ICN. Solutions and the moves of 8×8 are only written. |
//! | `defmt` | `defmt::Format` for verdicts, pieces and messages |
//! | `training` | What the example `train_guide` needs, with `std`. It is no part of the stable API. |

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(any(test, fuzzing, all(feature = "training", any(unix, windows))))]
extern crate std;

#[cfg(feature = "board")]
pub mod board;
#[cfg(feature = "coq")]
pub mod coq;
#[cfg(any(feature = "chase", feature = "legality"))]
mod dice;
mod monitor;
mod parse;
mod piece;
#[cfg(feature = "plane")]
pub mod plane;
#[cfg(feature = "proof")]
pub mod proof;
mod query;
#[cfg(all(feature = "serde", any(feature = "board", feature = "plane")))]
mod serde_text;
mod slot;
#[cfg(feature = "space")]
pub mod space;
pub mod uci;
mod verdict;
#[cfg(feature = "wire")]
pub mod wire;
#[cfg(any(feature = "board", feature = "deep"))]
mod words;

pub use monitor::Monitor;
pub use parse::ParseError;
pub use piece::{Color, Piece, Role};
pub use query::{Goal, Query};
pub use slot::Slot;
pub use verdict::{Reason, Verdict};
