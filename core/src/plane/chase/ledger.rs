//! What is proven and estimated of placements, each under its whole key. Nothing is ever dropped.

use super::army::{Placement, Spot};
use crate::{Reason, Slot};

const FIRST_SIZE: usize = 1 << 12;

/// Who is to move.
#[derive(Clone, Copy)]
pub(super) enum Turn {
    Army = 1,
    King = 2,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub(super) estimate: f32,
    /// The moves that suffice, if that is proven.
    pub(super) distance: Option<u8>,
    /// For the king, the round of the estimate. For the army, when the distance was last made exact.
    pub(super) stamp: u8,
    /// The army's move that keeps the distance.
    pub(super) mv: [Spot; 2],
}

/// The table lies in the slots from its size to twice that, so that it can grow into the next ones.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    size: usize,
    count: usize,
}

pub(super) struct Ledger<'a> {
    pub(super) slots: &'a mut [Slot],
    pub(super) extent: &'a mut Extent,
}

pub(super) type Key = [u64; 3];

/// That of a canonical placement. It is never all zero.
#[inline(always)]
pub(super) fn key(placement: &Placement, turn: Turn) -> Key {
    let mut key = [0, 0, (turn as u64) << 48];
    for (man, at) in placement.iter().enumerate() {
        key[man / 4] |= u64::from(at.bits()) << (16 * (man % 4));
    }
    key
}

pub(super) fn placement(key: Key) -> Placement {
    core::array::from_fn(|man| Spot::from_bits((key[man / 4] >> (16 * (man % 4))) as u16))
}

impl Ledger<'_> {
    /// The slot of `key`, or the empty one where it would go.
    #[inline(always)]
    fn find(&self, key: Key) -> usize {
        let mix = |digest: u64, word: &u64| {
            (digest.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let (size, mut at) = (self.extent.size, (key.iter().fold(0, mix) >> 32) as usize);
        while ![key, [0; 3]].iter().any(|wanted| self.slots[size + at % size].0.starts_with(wanted))
        {
            at = at % size + 1;
        }
        size + at % size
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Option<Entry> {
        let [.., found, word] = self.slots[Some(self).filter(|it| it.extent.size > 0)?.find(key)].0;
        (found != 0).then(|| Entry {
            estimate: f32::from(word as u16) / 256.0,
            distance: Some((word >> 16) as u8).filter(|&distance| distance > 0),
            stamp: (word >> 24) as u8,
            mv: [32, 48].map(|shift| Spot::from_bits((word >> shift) as u16)),
        })
    }

    #[inline(always)]
    pub(super) fn put(&mut self, key: Key, entry: Entry) -> Result<(), Reason> {
        if 4 * self.extent.count >= 3 * self.extent.size {
            self.grow()?;
        }
        let [from, to] = entry.mv.map(|at| u64::from(at.bits()));
        let marks = u64::from(entry.distance.unwrap_or(0)) << 16 | u64::from(entry.stamp) << 24;
        let (at, word) = (
            self.find(key),
            u64::from((entry.estimate * 256.0) as u16) | marks | from << 32 | to << 48,
        );
        self.extent.count += usize::from(self.slots[at].0[2] == 0);
        self.slots[at] = Slot([key[0], key[1], key[2], word]);
        Ok(())
    }

    /// Takes the stamps away, so that their numbers can be used again.
    #[cold]
    pub(super) fn unstamp(&mut self) {
        let size = self.extent.size;
        self.slots[size..2 * size].iter_mut().for_each(|slot| slot.0[3] &= !(0xff << 24));
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Reason> {
        let (old, size) = (self.extent.size, FIRST_SIZE.max(2 * self.extent.size));
        self.slots.get_mut(size..2 * size).ok_or(Reason::Capacity)?.fill(Slot::EMPTY);
        self.extent.size = size;
        for index in old..2 * old {
            let slot @ Slot([a, b, c, _]) = self.slots[index];
            if c != 0 {
                self.slots[self.find([a, b, c])] = slot;
            }
        }
        Ok(())
    }
}
