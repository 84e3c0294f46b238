//! Jobs and results as lines of JSON.

use anyhow::{Context, Result, bail, ensure};
use matein::read::Problem;
use matein::{Game, Query, Question};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::node::Node;
use crate::commands::flags::color;

pub(super) const VERSION: u32 = 1;

/// One problem, or the part of it that lies under `path`.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Job {
    pub(super) matein_job: u32,
    /// From 1, without gaps. With `last` it shows that a list is whole.
    pub(super) number: u64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) last: bool,
    pub(super) line: u64,
    pub(super) problem: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) attacker: Option<String>,
    #[serde(rename = "in", default, skip_serializing_if = "Option::is_none")]
    pub(super) moves: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) path: Vec<String>,
    /// Why the problem cannot be read. Such a job only keeps its place in the order.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) error: Option<String>,
}

/// What is proven about a job. Moves are counted, and `pv` starts, at the problem's position.
#[derive(Serialize, Deserialize)]
pub(super) struct JobResult {
    pub(super) matein_result: u32,
    pub(super) job: Job,
    /// There is no mate within so many moves.
    pub(super) refuted: Option<u32>,
    /// There is a mate within so many moves.
    pub(super) mate: Option<u32>,
    pub(super) pv: Vec<String>,
    /// Why the job is undecided, if it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) reason: Option<String>,
    pub(super) nodes: u64,
}

impl Job {
    pub(super) fn read(text: &str) -> Result<Self> {
        versioned(serde_json::from_str(text).context("this is not a job")?, "job")
    }

    pub(super) fn has_problem_of(&self, other: &Self) -> bool {
        let problem = |job: &Self| (job.line, job.moves, job.attacker.clone(), job.problem.clone());
        problem(self) == problem(other)
    }

    /// The whole problem and its question.
    pub(super) fn root(&self) -> Result<(Problem, Query)> {
        if let Some(error) = &self.error {
            bail!("{error}");
        }
        let problem: Problem = self.problem.parse()?;
        let attacker = self.attacker.as_deref().map(color).transpose().context("bad attacker")?;
        let query = problem.query(self.moves, attacker)?;
        Ok((problem, query))
    }

    /// The search that decides this job, and how many of the attacker's moves lead up to it.
    ///
    /// It starts before the last move of the path, since that move may itself claim a draw.
    pub(super) fn question(&self) -> Result<(Game, Question, u32)> {
        let (Problem { game, .. }, query) = self.root()?;
        let Some((last, _)) = self.path.split_last() else {
            return Ok((game, query.into(), 0));
        };
        ensure!(game.as_board().is_some(), "a job on the plane has no path");
        let mut node = Node { game, query };
        let mut parent = node.clone();
        for text in &self.path {
            let bad = || format!("bad move '{text}' in the path");
            ensure!(node.branches().is_some(), "the problem cannot be split at '{text}'");
            let child = node.child(node.game.parse_move(text).with_context(bad)?)?;
            parent = std::mem::replace(&mut node, child);
        }
        let made = query.moves - parent.query.moves;
        let mut question = Question::new(parent.query);
        question.first_moves.push(parent.game.parse_move(last)?);
        Ok((parent.game, question, made))
    }
}

impl JobResult {
    pub(super) fn read(value: Value) -> Result<Self> {
        versioned(value, "result")
    }
}

/// Checks the version first, as another version's fields may be any.
fn versioned<T: DeserializeOwned>(value: Value, kind: &str) -> Result<T> {
    let version = value.get(format!("matein_{kind}"));
    let version = version.with_context(|| format!("this is not a {kind}"))?;
    ensure!(*version == VERSION, "the {kind} has version {version}; this matein reads {VERSION}");
    serde_json::from_value(value).with_context(|| format!("bad {kind}"))
}
