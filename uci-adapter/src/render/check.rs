//! Compares what a problem states, its mate and its keys, with what is proven.

use std::cmp::Ordering;
use std::fmt;

use matein_core::board::stipulations::{Play, Stipulation};
use matein_core::{Goal, Verdict};

use super::json::parts;
use super::words::printable;
use crate::read::{Problem, Stated, StatedKey};
use crate::solution::Merit;
use crate::solver::Answer;

/// What became of a stated answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// It is proven as stated.
    Confirmed,
    /// There is a shorter mate.
    Shorter,
    /// It is proven false.
    Refuted,
    /// The search did not get far enough.
    Undecided,
}

impl Fate {
    /// Each, in the order of declaration.
    pub const ALL: &[Self] = &[Self::Confirmed, Self::Shorter, Self::Refuted, Self::Undecided];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["confirmed", "shorter", "refuted", "undecided"][self as usize]
    }

    /// Whether what is proven contradicts the statement.
    pub fn is_contradiction(self) -> bool {
        matches!(self, Self::Shorter | Self::Refuted)
    }

    fn of_mate(stated: Stated, problem: &Problem, verdict: Verdict) -> Self {
        if stated.attacker(problem.game.side_to_move()) != verdict.attacker() {
            // Only one side can have a forced mate.
            return verdict.mate().map_or(Self::Undecided, |_| Self::Refuted);
        }
        Self::of_length(stated.moves(), verdict)
    }

    fn of_length(stated: u32, verdict: Verdict) -> Self {
        let (_, Some(moves), _) = parts(verdict) else { return Self::Undecided };
        match (verdict, moves.cmp(&stated)) {
            (Verdict::Win { .. }, Ordering::Equal) => Self::Confirmed,
            (Verdict::Win { .. } | Verdict::WinWithin { .. }, Ordering::Less) => Self::Shorter,
            (Verdict::WinWithin { .. }, _) | (_, Ordering::Less) => Self::Undecided,
            _ => Self::Refuted,
        }
    }
}

/// What became of a statement. It displays as that statement: `#2`, or `#2 by Ra7` for a wrong key.
#[derive(Debug)]
pub struct Check<'a> {
    /// The outcome.
    pub fate: Fate,
    mate: Option<Claim>,
    /// The keys that are at fault, or all of them if no mate is stated.
    named: Vec<&'a str>,
    /// What is wrong with the stored solution, if nothing else is.
    fault: Option<&'a str>,
}

/// What a record stipulates.
#[derive(Clone, Copy, Debug)]
enum Claim {
    Mate(Stated),
    Other(Stipulation),
}

impl Claim {
    /// `None` also if the answer is to another kind of question.
    fn of(problem: &Problem, answer: &Answer) -> Option<Self> {
        let Some(asked) = answer.stipulation() else { return problem.stated.map(Self::Mate) };
        // A proof game of another length says nothing of this one.
        let is_exact = asked.play() == Play::ProofGame;
        let fits = |own: &Stipulation| {
            *own == asked || !is_exact && own.with_moves(asked.moves()) == Some(asked)
        };
        problem.stipulation.filter(|own| problem.claims_stipulation && fits(own)).map(Self::Other)
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mate(mate) => mate.fmt(f),
            Self::Other(stipulation) => stipulation.fmt(f),
        }
    }
}

impl<'a> Check<'a> {
    /// `None` if the problem states nothing on which the answer bears.
    pub fn of(problem: &'a Problem, answer: &Answer) -> Option<Self> {
        let (mate, verdict) = (Claim::of(problem, answer), answer.verdict());
        // A best move alone claims no mate, but must not miss one.
        let mover_mates = matches!(verdict, Verdict::Win { attacker, moves: 1.. }
            if attacker == problem.game.side_to_move());
        let fault = problem.solution.as_ref().and_then(|solution| solution.fault.as_deref());
        let faulty = Self { fate: Fate::Refuted, mate, named: Vec::new(), fault };
        let fate = match mate {
            _ if answer.goal() != Goal::Mate => return None,
            Some(Claim::Mate(stated)) => Fate::of_mate(stated, problem, verdict),
            Some(Claim::Other(stated)) => Fate::of_length(stated.moves(), verdict),
            None if answer.stipulation().is_some() => return None,
            None if mover_mates && !problem.keys.is_empty() => Fate::Confirmed,
            None => return fault.map(|_| faulty),
        };
        if fate == Fate::Undecided && fault.is_some() {
            return Some(faulty);
        } else if fate != Fate::Confirmed {
            return Some(Self { fate, mate, named: Vec::new(), fault: None });
        }
        let rated = |wanted| problem.keys.iter().filter(move |key| merit(key, answer) == wanted);
        let names = |key: &'a StatedKey| key.name.as_str();
        let wrong: Vec<_> = rated(Some(Merit::Wrong)).map(names).collect();
        if !wrong.is_empty() {
            return Some(Self { fate: Fate::Refuted, mate, named: wrong, fault: None });
        } else if fault.is_some() {
            return Some(faulty);
        }
        let is_open = problem.solution.as_ref().is_some_and(|solution| solution.is_open);
        let fate = if is_open || rated(None).next().is_some() { Fate::Undecided } else { fate };
        let named = problem.keys.iter().filter(|_| mate.is_none()).map(names).collect();
        Some(Self { fate, mate, named, fault: None })
    }

    /// What is wrong with the stored solution, where that is why the statement is refuted.
    pub fn wrong_solution(&self) -> Option<&'a str> {
        self.fault
    }

    /// The stated keys that are wrong, as they were written.
    pub fn wrong_keys(&self) -> &[&'a str] {
        if self.fate == Fate::Refuted { &self.named } else { &[] }
    }
}

impl fmt::Display for Check<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(fault) = self.fault {
            self.mate.map_or(Ok(()), |mate| write!(f, "{mate} with its "))?;
            return write!(f, "solution ({})", printable(fault));
        }
        match (self.mate, printable(&self.named.join(" "))) {
            (Some(mate), keys) if keys.is_empty() => write!(f, "{mate}"),
            (Some(mate), keys) => write!(f, "{mate} by {keys}"),
            (None, keys) => write!(f, "key {keys}"),
        }
    }
}

/// What is known of a stated key, where the answer is a win at its least distance.
pub(super) fn merit(key: &StatedKey, answer: &Answer) -> Option<Merit> {
    key.mv.map_or(Some(Merit::Wrong), |mv| answer.merit(mv))
}
