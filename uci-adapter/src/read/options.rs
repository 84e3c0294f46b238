//! How records are read.

use std::str::FromStr;

use matein_core::Goal;
use matein_core::board::stipulations::Stipulation;

use super::error::{Error, Result, error};
use super::moves::Language;

/// How records are read. Start from the default, and set what differs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Which position of a game is the problem.
    pub at: At,
    /// The language of the letters for pieces in moves.
    pub language: Language,
    /// Whether every game is one of Chess960, whatever its record says.
    pub chess960: bool,
    /// Whether positions are problems to solve, as by default: the conventions of composition settle
    /// what a diagram leaves open, and one that no game reaches gets a warning. Retrograde analysis
    /// does without both.
    pub conventions: bool,
    /// What to ask of every position, whatever its record states.
    pub stipulation: Option<Stipulation>,
    /// What will be asked for. Under [`Goal::Stalemate`], "stalemate in 2" only gives the length.
    pub goal: Goal,
}

impl Default for Options {
    fn default() -> Self {
        let (at, language, goal) = (At::Problem, Language::default(), Goal::Mate);
        Self { at, language, chess960: false, conventions: true, stipulation: None, goal }
    }
}

/// Which position of a game to solve. It parses from `start`, `end`, `10` or `-3`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum At {
    /// The first of a problem with its solution, and the last of any other game.
    #[default]
    Problem,
    /// The start, with the rest of the game as the problem's [`score`](super::Problem::score).
    Whole,
    /// So many plies after the start.
    After(u16),
    /// So many plies before the end.
    Before(u16),
}

impl FromStr for At {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let at = match (text, text.strip_prefix('-')) {
            ("start", _) => Ok(Self::After(0)),
            ("end", _) => Ok(Self::Before(0)),
            (_, Some(plies)) => plies.parse().map(Self::Before),
            (plies, None) => plies.parse().map(Self::After),
        };
        at.map_err(|_| error!(Syntax, "expected start, end, or a number of plies such as 10 or -3"))
    }
}
