//! The 64 squares.

use core::fmt;

/// A square. It displays as `e4`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on `file` (0 is a) and `rank` (0 is the first), if both are below 8.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < 8 && rank < 8 { Some(Self(rank * 8 + file)) } else { None }
    }

    /// The file, from 0 for a to 7 for h.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// The rank, from 0 for the first to 7 for the eighth.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 >> 3
    }

    /// The square numbered by the low six bits: a1 is 0, b1 is 1, h8 is 63.
    #[inline(always)]
    pub(crate) const fn at(index: u32) -> Self {
        Self(index as u8 & 63)
    }

    /// The lowest square of a set that is not empty.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) const fn first(set: u64) -> Self {
        Self::at(set.trailing_zeros())
    }

    // The mask spares table look-ups their bounds checks.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize & 63
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) const fn bit(self) -> u64 {
        1 << self.index()
    }

    /// The square `steps` further in numbering, modulo 64.
    #[inline(always)]
    pub(crate) const fn plus(self, steps: u32) -> Self {
        Self::at((self.0 as u32).wrapping_add(steps))
    }

    #[inline(always)]
    pub(crate) const fn minus(self, steps: u32) -> Self {
        self.plus(steps.wrapping_neg())
    }

    #[inline(always)]
    pub(crate) const fn on_file(self, file: u8) -> Self {
        Self(self.0 & 56 | file)
    }

    pub(crate) fn parse(text: &[u8]) -> Option<Self> {
        let &[file, rank] = text else { return None };
        Self::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'))
    }

    pub(crate) const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    pub(crate) const fn rank_digit(self) -> char {
        (b'1' + self.rank()) as char
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Write::write_char(f, self.file_letter())?;
        fmt::Write::write_char(f, self.rank_digit())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
