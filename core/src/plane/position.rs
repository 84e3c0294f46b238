//! A position and the rules of play, stated plainly. The search has a board of its own.

pub(super) mod fairy;
mod history;
mod moves;
mod projection;
pub(super) mod site_rules;

use core::fmt;

use arrayvec::ArrayVec;
use history::History;
use site_rules::{Special, midway};

use super::geometry::{self, MAX_COORDINATE, Move, Square, Vector};
use super::movement::{self, FAIRY, Movement};
use super::rules::Rules;
use crate::{Color, Piece, Role};

/// The most pieces that a position holds.
pub const MAX_PIECES: usize = 128;

/// Pieces on distinct squares, at most one king a side, the side to move, and the rules.
///
/// It is read from ICN with [`str::parse`] and displays as ICN. Two positions are equal if they
/// also list their pieces in the same order. Under the rules of infinitechess.org a position
/// remembers the plies that repetition can see, and its text leaves those out.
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
    pub(super) turn: Color,
    pub(super) pieces: ArrayVec<Placed, MAX_PIECES>,
    pub(super) rules: Rules,
    /// The empty square that a double step has just passed over.
    pub(super) en_passant: Option<Square>,
    /// The plies since the last capture or move of a pawn, up to the limit of the move rule.
    pub(super) clock: u32,
    pub(super) move_number: u32,
    pub(super) history: History,
    pub(super) definitions: fairy::Definitions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Placed {
    pub square: Square,
    pub piece: Piece,
    /// Whether it may still castle, or make a double step.
    pub right: bool,
}

impl Position {
    /// An empty board with `turn` to move, under the paper's rules.
    pub const fn empty(turn: Color) -> Self {
        Self {
            turn,
            pieces: ArrayVec::new_const(),
            rules: Rules::PAPER,
            en_passant: None,
            clock: 0,
            move_number: 1,
            history: History::EMPTY,
            definitions: fairy::UNDEFINED,
        }
    }

    /// Adds a piece, which has no special right. The plies played so far are forgotten.
    ///
    /// # Errors
    /// If the result would not be a position. Nothing changes then.
    pub fn put(&mut self, square: Square, piece: Piece) -> Result<(), SetupError> {
        let piece =
            if piece.role.is_neutral() { Piece { color: Color::Black, ..piece } } else { piece };
        if !square.in_range() {
            Err(SetupError::OutOfRange)
        } else if !self.knows(piece.role) {
            Err(SetupError::Undefined(piece.role))
        } else if self.piece_at(square).is_some() {
            Err(SetupError::Occupied(square))
        } else if piece.role.is_royal() && self.king(piece.color).is_some() {
            Err(SetupError::SecondKing(piece.color))
        } else if self.rules.are_of_site() && !self.rules.border.contains(square) {
            Err(SetupError::Outside(square))
        } else if self.rules.are_of_site() && self.en_passant == Some(square) {
            Err(SetupError::EnPassant(square))
        } else {
            let placed = Placed { square, piece, right: false };
            self.pieces.try_push(placed).map_err(|_| SetupError::TooManyPieces)?;
            self.history.clear();
            Ok(())
        }
    }

    /// The side to move.
    pub const fn side_to_move(&self) -> Color {
        self.turn
    }

