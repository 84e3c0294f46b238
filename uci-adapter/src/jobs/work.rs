//! `matein work`: runs jobs.

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use matein_core::{Reason, Verdict};

use super::bounds::Bounds;
use super::format::{Job, JobResult, VERSION};
use crate::pool::{Answer, Pool, Resources};
use crate::read::Source;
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
    let pool = Pool::together(arguments.resources, &ProgressBar::hidden())?;
    let mut status = Status::Decided;
    for line in lines {
        let line = line?;
        let job = line.text().and_then(Job::read).with_context(|| format!("line {}", line.number));
        status = status.max(match job.and_then(|job| solve(job, &pool)) {
            Ok(result) => {
                terminal::print_json(&result)?;
                result.reason.map_or(Status::Decided, |_| Status::Undecided)
            }
            Err(error) => terminal::fail(&error),
        });
    }
    Ok(status)
}

fn solve(job: Job, pool: &Pool) -> Result<JobResult> {
    let (question, made) = job.question().with_context(|| format!("job {}", job.number))?;
    let Answer { verdict, pv, nodes, .. } = pool.ask(question).wait()?;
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
