//! An editor's verdict: whether a problem has just the solutions that it should have.

use std::fmt;

use matein_core::{Goal, Verdict};

use super::words::counted;
use crate::read::Problem;
use crate::solver::Answer;

/// What an editor calls a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Soundness {
    /// It takes all its moves, and has no more keys or solutions than are intended.
    Sound,
    /// It has more.
    Cooked,
    /// It is solved in fewer moves.
    Short,
    /// It has no solution.
    Unsolvable,
}

impl Soundness {
    /// Each, in the order of a summary.
    pub const ALL: [Self; 4] = [Self::Sound, Self::Cooked, Self::Short, Self::Unsolvable];

    /// `sound`, `cooked`, `short` or `unsolvable`.
    pub fn name(self) -> &'static str {
        ["sound", "cooked", "short", "unsolvable"][self as usize]
    }
}

/// A problem's soundness, with the counts behind it. It displays as `Cooked: 2 keys, 1 dual`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The verdict.
    pub soundness: Soundness,
    /// The keys, or the solutions of helpplay. It is `u64::MAX` for infinitely many.
    pub found: u64,
    /// How many the record intends: one, unless it says otherwise.
    pub intended: u64,
    /// The defences with more than one fastest answer, if they were counted.
    pub duals: Option<u64>,
    noun: &'static str,
}

impl Review {
    /// `None` unless the answer has all keys or all solutions.
    pub fn of(problem: &Problem, answer: &Answer) -> Option<Self> {
        let verdict = answer.verdict();
        let (found, noun) = match (answer.solutions(), answer.keys()) {
            _ if answer.goal() != Goal::Mate => return None,
            (Some(_), _) if answer.unfinished().is_some() => return None,
            (Some(solutions), _) => (solutions.len() as u64, "solution"),
            // Where the defender begins, the key has been played.
            (_, Some([])) if verdict.mate().is_some() => (1, "solution"),
            (_, keys) => {
                let slides = keys?.iter().map(|key| key.range.map_or(Some(1), |it| it.count()));
                (slides.fold(0, |sum, count| count.unwrap_or(u64::MAX).saturating_add(sum)), "key")
            }
        };
        let intended = problem.intended.map_or(problem.keys.len().max(1) as u64, u64::from);
        // Where more moves are asked for than the record states, its own are the measure.
        let stated = problem.stated.map(|mate| mate.moves());
        let length = stated.into_iter().chain(answer.asked()).min()?;
        let soundness = match verdict {
            Verdict::None { .. } => Soundness::Unsolvable,
            Verdict::Win { moves, .. } if moves < length => Soundness::Short,
            Verdict::Win { .. } if found > intended => Soundness::Cooked,
            Verdict::Win { .. } => Soundness::Sound,
            _ => return None,
        };
        Some(Self { soundness, found, intended, duals: answer.duals(), noun })
    }

    /// Whether there is a solution, and there are no more than intended.
    pub fn is_unique(&self) -> bool {
        (1..=self.intended).contains(&self.found)
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, rest) = self.soundness.name().split_at(1);
        write!(f, "{}{rest}", first.to_uppercase())?;
        match self.found {
            0 => return Ok(()),
            u64::MAX => write!(f, ": infinitely many {}s", self.noun)?,
            found => write!(f, ": {}", counted(found, self.noun))?,
        }
        if self.intended > 1 && self.found != self.intended {
            write!(f, " where {} are intended", self.intended)?;
        }
        self.duals.map_or(Ok(()), |duals| write!(f, ", {}", counted(duals, "dual")))
    }
}
