//! `matein retro`, and what the engine and `solve` use of retrograde analysis.

mod analysis;
mod json;
mod words;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;
use indicatif::{HumanCount, ProgressBar};
use matein_core::board::retro::{MAX_PLIES, RetroPosition, Search, Tests};
use matein_core::uci::Start;
use serde_json::json;

use crate::geometry::{AnyGame, Board, Game};
use crate::limits::Meter;
use crate::memory::{self, MAX_MEGABYTES};
use crate::pool::{REDRAW, seconds};
use crate::read::{At, Line, Problem, Source};
use crate::solve::{draw, side};
use crate::terminal::{self, Status};
pub(crate) use analysis::Analysis;
pub(crate) use words::texts;

/// Most backward searches succeed at their first try, so a small cache serves.
pub(crate) const MEGABYTES: u32 = 8;
pub(crate) const NEEDS_BOARD: &str = "retrograde analysis needs a position on the 8×8 board";
const COLUMNS: usize = 100;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A FEN, a file (EPD, FEN, PGN or CSV), or - for standard input
    #[arg(value_name = "INPUT")]
    source: PathBuf,
    /// The plies that must be taken back, the last move included
    #[arg(long, value_name = "D", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_PLIES)))]
    plies: u32,
    /// Also put every position to the static tests: checks, pawn captures, pieces shut in
    #[arg(long)]
    deduce: bool,
    /// Take the game to be one of Chess960
    #[arg(long)]
    chess960: bool,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    /// Give up on a position after so many seconds, and until then pursue every question
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Memory for the search, in MiB
    #[arg(long, value_name = "MB", default_value_t = MEGABYTES)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_MEGABYTES)))]
    hash: u32,
}

/// What retrograde analysis sees of a `game` that was read from `start` and `moves`.
pub(crate) fn subject(
    game: &AnyGame,
    start: Start<'_>,
    moves: &str,
    chess960: bool,
) -> Option<RetroPosition> {
    let position = RetroPosition::new(*Board::inside(game)?.position());
    let position = if chess960 { position.in_chess960() } else { position };
    Some(match start {
        Start::Fen(fen) if moves.trim().is_empty() => position.with_en_passant_of(fen),
        _ => position,
    })
}

/// Why no game reaches `position`, if that shows without a search.
pub(crate) fn warning(position: RetroPosition) -> Option<String> {
    let flaw = position.flaw()?;
    let unless = if position.in_chess960().flaw().is_none() { " (Chess960 apart)" } else { "" };
    Some(format!("no game reaches this position{unless}: {flaw}"))
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status> {
    let source = Source::recognise(&arguments.source);
    let numbered = !matches!(source, Source::Text(_));
    let records = source.records(At::Problem)?;
    let mut slots = memory::allocate(arguments.hash, 1)?;
    let tests = if arguments.deduce { Tests::Legality } else { Tests::Validity };
    let mut search = Search::new(&mut slots, tests);
    let bar = terminal::progress(|| None);
    let mut statuses = None;
    for line in records {
        let line = line?;
        let place = if numbered { format!("line {}: ", line.number) } else { String::new() };
        let status = match read(&line, arguments.chess960) {
            Ok((problem, position)) => {
                let analysis = analyse(position, arguments, &mut search, &bar, &place);
                bar.suspend(|| print(line.number, &place, &problem, &analysis, arguments.json))?;
                analysis.reason.map_or(Status::Decided, |_| Status::Undecided)
            }
            Err(error) => {
                bar.suspend(|| terminal::tell(format_args!("error: {place}{error:#}")));
                if arguments.json {
                    let unread = json!({"line": line.number, "error": format!("{error:#}")});
                    bar.suspend(|| terminal::print_json(&unread))?;
                }
                Status::BadInput
            }
        };
        statuses = statuses.max(Some(status));
    }
    statuses.with_context(|| format!("there is no position in {source}"))
}

fn read(line: &Line, chess960: bool) -> Result<(Problem, RetroPosition)> {
    let problem = Problem::read_as(line.text()?, chess960)?;
    let position = problem.retro.context(NEEDS_BOARD)?;
    Ok((problem, position))
}

fn analyse(
    position: RetroPosition,
    arguments: &Arguments,
    search: &mut Search<'_>,
    bar: &ProgressBar,
    place: &str,
) -> Analysis {
    let (mut meter, mut redraw) = (Meter::new(arguments.time, None), REDRAW);
    let mut allow = |spent| {
        if meter.count(spent) && meter.elapsed() >= redraw {
            redraw = meter.elapsed() + REDRAW;
            bar.set_message(format!("{place}{} nodes", HumanCount(meter.nodes())));
            bar.tick();
        }
        meter.allowance()
    };
    Analysis::of(position, arguments.plies, search, arguments.time.is_some(), &mut allow)
}

fn print(line: u64, place: &str, problem: &Problem, analysis: &Analysis, json: bool) -> Result<()> {
    for warning in &problem.warnings {
        terminal::tell(format_args!("warning: {place}{warning}"));
    }
    if json {
        return terminal::print_json(&json::Object::new(line, problem, analysis));
    }
    let position = analysis.position.position();
    let name = problem.id.as_ref().map(|id| format!(" ({})", terminal::printable(id)));
    let fold_all = |lines: &Vec<String>| lines.iter().map(|line| fold(line)).collect::<String>();
    let paragraphs: Vec<_> = analysis.paragraphs().iter().map(fold_all).collect();
    let text = format!(
        "{place}{}{}\n\n{}\n{} to move.\n{}",
        analysis.position,
        name.unwrap_or_default(),
        draw(&position, position.side_to_move()),
        side(position.side_to_move()),
        paragraphs.join("\n"),
    );
    terminal::print(if place.is_empty() { text.trim_end() } else { &text })
}

/// Ends a line, first breaking it between words where it is too long.
fn fold(line: &str) -> String {
    let options = textwrap::Options::new(COLUMNS).subsequent_indent("      ");
    textwrap::fill(line, options) + "\n"
}
