//! A cursor over the words of a line.

use super::skipped::{Warn, skip};

/// The part of a line that is still to be read.
pub(super) struct Words<'a>(pub(super) &'a str);

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.0.trim_ascii_start();
        let end = text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len());
        let (word, rest) = text.split_at_checked(end)?;
        self.0 = rest;
        (!word.is_empty()).then_some(word)
    }
}

impl<'a> Words<'a> {
    /// Takes the text before the first word that is among `keywords`, and leaves that word to be read.
    pub(super) fn until(&mut self, keywords: &str) -> &'a str {
        let text = self.0;
        let mut ahead = Words(text);
        while ahead.next().is_some_and(|word| !Words(keywords).any(|key| key == word)) {
            self.0 = ahead.0;
        }
        text.get(..text.len() - self.0.len()).unwrap_or_default().trim_ascii()
    }

    /// Takes the first word that is among `keywords`, and reports those before it as skipped.
    /// Without such a word it takes just the next one, for an error to name.
    pub(super) fn seek(&mut self, keywords: &str, warn: Warn<'_, 'a>) -> Option<&'a str> {
        let mut ahead = Words(self.0);
        let unknown = ahead.until(keywords);
        let Some(keyword) = ahead.next() else { return self.next() };
        skip(unknown, warn);
        *self = ahead;
        Some(keyword)
    }

    /// Takes the text before `keyword` and the text after it. Either may be empty.
    pub(super) fn around(mut self, keyword: &str) -> (&'a str, &'a str) {
        let before = self.until(keyword);
        self.next();
        (before, self.0.trim_ascii())
    }
}
