//! The formats in which problems come. Each record, be it a line, a game or a table's row, becomes
//! one problem line: a position, then EPD operations.
//!
//! Nothing here uses the rest of the executable, so a fuzz target can include this module by path.

mod game;
mod icn;
mod lines;
mod pgn;
mod position;
mod sequence;
mod stated;
mod statement;
mod table;
mod text;

use std::collections::VecDeque;
use std::io;

pub use game::At;
use icn::{Icn, Sorted};
pub use lines::{Line, Lines};
use pgn::Pgn;
pub(crate) use position::is_position_not_path;
pub(crate) use sequence::{bare_move, read_move};
pub use stated::Stated;
pub(crate) use statement::Statement;
use table::Table;

/// The most lines of words that may head a file.
const MAX_TITLE: usize = 16;

/// The problem line of each record. The format is told record by record, so files may be joined.
pub(crate) struct Records<'a> {
    lines: Lines<'a>,
    icn: Icn,
    pgn: Pgn,
    table: Option<Table>,
    /// The lines of words since the start, until something else follows them.
    title: Option<Vec<Line>>,
    /// Whether the last position stood on a line of its own. Moves under it are then no game.
    after_position: bool,
    ready: VecDeque<Line>,
    ended: bool,
}

impl<'a> Records<'a> {
    pub(crate) fn new(lines: Lines<'a>, at: At) -> Self {
        Self {
            lines,
            icn: Icn::new(at),
            pgn: Pgn::new(at),
            table: None,
            title: Some(Vec::new()),
            after_position: false,
            ready: VecDeque::new(),
            ended: false,
        }
    }

    fn take_sorted(&mut self) {
        while let Some(sorted) = self.icn.sorted.pop_front() {
            match sorted {
                Sorted::Other(line) => self.take(line),
                Sorted::Game(line) => {
                    self.ready.extend(self.pgn.finish());
                    self.ready.extend(self.table.take().as_mut().and_then(Table::finish));
                    self.title = None;
                    self.ready.push_back(line);
                }
            }
        }
    }

    fn take(&mut self, line: Line) {
        if self.pgn.continues(&line, &mut self.ready)
            || self.table.as_mut().is_some_and(|table| table.takes(&line, &mut self.ready))
        {
            return;
        }
        let text = line.start();
        if pgn::starts_with_tag(text) || !self.after_position && pgn::starts_with_moves(text) {
            (self.title, self.table, self.after_position) = (None, None, false);
            self.pgn.begin(&line, &mut self.ready);
        } else if let Some(table) = Table::under(text) {
            (self.title, self.table) = (None, Some(table));
        } else if text::is_comment(text) {
        } else if let Some(mut table) = Table::of_puzzles_like(text) {
            table.takes(&line, &mut self.ready);
            (self.title, self.table) = (None, Some(table));
        } else {
            self.take_position(line);
        }
    }

    fn take_position(&mut self, line: Line) {
        let is_prose = line.text().is_ok_and(position::is_prose);
        self.after_position |= !is_prose;
        match &mut self.title {
            Some(title) if is_prose && title.len() < MAX_TITLE => title.push(line),
            // A title heads a position. Words with nothing under them are mistakes.
            title => {
                self.ready.extend(title.take().filter(|_| is_prose).into_iter().flatten());
                self.ready.push_back(line);
            }
        }
    }

    fn end(&mut self) {
        self.ended = true;
        self.icn.finish();
        self.take_sorted();
        self.ready.extend(self.title.take().into_iter().flatten());
        self.ready.extend(self.pgn.finish());
        self.ready.extend(self.table.as_mut().and_then(Table::finish));
    }
}

impl Iterator for Records<'_> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.ended {
            match self.lines.next() {
                Some(Ok(line)) => {
                    self.icn.take(line);
                    self.take_sorted();
                }
                Some(Err(error)) => return Some(Err(error)),
                None => self.end(),
            }
        }
        self.ready.pop_front().map(Ok)
    }
}
