//! All that a proof assumes about chess, for each geometry.

use core::fmt::Display;
use core::iter;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Fault;
use crate::board::{self, Game};
use crate::plane::{self, MAX_COORDINATE};
use crate::{Color, Role};

/// How a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The attacker has won.
    Won,
    /// The attacker has lost, or it is stalemate.
    NoMove,
    /// It is drawn by repetition or the clock, or the defender can claim so.
    Drawn,
    /// A move of the defender might leave the range of coordinates, so no win can be shown.
    OutOfRange,
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for crate::board::Game {}
    impl Sealed for crate::plane::Position {}
}

/// The rules of a game, as writers and the checker of proofs share them. Only this crate implements it.
pub trait Rules: sealed::Sealed {
    /// A position.
    type Position;
    /// A legal move.
    type Move: Copy;
    /// A move as it is stored. A fork lists its moves in ascending order of this.
    type Code: Copy + Ord + Serialize + DeserializeOwned;

    /// The position that a proof is about.
    fn start(&self) -> &Self::Position;
    /// Whether the format has proofs of such a claim.
    ///
    /// # Errors
    /// [`Fault::Unsupported`], which names what it lacks.
    fn admits(&self, attacker: Color, wins: bool, moves: u32) -> Result<(), Fault>;
    /// How the game ends in `position`, if it does. A move has led there unless it is the `start`.
    fn ending(&self, position: &Self::Position, attacker: Color, start: bool) -> Option<Ending>;
    /// Words, equally many throughout a game, that hold all on which the outcome depends. They are
    /// for comparing, and no part of the format.
    fn identity(&self, position: &Self::Position, left: u8) -> impl Iterator<Item = u64>;

    /// The side to move.
    fn turn(position: &Self::Position) -> Color;
    /// Whether `side` has won.
    fn has_won(position: &Self::Position, side: Color) -> bool;
    /// All legal moves, where the side to move has no slider on the plane.
    fn moves(position: &Self::Position) -> impl Iterator<Item = Self::Move>;
    /// The legal move with the least code above `last`. Seeking each afresh needs no list, and so
    /// no bound on their number.
    fn next_move(position: &Self::Position, last: Option<Self::Code>) -> Option<Self::Move> {
        let code = |&mv: &Self::Move| Self::encode(position, mv);
        Self::moves(position).filter(|mv| Some(code(mv)) > last).min_by_key(code)
    }
    /// The position after a legal move. Any other may panic.
    fn after(position: &Self::Position, mv: Self::Move) -> Self::Position;
    /// The code of a legal move.
    fn encode(position: &Self::Position, mv: Self::Move) -> Self::Code;
    /// The legal move with this code.
    fn decode(position: &Self::Position, code: Self::Code) -> Option<Self::Move>;
    /// The move in UCI or ICN form.
    fn text(mv: Self::Move) -> impl Display;
}

impl Rules for Game {
    type Position = board::Position;
    type Move = board::Move;
    type Code = u16;

    fn start(&self) -> &board::Position {
        self.position()
    }

    fn admits(&self, _: Color, _: bool, moves: u32) -> Result<(), Fault> {
        if moves > 250 { Err(Fault::Unsupported("more than 250 moves")) } else { Ok(()) }
    }

    fn ending(&self, position: &board::Position, attacker: Color, start: bool) -> Option<Ending> {
        if position.find_move(|_| true).is_none() {
            let won = Self::has_won(position, attacker);
            return Some(if won { Ending::Won } else { Ending::NoMove });
        }
        let clock = position.halfmove_clock();
        let drawn = if !start {
            clock >= 100 || self.has_repetition() && self.has_repeated(&position.key())
        } else if position.side_to_move() == attacker {
            clock >= 150 || self.occurrences() >= 5
        } else {
            clock >= 100 || self.occurrences() >= 3
        };
        (drawn && self.has_draw_claims()).then_some(Ending::Drawn)
    }

    fn identity(&self, position: &board::Position, left: u8) -> impl Iterator<Item = u64> {
        let (clock, left) = (u64::from(position.halfmove_clock()), u64::from(left));
        let matters = self.has_draw_claims() && clock + 2 * left > 100;
        let clock = if matters { clock + 1 } else { 0 };
        let board = &position.board;
        let passed = board.en_passant.map_or(0, |square| square.index() as u64 + 1);
        // The first three words name each piece: pawn 1, bishop 2, knight 3, rook 4, rook that may
        // castle 5, queen 6, king 7.
        let kings = board.our_king.bit() | board.their_king.bit();
        [
            kings | board.pawns | board.knights | board.castling,
            kings | board.diagonal | board.knights,
            kings | board.straight,
            board.us,
            clock << 24 | left << 16 | passed << 8 | board.turn as u64,
        ]
        .into_iter()
    }

    fn turn(position: &board::Position) -> Color {
        position.side_to_move()
    }

    fn has_won(position: &board::Position, side: Color) -> bool {
        position.side_to_move() != side && position.is_checkmate()
    }

