//! Tells the format record by record, so that files may be joined.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use super::composition::{self, olive, popeye};
use super::error::{Error, Result, error};
use super::input::Input;
use super::lines::{BUFFER, Line, Lines};
use super::list::{self, List, Words};
use super::options::Options;
use super::problem::Problem;
use super::table::{Row, Table};
use super::{At, Language, foreign, icn, pgn, position, tag, text};

/// One record of a source: a line, a game or a table's row.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// Its first line, or that of its fault, counted from 1.
    pub line: u64,
    /// Its problem, or why it has none. Later records are read all the same.
    pub problem: Result<Problem>,
    /// Its text, if that is one line which says all.
    text: Option<String>,
}

impl Record {
    fn new(line: u64, problem: Result<Problem>) -> Self {
        Self { line, problem, text: None }
    }

    /// The record as one line: its own text if it is one, and else [`Problem::to_line`]. It is
    /// empty for any other record that cannot be read.
    pub fn to_line(&self) -> String {
        let written = || self.problem.as_ref().map(Problem::to_line).unwrap_or_default();
        self.text.clone().unwrap_or_else(written)
    }
}

impl From<Words> for Record {
    fn from(words: Words) -> Self {
        Self::new(words.first.number, Err(words.error()))
    }
}

/// The records of a source, read as they are needed. An error of the source itself ends them.
///
/// ```
/// use matein::read::{Options, Problems};
///
/// let table = "Name,FEN,Mate in\nMorphy,kbK5/pp6/1P6/8/8/8/8/R7,2\n";
/// for record in Problems::new(table.as_bytes(), Options::default())? {
///     assert_eq!(record?.problem?.id.as_deref(), Some("Morphy"));
/// }
/// # Ok::<(), matein::read::Error>(())
/// ```
pub struct Problems<'a> {
    input: Input<'a>,
    options: Options,
    list: List,
    table: Option<Table>,
    last: Last,
    ready: VecDeque<Record>,
}

/// The kind of the last record.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Nothing,
    Position,
    Game,
    /// A problem of Popeye, after which another is announced or not.
    Popeye {
        goes_on: bool,
    },
    Olive,
    Other,
}

impl<'a> Problems<'a> {
    /// Waits for the first bytes of `reader`.
    ///
    /// # Errors
    /// If they cannot be read, or show a file that is not text.
    pub fn new(reader: impl Read + Send + 'a, options: Options) -> Result<Self> {
        let mut reader = BufReader::with_capacity(BUFFER, reader);
        if let Some(advice) = foreign::advice(reader.fill_buf()?) {
            return Err(error!(Format, "{advice}"));
        }
        let (input, list) = (Input::new(Lines::new(reader), false), List::default());
        Ok(Self { input, options, list, table: None, last: Last::Nothing, ready: VecDeque::new() })
    }

    /// Tells that the reader never keeps one waiting, so that a record may always look at the line
    /// after it. Otherwise a position is given at once if nothing more has arrived.
    #[must_use]
    pub fn stored(mut self) -> Self {
        self.input.is_patient = true;
        self
    }

    fn take(&mut self, line: Line) {
        let (number, options, text) = (line.number, self.options, line.start());
        let is_first = self.last == Last::Nothing;
        if self.last == (Last::Popeye { goes_on: true }) || popeye::starts(text) {
            let (problems, goes_on) = popeye::read(line, &mut self.input, options);
            return self.give_all(Last::Popeye { goes_on }, problems);
        } else if self.last == (Last::Popeye { goes_on: false })
            && popeye::skip_parked(text, &mut self.input)
        {
            return;
        } else if olive::starts(&line, self.last == Last::Olive, &mut self.input) {
            let problems = olive::read(&line, &mut self.input, options);
            return self.give_all(Last::Olive, problems);
        }
        match self.table.as_mut().map(|table| table.row(&line, &mut self.input)) {
            Some(Row::Problem(draft)) => {
                let problem = draft.and_then(|draft| draft.into_problem(options));
                return self.give(Last::Other, Record::new(number, problem));
            }
            Some(Row::Empty) => return,
            Some(Row::Foreign) | None => {}
        }
        if text::starts_with_board(text) && Table::of_puzzles_like(text).is_none() {
            self.take_position(&line);
        } else if self.last == Last::Game && text.trim_start().starts_with('{') {
            if let Err(error) = pgn::skip_comment(line, &mut self.input) {
                self.give(Last::Game, Record::new(number, Err(error)));
            }
        } else if let Some(game) = icn::gather(&line, &mut self.input) {
            let is_alone = game.as_deref() == Ok(text.trim()) && options.at == At::Problem;
            let draft = game.and_then(|game| icn::draft(&game, options.at));
            let record = Record::new(number, draft.and_then(|draft| draft.into_problem(options)));
            self.table = None;
            self.give(
                Last::Other,
                Record { text: is_alone.then(|| text.trim().to_owned()), ..record },
            );
        } else if tag::starts(text) || self.opens_bare_game(text) {
            let game = pgn::read(line, &mut self.input, options.at == At::Whole);
            let record = match game.into_problem(options) {
                Ok(problem) => Record::new(number, Ok(problem)),
                Err((line, error)) => Record::new(line, Err(error)),
            };
            self.table = None;
            self.give(Last::Game, record);
        } else if let Some(table) = Table::under(text) {
            self.table = Some(table);
        } else if let Some(table) = Table::of_puzzles_like(text).filter(|_| self.table.is_none()) {
            self.table = Some(table);
            self.input.put_back(line);
        } else if text::is_comment(text) {
        } else if let Some(error) = foreign::skip(text, is_first, &mut self.input) {
            self.give(Last::Other, Record::new(number, Err(error)));
        } else if self.last == Last::Position && list::is_solution(text) {
            let error =
                error!(Position, "these moves are not read as the solution of the position above");
            self.give(Last::Position, Record::new(number, Err(error)));
        } else if line.text().is_ok_and(position::is_prose) {
            self.list.take_words(line, is_first);
        } else {
            self.take_position(&line);
        }
    }

    /// Whether a game without tags starts here. Moves under a position are not one.
    fn opens_bare_game(&self, line: &str) -> bool {
        let is_broken = self.last == Last::Game && line.trim_start().starts_with('[');
        is_broken || self.last != Last::Position && pgn::starts_with_moves(line)
    }

    fn take_position(&mut self, line: &Line) {
        let is_first = self.last == Last::Nothing;
        let (problem, is_alone) = self.list.read(line, is_first, &mut self.input, self.options);
        let is_alone = is_alone && self.options.language == Language::default();
        let text = is_alone.then(|| line.start().trim().to_owned());
        self.give(Last::Position, Record { line: line.number, problem, text });
    }

    fn give_all(&mut self, kind: Last, problems: composition::Problems) {
        problems
            .into_iter()
            .for_each(|(line, problem)| self.give(kind, Record::new(line, problem)));
        (self.table, self.last) = (None, kind);
    }

    fn give(&mut self, kind: Last, record: Record) {
        self.ready.extend(self.list.stray_words(self.last == Last::Nothing).map(Record::from));
        self.ready.push_back(record);
        self.last = kind;
    }
}

impl Iterator for Problems<'_> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let Some(line) = self.input.next() else {
                self.ready.extend(self.list.words.take().map(Record::from));
                break;
            };
            self.take(line);
        }
        if let Some(error) = self.input.error.take() {
            // The record at hand may have been cut short.
            self.ready.clear();
            return Some(Err(error));
        }
        self.ready.pop_front().map(Ok)
    }
}
