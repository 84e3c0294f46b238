//! `matein horizon`: whether either side forces mate within so many plies.

mod reference;

use anyhow::{Result, bail};
use clap::value_parser;
use matein_core::{Color, Query, Verdict};
use serde::Serialize;

use crate::geometry::{AnyGame, moves_within};
use crate::pool::{Pool, Question, Resources};
use crate::read::Problem;
use crate::solve::{sentence, side};
use crate::terminal::{self, Status};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The position
    #[arg(default_value = "startpos")]
    fen: String,
    /// The horizon, in moves of either side
    #[arg(long, value_name = "D", value_parser = value_parser!(u32).range(..=500))]
    plies: u32,
    /// Run the plain reference search, whose memory grows without bound, and count its work
    #[arg(long, conflicts_with_all = ["time", "threads", "hash"])]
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
    calls: u64,
    edges: Option<u64>,
    cache_hits: Option<u64>,
    horizon_nodes: Option<u64>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status> {
    let Problem { game, warnings, .. } = Problem::read(&arguments.fen)?;
    for warning in warnings {
        terminal::tell(format_args!("warning: {warning}"));
    }
    if arguments.reference { count(&game, arguments) } else { prove(&game, arguments) }
}

fn prove(game: &AnyGame, arguments: &Arguments) -> Result<Status> {
    let bar = terminal::progress(|| None);
    let pool = Pool::together(arguments.resources, &bar)?;
    let mut status = Status::Decided;
    for attacker in [Color::White, Color::Black] {
        let query = Query::any(attacker, moves_within(arguments.plies, attacker, game.mover()));
        let answer = pool.ask(Question::new(game.clone(), query)).wait()?;
        let mut remark = format!("{} nodes.", answer.nodes);
        let mate = if let Verdict::Unknown { .. } = answer.verdict {
            status = Status::Undecided;
            remark = format!("{} {remark}", sentence(answer.verdict));
            None
        } else {
            Some(answer.verdict.mate().is_some())
        };
        let row = Row {
            attacker: attacker.to_string(),
            mate,
            calls: answer.nodes,
            edges: None,
            cache_hits: None,
            horizon_nodes: None,
        };
        bar.suspend(|| print(attacker, &row, &remark, arguments))?;
    }
    bar.finish_and_clear();
    Ok(status)
}

fn count(game: &AnyGame, arguments: &Arguments) -> Result<Status> {
    let AnyGame::Board(game) = game else { bail!("--reference is for the 8×8 board only") };
    if arguments.fen.split([' ', ';']).any(|word| word == "moves") {
        bail!("--reference takes no moves: its projection does not hold for a game's history");
    }
    for attacker in [Color::White, Color::Black] {
        let (mate, counts) = reference::decide(game.position(), attacker, arguments.plies);
        let reference::Counts { calls, edges, cache_hits, horizon_nodes } = counts;
        let row = Row {
            attacker: attacker.to_string(),
            mate: Some(mate),
            calls,
            edges: Some(edges),
            cache_hits: Some(cache_hits),
            horizon_nodes: Some(horizon_nodes),
        };
        let remark = format!(
            "{calls} calls, {edges} edges, {cache_hits} cache hits, {horizon_nodes} horizon nodes."
        );
        print(attacker, &row, &remark, arguments)?;
    }
    Ok(Status::Decided)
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
