//! What a search has proven.

use core::fmt;

use crate::Color;

/// The answer to a [`Query`](crate::Query). It displays as in UCI, and parses from that.
///
/// ```
/// use matein_core::{Color, Verdict};
///
/// let verdict: Verdict = "win-within white 3".parse()?;
/// assert_eq!((verdict.attacker(), verdict.mate()), (Color::White, Some(3)));
/// # Ok::<(), matein_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Verdict {
    /// The attacker forces mate in `moves`, and fewer do not suffice.
    Win { attacker: Color, moves: u32 },
    /// The attacker forces mate in at most `moves`; fewer are not yet excluded.
    WinWithin { attacker: Color, moves: u32 },
    /// The attacker cannot force mate within `moves`.
    None { attacker: Color, moves: u32 },
    /// The search ended for `reason`, having proven that there is no mate within `refuted` moves.
    Unknown { attacker: Color, refuted: Option<u32>, reason: Reason },
}

impl Verdict {
    /// The side that the verdict is about.
    pub const fn attacker(self) -> Color {
        match self {
            Self::Win { attacker, .. }
            | Self::WinWithin { attacker, .. }
            | Self::None { attacker, .. }
            | Self::Unknown { attacker, .. } => attacker,
        }
    }

    /// The number of moves in which the attacker is proven to mate, least or not.
    pub const fn mate(self) -> Option<u32> {
        match self {
            Self::Win { moves, .. } | Self::WinWithin { moves, .. } => Some(moves),
            Self::None { .. } | Self::Unknown { .. } => None,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win { attacker, moves } => write!(f, "win {attacker} {moves}"),
            Self::WinWithin { attacker, moves } => write!(f, "win-within {attacker} {moves}"),
            Self::None { attacker, moves } => write!(f, "none {attacker} {moves}"),
            Self::Unknown { attacker, refuted: Some(moves), reason } => {
                write!(f, "unknown {attacker} {moves} {reason}")
            }
            Self::Unknown { attacker, refuted: None, reason } => {
                write!(f, "unknown {attacker} - {reason}")
            }
        }
    }
}

/// Why a search ended undecided. It displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Reason {
    /// The time ran out.
    Time,
    /// The node limit was reached.
    Nodes,
    /// The caller asked it to stop.
    Stop,
    /// A buffer other than the cache was full, or a number left its range.
    Capacity,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "time",
            Self::Nodes => "nodes",
            Self::Stop => "stop",
            Self::Capacity => "capacity",
        })
    }
}
