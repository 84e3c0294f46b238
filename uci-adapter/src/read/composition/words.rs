//! The words of Popeye's language, from a file's lines or from one string.

use crate::read::error::{Error, error};
use crate::read::input::Input;
use crate::read::lines::Line;
use crate::read::text;

pub(super) struct Words<'w, 'a> {
    /// The lines still to come.
    input: Option<&'w mut Input<'a>>,
    line: Line,
    /// The bytes of the line that have been read.
    at: usize,
    /// What went wrong with a line.
    pub(super) fault: Option<Error>,
}

fn is_gap(sign: char) -> bool {
    sign.is_whitespace() || matches!(sign, ';' | ',' | '\u{200b}')
}

/// What `word` stands for: the keyword that it is, or else the only one that it starts.
pub(super) fn meaning<T: Copy>(word: &str, keywords: &[(&str, T)]) -> Option<T> {
    let starts =
        |name: &str| name.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
    let mut fits = keywords.iter().filter(|(name, _)| starts(name));
    let exact = fits.clone().find(|(name, _)| name.len() == word.len());
    exact.or_else(|| fits.next().filter(|_| fits.next().is_none())).map(|&(_, meaning)| meaning)
}

/// The words of one line.
pub(super) fn split(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_gap).filter(|word| !word.is_empty())
}

impl<'w, 'a> Words<'w, 'a> {
    pub(super) fn new(line: Line, input: Option<&'w mut Input<'a>>) -> Self {
        Self { input, at: 0, fault: line.text().err(), line }
    }

    /// The number of the line that is being read.
    pub(super) fn line(&self) -> u64 {
        self.line.number
    }

    fn rest(&self) -> &str {
        &self.line.start()[self.at..]
    }

    /// The next word, on whatever line.
    pub(super) fn peek(&mut self) -> Option<&str> {
        while split(self.rest()).next().is_none() {
            (self.line, self.at) = (self.input.as_mut()?.next()?, 0);
            self.fault = self.fault.take().or(self.line.text().err());
        }
        split(self.rest()).next()
    }

    /// The word after the one that [`peek`](Self::peek) gave, if it is on the same line.
    pub(super) fn second(&self) -> Option<&str> {
        split(self.rest()).nth(1)
    }

    pub(super) fn next(&mut self) -> Option<String> {
        let word = self.peek()?.to_owned();
        self.at =
            self.line.start().len() - self.rest().trim_start_matches(is_gap).len() + word.len();
        Some(text::plain(&word))
    }

    /// Takes the next word if `read` makes something of it.
    pub(super) fn take<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let value = read(&text::plain(self.peek()?))?;
        self.next();
        Some(value)
    }

    pub(super) fn keyword<T: Copy>(&mut self, keywords: &[(&str, T)]) -> Option<T> {
        self.take(|word| meaning(word, keywords))
    }

    /// Takes the next word, which must be what `read` wants.
    pub(super) fn expect<T>(
        &mut self,
        wanted: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, Error> {
        self.take(read).ok_or_else(|| match self.peek() {
            Some(word) => error!(Syntax, "expected {wanted}, not '{}'", text::excerpt(word)),
            None => error!(Syntax, "expected {wanted} at the end"),
        })
    }

    pub(super) fn rest_of_line(&mut self) -> String {
        let rest = self.rest().trim_start_matches(is_gap).trim_end().to_owned();
        self.at = self.line.start().len();
        rest
    }

    /// Gives the input back what has not been read.
    pub(super) fn finish(self) {
        let rest = self.line.rest(self.rest());
        if let Some(input) = self.input.filter(|_| split(rest.start()).next().is_some()) {
            input.put_back(rest);
        }
    }
}
