//! Proven bounds by position, in memory that the caller lends.

#[cfg(feature = "stipulations")]
pub(super) mod guest;
#[cfg(all(test, loom))]
mod model;

use core::fmt;

use super::bounds::{Bounds, NEVER};
use crate::Slot;
use crate::board::{Key, Move};
use crate::words::{self, Word};

// A slot is the three words of a key and one of state, whose bits are, from the lowest: the lock
// (1), the tag (21), the age (4), the cost (6), `needed` (8), `enough` (8) and `best` (16).
const LOCK: u64 = 1;
const TAG: u64 = (1 << 22) - 2;
const AGE_SHIFT: u32 = 22;
const COST_SHIFT: u32 = 26;
/// A tag has 12 bits for the history. The numbers from this one on stand for the other goals.
pub(super) const HISTORIES: u16 = 2000;

/// Marks for the nodes that threads are working on. A lone thread has no use for them.
const CLAIMS: usize = if cfg!(target_has_atomic = "64") { 256 } else { 0 };

/// The bits of a mark that tell its node. Below them are its depth (8) and its reply (16).
const CLAIMED: u64 = !0 << 24;

/// Where a node's bounds are kept: everything that its value depends on.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) key: Key,
    pub(super) tag: u32,
    pub(super) digest: u64,
}

impl Place {
    pub(super) const NOWHERE: Self = Self { key: Key([0; 3]), tag: 0, digest: 0 };

    /// `clock` is given only if the fifty-move rule is within reach, and `history` is 0 unless a
    /// position that the game has repeated is.
    #[inline(always)]
    pub(super) fn new(key: Key, attacking: bool, clock: Option<u8>, history: u16) -> Self {
        let clock = clock.map_or(0, |clock| u32::from(clock) + 1);
        let tag = u32::from(attacking) << 1 | clock << 2 | u32::from(history) << 10;
        let digest = key.digest() ^ u64::from(tag).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self { key, tag, digest }
    }

    #[inline(always)]
    pub(super) const fn attacking(&self) -> bool {
        self.tag & 2 != 0
    }

    #[inline(always)]
    fn matches(&self, slot: &[Word; 4], state: u64) -> bool {
        let [a, b, c] = self.key.0;
        (slot[0].get() ^ a) | (slot[1].get() ^ b) | (slot[2].get() ^ c) == 0
            && state & (TAG | LOCK) == self.tag.into()
    }
}

/// What searches have proven, for any number of positions and games.
///
/// Every entry holds its whole position, so entries never go stale and the cache needs no clearing
/// between problems. Any number of slots will do, even none: a full cache only costs time.
pub struct Cache<'m> {
    /// Pairs of slots, each pair in one cache line.
    buckets: &'m [[[Word; 4]; 2]],
    claims: [Word; CLAIMS],
    age: u64,
    history: u16,
}

impl<'m> Cache<'m> {
    /// Clears `slots` and keeps its entries there.
    pub fn new(slots: &'m mut [Slot]) -> Self {
        slots.fill(Slot::EMPTY);
        // One slot is given up to alignment whether needed or not, so that node counts do not
        // depend on where the memory lies.
        let count = slots.len().saturating_sub(1) / 2;
        let skipped = usize::from(count > 0 && !slots.as_ptr().addr().is_multiple_of(64));
        let buckets = words::share(&mut slots[skipped..][..2 * count]).as_chunks().0;
        Self { buckets, claims: core::array::from_fn(|_| Word::default()), age: 0, history: 0 }
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.buckets.as_flattened().as_flattened().iter().for_each(|word| word.set(0));
        (self.age, self.history) = (0, 0);
    }

    /// The thousandths of the slots that are in use, judged by a sample.
    pub(super) fn permille(&self) -> u32 {
        let sample = &self.buckets[..self.buckets.len().min(500)];
        let used = sample.as_flattened().iter().filter(|slot| slot[0].get() != 0).count();
        (500 * used).checked_div(sample.len()).unwrap_or(0) as u32
    }

