//! The input, cut into records: lines of UCI, or frames in binary mode.
//!
//! A search looks ahead for the records that concern it, and passes over the others, which wait
//! here for their turn.

use heapless::Vec;

use crate::chip::LONGEST;
use crate::serial;

/// Room for `stop` and a few short lines behind the longest record.
const SPARE: usize = 96;

pub(crate) struct Inbox {
    bytes: Vec<u8, { LONGEST + SPARE }>,
    /// Where the current record starts. Those before it have been passed over.
    start: usize,
    /// How far it has been read.
    end: usize,
    #[cfg(feature = "binary")]
    pub(crate) binary: bool,
}

impl Inbox {
    pub(crate) const fn new() -> Self {
        Self {
            bytes: Vec::new(),
            start: 0,
            end: 0,
            #[cfg(feature = "binary")]
            binary: false,
        }
    }

    fn ends_record(&self, byte: u8) -> bool {
        #[cfg(feature = "binary")]
        if self.binary {
            return byte == 0;
        }
        matches!(byte, b'\n' | b'\r')
    }

    /// Takes in what has come, and tells whether the current record is complete.
    pub(crate) fn is_ready(&mut self) -> bool {
        loop {
            match self.bytes.get(self.end) {
                Some(&byte) if self.ends_record(byte) => return true,
                Some(_) => self.end += 1,
                None => {
                    self.end = self.end.min(self.start + LONGEST + 1);
                    self.bytes.truncate(self.end);
                    let byte = if self.bytes.is_full() { None } else { serial::receive() };
                    let Some(byte) = byte else { return false };
                    _ = self.bytes.push(byte);
                }
            }
        }
    }

    /// The current record. One of more than [`LONGEST`] bytes has lost its end.
    pub(crate) fn record(&mut self) -> &mut [u8] {
        &mut self.bytes[self.start..self.end]
    }

    pub(crate) fn remove(&mut self) {
        self.bytes.drain(self.start..self.end + 1);
        self.end = self.start;
    }

    /// Leaves the current record for later.
    pub(crate) fn pass(&mut self) {
        self.end += 1;
        self.start = self.end;
    }

    /// Makes the oldest record the current one.
    pub(crate) fn rewind(&mut self) {
        (self.start, self.end) = (0, 0);
    }

    pub(crate) fn is_full(&self) -> bool {
        self.bytes.is_full()
    }
}
