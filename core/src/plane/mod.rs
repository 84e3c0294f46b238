//! Chess on the infinite board, and the exact decision of mate-in-n on it.
//!
//! Under the rules of the paper there is no edge, promotion, castling, double step or draw. With the
//! feature `site-rules`, a position's ICN can add each of them as infinitechess.org has it. A side may
//! lack a king, and a side to move whose opponent is in check has already won. The feature
//! `fairy` adds that site's other pieces, obstacles and voids, and leapers and riders of a program's own.

#[cfg(feature = "goals")]
mod answers;
#[cfg(feature = "chase")]
mod chase;
mod geometry;
pub(crate) mod guard;
mod icn;
#[cfg(feature = "chase")]
mod memory;
mod monitor;
mod movement;
mod position;
mod rules;
mod search;
mod solve;
#[cfg(feature = "serde")]
mod stored;
mod twins;

#[cfg(feature = "goals")]
pub use answers::{family, keys};
#[cfg(feature = "chase")]
pub use chase::Chase;
pub use geometry::{MAX_COORDINATE, Move, Square};
pub use icn::{IcnError, IcnErrorKind};
#[cfg(feature = "site-rules")]
pub use icn::{IcnWarning, icn_warnings};
#[cfg(feature = "chase")]
pub use memory::{Lasting, Memory};
pub use monitor::Monitor;
#[cfg(feature = "fairy")]
pub use movement::{Movement, MovementError};
pub use position::{IllegalMove, MAX_PIECES, Position, SetupError};
pub use rules::Border;
#[cfg(fuzzing)]
#[doc(hidden)]
pub use search::audit::probe::audit_guard;
#[cfg(feature = "survey")]
pub use search::{Condition, Stand, Surveyor};
#[cfg(feature = "goals")]
pub use search::{Key, MAX_REPETITION};
pub use search::{MAX_MOVES, slots_needed};
#[cfg(feature = "deep")]
pub use solve::team::Team;
pub use solve::{Solution, solve};
