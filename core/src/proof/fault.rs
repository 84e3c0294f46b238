//! Why a proof is rejected.

use core::fmt;

use super::{Ending, VERSION};

/// Why a proof is rejected. A fault among its moves lies at the last [`Event`](super::Event).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The file does not start as a proof does.
    NoProof,
    /// The file is of this unknown version.
    Version(u32),
    /// The file ends too soon.
    CutShort,
    /// Bytes follow the end.
    Surplus,
    /// The checksum does not match.
    Checksum,
    /// A value is not one of its type.
    Malformed,
    /// The position or its history is not valid.
    Game,
    /// The format has no proofs of this kind.
    Unsupported(&'static str),
    /// The stated number of forks is wrong.
    ForkCount,
    /// Too little memory was lent.
    Memory,
    /// A chosen move is not legal.
    IllegalMove,
    /// A legal move of the opponent has no answer.
    MissingMove,
    /// The attacker's distance is 0, or is not less than before.
    Distance,
    /// The attacker has made its moves, and there is no mate.
    FalseMate,
    /// The game ends against the claim.
    Ending(Ending),
    /// The attacker has a mate in one, where it is claimed to have none.
    OverlookedMate,
    /// A link leads to a fork that the line is still within.
    Cycle,
    /// A link leads to no earlier fork with the same position, moves left and clock.
    Link,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::NoProof => "it is not a proof file",
            Self::Version(version) => {
                return write!(f, "its format has version {version}, and only {VERSION} is known");
            }
            Self::CutShort => "it is cut short",
            Self::Surplus => "it goes on after its end",
            Self::Checksum => "its checksum does not match, so it has been altered",
            Self::Malformed => "a value in it is malformed",
            Self::Game => "its position or history is not valid",
            Self::Unsupported(kind) => return write!(f, "there are no proofs of {kind}"),
            Self::ForkCount => "its number of forks is wrong",
            Self::Memory => "it needs more memory than was lent",
            Self::IllegalMove => "the next move is illegal",
            Self::MissingMove => "the answer to this move is missing",
            Self::Distance => "the distance to mate does not fall",
            Self::FalseMate => "this is not mate, and the attacker has no move left",
            Self::Ending(Ending::Won) => "the attacker has won",
            Self::Ending(Ending::NoMove) => "the game is over and the attacker has not won",
            Self::Ending(Ending::Drawn) => "the defender can claim a draw",
            Self::Ending(Ending::OutOfRange) => "a piece has reached the limit of coordinates",
            Self::OverlookedMate => "the attacker mates in one",
            Self::Cycle => "the line runs in a cycle",
            Self::Link => "a link leads to no earlier fork of this position",
        })
    }
}

impl core::error::Error for Fault {}
