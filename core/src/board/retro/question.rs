//! What problemists ask of a diagram: whose move, castling, and en passant.

use super::home::{INITIAL, at_home};
use super::position::Past;
use super::{RetroPosition, Search, Stop};
use crate::board::Square;
use crate::board::bits::{Squares, rank_of};
use crate::board::cpu::Portable;
use crate::board::fen::follows_double_step;
use crate::board::state::Board;
use crate::{Color, Reason};

/// Something that a diagram does not show. Each ignores the field of the FEN that it asks about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// Is this side to move?
    ToMove(Color),
    /// Does the rook on this square still have the right to castle?
    Castling(Square),
    /// Is a capture en passant on this square allowed?
    EnPassant(Square),
}

impl RetroPosition {
    /// The questions that the placement leaves open. In Chess960, castling is questioned only
    /// where the position claims it.
    pub fn questions(&self) -> impl Iterator<Item = Question> + use<> {
        let board = self.board;
        let mut rooks = board.castling;
        for (side, king) in [(board.us, board.our_king), (board.them, board.their_king)] {
            if !self.chess960 && at_home(&board) & king.bit() != 0 {
                rooks |= at_home(&board) & side & INITIAL.castling;
            }
        }
        let targets = Squares(rank_of(board.turn, 5)).filter(move |&target| {
            follows_double_step(&board, target) && board.en_passant_capturers(Portable, target) != 0
        });
        [Color::White, Color::Black]
            .map(Question::ToMove)
            .into_iter()
            .chain(Squares(rooks).map(Question::Castling))
            .chain(targets.map(Question::EnPassant))
    }

    /// The position if the answer to `question` is yes. `None` if that is not one of its
    /// [`questions`](Self::questions), or would leave the side that waits in check.
    pub fn supposing(&self, question: Question) -> Option<Self> {
        self.questions().find(|&open| open == question)?;
        let open = self.without_past();
        let case = match question {
            Question::ToMove(color) if color == self.board.turn => open,
            Question::ToMove(_) => Self { board: open.board.passed(), ..open },
            Question::Castling(rook) => {
                let case = self.with_unknown_en_passant();
                Self { board: Board { castling: rook.bit(), ..case.board }, ..case }
            }
            Question::EnPassant(target) => {
                let board = Board { en_passant: Some(target), ..open.board };
                Self { board, past: Past::DoubleStep(target), ..open }
            }
        };
        (case.board.passed().checkers(Portable) == 0).then_some(case)
    }

    fn without_past(&self) -> Self {
        Self { board: Board { en_passant: None, ..self.board }, past: Past::Open, ..*self }
    }
}

impl Search<'_> {
    /// What the histories of `plies` prove: `Some(false)` if none allows a yes, `Some(true)` if
    /// some do and none allows a no, and otherwise `None`.
    ///
    /// Castling is never proven, since a right may have been lost before any history begins.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn answer(
        &mut self,
        position: &RetroPosition,
        question: Question,
        plies: u32,
        stop: &mut Stop<'_>,
    ) -> Result<Option<bool>, Reason> {
        let mut possible = |question| {
            position.supposing(question).map_or(Ok(false), |case| self.survives(&case, plies, stop))
        };
        if !possible(question)? {
            return Ok(Some(false));
        }
        match question {
            Question::ToMove(color) => Ok((!possible(Question::ToMove(!color))?).then_some(true)),
            Question::Castling(_) => Ok(None),
            Question::EnPassant(target) => {
                let open = position.without_past();
                for other in open.retractions().filter(|last| last.skipped() != Some(target)) {
                    if self.survives(&open.before(other), plies.saturating_sub(1), stop)? {
                        return Ok(None);
                    }
                }
                Ok(Some(true))
            }
        }
    }
}
