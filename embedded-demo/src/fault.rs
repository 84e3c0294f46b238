//! What can be wrong with a line or a request.

use core::fmt;

use matein_core::board::{FenError, MoveError};
#[cfg(feature = "plane")]
use matein_core::plane::{IcnError, IllegalMove};
use matein_core::uci;

use crate::chip::LONGEST;
use crate::geometry::SEARCH_MOVES;

pub(crate) enum Fault<'a> {
    /// All that there is to say.
    Plain(&'static str),
    TooLong,
    Command(uci::Error<'a>),
    /// An option that is unknown, or whose value is bad.
    Option(&'a str),
    Fen(FenError),
    Move(&'a str, MoveError),
    #[cfg(feature = "plane")]
    Icn(IcnError),
    #[cfg(feature = "plane")]
    PlaneMoveText(&'a str, IcnError),
    #[cfg(feature = "plane")]
    PlaneMove(&'a str, IllegalMove),
    SearchMoves,
    /// The search goes beyond this number of moves.
    TooDeep(u32),
}

impl fmt::Display for Fault<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(message) => f.write_str(message),
            Self::TooLong => write!(f, "the input is longer than {LONGEST} bytes"),
            Self::Command(error) => error.fmt(f),
            Self::Option(name) => write!(f, "'{name}' is no option, or cannot take this value"),
            Self::Fen(error) => write!(f, "bad FEN: {error}"),
            Self::Move(word, error) => write!(f, "bad move '{word}': {error}"),
            #[cfg(feature = "plane")]
            Self::Icn(error) => write!(f, "bad ICN: {error}"),
            #[cfg(feature = "plane")]
            Self::PlaneMoveText(word, error) => write!(f, "bad move '{word}': {error}"),
            #[cfg(feature = "plane")]
            Self::PlaneMove(word, error) => write!(f, "bad move '{word}': {error}"),
            Self::SearchMoves => write!(f, "there are more than {SEARCH_MOVES} search moves"),
            Self::TooDeep(deepest) => write!(f, "too deep: memory lasts for mate in {deepest}"),
        }
    }
}
