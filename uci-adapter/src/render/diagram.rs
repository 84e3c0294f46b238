//! Diagrams in plain text. On the plane, runs of empty files and ranks are folded away.

use std::collections::BTreeSet;

use matein_core::plane::Border;
use matein_core::{Color, Piece};

use crate::game::{Game, Layer, Plane, Point, UNICORN};

/// The most files or ranks drawn, folds included, which keeps a diagram within 100 columns.
const MAX_LINES: usize = 26;
/// Up to so many empty files or ranks in a row are drawn rather than folded.
const MAX_GAP: i64 = 3;
/// Up to so many files or ranks between two borders are all drawn.
const SMALL_BOARD: u64 = 16;
const CELL: usize = 3;

/// The files or ranks to draw, ascending. `None` is a fold.
type Axis = Vec<Option<i64>>;

/// What a diagram shows.
#[derive(Clone)]
pub(super) struct Layout {
    pub(super) files: Axis,
    pub(super) ranks: Axis,
    pub(super) drawn: Vec<(Point, Piece)>,
    /// Whether the diagram ends at the border: left, right, bottom and top.
    pub(super) edges: [bool; 4],
    /// Names the pieces that do not fit, and a border that is not all drawn.
    pub(super) note: Option<String>,
}

impl Layout {
    /// If not all pieces fit, those near the `defender`'s king do.
    /// Of several planes, it is that king's.
    pub(super) fn of(game: &Game, defender: Color) -> Self {
        let mut layers = game.layers();
        let king =
            layers.iter().position(|layer| layer.pieces.iter().any(|it| is_king(it.1, defender)));
        layers.rotate_left(king.unwrap_or(0));
        let Some((layer, others)) = layers.split_first() else {
            return Self::flat(game, Vec::new(), defender);
        };
        let mut layout = Self::flat(game, layer.pieces.clone(), defender);
        if !layer.beyond.is_empty() {
            let elsewhere = others.iter().flat_map(|layer| {
                layer.pieces.iter().map(|piece| listed(game, piece, &layer.beyond))
            });
            let elsewhere = elsewhere
                .reduce(|all, next| format!("{all} {next}"))
                .map(|all| format!("Elsewhere: {all}"));
            let parts = [Some(heading(layer)), layout.note, elsewhere];
            layout.note = Some(Vec::from_iter(parts.into_iter().flatten()).join(" "));
        }
        layout
    }

    fn flat(game: &Game, mut pieces: Vec<(Point, Piece)>, defender: Color) -> Self {
        if game.is_bounded() {
            let axis: Axis = (1..=8).map(Some).collect();
            return Self {
                files: axis.clone(),
                ranks: axis,
                drawn: pieces,
                edges: [false; 4],
                note: None,
            };
        }
        let focus = pieces.iter().find(|&&(_, piece)| is_king(piece, defender)).or(pieces.first());
        let (x, y) = focus.map_or((0, 0), |&(point, _)| point);
        pieces.sort_by_key(|&(point, _)| point.0.abs_diff(x).max(point.1.abs_diff(y)));
        let border @ Border { left, right, bottom, top } =
            game.as_plane().map_or(Border::NONE, Plane::border);
        let axes = |count| {
            let files = axis(&pieces[..count], |at| at.0, [left, right]);
            [files, axis(&pieces[..count], |at| at.1, [bottom, top])]
        };
        let fits = |&count: &usize| axes(count).iter().all(|axis| axis.len() <= MAX_LINES);
        let count = (0..=pieces.len()).rev().find(fits).unwrap_or(0);
        let [files, ranks] = axes(count);
        let omitted = pieces.drain(count..).map(|piece| listed(game, &piece, &[]));
        let mut omitted: Vec<_> = omitted.collect();
        let sides = [(left, &files), (right, &files), (bottom, &ranks), (top, &ranks)];
        let edges = sides.map(|(edge, axis)| edge.is_some() && axis.contains(&edge));
        if edges != sides.map(|(edge, _)| edge.is_some()) {
            omitted.push(format!("the border {border}"));
        }
        let note = (!omitted.is_empty()).then(|| format!("Not drawn: {}", omitted.join(" ")));
        Self { files, ranks, drawn: pieces, edges, note }
    }
}

fn is_king(piece: Piece, color: Color) -> bool {
    piece.color == color && piece.role.is_royal()
}

