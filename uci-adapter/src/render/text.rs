//! An answer as text.

use std::fmt::{self, Display};

use super::replay::Replay;
use super::{Check, Review, diagram, stipulated, tree, words};
use crate::game::Game;
use crate::read::Problem;
use crate::solver::Answer;

/// The position and its diagram, the verdict in words, the line, the fate of the stated answer,
/// and the further parts. The last line is left open.
pub fn text(problem: &Problem, answer: &Answer) -> impl Display {
    Style::default().text(problem, answer)
}

/// How moves are printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// The letter for the knight on 8×8, if not `N`. Problemists write `S`.
    pub knight: Option<char>,
    /// Whether defences with the same answer share a line.
    pub grouped: bool,
}

impl Style {
    /// As [`text`], in this style.
    pub fn text(self, problem: &Problem, answer: &Answer) -> impl Display {
        fmt::from_fn(move |f| {
            let (game, verdict) = (&problem.game, answer.verdict());
            writeln!(f, "{}", words::heading(game, problem))?;
            problem
                .credits()
                .try_for_each(|(_, text)| writeln!(f, "{}", words::printable(text)))?;
            let mut board = diagram(game, !verdict.attacker()).to_string();
            if let Some(letter) = self.knight.filter(|_| game.is_bounded()) {
                board = self.spelled(game, board).replace('n', &letter.to_lowercase().to_string());
            }
            let mover = words::side(game.side_to_move());
            write!(f, "\n{board}\n{mover} to move. {}", self.findings(problem, answer))
        })
    }

    /// All that follows the diagram.
    pub(super) fn findings(self, problem: &Problem, answer: &Answer) -> impl Display {
        fmt::from_fn(move |f| {
            let game = &problem.game;
            f.write_str(&words::summary(answer))?;
            if let Some(stipulation) = answer.stipulation() {
                stipulated::write(f, game, stipulation, answer, &|line| self.spelled(game, line))?;
            } else if !answer.line().is_empty() {
                let is_won = answer.verdict().mate().is_some();
                let label = if is_won { "" } else { "A move that holds: " };
                write!(f, "\n{label}{}", self.spelled(game, words::line(game, answer.line())))?;
            }
            if let Some(check) = Check::of(problem, answer) {
                write!(f, "\nStated {check}: {}.", check.fate.name())?;
            }
            Review::of(problem, answer).map_or(Ok(()), |review| write!(f, "\n{review}."))?;
            if !answer.family().is_empty() {
                write!(f, "\nThe play stays within these {} positions:", answer.family().len())?;
                answer.family().iter().try_for_each(|member| write!(f, "\n  {member}"))?;
            }
            let start = Replay::new(game).with_knight(self.knight);
            // One key already stands in the line, and a tree has them all.
            let is_shown = |keys: &&[_]| {
                answer.solutions().is_none()
                    && !(self.grouped && (keys.len() < 2 || answer.tree().is_some()))
            };
            if let Some(defences) = answer.defences().filter(|it| !it.is_empty()) {
                f.write_str("\nMoves that hold:")?;
                for defence in defences {
                    write!(f, "\n  {}", start.name(defence.mv))?;
                    defence.range.iter().try_for_each(|range| write!(f, ", and {range}"))?;
                }
            } else if let Some(keys) = answer.keys().filter(is_shown) {
                f.write_str(if keys.is_empty() { "\nKeys: none" } else { "\nKeys:" })?;
                for key in keys {
                    write!(f, "\n  {} in {}", start.name(key.mv), key.distance)?;
                    key.range.iter().try_for_each(|range| write!(f, ", and {range}"))?;
                }
            }
            answer.tree().map_or(Ok(()), |solution| tree::write(f, &start, solution, self.grouped))
        })
    }

    /// Moves with this style's knight.
    fn spelled(self, game: &Game, moves: String) -> String {
        match self.knight.filter(|_| game.is_bounded()) {
            Some(letter) => moves.replace('N', &letter.to_string()),
            None => moves,
        }
    }
}
