//! Turning the caller's bytes into frames and slots.

use core::mem::MaybeUninit;
use core::slice;

use matein_core::board::Frame;
use matein_core::{Slot, plane};

pub(crate) type Bytes = [MaybeUninit<u8>];

/// The bytes that hold `count` values wherever they start.
const fn room<T>(count: usize) -> usize {
    count * size_of::<T>() + align_of::<T>()
}

pub(crate) const fn for_board(within: u32) -> usize {
    room::<Frame>(Frame::needed(within))
}

pub(crate) const fn for_plane(within: u32) -> usize {
    room::<Slot>(plane::slots_needed(within))
}

/// As many copies of `value` as fit into `bytes`. Their number does not depend on the address, and
/// so neither do node counts.
pub(crate) fn fill<'a, T: Clone>(bytes: &'a mut Bytes, value: &T) -> &'a mut [T] {
    let count = bytes.len().saturating_sub(align_of::<T>()) / size_of::<T>();
    if count == 0 {
        return &mut [];
    }
    let skipped = bytes.as_ptr().addr().wrapping_neg() % align_of::<T>();
    let start = bytes[skipped..].as_mut_ptr().cast::<T>();
    // SAFETY: `start` is aligned, `count` values from there lie within `bytes`, which stay borrowed,
    // and each is written before the slice is made.
    unsafe {
        (0..count).for_each(|index| start.add(index).write(value.clone()));
        slice::from_raw_parts_mut(start, count)
    }
}
