//! The infinite board, whose search recurses and calls back.

use core::fmt::{self, Display};

use heapless::Vec;
use matein_core::plane::{self, Move, Position};
use matein_core::{Color, Query, Reason, Verdict};

use super::{Geometry, SEARCH_MOVES};
use crate::chip;
use crate::control::Control;
use crate::fault::Fault;
use crate::memory::{Memory, stack};

/// The deepest search: `plane::solve` takes 256 slots for each move.
pub(crate) const MOVES: u32 = chip::SLOTS as u32 / 256;

/// More stack than is needed from one node to the next, with the input's handling and interrupts.
const RESERVE: usize = 6 << 10;

pub(crate) struct OnPlane {
    position: Position,
    allowed: Vec<Move, SEARCH_MOVES>,
    line: Vec<Move, { 2 * MOVES as usize }>,
}

impl OnPlane {
    pub(super) fn read(icn: &str) -> Result<Self, Fault<'static>> {
        let position = icn.parse().map_err(Fault::Icn)?;
        Ok(Self { position, allowed: Vec::new(), line: Vec::new() })
    }
}

fn play<'a>(position: &mut Position, word: &'a str) -> Result<Move, Fault<'a>> {
    let mv = word.parse().map_err(|error| Fault::PlaneMoveText(word, error))?;
    position.play(mv).map(|()| mv).map_err(|error| Fault::PlaneMove(word, error))
}

impl Geometry for OnPlane {
    fn play<'a>(&mut self, word: &'a str) -> Result<(), Fault<'a>> {
        play(&mut self.position, word).map(drop)
    }

    fn mover(&self) -> Color {
        self.position.side_to_move()
    }

    fn is_won(&self) -> bool {
        self.position.winner().is_some()
    }

    fn deepest(&self) -> u32 {
        MOVES
    }

    fn begin(&mut self) {
        self.allowed.clear();
        self.line.clear();
        self.line.extend(self.position.notable_moves().next());
    }

    fn allow<'a>(&mut self, word: &'a str) -> Result<(), Fault<'a>> {
        let mv = play(&mut self.position.clone(), word)?;
        self.line.fill(mv);
        self.allowed.push(mv).map_err(|_| Fault::SearchMoves)
    }

    fn prove(&mut self, query: Query, memory: &mut Memory, control: &mut Control<'_>) -> Verdict {
        let mut monitor = |nodes| {
            if stack::left() < RESERVE { Some(Reason::Capacity) } else { control.poll(nodes) }
        };
        let (_, slots) = memory.lend();
        let solution = plane::solve(&self.position, query, &self.allowed, slots, &mut monitor);
        control.nodes += solution.nodes();
        if !solution.line().is_empty() && !matches!(solution.verdict(), Verdict::Unknown { .. }) {
            self.line.clear();
            self.line.extend(solution.line().iter().copied());
        }
        solution.verdict()
    }

    fn line_length(&self) -> usize {
        self.line.len()
    }

    fn write_move(&self, ply: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line[ply].fmt(f)
    }
}
