//! The question put to a search.

use core::fmt;

use crate::Color;

/// What the attacker tries to force. Mate satisfies every goal; `docs/goals.md` has the definitions.
///
/// The goals other than mate need the feature `goals`. A goal displays as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Goal {
    /// Checkmate.
    #[default]
    Mate,
    /// Checkmate, or the stalemate of either side.
    #[cfg(feature = "goals")]
    Stalemate,
    /// Checkmate, or a family of positions in which the attacker can keep the play for ever.
    #[cfg(feature = "goals")]
    Draw {
        /// The most positions in the family, those of both sides to move counted.
        repetition: u32,
    },
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Mate => "mate",
            #[cfg(feature = "goals")]
            Self::Stalemate => "stalemate",
            #[cfg(feature = "goals")]
            Self::Draw { .. } => "draw",
        })
    }
}

/// Can `attacker` force its goal within `moves` of its own moves?
///
/// The attacker need not be the side to move, and `moves` may be 0.
///
/// ```
/// use matein_core::{Color, Query, Slot, board};
///
/// // Black is to move, and cannot escape.
/// let game = "k7/8/1K6/8/8/8/8/7R b - -".parse()?;
/// let query = Query::least(Color::White, 5);
/// let solution = board::solve(&game, query, &[], &mut [Slot::EMPTY; 4096], &mut |_| None);
/// assert_eq!(solution.verdict().mate(), Some(1));
/// # Ok::<(), board::SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Query {
    /// The side that tries to mate.
    pub attacker: Color,
    /// The most moves that the attacker may make.
    pub moves: u32,
    /// Whether to go on after the first proven mate, until the least number of moves is proven.
    pub least: bool,
    /// Mate, unless [`with_goal`](Self::with_goal) sets another.
    pub goal: Goal,
}

impl Query {
    /// Asks for the least number of moves, or a proof that `moves` do not suffice.
    pub const fn least(attacker: Color, moves: u32) -> Self {
        Self { attacker, moves, least: true, goal: Goal::Mate }
    }

    /// Asks for any mate within `moves`, or a proof that there is none.
    pub const fn any(attacker: Color, moves: u32) -> Self {
        Self { attacker, moves, least: false, goal: Goal::Mate }
    }

    /// Asks the same about `goal`. A verdict's "win" and "mate" then mean reaching that goal.
    #[must_use]
    pub const fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }
}
