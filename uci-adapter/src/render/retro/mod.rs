//! A retrograde analysis as text and as JSON.

mod json;
mod words;

use serde::Serialize;

use super::diagram;
use super::words::{heading, side};
use crate::read::Problem;
use crate::retro::Analysis;
pub use words::texts;

const COLUMNS: usize = 100;

/// The position, its diagram, and the findings in paragraphs. The last line is left open.
pub fn text(problem: &Problem, analysis: &Analysis) -> String {
    let position = analysis.position.position();
    let options = textwrap::Options::new(COLUMNS).subsequent_indent("      ");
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
