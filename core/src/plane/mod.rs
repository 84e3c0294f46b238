//! Chess on the infinite board, and the exact decision of mate-in-n on it.
//!
//! There is no edge, promotion, castling, double step or draw claim. A side may lack a king, and a
//! side to move whose opponent is in check has already won.

mod geometry;
mod guard;
mod icn;
mod moves;
mod position;
mod search;
mod solve;

pub use geometry::{MAX_COORDINATE, Move, Square};
pub use icn::{IcnError, IcnErrorKind};
pub use position::{IllegalMove, MAX_PIECES, Position, SetupError};
#[cfg(fuzzing)]
#[doc(hidden)]
pub use search::probe::audit_guard;
pub use solve::{MAX_MOVES, Monitor, Solution, solve};
