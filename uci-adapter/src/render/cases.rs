//! The answers to a problem whose rights exclude each other.

use std::fmt::{self, Display};

use matein_core::Verdict;
use serde::Serialize;

use super::check::merit;
use super::{Check, Style, words};
use crate::read::Problem;
use crate::solution::Merit;
use crate::solver::Answer;

/// A problem with an answer for each of its [cases](Problem::cases), or its one answer.
///
/// ```
/// use matein::read::Problem;
/// use matein::{Limits, Solver, render::Cases};
///
/// let langstaff: Problem = "4k2r/8/5B1P/3R1KpP/8/8/8/8 #2".parse()?;
/// let (query, mut solver) = (langstaff.query(None, None)?, Solver::new(1)?);
/// let cases = Cases::solve(langstaff, |case| solver.solve(&case.game, query, Limits::default()))?;
/// let keys: Vec<_> = cases.iter().map(|(_, answer)| answer.line()[0].to_string()).collect();
/// assert_eq!(keys, ["f5e6", "h5g6"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Cases {
    /// Never empty.
    solved: Vec<(Problem, Answer)>,
    assumptions: Vec<String>,
}

impl From<(Problem, Answer)> for Cases {
    fn from(solved: (Problem, Answer)) -> Self {
        Self { solved: vec![solved], assumptions: Vec::new() }
    }
}

impl Cases {
    /// Calls `solve` for each case as a problem of its own, in which it may note a finding.
    ///
    /// # Errors
    /// The first that `solve` gives.
    pub fn solve<E>(
        mut problem: Problem,
        mut solve: impl FnMut(&mut Problem) -> Result<Answer, E>,
    ) -> Result<Self, E> {
        if problem.cases.is_empty() {
            return solve(&mut problem).map(|answer| (problem, answer).into());
        }
        let (mut solved, mut assumptions) = (Vec::new(), Vec::new());
        for case in std::mem::take(&mut problem.cases) {
            let mut own = Problem { game: case.game, ..problem.clone() };
            own.keys.iter_mut().for_each(|key| key.mv = key.mv.filter(|&mv| own.game.is_legal(mv)));
            let answer = solve(&mut own)?;
            solved.push((own, answer));
            assumptions.push(case.assumption);
        }
        // A stated key is held against a case only if it fails in all.
        for index in (0..problem.keys.len()).rev() {
            let fails = |(case, answer): &(Problem, Answer)| {
                merit(&case.keys[index], answer) == Some(Merit::Wrong)
            };
            if !solved.iter().all(fails) {
                for (case, _) in solved.iter_mut().filter(|solved| fails(solved)) {
                    case.keys.remove(index);
                }
            }
        }
        Ok(Self { solved, assumptions })
    }

    /// Each case with its answer.
    pub fn iter(&self) -> impl Iterator<Item = &(Problem, Answer)> {
        self.solved.iter()
    }

    /// What a case assumes, if there are several.
    pub(super) fn assumption(&self, index: usize) -> Option<&str> {
        self.assumptions.get(index).map(String::as_str)
    }

    /// The case that is worst for the attacker. Its verdict is that of the whole problem, since a
    /// solution must serve whichever case holds.
    pub fn worst(&self) -> &(Problem, Answer) {
        &self.solved[self.worst_index()]
    }

    fn worst_index(&self) -> usize {
        let badness = |&index: &usize| match self.solved[index].1.verdict() {
            Verdict::Win { moves, .. } => (0, moves, 1),
            Verdict::WinWithin { moves, .. } => (0, moves, 0),
            Verdict::None { .. } => (2, 0, 0),
            _ => (1, 0, 0),
        };
        (0..self.solved.len()).rev().max_by_key(badness).unwrap_or_default()
    }

    /// As [`Style::text`], with each case under its assumption.
    pub fn text(&self, style: Style) -> impl Display {
        fmt::from_fn(move |f| {
            let (problem, answer) = self.worst();
            if self.assumptions.is_empty() {
                return style.text(problem, answer).fmt(f);
            }
            let count = self.solved.len();
            writeln!(f, "The rights exclude each other: one of {count} cases must hold.")?;
            for (assumption, (problem, answer)) in self.assumptions.iter().zip(&self.solved) {
                writeln!(f, "\nIf {assumption}:\n{}", style.text(problem, answer))?;
            }
            let sentence = words::summary(answer);
            write!(f, "\nIn the worst case for the attacker: {sentence}")?;
            Check::of(problem, answer).map_or(Ok(()), |check| {
                write!(f, "\nStated {check}, over all cases: {}.", check.fate.name())
            })
        })
    }

    /// As [`json`](super::json) for the worst case, with its `assumption`, and all under `cases`.
    pub fn json(&self, line: u64) -> impl Serialize {
        let case = |index: usize| {
            let (problem, answer) = &self.solved[index];
            let assumption = self.assumption(index);
            Assuming { answer: super::json(line, problem, answer), assumption }
        };
        let cases = (0..self.assumptions.len()).map(case).collect();
        Whole { worst: case(self.worst_index()), cases }
    }
}

#[derive(Serialize)]
struct Assuming<'a, T> {
    #[serde(flatten)]
    answer: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    assumption: Option<&'a str>,
}

#[derive(Serialize)]
struct Whole<T> {
    #[serde(flatten)]
    worst: T,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cases: Vec<T>,
}
