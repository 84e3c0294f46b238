//! The ways in which files state a mate.

use std::fmt;

use anyhow::{Result, bail};
use matein_core::Color;

use super::text::excerpt;

/// In EPD's `ce`, this less the plies to mate is the winner's score.
const MATE_SCORE: i32 = 32767;
/// No `ce` up to this is a mate.
const LARGEST_ADVANTAGE: i32 = 32000;

/// A stated mate in so many moves; if not positive, the side to move is mated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stated(pub(crate) i32);

impl Stated {
    pub(crate) fn by(attacker: Color, mover: Color, moves: u32) -> Self {
        let moves = i32::try_from(moves).unwrap_or(i32::MAX);
        Self(if attacker == mover { moves } else { -moves })
    }

    pub(crate) fn attacker(self, mover: Color) -> Color {
        if self.0 > 0 { mover } else { !mover }
    }

    pub(crate) fn moves(self) -> u32 {
        self.0.unsigned_abs()
    }

    /// The value of EPD's `ce` for a mate of a length that can be proven.
    pub(crate) fn score(self) -> i32 {
        if self.0 > 0 { MATE_SCORE + 1 - 2 * self.0 } else { -MATE_SCORE - 2 * self.0 }
    }

    /// The mate that ends a line of so many plies.
    pub(super) fn after(plies: u16) -> Self {
        let moves = i32::from(plies.div_ceil(2));
        Self(if plies % 2 == 1 { moves } else { -moves })
    }

    /// Reads `2`, `#2`, `#-2`, `2#`, `M2` or `mate in 2`.
    pub(super) fn read(text: &str) -> Result<Self> {
        let text = text.trim();
        // `*` and `v` tell of set play and tries.
        let number =
            text.trim_start_matches(['#', '‡', 'M', ' ']).trim_end_matches(['#', '*', 'v']);
        let stated = number.parse().ok().map(Self);
        if let Some(stated) = stated.or_else(|| Self::announced(text, None)) {
            return Ok(stated);
        }
        if text.starts_with(|c: char| c.is_alphabetic() || c == '=') && text.contains(['#', '=']) {
            bail!("the stipulation '{}' is not a direct mate", excerpt(text));
        }
        bail!("the stated mate '{}' is not a whole number of moves", excerpt(text))
    }

    /// The mate that an evaluation in centipawns stands for, if any.
    pub(super) fn of_score(text: &str) -> Option<Self> {
        let score: i32 = text.parse::<i16>().ok()?.into();
        let plies = u16::try_from(MATE_SCORE - score.abs()).ok()?;
        // Another parity betrays an engine's own scale, on which the distance is not known.
        (score.abs() > LARGEST_ADVANTAGE && (plies % 2 == 1) == (score > 0))
            .then(|| Self::after(plies))
    }

    /// Finds "mate in two" or "Black mates in 3" among words. A side counts if `mover` is known.
    pub(super) fn announced(text: &str, mover: Option<Color>) -> Option<Self> {
        const NUMBERS: [&str; 10] =
            ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
        let text = text.to_lowercase();
        let words = text.split(|sign: char| !sign.is_alphanumeric() && sign != '-');
        let words: Vec<_> = [""].into_iter().chain(words.filter(|word| !word.is_empty())).collect();
        words.windows(4).find_map(|words| {
            let &[before, "mate" | "mates" | "checkmate", "in", number] = words else {
                return None;
            };
            let named = NUMBERS.iter().zip(1..).find(|(name, _)| **name == number);
            let moves = number.parse::<u16>().ok().or(named.map(|(_, moves)| moves))?;
            match (before, mover) {
                ("no" | "not" | "self" | "help" | "reflex" | "series", _) => None,
                ("white", Some(Color::Black)) | ("black", Some(Color::White)) => {
                    Some(Self(-i32::from(moves)))
                }
                _ => Some(Self(moves.into())),
            }
        })
    }
}

impl fmt::Display for Stated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}
