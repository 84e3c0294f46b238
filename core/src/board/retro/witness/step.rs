//! A retraction that cannot be repeated, and how far a position is from allowing it.

use super::terrain::{FAR, Terrain};
use crate::board::Square;
use crate::board::bits::{Squares, only_if, pawn_attacks};
use crate::board::cpu::{Cpu, Portable};
use crate::board::retro::Retraction;
use crate::board::retro::officer::Officer;
use crate::board::state::Board;
use crate::{Color, Role};

/// What counts as one piece in the way, in moves.
const OBSTACLE: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mover {
    /// A pawn goes back to this square.
    Pawn(Square),
    /// A bishop turns into a pawn on this square.
    Bishop(Square),
    /// So does any other officer of which there are too many.
    Promoted(Square),
    /// Any officer goes anywhere, and leaves the victim.
    Officer,
    /// The king takes castling back.
    Castling,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) color: Color,
    pub(super) mover: Mover,
    /// Where the move ended. Only for an officer's capture is there a choice.
    pub(super) targets: u64,
    pub(super) victim: Option<Role>,
}

/// A set of kinds of officer, one bit each.
pub(super) type Kinds = u8;

pub(super) fn each(kinds: Kinds) -> impl Iterator<Item = Officer> {
    Squares(kinds.into()).map(|kind| Officer::ALL[kind.index()])
}

impl Step {
    const fn origin(&self) -> Option<Square> {
        match self.mover {
            Mover::Pawn(at) | Mover::Bishop(at) | Mover::Promoted(at) => Some(at),
            Mover::Officer | Mover::Castling => None,
        }
    }

    /// Whether `last` makes this step with one of `kinds`, or half of it if it is a double step.
    pub(super) fn is(&self, last: Retraction, kinds: Kinds) -> bool {
        let (mv, kind) = (last.mv, Officer::of(last.mv.kind().role(), last.mv.to().bit()));
        let is_its_mover = match self.mover {
            Mover::Pawn(origin) => {
                mv.from().file() == origin.file()
                    && !mv.kind().special()
                    && self.path() & mv.from().bit() != 0
            }
            Mover::Bishop(origin) | Mover::Promoted(origin) => {
                mv.kind().promotes() && mv.from() == origin && kinds >> kind as u8 & 1 != 0
            }
            Mover::Officer => last.role() != Role::Pawn,
            Mover::Castling => mv.is_castling(),
        };
        is_its_mover && last.captured == self.victim
    }

    /// The squares that the pawn enters.
    fn path(&self) -> u64 {
        let target = Square::first(self.targets);
        self.origin().map_or(0, |origin| origin.bit() | Portable.between(origin, target))
    }

    /// `board` with its pawns as they stand after this step. Officers in their way are left out.
    pub(super) fn pawns_after(&self, board: &Board) -> Board {
        let (mut board, victim) = (*board, only_if(self.victim == Some(Role::Pawn), self.targets));
        let origin = self.origin().map_or(0, Square::bit);
        let stay = !(origin | victim | only_if(matches!(self.mover, Mover::Pawn(_)), self.targets));
        let (ours, theirs) =
            if board.turn == self.color { (origin, victim) } else { (victim, origin) };
        (board.us, board.them) = (board.us & stay | ours, board.them & stay | theirs);
        board.pawns = board.pawns & stay | origin | victim;
        for set in [&mut board.knights, &mut board.diagonal, &mut board.straight] {
            *set &= stay;
        }
        board
    }

    /// About how many moves must be taken back before this step can, by one of `kinds`.
    pub(super) fn distance(&self, terrain: Terrain<'_>, kinds: Kinds) -> u32 {
        let (board, color) = (terrain.board, self.color);
        let fetch = |kind: Officer| {
            let (distance, man) =
                terrain.nearest(kind, color, kind.men(board, color), self.targets)?;
            let is_boxed_in = || kind.attacks(man, 0) & !board.occupied() == 0;
            Some(
                distance
                    + u32::from(self.mover == Mover::Officer && distance == 0 && is_boxed_in()),
            )
        };
        let fetched = match self.mover {
            Mover::Pawn(_) => 0,
            Mover::Castling => self.castling_distance(terrain),
            _ => each(kinds).filter_map(fetch).min().unwrap_or(FAR),
        };
        fetched + self.origin().map_or(0, |origin| OBSTACLE * self.obstacles(board, origin))
    }

    fn castling_distance(&self, terrain: Terrain<'_>) -> u32 {
        let (board, color, king) = (terrain.board, self.color, self.targets);
        let (rook, vacant) = match Square::first(king).file() {
            6 => (king >> 1, king << 1 | king >> 2),
            _ => (king << 1, king << 2 | king >> 1 | king >> 2),
        };
        let fetch = |(kind, target): (Officer, u64)| {
            terrain.nearest(kind, color, kind.men(board, color), target).map_or(FAR, |it| it.0)
        };
        let fetched: u32 = [(Officer::King, king), (Officer::Rook, rook)].map(fetch).iter().sum();
        fetched + OBSTACLE * (vacant & board.occupied()).count_ones()
    }

    /// The pieces in the pawn's way, and those that would check the other king afterwards.
    fn obstacles(&self, board: &Board, origin: Square) -> u32 {
        let king = Officer::King.men(board, !self.color);
        let occupied =
            board.occupied() & !only_if(self.victim.is_none(), self.targets) | origin.bit();
        let (at, own) = (Square::first(king), board.side(self.color) & !self.targets);
        let uncovered = |lines: fn(Portable, Square, u64) -> u64, sliders: u64| {
            let blockers = board.occupied() | self.targets;
            only_if(lines(Portable, at, blockers) & self.targets != 0, sliders & own)
                & lines(Portable, at, occupied)
        };
        let checks = uncovered(Cpu::bishop, board.diagonal)
            | uncovered(Cpu::rook, board.straight)
            | pawn_attacks(self.color, origin.bit()) & king;
        (self.path() & board.occupied()).count_ones() + checks.count_ones()
    }
}
