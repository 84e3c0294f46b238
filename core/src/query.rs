//! The question put to a search.

use crate::Color;

/// Can `attacker` force mate within `moves` of its own moves?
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
}

impl Query {
    /// Asks for the least number of moves, or a proof that `moves` do not suffice.
    pub const fn least(attacker: Color, moves: u32) -> Self {
        Self { attacker, moves, least: true }
    }

    /// Asks for any mate within `moves`, or a proof that there is none.
    pub const fn any(attacker: Color, moves: u32) -> Self {
        Self { attacker, moves, least: false }
    }
}
