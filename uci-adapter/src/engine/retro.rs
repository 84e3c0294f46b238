//! Answers `go retro`.

use anyhow::{Context, Result, ensure};
use matein_core::board::retro::{MAX_PLIES, RetroPosition, Search, Tests};
use matein_core::uci::Go;

use super::report::Report;
use super::{complain, say};
use crate::geometry::Game;
use crate::memory;
use crate::retro::{Analysis, MEGABYTES, NEEDS_BOARD, texts};
use crate::solver::Supervisor;

/// Prints the analysis in words, and then the last moves for programs.
pub(super) fn answer<G: Game>(
    position: Option<RetroPosition>,
    plies: u32,
    go: &Go<'_>,
    report: &mut Report<'_, G>,
) {
    match analyse(position, plies, go, report) {
        Ok(analysis) => {
            for line in analysis.paragraphs().concat() {
                say(format_args!("info string retro {}", line.trim_start()));
            }
            let list = |name: &str, words| [vec![format!("info string {name}")], words].concat();
            if !analysis.undecided.is_empty() {
                say(list("undecided", texts(&analysis.undecided)).join(" "));
            }
            say(list("retractions", texts(&analysis.retractions)).join(" "));
        }
        Err(error) => complain(&error),
    }
}

fn analyse<G: Game>(
    position: Option<RetroPosition>,
    plies: u32,
    go: &Go<'_>,
    report: &mut Report<'_, G>,
) -> Result<Analysis> {
    let position = position.context(NEEDS_BOARD)?;
    ensure!(
        (1..=MAX_PLIES).contains(&plies),
        "retro needs from 1 to {MAX_PLIES} plies, not {plies}"
    );
    // Memory of its own leaves what `Hash` holds for the next search.
    let mut slots = memory::allocate(MEGABYTES, 1)?;
    let mut search = Search::new(&mut slots, Tests::Validity);
    let patient = go.movetime.is_some() || go.nodes.is_some() || go.infinite;
    Ok(Analysis::of(position, plies, &mut search, patient, &mut |spent| report.allow(spent)))
}
