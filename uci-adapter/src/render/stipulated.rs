//! The answers to helpplay, selfmates and the like, as text and as JSON.

use std::fmt::{self, Formatter};

use matein_core::Verdict;
use matein_core::board::stipulations::{Aim, Play, Stipulation};
use matein_core::board::{self, Position};
use serde::{Serialize, Serializer};

use super::words::{cause, counted};
use crate::game::{Game, Move};
use crate::solution::Solutions;
use crate::solver::Answer;

/// A verdict in words: `Helpmate in 2.`
pub(super) fn sentence(stipulation: Stipulation, verdict: Verdict) -> String {
    let aim = if stipulation.aim() == Aim::Stalemate { "stalemate" } else { "mate" };
    let genre = match stipulation.play() {
        Play::Help => format!("help{aim}"),
        Play::SelfPlay => format!("self{aim}"),
        Play::Reflex => format!("reflex{aim}"),
        Play::SeriesHelp => format!("series help{aim}"),
        Play::ProofGame => "proof game".to_owned(),
        _ => aim.to_owned(),
    };
    let length = |moves| {
        let signs = stipulation.with_moves(moves).map(|it| it.to_string()).unwrap_or_default();
        signs.trim_start_matches(|sign: char| !sign.is_ascii_digit()).to_owned()
    };
    let within = if stipulation.play() == Play::ProofGame { "in" } else { "within" };
    let none = |moves| format!("There is no {genre} {within} {}.", length(moves));
    match verdict {
        Verdict::Win { moves, .. } => {
            format!("{}{} in {}.", genre[..1].to_uppercase(), &genre[1..], length(moves))
        }
        Verdict::None { moves, .. } => none(moves),
        Verdict::Unknown { refuted, reason, .. } => {
            let known = refuted.filter(|&moves| moves > 0).map(|moves| format!(" {}", none(moves)));
            format!("Undecided: {}.{}", cause(reason), known.unwrap_or_default())
        }
        _ => verdict.to_string(),
    }
}

/// Writes every solution, or else the main line, each after a line break.
pub(super) fn write(
    f: &mut Formatter<'_>,
    game: &Game,
    stipulation: Stipulation,
    answer: &Answer,
    spelled: &dyn Fn(String) -> String,
) -> fmt::Result {
    let Some(game) = game.as_board().filter(|_| !answer.line().is_empty()) else { return Ok(()) };
    let shown = |line: &[_]| spelled(numbered(game.position(), stipulation, line).to_string());
    let Some(solutions) = answer.solutions() else {
        let line: Vec<_> = answer.line().iter().filter_map(|mv| mv.as_board()).collect();
        return write!(f, "\n{}", shown(&line));
    };
    let more = if answer.unfinished().is_some() { ", and perhaps more" } else { "" };
    write!(f, "\n{}{more}:", counted(solutions.len() as u64, "solution"))?;
    solutions.iter().try_for_each(|line| write!(f, "\n  {}", shown(line)))
}

/// A line as problemists number it: from 1, and in helpplay with the side that moves last second.
pub(super) fn numbered(
    diagram: &Position,
    stipulation: Stipulation,
    line: &[board::Move],
) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let play = stipulation.play();
        let mut position = if play == Play::ProofGame { Position::initial() } else { *diagram };
        let skipped = if play == Play::Help { line.len() % 2 } else { 0 };
        for (ply, &mv) in line.iter().enumerate() {
            let number = match play {
                Play::SeriesHelp => (ply + 1 < line.len()).then_some(ply + 1),
                _ => (ply + skipped).is_multiple_of(2).then_some((ply + skipped) / 2 + 1),
            };
            match (ply, number) {
                (0, None) => f.write_str("1... ")?,
                (0, Some(_)) => f.write_str("1. ")?,
                (_, None) => f.write_str(" ")?,
                (_, Some(number)) => write!(f, " {number}. ")?,
            }
            write!(f, "{}", position.san(mv))?;
            position = position.play(mv).unwrap_or(position);
            if play == Play::SeriesHelp && ply + 2 < line.len() {
                position = position.passed().unwrap_or(position);
            }
        }
        let is_stalemate = stipulation.aim() == Aim::Stalemate && position.is_stalemate();
        f.write_str(if is_stalemate { "=" } else { "" })
    })
}

/// The solutions, or else the main line, with `None` for each move that a series leaves out. Those
/// of a proof game do not start from the diagram, and are not among them.
pub(super) fn lines(answer: &Answer) -> Vec<Vec<Option<Move>>> {
    let play = answer.stipulation().map(Stipulation::play);
    let spaced = |line: &[board::Move]| {
        let passes = |ply| play == Some(Play::SeriesHelp) && ply + 2 < line.len();
        let plies = line.iter().enumerate();
        plies
            .flat_map(|(ply, &mv)| [Some(Some(mv.into())), passes(ply).then_some(None)])
            .flatten()
            .collect()
    };
    match (play, answer.solutions()) {
        (None | Some(Play::ProofGame), _) => Vec::new(),
        (_, Some(solutions)) => solutions.iter().map(spaced).collect(),
        _ if answer.line().is_empty() => Vec::new(),
        _ => vec![answer.line().iter().copied().map(Some).collect()],
    }
}

/// Solutions as lists of moves, which are written without a copy of them all.
pub(super) struct Lines<'a>(pub(super) &'a Solutions);

impl Serialize for Lines<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let moves = |line: &[board::Move]| Vec::from_iter(line.iter().copied().map(Move::from));
        serializer.collect_seq(self.0.iter().map(moves))
    }
}
