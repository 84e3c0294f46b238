//! A problem on one line: a FEN or an ICN, then EPD operations.

mod operations;
mod write;

use std::str::FromStr;

use super::draft::Draft;
use super::error::{Error, Result, error, require};
use super::options::Options;
use super::position::{self, Fen, Form, Start};
use super::problem::Problem;
use super::text::{self, excerpt};

/// What a line says.
pub(super) fn draft(line: &str) -> Result<Draft> {
    require!(
        !ends_in_cell(line),
        Syntax,
        "a number follows the position after a tab: give the table a header, such as 'FEN<tab>Mate in'"
    );
    let line = text::plain_outside_strings(&text::unquoted(line));
    let line = position::unlinked(&line).unwrap_or(line);
    require!(
        !text::is_numbered_board(&line),
        Syntax,
        "put a stipulation after the position, and a number before it as '2.'"
    );
    let bare = position::without_label(&line);
    let (caption, bare) = position::split_caption(bare).unwrap_or(("", bare));
    let bare = bare.trim_start();
    let form = position::form(bare)
        .ok_or_else(|| error!(Position, "'{}' is neither a FEN nor an ICN", excerpt(&line)))?;
    let (given, rest) = position::split(bare, form);
    let mut draft = Draft::new(match form {
        Form::Initial => Start::Initial,
        Form::Fen => Start::Fen(Fen::read(given)?),
        Form::Icn => Start::Icn(given.to_owned()),
    });
    operations::read(rest, &mut draft)?;
    if !caption.is_empty() && !operations::take_words(caption, &mut draft)? {
        draft.id.get_or_insert_with(|| caption.trim().to_owned());
    }
    Ok(draft)
}

/// Whether a FEN without counters is followed by a table's cell that could be taken for one.
fn ends_in_cell(line: &str) -> bool {
    let mut cells = line.trim().split('\t');
    let is_short = |fen: &str| (2..=5).contains(&fen.split_whitespace().count());
    cells.next().is_some_and(|fen| text::starts_with_board(fen) && is_short(fen))
        && cells.next().is_some_and(|cell| cell.trim().parse::<u32>().is_ok())
}

impl Problem {
    /// Reads one line: a FEN or an ICN, then EPD operations.
    ///
    /// # Errors
    /// If the line is no problem.
    pub fn from_line(line: &str, options: Options) -> Result<Self> {
        draft(line)?.into_problem(options)
    }
}

/// Reads one line with the default [`Options`].
impl FromStr for Problem {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        Self::from_line(line, Options::default())
    }
}
