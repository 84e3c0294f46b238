//! Notes on the positions of one strategy, in lent slots. A note is found only by its whole key.

use crate::Slot;

const BUCKET: usize = 2;
const FIRST_SIZE: usize = 256;

/// Only as many slots are in use as the notes need, so that a small search forgets them quickly.
pub(super) struct Notes<'a> {
    slots: &'a mut [Slot],
    size: usize,
    written: usize,
}

/// 256 bits, never all zero. With the highest one set, the third word and the 16 bits below the
/// highest 32 are the note's value. Otherwise they are part of the key.
pub(super) type Note = [u64; 4];
pub(super) const HAS_VALUE: u64 = 1 << 63;

fn key(note: Note) -> Note {
    let [a, b, _, d] = note;
    if d & HAS_VALUE == 0 { note } else { [a, b, 0, d & !0xffff_ffff] }
}

impl<'a> Notes<'a> {
    pub(super) const fn new(slots: &'a mut [Slot]) -> Self {
        Self { slots, size: 0, written: 0 }
    }

    pub(super) fn clear(&mut self) {
        (self.size, self.written) = (FIRST_SIZE.min(self.slots.len()) / BUCKET * BUCKET, 0);
        self.slots[..self.size].fill(Slot::EMPTY);
    }

    fn bucket(&self, [a, b, c, d]: Note) -> usize {
        let fold = |x: u64, y: u64| {
            let product =
                u128::from(x ^ 0x9e37_79b9_7f4a_7c15) * u128::from(y ^ 0xc2b2_ae3d_27d4_eb4f);
            product as u64 ^ (product >> 64) as u64
        };
        let digest = fold(fold(a, b), fold(c, d));
        ((u128::from(digest) * (self.size / BUCKET) as u128) >> 64) as usize * BUCKET
    }

    #[inline]
    pub(super) fn read(&self, wanted: Note) -> Option<Note> {
        let bucket = self.slots[..self.size].get(self.bucket(wanted)..)?.get(..BUCKET)?;
        bucket.iter().map(|slot| slot.0).find(|&note| key(note) == wanted)
    }

    pub(super) fn write(&mut self, note: Note) {
        self.written += 1;
        if 2 * self.written > self.size && self.size + BUCKET <= self.slots.len() {
            self.grow();
        }
        self.put(note);
    }

    /// A newer note pushes out the oldest, which costs time only.
    fn put(&mut self, note: Note) {
        let at = self.bucket(key(note));
        if let Some(bucket) = self.slots[..self.size].get_mut(at..at + BUCKET) {
            let replaced = bucket.iter().position(|slot| key(slot.0) == key(note));
            bucket.copy_within(..replaced.unwrap_or(BUCKET - 1), 1);
            bucket[0] = Slot(note);
        }
    }

    /// No note's bucket comes before its old one, so they can be moved in place from the end.
    #[cold]
    fn grow(&mut self) {
        let old = self.size;
        self.size = (4 * old).min(self.slots.len() / BUCKET * BUCKET);
        self.slots[old..self.size].fill(Slot::EMPTY);
        for at in (0..old).step_by(BUCKET).rev() {
            let bucket: [_; BUCKET] = core::array::from_fn(|index| {
                core::mem::replace(&mut self.slots[at + index], Slot::EMPTY)
            });
            bucket
                .into_iter()
                .rev()
                .filter(|&slot| slot != Slot::EMPTY)
                .for_each(|slot| self.put(slot.0));
        }
    }
}
