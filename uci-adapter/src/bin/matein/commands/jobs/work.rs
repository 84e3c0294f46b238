//! `matein work`: runs jobs.

use anyhow::{Context, Result};
use matein::read::Source;
use matein::{Limits, Reason, Solver, Verdict};

use super::bounds::Bounds;
use super::format::{Job, JobResult, VERSION};
use crate::commands::flags::Resources;
use crate::terminal::{self, Status};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// One line from `split`, a file of such lines, or - for standard input
    #[arg(value_name = "JOB")]
    job: String,
    #[command(flatten)]
    resources: Resources,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status> {
    let source = match &arguments.job {
        job if job.starts_with('{') => Source::Text(job.clone()),
        path => Source::file(path.as_ref()),
    };
    let lines = source.lines()?;
    let (mut solver, time) = (arguments.resources.solver()?, arguments.resources.time);
    let mut status = Status::Decided;
    for line in lines {
        let line = line?;
        let job = line
            .text()
            .map_err(Into::into)
            .and_then(Job::read)
            .with_context(|| format!("line {}", line.number));
        status = status.max(
            match job.and_then(|job| solve(job, &mut solver, Limits::default().time(time))) {
                Ok(result) => {
                    terminal::print_json(&result)?;
                    result.reason.map_or(Status::Decided, |_| Status::Undecided)
                }
                Err(error) => terminal::fail(&error),
            },
        );
    }
    Ok(status)
}

fn solve(job: Job, solver: &mut Solver, limits: Limits<'_>) -> Result<JobResult> {
    let (game, question, made) = job.question().with_context(|| format!("job {}", job.number))?;
    let answer = solver.solve(&game, question, limits)?;
    let (verdict, nodes) = (answer.verdict(), answer.nodes());
    let pv: Vec<_> = answer.line().iter().map(ToString::to_string).collect();
    let approach = &job.path[..job.path.len().saturating_sub(1)];
    // Further down, a move that holds says nothing about the problem's own position.
    let pv = if verdict.mate().is_some() || approach.is_empty() {
        [approach, &pv].concat()
    } else {
        Vec::new()
    };
    let reason = match verdict {
        Verdict::Unknown { reason, .. } => Some(reason.to_string()),
        Verdict::WinWithin { .. } => Some(Reason::Time.to_string()),
        _ => None,
    };
    let Bounds { refuted, mate, pv } = Bounds::of(verdict, made, pv);
    Ok(JobResult { matein_result: VERSION, job, refuted, mate, pv, reason, nodes })
}
