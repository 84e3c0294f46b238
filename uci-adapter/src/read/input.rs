//! The lines of a source, for readers that look ahead.

use std::collections::VecDeque;

use super::error::Error;
use super::lines::{Line, Lines};

pub(super) struct Input<'a> {
    lines: Lines<'a>,
    returned: VecDeque<Line>,
    /// Whether a record that may be whole waits for the line after it. Someone who sends a line and
    /// waits for its answer would wait for ever, so on a pipe that starts only once a record has
    /// gone on after all.
    pub(super) is_patient: bool,
    has_ended: bool,
    /// What ended the lines early.
    pub(super) error: Option<Error>,
}

impl<'a> Input<'a> {
    pub(super) fn new(lines: Lines<'a>, is_patient: bool) -> Self {
        Self { lines, returned: VecDeque::new(), is_patient, has_ended: false, error: None }
    }

    pub(super) fn next(&mut self) -> Option<Line> {
        if self.has_ended || !self.returned.is_empty() {
            return self.returned.pop_front();
        }
        let line = self.lines.next().and_then(|line| line.map_err(|it| self.error = Some(it)).ok());
        self.has_ended = line.is_none();
        line
    }

    /// The next line that is not blank, if it has come or may be waited for.
    pub(super) fn following(&mut self) -> Option<Line> {
        while self.is_patient || !self.returned.is_empty() || self.lines.has_more() {
            let line = self.next()?;
            if !line.start().trim().is_empty() {
                return Some(line);
            }
        }
        None
    }

    /// Makes `line` the next one.
    pub(super) fn put_back(&mut self, line: Line) {
        self.returned.push_front(line);
    }

    pub(super) fn put_all_back(&mut self, lines: Vec<Line>) {
        lines.into_iter().rev().for_each(|line| self.put_back(line));
    }

    /// Passes over the lines up to and with the first that `is_last`.
    pub(super) fn skip_through(&mut self, is_last: impl Fn(&str) -> bool) {
        while self.next().is_some_and(|line| !is_last(line.start())) {}
    }
}
