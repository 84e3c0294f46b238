//! The finder's memory of undecided nodes: their moves, with the estimates of each.
//!
//! A hash table of whole keys points into a ring of move lists. Both forget when full, which costs
//! time only. The table starts small and doubles, so a short search touches little of the scratch.

use super::effort::{Branch, Branches};
use crate::Slot;
use crate::board::Key;
use crate::board::search::cache::Place;

/// With fewer slots than this, the longest list would not fit.
pub(in crate::board::search) const LEAST_SLOTS: usize = 512;
/// A slot of the ring holds this many branches.
const PER_SLOT: usize = 4;

// The fourth word of a table slot holds, from the lowest bit: the rest of the name (20), the
// length of the list (9), and the value that `head` had when it was written (35).
const NAME: u64 = (1 << 20) - 1;
const LENGTH_SHIFT: u32 = 20;
const START_SHIFT: u32 = 29;

/// Identifies a node exactly, within one search.
#[derive(Clone, Copy)]
pub(super) struct Name {
    key: Key,
    rest: u64,
}

impl Name {
    /// `style` is below 8. The history is left out of the tag: within one game, the key implies it.
    #[inline(always)]
    pub(super) fn new(place: &Place, depth: u8, style: usize) -> Self {
        let rest = place.tag >> 1 & 0x1ff | u32::from(depth) << 9 | (style as u32) << 17;
        Self { key: place.key, rest: rest.into() }
    }

    #[inline(always)]
    fn of(slot: &Slot) -> Self {
        let [a, b, c, state] = slot.0;
        Self { key: Key([a, b, c]), rest: state & NAME }
    }

    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        self.key == other.key && self.rest == other.rest
    }

    /// The first of the two slots that may hold the record, in a table of `size`.
    #[inline(always)]
    fn home(&self, size: usize) -> usize {
        let digest = self.key.digest() ^ self.rest.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (digest >> 32) as usize & (size - 2)
    }
}

pub(super) struct Records<'a> {
    table: &'a mut [Slot],
    /// How many slots of `table` are in use: a power of two.
    size: usize,
    added: usize,
    ring: &'a mut [Slot],
    /// How many slots have been taken from the ring in all.
    head: u64,
}

impl<'a> Records<'a> {
    pub(super) fn new(scratch: &'a mut [Slot]) -> Option<Self> {
        if scratch.len() < LEAST_SLOTS {
            return None;
        }
        let (table, ring) = scratch.split_at_mut(1 << (scratch.len() / 4).ilog2());
        let size = LEAST_SLOTS / 4;
        table[..size].fill(Slot::EMPTY);
        Some(Self { table, size, added: 0, ring, head: 0 })
    }

    /// How far the ring has moved on since the record in `slot` was written.
    #[inline(always)]
    fn age(&self, slot: &Slot) -> u64 {
        if slot.0[0] == 0 { u64::MAX } else { self.head - (slot.0[3] >> START_SHIFT) }
    }

    #[inline(always)]
    fn find(&self, name: &Name) -> Option<usize> {
        let home = name.home(self.size);
        (home..home + 2).find(|&index| Name::of(&self.table[index]).is(name))
    }

    /// Fills `branches` from the record, if there is one.
    #[inline]
    pub(super) fn load(&self, name: &Name, branches: &mut Branches) -> bool {
        let slot = self.find(name).map(|index| &self.table[index]);
        let Some(slot) = slot.filter(|slot| self.age(slot) <= self.ring.len() as u64) else {
            return false;
        };
        let start = ((slot.0[3] >> START_SHIFT) % self.ring.len() as u64) as usize;
        let length = (slot.0[3] >> LENGTH_SHIFT) as usize & 0x1ff;
        let slots = &self.ring[start..start + length.div_ceil(PER_SLOT)];
        branches.clear();
        branches
            .extend((0..length).map(|at| Branch::unpack(slots[at / PER_SLOT].0[at % PER_SLOT])));
        true
    }

    #[inline]
    pub(super) fn save(&mut self, name: &Name, branches: &[Branch]) {
        let ring = self.ring.len() as u64;
        let found = self.find(name);
        // A list is rewritten where it stands, unless the ring will soon come round to it.
        let in_place = found.map(|index| &self.table[index]).filter(|slot| {
            self.age(slot) <= ring / 2 && branches.len() as u64 <= slot.0[3] >> LENGTH_SHIFT & 0x1ff
        });
        let start = match in_place {
            Some(slot) => slot.0[3] >> START_SHIFT,
            None => self.allocate(branches.len().div_ceil(PER_SLOT) as u64),
        };
        for (slot, chunk) in
            self.ring[(start % ring) as usize..].iter_mut().zip(branches.chunks(PER_SLOT))
        {
            slot.0.iter_mut().zip(chunk).for_each(|(word, branch)| *word = branch.pack());
        }
        let index = found.unwrap_or_else(|| self.make_room(name));
        let [a, b, c] = name.key.0;
        let state = name.rest | (branches.len() as u64) << LENGTH_SHIFT | start << START_SHIFT;
        self.table[index] = Slot([a, b, c, state]);
    }

    /// Takes adjacent slots from the ring, and returns where they start.
    fn allocate(&mut self, count: u64) -> u64 {
        let ring = self.ring.len() as u64;
        if self.head % ring + count > ring {
            self.head = self.head.next_multiple_of(ring);
        }
        if self.head >> (64 - START_SHIFT) != 0 {
            self.table[..self.size].fill(Slot::EMPTY);
            self.head = 0;
        }
        self.head += count;
        self.head - count
    }

    /// The table slot for a new record: the older of its two.
    fn make_room(&mut self, name: &Name) -> usize {
        self.added += 1;
        if self.added > self.size / 4 && self.size < self.table.len() {
            let (old, new) = self.table[..2 * self.size].split_at_mut(self.size);
            for (index, (old, new)) in old.iter_mut().zip(new).enumerate() {
                let moves = Name::of(old).home(2 * self.size) != index & !1;
                *new = if moves { core::mem::replace(old, Slot::EMPTY) } else { Slot::EMPTY };
            }
            self.size *= 2;
        }
        let home = name.home(self.size);
        home + usize::from(self.age(&self.table[home + 1]) > self.age(&self.table[home]))
    }
}
