//! Compares what a problem states, its mate and its keys, with what is proven.

use std::cmp::Ordering;
use std::fmt;

use matein_core::{Goal, Verdict};
use serde::Serialize;

use super::printer::parts;
use crate::pool::Answer;
use crate::read::{Problem, Stated, StatedKey};
use crate::whole::Merit;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Fate {
    Confirmed,
    Shorter,
    Refuted,
    Undecided,
}

impl Fate {
    pub(super) const NAMES: [&str; 4] = ["confirmed", "shorter", "refuted", "undecided"];

    pub(super) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub(super) fn is_contradiction(self) -> bool {
        matches!(self, Self::Shorter | Self::Refuted)
    }

    fn of_mate(stated: Stated, problem: &Problem, verdict: Verdict) -> Self {
        if stated.attacker(problem.game.mover()) != verdict.attacker() {
            // Only one side can have a forced mate.
            return verdict.mate().map_or(Self::Undecided, |_| Self::Refuted);
        }
        let (_, Some(moves), _) = parts(verdict) else { return Self::Undecided };
        match (verdict, moves.cmp(&stated.moves())) {
            (Verdict::Win { .. }, Ordering::Equal) => Self::Confirmed,
            (Verdict::Win { .. } | Verdict::WinWithin { .. }, Ordering::Less) => Self::Shorter,
            (Verdict::WinWithin { .. }, _) | (_, Ordering::Less) => Self::Undecided,
            _ => Self::Refuted,
        }
    }
}

/// What became of a statement. It displays as that statement: `#2`, or `#2 by Ra7` for a wrong key.
pub(super) struct Check<'a> {
    pub(super) fate: Fate,
    mate: Option<Stated>,
    /// The keys that are at fault, or all of them if no mate is stated.
    named: Vec<&'a str>,
}

impl<'a> Check<'a> {
    /// `None` if the problem states nothing on which the answer bears.
    pub(super) fn of(problem: &'a Problem, answer: &Answer) -> Option<Self> {
        let (mate, verdict) = (problem.stated, answer.verdict);
        // A best move alone claims no mate, but must not miss one.
        let mover_mates = matches!(verdict, Verdict::Win { attacker, moves: 1.. }
            if attacker == problem.game.mover());
        let fate = match mate {
            _ if answer.whole.goal != Goal::Mate => return None,
            Some(stated) => Fate::of_mate(stated, problem, verdict),
            None if mover_mates && !problem.keys.is_empty() => Fate::Confirmed,
            None => return None,
        };
        if fate != Fate::Confirmed {
            return Some(Self { fate, mate, named: Vec::new() });
        }
        let rated = |wanted| problem.keys.iter().filter(move |key| merit(key, answer) == wanted);
        let names = |key: &'a StatedKey| key.name.as_str();
        let wrong: Vec<_> = rated(Some(Merit::Wrong)).map(names).collect();
        if !wrong.is_empty() {
            return Some(Self { fate: Fate::Refuted, mate, named: wrong });
        }
        let fate = if rated(None).next().is_some() { Fate::Undecided } else { fate };
        let named = problem.keys.iter().filter(|_| mate.is_none()).map(names).collect();
        Some(Self { fate, mate, named })
    }

    pub(super) fn wrong_keys(&self) -> &[&'a str] {
        if self.fate == Fate::Refuted { &self.named } else { &[] }
    }
}

impl fmt::Display for Check<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.mate, self.named.join(" ")) {
            (Some(mate), keys) if keys.is_empty() => write!(f, "{mate}"),
            (Some(mate), keys) => write!(f, "{mate} by {keys}"),
            (None, keys) => write!(f, "key {keys}"),
        }
    }
}

/// What is known of a stated key, where the answer is a win at its least distance.
pub(super) fn merit(key: &StatedKey, answer: &Answer) -> Option<Merit> {
    let Some(text) = &key.text else { return Some(Merit::Wrong) };
    let rated = answer.whole.merits.iter().find(|(rated, _)| rated == text);
    rated.map(|&(_, merit)| merit).or((answer.pv.first() == Some(text)).then_some(Merit::Best))
}
