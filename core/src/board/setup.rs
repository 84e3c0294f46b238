//! Making a position exactly as it is given: from pieces, or from a FEN that loses no flag.

use core::fmt;
use core::str::FromStr;

use super::bits::{Squares, rank_of};
use super::cpu::Portable;
use super::fen::{follows_double_step, put, validated};
use super::state::Board;
use super::{FenError, Position, Square};
use crate::{Color, Piece, Role};

/// Why there is no position exactly as it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupError {
    /// The text is no FEN, or the pieces break a rule of [`Position`].
    Invalid(FenError),
    /// Two pieces are given for this square.
    Occupied(Square),
    /// This castling flag of a FEN does not suit the pieces.
    CastlingFlag(char),
    /// No rook on this square can have the right to castle.
    Castling(Square),
    /// The square is named for en passant, but no pawn can just have passed over it.
    EnPassant(Square),
    /// This role stands only on the infinite board.
    Fairy(Role),
}

impl From<FenError> for SetupError {
    fn from(error: FenError) -> Self {
        Self::Invalid(error)
    }
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(error) => error.fmt(f),
            Self::Occupied(square) => write!(f, "two pieces stand on {square}"),
            Self::CastlingFlag(flag) => write!(
                f,
                "the castling flag {flag} is impossible; for Chess960, give every flag as its rook's file"
            ),
            Self::Castling(square) => write!(f, "no rook on {square} can castle"),
            Self::EnPassant(square) => write!(f, "no pawn has just passed over {square}"),
            Self::Fairy(role) => write!(f, "the 8×8 board has no {role}"),
        }
    }
}

impl core::error::Error for SetupError {}

/// As [`Position::from_fen`], but an impossible castling or en passant flag is an error.
impl FromStr for Position {
    type Err = SetupError;

    fn from_str(fen: &str) -> Result<Self, SetupError> {
        let (position, dropped) = Self::from_fen(fen)?;
        dropped.first().map_or(Ok(position), Err)
    }
}

impl Position {
    /// The position of `pieces` with `turn` to move, no castling or en passant, and fresh counters.
    ///
    /// ```
    /// use matein_core::board::Position;
    /// use matein_core::{Color, Piece, Role};
    ///
    /// let pieces = [
    ///     ("e1".parse()?, Piece { color: Color::White, role: Role::King }),
    ///     ("h1".parse()?, Piece { color: Color::White, role: Role::Rook }),
    ///     ("e8".parse()?, Piece { color: Color::Black, role: Role::King }),
    /// ];
    /// let position = Position::from_pieces(Color::White, pieces)?.with_castling("h1".parse()?)?;
    /// assert_eq!(position.to_string(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a piece is not orthodox, two share a square, or they make no valid [`Position`].
    pub fn from_pieces(
        turn: Color,
        pieces: impl IntoIterator<Item = (Square, Piece)>,
    ) -> Result<Self, SetupError> {
        let (mut board, mut kings) = (Board::EMPTY, 0);
        for (square, piece) in pieces {
            if board.occupied() & square.bit() != 0 {
                return Err(SetupError::Occupied(square));
            }
            if !piece.role.is_orthodox() {
                return Err(SetupError::Fairy(piece.role));
            }
            kings |= put(&mut board, square.bit(), piece);
        }
        let board = validated(board, kings)?;
        let board = if turn == Color::White { board } else { board.passed() };
        let position = Self { board, fullmove: 1 };
        if position.in_check(!turn) {
            return Err(FenError::WaitingSideInCheck(!turn).into());
        }
        Ok(position)
    }

    /// Gives the rook on `rook` the right to castle, by the rules of Chess960 if need be.
    ///
    /// # Errors
    /// Unless that rook and its king are on their first rank, and no other rook has the right on
    /// that side of the king.
    pub fn with_castling(mut self, rook: Square) -> Result<Self, SetupError> {
        let board = self.board;
        let color = if rook.rank() == 0 { Color::White } else { Color::Black };
        let (home, king) = (rank_of(color, 0), self.king(color));
        let rooks = home & board.side(color) & board.straight & !board.diagonal;
        let mut others = Squares(board.castling & home & !rook.bit());
        if home & king.bit() == 0
            || rooks & rook.bit() == 0
            || others.any(|other| (other < king) == (rook < king))
        {
            return Err(SetupError::Castling(rook));
        }
        self.board.castling |= rook.bit();
        Ok(self)
    }

    /// Takes the last move to be a double step over `square`.
    ///
    /// # Errors
    /// If no pawn can just have passed over it.
    pub fn with_en_passant(mut self, square: Square) -> Result<Self, SetupError> {
        if !follows_double_step(&self.board, square) {
            return Err(SetupError::EnPassant(square));
        }
        let capturers = self.board.en_passant_capturers(Portable, square);
        self.board.en_passant = (capturers != 0).then_some(square);
        Ok(self)
    }

    /// Sets the halfmove clock and the move number. A move number of 0 is taken as 1, as in a FEN.
    #[must_use]
    pub fn with_counters(self, halfmove_clock: u16, fullmove_number: u32) -> Self {
        let board = Board { clock: halfmove_clock, ..self.board };
        Self { board, fullmove: fullmove_number.max(1) }
    }

    /// The squares of the rooks that still have the right to castle.
    pub fn castling_rooks(&self) -> impl Iterator<Item = Square> + use<> {
        Squares(self.board.castling)
    }

    /// The square that a capture en passant moves to, if one is legal.
    pub const fn en_passant(&self) -> Option<Square> {
        self.board.en_passant
    }
}
