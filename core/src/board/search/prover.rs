//! A cache bound to one game, and the draw rules as that game's searches see them.

use super::cache::{Cache, Place};
use super::{Frame, Search};
use crate::Query;
use crate::board::cpu::{Cpu, Portable, Tuned};
use crate::board::state::Board;
use crate::board::{Game, Key};

/// The defender may claim a draw at this halfmove clock.
pub(super) const CLAIM_CLOCK: u16 = 100;

/// Answers questions about the current position of one game.
///
/// Its searches share the cache. They may take turns or, where the target has 64-bit atomics, run
/// on several threads.
#[derive(Clone, Copy)]
pub struct Prover<'a> {
    pub(super) cache: &'a Cache<'a>,
    pub(super) game: &'a Game,
    pub(super) tuned: Option<Tuned>,
    history: u16,
}

impl<'a> Prover<'a> {
    /// Binds `cache` to `game`, and chooses the fastest path that this processor has.
    pub fn new(cache: &'a mut Cache<'_>, game: &'a Game) -> Self {
        let history = cache.begin(game.has_repetition());
        Self { cache, game, tuned: Tuned::detect(), history }
    }

    /// Uses the path with small tables and no special instructions. It visits the same nodes.
    #[must_use]
    pub fn portable(self) -> Self {
        Self { tuned: None, ..self }
    }

    /// Starts a search, which works in `frames`. With fewer than [`Frame::needed`] it goes as deep
    /// as they allow, and if that does not decide, the verdict is `unknown` for capacity.
    pub fn search(&self, query: Query, frames: &'a mut [Frame]) -> Search<'a> {
        Search::new(*self, query, frames)
    }

    /// Whether a position that the game has repeated may yet be entered from `board`. After a
    /// capture or a pawn move none can, and those always change the pawns or the number of pieces.
    #[inline(always)]
    fn sees_history(&self, board: &Board) -> bool {
        let root = &self.game.position().board;
        self.history != 0
            && board.pawns == root.pawns
            && board.occupied().count_ones() == root.occupied().count_ones()
    }

    /// Whether the defender can claim a draw when a move leads to `board` and does not mate.
    ///
    /// A shortest mate never returns to a position, so repetitions within the search cannot change
    /// a value; only those that the game has prepared can.
    #[inline(always)]
    pub(super) fn is_draw(&self, board: &Board) -> bool {
        board.clock >= CLAIM_CLOCK || self.history != 0 && self.repeats(board)
    }

    #[cold]
    fn repeats(&self, board: &Board) -> bool {
        self.sees_history(board) && self.game.has_repeated(&Key::of(Portable, board))
    }

    /// The node's place in the cache, which leaves out what cannot matter within `depth`.
    #[inline(always)]
    pub(super) fn place(&self, cpu: impl Cpu, board: &Board, attacking: bool, depth: u8) -> Place {
        // The last ply mates or fails anyway, so the clock matters only on those before it.
        let plies = 2 * u16::from(depth) - u16::from(attacking);
        let clock = (board.clock + plies > CLAIM_CLOCK).then_some(board.clock as u8);
        let history = if self.sees_history(board) { self.history } else { 0 };
        Place::new(Key::of(cpu, board), attacking, clock, history)
    }
}
