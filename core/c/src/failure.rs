//! Why a call has no answer.

use core::ffi::c_int;
use core::fmt;

use matein_core::board::{FenError, MoveError};
use matein_core::plane::{IcnError, IllegalMove};
use matein_core::proof;

pub(crate) enum Failure<'a> {
    Argument(&'static str),
    /// There are more root moves than this.
    RootMoves(usize),
    /// This field of the problem is not UTF-8.
    Encoding(&'static str),
    Fen(FenError),
    Icn(IcnError),
    BoardMove(&'a str, MoveError),
    PlaneMoveText(&'a str, IcnError),
    PlaneMove(&'a str, IllegalMove),
    Memory {
        needed: usize,
        lent: usize,
    },
    #[cfg_attr(any(target_os = "none", target_os = "unknown"), expect(dead_code))]
    Internal,
    Proof(proof::Fault),
}

impl Failure<'_> {
    pub(crate) fn status(&self) -> c_int {
        match self {
            Self::Argument(_) | Self::RootMoves(_) => 1,
            Self::Encoding(_)
            | Self::Fen(_)
            | Self::Icn(_)
            | Self::BoardMove(..)
            | Self::PlaneMoveText(..)
            | Self::PlaneMove(..) => 2,
            Self::Memory { .. } => 3,
            Self::Internal => 4,
            Self::Proof(_) => 5,
        }
    }
}

impl fmt::Display for Failure<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Argument(message) => f.write_str(message),
            Self::RootMoves(most) => write!(f, "problem.root_moves has more than {most} moves"),
            Self::Encoding(field) => write!(f, "problem.{field} is not UTF-8"),
            Self::Fen(error) => write!(f, "bad FEN: {error}"),
            Self::Icn(error) => write!(f, "bad ICN: {error}"),
            Self::BoardMove(word, error) => write!(f, "bad move '{word}': {error}"),
            Self::PlaneMoveText(word, error) => write!(f, "bad move '{word}': {error}"),
            Self::PlaneMove(word, error) => write!(f, "bad move '{word}': {error}"),
            Self::Memory { needed, lent } => {
                write!(f, "this needs {needed} bytes of memory, and {lent} were lent")
            }
            Self::Internal => f.write_str("internal error; please report it with this problem"),
            Self::Proof(fault) => write!(f, "bad proof: {fault}"),
        }
    }
}
