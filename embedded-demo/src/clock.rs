//! Milliseconds since the start. They wrap round after 49 days.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The milliseconds between two interrupts of the timer.
pub(crate) const TICK: u32 = 10;

static NOW: AtomicU32 = AtomicU32::new(0);

/// Only the timer's interrupt writes, so a Cortex-M0 needs no atomic addition.
pub(crate) fn tick() {
    NOW.store(now().wrapping_add(TICK), Relaxed);
}

pub(crate) fn now() -> u32 {
    NOW.load(Relaxed)
}
