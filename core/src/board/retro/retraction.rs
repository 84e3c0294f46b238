//! A move to take back, and the board before it.

use core::fmt;
use core::ops::Deref;

use arrayvec::ArrayVec;

use super::search::LONGEST;
use crate::Role;
use crate::board::bits::{forward, only_if};
use crate::board::moves::Kind;
use crate::board::state::Board;
use crate::board::{Move, Position, Square};

/// A move to take back, with what it captured.
///
/// It displays as the forward move: `a7a8`, `a7a8xN`, `b7a8=QxR`, `e5d6ep`, `e1g1oo`, `e8c8ooo`.
/// In Chess960, castling names the rook's square in place of the king's target: `e1h1oo`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Retraction {
    pub(super) mv: Move,
    pub(super) captured: Option<Role>,
    pub(super) chess960: bool,
}

impl Retraction {
    /// The move as it was played, which is legal in the earlier position.
    pub const fn played(self) -> Move {
        self.mv
    }

    /// What moved: a pawn in a promotion, the king in castling.
    pub const fn role(self) -> Role {
        if self.mv.kind().promotes() { Role::Pawn } else { self.mv.kind().role() }
    }

    /// What the move captured.
    pub const fn captured(self) -> Option<Role> {
        self.captured
    }

    /// The position after this move, if it is legal in `before` and captures what it says.
    pub(super) fn replayed(self, before: &Position) -> Option<Position> {
        before.play(self.mv).ok().filter(|_| before.captured(self.mv) == self.captured)
    }

    /// The square that this move skipped, if it is a pawn's double step.
    pub fn skipped(self) -> Option<Square> {
        let (from, to) = (self.mv.from().index(), self.mv.to().index());
        (self.mv.kind() == Kind::PAWN && from ^ to == 16)
            .then(|| Square::at((from + to) as u32 / 2))
    }

    /// The board before this move, with the fewest rights that the move allows.
    ///
    /// More rights would only forbid retractions, so they could not make a position survive.
    #[inline(always)]
    pub(super) fn undo(self, after: &Board) -> Board {
        let mut board = after.passed();
        let (from, to) = (self.mv.from().bit(), self.mv.to().bit());
        let kind = self.mv.kind();
        if kind == Kind::CASTLE {
            let (king, rook) = self.mv.castled_squares();
            board.us = board.us ^ king.bit() ^ rook.bit() | from | to;
            board.straight = board.straight ^ rook.bit() | to;
            board.castling |= to;
            board.our_king = self.mv.from();
            return board;
        }
        let mut spot = to;
        if kind == Kind::EN_PASSANT {
            spot = self.mv.to().minus(forward(board.turn)).bit();
            board.en_passant = Some(self.mv.to());
        }
        // Of the kinds left here, just those that start as a pawn have an odd index.
        let pawn = kind.index() & 1 != 0;
        let officer = only_if(!pawn, from);
        let victim = |is: bool| only_if(is, spot);
        let captured = self.captured;
        board.us ^= from | to;
        board.them |= victim(captured.is_some());
        board.pawns = board.pawns & !to | from ^ officer | victim(captured == Some(Role::Pawn));
        board.knights = board.knights & !to
            | only_if(kind.leaps(), officer)
            | victim(captured == Some(Role::Knight));
        board.diagonal = board.diagonal & !to
            | only_if(kind.diagonal(), officer)
            | victim(matches!(captured, Some(Role::Bishop | Role::Queen)));
        board.straight = board.straight & !to
            | only_if(kind.straight(), officer)
            | victim(matches!(captured, Some(Role::Rook | Role::Queen)));
        if kind == Kind::KING {
            board.our_king = self.mv.from();
        }
        board
    }
}

impl fmt::Display for Retraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mv = self.mv;
        write!(f, "{}{}", mv.from(), mv.written_target(self.chess960))?;
        if let Some(role) = mv.promotion() {
            write!(f, "={}", role.letter())?;
        }
        match (mv.kind(), self.captured) {
            (Kind::CASTLE, _) => f.write_str(if mv.to() > mv.from() { "oo" } else { "ooo" }),
            (Kind::EN_PASSANT, _) => f.write_str("ep"),
            (_, Some(role)) => write!(f, "x{}", role.letter()),
            (_, None) => Ok(()),
        }
    }
}

impl fmt::Debug for Retraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Retractions in the order in which they are taken back: the last move of the game comes first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line(pub(super) ArrayVec<Retraction, { LONGEST as usize }>);

impl Deref for Line {
    type Target = [Retraction];

    fn deref(&self) -> &[Retraction] {
        &self.0
    }
}