/// A piece's code in ICN.
pub(super) fn code(game: &Game, piece: Piece) -> &'static str {
    let is_unicorn = piece.role == UNICORN && game.as_space().is_some();
    if is_unicorn { ["U", "u"][piece.color as usize] } else { piece.code() }
}

fn listed(game: &Game, &((x, y), piece): &(Point, Piece), beyond: &[i64]) -> String {
    beyond
        .iter()
        .fold(format!("{}{x},{y}", code(game, piece)), |text, next| format!("{text},{next}"))
}

/// Such as `The plane x,y,3:`.
fn heading(layer: &Layer) -> String {
    layer.beyond.iter().fold("The plane x,y".to_owned(), |text, next| format!("{text},{next}"))
        + ":"
}

/// The position in lines of text, a plane at a time. If not all pieces fit, those near the
/// `defender`'s king do.
pub fn diagram(game: &Game, defender: Color) -> String {
    // Planes that are drawn on the same files and ranks can be laid on each other.
    let frame = game
        .as_space()
        .map(|_| Layout::flat(game, game.pieces(), defender))
        .filter(|all| all.note.is_none());
    let draw = |layer: Layer| {
        let title = if layer.beyond.is_empty() { String::new() } else { heading(&layer) + "\n" };
        let layout = match &frame {
            Some(all) => Layout { drawn: layer.pieces, ..all.clone() },
            None => Layout::flat(game, layer.pieces, defender),
        };
        let footer = if game.is_bounded() {
            vec![('a'..='h').map(|file| format!("{file:>CELL$}")).collect()]
        } else {
            file_labels(&layout.files, &layout.drawn)
        };
        title
            + &grid(game, &layout, &footer)
            + &layout.note.map(|note| note + "\n").unwrap_or_default()
    };
    Vec::from_iter(game.layers().into_iter().map(draw)).join("\n")
}

/// The lines that hold a piece or touch a king, with short gaps filled, up to the `border`.
fn axis(pieces: &[(Point, Piece)], coordinate: fn(Point) -> i64, border: [Option<i64>; 2]) -> Axis {
    if let [Some(least), Some(most)] = border
        && most.abs_diff(least) < SMALL_BOARD
    {
        return (least..=most).map(Some).collect();
    }
    let around = |&(point, piece): &(Point, Piece)| {
        let margin = i64::from(piece.role.is_royal());
        coordinate(point) - margin..=coordinate(point) + margin
    };
    let inside = border[0].unwrap_or(i64::MIN)..=border[1].unwrap_or(i64::MAX);
    let mut lines: BTreeSet<_> = pieces.iter().flat_map(around).collect();
    lines.retain(|line| inside.contains(line));
    for edge in border.into_iter().flatten() {
        let near = edge.saturating_sub(MAX_GAP + 1)..=edge.saturating_add(MAX_GAP + 1);
        if lines.range(near).next().is_some() {
            lines.insert(edge);
        }
    }
    let mut axis = Axis::new();
    for line in lines {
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

fn grid(game: &Game, layout: &Layout, footer: &[String]) -> String {
    let Layout { files, ranks, drawn: pieces, edges: [left, right, bottom, top], .. } = layout;
    let margin = ranks.iter().map(|&rank| label(rank).len()).max().unwrap_or(0) + 2;
    let cell = |point: Option<Point>| {
        let piece = pieces.iter().find(|&&(at, _)| Some(at) == point);
        let sign =
            piece.map_or(if point.is_some() { "." } else { "~" }, |&(_, piece)| code(game, piece));
        format!("{sign:>CELL$}")
    };
    let framed = |cells: String, [before, after]: [&str; 2]| {
        format!("{}{cells}{}", if *left { before } else { "" }, if *right { after } else { "" })
    };
    let rows = ranks.iter().rev().map(|&rank| {
        let cells = files.iter().map(|file| cell(file.zip(rank))).collect();
        (label(rank), framed(cells, [" |", "  |"]))
    });
    let wall = (String::new(), framed("-".repeat(CELL * files.len()), [" +", "--+"]));
    let rows = top.then(|| wall.clone()).into_iter().chain(rows).chain(bottom.then_some(wall));
    let rows =
        rows.chain(footer.iter().map(|row| (String::new(), framed(row.clone(), ["  ", ""]))));
    rows.map(|(label, cells)| format!("{label:>margin$}{cells}\n")).collect()
}
