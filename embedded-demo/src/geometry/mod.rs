//! The two boards behind one trait, so that UCI and the binary mode are written once.

mod board;
#[cfg(feature = "plane")]
pub(crate) mod plane;

use core::fmt;

use matein_core::board::Dropped;
use matein_core::uci::Start;
use matein_core::{Color, Query, Verdict};

use crate::control::Control;
use crate::fault::Fault;
use crate::memory::Memory;

/// The most moves after `searchmoves`.
pub(crate) const SEARCH_MOVES: usize = 64;

/// A position, the first moves to consider there, and the best line known.
pub(crate) trait Geometry {
    fn play<'a>(&mut self, word: &'a str) -> Result<(), Fault<'a>>;

    fn mover(&self) -> Color;

    /// Whether one side has won.
    fn is_won(&self) -> bool;

    /// The most moves that memory lasts for.
    fn deepest(&self) -> u32;

    /// Allows every first move again. The line becomes one of them, if there is any.
    fn begin(&mut self);

    /// Adds to the only first moves to consider, and makes that move the line.
    fn allow<'a>(&mut self, word: &'a str) -> Result<(), Fault<'a>>;

    /// Searches. A mate, or a move that is proven to hold, becomes the line.
    fn prove(&mut self, query: Query, memory: &mut Memory, control: &mut Control<'_>) -> Verdict;

    fn line_length(&self) -> usize;

    fn write_move(&self, ply: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result;
}

/// One move of a geometry's line.
#[derive(Clone, Copy)]
pub(crate) struct Ply<'a>(&'a dyn Geometry, usize);

impl fmt::Display for Ply<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.write_move(self.1, f)
    }
}

pub(crate) fn line(geometry: &dyn Geometry) -> impl Iterator<Item = Ply<'_>> + Clone {
    (0..geometry.line_length()).map(move |ply| Ply(geometry, ply))
}

/// The tag comes first and is 0 for `None`, so that a static one takes no flash.
#[repr(u8)]
#[expect(clippy::large_enum_variant, reason = "there is no heap to box in")]
pub(crate) enum Game {
    None,
    Board(board::OnBoard),
    #[cfg(feature = "plane")]
    Plane(plane::OnPlane),
}

impl Game {
    /// Sets up a position, and returns the impossible flags of its FEN. After an error there is none.
    #[inline(never)]
    pub(crate) fn set<'a>(
        &mut self,
        start: Start<'a>,
        moves: &'a str,
        chess960: bool,
    ) -> Result<Dropped, Fault<'a>> {
        *self = Self::None;
        let mut dropped = Dropped::default();
        *self = match start {
            Start::Initial => Self::Board(board::OnBoard::initial(chess960)),
            Start::Fen(fen) => Self::Board(board::OnBoard::read(fen, chess960, &mut dropped)?),
            #[cfg(feature = "plane")]
            Start::Icn(icn) => Self::Plane(plane::OnPlane::read(icn)?),
            _ => return Err(Fault::Plain("this build has only the 8x8 board")),
        };
        let played = moves.split_ascii_whitespace().try_for_each(|word| self.get()?.play(word));
        played.map(|()| dropped).inspect_err(|_| *self = Self::None)
    }

    pub(crate) fn get(&mut self) -> Result<&mut dyn Geometry, Fault<'static>> {
        match self {
            Self::None => Err(Fault::Plain("there is no valid position")),
            Self::Board(board) => Ok(board),
            #[cfg(feature = "plane")]
            Self::Plane(plane) => Ok(plane),
        }
    }
}
