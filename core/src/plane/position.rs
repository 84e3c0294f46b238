//! A position and the rules of play, stated plainly. The search has a board of its own.

use core::fmt;

use arrayvec::ArrayVec;

use super::geometry::{self, MAX_COORDINATE, Move, Square, Vector};
use crate::{Color, Piece, Role};

/// The most pieces that a position holds.
pub const MAX_PIECES: usize = 128;

/// Pieces on distinct squares, at most one king a side, and the side to move.
///
/// It is read from ICN with [`str::parse`] and displays as ICN. Two positions are equal if they
/// also list their pieces in the same order.
///
/// ```
/// use matein_core::{Color, plane::Position};
///
/// let mut position: Position = "w K20,4|Q2,2|R5,3|k6,4".parse()?;
/// position.play("2,2>5,5".parse()?)?;
/// assert!(position.in_check(Color::Black));
/// assert_eq!(position.to_string(), "b K20,4|Q5,5|R5,3|k6,4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    turn: Color,
    pieces: ArrayVec<(Square, Piece), MAX_PIECES>,
}

impl Position {
    /// An empty board with `turn` to move.
    pub const fn empty(turn: Color) -> Self {
        Self { turn, pieces: ArrayVec::new_const() }
    }

    /// Adds a piece.
    ///
    /// # Errors
    /// If the result would not be a position. Nothing changes then.
    pub fn put(&mut self, square: Square, piece: Piece) -> Result<(), SetupError> {
        if !square.in_range() {
            Err(SetupError::OutOfRange)
        } else if self.piece_at(square).is_some() {
            Err(SetupError::Occupied(square))
        } else if piece.role == Role::King && self.king(piece.color).is_some() {
            Err(SetupError::SecondKing(piece.color))
        } else {
            self.pieces.try_push((square, piece)).map_err(|_| SetupError::TooManyPieces)
        }
    }

    /// The side to move.
    pub const fn turn(&self) -> Color {
        self.turn
    }

    /// Whether only the paper's rules apply: there is no border, promotion rank, special right,
    /// en passant square or draw rule. Only then is play the same under every translation.
    pub const fn has_paper_rules(&self) -> bool {
        true
    }

    /// The pieces, in the order in which they were given.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = (Square, Piece)> + Clone + '_ {
        self.pieces.iter().copied()
    }

    /// The square of the piece at this place in the list.
    pub(super) fn square(&self, index: usize) -> Square {
        self.pieces[index].0
    }

    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.pieces().find(|&(at, _)| at == square).map(|(_, piece)| piece)
    }

    /// The square of a side's king, if it has one.
    pub fn king(&self, color: Color) -> Option<Square> {
        let king = Piece { color, role: Role::King };
        self.pieces().find(|&(_, piece)| piece == king).map(|(square, _)| square)
    }

    /// Whether a side has a king and it is attacked.
    pub fn in_check(&self, color: Color) -> bool {
        self.king(color).is_some_and(|king| is_attacked(king, !color, self.pieces()))
    }

    /// The side that has already won: the side to move if its opponent is in check, or else the
    /// opponent if the side to move is checkmated.
    pub fn winner(&self) -> Option<Color> {
        if self.in_check(!self.turn) {
            return Some(self.turn);
        }
        (self.in_check(self.turn) && self.notable_moves().next().is_none()).then_some(!self.turn)
    }

    /// Whether [`play`](Self::play) would accept the move.
    pub fn is_legal(&self, mv: Move) -> bool {
        !self.in_check(!self.turn) && self.check_move(mv).is_ok()
    }

    /// Plays a move.
    ///
    /// # Errors
    /// If the move is not legal. Nothing changes then.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if self.in_check(!self.turn) {
            return Err(IllegalMove::AlreadyWon(self.turn));
        }
        self.check_move(mv)?;
        self.pieces.retain(|(square, _)| *square != mv.to);
        for (square, _) in self.pieces.iter_mut().filter(|(square, _)| *square == mv.from) {
            *square = mv.to;
        }
        self.turn = !self.turn;
        Ok(())
    }

    /// Legality, given that the side that is not to move is not in check.
    pub(super) fn check_move(&self, Move { from, to }: Move) -> Result<(), IllegalMove> {
        let piece = self.piece_at(from).ok_or(IllegalMove::NoPiece(from))?;
        if piece.color != self.turn {
            return Err(IllegalMove::WrongSide(from));
        }
        if !to.in_range() {
            return Err(IllegalMove::OutOfRange);
        }
        let target = self.piece_at(to);
        let offset = to.vector() - from.vector();
        let leaps = match target {
            Some(_) => geometry::capturing_leaps(piece),
            None => geometry::quiet_leaps(piece),
        };
        if let Some(direction) = geometry::slide(piece.role, offset) {
            let blocker = first_on_ray(from, direction, self.pieces());
            if let Some(steps) = blocker.filter(|&steps| steps < offset.length()) {
                return Err(IllegalMove::Blocked((from.vector() + direction * steps).square()));
            }
        } else if !leaps.contains(&offset) {
            return Err(IllegalMove::Unreachable(piece.role));
        }
        if target.is_some_and(|target| target.color == self.turn) {
            return Err(IllegalMove::Blocked(to));
        }
        let moved = |square| if square == from { to } else { square };
        let survivors = self.pieces().filter(|&(square, _)| square != to);
        let after = survivors.map(|(square, piece)| (moved(square), piece));
        match self.king(self.turn) {
            Some(king) if is_attacked(moved(king), !self.turn, after) => Err(IllegalMove::Check),
            _ => Ok(()),
        }
    }
}

