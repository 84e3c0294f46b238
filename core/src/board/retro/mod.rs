//! Retrograde analysis: which moves could, and which must, have led to a position.
//!
//! A [`RetroPosition`] lists its [`Retraction`]s and takes them back. A [`Search`] finds those
//! from which a given number of plies can be taken back, and says why the others fail.
//!
//! Failing proves that no game reaches the position. Surviving proves nothing: only a game shows that a
//! position is legal. [`Search::proof_game`] finds a shortest one. The feature `legality` adds
//! `Search::witness`, which finds one of any length, and the stronger tests of `Tests::Deduction`.
//!
//! ```
//! use matein_core::Slot;
//! use matein_core::board::Position;
//! use matein_core::board::retro::{RetroPosition, Search, Tests};
//!
//! let (position, _) = Position::from_fen("k1K5/8/8/8/8/8/7P/6B1 w - -")?;
//! let position = RetroPosition::new(position);
//! let mut slots = [Slot::EMPTY; 128];
//! let mut search = Search::new(&mut slots, Tests::Validity);
//! let last: Vec<_> = position
//!     .retractions()
//!     .filter(|&last| matches!(search.reject(&position, last, 2, &mut |_| None), Ok(None)))
//!     .map(|last| last.to_string())
//!     .collect();
//! assert_eq!(last, ["a7a8xN"]);
//! # Ok::<(), matein_core::board::FenError>(())
//! ```

mod batch;
mod cache;
mod captures;
mod convention;
mod flaw;
#[cfg(feature = "legality")]
mod forced;
mod generate;
mod home;
#[cfg(feature = "legality")]
mod kernel;
mod legality;
mod material;
mod officer;
mod ply;
mod position;
mod proof_game;
mod question;
mod retraction;
mod search;
#[cfg(feature = "legality")]
mod witness;

pub use flaw::Flaw;
pub use ply::Ply;
pub use position::RetroPosition;
pub use question::Question;
pub use retraction::{Line, Retraction};
pub use search::{MAX_PLIES, Refutation, Search, Stop, Tests, polling};
#[cfg(feature = "legality")]
pub use witness::Witness;

const COLORS: [crate::Color; 2] = [crate::Color::White, crate::Color::Black];

/// Evaluates an expression with `$cpu` bound to the fastest path that this processor has.
macro_rules! on_best_cpu {
    ($cpu:ident => $work:expr) => {{
        use $crate::board::cpu::{Cpu, Portable, Tuned, outlined};
        match (Tuned::detect(), Portable) {
            (Some($cpu), _) => outlined!($cpu, $work),
            (None, $cpu) => outlined!($cpu, $work),
        }
    }};
}
use on_best_cpu;
