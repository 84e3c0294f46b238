//! Answers `go retro`.

use anyhow::{Context, Result};
use matein::Solver;
use matein::render::retro::{findings, texts};
use matein::retro::{Analysis, Question, RetroPosition};
use matein::uci::Go;

use super::control::Control;
use super::output::{complain, say};
use crate::commands::retro::{MEGABYTES, NEEDS_BOARD};

/// Prints the analysis in words, and then the last moves for programs.
pub(super) fn answer(
    position: Option<RetroPosition>,
    plies: u32,
    go: &Go<'_>,
    control: &mut Control<'_>,
) {
    match analyse(position, plies, go, control) {
        Ok(analysis) => {
            control.nodes = analysis.nodes();
            for line in findings(&analysis) {
                say(format_args!("info string retro {line}"));
            }
            let list = |name: &str, words| [vec![format!("info string {name}")], words].concat();
            if !analysis.undecided().is_empty() {
                say(list("undecided", texts(analysis.undecided())).join(" "));
            }
            say(list("retractions", texts(analysis.retractions())).join(" "));
        }
        Err(error) => complain(&error),
    }
}

fn analyse(
    position: Option<RetroPosition>,
    plies: u32,
    go: &Go<'_>,
    control: &mut Control<'_>,
) -> Result<Analysis> {
    let (position, mut question) = (position.context(NEEDS_BOARD)?, Question::new(plies));
    question.patient = go.movetime.is_some() || go.infinite;
    // Memory of its own leaves what `Hash` holds for the next search.
    Ok(Solver::new(MEGABYTES)?.retro(&position, question, control.limits())?)
}
