//! A position as retrograde analysis sees it, and taking its last move back.

use core::fmt;

use arrayvec::ArrayVec;

use super::batch::{Batch, NO_VICTIM, SOME_VICTIM};
use super::flaw::{Cause, Flaw, Man, Premise};
use super::generate::{Generator, MOST_BATCHES, castles_safely, castling_pieces};
use super::material::Material;
use super::{COLORS, MAX_PLIES, Retraction, on_best_cpu};
use crate::Color;
use crate::board::bits::{Squares, forward};
use crate::board::cpu::{Cpu, Portable, Tuned, outlined};
use crate::board::fen::follows_double_step;
use crate::board::moves::Kind;
use crate::board::state::Board;
use crate::board::{Position, Square};

/// What the en passant field says about the last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Past {
    /// Nothing: the next move was no capture en passant, but such a right may have gone unused.
    Open,
    /// It did not allow a capture en passant.
    NoEnPassant,
    /// It was a double step over this square.
    DoubleStep(Square),
}

/// A position, and what is known about its last move. The two clocks play no part.
/// It displays as FEN.
///
/// Its castling rights are those that are known to hold. A position reached by retracting may
/// have had more, and may have had an en passant right that went unused.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RetroPosition {
    pub(super) board: Board,
    pub(super) past: Past,
    pub(super) chess960: bool,
    /// Only a position that was given can have too much material.
    pub(super) overstocked: Option<Color>,
}

impl RetroPosition {
    /// Takes `position` to come from an orthodox game, unless its castling rights need Chess960.
    pub fn new(position: Position) -> Self {
        let board = Board { clock: 0, ..position.board };
        let orthodox = |side, king: Square| {
            Squares(board.castling & side).all(|rook| king.file() == 4 && rook.file() % 7 == 0)
        };
        Self {
            board,
            overstocked: overstocked(&board),
            past: board.en_passant.map_or(Past::NoEnPassant, Past::DoubleStep),
            chess960: !orthodox(board.us, board.our_king)
                || !orthodox(board.them, board.their_king),
        }
    }

    /// Takes the game to be one of Chess960, in which the two sides may have started differently.
    #[must_use]
    pub const fn in_chess960(self) -> Self {
        Self { chess960: true, ..self }
    }

    /// Heeds the en passant square of `fen`, the text that the position was read from.
    ///
    /// A [`Position`] forgets that square if no capture there is legal, yet it names the last
    /// move. A square that no double step can have skipped is ignored.
    #[must_use]
    pub fn with_en_passant_of(self, fen: &str) -> Self {
        let field = fen.split_ascii_whitespace().nth(3);
        let skipped = field.and_then(|field| Square::parse(field.as_bytes()));
        match skipped.filter(|&skipped| follows_double_step(&self.board, skipped)) {
            Some(skipped) if self.board.en_passant.is_none() => {
                Self { past: Past::DoubleStep(skipped), ..self }
            }
            _ => self,
        }
    }

    /// Leaves open whether a capture en passant is allowed, as a diagram does. A square that is
    /// known to have been skipped stays so.
    #[must_use]
    pub fn with_unknown_en_passant(self) -> Self {
        if self.past == Past::NoEnPassant { Self { past: Past::Open, ..self } } else { self }
    }

    /// Relies on no right to castle.
    #[must_use]
    pub const fn with_unknown_castling(self) -> Self {
        Self { board: Board { castling: 0, ..self.board }, ..self }
    }

    /// Whether the game is taken to be one of Chess960.
    pub const fn is_chess960(&self) -> bool {
        self.chess960
    }

    /// The square that the last move skipped, if that is known to have been a double step.
    pub const fn skipped(&self) -> Option<Square> {
        if let Past::DoubleStep(square) = self.past { Some(square) } else { None }
    }

    /// The position, with its clocks at their start.
    pub const fn position(&self) -> Position {
        Position { board: self.board, fullmove: 1 }
    }

    /// Every last move whose predecessor is valid, in an order that is not specified.
    ///
    /// A predecessor is valid if the side that waits is not in check, each side has at most eight
    /// pawns and promoted pieces, and its castling and en passant rights are consistent.
    pub fn retractions(&self) -> impl Iterator<Item = Retraction> + use<> {
        self.select::<true>(!0, NO_VICTIM | SOME_VICTIM)
    }

    /// The moves by which a piece could have come to its square, but whose predecessor is not
    /// valid, each with the reason.
    pub fn invalid_retractions(&self) -> impl Iterator<Item = (Retraction, Flaw)> + use<> {
        let position = *self;
        self.select::<false>(!0, NO_VICTIM | SOME_VICTIM)
            .filter_map(move |candidate| Some((candidate, Flaw(position.objection(candidate)?))))
    }

    /// The position before `retraction`, if that is one of [`retractions`](Self::retractions).
    pub fn retract(&self, retraction: Retraction) -> Option<Self> {
        self.retractions().any(|valid| valid == retraction).then(|| self.before(retraction))
    }

    /// The number of sequences of exactly `plies` retractions, if `plies` is at most [`MAX_PLIES`].
    pub fn perft(&self, plies: u32) -> Option<u64> {
        (plies <= MAX_PLIES).then(|| match (plies, Tuned::detect()) {
            (0, _) => 1,
            (_, Some(cpu)) => leaves(cpu, self, plies),
            (_, None) => leaves(Portable, self, plies),
        })
    }

    #[inline(always)]
    pub(super) fn before(&self, retraction: Retraction) -> Self {
        let board = retraction.undo(&self.board);
        Self { board, past: board.en_passant.map_or(Past::Open, Past::DoubleStep), ..*self }
    }

