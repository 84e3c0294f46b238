//! The memory that a search needs for each ply.

use core::fmt;

use super::bounds::MAX_DEPTH;
use super::refuter;
use crate::Slot;
use crate::board::Move;

/// The deepest that any search goes, in moves of the attacker.
pub const MAX_MOVES: u32 = MAX_DEPTH as u32;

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

    /// How many frames a search for mate in `moves` needs. No search goes beyond [`MAX_MOVES`].
    pub const fn needed(moves: u32) -> usize {
        2 * if moves < MAX_DEPTH as u32 { moves as usize } else { MAX_DEPTH as usize }
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Frame")
    }
}

/// Slots that serve as frames for a while, so that a caller need lend only one kind of memory.
pub(super) struct LentFrames<'a>(&'a mut [Slot]);

const _: () = assert!(align_of::<Frame>() <= align_of::<Slot>());

impl<'a> LentFrames<'a> {
    /// The slots that hold so many frames.
    pub(super) const fn slots(frames: usize) -> usize {
        (frames * size_of::<Frame>()).div_ceil(size_of::<Slot>())
    }

    pub(super) const fn new(slots: &'a mut [Slot]) -> Self {
        Self(slots)
    }

    /// As many empty frames as fit.
    #[expect(unsafe_code, reason = "without an allocator, frames have no other place")]
    pub(super) fn get(&mut self) -> &mut [Frame] {
        let (start, count) =
            (self.0.as_mut_ptr().cast::<Frame>(), size_of_val(self.0) / size_of::<Frame>());
        // SAFETY: `start` is aligned as asserted above, `count` frames lie within the slots, which
        // stay borrowed, and each is written before the slice is made. Nothing reads the slots until
        // `drop` has written them anew.
        unsafe {
            (0..count).for_each(|index| start.add(index).write(Frame::EMPTY));
            core::slice::from_raw_parts_mut(start, count)
        }
    }
}

impl Drop for LentFrames<'_> {
    /// A frame has padding, which a slot must not hold, even after a monitor has panicked.
    fn drop(&mut self) {
        self.0.fill(Slot::EMPTY);
    }
}
