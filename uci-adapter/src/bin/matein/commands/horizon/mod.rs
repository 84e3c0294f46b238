//! `matein horizon`: whether either side forces mate within so many plies.

mod reference;

use anyhow::{Result, bail};
use clap::value_parser;
use matein::read::Problem;
use matein::render::{sentence, side};
use matein::{Color, Game, Goal, Query, Reason, Verdict};
use serde::Serialize;

use super::flags::Resources;
use super::progress::{self, Watch};
use crate::terminal::{self, Status};

/// The reference run evicts nothing, so it needs far more than a search does.
const REFERENCE_MEGABYTES: &str = "4096";

#[derive(clap::Args)]
#[command(mut_arg("hash", |hash| hash.default_value_if("reference", "true", REFERENCE_MEGABYTES)))]
pub(crate) struct Arguments {
    /// The position
    #[arg(default_value = "startpos")]
    fen: String,
    /// The horizon, in moves of either side
    #[arg(long, value_name = "D", value_parser = value_parser!(u32).range(..=500))]
    plies: u32,
    /// Run the plain reference search, and count its work. It keeps every position, in at most
    /// --hash MiB [default: 4096]
    #[arg(long, conflicts_with = "threads")]
    reference: bool,
    /// Print one JSON object for each attacker
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

/// The prover counts only its nodes, which stand as `calls`.
#[derive(Serialize)]
struct Row {
    attacker: String,
    mate: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    calls: u64,
    edges: Option<u64>,
    cache_hits: Option<u64>,
    horizon_nodes: Option<u64>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status> {
    let Problem { game, warnings, .. } = arguments.fen.parse()?;
    for warning in warnings {
        terminal::tell(format_args!("warning: {warning}"));
    }
    if arguments.reference { count(&game, arguments) } else { prove(&game, arguments) }
}

fn prove(game: &Game, arguments: &Arguments) -> Result<Status> {
    let bar = progress::bar(|| None);
    let mut solver = arguments.resources.solver()?;
    let mut status = Status::Decided;
    for attacker in [Color::White, Color::Black] {
        let query = Query::any(attacker, game.moves_within(arguments.plies, attacker));
        let answer =
            solver.solve(game, query, Watch::new(&bar, "").within(arguments.resources.time))?;
        let mut remark = format!("{} nodes.", answer.nodes());
        let (mate, reason) = if let Verdict::Unknown { reason, .. } = answer.verdict() {
            status = Status::Undecided;
            remark = format!("{} {remark}", sentence(Goal::Mate, answer.verdict()));
            (None, Some(reason.to_string()))
        } else {
            (Some(answer.verdict().mate().is_some()), None)
        };
        let row = Row {
            attacker: attacker.to_string(),
            mate,
            reason,
            calls: answer.nodes(),
            edges: None,
            cache_hits: None,
            horizon_nodes: None,
        };
        bar.suspend(|| print(attacker, &row, &remark, arguments))?;
    }
    bar.finish_and_clear();
    Ok(status)
}

fn count(game: &Game, arguments: &Arguments) -> Result<Status> {
    let Game::Board(game) = game else { bail!("--reference is for the 8×8 board only") };
    if arguments.fen.split([' ', ';']).any(|word| word == "moves") {
        bail!("--reference takes no moves: its projection does not hold for a game's history");
    }
    let (Resources { time, hash, .. }, mut status) = (arguments.resources, Status::Decided);
    for attacker in [Color::White, Color::Black] {
        let limits = reference::Limits { time, bytes: (hash as usize).saturating_mul(1 << 20) };
        let (mate, counts) = reference::decide(game.position(), attacker, arguments.plies, limits);
        let reference::Counts { calls, edges, cache_hits, horizon_nodes } = counts;
        let row = Row {
            attacker: attacker.to_string(),
            mate: mate.ok(),
            reason: mate.err().map(|reason| reason.to_string()),
            calls,
            edges: Some(edges),
            cache_hits: Some(cache_hits),
            horizon_nodes: Some(horizon_nodes),
        };
        let cause = match mate {
            Ok(_) => "",
            Err(Reason::Time) => "The time ran out. ",
            Err(_) => "The positions exceed the capacity of --hash. ",
        };
        status = status.max(mate.map_or(Status::Undecided, |_| Status::Decided));
        let remark = format!(
            "{cause}{calls} calls, {edges} edges, {cache_hits} cache hits, {horizon_nodes} horizon nodes."
        );
        print(attacker, &row, &remark, arguments)?;
    }
    Ok(status)
}

fn print(attacker: Color, row: &Row, remark: &str, arguments: &Arguments) -> Result<()> {
    if arguments.json {
        return terminal::print_json(row);
    }
    let finding = match row.mate {
        Some(true) => "forced mate",
        Some(false) => "no forced mate",
        None => "unknown",
    };
    let plies = arguments.plies;
    let unit = if plies == 1 { "ply" } else { "plies" };
    terminal::print(format_args!("{}: {finding} within {plies} {unit}. {remark}", side(attacker)))
}