/// The number of steps to the nearest piece in a direction.
pub(super) fn first_on_ray(
    from: Square,
    direction: Vector,
    pieces: impl Iterator<Item = (Square, Piece)>,
) -> Option<i64> {
    pieces.filter_map(|(at, _)| geometry::steps_along(direction, at.vector() - from.vector())).min()
}

fn is_attacked(
    target: Square,
    by: Color,
    pieces: impl Iterator<Item = (Square, Piece)> + Clone,
) -> bool {
    pieces.clone().filter(|(_, piece)| piece.color == by).any(|(from, piece)| {
        let offset = target.vector() - from.vector();
        match geometry::slide(piece.role, offset) {
            Some(ray) => first_on_ray(from, ray, pieces.clone()) == Some(offset.length()),
            None => geometry::capturing_leaps(piece).contains(&offset),
        }
    })
}

/// Why a piece cannot be added to a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupError {
    /// A coordinate is beyond [`MAX_COORDINATE`].
    OutOfRange,
    /// The square already holds a piece.
    Occupied(Square),
    /// The side already has a king.
    SecondKing(Color),
    /// The position already holds [`MAX_PIECES`].
    TooManyPieces,
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange => {
                write!(f, "a coordinate is beyond the limit of 10^{}", MAX_COORDINATE.ilog10())
            }
            Self::Occupied(square) => write!(f, "two pieces stand on {square}"),
            Self::SecondKing(color) => write!(f, "{color} has more than one king"),
            Self::TooManyPieces => write!(f, "there are more than {MAX_PIECES} pieces"),
        }
    }
}

impl core::error::Error for SetupError {}

/// Why a move is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game is over: this side is to move and its opponent is in check.
    AlreadyWon(Color),
    /// The square is empty.
    NoPiece(Square),
    /// The piece on the square belongs to the side that is not to move.
    WrongSide(Square),
    /// The destination is beyond [`MAX_COORDINATE`].
    OutOfRange,
    /// Such a piece does not move that way.
    Unreachable(Role),
    /// The piece on the square is in the way.
    Blocked(Square),
    /// The mover's king would be in check.
    Check,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::AlreadyWon(color) => {
                write!(f, "the game is over: {} is in check with {color} to move", !color)
            }
            Self::NoPiece(square) => write!(f, "there is no piece on {square}"),
            Self::WrongSide(square) => {
                write!(f, "the piece on {square} belongs to the side that is not to move")
            }
            Self::OutOfRange => SetupError::OutOfRange.fmt(f),
            Self::Unreachable(role) => write!(f, "a {role} cannot make this move"),
            Self::Blocked(square) => write!(f, "the piece on {square} is in the way"),
            Self::Check => f.write_str("the king would be in check"),
        }
    }
}

impl core::error::Error for IllegalMove {}
