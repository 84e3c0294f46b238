//! `matein split`: writes the jobs.

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use matein::read::{Record, Source};
use matein::{Limits, Move, Query, Solver, Verdict};

use super::format::{Job, VERSION};
use super::node::Node;
use crate::commands::flags::{Input, ONE_CASE};
use crate::terminal::{self, Status};

/// The effort that goes into choosing one defence.
const DEFENCE_NODES: u64 = 200_000;
const DEFENCE_MEGABYTES: u32 = 16;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Make a job of each line of so many plies [default: 1 for a position, 0 for a file]
    #[arg(long, value_name = "P", value_parser = value_parser!(u32).range(..=8))]
    plies: Option<u32>,
    /// Follow one promising defence only: far less work, but it can prove only that there is no mate
    #[arg(long)]
    refute: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status> {
    let source = Source::recognise(&arguments.input.source);
    let plies = arguments.plies.unwrap_or(matches!(source, Source::Text(_)).into());
    let chooser = arguments.refute.then(|| Solver::new(DEFENCE_MEGABYTES)).transpose()?;
    let mut splitter = Splitter { chooser, held: None };
    let mut status = Status::Decided;
    for record in source.problems(arguments.input.options())? {
        let record = record?;
        let mut job = whole(&record, &arguments.input);
        // A job holds its problem as one line, which may no longer show their cause.
        for warning in record.problem.iter().flat_map(|problem| &problem.warnings) {
            terminal::tell(format_args!("warning: line {}: {warning}", record.line));
        }
        let root = || {
            let problem = record.problem?;
            ensure!(problem.cases.is_empty(), "a job {ONE_CASE}");
            let has_claims = problem.game.as_board().is_none_or(|game| game.has_draw_claims());
            ensure!(has_claims, "a job has draw claims, and so long a composition has none");
            job.root()
        };
        match root() {
            Ok((problem, query)) => {
                splitter.expand(&Node { game: problem.game, query }, plies, job)?
            }
            Err(error) => {
                terminal::tell(format_args!("error: line {}: {error:#}", record.line));
                status = Status::BadInput;
                job.error = Some(format!("{error:#}"));
                splitter.write(job)?;
            }
        }
    }
    let last = splitter.held.with_context(|| format!("there is no problem in {source}"))?;
    terminal::print_json(&Job { last: true, ..last })?;
    Ok(status)
}

/// The job of solving all of a record's problem.
fn whole(record: &Record, input: &Input) -> Job {
    Job {
        matein_job: VERSION,
        number: 0,
        last: false,
        line: record.line,
        problem: record.to_line(),
        attacker: input.attacker.map(|side| side.to_string()),
        moves: input.moves,
        path: Vec::new(),
        error: None,
    }
}

struct Splitter {
    /// Searches for the one defence to follow.
    chooser: Option<Solver>,
    /// The newest job, held back until it is known whether it is the last.
    held: Option<Job>,
}

impl Splitter {
    fn expand(&mut self, node: &Node, plies: u32, job: Job) -> Result<()> {
        let Some(mut moves) = node.branches().filter(|_| plies > 0) else { return self.write(job) };
        if let Some(chooser) = self.chooser.as_mut().filter(|_| !node.is_attackers()) {
            moves = stubborn_defence(node, chooser).map_or(moves, |mv| vec![mv]);
        }
        let mut moves: Vec<_> = moves.into_iter().map(|mv| (mv.to_string(), mv)).collect();
        moves.sort_by(|(one, _), (other, _)| one.cmp(other));
        moves.into_iter().try_for_each(|(text, mv)| {
            let mut job = job.clone();
            job.path.push(text);
            self.expand(&node.child(mv)?, plies - 1, job)
        })
    }

    fn write(&mut self, job: Job) -> Result<()> {
        let number = self.held.as_ref().map_or(1, |held| held.number + 1);
        self.held.replace(Job { number, ..job }).map_or(Ok(()), |held| terminal::print_json(&held))
    }
}

/// The move that holds in the deepest search that a small effort finishes, unless all moves lose.
/// It is only a guess: `merge` proves nothing from the defences that were left out.
fn stubborn_defence(node: &Node, chooser: &mut Solver) -> Option<Move> {
    let (mut defence, mut left) = (None, DEFENCE_NODES);
    for moves in 1..=node.query.moves {
        let query = Query::any(node.query.attacker, moves);
        let answer = chooser.solve(&node.game, query, Limits::default().nodes(left)).ok()?;
        left = left.saturating_sub(answer.nodes());
        match answer.verdict() {
            Verdict::None { .. } => defence = Some(*answer.line().first()?),
            Verdict::Unknown { .. } => break,
            _ => return None,
        }
    }
    defence
}
