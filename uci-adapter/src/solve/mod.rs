//! `matein solve`: streams problems through the pool, and prints the answers in input order.

mod check;
mod diagram;
mod epd;
mod extras;
mod printer;
mod svg;
mod words;

use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result, ensure};
use matein_core::Color;

use crate::pool::{Pending, Pool, Question, Resources};
use crate::read::{At, Line, Problem, Source};
use crate::terminal::{self, Status};
use crate::whole::Candidates;
pub(crate) use diagram::draw;
use extras::{Extras, Terms};
pub(crate) use printer::{Outcome, Printer};
pub(crate) use words::{counted, sentence, side};

/// How far the reader may run ahead of the oldest open problem. It bounds the memory in use.
const WINDOW: usize = 512;

/// Which problems, and what is asked about them.
#[derive(clap::Args)]
pub(crate) struct Input {
    /// A FEN, an ICN, a file (EPD, FEN, ICN, PGN or CSV), or - for standard input
    #[arg(value_name = "INPUT")]
    pub(crate) source: PathBuf,
    /// The most moves that the attacker may make [default: as stated by `bm #N;` or `dm N;`]
    #[arg(long = "in", value_name = "N")]
    pub(crate) moves: Option<u32>,
    /// The side that tries to mate, white or black [default: as stated, or the side to move]
    #[arg(long, value_name = "SIDE", value_parser = color)]
    pub(crate) attacker: Option<Color>,
    /// Where in a game: start, end, after P plies, or -P before the end [default: the start of
    /// a problem with its solution, and the end of any other game]
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    pub(crate) at: Option<At>,
}

pub(crate) fn color(text: &str) -> Result<Color> {
    match text.to_ascii_lowercase().as_str() {
        "white" | "w" => Ok(Color::White),
        "black" | "b" => Ok(Color::Black),
        _ => anyhow::bail!("expected white or black"),
    }
}

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Print one JSON object for each problem
    #[arg(long)]
    json: bool,
    /// Print one line of EPD for each problem, which can be read again
    #[arg(long, conflicts_with_all = ["json", "pgn", "goal", "keys", "tree"])]
    epd: bool,
    #[command(flatten)]
    extras: Extras,
    #[command(flatten)]
    resources: Resources,
}

pub(crate) fn run(Arguments { input, json, epd, extras, resources }: Arguments) -> Result<Status> {
    let source = Source::recognise(&input.source);
    let at = input.at.unwrap_or_default();
    let terms = extras.terms()?;
    extras.check_files(&input.source)?;
    let mut records = source.records(at)?;
    // A file holds one answer, so a second problem is refused before any work is done.
    let only: Vec<_> = records.by_ref().take(if extras.has_files() { 2 } else { 0 }).collect();
    ensure!(only.len() < 2, "--proof and --svg take one problem, and {source} has more");
    let records = only.into_iter().chain(records);
    let count =
        |most| Some(source.is_stored().then(|| source.records(at))?.ok()?.take(most).count());
    let alone = extras.has_files() || count(2) == Some(1);
    let bar = terminal::progress(|| count(usize::MAX).filter(|_| !alone).map(|count| count as u64));
    let pool = if alone { Pool::together } else { Pool::side_by_side }(resources, &bar)?;

    let (sender, receiver) = mpsc::sync_channel(WINDOW);
    let read = move || {
        let mut asked =
            records.map(|line| line.map(|line| (line.number, ask(&line, &input, terms, &pool))));
        asked.try_for_each(|asked| sender.send(asked).ok())
    };
    thread::Builder::new().spawn(read).context("cannot start a thread")?;

    let mut printer =
        Printer::new(json, !matches!(source, Source::Text(_))).with_pgn(extras.pgn).with_epd(epd);
    for asked in receiver {
        let (line, asked) = asked?;
        let solved = asked.and_then(|(problem, pending)| Ok((problem, pending.wait()?)));
        let outcome = Outcome { line, solved };
        bar.suspend(|| {
            // The files come first, so that a closed pipe does not lose them.
            let written = outcome
                .solved
                .iter()
                .try_for_each(|(problem, answer)| extras.write_files(problem, answer));
            let printed = printer.print(&outcome);
            written.and(printed)
        })?;
        bar.inc(1);
    }
    bar.finish_and_clear();
    ensure!(!printer.is_empty(), "there is no problem in {source}");
    printer.finish()
}

fn ask(line: &Line, input: &Input, terms: Terms, pool: &Pool) -> Result<(Problem, Pending)> {
    let problem = Problem::read(line.text()?)?;
    let query = problem.query(input.moves, input.attacker)?.with_goal(terms.goal);
    let mut game = problem.game.clone();
    if !terms.draw_claims {
        game.set_draw_claims(false);
    }
    let candidates = Candidates {
        moves: problem.keys.iter().filter_map(|key| key.text.clone()).collect(),
        allowed: if problem.stated.is_some() { 0 } else { query.moves },
    };
    let question = Question { wanted: terms.wanted, candidates, ..Question::new(game, query) };
    Ok((problem, pool.ask(question)))
}
