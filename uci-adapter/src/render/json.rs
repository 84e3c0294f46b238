//! An answer as JSON. `docs/command-line.md` lists the fields.

use matein_core::{Goal, Verdict};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::replay::Replay;
use super::stipulated::Lines;
use super::{Check, Review};
use crate::game::Move;
use crate::read::Problem;
use crate::solution::{Attack, Defence, Key, Range, Tree};
use crate::solver::Answer;

/// The object that `matein solve --json` prints for the problem on a `line` of its input.
pub fn json<'a>(line: u64, problem: &'a Problem, answer: &'a Answer) -> impl Serialize {
    Solved { line, problem, answer }
}

/// A verdict's name, its number of moves, and its reason.
pub(super) fn parts(verdict: Verdict) -> (&'static str, Option<u32>, Option<String>) {
    match verdict {
        Verdict::Win { moves, .. } => ("win", Some(moves), None),
        Verdict::WinWithin { moves, .. } => ("win-within", Some(moves), None),
        Verdict::None { moves, .. } => ("none", Some(moves), None),
        Verdict::Unknown { refuted, reason, .. } => ("unknown", refuted, Some(reason.to_string())),
        _ => ("unknown", None, None),
    }
}

/// Fields that are left out where they have nothing to say.
trait Fields: SerializeMap {
    fn some(&mut self, name: &str, value: Option<impl Serialize>) -> Result<(), Self::Error> {
        value.map_or(Ok(()), |value| self.serialize_entry(name, &value))
    }

    fn any(&mut self, name: &str, list: &[impl Serialize]) -> Result<(), Self::Error> {
        self.some(name, Some(list).filter(|list| !list.is_empty()))
    }

    fn range(&mut self, range: Option<&Range>) -> Result<(), Self::Error> {
        self.some("step", range.map(|range| range.step))?;
        self.some("last", range.and_then(|range| range.last))
    }
}

impl<M: SerializeMap> Fields for M {}

struct Solved<'a> {
    line: u64,
    problem: &'a Problem,
    answer: &'a Answer,
}

impl Serialize for Solved<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { line, problem, answer } = *self;
        let (verdict, moves, reason) = parts(answer.verdict());
        let check = Check::of(problem, answer);
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("line", &line)?;
        fields.some("id", problem.id.as_ref())?;
        fields.some("twin", problem.twin.as_ref())?;
        problem.credits().try_for_each(|(name, text)| fields.serialize_entry(name, text))?;
        fields.serialize_entry("position", &problem.game.to_string())?;
        fields.serialize_entry("verdict", verdict)?;
        fields.serialize_entry("attacker", &answer.verdict().attacker().to_string())?;
        fields.serialize_entry("moves", &moves)?;
        fields.some("reason", reason)?;
        fields.some("never", answer.is_never().then_some(true))?;
        fields.serialize_entry("pv", answer.line())?;
        fields.serialize_entry("nodes", &answer.nodes())?;
        fields.some("stated", problem.stated.map(|stated| stated.0))?;
        fields.some("check", check.as_ref().map(|check| check.fate.name()))?;
        fields.any("wrong_keys", check.as_ref().map(Check::wrong_keys).unwrap_or_default())?;
        fields.some("wrong_solution", check.as_ref().and_then(Check::wrong_solution))?;
        if let Some(review) = Review::of(problem, answer) {
            fields.serialize_entry("soundness", review.soundness.name())?;
            fields.serialize_entry("intended", &review.intended)?;
            fields.some("duals", review.duals)?;
        }
        fields.any("warnings", &problem.warnings)?;
        fields.some("stipulation", answer.stipulation().map(|it| it.to_string()))?;
        fields.some("solutions", answer.solutions().map(Lines))?;
        match answer.goal() {
            Goal::Stalemate => fields.serialize_entry("goal", "stalemate")?,
            Goal::Draw { repetition } => {
                fields.serialize_entry("goal", "draw")?;
                fields.serialize_entry("repetition", &repetition)?;
                let family = answer.family().iter().map(ToString::to_string);
                fields.serialize_entry("family", &Vec::from_iter(family))?;
            }
            _ => {}
        }
        if let Some(keys) = answer.keys() {
            fields.serialize_entry("keys", &Vec::from_iter(keys.iter().map(|key| key.mv)))?;
            fields.serialize_entry("key_details", &Vec::from_iter(keys.iter().map(Details)))?;
        }
        fields
            .some("defences", answer.defences().map(|it| Vec::from_iter(it.iter().map(Details))))?;
        if let Some(tree) = answer.tree() {
            fields.serialize_entry("tree", &At(&Replay::new(&problem.game), tree))?;
        }
        fields.some("unfinished", answer.unfinished().map(|reason| reason.to_string()))?;
        fields
            .any("failures", &Vec::from_iter(answer.failures().iter().map(ToString::to_string)))?;
        fields.end()
    }
}

struct Details<'a>(&'a Key);

impl Serialize for Details<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("move", &self.0.mv)?;
        fields.serialize_entry("distance", &self.0.distance)?;
        fields.range(self.0.range.as_ref())?;
        fields.end()
    }
}

/// A part of the tree, and the position in which it starts.
struct At<'a, T>(&'a Replay, &'a T);

fn all<'a, T>(at: &'a Replay, parts: &'a [T]) -> Vec<At<'a, T>> {
    parts.iter().map(|part| At(at, part)).collect()
}

/// Begins the object of a move.
fn played<S: Serializer>(
    serializer: S,
    at: &Replay,
    mv: Move,
) -> Result<S::SerializeMap, S::Error> {
    let mut fields = serializer.serialize_map(None)?;
    fields.serialize_entry("move", &mv)?;
    fields.serialize_entry("san", &at.name(mv))?;
    Ok(fields)
}

impl Serialize for At<'_, Tree> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(at, tree) = *self;
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("set_play", &all(&at.passed(), &tree.set_play))?;
        fields.some("tries", tree.tries.as_ref().map(|tries| all(at, tries)))?;
        fields.serialize_entry("keys", &all(at, &tree.keys))?;
        fields.serialize_entry("defences", &all(at, &tree.defences))?;
        fields.end()
    }
}

impl Serialize for At<'_, Attack> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(at, attack) = *self;
        let (mut fields, next) = (played(serializer, at, attack.mv)?, at.after(attack.mv));
        fields.some("distance", attack.distance)?;
        fields.range(attack.range.as_deref())?;
        fields.some("zugzwang", attack.zugzwang.then_some(true))?;
        fields.some("cut", attack.is_cut.then_some(true))?;
        fields.any("threats", &all(&next.passed(), &attack.threats))?;
        fields.any("defences", &all(&next, &attack.defences))?;
        fields.some("refutation", attack.refutation.as_deref().map(|mv| At(&next, mv)))?;
        fields.end()
    }
}

impl Serialize for At<'_, Defence> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(at, defence) = *self;
        let mut fields = played(serializer, at, defence.mv)?;
        fields.serialize_entry(
            "continuations",
            &all(&at.after(defence.mv), &defence.continuations),
        )?;
        fields.end()
    }
}

impl Serialize for At<'_, Move> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        played(serializer, self.0, *self.1)?.end()
    }
}
