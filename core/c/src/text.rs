//! A C string in the caller's buffer.

use core::fmt::{self, Display, Write};

use crate::memory::Bytes;

/// Like `snprintf`, it keeps what fits and counts all.
pub(crate) struct Text<'a> {
    buffer: &'a mut Bytes,
    length: usize,
}

impl<'a> Text<'a> {
    pub(crate) fn new(buffer: &'a mut Bytes) -> Self {
        Self { buffer, length: 0 }
    }

    /// Adds `word`, after a space unless it is the first.
    pub(crate) fn push(&mut self, word: &dyn Display) {
        let space = if self.length == 0 { "" } else { " " };
        _ = write!(self, "{space}{word}");
    }

    /// Adds a line, and its end.
    pub(crate) fn line(&mut self, line: fmt::Arguments<'_>) {
        _ = writeln!(self, "{line}");
    }

    pub(crate) fn replace(&mut self, text: &dyn Display) {
        self.length = 0;
        self.push(text);
    }

    /// Ends the string, and returns the length that it has when nothing is cut off.
    pub(crate) fn finish(self) -> usize {
        if let Some(last) = self.buffer.len().checked_sub(1) {
            self.buffer[last.min(self.length)].write(0);
        }
        self.length
    }
}

impl Write for Text<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for (place, byte) in self.buffer.iter_mut().skip(self.length).zip(text.bytes()) {
            place.write(byte);
        }
        self.length = self.length.saturating_add(text.len());
        Ok(())
    }
}
