//! A valid position, and the moves in it.

use core::fmt;

use arrayvec::ArrayVec;

use super::bits::Squares;
use super::cpu::Portable;
use super::moves::Kind;
use super::state::Board;
use super::{Key, Move, Square};
use crate::{Color, Piece, Role};

/// A position with one king a side, at most 32 pieces, no pawn on a back rank, and the side that
/// waits not in check. No game need be able to reach it. It is read from FEN with [`str::parse`] and
/// displays as FEN.
///
/// ```
/// use matein_core::board::Position;
///
/// let position: Position = "k7/8/1K6/8/8/8/8/7R w - -".parse()?;
/// let mv = position.parse_san("Rh8")?;
/// assert!(position.play(mv)?.is_checkmate());
/// assert_eq!(position.legal_moves().count(), 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) fullmove: u32,
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    /// The text does not have the form of a move.
    Syntax,
    /// The position has no such legal move.
    Illegal,
    /// The text fits more than one legal move.
    Ambiguous,
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Syntax => "not written as a move",
            Self::Illegal => "not legal in this position",
            Self::Ambiguous => "fits more than one legal move",
        })
    }
}

impl core::error::Error for MoveError {}

impl Position {
    /// The position in which an orthodox game starts.
    pub const fn initial() -> Self {
        const BOTH_SIDES: u64 = 1 << 56 | 1;
        let board = Board {
            us: 0xffff,
            them: 0xffff << 48,
            pawns: 0xff << 48 | 0xff << 8,
            knights: 0b0100_0010 * BOTH_SIDES,
            diagonal: 0b0010_1100 * BOTH_SIDES,
            straight: 0b1000_1001 * BOTH_SIDES,
            castling: 0b1000_0001 * BOTH_SIDES,
            our_king: Square::at(4),
            their_king: Square::at(60),
            ..Board::EMPTY
        };
        Self { board, fullmove: 1 }
    }

    /// Whose turn it is.
    pub const fn side_to_move(&self) -> Color {
        self.board.turn
    }

    /// The piece on `square`.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = [Color::White, Color::Black]
            .into_iter()
            .find(|&color| self.board.side(color) & square.bit() != 0)?;
        Some(Piece { color, role: self.board.kind_on(square).role() })
    }

    /// The pieces, from a1 along the ranks to h8.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + use<> {
        let position = *self;
        Squares(self.board.occupied()).filter_map(move |at| Some((at, position.piece_at(at)?)))
    }

    /// The position as if the side to move had passed, unless it is in check.
    ///
    /// A capture en passant is lost. Castling rights and both counters stay as they are.
    pub fn passed(&self) -> Option<Self> {
        (!self.is_check()).then(|| Self { board: self.board.passed(), ..*self })
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        self.board.checkers(Portable) != 0
    }

    /// Whether the side to move is checkmated.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && self.find_move(|_| true).is_none()
    }

    /// Whether the side to move has no move, and is not in check.
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && self.find_move(|_| true).is_none()
    }

    /// Whether a side is in check. Only the side to move can be.
    pub fn in_check(&self, color: Color) -> bool {
        let board = if color == self.board.turn { self.board } else { self.board.passed() };
        board.checkers(Portable) != 0
    }

    /// The side that has given checkmate.
    pub fn winner(&self) -> Option<Color> {
        self.is_checkmate().then_some(!self.board.turn)
    }

    /// The square of a side's king.
    pub fn king(&self, color: Color) -> Square {
        if color == self.board.turn { self.board.our_king } else { self.board.their_king }
    }

    /// Whether [`play`](Self::play) would accept the move.
    pub fn is_legal(&self, mv: Move) -> bool {
        self.find_move(|legal| legal == mv).is_some()
    }

    /// The plies since the last capture or pawn move.
    pub const fn halfmove_clock(&self) -> u32 {
        self.board.clock as u32
    }

    /// The number of the current move, from 1.
    pub const fn fullmove_number(&self) -> u32 {
        self.fullmove
    }

    /// What identifies this position for repetition.
    pub fn key(&self) -> Key {
        Key::of(Portable, &self.board)
    }

    /// Every legal move, in an order that is not specified.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        // Moves come in chunks, so that no composed position can overflow a list.
        const CHUNK: usize = 64;
        let position = *self;
        let (mut chunk, mut listed) = (ArrayVec::<Move, CHUNK>::new().into_iter(), 0);
        core::iter::from_fn(move || {
            if chunk.len() == 0 && listed % CHUNK == 0 {
                let (mut moves, mut seen) = (ArrayVec::new(), 0);
                position.find_move(|mv| {
                    seen += 1;
                    seen > listed && moves.try_push(mv).is_err()
                });
                listed += moves.len();
                chunk = moves.into_iter();
            }
            chunk.next()
        })
    }

    /// The position after `mv`.
    ///
    /// # Errors
    /// [`MoveError::Illegal`] if `mv` is not legal here.
    pub fn play(&self, mv: Move) -> Result<Self, MoveError> {
        self.find_move(|legal| legal == mv).ok_or(MoveError::Illegal)?;
        let fullmove = self.fullmove.saturating_add((self.board.turn == Color::Black).into());
        Ok(Self { board: self.board.after_cold(mv), fullmove })
    }

    /// What the legal move `mv` captures.
    pub fn captured(&self, mv: Move) -> Option<Role> {
        if mv.kind() == Kind::EN_PASSANT {
            return Some(Role::Pawn);
        }
        (self.board.them & mv.to().bit() != 0).then(|| self.board.kind_on(mv.to()).role())
    }

    /// The legal move that `text` stands for in UCI. Castling may have either of its forms.
    ///
    /// # Errors
    /// If `text` is not a move, or not a legal one.
    pub fn parse_uci(&self, text: &str) -> Result<Move, MoveError> {
        let square = |range| text.as_bytes().get(range).and_then(Square::parse);
        let (from, to) = square(0..2).zip(square(2..4)).ok_or(MoveError::Syntax)?;
        let promotion = match text.as_bytes()[4..] {
            [] => None,
            [letter] => Some(Role::from_letter(letter.into()).ok_or(MoveError::Syntax)?),
            _ => return Err(MoveError::Syntax),
        };
        self.find_move(|mv| {
            mv.from() == from
                && (mv.to() == to || mv.written_target(false) == to)
                && mv.promotion() == promotion
        })
        .ok_or(MoveError::Illegal)
    }

    pub(crate) fn find_move(&self, mut wanted: impl FnMut(Move) -> bool) -> Option<Move> {
        self.board.find_move(Portable, &mut wanted)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
