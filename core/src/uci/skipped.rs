//! The unknown words that UCI has an engine pass over.

use core::fmt;

/// A run of words that [`Command::parse_with`](super::Command::parse_with) has passed over. It
/// displays as a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skipped<'a>(&'a str);

impl<'a> Skipped<'a> {
    /// The words, as they stand in the line.
    pub const fn text(&self) -> &'a str {
        self.0
    }
}

impl fmt::Display for Skipped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "skipped unknown '{}'", self.0)
    }
}

pub(super) type Warn<'w, 'a> = &'w mut dyn FnMut(Skipped<'a>);

/// Reports `text` as skipped, unless it is empty.
pub(super) fn skip<'a>(text: &'a str, warn: Warn<'_, 'a>) {
    if !text.is_empty() {
        warn(Skipped(text));
    }
}
