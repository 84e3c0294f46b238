//! The header's structs and constants.

use core::ffi::{c_char, c_int, c_void};
use core::fmt;

use matein_core::board::{FenError, MoveError};
use matein_core::plane::{IcnError, IllegalMove};
use matein_core::{Color, Query, Reason, Verdict};

/// `matein_problem`
#[repr(C)]
pub(crate) struct Problem {
    pub(crate) size: usize,
    pub(crate) position: *const c_char,
    pub(crate) moves: *const c_char,
    pub(crate) attacker: u32,
    pub(crate) within: u32,
    pub(crate) any_mate: u32,
    pub(crate) max_nodes: u64,
    pub(crate) should_stop: Option<extern "C" fn(*mut c_void, u64) -> c_int>,
    pub(crate) context: *mut c_void,
}

impl Problem {
    pub(crate) fn query(&self, mover: Color) -> Result<Query, Failure<'static>> {
        let attacker = match self.attacker {
            0 => mover,
            1 => Color::White,
            2 => Color::Black,
            _ => return Err(Failure::Argument("problem.attacker is not a side")),
        };
        let query = if self.any_mate == 0 { Query::least } else { Query::any };
        Ok(query(attacker, self.within))
    }
}

/// `matein_result`
#[repr(C)]
pub(crate) struct Outcome {
    pub(crate) verdict: u32,
    pub(crate) attacker: u32,
    pub(crate) moves: i64,
    pub(crate) reason: u32,
    pub(crate) nodes: u64,
    pub(crate) text_length: usize,
}

impl Outcome {
    pub(crate) const NOTHING: Self =
        Self { verdict: 0, attacker: 0, moves: -1, reason: 0, nodes: 0, text_length: 0 };

    pub(crate) fn new(verdict: Verdict, nodes: u64) -> Self {
        let attacker = if verdict.attacker() == Color::White { 1 } else { 2 };
        let (verdict, moves, reason) = match verdict {
            Verdict::Win { moves, .. } => (1, Some(moves), 0),
            Verdict::WinWithin { moves, .. } => (2, Some(moves), 0),
            Verdict::None { moves, .. } => (3, Some(moves), 0),
            Verdict::Unknown { refuted, reason: Reason::Nodes, .. } => (0, refuted, 1),
            Verdict::Unknown { refuted, reason: Reason::Stop, .. } => (0, refuted, 2),
            Verdict::Unknown { refuted, .. } => (0, refuted, 3),
            _ => (0, None, 3),
        };
        Self {
            verdict,
            attacker,
            moves: moves.map_or(-1, i64::from),
            reason,
            nodes,
            text_length: 0,
        }
    }
}

/// Why a call did not search.
pub(crate) enum Failure<'a> {
    Argument(&'static str),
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
    #[cfg(not(target_os = "none"))]
    Internal,
}

impl Failure<'_> {
    pub(crate) fn status(&self) -> c_int {
        match self {
            Self::Argument(_) => 1,
            Self::Memory { .. } => 3,
            #[cfg(not(target_os = "none"))]
            Self::Internal => 4,
            _ => 2,
        }
    }
}

impl fmt::Display for Failure<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Argument(message) => f.write_str(message),
            Self::Encoding(field) => write!(f, "problem.{field} is not UTF-8"),
            Self::Fen(error) => write!(f, "bad FEN: {error}"),
            Self::Icn(error) => write!(f, "bad ICN: {error}"),
            Self::BoardMove(word, error) => write!(f, "bad move '{word}': {error}"),
            Self::PlaneMoveText(word, error) => write!(f, "bad move '{word}': {error}"),
            Self::PlaneMove(word, error) => write!(f, "bad move '{word}': {error}"),
            Self::Memory { needed, lent } => {
                write!(f, "a search this deep needs {needed} bytes, and {lent} were lent")
            }
            #[cfg(not(target_os = "none"))]
            Self::Internal => f.write_str("internal error; please report it with this problem"),
        }
    }
}
