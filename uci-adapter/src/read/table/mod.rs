//! Tables with a column of positions, such as the Lichess puzzle CSV, also as spreadsheets save them.

mod columns;

use std::io::{Cursor, SeekFrom};

use csv::{ReaderBuilder, StringRecord};

use super::draft::Draft;
use super::error::{Result, error, require};
use super::input::Input;
use super::lines::{Line, MAX_LINE};
use super::{moves, tag, text};
use columns::Columns;

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
const LICHESS: [&str; 11] = [
    "PuzzleId",
    "FEN",
    "Moves",
    "Rating",
    "RatingDeviation",
    "Popularity",
    "NbPlays",
    "Themes",
    "GameUrl",
    "OpeningTags",
    "DailyDate",
];

pub(super) struct Table {
    columns: Columns,
    splitter: Splitter,
}

/// What a line under a header is.
pub(super) enum Row {
    Problem(Box<Result<Draft>>),
    Empty,
    /// No row: another record has begun.
    Foreign,
}

impl Table {
    /// The table under a line, if that is a header with a column of positions and another.
    pub(super) fn under(line: &str) -> Option<Self> {
        let is_comment = line.trim_start().starts_with(['#', '%'])
            && !line.strip_prefix('#').is_some_and(|rest| rest.starts_with(DELIMITERS));
        let is_header = |&delimiter: &char| {
            line.contains(delimiter)
                && !line.split(delimiter).any(text::starts_with_board)
                && line.split(delimiter).any(Columns::is_position)
        };
        let delimiter = DELIMITERS.into_iter().filter(|_| !is_comment).find(is_header)?;
        let mut splitter = Splitter::new(delimiter);
        Some(Self { columns: Columns::under(&splitter.cells(line)?)?, splitter })
    }

    /// The table of which a line is a row, if it is a Lichess puzzle that has lost its header.
    pub(super) fn of_puzzles_like(line: &str) -> Option<Self> {
        let is_puzzle = |&delimiter: &char| {
            let mut cells = line.split(delimiter).skip(1);
            cells.next().is_some_and(text::starts_with_board)
                && cells.next().is_some_and(moves::starts_with_uci)
        };
        let splitter = Splitter::new(DELIMITERS.into_iter().find(is_puzzle)?);
        Some(Self { columns: Columns::under(LICHESS)?, splitter })
    }

    /// Reads the row that starts with `line`.
    pub(super) fn row(&mut self, line: &Line, input: &mut Input<'_>) -> Row {
        let text = line.start();
        if text::is_blank(text) {
            return Row::Empty;
        } else if tag::starts(text) {
            return Row::Foreign;
        }
        let row = match self.gather(line, input) {
            Ok(row) => row,
            Err(error) => return Row::Problem(Box::new(Err(error))),
        };
        if self.columns.position(&row).is_none() {
            let is_line = text::starts_with_board(&row[0]) && text.trim_end().ends_with(';');
            if text::is_comment(text) && !row[0].trim().is_empty() {
                return Row::Empty;
            } else if row.len() == 1 || is_line || Self::under(text).is_some() {
                return Row::Foreign;
            }
        }
        Row::Problem(Box::new(self.columns.draft(&row)))
    }

    /// The cells of a row, which goes on over the next lines while a quote is open.
    fn gather(&mut self, first: &Line, input: &mut Input<'_>) -> Result<StringRecord> {
        let never_closed = || error!(Syntax, "a quote in this row is never closed");
        if let Some(row) = self.splitter.cells(first.text()?) {
            return Ok(row);
        }
        let mut row = first.start().to_owned();
        loop {
            let line = input.next().ok_or_else(never_closed)?;
            let text = line.text()?;
            // A quote that lacks its end would otherwise swallow the rows after it.
            let alone = self.splitter.cells(text).filter(|_| text.matches('"').count() % 2 == 0);
            if alone.is_some_and(|row| row.len() > 1 && self.columns.position(&row).is_some()) {
                input.put_back(line);
                return Err(never_closed());
            }
            row.extend([" ", text]);
            require!(row.len() <= MAX_LINE, Limit, "the row is longer than {MAX_LINE} bytes");
            if self.splitter.split(&format!("\"{text}")).is_some() {
                return self.splitter.cells(&row).ok_or_else(never_closed);
            }
        }
    }
}

/// Parts one row at a time with the same reader, as building one takes longer than solving a puzzle.
struct Splitter(csv::Reader<Cursor<Vec<u8>>>);

impl Splitter {
    fn new(delimiter: char) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter as u8).has_headers(false).flexible(true);
        Self(builder.from_reader(Cursor::default()))
    }

    fn cells(&mut self, row: &str) -> Option<StringRecord> {
        let cells = self.split(row)?;
        // A spreadsheet that expects another delimiter saves each row as one quoted cell.
        let is_wrapped = row.starts_with('"') && cells.len() == 1 && !cells[0].is_empty();
        if is_wrapped { self.split(&cells[0]).or(Some(cells)) } else { Some(cells) }
    }

    /// The cells, unless the row ends within quotes.
    fn split(&mut self, row: &str) -> Option<StringRecord> {
        *self.0.get_mut() = Cursor::new(format!("{row}\n").into_bytes());
        self.0.seek_raw(SeekFrom::Start(0), csv::Position::new()).ok()?;
        let mut cells = StringRecord::new();
        self.0.read_record(&mut cells).ok()?;
        let is_open = cells.iter().next_back().is_some_and(|cell| cell.ends_with('\n'));
        (!is_open).then_some(cells)
    }
}
