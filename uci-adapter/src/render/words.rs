//! Verdicts and lines as people read them.

use std::fmt::Display;

use matein_core::proof::Start;
use matein_core::{Color, Goal, Reason, Verdict};

use super::replay::names;
use crate::game::{Game, Move};
use crate::proof::Verified;
use crate::read::Problem;
use crate::solver::Answer;

/// `White` or `Black`.
pub fn side(color: Color) -> &'static str {
    if color == Color::White { "White" } else { "Black" }
}

/// `1 move`, `2 moves`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Text from the input without the characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(is_unprintable, "?")
}

/// Whether a character is a control, a line break, or one that turns the direction of writing.
pub fn is_unprintable(sign: char) -> bool {
    let turns = matches!(sign, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2066}'..='\u{2069}');
    sign.is_control() || turns || matches!(sign, '\u{2028}'..='\u{202e}')
}

/// A position, and the name of its problem.
pub(super) fn heading(position: impl Display, problem: &Problem) -> String {
    let name = problem.id.as_ref().map(|id| format!(" ({})", printable(id)));
    format!("{position}{}", name.unwrap_or_default())
}

/// An answer's verdict in words.
pub(super) fn summary(answer: &Answer) -> String {
    match answer.stipulation() {
        Some(stipulation) => super::stipulated::sentence(stipulation, answer.verdict()),
        None if answer.is_never() => {
            format!(
                "{} No number of moves suffices: never.",
                sentence(answer.goal(), answer.verdict())
            )
        }
        None => sentence(answer.goal(), answer.verdict()),
    }
}

/// Why a search is undecided.
pub(super) fn cause(reason: Reason) -> &'static str {
    match reason {
        Reason::Time => "the time ran out",
        Reason::Capacity => "the search exceeds the solver's limits",
        _ => "the search was not finished",
    }
}

/// A verdict about `goal` in words: `White mates in 2.`
pub fn sentence(goal: Goal, verdict: Verdict) -> String {
    let aim = match goal {
        Goal::Stalemate => "stalemate or mate".to_owned(),
        Goal::Draw { repetition } => format!("draw by {repetition}-repetition or mate"),
        _ => "mate".to_owned(),
    };
    let wins = if goal == Goal::Mate { "mates".to_owned() } else { format!("forces a {aim}") };
    let side = side(verdict.attacker());
    let within = |moves: u32| format!("within {}", counted(moves.into(), "move"));
    match verdict {
        Verdict::Win { moves: 0, .. } if goal == Goal::Mate => format!("{side} has already won."),
        Verdict::Win { moves, .. } => format!("{side} {wins} in {moves}."),
        Verdict::WinWithin { moves, .. } => {
            format!("{side} {wins} in at most {moves}; a shorter {aim} is not excluded.")
        }
        Verdict::None { moves, .. } => format!("{side} has no forced {aim} {}.", within(moves)),
        Verdict::Unknown { refuted, reason, .. } => {
            let cause = cause(reason);
            let known =
                refuted.map(|moves| format!(" {side} has no forced {aim} {}.", within(moves)));
            format!("Undecided: {cause}.{}", known.unwrap_or_default())
        }
        _ => verdict.to_string(),
    }
}

/// Numbers and names moves: `1... Kb8 2. Rh8#`.
pub fn line(start: &Game, moves: &[Move]) -> String {
    let (mut mover, mut number) = (start.side_to_move(), u64::from(start.move_number()));
    let mut words = Vec::new();
    for name in names(start, moves) {
        match mover {
            Color::White => words.push(format!("{number}.")),
            Color::Black => {
                words.extend(words.is_empty().then(|| format!("{number}...")));
                number += 1;
            }
        }
        words.push(name);
        mover = !mover;
    }
    words.join(" ")
}

/// The position of a proof, and on a second line what is claimed of it.
pub fn claim(proof: &Verified<'_>) -> String {
    let claim = proof.claim();
    let (position, rules) = match claim.game {
        Start::Board { fen, history, draw_claims } => (
            if history.is_empty() { fen.to_owned() } else { format!("{fen} moves {history}") },
            if draw_claims { "" } else { ", with draw claims off" },
        ),
        Start::Plane { icn } => (icn.to_owned(), " on the infinite board"),
        _ => (String::new(), ""),
    };
    let (side, moves) = (side(claim.attacker()), counted(claim.moves.into(), "move"));
    let verb = if claim.wins { "forces" } else { "cannot force" };
    let says = if proof.is_never() {
        "can never force mate".to_owned()
    } else {
        format!("{verb} mate within {moves}")
    };
    format!("{}\n{side} {says}{rules}.", printable(&position))
}
