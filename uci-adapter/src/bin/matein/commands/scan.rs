//! `matein scan`: streams games through a pool, and prints their mates in input order.

use std::collections::VecDeque;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use matein::read::{At, Source};
use matein::render::{self, counted};
use matein::scan::{self, Scan};
use matein::{Error, Pending, Pool};

use super::flags::{Notation, Resources};
use super::progress;
use crate::terminal::{self, Status};

/// How many games for each thread are read ahead. It bounds the memory in use.
const WINDOW: usize = 4;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A file of games in PGN or ICN, or - for standard input
    #[arg(value_name = "GAMES")]
    source: PathBuf,
    /// The most moves that a mate may take
    #[arg(long = "in", value_name = "N")]
    moves: u32,
    /// Print one JSON object for each mate [default: a table of the fair puzzles, as CSV]
    #[arg(long)]
    json: bool,
    /// Print the games with a note at each mate
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
    #[command(flatten)]
    notation: Notation,
    #[command(flatten)]
    resources: Resources,
}

type Queued = (u64, Result<Pending<Result<Scan, Error>>>);

pub(crate) fn run(arguments: &Arguments) -> Result<Status> {
    let (source, mut options) = (Source::file(&arguments.source), arguments.notation.options());
    (options.at, options.conventions) = (At::Whole, false);
    let records = source.problems(options)?;
    let Resources { time, threads, hash } = arguments.resources;
    let (pool, bar, moves) = (Pool::new(hash, threads)?, progress::bar(|| None), arguments.moves);
    let (mut tally, mut queue) = (Tally::default(), VecDeque::new());
    if !arguments.json && !arguments.pgn {
        print_row(render::scan::HEADER)?;
    }
    let mut failure = Ok(());
    for record in records.map_while(|record| record.map_err(|error| failure = Err(error)).ok()) {
        let ask = |game| pool.run(move |solver| scan::game(solver, game, moves, time));
        queue.push_back((record.line, record.problem.map(ask).map_err(Into::into)));
        while queue.len() > WINDOW * threads as usize
            && let Some(oldest) = queue.pop_front()
        {
            bar.suspend(|| tally.print(oldest, arguments))?;
            bar.set_message(counted(tally.games, "game"));
        }
    }
    bar.finish_and_clear();
    queue.into_iter().try_for_each(|oldest| tally.print(oldest, arguments))?;
    failure?;
    let Tally { games, positions, mates, missed, fair, status } = tally;
    ensure!(games > 0, "there is no game in {source}");
    let [games, positions, mates] = [(games, "game"), (positions, "position"), (mates, "mate")]
        .map(|(count, noun)| counted(count, noun));
    terminal::tell(format_args!("{games}, {positions}: {mates}, {missed} missed, {fair} fair."));
    Ok(status)
}

#[derive(Default)]
struct Tally {
    games: u64,
    positions: u64,
    mates: u64,
    missed: u64,
    fair: u64,
    status: Status,
}

impl Tally {
    fn print(&mut self, (line, pending): Queued, arguments: &Arguments) -> Result<()> {
        self.games += 1;
        let scanned = pending.and_then(|pending| Ok(pending.wait()??)).and_then(|scan| {
            let fits = !arguments.pgn || scan.game.game.as_board().is_some();
            Some(scan).filter(|_| fits).context("there is no PGN on the infinite board; use --json")
        });
        let scan = match scanned {
            Ok(scan) => scan,
            Err(error) => {
                self.status = Status::BadInput;
                terminal::tell(format_args!("error: line {line}: {error:#}"));
                return if arguments.json {
                    terminal::print_error_json(line, &error)
                } else {
                    Ok(())
                };
            }
        };
        for warning in &scan.game.warnings {
            terminal::tell(format_args!("warning: line {line}: {warning}"));
        }
        for ply in &scan.undecided {
            self.status = self.status.max(Status::Undecided);
            terminal::tell(format_args!("warning: line {line}: ply {ply} is undecided"));
        }
        self.positions += scan.positions as u64;
        for find in &scan.finds {
            self.mates += 1;
            self.missed += u64::from(find.missed);
            self.fair += u64::from(find.fair);
            if arguments.json {
                terminal::print_json(&render::scan::json(line, self.games, find))?;
            } else if find.fair && !arguments.pgn {
                print_row(render::scan::row(self.games, find))?;
            }
        }
        render::scan::pgn(&scan).filter(|_| arguments.pgn).map_or(Ok(()), terminal::print)
    }
}

fn print_row(cells: [impl AsRef<[u8]>; 6]) -> Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells)?;
    terminal::print(String::from_utf8(writer.into_inner()?)?.trim_end())
}
