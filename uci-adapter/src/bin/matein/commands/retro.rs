//! `matein retro`: the moves that led to a position.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;
use matein::read::{Error, Problem, Source};
use matein::retro::{Analysis, MAX_PLIES, Question};
use matein::{Solver, render};
use serde::Serialize;

use super::coq::Coq;
use super::flags::seconds;
use super::progress::{self, Watch};
use crate::terminal::{self, Status};

/// Most backward searches succeed at their first try, so a small cache serves.
pub(crate) const MEGABYTES: u32 = 8;
pub(crate) const NEEDS_BOARD: &str = "retrograde analysis needs a position on the 8×8 board";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A FEN, a file (EPD, FEN, PGN or CSV), or - for standard input
    #[arg(value_name = "INPUT")]
    source: PathBuf,
    /// The plies that must be taken back, the last move included
    #[arg(long, value_name = "D", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_PLIES)))]
    plies: u32,
    /// Also test every position for legality: checks, pieces shut in, captures and promotions
    #[arg(long)]
    deduce: bool,
    /// As --deduce, and look for a game of any length that reaches the position
    #[arg(long)]
    prove: bool,
    /// Take the game to be one of Chess960
    #[arg(long)]
    chess960: bool,
    #[command(flatten)]
    notation: super::flags::Notation,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    /// Print only the game that --prove finds, as PGN
    #[arg(long, requires = "prove", conflicts_with = "json")]
    pgn: bool,
    #[command(flatten)]
    coq: Coq,
    /// Give up on a position after so many seconds, and until then pursue every question
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Memory for the search, in MiB
    #[arg(long, value_name = "MB", default_value_t = MEGABYTES)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(Solver::MAX_MEGABYTES)))]
    hash: u32,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status> {
    let source = Source::recognise(&arguments.source);
    let numbered = !matches!(source, Source::Text(_));
    let mut options = arguments.notation.options();
    (options.chess960, options.conventions) = (arguments.chess960, false);
    let records = arguments.coq.admit(&arguments.source, source.problems(options)?)?;
    let (mut solver, mut question) = (Solver::new(arguments.hash)?, Question::new(arguments.plies));
    (question.deduce, question.prove) = (arguments.deduce, arguments.prove);
    let bar = progress::bar(|| None);
    let mut statuses = None;
    for record in records {
        let record = record?;
        let line = record.line;
        let place = if numbered { format!("line {line}: ") } else { String::new() };
        if let Some(check) = record.problem.as_ref().err().and_then(Error::check_out_of_turn) {
            let json = render::retro::json_out_of_turn(line, check);
            bar.suspend(|| {
                show(&place, &json, &render::retro::text_out_of_turn(check), None, arguments)
            })?;
            statuses = statuses.max(Some(Status::Decided));
            continue;
        }
        let analyse = || -> Result<_> {
            let (problem, mut watch) = (record.problem?, Watch::new(&bar, &place));
            let position = problem.retro.context(NEEDS_BOARD)?;
            Ok((problem, solver.retro(&position, question, watch.within(arguments.time))?))
        };
        let status = match analyse() {
            Ok((problem, analysis)) => {
                let written = bar.suspend(|| arguments.coq.write_retro(&problem, &analysis));
                written.and(bar.suspend(|| print(line, &place, &problem, &analysis, arguments)))?;
                analysis.unfinished().map_or(Status::Decided, |_| Status::Undecided)
            }
            Err(error) => {
                bar.suspend(|| terminal::tell(format_args!("error: {place}{error:#}")));
                if arguments.json {
                    bar.suspend(|| terminal::print_error_json(line, &error))?;
                }
                Status::BadInput
            }
        };
        statuses = statuses.max(Some(status));
    }
    statuses.with_context(|| format!("there is no position in {source}"))
}

fn print(
    line: u64,
    place: &str,
    problem: &Problem,
    analysis: &Analysis,
    arguments: &Arguments,
) -> Result<()> {
    for warning in &problem.warnings {
        terminal::tell(format_args!("warning: {place}{warning}"));
    }
    let (json, text) =
        (render::retro::json(line, problem, analysis), render::retro::text(problem, analysis));
    show(place, &json, &text, render::retro::pgn(problem, analysis), arguments)
}

/// Prints the form that is asked for. Where there is no game for PGN, the text tells why.
fn show(
    place: &str,
    json: &impl Serialize,
    text: &str,
    pgn: Option<String>,
    arguments: &Arguments,
) -> Result<()> {
    let gap = if place.is_empty() { "" } else { "\n" };
    match pgn {
        _ if arguments.json => terminal::print_json(json),
        _ if !arguments.pgn => terminal::print(format_args!("{place}{text}{gap}")),
        Some(pgn) => terminal::print(format_args!("{pgn}\n")),
        None => {
            text.lines().for_each(|line| terminal::tell(format_args!("{place}{line}")));
            Ok(())
        }
    }
}
