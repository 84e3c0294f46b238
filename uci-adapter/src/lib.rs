//! An exact mate solver for the 8×8 and the infinite chessboard.
//!
//! A [`Solver`] answers a [`Query`] about a [`Game`]. The [`Verdict`] is proven, or it is unknown.
//!
//! ```
//! use matein::{Color, Limits, Query, Solver};
//!
//! let mut solver = Solver::new(16)?; // MiB
//! let query = Query::least(Color::White, 5);
//!
//! let answer = solver.solve(&"k7/8/2K5/8/8/8/8/7R w - -".parse()?, query, Limits::default())?;
//! assert_eq!(answer.verdict().to_string(), "win white 2");
//!
//! let infinite = "w k0,0|K2,-1|R2,-3|R-3,4|R1,1".parse()?;
//! assert_eq!(solver.solve(&infinite, query, Limits::default())?.verdict().mate(), Some(4));
//! # Ok::<(), matein::Error>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Limit, stop or watch a search | [`Limits`], [`Stop`], [`Observer`] |
//! | Get keys, the solution tree or a proof | [`Question`], [`solution`], [`proof`] |
//! | Solve helpmates, selfmates and the like | [`Stipulation`], [`Answer::solutions`] |
//! | Rank moves as an engine does | [`Solver::analyse`], [`analysis`] |
//! | Find the mates that were missed in games | [`scan`] |
//! | Reason backward | [`Solver::retro`], [`retro`] |
//! | Have Coq check a finding | [`coq`] |
//! | Solve many problems side by side | [`Pool`] |
//! | Read files, and write answers | [`read`], [`render`] |
//!
//! The default feature `cli` builds the executable. A program that only calls the library can turn
//! it off. Without `std`, use `matein-core`, whose types this crate shares.

pub mod analysis;
pub mod coq;
mod error;
mod game;
mod limits;
pub mod proof;
pub mod read;
pub mod render;
pub mod retro;
pub mod scan;
mod search;
pub mod solution;
mod solver;

pub use error::Error;
pub use game::{Game, GameError, Move};
pub use limits::{Limits, Line, Observer, Progress, Status, Stop};
pub use matein_core::board::stipulations::{Aim, Play, Stipulation};
pub use matein_core::uci::Score;
pub use matein_core::{Color, Goal, Piece, Query, Reason, Role, Verdict, board, plane, space, uci};
pub use solver::{Answer, Pending, Pool, Question, Solver};

#[cfg(doctest)]
#[doc = include_str!("../../docs/embedding.md")]
struct EmbeddingGuide;
