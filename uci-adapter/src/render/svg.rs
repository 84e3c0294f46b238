//! Diagrams as SVG, with the files and ranks of the diagram in text.

use std::fmt::Write;

use matein_core::{Color, Piece, Role};

use super::diagram::{Layout, code};
use super::words::{side, summary};
use crate::game::{Game, Point};
use crate::read::Problem;
use crate::solver::Answer;

const CELL: usize = 48;
/// The width of a character and the height of a line, in the captions' monospaced font.
const LETTER: usize = 8;
const LINE: usize = 18;

/// The diagram, with the problem's name and the verdict below it.
pub fn svg(problem: &Problem, answer: &Answer) -> String {
    let (mover, verdict) = (side(problem.game.side_to_move()), answer.verdict());
    let finding = format!("{mover} to move. {}", summary(answer));
    let credits = problem.credits().map(|(_, text)| text.to_owned());
    let captions: Vec<_> = problem.id.iter().cloned().chain(credits).chain([finding]).collect();
    draw(&problem.game, !verdict.attacker(), &captions)
}

/// Draws a position, with `captions` below it.
pub(super) fn draw(game: &Game, defender: Color, captions: &[String]) -> String {
    let Layout { files, ranks, drawn, edges, note } = Layout::of(game, defender);
    let label = |line: Option<i64>| line.map_or("…".to_owned(), |line| line.to_string());
    let file_label = |file: Option<i64>| match file {
        Some(file) if game.is_bounded() => char::from(b'a' + file as u8 - 1).to_string(),
        _ => label(file),
    };
    let longest = |labels: &mut dyn Iterator<Item = String>| {
        labels.map(|label| label.chars().count() * LETTER).max().unwrap_or(0)
    };
    let left = longest(&mut ranks.iter().copied().map(label)) + LINE;
    let file_width = longest(&mut files.iter().copied().map(file_label));
    let upright = file_width < CELL;
    let bottom = LETTER + ranks.len() * CELL;

    let mut body = String::new();
    for (row, &rank) in ranks.iter().rev().enumerate() {
        let y = LETTER + row * CELL;
        text(&mut body, (left - 6, y + CELL / 2 + 5), r#" text-anchor="end""#, &label(rank));
        for (column, &file) in files.iter().enumerate() {
            let (x, point) = (left + column * CELL, file.zip(rank));
            let piece = drawn.iter().find(|&&(at, _)| Some(at) == point);
            square(&mut body, (x, y), point, piece.map(|&(_, piece)| (piece, code(game, piece))));
        }
    }
    let (right, top) = (left + files.len() * CELL, LETTER);
    let [across, up] = [format!("H{right}"), format!("V{top}")];
    let walls =
        [(left, bottom, &up), (right, bottom, &up), (left, bottom, &across), (left, top, &across)];
    for (_, (x, y, line)) in edges.into_iter().zip(walls).filter(|&(is_edge, _)| is_edge) {
        _ = writeln!(body, r#"<path d="M{x} {y}{line}" stroke="black" stroke-width="4"/>"#);
    }
    for (column, &file) in files.iter().enumerate() {
        let (x, y) = (left + column * CELL + CELL / 2, bottom + LINE);
        let style = if upright {
            r#" text-anchor="middle""#.to_owned()
        } else {
            format!(r#" transform="rotate(90 {x} {y})""#)
        };
        text(&mut body, (x, y), &style, &file_label(file));
    }

    let mut width = left + files.len().max(8) * CELL;
    let mut y = bottom + LINE + if upright { LETTER } else { file_width };
    let paragraphs = captions.iter().cloned().chain(note);
    for paragraph in paragraphs {
        for line in textwrap::wrap(&paragraph, (width - left) / LETTER) {
            y += LINE;
            text(&mut body, (left, y), "", &line);
        }
    }
    (width, y) = (width + LINE, y + LINE);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {y}\" width=\"{width}\" \
         height=\"{y}\" font-family=\"monospace\" font-size=\"13\" role=\"img\">\n\
         <title>{}</title>\n<desc>{}</desc>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{body}</svg>\n",
        escaped(&captions.join(" ")),
        escaped(&game.to_string()),
    )
}

/// A square with its piece. Without a `point` it stands for a run of empty ones.
fn square(
    body: &mut String,
    (x, y): (usize, usize),
    point: Option<Point>,
    piece: Option<(Piece, &str)>,
) {
    let fill = match point {
        Some((file, rank)) if (file ^ rank) & 1 == 0 => "#b58863",
        Some(_) => "#f0d9b5",
        None => "#eeeeee",
    };
    _ = writeln!(body, r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{fill}"/>"#);
    let Some((piece @ Piece { color, role }, code)) = piece else { return };
    // The solid glyphs serve both sides. The selector keeps the pawn from turning into an emoji.
    let glyph = match role {
        Role::King => "♚",
        Role::Queen => "♛",
        Role::Rook => "♜",
        Role::Bishop => "♝",
        Role::Knight => "♞",
        Role::Pawn => "♟\u{fe0e}",
        _ => return disc(body, (x + CELL / 2, y + CELL / 2), piece, code),
    };
    let outline = if color == Color::White { r#" stroke="black""# } else { "" };
    let style = format!(
        r#" font-size="42" font-family="serif" text-anchor="middle" fill="{color}"{outline} aria-label="{color} {role}""#
    );
    text(body, (x + CELL / 2, y + CELL - 9), &style, glyph);
}

/// A piece that has no glyph, as its code on a disc of its side's colour.
fn disc(body: &mut String, (x, y): (usize, usize), piece: Piece, code: &str) {
    let label =
        if code == piece.code() { piece.to_string() } else { format!("{} unicorn", piece.color) };
    let (fill, ink) = match piece.color {
        _ if piece.role.is_neutral() => ("gray", "white"),
        Color::White => ("white", "black"),
        Color::Black => ("black", "white"),
    };
    _ = writeln!(body, r#"<circle cx="{x}" cy="{y}" r="19" fill="{fill}" stroke="black"/>"#);
    let style =
        format!(r#" font-size="20" text-anchor="middle" fill="{ink}" aria-label="{label}""#);
    text(body, (x, y + 7), &style, code);
}

fn text(body: &mut String, (x, y): (usize, usize), style: &str, words: &str) {
    _ = writeln!(body, r#"<text x="{x}" y="{y}"{style}>{}</text>"#, escaped(words));
}

/// Text that XML can hold, and takes for nothing but text.
pub(super) fn escaped(text: &str) -> String {
    let forbidden = |sign: char| sign.is_control() || matches!(sign, '\u{fffe}' | '\u{ffff}');
    text.replace(forbidden, "?").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
