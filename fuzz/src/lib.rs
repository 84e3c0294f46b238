//! Turns a fuzzer's bytes into positions and games, so that a small change of the bytes is a small
//! change on the board.

pub mod board;
pub mod net;
pub mod plane;
pub mod solver;

/// The input, read as a series of choices. Past its end every choice is the first.
pub struct Choices<'a>(pub &'a [u8]);

impl Choices<'_> {
    /// Whether the input is used up.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A number below `count`, which is from 1 to 65,536.
    pub fn below(&mut self, count: usize) -> usize {
        let mut byte = || self.0.split_off_first().map_or(0, |&byte| usize::from(byte));
        let low = byte();
        (if count > 256 { low + 256 * byte() } else { low }) % count
    }

    /// A number from `-radius` to `radius`. The first choice is 0.
    pub fn around_zero(&mut self, radius: usize) -> i64 {
        let index = self.below(2 * radius + 1) as i64;
        if index % 2 == 0 { index / 2 } else { -index / 2 - 1 }
    }

    /// Yes or no.
    pub fn flag(&mut self) -> bool {
        self.below(2) == 1
    }

    /// One of `options`, which is not empty.
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}
