//! What is known of the states of the abstract game. An entry is one word and holds the whole state.

use crate::Slot;

const BOUND_BITS: u32 = 6;
const NEVER: u32 = (1 << BOUND_BITS) - 1;
pub(super) const KEY_BITS: u32 = u64::BITS - 2 * BOUND_BITS;
const FIRST_LEN: usize = 256;

/// The attacker loses with fewer moves than `least`, and wins with `most`.
#[derive(Clone, Copy)]
pub(super) struct Known {
    least: u32,
    most: u32,
}

impl Known {
    const NOTHING: Self = Self { least: 0, most: NEVER };

    const fn of(entry: u64) -> Self {
        Self { least: (entry >> BOUND_BITS) as u32 & NEVER, most: entry as u32 & NEVER }
    }

    /// Whether the attacker wins with `moves`.
    pub(super) fn wins(self, moves: u32) -> Option<bool> {
        (moves < self.least || moves >= self.most).then_some(moves >= self.most)
    }

    /// Stands for the work that it took.
    const fn depth(self) -> u32 {
        if self.most == NEVER { self.least } else { self.most }
    }
}

pub(super) struct Table<'a> {
    slots: &'a mut [Slot],
    /// The slots in use: 0 or a power of two, which grows with the entries.
    len: usize,
    entries: usize,
}

fn hash(key: u64) -> usize {
    let mixed = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as usize
}

const fn key_of(entry: u64) -> u64 {
    entry >> (2 * BOUND_BITS)
}

impl<'a> Table<'a> {
    /// Takes over `slots`, whatever they hold. Only what is about to be read is cleared.
    pub(super) const fn new(slots: &'a mut [Slot]) -> Self {
        Self { slots, len: 0, entries: 0 }
    }

    /// Needs at least one slot.
    pub(super) fn open(&mut self) {
        if self.len == 0 {
            self.len = FIRST_LEN.min(1 << self.slots.len().ilog2());
            self.slots[..self.len].fill(Slot::EMPTY);
        }
    }

    /// A key is not 0.
    pub(super) fn get(&self, key: u64) -> Known {
        let Slot(bucket) = self.slots[hash(key) & (self.len - 1)];
        bucket.into_iter().find(|&entry| key_of(entry) == key).map_or(Known::NOTHING, Known::of)
    }

    pub(super) fn record(&mut self, key: u64, moves: u32, wins: bool) {
        let Known { least, most } = self.get(key);
        let (least, most) = if wins { (least, moves) } else { (moves + 1, most) };
        let Slot(bucket) = &mut self.slots[hash(key) & (self.len - 1)];
        let worth = |entry: &&mut u64| (key_of(**entry) != key, Known::of(**entry).depth());
        if let Some(entry) = bucket.iter_mut().min_by_key(worth) {
            self.entries += usize::from(*entry == 0);
            *entry = (key << BOUND_BITS | u64::from(least)) << BOUND_BITS | u64::from(most);
        }
        if self.entries > self.len && 2 * self.len <= self.slots.len() {
            self.grow();
        }
    }

    fn grow(&mut self) {
        let (old, new) = self.slots.split_at_mut(self.len);
        for (Slot(old), Slot(new)) in old.iter_mut().zip(new) {
            for (old, new) in old.iter_mut().zip(new) {
                let moves = hash(key_of(*old)) & self.len != 0;
                *new = if moves { core::mem::take(old) } else { 0 };
            }
        }
        self.len *= 2;
    }
}
