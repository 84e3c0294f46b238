//! The 8×8 board, searched in slices.

use core::fmt::{self, Display};

use heapless::Vec;
use matein_core::board::{Cache, Dropped, Frame, Game, Move, Position, Prover, Step};
use matein_core::{Color, Query, Reason, Verdict};

use super::{Geometry, SEARCH_MOVES};
use crate::chip::BOARD_MOVES;
use crate::control::Control;
use crate::fault::Fault;
use crate::memory::Memory;

/// The nodes between two looks at the input and the clock.
const SLICE: u64 = 16;

pub(crate) struct OnBoard {
    game: Game,
    chess960: bool,
    allowed: Vec<Move, SEARCH_MOVES>,
    line: Vec<Move, { Frame::needed(BOARD_MOVES) }>,
}

impl OnBoard {
    fn new(position: Position, chess960: bool) -> Self {
        Self { game: Game::new(position), chess960, allowed: Vec::new(), line: Vec::new() }
    }

    pub(super) fn initial(chess960: bool) -> Self {
        Self::new(Position::initial(), chess960)
    }

    pub(super) fn read(
        fen: &str,
        chess960: bool,
        dropped: &mut Dropped,
    ) -> Result<Self, Fault<'static>> {
        let read = if chess960 { Position::from_fen_chess960 } else { Position::from_fen };
        let position;
        (position, *dropped) = read(fen).map_err(Fault::Fen)?;
        Ok(Self::new(position, chess960))
    }

    fn read_move<'a>(&self, word: &'a str) -> Result<Move, Fault<'a>> {
        self.game.position().parse_uci(word).map_err(|error| Fault::Move(word, error))
    }
}

impl Geometry for OnBoard {
    fn play<'a>(&mut self, word: &'a str) -> Result<(), Fault<'a>> {
        self.game.play(self.read_move(word)?).map_err(|error| Fault::Move(word, error))
    }

    fn mover(&self) -> Color {
        self.game.position().side_to_move()
    }

    fn is_won(&self) -> bool {
        self.game.position().is_checkmate()
    }

    fn deepest(&self) -> u32 {
        BOARD_MOVES
    }

    fn begin(&mut self) {
        self.allowed.clear();
        self.line.clear();
        // King moves are listed first, and are the worst to make for no reason.
        self.line.extend(self.game.position().legal_moves().last());
    }

    fn allow<'a>(&mut self, word: &'a str) -> Result<(), Fault<'a>> {
        let mv = self.read_move(word)?;
        self.line.fill(mv);
        self.allowed.push(mv).map_err(|_| Fault::SearchMoves)
    }

    fn prove(&mut self, query: Query, memory: &mut Memory, control: &mut Control<'_>) -> Verdict {
        let (frames, slots) = memory.lend();
        let mut cache = Cache::new(slots);
        let prover = Prover::new(&mut cache, &self.game);
        let mut search = prover.search(query, frames).root_moves(&self.allowed);
        let mut reason = None;
        while reason.is_none() && search.step(SLICE) != Step::Done {
            reason = control.poll(search.nodes());
        }
        control.nodes += search.nodes();
        if search.line().len() > 0 {
            self.line.clear();
            self.line.extend(search.line());
        }
        search.verdict(reason.unwrap_or(Reason::Capacity))
    }

    fn line_length(&self) -> usize {
        self.line.len()
    }

    fn write_move(&self, ply: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line[ply].uci(self.chess960).fmt(f)
    }
}
