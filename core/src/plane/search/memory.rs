//! The memory that a search is lent, and how deep it can go in it.

#[cfg(feature = "deep")]
use super::Seat;
use crate::Slot;

/// The deepest that any search goes, in moves of the attacker. Without the feature `deep` it is 32.
pub const MAX_MOVES: u32 = if cfg!(feature = "deep") { 250 } else { 32 };

/// The slots that have to be lent for each move of depth.
const SLOTS_PER_MOVE: usize = 256;

/// The fewest slots with which [`solve`](crate::plane::solve) goes `moves` deep. More make it faster.
pub const fn slots_needed(moves: u32) -> usize {
    SLOTS_PER_MOVE * if moves < MAX_MOVES { moves } else { MAX_MOVES } as usize
}

/// The moves that a search in this memory can go deep.
pub(in crate::plane) fn deepest(memory: &[Slot]) -> u32 {
    (memory.len() / SLOTS_PER_MOVE).min(MAX_MOVES as usize) as u32
}

/// The memory of a search: its own, and what it shares with other threads.
pub(in crate::plane) struct Lent<'a> {
    pub slots: &'a mut [Slot],
    #[cfg(feature = "deep")]
    pub seat: Option<Seat<'a>>,
    #[cfg(feature = "chase")]
    pub kept: Option<&'a mut super::Kept>,
}

impl<'a> From<&'a mut [Slot]> for Lent<'a> {
    fn from(slots: &'a mut [Slot]) -> Self {
        Self {
            slots,
            #[cfg(feature = "deep")]
            seat: None,
            #[cfg(feature = "chase")]
            kept: None,
        }
    }
}

/// Splits lent memory into the two stacks of guards, the pending stretches and the cache.
pub(super) fn divide(memory: &mut [Slot], moves: u32) -> [&mut [Slot]; 4] {
    let share = (memory.len() / 10).min(slots_needed(moves.max(32)) / 2);
    let (attacker, rest) = memory.split_at_mut(2 * share);
    let (defender, rest) = rest.split_at_mut(2 * share);
    let (pending, cache) = rest.split_at_mut(share);
    [attacker, defender, pending, cache]
}
