//! The memory that is lent to the core.

use anyhow::{Result, anyhow};
use matein_core::Slot;

/// The size of `Hash` and `--hash`, in MiB, unless the user sets it.
pub(crate) const DEFAULT_MEGABYTES: u32 = 128;
pub(crate) const MAX_MEGABYTES: u32 = 1 << 22;

/// Allocates slots and touches them all, so that no search waits for a page.
pub(crate) fn allocate(megabytes: u32) -> Result<Vec<Slot>> {
    let refused = || anyhow!("the system refuses {megabytes} MB for the hash");
    let count = u64::from(megabytes) * (1 << 20) / size_of::<Slot>() as u64;
    let count = usize::try_from(count).map_err(|_| refused())?;
    let mut slots = Vec::new();
    slots.try_reserve_exact(count).map_err(|_| refused())?;
    #[cfg(target_os = "linux")]
    prefer_huge_pages(slots.spare_capacity_mut());
    slots.resize(count, Slot::EMPTY);
    Ok(slots)
}

/// Probes land all over the cache, so with small pages nearly each one misses the TLB.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "std has no madvise")]
fn prefer_huge_pages<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies within `memory`, and this advice changes no byte of it. A
        // refusal costs only speed.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}
