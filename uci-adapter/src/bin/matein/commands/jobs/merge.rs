//! `matein merge`: joins the results of jobs into one verdict for each problem.
//!
//! It takes the list of jobs only as a list of paths. Whether they cover a problem is decided here,
//! against the legal moves.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use matein::read::{Problem, Source};
use matein::{Answer, Game, Move, Query, Reason, Verdict};

use super::bounds::Bounds;
use super::format::{Job, JobResult};
use super::node::Node;
use crate::commands::printer::{Format, Printer};
use crate::terminal::{self, Status};

/// How many missing jobs of a problem are named.
const NAMED: usize = 10;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The file that `split` wrote
    jobs: PathBuf,
    /// Files of results, in any order, or - for standard input
    #[arg(required = true)]
    results: Vec<PathBuf>,
    /// Print one JSON object for each problem, as `solve` does
    #[arg(long)]
    json: bool,
}

/// A job, and all that its results say.
struct Entry {
    job: Job,
    bounds: Option<Bounds>,
    /// Whether a search ran into the solver's limits, so that more time would not help.
    capacity: bool,
    nodes: u64,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status> {
    let mut entries = read_jobs(&arguments.jobs)?;
    for path in &arguments.results {
        read_results(path, &mut entries)?;
    }
    let problems = || entries.chunk_by(|one, other| one.job.has_problem_of(&other.job));
    let format = if arguments.json { Format::Json } else { Format::Text };
    let mut printer = Printer::new(format, problems().nth(1).is_some());
    for entries in problems() {
        let job = &entries[0].job;
        let solved = job.root().and_then(|(problem, query)| {
            let answer = answer(&problem, query, entries)?;
            Ok((problem, answer).into())
        });
        printer.print(job.line, &solved)?;
    }
    printer.finish()
}

fn read_jobs(path: &Path) -> Result<Vec<Entry>> {
    let source = Source::file(path);
    let mut entries = Vec::new();
    for (line, expected) in source.lines()?.zip(1..) {
        let line = line?;
        let place = || format!("{source}, line {}", line.number);
        let job = line.text().map_err(Into::into).and_then(Job::read).with_context(place)?;
        let number = job.number;
        ensure!(number == expected, "{}: job {number} stands where job {expected} should", place());
        entries.push(Entry { job, bounds: None, capacity: false, nodes: 0 });
    }
    let whole = entries.last().is_some_and(|entry| entry.job.last);
    ensure!(whole, "{source}: the list of jobs is cut short; run `matein split` again");
    Ok(entries)
}

fn read_results(path: &Path, entries: &mut [Entry]) -> Result<()> {
    let source = Source::file(path);
    for line in source.lines()? {
        let line = line?;
        let place = format!("{source}, line {}", line.number);
        // A killed job leaves half a line, and a remote shell may add lines of its own.
        match line.text().ok().and_then(|text| serde_json::from_str(text).ok()) {
            Some(value @ serde_json::Value::Object(_)) => {
                JobResult::read(value).and_then(|result| enter(result, entries)).context(place)?;
            }
            _ => {
                terminal::tell(format_args!("warning: {place}: skipped, as it is no whole result"))
            }
        }
    }
    Ok(())
}

fn enter(result: JobResult, entries: &mut [Entry]) -> Result<()> {
    let JobResult { job, refuted, mate, pv, reason, nodes, .. } = result;
    let number = job.number;
    let index = usize::try_from(number.wrapping_sub(1)).ok();
    let entry = index.and_then(|index| entries.get_mut(index)).filter(|entry| entry.job == job);
    let entry = entry.with_context(|| format!("this job {number} is from another list of jobs"))?;
    let bounds = Bounds { refuted, mate, pv };
    check(&job, &bounds).with_context(|| format!("the result of job {number} is damaged"))?;
    let bounds = entry.bounds.take().unwrap_or_default().and(bounds);
    ensure!(bounds.is_consistent(), "this result of job {number} contradicts an earlier one");
    entry.bounds = Some(bounds);
    entry.capacity |= reason == Some(Reason::Capacity.to_string());
    entry.nodes = entry.nodes.max(nodes);
    Ok(())
}

/// Checks what can be checked without searching again.
fn check(job: &Job, bounds: &Bounds) -> Result<()> {
    job.question()?;
    let (problem, query) = job.root()?;
    ensure!(bounds.is_consistent(), "it both finds and excludes a mate");
    ensure!(bounds.refuted.max(bounds.mate) <= Some(query.moves), "it goes beyond the question");
    let winner = replay(&problem.game, &bounds.pv)?.0.winner();
    if let Some(mate) = bounds.mate {
        let moves = problem.game.moves_within(bounds.pv.len() as u32, query.attacker);
        let mates = winner == Some(query.attacker) && moves == mate;
        ensure!(mates && bounds.pv.starts_with(&job.path), "its line is not its mate in {mate}");
    }
    Ok(())
}

/// The game after a stored line, and the line's moves.
fn replay(start: &Game, line: &[String]) -> Result<(Game, Vec<Move>)> {
    let (mut game, mut moves) = (start.clone(), Vec::new());
    for (text, number) in line.iter().zip(1..) {
        let mv = game.parse_move(text).with_context(|| format!("bad move {number} '{text}'"))?;
        game.play(mv)?;
        moves.push(mv);
    }
    Ok((game, moves))
}

/// The verdict on one problem. If a job has no result, it is `unknown`, whatever the others say.
fn answer(problem: &Problem, query: Query, entries: &[Entry]) -> Result<Answer> {
    let line = entries[0].job.line;
    let all: Vec<_> = entries.iter().collect();
    let bounds = combine(&Node { game: problem.game.clone(), query }, 0, &all)?;
    let missing = entries.iter().filter(|entry| entry.bounds.is_none());
    let missing: Vec<_> = missing.map(|entry| entry.job.number.to_string()).collect();
    let is_open = |entry: &Entry| {
        let verdict = entry.bounds.as_ref().map(|bounds| bounds.verdict(query, Reason::Time));
        matches!(verdict, Some(Verdict::Unknown { .. } | Verdict::WinWithin { .. }))
    };
    let reason = match entries.iter().find(|entry| is_open(entry)) {
        Some(entry) if entry.capacity => Reason::Capacity,
        Some(_) => Reason::Time,
        None => Reason::Stop,
    };
    let mut verdict = bounds.verdict(query, reason);
    if !missing.is_empty() {
        let (count, total) = (missing.len(), entries.len());
        let named = missing[..count.min(NAMED)].join(", ");
        let more = if count > NAMED { ", …" } else { "" };
        terminal::tell(format_args!(
            "warning: line {line}: no result for {count} of {total} jobs: {named}{more}"
        ));
        verdict =
            Verdict::Unknown { attacker: query.attacker, refuted: None, reason: Reason::Stop };
    } else if matches!(verdict, Verdict::Unknown { reason: Reason::Stop, .. }) {
        terminal::tell(format_args!(
            "warning: line {line}: the jobs leave out moves that matter; split without --refute"
        ));
    }
    let holds =
        matches!(verdict, Verdict::None { .. }) && problem.game.side_to_move() != query.attacker;
    let pv = if holds || verdict.mate().is_some() { bounds.pv } else { Vec::new() };
    let nodes = entries.iter().fold(0, |sum, entry| entry.nodes.saturating_add(sum));
    Ok(Answer::new(verdict, replay(&problem.game, &pv)?.1, nodes))
}

/// The bounds of a node `ply` plies down, from the jobs whose paths lead through it.
fn combine(node: &Node, ply: usize, entries: &[&Entry]) -> Result<Bounds> {
    if let Some(own) = entries.iter().find(|entry| entry.job.path.len() == ply) {
        return Ok(own.bounds.clone().unwrap_or_default());
    }
    let moves = node.branches().filter(|_| !entries.is_empty()).unwrap_or_default();
    let children = moves.into_iter().map(|mv| {
        let text = mv.to_string();
        let under = entries.iter().copied().filter(|entry| entry.job.path[ply] == text);
        let bounds = combine(&node.child(mv)?, ply + 1, &under.collect::<Vec<_>>())?;
        Ok(if bounds.mate.is_some() { bounds } else { Bounds { pv: vec![text], ..bounds } })
    });
    let pick = if node.is_attackers() { Bounds::quicker } else { Bounds::slower };
    Ok(children.collect::<Result<Vec<_>>>()?.into_iter().reduce(pick).unwrap_or_default())
}