    /// The pieces, in the order in which they were given, with the [neutral](Role::is_neutral) ones.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = (Square, Piece)> + Clone + '_ {
        self.pieces.iter().map(|placed| (placed.square, placed.piece))
    }

    /// The square of the piece at this place in the list.
    pub(super) fn square(&self, index: usize) -> Square {
        self.pieces[index].square
    }

    /// The place in the list of the piece on a square.
    pub(super) fn index(&self, square: Square) -> Option<usize> {
        self.pieces.iter().position(|placed| placed.square == square)
    }

    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.pieces().find(|&(at, _)| at == square).map(|(_, piece)| piece)
    }

    /// The square of a side's king or royal centaur, if it has one.
    pub fn king(&self, color: Color) -> Option<Square> {
        let is_king = |piece: Piece| piece.color == color && piece.role.is_royal();
        self.pieces().find(|&(_, piece)| is_king(piece)).map(|(square, _)| square)
    }

    /// Whether a side has a king and it is attacked.
    pub fn in_check(&self, color: Color) -> bool {
        self.king(color).is_some_and(|king| self.is_attacked(king, !color, self.pieces()))
    }

    /// The side that has already won: the side to move if its opponent is in check, or else the
    /// opponent if the side to move is checkmated.
    pub fn winner(&self) -> Option<Color> {
        if self.in_check(!self.turn) {
            return Some(self.turn);
        }
        (self.in_check(self.turn) && !self.can_move()).then_some(!self.turn)
    }

    /// The position as if the side to move had passed, unless it is in check or the game is over.
    ///
    /// A capture en passant is lost, and the plies played so far are forgotten. Rights and both
    /// counters stay as they are.
    pub fn passed(&self) -> Option<Self> {
        let barred = self.in_check(self.turn) || self.in_check(!self.turn) || self.is_drawn();
        let (turn, history) = (!self.turn, History::EMPTY);
        (!barred).then(|| Self { turn, en_passant: None, history, ..self.clone() })
    }

    /// Whether [`play`](Self::play) would accept the move.
    pub fn is_legal(&self, mv: Move) -> bool {
        !self.in_check(!self.turn) && mv.to.in_range() && self.check_move(mv).is_ok()
    }

    /// Plays a move.
    ///
    /// # Errors
    /// If the move is not legal. Nothing changes then.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if self.in_check(!self.turn) {
            return Err(IllegalMove::AlreadyWon(self.turn));
        }
        if !mv.to.in_range() {
            return Err(IllegalMove::OutOfRange);
        }
        self.check_move(mv)?;
        if self.rules.are_of_site() {
            self.play_in_full(mv);
            return Ok(());
        }
        self.pieces.retain(|placed| placed.square != mv.to);
        for placed in self.pieces.iter_mut().filter(|placed| placed.square == mv.from) {
            placed.square = mv.to;
        }
        self.turn = !self.turn;
        Ok(())
    }

    /// Legality, given that the side that is not to move is not in check. The destination is in
    /// range, or a leap beyond it.
    pub(super) fn check_move(&self, mv: Move) -> Result<(), IllegalMove> {
        let Move { from, to, .. } = mv;
        let piece = self.piece_at(from).ok_or(IllegalMove::NoPiece(from))?;
        if piece.role.is_neutral() {
            return Err(IllegalMove::Unreachable(piece.role));
        }
        if piece.color != self.turn {
            return Err(IllegalMove::WrongSide(from));
        }
        if self.rules.are_of_site() && !self.rules.border.contains(to) {
            return Err(IllegalMove::Outside(to));
        }
        let (mut taken, mut castles_with) = (to, from);
        match if self.rules.are_of_site() { self.special(mv)? } else { None } {
            None => self.check_path(piece, mv)?,
            Some(Special::DoubleStep) => {}
            Some(Special::EnPassant { victim }) => taken = victim,
            Some(Special::Castling { partner }) => castles_with = partner,
        }
        self.check_promotion(piece, mv)?;
        let moved = |square| match square {
            _ if square == from => to,
            _ if self.rules.are_of_site() && square == castles_with => midway(mv),
            _ => square,
        };
        let survivors = self.pieces().filter(|&(square, _)| square != taken);
        let after = survivors.map(|(square, piece)| (moved(square), piece));
        match self.king(self.turn) {
            Some(king) if self.is_attacked(moved(king), !self.turn, after) => {
                Err(IllegalMove::Check)
            }
            _ => Ok(()),
        }
    }

    /// Whether a leap or a slide takes the piece to a square that it may land on.
    fn check_path(&self, piece: Piece, Move { from, to, .. }: Move) -> Result<(), IllegalMove> {
        let target = self.piece_at(to);
        let (movement, offset) = (self.movement(piece), to.vector() - from.vector());
        let leaps = match target {
            Some(_) => movement.takes_by_leap(offset),
            None => movement.moves_by_leap(offset),
        };
        if !leaps && movement.ray_to(offset).is_none() {
            return Err(IllegalMove::Unreachable(piece.role));
        }
        if let Some(square) = self.hindrance([from, to], movement, leaps, self.pieces()) {
            let is_outside = FAIRY && !self.rules.border.contains(square);
            return Err(if is_outside { IllegalMove::Outside } else { IllegalMove::Blocked }(
                square,
            ));
        }
        match target.map(|target| (target.role, target.color == self.turn)) {
            Some((Role::Obstacle, _)) if FAIRY => Ok(()),
            Some((role, is_own)) if is_own || role.is_neutral() => Err(IllegalMove::Blocked(to)),
            _ => Ok(()),
        }
    }

    /// A square that keeps a piece from one that it `leaps` or rides to on an empty board.
    fn hindrance(
        &self,
        [from, to]: [Square; 2],
        movement: Movement,
        leaps: bool,
        pieces: impl Iterator<Item = (Square, Piece)> + Clone,
    ) -> Option<Square> {
        let offset = to.vector() - from.vector();
        if movement.curves() {
            let is_shut = |&at: &Square| {
                !self.rules.border.contains(at) || pieces.clone().any(|(other, _)| other == at)
            };
            let first_shut =
                |arc: &[Vector]| arc.iter().map(|&at| (from.vector() + at).square()).find(is_shut);
            return movement::arcs(offset).map(first_shut).reduce(|all, one| one.and(all))?;
        }
        let ray = movement.ray_to(offset).filter(|_| !leaps)?;
        let steps =
            first_on_ray(from, ray, pieces).filter(|&steps| steps < ray.along().dot(offset))?;
        Some((from.vector() + ray * steps).square())
    }

    /// Whether a move goes along an open ray to an empty square.
    #[cfg(feature = "goals")]
    pub(super) fn is_quiet_slide(&self, Move { from, to, .. }: Move) -> bool {
        self.piece_at(from).map(|piece| self.movement(piece)).is_some_and(|movement| {
            movement.ray_to(to.vector() - from.vector()).is_some()
                && self.hindrance([from, to], movement, false, self.pieces()).is_none()
                && self.piece_at(to).is_none()
        })
    }

    /// Whether a side attacks a square, if these were the pieces.
    fn is_attacked(
        &self,
        target: Square,
        by: Color,
        pieces: impl Iterator<Item = (Square, Piece)> + Clone,
    ) -> bool {
        pieces.clone().filter(|(_, piece)| piece.color == by).any(|(from, piece)| {
            let (movement, offset) = (self.movement(piece), target.vector() - from.vector());
            let leaps = movement.takes_by_leap(offset);
            (leaps || movement.ray_to(offset).is_some())
                && self.hindrance([from, target], movement, leaps, pieces.clone()).is_none()
        })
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
    /// The square is outside the border.
    Outside(Square),
    /// The square is named for en passant, but no pawn can just have passed over it.
    EnPassant(Square),
    /// The position has no movement for this role: it is a custom one without a definition, or the
    /// feature `fairy` is off.
    Undefined(Role),
    /// Only the custom roles can be defined, and this is none.
    NotCustom(Role),
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange => {
                write!(f, "a coordinate is beyond the limit of 10^{}", MAX_COORDINATE.ilog10())
            }
            Self::Occupied(square) => write!(f, "two pieces stand on {square}"),
            Self::SecondKing(color) => {
                let reason = if FAIRY { ": only the mate of a single one is decided" } else { "" };
                write!(f, "{color} has more than one king{reason}")
            }
            Self::TooManyPieces => write!(f, "there are more than {MAX_PIECES} pieces"),
            Self::Outside(square) => write!(f, "{square} is outside the border"),
            Self::EnPassant(square) => write!(f, "no pawn has just passed over {square}"),
            _ if !FAIRY => f.write_str("fairy pieces are not supported"),
            Self::Undefined(role) => write!(f, "the moves of the {role} are not defined"),
            Self::NotCustom(role) => write!(f, "the moves of the {role} cannot be redefined"),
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
    /// The mover's king would be in check, or would castle out of or through one.
    Check,
    /// The destination is outside the border.
    Outside(Square),
    /// The nearest piece on that side is none that the king may castle with.
    NoPartner,
    /// A pawn reaches a promotion rank, and the move does not say what it becomes.
    MustPromote,
    /// The move is no promotion, or none to this role.
    Promotion(Role),
}

const fn article(role: Role) -> &'static str {
    if FAIRY && matches!(role, Role::Amazon | Role::Archbishop | Role::Obstacle) {
        "an"
    } else {
        "a"
    }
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
            Self::Unreachable(role) => write!(f, "{} {role} cannot make this move", article(role)),
            Self::Blocked(square) => write!(f, "the piece on {square} is in the way"),
            Self::Check => f.write_str("the king would be in check"),
            Self::Outside(square) => SetupError::Outside(square).fmt(f),
            Self::NoPartner => f.write_str("there is no piece to castle with"),
            Self::MustPromote => f.write_str("the pawn must promote, as in =Q"),
            Self::Promotion(role) => {
                write!(f, "this move cannot promote to {} {role}", article(role))
            }
        }
    }
}

impl core::error::Error for IllegalMove {}
