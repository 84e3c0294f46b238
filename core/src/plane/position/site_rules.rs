//! Play by the rules of infinitechess.org: the special moves, the rights to them, and the draws.

use super::{IllegalMove, Position, first_on_ray};
use crate::plane::geometry::{self, Move, Square, Vector};
use crate::plane::rules::Border;
use crate::{Color, Piece, Role};

/// The least distance between a king and the piece that it castles with.
pub(in crate::plane) const CASTLING_DISTANCE: i64 = 3;

/// A move that no leap or slide describes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::plane) enum Special {
    DoubleStep,
    EnPassant { victim: Square },
    Castling { partner: Square },
}

/// The square that a double step or a castling king passes over.
pub(in crate::plane) const fn midway(mv: Move) -> Square {
    Square::new(mv.from.x.midpoint(mv.to.x), mv.from.y.midpoint(mv.to.y))
}

impl Position {
    /// Whether only the paper's rules apply: there is no border, promotion rank, special right,
    /// en passant square or draw rule. Only then is play the same under every translation.
    pub const fn has_paper_rules(&self) -> bool {
        !self.rules.are_of_site()
    }

    /// Where the board ends.
    pub const fn border(&self) -> Border {
        self.rules.border
    }

    /// The number of the move to be played. It is always 1 under the paper's rules.
    pub const fn move_number(&self) -> u32 {
        self.move_number
    }

    /// Whether the move rule or a third occurrence has ended the game. A win outranks both.
    ///
    /// Moves stay legal then, so that a record that goes on can be read.
    pub fn is_drawn(&self) -> bool {
        self.rules.are_of_site()
            && (self.history.occurrences() >= 3 || self.rules.move_limit == Some(self.clock))
            && self.winner().is_none()
    }

    /// The piece that a legal move captures.
    pub fn victim(&self, mv: Move) -> Option<Piece> {
        match mv.to.in_range().then(|| self.special(mv)) {
            Some(Ok(Some(Special::EnPassant { victim }))) => self.piece_at(victim),
            _ => self.piece_at(mv.to),
        }
    }

    /// The square of the piece that has just passed over the en passant square.
    pub(in crate::plane) fn passer(&self) -> Option<Square> {
        self.en_passant.map(|passed| (passed.vector() - geometry::forward(self.turn)).square())
    }

    /// Which special move this is, if any. Promotion and the king's safety after it are left out.
    pub(super) fn special(&self, mv: Move) -> Result<Option<Special>, IllegalMove> {
        let mover = self.index(mv.from).filter(|_| self.rules.are_of_site());
        let Some(mover) = mover.map(|index| self.pieces[index]) else { return Ok(None) };
        let offset = mv.to.vector() - mv.from.vector();
        match mover.piece.role {
            Role::Pawn if mover.right && offset == geometry::forward(self.turn) * 2 => {
                let blocked = [midway(mv), mv.to].into_iter().find(|&at| self.index(at).is_some());
                blocked.map_or(Ok(Some(Special::DoubleStep)), |at| Err(IllegalMove::Blocked(at)))
            }
            Role::Pawn if self.en_passant == Some(mv.to) => {
                let captures = self.movement(mover.piece).takes_by_leap(offset);
                Ok(self.passer().filter(|_| captures).map(|victim| Special::EnPassant { victim }))
            }
            role if role.is_royal() && mover.right && offset.x.abs() == 2 && offset.y == 0 => {
                self.castling(mv).map(|partner| Some(Special::Castling { partner }))
            }
            _ => Ok(None),
        }
    }

    /// The square of the piece that the king castles with.
    fn castling(&self, mv: Move) -> Result<Square, IllegalMove> {
        let (passed, king) = (midway(mv), mv.from);
        let direction = passed.vector() - king.vector();
        let nearest = first_on_ray(king, direction, self.pieces())
            .map(|steps| (king.vector() + direction * steps).square());
        let is_partner = |&at: &Square| self.partners(self.turn).any(|partner| partner == at);
        let partner = nearest.filter(is_partner).ok_or(IllegalMove::NoPartner)?;
        // A slider that the king hides from the passed square gives check.
        let is_safe = |square| !self.is_attacked(square, !self.turn, self.pieces());
        (is_safe(king) && is_safe(passed)).then_some(partner).ok_or(IllegalMove::Check)
    }

