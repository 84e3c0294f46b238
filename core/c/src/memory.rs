//! Turning the caller's bytes into frames and slots.

use core::mem::MaybeUninit;
use core::slice;

use matein_core::board::{Cache, Frame};
use matein_core::{Slot, plane};

use crate::failure::Failure;

pub(crate) type Bytes = [MaybeUninit<u8>];

/// The bytes that hold `count` values wherever they start.
pub(crate) const fn room<T>(count: usize) -> usize {
    count.saturating_mul(size_of::<T>()).saturating_add(align_of::<T>())
}

pub(crate) const fn for_board(within: u32) -> usize {
    room::<Frame>(Frame::needed(within))
}

pub(crate) const fn for_plane(within: u32) -> usize {
    room::<Slot>(plane::slots_needed(within))
}

pub(crate) fn require(needed: usize, memory: &Bytes) -> Result<(), Failure<'static>> {
    let lent = memory.len();
    if lent < needed { Err(Failure::Memory { needed, lent }) } else { Ok(()) }
}

/// # Safety
/// `start` is null, or points to `size` bytes that nothing else uses during `'a`.
pub(crate) unsafe fn lent<'a, T>(start: *mut T, size: usize) -> &'a mut Bytes {
    if start.is_null() {
        return &mut [];
    }
    // SAFETY: as the caller promises. The bytes need not be initialised.
    unsafe { slice::from_raw_parts_mut(start.cast(), size) }
}

/// An empty cache that lies in `bytes` together with its slots, if there is room for it.
pub(crate) fn cache(bytes: &mut Bytes) -> Option<&mut Cache<'_>> {
    let (head, slots) = bytes.split_at_mut_checked(room::<Cache<'_>>(1))?;
    Some(aligned(head)[0].write(Cache::new(fill(slots, &Slot::EMPTY))))
}

/// As many copies of `value` as fit into `bytes`.
pub(crate) fn fill<'a, T: Clone>(bytes: &'a mut Bytes, value: &T) -> &'a mut [T] {
    let places = aligned(bytes);
    for place in &mut *places {
        place.write(value.clone());
    }
    // SAFETY: each has just been written.
    unsafe { places.assume_init_mut() }
}

/// Room for values. Their number does not depend on the address, and so neither do node counts.
fn aligned<T>(bytes: &mut Bytes) -> &mut [MaybeUninit<T>] {
    let count = bytes.len().saturating_sub(align_of::<T>()) / size_of::<T>();
    if count == 0 {
        return &mut [];
    }
    let skipped = bytes.as_ptr().addr().wrapping_neg() % align_of::<T>();
    // SAFETY: the start is aligned, and `count` values from there lie within `bytes`, which stay
    // borrowed.
    unsafe { slice::from_raw_parts_mut(bytes[skipped..].as_mut_ptr().cast(), count) }
}
