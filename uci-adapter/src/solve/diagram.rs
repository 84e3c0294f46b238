//! Diagrams in plain text. On the plane, runs of empty files and ranks are folded away.

use std::collections::BTreeSet;

use matein_core::{Color, Piece, Role};

use crate::geometry::{Point, Position};

/// The most files or ranks drawn, folds included, which keeps a diagram within 100 columns.
const MAX_LINES: usize = 26;
/// Up to so many empty files or ranks in a row are drawn rather than folded.
const MAX_GAP: i64 = 3;
const CELL: usize = 3;

/// The files or ranks to draw, ascending. `None` is a fold.
type Axis = Vec<Option<i64>>;

/// What a diagram shows.
pub(super) struct Layout {
    pub(super) files: Axis,
    pub(super) ranks: Axis,
    pub(super) drawn: Vec<(Point, Piece)>,
    /// Names the pieces that do not fit.
    pub(super) note: Option<String>,
}

impl Layout {
    /// If not all pieces fit, those near the `defender`'s king do.
    pub(super) fn of<P: Position>(position: &P, defender: Color) -> Self {
        let mut pieces: Vec<_> = position.pieces().collect();
        if P::BOUNDED {
            let axis: Axis = (1..=8).map(Some).collect();
            return Self { files: axis.clone(), ranks: axis, drawn: pieces, note: None };
        }
        let king = Piece { color: defender, role: Role::King };
        let focus = pieces.iter().find(|&&(_, piece)| piece == king).or(pieces.first());
        let (x, y) = focus.map_or((0, 0), |&(point, _)| point);
        pieces.sort_by_key(|&(point, _)| point.0.abs_diff(x).max(point.1.abs_diff(y)));
        let axes = |count| [axis(&pieces[..count], |at| at.0), axis(&pieces[..count], |at| at.1)];
        let fits = |&count: &usize| axes(count).iter().all(|axis| axis.len() <= MAX_LINES);
        let count = (0..=pieces.len()).rev().find(fits).unwrap_or(0);
        let [files, ranks] = axes(count);
        let omitted =
            pieces.drain(count..).map(|((x, y), piece)| format!("{}{x},{y}", piece.letter()));
        let omitted: Vec<_> = omitted.collect();
        let note = (!omitted.is_empty()).then(|| format!("Not drawn: {}", omitted.join(" ")));
        Self { files, ranks, drawn: pieces, note }
    }
}

pub(crate) fn draw<P: Position>(position: &P, defender: Color) -> String {
    let Layout { files, ranks, drawn, note } = Layout::of(position, defender);
    let footer = if P::BOUNDED {
        vec![('a'..='h').map(|file| format!("{file:>CELL$}")).collect()]
    } else {
        file_labels(&files, &drawn)
    };
    grid(&drawn, &files, &ranks, &footer) + &note.map(|note| note + "\n").unwrap_or_default()
}

/// The lines that hold a piece or touch a king, with short gaps filled.
fn axis(pieces: &[(Point, Piece)], coordinate: fn(Point) -> i64) -> Axis {
    let around = |&(point, piece): &(Point, Piece)| {
        let margin = i64::from(piece.role == Role::King);
        coordinate(point) - margin..=coordinate(point) + margin
    };
    let mut axis = Axis::new();
    for line in pieces.iter().flat_map(around).collect::<BTreeSet<_>>() {
        match axis.last() {
            Some(&Some(last)) if line - last > MAX_GAP + 1 => axis.push(None),
            Some(&Some(last)) => axis.extend((last + 1..line).map(Some)),
            _ => {}
        }
        axis.push(Some(line));
    }
    axis
}

/// One row of numbers if they fit their cells, or else a staircase for the files that hold a piece.
fn file_labels(files: &Axis, pieces: &[(Point, Piece)]) -> Vec<String> {
    let labels: Vec<_> = files.iter().map(|&file| label(file)).collect();
    if labels.iter().all(|label| label.len() < CELL) {
        return vec![labels.iter().map(|label| format!("{label:>CELL$}")).collect()];
    }
    let is_held = |column: usize| pieces.iter().any(|&((x, _), _)| Some(x) == files[column]);
    let step = |end| {
        let posts = (0..end).map(|column| if is_held(column) { "  |" } else { "   " });
        format!("{}  {}", posts.collect::<String>(), labels[end])
    };
    (0..files.len()).rev().filter(|&column| is_held(column)).map(step).collect()
}

fn label(line: Option<i64>) -> String {
    line.map(|line| line.to_string()).unwrap_or_default()
}

fn grid(pieces: &[(Point, Piece)], files: &Axis, ranks: &Axis, footer: &[String]) -> String {
    let margin = ranks.iter().map(|&rank| label(rank).len()).max().unwrap_or(0) + 2;
    let cell = |point: Option<Point>| {
        let piece = pieces.iter().find(|&&(at, _)| Some(at) == point);
        let sign =
            piece.map_or(if point.is_some() { '.' } else { '~' }, |(_, piece)| piece.letter());
        format!("{sign:>CELL$}")
    };
    let rows = ranks.iter().rev().map(|&rank| {
        (label(rank), files.iter().map(|file| cell(file.zip(rank))).collect::<String>())
    });
    let rows = rows.chain(footer.iter().map(|row| (String::new(), row.clone())));
    rows.map(|(label, cells)| format!("{label:>margin$}{cells}\n")).collect()
}
