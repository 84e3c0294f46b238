//! The question put to a search.

use crate::Color;

/// What the attacker tries to force. Mate satisfies every goal; `docs/goals.md` has the definitions.
///
/// The goals other than mate need the feature `goals`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

/// Can `attacker` force its goal within `moves` of its own moves?
///
/// The attacker need not be the side to move, and `moves` may be 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