    fn moves(position: &board::Position) -> impl Iterator<Item = board::Move> {
        position.legal_moves()
    }

    fn after(position: &board::Position, mv: board::Move) -> board::Position {
        board::Position { board: position.board.after_cold(mv), ..*position }
    }

    fn encode(_: &board::Position, mv: board::Move) -> u16 {
        let promotion = match mv.promotion() {
            None => 0,
            Some(Role::Knight) => 1,
            Some(Role::Bishop) => 2,
            Some(Role::Rook) => 3,
            Some(_) => 4,
        };
        promotion << 12 | (mv.from().index() as u16) << 6 | mv.to().index() as u16
    }

    fn decode(position: &board::Position, code: u16) -> Option<board::Move> {
        position.find_move(|mv| Self::encode(position, mv) == code)
    }

    fn text(mv: board::Move) -> impl Display {
        mv.uci(false)
    }
}

impl Rules for plane::Position {
    type Position = Self;
    type Move = plane::Move;
    /// The piece and its step as digits of base 5, and the number of steps.
    type Code = (u16, u64);

    fn start(&self) -> &Self {
        self
    }

    fn admits(&self, attacker: Color, wins: bool, moves: u32) -> Result<(), Fault> {
        let leaps = |role| matches!(role, Role::Pawn | Role::Knight | Role::King);
        Err(Fault::Unsupported(if !self.has_paper_rules() {
            "games under the rules of infinitechess.org"
        } else if self.fairy_role().is_some() {
            "fairy pieces, obstacles and voids"
        } else if !wins {
            "refutations on the infinite board"
        } else if self.pieces().any(|(_, piece)| piece.color != attacker && !leaps(piece.role)) {
            "wins on the infinite board against a defender with a slider"
        } else if moves > 32 {
            "more than 32 moves on the infinite board"
        } else {
            return Ok(());
        }))
    }

    fn ending(&self, position: &Self, attacker: Color, _: bool) -> Option<Ending> {
        // A leap beyond the limit is missing from the legal moves, though it may be a defence.
        let cramped = position.pieces().any(|(at, piece)| {
            piece.color != attacker && at.x.abs().max(at.y.abs()) > MAX_COORDINATE - 2
        });
        if cramped {
            Some(Ending::OutOfRange)
        } else if Self::has_won(position, attacker) {
            Some(Ending::Won)
        } else {
            position.notable_moves().next().is_none().then_some(Ending::NoMove)
        }
    }

    fn identity(&self, position: &Self, left: u8) -> impl Iterator<Item = u64> {
        let pieces = position.pieces().map(|(at, piece)| [piece.letter() as i64, at.x, at.y]);
        let padded = pieces.chain(iter::repeat([0; 3])).take(self.pieces().len());
        let state = u64::from(left) << 1 | position.side_to_move() as u64;
        padded.flatten().map(i64::cast_unsigned).chain([state])
    }

    fn turn(position: &Self) -> Color {
        position.side_to_move()
    }

    fn has_won(position: &Self, side: Color) -> bool {
        position.winner() == Some(side)
    }

    fn moves(position: &Self) -> impl Iterator<Item = plane::Move> {
        position.notable_moves()
    }

    /// A defender without a slider makes single steps, and those have few codes.
    fn next_move(position: &Self, last: Option<Self::Code>) -> Option<plane::Move> {
        let mut codes = last.map_or(0, |(code, _)| code + 1)..25 * movers(position).count() as u16;
        codes.find_map(|code| Self::decode(position, (code, 1)))
    }

    fn after(position: &Self, mv: plane::Move) -> Self {
        let mut next = position.clone();
        next.play(mv).expect("the move is legal");
        next
    }

    fn encode(position: &Self, mv: plane::Move) -> Self::Code {
        let place = movers(position).take_while(|&at| at != mv.from).count() as i64;
        let (x, y) = (mv.to.x - mv.from.x, mv.to.y - mv.from.y);
        let steps = if x == 0 || y == 0 || x.abs() == y.abs() { x.abs().max(y.abs()) } else { 1 };
        ((25 * place + 5 * (x / steps + 2) + y / steps + 2) as u16, steps.unsigned_abs())
    }

    fn decode(position: &Self, code: Self::Code) -> Option<plane::Move> {
        let (step, steps) = (i64::from(code.0), i64::try_from(code.1).ok()?);
        let from = movers(position).nth(usize::from(code.0) / 25)?;
        let shifted = |at: i64, digit: i64| at.checked_add((digit % 5 - 2).checked_mul(steps)?);
        let to = plane::Square::new(shifted(from.x, step / 5)?, shifted(from.y, step)?);
        let mv = plane::Move::new(from, to);
        (position.is_legal(mv) && Self::encode(position, mv) == code).then_some(mv)
    }

    fn text(mv: plane::Move) -> impl Display {
        mv
    }
}

/// The squares of the side to move, in the order of the position's list.
fn movers(position: &plane::Position) -> impl Iterator<Item = plane::Square> {
    position.pieces().filter(|(_, piece)| piece.color == position.side_to_move()).map(|(at, _)| at)
}
