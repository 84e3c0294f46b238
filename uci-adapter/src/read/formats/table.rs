//! Tables with a column of positions, such as the Lichess puzzle CSV, also as spreadsheets save them.

use std::collections::VecDeque;
use std::io::{Cursor, SeekFrom};

use anyhow::{Context, Result, anyhow, ensure};
use csv::{ReaderBuilder, StringRecord};

use super::lines::{Line, MAX_LINE};
use super::sequence::Sequence;
use super::stated::Stated;
use super::{position, text};

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
/// Lichess gives this theme to every longer mate too.
const LONGEST_THEME: i32 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Position,
    Moves,
    Themes,
    PuzzleId,
    Id,
    Mate,
    Other,
}

impl Column {
    fn named(heading: &str) -> Self {
        let letters = heading.chars().filter(char::is_ascii_alphanumeric);
        match letters.collect::<String>().to_ascii_lowercase().as_str() {
            "fen" | "epd" | "icn" | "position" => Self::Position,
            "moves" => Self::Moves,
            "themes" => Self::Themes,
            "puzzleid" => Self::PuzzleId,
            "id" | "name" => Self::Id,
            "mate" | "matein" | "dm" | "stipulation" => Self::Mate,
            _ => Self::Other,
        }
    }
}

pub(super) struct Table {
    columns: Vec<Column>,
    delimiter: char,
    /// Reads one row at a time, since building a reader takes longer than solving a puzzle.
    reader: csv::Reader<Cursor<Vec<u8>>>,
    /// The first line and the text of a row that has ended within quotes.
    open_row: Option<(u64, String)>,
}

