//! The memory that is lent to the core, and how many threads it serves.

use std::sync::LazyLock;
use std::thread;

use anyhow::{Result, anyhow};
use matein_core::Slot;

/// The size of `Hash` and `--hash`, in MiB, unless the user sets it.
pub(crate) const DEFAULT_MEGABYTES: u32 = 128;
pub(crate) const MAX_MEGABYTES: u32 = 1 << 22;

/// What a thread may use for its stack and frames, on average.
const THREAD_BYTES: usize = 512 << 10;
/// So many threads fit beside the hash. The working memory of any more is taken out of it.
const FREE_THREADS: u32 = 16;
/// With more, the thread that watches the clock would wait too long for its turn.
const THREADS_PER_CORE: u32 = 4;

/// As many of `threads` as leave half of the hash to lend, and do not crowd the cores.
pub(crate) fn affordable(threads: u32, megabytes: u32) -> u32 {
    static CORES: LazyLock<u32> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, |cores| cores.get() as u32));
    threads.min(FREE_THREADS + megabytes).min(THREADS_PER_CORE * *CORES)
}

/// The bytes that `threads` may use together, beside the lent memory.
pub(crate) fn working_bytes(threads: u32) -> usize {
    threads.max(FREE_THREADS) as usize * THREAD_BYTES
}

/// Allocates the slots to lend to `threads`, and touches them all, so that no search waits for a
/// page.
pub(crate) fn allocate(megabytes: u32, threads: u32) -> Result<Vec<Slot>> {
    let refused = || anyhow!("the system refuses {megabytes} MB for the hash");
    let reserved = working_bytes(affordable(threads, megabytes)) - working_bytes(FREE_THREADS);
    let count = ((u64::from(megabytes) << 20) - reserved as u64) / size_of::<Slot>() as u64;
    let count = usize::try_from(count).map_err(|_| refused())?;
    let mut slots = Vec::new();
    slots.try_reserve_exact(count).map_err(|_| refused())?;
    #[cfg(target_os = "linux")]
    prefer_huge_pages(slots.spare_capacity_mut());
    slots.resize(count, Slot::EMPTY);
    Ok(slots)
}

/// Huge pages are faulted in about three times as fast, and spare the TLB.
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
