//! What is asked and answered.
//!
//! The order of fields and variants is the format, here and in the types that these hold. New
//! variants go last; any other change needs a new [`VERSION`](super::VERSION).

use serde::{Deserialize, Serialize};

use crate::uci::Start;
use crate::{Color, Verdict};

/// What a frame can hold: a [`Request`] or a [`Reply`].
pub trait Message<'a>: Serialize + Deserialize<'a> + sealed::Sealed {}

impl<'a> Message<'a> for Request<'a> {}
impl<'a> Message<'a> for Reply<'a> {}

mod sealed {
    pub trait Sealed {}

    impl Sealed for super::Request<'_> {}
    impl Sealed for super::Reply<'_> {}
}

/// A message to the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Request<'a> {
    /// Asks for [`Reply::Hello`], which comes at once, even during a search.
    Hello,
    /// Asks for [`Reply::Solved`]. Impossible flags of a FEN are dropped.
    Solve(#[serde(borrow)] Problem<'a>),
    /// Ends the searches asked for so far, which then answer. It has no reply of its own.
    Stop,
    /// Returns to UCI after [`Reply::Closed`].
    Close,
    /// As [`Solve`](Self::Solve), but a FEN with impossible castling or en passant flags is refused
    /// with [`Refusal::ImpossibleFlags`], where `Solve` drops them.
    SolveStrictly {
        /// What is asked.
        #[serde(borrow)]
        problem: Problem<'a>,
        /// Whether castling is that of Chess960, in the FEN and in moves.
        chess960: bool,
    },
}

/// A position and a question about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Problem<'a> {
    /// Where the game starts.
    #[serde(borrow)]
    pub start: Start<'a>,
    /// The moves played since, as in UCI.
    pub moves: &'a str,
    /// The side that tries to mate, or `None` for the side to move.
    pub attacker: Option<Color>,
    /// The most moves that the attacker may make.
    pub within: u32,
    /// The nodes after which the search ends.
    pub nodes: Option<u64>,
    /// The milliseconds after which the search ends.
    pub time: Option<u32>,
}

/// A message from the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Reply<'a> {
    /// What the solver can take.
    Hello(Limits),
    /// The end of a search.
    Solved {
        /// What is proven.
        verdict: Verdict,
        /// The nodes searched.
        nodes: u64,
        /// For a win its main line, as in UCI. Otherwise empty.
        line: &'a str,
    },
    /// Nothing was done.
    Refused {
        /// Why, for programs.
        cause: Refusal,
        /// Why, for people.
        message: &'a str,
    },
    /// The last frame before UCI resumes.
    Closed,
}

/// What a solver can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Limits {
    /// The bytes in a request's frame, without the zero that ends it.
    pub frame_bytes: u32,
    /// The greatest [`Problem::within`] on the 8×8 board.
    pub board_moves: u32,
    /// The same on the infinite board, or `None` if the solver lacks it.
    pub plane_moves: Option<u32>,
}

/// Why a request was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Refusal {
    /// The frame was damaged. Sending it again may help.
    Damaged,
    /// The frame is longer than [`Limits::frame_bytes`].
    TooLong,
    /// The frame is whole, but its version or its message is not known.
    Unsupported,
    /// The position or one of the moves is not valid.
    Position,
    /// The search is too deep for the solver's memory.
    TooDeep,
    /// The FEN of a [`Request::SolveStrictly`] has impossible flags, which the message names.
    ImpossibleFlags,
}
