//! Chess on the infinite board of three or four dimensions, and the exact decision of mate-in-n on it.
//!
//! The rules are those of the paper, as on the [`plane`](crate::plane): no edge, promotion, castling,
//! double step or draw. [`Role`] gives the moves. Two dimensions work too, but `plane` is faster there
//! and has more rules.
//!
//! ```
//! use matein_core::{Color, Query, Slot, space};
//!
//! let position = "w k0,0,0|K2,0,0|Q1,9,9|Q-2,0,1|Q-2,0,-1".parse()?;
//! let (query, mut memory) = (Query::least(Color::White, 2), [Slot::EMPTY; 2048]);
//! let solution = space::solve(&position, query, &[], &mut memory, &mut |_| None);
//! assert_eq!(solution.verdict().to_string(), "win white 1");
//! assert_eq!(solution.line()[0].to_string(), "1,9,9>1,0,0");
//! # Ok::<(), space::IcnError>(())
//! ```

mod error;
mod icn;
mod moves;
mod piece;
mod position;
mod search;
mod solve;
mod square;
mod vector;

pub use error::{IllegalMove, SetupError};
pub use icn::{IcnError, IcnErrorKind, is_spatial};
pub use piece::{Piece, Role};
pub use position::{MAX_PIECES, Position};
#[cfg(fuzzing)]
#[doc(hidden)]
pub use search::audit::probe::audit_guard;
pub use search::{Key, MAX_MOVES, slots_needed};
pub use solve::{Solution, keys, solve};
pub use square::{MAX_COORDINATE, MAX_DIMENSIONS, Move, Square};
