//! The memory that is lent to the core, and how many threads it serves.

use std::sync::LazyLock;
use std::{fs, thread};

use matein_core::Slot;

use crate::error::Error;

pub(crate) const MAX_THREADS: u32 = 256;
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
    let most = FREE_THREADS.saturating_add(megabytes).min(THREADS_PER_CORE * *CORES);
    threads.clamp(1, most.min(MAX_THREADS))
}

/// The bytes that `threads` may use together, beside the lent memory.
pub(super) fn working_bytes(threads: u32) -> usize {
    threads.max(FREE_THREADS) as usize * THREAD_BYTES
}

/// Allocates the slots to lend to `threads`, in equal `shares`, and touches them all, so that no
/// search waits for a page.
pub(crate) fn allocate(megabytes: u32, threads: u32, shares: u32) -> Result<Vec<Vec<Slot>>, Error> {
    let free = obtainable_bytes(|path| fs::read_to_string(path).ok()).map(|bytes| bytes >> 20);
    if free.is_some_and(|free| u64::from(megabytes) > free) {
        return Err(Error::Memory { megabytes, free });
    }
    let reserved = working_bytes(affordable(threads, megabytes)) - working_bytes(FREE_THREADS);
    let count = ((u64::from(megabytes) << 20) - reserved as u64) / size_of::<Slot>() as u64;
    let share = |_| {
        let (count, mut slots) = (usize::try_from(count / u64::from(shares)).ok()?, Vec::new());
        slots.try_reserve_exact(count).ok()?;
        #[cfg(target_os = "linux")]
        prefer_huge_pages(slots.spare_capacity_mut());
        slots.resize(count, Slot::EMPTY);
        Some(slots)
    };
    (0..shares).map(share).collect::<Option<_>>().ok_or(Error::Memory { megabytes, free: None })
}

/// The free memory and swap of a Linux machine, or its container's limit if less. Linux grants
/// more than that, and then kills the process that touches it.
fn obtainable_bytes(read: impl Fn(&str) -> Option<String>) -> Option<u64> {
    let table = read("/proc/meminfo")?;
    let kilobytes = |name| -> Option<u64> {
        table.split_whitespace().skip_while(|&word| word != name).nth(1)?.parse().ok()
    };
    let free = (kilobytes("MemAvailable:")? + kilobytes("SwapFree:").unwrap_or(0)) << 10;
    let limits = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
    limits.into_iter().filter_map(|path| read(path)?.trim().parse().ok()).chain([free]).min()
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

#[cfg(test)]
mod tests {
    use super::obtainable_bytes;

    #[test]
    fn a_container_lowers_what_the_machine_has_free() {
        let machine = "MemTotal: 9 kB\nMemAvailable: 3 kB\nSwapFree: 1 kB\n";
        for (limit, bytes) in [("max\n", 4096), ("9000\n", 4096), ("1000\n", 1000)] {
            let read =
                |path: &str| Some(if path.ends_with("info") { machine } else { limit }.into());
            assert_eq!(obtainable_bytes(read), Some(bytes));
        }
        assert_eq!(obtainable_bytes(|_| None), None);
    }
}
