//! The memory that a search needs for each ply.

use core::fmt;

use super::bounds::MAX_DEPTH;
use super::refuter;
use crate::board::Move;

/// Working memory for one ply of a search. A search keeps all that grows with n here, and so its
/// use of the stack does not depend on n.
#[derive(Clone)]
pub struct Frame {
    pub(super) refuter: refuter::Ply,
    #[cfg(feature = "finder")]
    pub(super) finder: super::finder::Ply,
    /// This ply of the line being worked out.
    pub(super) draft: Move,
    /// This ply of the line last published.
    pub(super) line: Move,
}

impl Frame {
    /// A frame that holds nothing. Frames can be lent again without clearing.
    pub const EMPTY: Self = Self {
        refuter: refuter::Ply::EMPTY,
        #[cfg(feature = "finder")]
        finder: super::finder::Ply::EMPTY,
        draft: Move::NONE,
        line: Move::NONE,
    };

    /// How many frames a search for mate in `moves` needs. No search goes beyond 250 moves.
    pub const fn needed(moves: u32) -> usize {
        2 * if moves < MAX_DEPTH as u32 { moves as usize } else { MAX_DEPTH as usize }
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Frame")
    }
}
