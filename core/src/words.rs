//! Lent slots seen as words that threads may share, where the target has 64-bit atomics.

use crate::Slot;

#[cfg(target_has_atomic = "64")]
mod shared {
    #[cfg(not(all(test, loom)))]
    use core::sync::atomic::AtomicU64;
    use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

    // These are larger than a `u64`, so the model shares no slots, and no other test may run.
    #[cfg(all(test, loom))]
    use loom::sync::atomic::AtomicU64;

    #[derive(Debug, Default)]
    #[repr(transparent)]
    pub(crate) struct Word(AtomicU64);

    impl Word {
        #[inline(always)]
        pub(crate) fn get(&self) -> u64 {
            self.0.load(Relaxed)
        }

        #[inline(always)]
        pub(crate) fn set(&self, value: u64) {
            self.0.store(value, Release);
        }

        /// Sets `bits`, whatever other threads set meanwhile.
        #[cfg(feature = "endgames")]
        #[inline(always)]
        pub(crate) fn include(&self, bits: u64) {
            if bits & !self.get() != 0 {
                self.0.fetch_or(bits, Relaxed);
            }
        }

        /// Replaces `old` by `new`, unless another thread has changed the word meanwhile.
        #[inline(always)]
        pub(crate) fn exchange(&self, old: u64, new: u64) -> bool {
            self.0.compare_exchange(old, new, Acquire, Relaxed).is_ok()
        }
    }
}

#[cfg(not(target_has_atomic = "64"))]
mod shared {
    #[derive(Debug, Default)]
    #[repr(transparent)]
    pub(crate) struct Word(core::cell::Cell<u64>);

    impl Word {
        pub(crate) fn get(&self) -> u64 {
            self.0.get()
        }

        pub(crate) fn set(&self, value: u64) {
            self.0.set(value);
        }

        #[cfg(feature = "endgames")]
        pub(crate) fn include(&self, bits: u64) {
            self.0.set(self.0.get() | bits);
        }

        pub(crate) fn exchange(&self, old: u64, new: u64) -> bool {
            self.0.replace(new) == old
        }
    }
}

pub(crate) use shared::Word;

/// Views exclusive slots as shared ones, for as long as they are borrowed.
#[expect(unsafe_code, reason = "`AtomicU64::from_mut_slice` is not stable")]
pub(crate) fn share(slots: &mut [Slot]) -> &[[Word; 4]] {
    // SAFETY: a slot is four `u64`, aligned to 32, and a `Word` has the size and bit validity of a
    // `u64`. The exclusive borrow keeps all other access away while the view lives.
    unsafe { core::slice::from_raw_parts(slots.as_mut_ptr().cast(), slots.len()) }
}

/// Starts loading the cache line of `word`.
#[cfg(feature = "board")]
#[inline(always)]
#[cfg_attr(target_arch = "x86_64", expect(unsafe_code))]
pub(crate) fn prefetch(word: &Word) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is only a hint, and every x86-64 processor has it.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(word).cast());
    }
    let _ = word;
}

/// A number of four bytes, of which every pattern is one.
#[cfg(feature = "chase")]
pub(crate) trait Number {}
#[cfg(feature = "chase")]
impl Number for u32 {}
#[cfg(feature = "chase")]
impl Number for f32 {}

/// Views slots as numbers.
#[cfg(feature = "chase")]
#[expect(unsafe_code, reason = "without an allocator, a network has no other place")]
pub(crate) fn numbers<T: Number>(slots: &mut [Slot]) -> &mut [T] {
    // SAFETY: slots are aligned for both numbers, and neither they nor the numbers have padding or
    // an invalid pattern.
    unsafe { slots.align_to_mut().1 }
}
