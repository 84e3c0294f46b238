//! The static tests. Each finds a flaw only in positions that no game reaches.

use super::RetroPosition;
use super::captures::{crossed_files, fewest_captures};
use super::flaw::{Cause, Flaw};
use super::home::{INITIAL, Origins, unmoved};
use super::material::LIGHT;
use crate::Color;
use crate::board::cpu::Portable;

const MEN: u32 = 16;

impl RetroPosition {
    /// Why no game reaches this position, if a static test shows it or there is no last move.
    /// It needs no search. Finding nothing does not make the position legal.
    pub fn flaw(&self) -> Option<Flaw> {
        self.static_flaw().or_else(|| self.stuck()).map(Flaw)
    }

    pub(super) fn static_flaw(&self) -> Option<Cause> {
        let in_check = self.board.checkers(Portable) != 0;
        self.overstocked
            .map(Cause::Overstocked)
            .or_else(|| if in_check { self.stuck() } else { None })
            .or_else(|| self.account_for_pieces().err())
            .or_else(|| self.wrong_parity().then_some(Cause::Parity(self.board.turn)))
    }

    /// Even a starting position has a last move, by a knight, so one without is illegal.
    fn stuck(&self) -> Option<Cause> {
        self.retractions().next().is_none().then(|| self.dead_end())
    }

    fn account_for_pieces(&self) -> Result<(), Cause> {
        let (board, unmoved) = (&self.board, unmoved(&self.board, self.chess960));
        let white = Origins::of(board, Color::White, unmoved, self.chess960)?;
        let black = Origins::of(board, Color::Black, unmoved, self.chess960)?;
        for (color, own, other) in [(Color::White, &white, &black), (Color::Black, &black, &white)]
        {
            let missing = MEN - board.side(!color).count_ones();
            let (sheltered, victims) = (other.sheltered, missing.saturating_sub(other.sheltered));
            let fewest = |promotions| fewest_captures(board, color, unmoved, promotions, victims);
            let needed = fewest(&own.promotions).ok_or_else(|| match fewest(&[]) {
                Some(_) => Cause::PromotionOrigins(color, own.promotions.len() as u32),
                None => Cause::PawnOrigins(color),
            })?;
            if needed > victims {
                let promotes = !own.promotions.is_empty();
                return Err(Cause::Captures { color, promotes, needed, missing, sheltered });
            }
        }
        // Of two pawns that crossed on a file, one has captured. And the two pawns that start on
        // a file block each other until one captures or is captured, so a capture frees at most
        // three: the capturer and its opposite, and the victim's opposite.
        let captures = 2 * MEN - board.occupied().count_ones();
        let promotions = (white.promotions.len() + black.promotions.len()) as u32;
        if crossed_files(board) > captures {
            return Err(Cause::Passing { captures });
        }
        if promotions > 3 * captures {
            return Err(Cause::Promotions { promotions, captures });
        }
        Ok(())
    }

    /// Until a pawn moves or a piece is captured, every move takes a knight or a rook to a square
    /// of the other colour.
    fn wrong_parity(&self) -> bool {
        let board = &self.board;
        let on_light = (board.knights | board.straight & !board.diagonal) & LIGHT;
        !self.chess960
            && board.pawns == INITIAL.pawns
            && board.pawns & board.side(Color::White) == INITIAL.pawns & INITIAL.us
            && board.occupied().count_ones() == 2 * MEN
            && on_light.count_ones().is_multiple_of(2) != (board.turn == Color::White)
    }
}
