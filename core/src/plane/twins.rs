//! What `board::Position` offers, under the same names.

use super::{Move, Position, SetupError, Square};
use crate::{Color, Piece, Role};

impl Position {
    /// The position of `pieces` with `turn` to move, under the paper's rules.
    ///
    /// ```
    /// use matein_core::plane::{Position, Square};
    /// use matein_core::{Color, Piece, Role};
    ///
    /// let king = (Square::new(0, 0), Piece { color: Color::Black, role: Role::King });
    /// let rook = (Square::new(0, 1 << 40), Piece { color: Color::White, role: Role::Rook });
    /// let position = Position::from_pieces(Color::Black, [king, rook])?;
    /// assert!(position.is_check() && !position.is_checkmate());
    /// # Ok::<(), matein_core::plane::SetupError>(())
    /// ```
    ///
    /// # Errors
    /// At the first piece that [`put`](Self::put) refuses.
    pub fn from_pieces(
        turn: Color,
        pieces: impl IntoIterator<Item = (Square, Piece)>,
    ) -> Result<Self, SetupError> {
        let mut position = Self::empty(turn);
        pieces.into_iter().try_for_each(|(square, piece)| position.put(square, piece))?;
        Ok(position)
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        self.in_check(self.turn)
    }

    /// Whether the side to move is checkmated.
    pub fn is_checkmate(&self) -> bool {
        self.winner() == Some(!self.turn)
    }

    /// Whether the side to move has no move, while neither side is in check.
    pub fn is_stalemate(&self) -> bool {
        !(self.is_check() || self.in_check(!self.turn) || self.can_move())
    }

    /// The same as [`move_number`](Self::move_number).
    pub const fn fullmove_number(&self) -> u32 {
        self.move_number()
    }

    /// What the legal move `mv` captures.
    pub fn captured(&self, mv: Move) -> Option<Role> {
        self.victim(mv).map(|piece| piece.role)
    }
}
