//! What is known of the states of the abstract game. An entry is one word and holds the whole state.

use crate::Slot;
use crate::words::{self, Word};

/// The bits of each of an entry's two bounds: enough for any depth, or as many as a large key leaves.
const BOUND_BITS: [u32; 2] = [8, 6];
pub(super) const KEY_BITS: u32 = u64::BITS - 2 * BOUND_BITS[1];
const NEVER: u32 = u32::MAX;
pub(super) const FIRST_LEN: usize = 256;

/// The attacker loses with fewer moves than `least`, and wins with `most`.
#[derive(Clone, Copy)]
pub(super) struct Known {
    least: u32,
    most: u32,
}

impl Known {
    const NOTHING: Self = Self { least: 0, most: NEVER };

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
    bound_bits: u32,
}

fn hash(key: u64) -> usize {
    let mixed = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as usize
}

impl<'a> Table<'a> {
    /// Takes over `slots`, a power of two, whatever they hold. Only what is about to be read is
    /// cleared.
    pub(super) fn new(slots: &'a mut [Slot], key_bits: u32) -> Self {
        let bound_bits = BOUND_BITS[usize::from(key_bits + 2 * BOUND_BITS[0] > u64::BITS)];
        Self { buckets: words::share(slots), len: 0, entries: 0, bound_bits }
    }

    /// The largest bound, which stands for [`NEVER`].
    const fn mask(&self) -> u32 {
        (1 << self.bound_bits) - 1
    }

    /// Whether an entry can hold the outcome of so many moves.
    pub(super) const fn has_room_for(&self, moves: u32) -> bool {
        moves < self.mask()
    }

    const fn key_of(&self, entry: u64) -> u64 {
        entry >> (2 * self.bound_bits)
    }

    const fn known(&self, entry: u64) -> Known {
        let [least, most] = [(entry >> self.bound_bits) as u32, entry as u32];
        let most = if !most & self.mask() == 0 { NEVER } else { most & self.mask() };
        Known { least: least & self.mask(), most }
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
        entries.find(|&entry| self.key_of(entry) == key).map_or(Known::NOTHING, |it| self.known(it))
    }

    pub(super) fn record(&mut self, key: u64, moves: u32, wins: bool) {
        let Known { least, most } = self.get(key);
        let (least, most) =
            if wins { (least, most.min(moves)) } else { (least.max(moves + 1), most) };
        let worth =
            |entry: &&Word| (self.key_of(entry.get()) != key, self.known(entry.get()).depth());
        if let Some(entry) = self.bucket(key).iter().min_by_key(worth) {
            self.entries += usize::from(entry.get() == 0);
            let (bits, most) = (self.bound_bits, most & self.mask());
            entry.set((key << bits | u64::from(least)) << bits | u64::from(most));
        }
        if self.entries > self.len && self.len < self.buckets.len() {
            self.grow();
        }
    }

    fn grow(&mut self) {
        let (old, new) = self.buckets.split_at(self.len);
        for (old, new) in old.as_flattened().iter().zip(new.as_flattened()) {
            let (entry, moves) = (old.get(), hash(self.key_of(old.get())) & self.len != 0);
            old.set(if moves { 0 } else { entry });
            new.set(if moves { entry } else { 0 });
        }
        self.len *= 2;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_are_kept_up_to_the_depth_that_there_is_room_for() {
        for (key_bits, deepest) in [(48, 254), (KEY_BITS, 62)] {
            let mut slots = [Slot::EMPTY; 4];
            let mut table = Table::new(&mut slots, key_bits).opened_fully();
            assert!(table.has_room_for(deepest) && !table.has_room_for(deepest + 1));
            let [won, lost] = [(1 << key_bits) - 1, 1];
            table.record(won, deepest, true);
            table.record(lost, deepest, false);
            let wins = |key| [deepest - 1, deepest, deepest + 1].map(|n| table.get(key).wins(n));
            assert_eq!(wins(won), [None, Some(true), Some(true)]);
            assert_eq!(wins(lost), [Some(false), Some(false), None]);
        }
    }
}
