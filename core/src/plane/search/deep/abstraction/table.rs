//! What is known of the states of the abstract game. An entry is one word and holds the whole state.

use crate::Slot;
use crate::words::{self, Word};

const BOUND_BITS: u32 = 6;
const NEVER: u32 = (1 << BOUND_BITS) - 1;
pub(super) const KEY_BITS: u32 = u64::BITS - 2 * BOUND_BITS;
pub(super) const FIRST_LEN: usize = 256;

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

/// A bucket is four entries. Threads that share them may undo each other's work, but an entry is
/// written at once and so is always true.
#[derive(Clone, Copy)]
pub(in crate::plane) struct Table<'a> {
    buckets: &'a [[Word; 4]],
    /// The buckets in use: 0 or a power of two, which grows with the entries.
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
    /// Takes over `slots`, a power of two, whatever they hold. Only what is about to be read is
    /// cleared.
    pub(super) fn new(slots: &'a mut [Slot]) -> Self {
        Self { buckets: words::share(slots), len: 0, entries: 0 }
    }

    /// Clears all of it, after which each thread may work on a copy.
    pub(in crate::plane) fn opened_fully(mut self) -> Self {
        self.open(self.buckets.len());
        self
    }

    pub(super) fn open(&mut self, len: usize) {
        if self.len == 0 {
            self.len = len.min(self.buckets.len());
            self.buckets[..self.len].as_flattened().iter().for_each(|entry| entry.set(0));
        }
    }

    fn bucket(&self, key: u64) -> &'a [Word; 4] {
        &self.buckets[hash(key) & (self.len - 1)]
    }

    /// A key is not 0.
    pub(super) fn get(&self, key: u64) -> Known {
        let mut entries = self.bucket(key).iter().map(Word::get);
        entries.find(|&entry| key_of(entry) == key).map_or(Known::NOTHING, Known::of)
    }

    pub(super) fn record(&mut self, key: u64, moves: u32, wins: bool) {
        let Known { least, most } = self.get(key);
        let (least, most) =
            if wins { (least, most.min(moves)) } else { (least.max(moves + 1), most) };
        let worth = |entry: &&Word| (key_of(entry.get()) != key, Known::of(entry.get()).depth());
        if let Some(entry) = self.bucket(key).iter().min_by_key(worth) {
            self.entries += usize::from(entry.get() == 0);
            entry.set((key << BOUND_BITS | u64::from(least)) << BOUND_BITS | u64::from(most));
        }
        if self.entries > self.len && self.len < self.buckets.len() {
            self.grow();
        }
    }

    fn grow(&mut self) {
        let (old, new) = self.buckets.split_at(self.len);
        for (old, new) in old.as_flattened().iter().zip(new.as_flattened()) {
            let (entry, moves) = (old.get(), hash(key_of(old.get())) & self.len != 0);
            old.set(if moves { 0 } else { entry });
            new.set(if moves { entry } else { 0 });
        }
        self.len *= 2;
    }
}