    /// Starts on another game, and returns the number under which its history's entries go.
    pub(super) fn begin(&mut self, has_repetition: bool) -> u16 {
        self.claims.iter().for_each(|claim| claim.set(0));
        self.age = (self.age + 1) % 16;
        if !has_repetition {
            return 0;
        }
        if self.history + 1 == HISTORIES {
            self.clear();
        }
        self.history += 1;
        self.history
    }

    #[inline(always)]
    fn bucket(&self, place: &Place) -> Option<&[[Word; 4]; 2]> {
        let index = (u128::from(place.digest) * self.buckets.len() as u128) >> 64;
        self.buckets.get(index as usize)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, place: &Place) {
        if let Some(bucket) = self.bucket(place) {
            words::prefetch(&bucket[0][0]);
        }
    }

    /// What is known of a node. A slot that another thread has locked counts as a miss.
    #[inline]
    pub(super) fn probe(&self, place: &Place) -> Bounds {
        for slot in self.bucket(place).into_iter().flatten() {
            let state = slot[3].get();
            // Only the second comparison counts: under the lock no writer can tear the entry.
            if place.matches(slot, state) && slot[3].exchange(state, state | LOCK) {
                let whole = place.matches(slot, state);
                slot[3].set(state);
                if whole {
                    return unpack(state);
                }
            }
        }
        Bounds::UNKNOWN
    }

    /// Adds proven bounds that took `nodes` to find, displacing the cheaper entry of the bucket.
    #[inline]
    pub(super) fn store(&self, place: &Place, mut bounds: Bounds, nodes: u64) {
        let Some([first, second]) = self.bucket(place) else { return };
        let worth = |slot: &[Word; 4]| {
            let state = slot[3].get();
            let current = state >> AGE_SHIFT & 15 == self.age;
            if place.matches(slot, state) { 0 } else { 1 + cost(state) + 64 * u64::from(current) }
        };
        let slot = if worth(first) <= worth(second) { first } else { second };
        let state = slot[3].get() & !LOCK;
        if !slot[3].exchange(state, state | LOCK) {
            return;
        }
        // Wins are few, and their main line is read from the cache, so they count for more.
        let bonus = if bounds.enough == NEVER { 0 } else { 8 };
        let mut new_cost = u64::from((nodes | 1).ilog2() + bonus).min(63);
        if place.matches(slot, state) {
            bounds = unpack(state).and(bounds, place.attacking());
            new_cost = new_cost.max(cost(state));
        } else {
            slot.iter().zip(place.key.0).for_each(|(word, value)| word.set(value));
        }
        slot[3].set(
            u64::from(place.tag)
                | self.age << AGE_SHIFT
                | new_cost << COST_SHIFT
                | u64::from(bounds.needed) << 32
                | u64::from(bounds.enough) << 40
                | u64::from(bounds.best.0) << 48,
        );
    }

    /// The reply that another thread is searching at a node. Claims only steer threads; no verdict
    /// depends on them.
    pub(super) fn claimed(&self, place: &Place) -> Option<Move> {
        let claim = self.claims.get(usize::from(place.digest as u8))?.get();
        (claim & CLAIMED == place.digest & CLAIMED).then_some(Move(claim as u16))
    }

    /// Marks a node of `depth` as being worked on, unless the mark of a deeper one is in the way.
    pub(super) fn claim(&self, place: &Place, depth: u8, reply: Move) {
        let claim = self.claims.get(usize::from(place.digest as u8));
        if let Some(claim) = claim.filter(|claim| (claim.get() >> 16) as u8 <= depth) {
            claim.set(place.digest & CLAIMED | u64::from(depth) << 16 | u64::from(reply.0));
        }
    }

    pub(super) fn release(&self, place: &Place) {
        if self.claimed(place).is_some() {
            self.claims[usize::from(place.digest as u8)].set(0);
        }
    }
}

impl fmt::Debug for Cache<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cache").field("slots", &(2 * self.buckets.len())).finish_non_exhaustive()
    }
}

#[inline(always)]
const fn cost(state: u64) -> u64 {
    state >> COST_SHIFT & 63
}

#[inline(always)]
const fn unpack(state: u64) -> Bounds {
    Bounds {
        needed: (state >> 32) as u8,
        enough: (state >> 40) as u8,
        best: Move((state >> 48) as u16),
    }
}