impl Table {
    fn new(columns: Vec<Column>, delimiter: char) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter as u8).has_headers(false).flexible(true);
        Self { columns, delimiter, reader: builder.from_reader(Cursor::default()), open_row: None }
    }

    /// The table under a line, if that is a header with a column of positions and another.
    pub(super) fn under(line: &str) -> Option<Self> {
        if line.trim_start().starts_with(['#', '%']) && !line.starts_with("#,") {
            return None;
        }
        let is_header = |&delimiter: &char| {
            line.contains(delimiter)
                && !line.split(delimiter).any(position::starts_with_board)
                && line.split(delimiter).any(|cell| Column::named(cell) == Column::Position)
        };
        let delimiter = DELIMITERS.into_iter().find(is_header)?;
        let mut table = Self::new(Vec::new(), delimiter);
        table.columns = table.cells(line).ok()?.iter().map(Column::named).collect();
        table.columns.contains(&Column::Position).then_some(table)
    }

    /// The table of which a line is a row, if it is a Lichess puzzle that has lost its header.
    pub(super) fn of_puzzles_like(line: &str) -> Option<Self> {
        use Column::{Moves, Other, Position, PuzzleId, Themes};
        let is_puzzle = |&delimiter: &char| {
            let mut cells = line.split(delimiter).skip(1);
            cells.next().is_some_and(position::starts_with_board)
                && cells.next().is_some_and(is_uci)
        };
        let columns = [PuzzleId, Position, Moves, Other, Other, Other, Other, Themes];
        Some(Self::new(columns.into(), DELIMITERS.into_iter().find(is_puzzle)?))
    }

    /// Takes a line unless it is plainly no row.
    pub(super) fn takes(&mut self, line: &Line, ready: &mut VecDeque<Line>) -> bool {
        let text = line.start();
        let has_board = text.split(self.delimiter).any(position::starts_with_board);
        // A quote that lacks its end would otherwise swallow the rows after it.
        if has_board || self.open_row.as_ref().is_some_and(|(_, row)| row.len() > MAX_LINE) {
            ready.extend(self.finish());
        }
        let (number, row) = match self.open_row.take() {
            // Quotes in pairs leave it open, so a long cell is not parsed again for each line.
            Some((number, row)) if text.matches('"').count().is_multiple_of(2) => {
                self.open_row = Some((number, row + " " + text));
                return true;
            }
            Some((number, row)) => (number, row + " " + text),
            None if self.is_row(text, has_board) && line.text().is_ok() => {
                (line.number, text.to_owned())
            }
            None => return false,
        };
        match self.cells(&row) {
            Ok(cells) if cells.iter().next_back().is_some_and(|cell| cell.ends_with('\n')) => {
                self.open_row = Some((number, row));
            }
            cells => ready.push_back(Line::new(number, cells.and_then(|row| self.problem(&row)))),
        }
        true
    }

    fn is_row(&self, line: &str, has_board: bool) -> bool {
        if has_board {
            self.columns[0] == Column::Position || !position::starts_with_board(line)
        } else {
            let is_other = super::pgn::starts_with_tag(line) || Self::under(line).is_some();
            line.contains(self.delimiter) && !is_other && !text::is_comment(line)
        }
    }

    /// Gives up on a row that is still open.
    pub(super) fn finish(&mut self) -> Option<Line> {
        let (number, _) = self.open_row.take()?;
        Some(Line::new(number, Err(anyhow!("a quote in this row is never closed"))))
    }

    /// If a row ends within quotes, its last cell ends with a line feed.
    fn cells(&mut self, row: &str) -> Result<StringRecord> {
        let cells = self.split(row)?;
        // A spreadsheet that expects another delimiter saves each row as one quoted cell.
        let is_wrapped = row.starts_with('"') && cells.len() == 1 && !cells[0].ends_with('\n');
        if is_wrapped { self.split(&cells[0]) } else { Ok(cells) }
    }

    fn split(&mut self, row: &str) -> Result<StringRecord> {
        *self.reader.get_mut() = Cursor::new(format!("{row}\n").into_bytes());
        self.reader.seek_raw(SeekFrom::Start(0), csv::Position::new())?;
        let mut cells = StringRecord::new();
        self.reader.read_record(&mut cells)?;
        Ok(cells)
    }

    fn problem(&self, row: &StringRecord) -> Result<String> {
        let cell = |wanted| {
            let cell = row.get(self.columns.iter().position(|&column| column == wanted)?)?;
            Some(cell.trim().trim_matches('"').trim()).filter(|cell| !cell.is_empty())
        };
        let start = cell(Column::Position).context("the row has no position")?;
        let id =
            text::id_operation(cell(Column::PuzzleId).or(cell(Column::Id)).unwrap_or_default());
        // Some tables count the moves under that heading.
        let count = cell(Column::Moves).filter(|moves| moves.parse::<i32>().is_ok());
        let stated = cell(Column::Mate).or(count).map(|cell| Stated::read(&text::plain(cell)));
        let (stated, moves) =
            (stated.transpose()?, cell(Column::Moves).filter(|_| count.is_none()));
        let is_lichess =
            self.columns.contains(&Column::PuzzleId) && self.columns.contains(&Column::Moves);
        let Some(moves) = moves else {
            ensure!(!is_lichess, "the row has no moves, of which the first sets the puzzle");
            let stated = stated.map(|stated| format!(" bm {stated};"));
            return Ok(format!("{start};{}{id}", stated.unwrap_or_default()));
        };
        let mut solution = Sequence::new(start, false)?;
        text::plain(moves).split(' ').try_for_each(|word| solution.take(word))?;
        ensure!(solution.plies() > 0, "'{}' holds no move", text::excerpt(moves));
        let stated = stated.or(solution.stated);
        let is_like_lichess = stated.is_none() && solution.plies() % 2 == 0 && is_uci(moves);
        let start = if is_lichess || is_like_lichess { 1 } else { solution.lead_in(stated) };
        let theme = cell(Column::Themes).and_then(mate_theme);
        let exact_theme = theme.filter(|theme| theme.0 < LONGEST_THEME);
        let stated = stated.or(exact_theme).or(solution.mate_after(start)).or(theme);
        // A puzzle that wins something else is asked for a mate of its own length.
        let within = Stated::after((solution.plies() - start) | 1);
        Ok(solution.line(start, stated, Some(within)) + &id)
    }
}

/// Whether a cell starts with a move in UCI form.
fn is_uci(cell: &str) -> bool {
    let start = cell.trim_start_matches(|sign: char| sign == '"' || sign.is_whitespace());
    matches!(start.as_bytes(), [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', ..])
}

fn mate_theme(themes: &str) -> Option<Stated> {
    let mut themes = themes.split(|sign: char| !sign.is_ascii_alphanumeric());
    themes.find_map(|theme| theme.strip_prefix("mateIn")?.parse().ok()).map(Stated)
}
