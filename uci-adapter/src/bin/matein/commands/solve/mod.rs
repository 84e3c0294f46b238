//! `matein solve`: streams problems through a pool, and prints the answers in input order.

mod extras;
mod files;

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use matein::read::{Problem, Source};
use matein::render::{Cases, examine_solution};
use matein::{Pending, Pool, Question};

use super::flags::{Input, ONE_CASE, Resources};
use super::printer::{Format, Printer};
use super::progress::{self, Watch};
use crate::terminal::Status;
use extras::Extras;
use files::Files;

/// How far the reader may run ahead of the oldest open problem. It bounds the memory in use.
const WINDOW: usize = 512;

/// The time for a problem that gives no number of moves.
const OPEN_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Print one JSON object for each problem
    #[arg(long)]
    json: bool,
    /// Print one line of EPD for each problem, which can be read again
    #[arg(long, conflicts_with_all = ["json", "pgn", "goal", "keys", "tree", "solution", "brief", "depth"])]
    epd: bool,
    #[command(flatten)]
    extras: Extras,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    resources: Resources,
}

impl Arguments {
    fn format(&self) -> Format {
        let flags = [
            (self.json, Format::Json),
            (self.epd, Format::Epd),
            (self.extras.pgn, Format::Pgn),
            (self.extras.html, Format::Html),
        ];
        flags.into_iter().find(|&(is_set, _)| is_set).map_or(Format::Text, |(_, format)| format)
    }
}

pub(crate) fn run(arguments: Arguments) -> Result<Status> {
    let format = arguments.format();
    let Arguments { input, extras, files, resources, .. } = arguments;
    let source = Source::recognise(&input.source);
    let mut options = input.options();
    options.stipulation = extras.stipulation;
    let mut terms = extras.terms(files.need_proof())?;
    // A theorem is about the moves that were asked for.
    terms.never = files.coq.file.is_none();
    options.goal = terms.goal;
    files.check(&input.source)?;
    let mut records = files.coq.admit(&input.source, source.problems(options)?)?;
    // A file holds one answer, so a second problem is refused before any work is done.
    let only: Vec<_> = records.by_ref().take(if files.any() { 2 } else { 0 }).collect();
    ensure!(only.len() < 2, "--proof and --svg take one problem, and {source} has more");
    let records = only.into_iter().chain(records);
    let count =
        |most| Some(source.is_stored().then(|| source.problems(options))?.ok()?.take(most).count());
    let alone = files.any() || count(2) == Some(1);
    let bar = progress::bar(|| count(usize::MAX).filter(|_| !alone).map(|count| count as u64));
    let pool = if alone {
        Pool::of([resources.solver()?])?
    } else {
        Pool::new(resources.hash, resources.threads)?
    };

    // A tree may be as large as its thread's hash, so few of them may wait.
    let window = if terms.tree { resources.threads as usize - 1 } else { WINDOW };
    let (sender, receiver) = mpsc::sync_channel(window);
    let asker = Asker { input, terms, time: resources.time, pool, bar: bar.clone() };
    let read = move || {
        let mut asked = records.map(|record| record.map(|it| (it.line, asker.ask(it.problem))));
        asked.try_for_each(|asked| sender.send(asked).ok())
    };
    thread::Builder::new().spawn(read).context("cannot start a thread")?;

    let mut printer = Printer::new(format, !matches!(source, Source::Text(_)));
    (printer.style, printer.unique) = (extras.style(), extras.unique);
    for asked in receiver {
        let (line, asked) = asked?;
        let solved = asked.and_then(|pending| pending.wait()?);
        bar.suspend(|| {
            // The files come first, so that a closed pipe does not lose them.
            let written = solved
                .iter()
                .map(Cases::worst)
                .try_for_each(|(problem, answer)| files.write(problem, answer));
            let printed = printer.print(line, &solved);
            written.and(printed)
        })?;
        bar.inc(1);
    }
    bar.finish_and_clear();
    ensure!(!printer.is_empty(), "there is no problem in {source}");
    printer.finish()
}

/// Hands problems to the pool.
struct Asker {
    input: Input,
    terms: extras::Terms,
    time: Option<Duration>,
    pool: Pool,
    bar: ProgressBar,
}

impl Asker {
    fn ask(
        &self,
        problem: Result<Problem, impl Into<anyhow::Error>>,
    ) -> Result<Pending<Result<Cases>>> {
        let problem = problem.map_err(Into::into)?;
        let question = Question::about(&problem, self.input.moves, self.input.attacker)?;
        let (terms, bar) = (self.terms, self.bar.clone());
        let time = self.time.or(question.is_open_ended().then_some(OPEN_TIME));
        let time = time.map(|time| time / problem.cases.len().max(1) as u32);
        ensure!(!terms.proof || problem.cases.is_empty(), "--proof {ONE_CASE}");
        Ok(self.pool.run(move |solver| {
            Cases::solve(problem, |case| {
                let (game, question) = terms.apply(case, question.clone())?;
                let (began, mut watch) = (Instant::now(), Watch::new(&bar, ""));
                let answer = solver.solve(&game, question, watch.within(time))?;
                examine_solution(case, &game, &answer, |game, query| {
                    let left = time.map(|time| time.saturating_sub(began.elapsed()));
                    solver.solve(game, query, watch.within(left)).map(|it| it.verdict())
                })?;
                Ok(answer)
            })
        }))
    }
}
