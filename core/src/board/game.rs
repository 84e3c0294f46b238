//! A position with as much of its history as the repetition rules need.

use core::str::FromStr;

use arrayvec::ArrayVec;

use super::cpu::Portable;
use super::state::Board;
use super::{Key, Move, MoveError, Position, SetupError};
use crate::Color;

/// The seventy-five-move rule ends a game at this halfmove clock.
pub(crate) const LAST_CLOCK: u16 = 150;
pub(crate) const HISTORY: usize = LAST_CLOCK as usize;

/// A game: the current position, and the moves since the last capture or pawn move.
///
/// Of those it keeps the last 150. Earlier ones cannot matter, since the seventy-five-move rule
/// has then ended the game.
///
/// ```
/// use matein_core::board::{Game, Position};
///
/// let mut game = Game::new(Position::initial());
/// for text in ["g1f3", "g8f6", "f3g1", "f6g8"] {
///     game.play(game.position().parse_uci(text)?)?;
/// }
/// assert_eq!(game.occurrences(), 2);
/// # Ok::<(), matein_core::board::MoveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    position: Position,
    // Moves take 2 bytes where keys take 24, so the earlier positions are replayed on demand.
    origin: Position,
    moves: ArrayVec<Move, HISTORY>,
    /// For each position that has occurred at least twice: its mark, and its ply after `origin`.
    repeated: ArrayVec<(u16, u8), { HISTORY / 2 }>,
    occurrences: u8,
    draw_claims: bool,
}

impl Game {
    /// A game that starts at `position`, with no earlier history.
    pub fn new(position: Position) -> Self {
        let (moves, repeated) = (ArrayVec::new(), ArrayVec::new());
        Self { position, origin: position, moves, repeated, occurrences: 1, draw_claims: true }
    }

    /// The current position.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// How often the current position has occurred, this time included.
    pub const fn occurrences(&self) -> u32 {
        self.occurrences as u32
    }

    /// An earlier position and the moves since, which are all that can matter of the history.
    pub fn history(&self) -> (Position, &[Move]) {
        let plies = self.moves.len() as u32 + u32::from(self.origin.board.turn == Color::Black);
        let fullmove = self.position.fullmove.saturating_sub(plies / 2);
        (Position { fullmove, ..self.origin }, &self.moves)
    }

    /// Whether repetition and the halfmove clock can draw the game.
    pub const fn has_draw_claims(&self) -> bool {
        self.draw_claims
    }

    /// Turns draws by repetition and by the halfmove clock on or off. Compositions do without them.
    pub const fn set_draw_claims(&mut self, allowed: bool) {
        self.draw_claims = allowed;
    }

    /// A game that starts at [`Position::passed`]. It has no history, and this game's draw claims.
    pub fn passed(&self) -> Option<Self> {
        Some(Self { draw_claims: self.draw_claims, ..Self::new(self.position.passed()?) })
    }

    /// Plays `mv`.
    ///
    /// # Errors
    /// [`MoveError::Illegal`] if it is not legal. The game is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.position = self.position.play(mv)?;
        if self.position.board.clock == 0 {
            *self = Self { draw_claims: self.draw_claims, ..Self::new(self.position) };
            return Ok(());
        }
        if self.moves.is_full() {
            self.origin.board = self.origin.board.after_cold(self.moves.remove(0));
            self.repeated.clear();
        }
        self.moves.push(mv);
        let current = Board { clock: 0, ..self.position.board };
        let same = self.boards().filter(|&board| Board { clock: 0, ..board } == current);
        self.occurrences = same.count() as u8;
        if self.occurrences == 2 {
            self.repeated.push((mark(&self.position.key()), self.moves.len() as u8));
        }
        Ok(())
    }

    /// Whether any position since the last capture or pawn move has occurred twice.
    pub(crate) fn has_repetition(&self) -> bool {
        !self.repeated.is_empty()
    }

    /// Whether the position `key` has occurred at least twice.
    pub(crate) fn has_repeated(&self, key: &Key) -> bool {
        let wanted = mark(key);
        self.repeated.iter().any(|&(mark, ply)| {
            mark == wanted
                && self.boards().nth(ply.into()).is_some_and(|b| Key::of(Portable, &b) == *key)
        })
    }

    /// The positions that have occurred at least twice.
    #[cfg(feature = "endgames")]
    pub(crate) fn repeated(&self) -> impl Iterator<Item = Board> {
        self.repeated.iter().filter_map(|&(_, ply)| self.boards().nth(ply.into()))
    }

    /// The positions from `origin` to the current one.
    fn boards(&self) -> impl Iterator<Item = Board> {
        let mut moves = self.moves.iter();
        core::iter::successors(Some(self.origin.board), move |board| {
            moves.next().map(|&mv| board.after_cold(mv))
        })
    }
}

/// Reads a FEN as [`Position`] does, and starts a game there.
impl FromStr for Game {
    type Err = SetupError;

    fn from_str(fen: &str) -> Result<Self, SetupError> {
        fen.parse().map(Self::new)
    }
}

/// Spares most comparisons their replay.
fn mark(key: &Key) -> u16 {
    (key.digest() >> 48) as u16
}
