//! A position and the rules of play, stated plainly. The search has a board of its own.

use arrayvec::ArrayVec;

use super::vector::Vector;
use super::{IllegalMove, MAX_DIMENSIONS, Move, Piece, Role, SetupError, Square};
use crate::Color;
use crate::plane::guard::Lattice;

/// The most pieces that a position holds.
pub const MAX_PIECES: usize = 128;

/// A square or an offset, with 0 on the axes that the board lacks.
pub(super) type Padded = Vector<MAX_DIMENSIONS>;

/// Pieces on distinct squares, at most one king a side, and the side to move.
///
/// It is read from ICN with [`str::parse`] and displays as ICN. Two positions are equal if they
/// also list their pieces in the same order.
///
/// ```
/// use matein_core::{Color, space::Position};
///
/// let mut position: Position = "w K0,0,0|Q1,5,3|k3,3,4".parse()?;
/// position.play("1,5,3>2,4,3".parse()?)?;
/// assert!(position.in_check(Color::Black));
/// assert_eq!(position.to_string(), "b K0,0,0|Q2,4,3|k3,3,4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    turn: Color,
    dimensions: usize,
    pub(super) men: ArrayVec<(Padded, Piece), MAX_PIECES>,
}

impl Position {
    /// The position with `turn` to move and these pieces. The first square sets the dimensions.
    ///
    /// # Errors
    /// If a piece cannot be [`put`](Self::put).
    pub fn new(
        turn: Color,
        pieces: impl IntoIterator<Item = (Square, Piece)>,
    ) -> Result<Self, SetupError> {
        let mut position = Self::empty(turn);
        pieces.into_iter().try_for_each(|(square, piece)| position.put(square, piece))?;
        Ok(position)
    }

    pub(super) const fn empty(turn: Color) -> Self {
        Self { turn, dimensions: 3, men: ArrayVec::new_const() }
    }

    /// Adds a piece. The first one sets the dimensions.
    ///
    /// # Errors
    /// If the result would not be a position. Nothing changes then.
    pub fn put(&mut self, square: Square, piece: Piece) -> Result<(), SetupError> {
        if !self.men.is_empty() && square.dimensions() != self.dimensions {
            Err(SetupError::Mixed(square, self.dimensions))
        } else if self.piece_at(square).is_some() {
            Err(SetupError::Occupied(square))
        } else if piece.role == Role::King && self.king(piece.color).is_some() {
            Err(SetupError::SecondKing(piece.color))
        } else if piece.role == Role::Unicorn && square.dimensions() < 3 {
            Err(SetupError::FlatUnicorn)
        } else {
            self.men.try_push((square.vector(), piece)).or(Err(SetupError::TooManyPieces))?;
            self.dimensions = square.dimensions();
            Ok(())
        }
    }

    /// The number of coordinates of each square.
    pub const fn dimensions(&self) -> usize {
        self.dimensions
    }

    /// The side to move.
    pub const fn side_to_move(&self) -> Color {
        self.turn
    }