    /// The squares of the pieces with which a side's king has the right to castle.
    pub(super) fn partners(&self, color: Color) -> impl Iterator<Item = Square> + '_ {
        let entitled = self.pieces.iter().filter(move |it| it.right && it.piece.color == color);
        let king = entitled.clone().find(|it| it.piece.role.is_royal()).map(|it| it.square);
        let pieces = entitled.filter(|it| it.piece.role != Role::Pawn).map(|it| it.square);
        pieces.filter(move |at| {
            king.is_some_and(|king| at.y == king.y && (at.x - king.x).abs() >= CASTLING_DISTANCE)
        })
    }

    /// Whether a move names a promotion exactly where it must, and one that is allowed.
    pub(super) fn check_promotion(&self, piece: Piece, mv: Move) -> Result<(), IllegalMove> {
        let promotes = self.rules.are_of_site()
            && piece.role == Role::Pawn
            && self.rules.promotes(piece.color, mv.to.y);
        let allowed = |role| self.rules.choices(piece.color, mv.to.y).any(|it| it == Some(role));
        match mv.promotion {
            None if promotes => Err(IllegalMove::MustPromote),
            Some(role) if !(promotes && allowed(role)) => Err(IllegalMove::Promotion(role)),
            _ => Ok(()),
        }
    }

    /// Plays a legal move, with all that it does to rights, counters and history.
    pub(super) fn play_in_full(&mut self, mv: Move) {
        let special = self.special(mv).unwrap_or_default();
        let target = if let Some(Special::EnPassant { victim }) = special { victim } else { mv.to };
        self.revoke(target);
        let victim = self.index(target).map(|index| self.pieces.remove(index));
        let had_right = self.revoke(mv.from);
        if let Some(Special::Castling { partner }) = special
            && let Some(partner) = self.index(partner)
        {
            self.pieces[partner].square = midway(mv);
        }
        let Some(index) = self.index(mv.from) else { return };
        let mover = &mut self.pieces[index];
        let resets = victim.is_some() || mover.piece.role == Role::Pawn;
        mover.square = mv.to;
        mover.piece.role = mv.promotion.unwrap_or(mover.piece.role);

        let limit = self.rules.move_limit.unwrap_or(0);
        self.clock = if resets { 0 } else { self.clock.saturating_add(1).min(limit) };
        self.move_number = self.move_number.saturating_add((self.turn == Color::Black).into());
        self.turn = !self.turn;
        // The site tells positions apart by an en passant square even if no pawn can capture.
        if resets || had_right || self.en_passant.is_some() {
            self.history.clear();
        } else {
            self.remember(index, mv.from);
        }
        self.en_passant = (special == Some(Special::DoubleStep)).then(|| midway(mv));
    }

    /// Takes the right of the piece on a square, and says whether it had one.
    ///
    /// On that rank, a king's goes with its partners' and the last partner's with the king's.
    /// Repetition depends on it, since a move that loses a right cannot be undone.
    fn revoke(&mut self, square: Square) -> bool {
        let Some(index) = self.index(square).filter(|&index| self.pieces[index].right) else {
            return false;
        };
        self.pieces[index].right = false;
        let Piece { color, role } = self.pieces[index].piece;
        let forsaken = self.partners(color).next().is_none();
        for other in &mut self.pieces {
            let follows = match (role, other.piece.role) {
                (Role::Pawn, _) | (_, Role::Pawn) => false,
                (role, other) => role.is_royal() || other.is_royal() && forsaken,
            };
            other.right &= !(follows && other.piece.color == color && other.square.y == square.y);
        }
        true
    }

    /// The double steps and castlings that the piece on a square might have.
    pub(super) fn long_leaps(&self, from: Square, piece: Piece) -> &'static [Vector] {
        static LEAPS: [Vector; 4] =
            [Vector::new(0, 2), Vector::new(0, -2), Vector::new(2, 0), Vector::new(-2, 0)];
        let entitled = || self.index(from).is_some_and(|index| self.pieces[index].right);
        let has_any = piece.role == Role::Pawn || piece.role.is_royal();
        if has_any && self.rules.are_of_site() && entitled() { &LEAPS } else { &[] }
    }
}