    /// The retractions of the pieces on `squares` that have one of `victims`: `NO_VICTIM`,
    /// `SOME_VICTIM` or both.
    pub(super) fn select<const VALID: bool>(
        &self,
        squares: u64,
        victims: u8,
    ) -> impl Iterator<Item = Retraction> + use<VALID> {
        let position = *self;
        let generator = on_best_cpu!(cpu => Generator::<VALID>::new(cpu, self));
        let mut movers = generator.movers & squares;
        let mut batches = ArrayVec::<Batch, { 2 * MOST_BATCHES }>::new();
        let next_batch = move || {
            if batches.is_empty() && movers != 0 {
                on_best_cpu!(cpu => {
                    while movers != 0 && batches.remaining_capacity() >= MOST_BATCHES {
                        let group = generator.next_group(&position.board, movers);
                        movers ^= group;
                        generator.group(cpu, &position, group, &mut |batch| {
                            if batch.victims & victims != 0 && batch.origins != 0 {
                                batches.push(batch);
                            }
                        });
                    }
                });
            }
            batches.pop()
        };
        let chess960 = self.chess960;
        core::iter::from_fn(next_batch).flat_map(move |batch| batch.retractions(chess960))
    }

    /// Arguments for `select` that give every retraction. Those that can be repeated come first,
    /// since they use nothing up.
    pub(super) const fn mildest_groups(&self) -> [(u64, u8); 3] {
        [(!self.board.pawns, NO_VICTIM), (self.board.pawns, NO_VICTIM), (!0, SOME_VICTIM)]
    }

    /// The rule of validity, stated plainly: why `candidate` was not the last move.
    fn objection(&self, candidate: Retraction) -> Option<Cause> {
        let (board, mv, mover) = (&self.board, candidate.mv, !self.board.turn);
        match (self.past, candidate.skipped()) {
            (Past::DoubleStep(square), skipped) if skipped != Some(square) => {
                return Some(Cause::NotTheDoubleStep(square));
            }
            (Past::NoEnPassant, Some(skipped))
                if board.en_passant_capturers(Portable, skipped) != 0 =>
            {
                return Some(Cause::WouldAllowEnPassant(skipped));
            }
            _ => {}
        }
        let arrival = if mv.kind() == Kind::CASTLE { board.their_king } else { mv.to() };
        if castling_pieces(board, board.them, board.their_king) & arrival.bit() != 0 {
            return Some(Cause::MayStillCastle(Man::on(board, arrival)));
        }
        let before = candidate.undo(board);
        if let Some(checker) = Squares(before.passed().checkers(Portable)).next() {
            let moved = checker == mv.from();
            let checker = (!moved).then(|| Man::on(&before, checker));
            return Some(Cause::CheckOutOfTurn(board.turn, checker));
        }
        if mv.kind() == Kind::CASTLE && !castles_safely(Portable, &before, mv.to()) {
            return Some(Cause::CastledThroughCheck(mover));
        }
        overstocked(&before).map(Cause::WouldBeOverstocked)
    }

    /// Why there is no retraction, given that there is none.
    pub(super) fn dead_end(&self) -> Cause {
        let (board, mover) = (&self.board, !self.board.turn);
        let count = board.checkers(Portable).count_ones();
        let mut checkers = Squares(board.checkers(Portable)).map(|at| Man::on(board, at));
        match (self.overstocked, self.past, checkers.next()) {
            (Some(color), ..) => Cause::Overstocked(color),
            (_, Past::DoubleStep(skipped), _) => {
                Cause::NoDoubleStep(Man::on(board, skipped.plus(forward(mover))))
            }
            (_, _, Some(_)) if count > 2 => Cause::TooManyChecks(mover, count),
            (_, _, Some(first)) => Cause::ImpossibleCheck(first, checkers.next(), self.premise()),
            _ => Cause::NoLastMove(mover, self.premise()),
        }
    }

    /// The stated rights that stand in the way of a last move, given that there is none.
    fn premise(&self) -> Premise {
        let moves = |castling, past| {
            let board = Board { castling, ..self.board };
            Self { board, past, ..*self }.retractions().next().is_some()
        };
        match (moves(0, self.past), moves(self.board.castling, Past::Open)) {
            (false, false) => Premise::None,
            (true, false) => Premise::Castling,
            (false, true) => Premise::NoEnPassant,
            (true, true) => Premise::Both,
        }
    }
}

impl fmt::Display for RetroPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = self.position();
        if let Past::DoubleStep(skipped) = self.past {
            shown.board.en_passant = Some(skipped);
        }
        fmt::Display::fmt(&shown, f)
    }
}

impl fmt::Debug for RetroPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({:?})", self.past)
    }
}

/// A side with more than eight pawns and promoted pieces.
fn overstocked(board: &Board) -> Option<Color> {
    let invalid = |&color: &Color| !Material::of(board, board.side(color)).is_valid();
    COLORS.into_iter().find(invalid)
}

fn leaves(cpu: impl Cpu, position: &RetroPosition, plies: u32) -> u64 {
    if plies == 1 {
        return outlined!(cpu, {
            let mut total = 0;
            Generator::<true>::new(cpu, position).all(cpu, position, &mut |batch| {
                total += batch.len();
            });
            total.into()
        });
    }
    outlined!(cpu, {
        let mut total = 0;
        Generator::<true>::new(cpu, position).all(cpu, position, &mut |batch| {
            for retraction in batch.retractions(position.chess960) {
                total += outlined!(cpu, leaves(cpu, &position.before(retraction), plies - 1));
            }
        });
        total
    })
}
