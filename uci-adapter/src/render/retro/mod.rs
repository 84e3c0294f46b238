//! A retrograde analysis as text, JSON and PGN.

mod json;
mod words;

use matein_core::Color;
use serde::Serialize;
use textwrap::WordSplitter;

use super::diagram;
use super::words::{heading, printable, side};
use crate::read::{CheckOutOfTurn, Problem, quoted};
use crate::retro::Analysis;
pub(crate) use words::forced_in_words;
pub use words::texts;

const COLUMNS: usize = 100;
const PGN_COLUMNS: usize = 79;

/// The position, its diagram, and the findings in paragraphs. The last line is left open.
pub fn text(problem: &Problem, analysis: &Analysis) -> String {
    let position = analysis.position.position();
    let options = textwrap::Options::new(COLUMNS)
        .subsequent_indent("      ")
        .word_splitter(WordSplitter::NoHyphenation);
    let fold = |lines: &Vec<String>| {
        lines.iter().map(|line| textwrap::fill(line, &options)).collect::<Vec<_>>().join("\n")
    };
    let paragraphs: Vec<_> = analysis.paragraphs().iter().map(fold).collect();
    format!(
        "{}\n\n{}\n{} to move.\n{}",
        heading(analysis.position, problem),
        diagram(&position.into(), position.side_to_move()),
        side(position.side_to_move()),
        paragraphs.join("\n\n"),
    )
}

/// The findings, one a line.
pub fn findings(analysis: &Analysis) -> Vec<String> {
    analysis.paragraphs().concat().iter().map(|line| line.trim_start().to_owned()).collect()
}

/// The object that `matein retro --json` prints for the position on a `line` of its input.
pub fn json(line: u64, problem: &Problem, analysis: &Analysis) -> impl Serialize {
    json::Object::new(line, problem, analysis)
}

/// The game that proves the position legal, if one was found. The last line is left open.
pub fn pgn(problem: &Problem, analysis: &Analysis) -> Option<String> {
    let game = analysis.game.as_ref()?;
    let end = game.moves.iter().try_fold(game.start, |now, next| now.play(next.played()).ok())?;
    let result = match end.winner() {
        Some(Color::White) => "1-0",
        Some(Color::Black) => "0-1",
        None if end.is_stalemate() => "1/2-1/2",
        None => "*",
    };
    let (start, end) = (analysis.start().map(|start| start.to_string()), end.to_string());
    let mut tags = vec![("Event", problem.id.as_deref().unwrap_or("?")), ("Site", "?")];
    tags.extend([("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")]);
    tags.push(("Result", result));
    if let Some(start) = &start {
        tags.extend([("SetUp", "1"), ("FEN", start)]);
        tags.extend(
            (!start.starts_with("rnbqkbnr/") || !start.contains("/RNBQKBNR "))
                .then_some(("Variant", "Chess960")),
        );
    }
    tags.push(("CurrentPosition", &end));
    let tag = |(name, value)| format!("[{name} {}]\n", printable(&quoted(value)));
    let options = textwrap::Options::new(PGN_COLUMNS).word_splitter(WordSplitter::NoHyphenation);
    let moves = textwrap::fill(format!("{} {result}", analysis.movetext()).trim_start(), options);
    Some(format!("{}\n{moves}", tags.into_iter().map(tag).collect::<String>()))
}

/// What [`text`] is for a position in which the side that waits is in check.
pub fn text_out_of_turn(check: &CheckOutOfTurn) -> String {
    let name = check.id.as_ref().map(|id| format!(" ({})", printable(id)));
    format!("{}{}\n\nIllegal: {}.", printable(&check.fen), name.unwrap_or_default(), flaw(check))
}

/// What [`json`] is for such a position.
pub fn json_out_of_turn(line: u64, check: &CheckOutOfTurn) -> impl Serialize {
    json::Object::out_of_turn(line, check)
}

fn flaw(check: &CheckOutOfTurn) -> String {
    format!("{} is in check but not to move", side(check.side))
}
