//! Retracting all the way to a starting position, which proves a position legal.

use super::cache::{Address, Topic};
use super::home::{INITIAL, at_home};
use super::material::Material;
use super::{Line, RetroPosition, Search, Stop};
use crate::board::Square;
use crate::board::bits::{Squares, rank_of};
use crate::board::cpu::Portable;
use crate::board::state::Board;
use crate::{Color, Reason};

impl Search<'_> {
    /// A shortest game that ends in `position`, if there is one of at most `plies`. It has been
    /// replayed.
    ///
    /// It may start from the initial position with fewer castling rights, which is legal too: the
    /// knights can let the rooks out and back with White to move again.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn proof_game(
        &mut self,
        position: &RetroPosition,
        plies: u32,
        stop: &mut Stop<'_>,
    ) -> Result<Option<Line>, Reason> {
        self.visit(plies, stop)?;
        let mut line = Line::default();
        for length in (u32::from(position.board.turn == Color::Black)..=plies).step_by(2) {
            if self.reaches_start(position, length, &mut line, stop)? {
                line.0.reverse();
                return Ok(Some(line).filter(|line| position.is_reached_by(line)));
            }
        }
        Ok(None)
    }

    /// On success, `game` holds the moves from the start on.
    fn reaches_start(
        &mut self,
        position: &RetroPosition,
        plies: u32,
        game: &mut Line,
        stop: &mut Stop<'_>,
    ) -> Result<bool, Reason> {
        self.visit(plies, stop)?;
        if position.is_start() {
            return Ok(true);
        }
        // No game gives a side fewer moves than `fewest_moves`, so this cuts off none.
        let too_far = |color, moves| position.fewest_moves(color) > moves;
        if plies == 0
            || too_far(Color::White, plies.div_ceil(2))
            || too_far(Color::Black, plies / 2)
        {
            return Ok(false);
        }
        let address = Address::of(position, Topic::NoProofGame);
        if self.cache.read(&address) >= Some(plies) || self.flaw(position, stop)?.is_some() {
            return Ok(false);
        }
        for retraction in position.retractions() {
            if self.reaches_start(&position.before(retraction), plies - 1, game, stop)? {
                game.0.push(retraction);
                return Ok(true);
            }
        }
        self.cache.write(&address, plies);
        Ok(false)
    }
}

impl RetroPosition {
    /// Whether a game could start with this placement and side to move, castling rights apart.
    pub(super) fn looks_like_start(&self) -> bool {
        let board = &self.board;
        board.turn == Color::White
            && (board.us, board.them, board.pawns) == (INITIAL.us, INITIAL.them, INITIAL.pawns)
            && (self.chess960 || at_home(board) == board.occupied())
    }

    /// Whether `line`, played forward from where it leads back to, is a game that ends here.
    fn is_reached_by(&self, line: &Line) -> bool {
        let start = line.iter().fold(*self, |at, &last| at.before(last)).position();
        let end = line.iter().rev().try_fold(start, |now, next| next.replayed(&now));
        end.is_some_and(|end| self.is_placed_like(&end.board))
    }

    /// Whether `board` has these pieces, this side to move and these rights to castle.
    pub(super) fn is_placed_like(&self, board: &Board) -> bool {
        Board { clock: 0, en_passant: self.board.en_passant, ..*board } == self.board
    }

    /// In Chess960 a rook may be unable to lose its right, so there all four must be known.
    fn is_start(&self) -> bool {
        let board = &self.board;
        let full_set = |side| Material::of(board, side).promoted == 0;
        self.looks_like_start()
            && (at_home(board) == board.occupied()
                || board.castling.count_ones() == 4 && full_set(board.us) && full_set(board.them))
    }

    /// A lower bound on the moves that `color` has made.
    fn fewest_moves(&self, color: Color) -> u32 {
        let (board, back_rank) = (&self.board, rank_of(color, 0));
        let side = board.side(color);
        let mut moves = 0;
        for pawn in Squares(side & board.pawns & !rank_of(color, 1)) {
            let rank = if color == Color::White { pawn.rank() } else { 7 - pawn.rank() };
            moves += u32::from(rank - 2).max(1);
        }
        let officers = side & !board.pawns;
        if self.chess960 {
            moves += (officers & !back_rank).count_ones();
        } else {
            for officer in Squares(officers & !at_home(board)) {
                let kind = board.kind_on(officer);
                let mut homes = Squares(kind.attacks(Portable, color, officer, 0) & back_rank);
                let one_move = homes.any(|home| INITIAL.kind_on(home) == kind);
                moves += if one_move || officer == king(board, color) { 1 } else { 2 };
            }
            // Castling moves two pieces at once. A king that went on from there moved again.
            let king = king(board, color);
            moves -= u32::from(king.bit() & back_rank != 0 && matches!(king.file(), 2 | 6));
        }
        moves.max(16_u32.saturating_sub(board.side(!color).count_ones()))
    }
}

fn king(board: &Board, color: Color) -> Square {
    if color == board.turn { board.our_king } else { board.their_king }
}
