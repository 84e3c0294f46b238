//! What the columns of a table mean, and so what a row says.

use csv::StringRecord;

use crate::read::draft::{Draft, Opening};
use crate::read::error::{Result, error, require};
use crate::read::moves::Movetext;
use crate::read::position::{self, Start};
use crate::read::stipulation::{self, Demand, Stated};
use crate::read::{epd, text};

/// Lichess gives this theme to every longer mate too.
const LONGEST_THEME: i32 = 5;
/// What spreadsheets and data frames write for an empty cell.
const NOTHING: [&str; 9] = ["", "-", "?", "NA", "N/A", "#N/A", "NaN", "nan", "null"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Position,
    Moves,
    Keys,
    Themes,
    PuzzleId,
    Id,
    Color,
    Other,
}

struct Column {
    heading: String,
    /// The heading in lower case, without spaces.
    name: String,
    kind: Kind,
}

impl Column {
    fn named(heading: &str) -> Self {
        let name = text::letters(heading);
        let kind = match name.as_str() {
            "fen" | "epd" | "icn" | "position" | "diagram" | "forsyth" | "board" | "fenstring"
            | "startfen" | "initialfen" | "fenposition" => Kind::Position,
            "moves" | "solution" | "pv" | "line" | "mainline" => Kind::Moves,
            "key" | "keys" | "keymove" | "bm" | "bestmove" | "firstmove" => Kind::Keys,
            "themes" => Kind::Themes,
            "puzzleid" => Kind::PuzzleId,
            "id" | "name" | "title" => Kind::Id,
            "color" | "colour" | "player" | "move" => Kind::Color,
            _ => Kind::Other,
        };
        Self { heading: heading.trim().to_owned(), name, kind }
    }
}

pub(super) struct Columns(Vec<Column>);

impl Columns {
    /// The columns under these headings, if one of them holds positions.
    pub(super) fn under<'a>(headings: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let columns = Self(headings.into_iter().map(Column::named).collect());
        columns.has(Kind::Position).then_some(columns)
    }

    pub(super) fn is_position(heading: &str) -> bool {
        heading.len() < 32 && Column::named(heading).kind == Kind::Position
    }

    fn has(&self, kind: Kind) -> bool {
        self.0.iter().any(|column| column.kind == kind)
    }

    fn cells<'r>(&self, row: &'r StringRecord) -> impl Iterator<Item = (&Column, &'r str)> {
        let cells = row.iter().map(|cell| match cell.trim() {
            // Quotes after a space are not the format's own.
            quoted if cell.starts_with(' ') => quoted.trim_matches('"').trim(),
            cell => cell,
        });
        let is_filled = |&(column, cell): &(&Column, &str)| {
            !NOTHING.contains(&cell)
                || cell == "-" && matches!(&*column.name, "castling" | "enpassant" | "ep")
        };
        self.0.iter().zip(cells).filter(is_filled)
    }

    /// The cell that holds the row's position, or an attempt at one.
    pub(super) fn position<'r>(&self, row: &'r StringRecord) -> Option<&'r str> {
        let mut cells = self.cells(row).filter(|(column, _)| column.kind == Kind::Position);
        cells
            .find(|(_, cell)| text::starts_with_board(cell) || !position::is_prose(cell))
            .map(|it| it.1)
    }

    pub(super) fn draft(&self, row: &StringRecord) -> Result<Draft> {
        let words = || self.cells(row).find(|(column, _)| column.kind == Kind::Position);
        let start = self.position(row).or_else(|| Some(words()?.1));
        let start = start.ok_or_else(|| error!(Position, "the row has no position"))?;
        let mut draft = epd::draft(start)?;
        let is_lichess = self.has(Kind::PuzzleId) && self.0.iter().any(|it| it.name == "moves");
        let (mut theme, mut id) = (None, None);
        for (column, cell) in self.cells(row) {
            // Some tables count the moves under that heading.
            let is_count = || {
                column.name == "moves" && !cell.contains(char::is_alphabetic) && !cell.contains('>')
            };
            match column.kind {
                Kind::Position if cell == start => {}
                Kind::Position if text::starts_with_board(cell) => {
                    draft.warnings.push(format!(
                        "the second position, under '{}', is not solved",
                        column.heading
                    ));
                }
                Kind::Moves if is_count() && Demand::read(cell).is_ok() => draft.stipulate(cell)?,
                Kind::Moves if draft.solution.is_none() => {
                    let opening = if is_lichess { Opening::Opponent } else { Opening::Either };
                    draft.solution =
                        Some((Movetext::of(cell)?, opening)).filter(|it| it.0.len() > 0);
                }
                Kind::Keys if cell.starts_with('#') => draft.stipulate(cell)?,
                Kind::Keys => draft.keys.extend([" ", &text::plain(cell)]),
                Kind::PuzzleId => id = Some(cell),
                Kind::Id if id.is_none() => {
                    id = Some(cell);
                    draft.remarks.push(cell.to_owned());
                }
                Kind::Color if stipulation::side(cell).is_some() => draft.state_side(cell)?,
                Kind::Themes => {
                    theme = mate_theme(cell);
                    take_other(column, cell, &mut draft)?;
                }
                _ => take_other(column, cell, &mut draft)?,
            }
        }
        draft.id = id.map(str::to_owned).or(draft.id);
        let plies = draft.solution.as_ref().map(|(moves, _)| moves.len());
        require!(
            !is_lichess || plies.is_some(),
            Move,
            "the row has no moves, of which the first sets the puzzle"
        );
        let length = Stated::after(plies.unwrap_or(0).saturating_sub(1) | 1);
        let theme =
            theme.map(|it| if it.0 < LONGEST_THEME { it } else { Stated(it.0.max(length.0)) });
        draft.implied = theme.or(draft.implied);
        if row.iter().skip(self.0.len()).any(|cell| !cell.trim().is_empty()) {
            let (cells, headings) = (row.len(), self.0.len());
            draft
                .warnings
                .push(format!("the row has {cells} cells, but the header only {headings}"));
        }
        Ok(draft)
    }
}

/// Takes a cell of any other column: by its heading, or else as a tag whose words may matter.
fn take_other(column: &Column, cell: &str, draft: &mut Draft) -> Result<()> {
    if draft.take_field(&column.name, cell)? {
        return Ok(());
    }
    draft.tags.push(&column.heading, cell);
    if !cell.contains(|sign: char| sign.is_alphabetic() || sign == '#') || cell.starts_with("http")
    {
        return Ok(());
    }
    let is_open = matches!(&draft.start, Start::Fen(fen) if fen.unstated().side_to_move);
    let looks_like = match cell {
        _ if cell.starts_with('#') && Demand::read(cell).is_ok() => Some("Stipulation"),
        _ if is_open && cell.len() < 8 && stipulation::side(cell).is_some() => Some("Side"),
        _ => None,
    };
    draft.warnings.extend(looks_like.map(|heading| {
        format!("'{cell}' under '{}' is not used; it would be under '{heading}'", column.heading)
    }));
    draft.remarks.push(cell.to_owned());
    Ok(())
}

fn mate_theme(themes: &str) -> Option<Stated> {
    let mut themes = themes.split(|sign: char| !sign.is_ascii_alphanumeric());
    themes.find_map(|theme| theme.strip_prefix("mateIn")?.parse().ok()).map(Stated)
}