    /// The pieces, in the order in which they were given.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = (Square, Piece)> + Clone + '_ {
        self.men.iter().map(|&(at, piece)| (self.square(at), piece))
    }

    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.occupant(square.vector()).filter(|_| square.dimensions() == self.dimensions)
    }

    /// The square of a side's king, if it has one.
    pub fn king(&self, color: Color) -> Option<Square> {
        let king = Piece { color, role: Role::King };
        self.men.iter().find(|man| man.1 == king).map(|man| self.square(man.0))
    }

    /// Whether a side has a king and it is attacked.
    pub fn in_check(&self, color: Color) -> bool {
        is_in_check(color, self.men.iter().copied())
    }

    /// The side that has already won: the side to move if its opponent is in check, or else the
    /// opponent if the side to move is checkmated.
    pub fn winner(&self) -> Option<Color> {
        if self.in_check(!self.turn) {
            return Some(self.turn);
        }
        (self.in_check(self.turn) && !self.can_move()).then_some(!self.turn)
    }

    /// The position as if the side to move had passed, unless a king is in check.
    pub fn passed(&self) -> Option<Self> {
        let barred = self.in_check(self.turn) || self.in_check(!self.turn);
        (!barred).then(|| Self { turn: !self.turn, ..self.clone() })
    }

    /// Whether [`play`](Self::play) would accept the move.
    pub fn is_legal(&self, mv: Move) -> bool {
        self.check(mv).is_ok()
    }

    /// Plays a move.
    ///
    /// # Errors
    /// If the move is not legal. Nothing changes then.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.check(mv)?;
        self.men = self.after(mv.from.vector(), mv.to.vector()).collect();
        self.turn = !self.turn;
        Ok(())
    }

    pub(super) fn square(&self, at: Padded) -> Square {
        Square::at(at, self.dimensions)
    }

    fn occupant(&self, at: Padded) -> Option<Piece> {
        self.men.iter().find(|man| man.0 == at).map(|man| man.1)
    }

    fn after(&self, from: Padded, to: Padded) -> impl Iterator<Item = (Padded, Piece)> + Clone {
        let survivors = self.men.iter().filter(move |man| man.0 != to);
        survivors.map(move |&(at, piece)| (if at == from { to } else { at }, piece))
    }

    fn check(&self, Move { from, to }: Move) -> Result<(), IllegalMove> {
        if let Some(odd) = [from, to].into_iter().find(|at| at.dimensions() != self.dimensions) {
            return Err(IllegalMove::Mixed(odd, self.dimensions));
        }
        if self.in_check(!self.turn) {
            return Err(IllegalMove::AlreadyWon(self.turn));
        }
        self.check_move(from.vector(), to.vector())
    }

    /// Legality, given that the side that is not to move is not in check. The destination is in
    /// range, or a leap beyond it.
    pub(super) fn check_move(&self, from: Padded, to: Padded) -> Result<(), IllegalMove> {
        let piece = self.occupant(from).ok_or(IllegalMove::NoPiece(self.square(from)))?;
        if piece.color != self.turn {
            return Err(IllegalMove::WrongSide(self.square(from)));
        }
        let (target, offset) = (self.occupant(to), to - from);
        if piece.role.slides(offset) {
            if let Some(blocker) = between(from, to, self.men.iter().copied()) {
                return Err(IllegalMove::Blocked(self.square(blocker)));
            }
        } else if !piece.leaps_by(offset, target.is_some()) {
            return Err(IllegalMove::Unreachable(piece.role));
        }
        if target.is_some_and(|target| target.color == self.turn) {
            return Err(IllegalMove::Blocked(self.square(to)));
        }
        if is_in_check(self.turn, self.after(from, to)) { Err(IllegalMove::Check) } else { Ok(()) }
    }
}

/// The number of steps to the nearest man in a direction.
pub(super) fn first_on_ray(
    from: Padded,
    direction: Padded,
    men: impl Iterator<Item = (Padded, Piece)>,
) -> Option<i64> {
    men.filter_map(|(at, _)| direction.steps_to(at - from)).filter(|&steps| steps > 0).min()
}

/// The first man between two squares of one line.
fn between(from: Padded, to: Padded, men: impl Iterator<Item = (Padded, Piece)>) -> Option<Padded> {
    let (direction, length) = ((to - from).signs(), (to - from).length());
    let steps = first_on_ray(from, direction, men).filter(|&steps| steps < length)?;
    Some(from + direction * steps)
}

fn is_in_check(color: Color, men: impl Iterator<Item = (Padded, Piece)> + Clone) -> bool {
    let king = men.clone().find(|man| man.1 == Piece { color, role: Role::King });
    king.is_some_and(|(king, _)| {
        men.clone().filter(|man| man.1.color != color).any(|(from, piece)| {
            piece.leaps_by(king - from, true)
                || piece.role.slides(king - from) && between(from, king, men.clone()).is_none()
        })
    })
}
