//! An answer as text.

use std::fmt::{self, Display};

use super::replay::Replay;
use super::{Check, diagram, tree, words};
use crate::read::Problem;
use crate::solver::Answer;

/// The position and its diagram, the verdict in words, the line, the fate of the stated answer,
/// and the further parts. The last line is left open.
pub fn text(problem: &Problem, answer: &Answer) -> impl Display {
    fmt::from_fn(move |f| {
        let (game, verdict) = (&problem.game, answer.verdict());
        write!(f, "{}\n\n{}", words::heading(game, problem), diagram(game, !verdict.attacker()))?;
        let mover = words::side(game.side_to_move());
        write!(f, "\n{mover} to move. {}", words::sentence(answer.goal(), verdict))?;
        if !answer.line().is_empty() {
            let label = if verdict.mate().is_some() { "" } else { "A move that holds: " };
            write!(f, "\n{label}{}", words::line(game, answer.line()))?;
        }
        if let Some(check) = Check::of(problem, answer) {
            write!(f, "\nStated {check}: {}.", check.fate.name())?;
        }
        if !answer.family().is_empty() {
            write!(f, "\nThe play stays within these {} positions:", answer.family().len())?;
            answer.family().iter().try_for_each(|member| write!(f, "\n  {member}"))?;
        }
        let start = Replay::new(game);
        if let Some(keys) = answer.keys() {
            f.write_str(if keys.is_empty() { "\nKeys: none" } else { "\nKeys:" })?;
            for key in keys {
                write!(f, "\n  {} in {}", start.name(key.mv), key.distance)?;
                key.range.iter().try_for_each(|range| write!(f, ", and {range}"))?;
            }
        }
        answer.tree().map_or(Ok(()), |solution| tree::write(f, &start, solution))
    })
}
