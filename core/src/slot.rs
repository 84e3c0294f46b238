//! The unit in which callers lend memory.

/// 32 bytes of memory for a cache. The same slots serve either geometry, one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Slot(pub(crate) [u64; 4]);

const _: () = assert!(size_of::<Slot>() == 32);

impl Slot {
    /// A slot that holds nothing. All its bytes are zero.
    pub const EMPTY: Self = Self([0; 4]);
}
