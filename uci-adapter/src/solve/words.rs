//! Verdicts and lines as people read them.

use anyhow::Result;
use matein_core::{Color, Goal, Reason, Verdict};

use crate::geometry::Position;

pub(crate) fn side(color: Color) -> &'static str {
    if color == Color::White { "White" } else { "Black" }
}

pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn sentence(verdict: Verdict) -> String {
    sentence_on(Goal::Mate, verdict)
}

pub(super) fn sentence_on(goal: Goal, verdict: Verdict) -> String {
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
            let cause = match reason {
                Reason::Time => "the time ran out",
                Reason::Capacity => "the search exceeds the solver's limits",
                _ => "the search was not finished",
            };
            let known =
                refuted.map(|moves| format!(" {side} has no forced {aim} {}.", within(moves)));
            format!("Undecided: {cause}.{}", known.unwrap_or_default())
        }
        _ => verdict.to_string(),
    }
}

/// Numbers and names the moves of `pv`: `1... Kb8 2. Rh8#`.
pub(super) fn line<P: Position>(start: &P, pv: &[String]) -> Result<String> {
    let (mut mover, mut number) = (start.mover(), u64::from(start.move_number()));
    let mut words = Vec::new();
    for name in names(start, pv)? {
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
    Ok(words.join(" "))
}

/// The moves of `pv` as people write them.
pub(super) fn names<P: Position>(start: &P, pv: &[String]) -> Result<Vec<String>> {
    let mut position = start.clone();
    let name = |text: &String| {
        let mv = position.read_move(text)?;
        let name = position.name_move(mv);
        position = position.after(mv);
        Ok(name)
    };
    pv.iter().map(name).collect()
}
