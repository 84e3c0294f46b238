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
        if !position.questions().any(|open| open == question) {
            return Ok(Some(false));
        }
        let board = Board { en_passant: None, ..position.board };
        let open = RetroPosition { board, past: Past::Open, ..*position };
        let mut possible = |case: RetroPosition| {
            Ok::<_, Reason>(
                case.board.passed().checkers(Portable) == 0 && self.survives(&case, plies, stop)?,
            )
        };
        let (yes, no) = match question {
            Question::ToMove(color) => {
                let passed = RetroPosition { board: board.passed(), ..open };
                if color == board.turn { (open, Some(passed)) } else { (passed, Some(open)) }
            }
            Question::Castling(rook) => {
                let case = if position.past == Past::NoEnPassant { open } else { *position };
                (
                    RetroPosition { board: Board { castling: rook.bit(), ..case.board }, ..case },
                    None,
                )
            }
            Question::EnPassant(target) => {
                let board = Board { en_passant: Some(target), ..board };
                if !possible(RetroPosition { board, past: Past::DoubleStep(target), ..open })? {
                    return Ok(Some(false));
                }
                for other in open.retractions().filter(|last| last.skipped() != Some(target)) {
                    if self.survives(&open.before(other), plies.saturating_sub(1), stop)? {
                        return Ok(None);
                    }
                }
                return Ok(Some(true));
            }
        };
        Ok(match (possible(yes)?, no) {
            (false, _) => Some(false),
            (true, Some(no)) if !possible(no)? => Some(true),
            (true, _) => None,
        })
    }
}
