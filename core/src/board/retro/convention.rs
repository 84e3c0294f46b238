//! The rights that the conventions of composition give a diagram.

use super::position::Past;
use super::{Question, RetroPosition, Search, Stop};
use crate::Reason;
use crate::board::bits::{Squares, only_if};
use crate::board::state::Board;
use crate::board::{Position, Square};

/// A choice of rights: one bit for each of up to four rooks, above which 0 stands for no capture
/// en passant, and 1 to 8 for one on that file.
type Choice = usize;
const CASTLINGS: usize = 16;
const CHOICES: usize = 9 * CASTLINGS;

impl Search<'_> {
    /// The cases of a diagram: castling is allowed unless the histories of `plies` rule it out, and
    /// a capture en passant only where they leave no other way.
    ///
    /// The castling rights of `diagram` are in question if `castling` is set, and en passant if
    /// that is [unknown](RetroPosition::with_unknown_en_passant). There are several cases where
    /// rights exclude each other, and none if no game reaches the diagram.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn cases(
        &mut self,
        diagram: &RetroPosition,
        castling: bool,
        plies: u32,
        stop: &mut Stop<'_>,
    ) -> Result<impl Iterator<Item = Position> + use<>, Reason> {
        let (diagram, rooks) = (*diagram, only_if(castling, diagram.board.castling));
        let mut kept = [false; CHOICES];
        for capture in (0..CHOICES).step_by(CASTLINGS) {
            for rights in (0..1 << rooks.count_ones()).rev() {
                // The conventions prefer more castling, and no capture en passant.
                let is_outdone = (0..CASTLINGS)
                    .any(|more| more & rights == rights && (kept[more] || kept[capture + more]));
                if !is_outdone && let Some(case) = diagram.choose(rooks, capture + rights) {
                    kept[capture + rights] = self.survives(&case, plies, stop)?;
                }
            }
        }
        let choices = (0..CHOICES).filter(move |&choice| kept[choice]);
        Ok(choices.filter_map(move |choice| Some(diagram.choose(rooks, choice)?.position())))
    }
}

impl RetroPosition {
    /// This with the rights of `choice`, of which those to castle are about `rooks`.
    fn choose(&self, rooks: u64, choice: Choice) -> Option<Self> {
        let lost = Squares(rooks).enumerate().filter(|(index, _)| choice >> index & 1 == 0);
        let castling = lost.fold(self.board.castling, |rights, (_, rook)| rights ^ rook.bit());
        let board = Board { castling, ..self.board };
        let on_file = |target: &Square| usize::from(target.file()) + 1 == choice / CASTLINGS;
        let mut targets = self.questions().filter_map(|question| match question {
            Question::EnPassant(target) => Some(target),
            Question::ToMove(_) | Question::Castling(_) => None,
        });
        match (self.past, choice < CASTLINGS) {
            (Past::Open, true) => Some(Self { board, past: Past::NoEnPassant, ..*self }),
            (Past::Open, false) => targets.find(on_file).map(|target| {
                let board = Board { en_passant: Some(target), ..board };
                Self { board, past: Past::DoubleStep(target), ..*self }
            }),
            (_, is_plain) => is_plain.then_some(Self { board, ..*self }),
        }
    }
}
