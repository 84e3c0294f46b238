//! The board as the search sees it, and making a move on it.

use super::bits::{Squares, forward, only_if, pawn_attacks, pawn_sources, rank_of, several};
use super::cpu::{Cpu, Portable};
use super::moves::Kind;
use super::{Move, Square, attacks};
use crate::Color;

/// A position from the view of the side to move, which is "us".
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub(crate) us: u64,
    pub(crate) them: u64,
    pub(crate) pawns: u64,
    pub(crate) knights: u64,
    /// Bishops and queens.
    pub(crate) diagonal: u64,
    /// Rooks and queens.
    pub(crate) straight: u64,
    /// The rooks that may still castle.
    pub(crate) castling: u64,
    pub(crate) our_king: Square,
    pub(crate) their_king: Square,
    /// The square that a capture en passant moves to, only if such a capture is legal.
    pub(crate) en_passant: Option<Square>,
    pub(crate) turn: Color,
    /// Plies since the last capture or pawn move.
    pub(crate) clock: u16,
}

const _: () = assert!(size_of::<Board>() == 64);

impl Board {
    pub(crate) const EMPTY: Self = Self {
        us: 0,
        them: 0,
        pawns: 0,
        knights: 0,
        diagonal: 0,
        straight: 0,
        castling: 0,
        our_king: Square::at(0),
        their_king: Square::at(0),
        en_passant: None,
        turn: Color::White,
        clock: 0,
    };

    #[inline(always)]
    pub(crate) const fn occupied(&self) -> u64 {
        self.us | self.them
    }

    pub(crate) fn side(&self, color: Color) -> u64 {
        if color == self.turn { self.us } else { self.them }
    }

    /// The kind of the piece on an occupied square.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) const fn kind_on(&self, square: Square) -> Kind {
        let bit = square.bit();
        Kind::of(
            self.pawns & bit != 0,
            self.knights & bit != 0,
            self.diagonal & bit != 0,
            self.straight & bit != 0,
        )
    }

    /// Their pieces that attack `square`, given the blockers `occupied`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn attackers(&self, cpu: impl Cpu, square: Square, occupied: u64) -> u64 {
        self.them
            & (cpu.bishop(square, occupied) & self.diagonal
                | cpu.rook(square, occupied) & self.straight
                | attacks::knight(square) & self.knights
                | attacks::king(square) & self.their_king.bit()
                | pawn_sources(!self.turn, square.bit()) & self.pawns)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn checkers(&self, cpu: impl Cpu) -> u64 {
        self.attackers(cpu, self.our_king, self.occupied())
    }

    /// The sliders of `side` that would attack `square` on an empty board.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn aimed_at(&self, cpu: impl Cpu, square: Square, side: u64) -> u64 {
        side & (cpu.diagonals(square) & self.diagonal | cpu.straights(square) & self.straight)
    }

    /// The pieces that check our king, and those, of either side, that alone screen it from a slider.
    #[inline(always)]
    pub(crate) fn checkers_and_screens(&self, cpu: impl Cpu) -> (u64, u64) {
        let king = self.our_king;
        let leapers = attacks::knight(king) & self.knights
            | pawn_sources(!self.turn, king.bit()) & self.pawns;
        let (mut checkers, mut screens) = (leapers & self.them, 0);
        for slider in Squares(self.aimed_at(cpu, king, self.them)) {
            let blockers = cpu.between(king, slider) & self.occupied();
            checkers |= only_if(blockers == 0, slider.bit());
            screens |= only_if(!several(blockers), blockers);
        }
        (checkers, screens)
    }

    /// The squares that they attack, looking through our king.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn danger(&self, cpu: impl Cpu) -> u64 {
        let occupied = self.occupied() ^ self.our_king.bit();
        let mut danger =
            attacks::king(self.their_king) | pawn_attacks(!self.turn, self.pawns & self.them);
        for from in Squares(self.them & self.knights) {
            danger |= attacks::knight(from);
        }
        for from in Squares(self.them & self.diagonal) {
            danger |= cpu.bishop(from, occupied);
        }
        for from in Squares(self.them & self.straight) {
            danger |= cpu.rook(from, occupied);
        }
        danger
    }

    /// Our pawns that may legally capture en passant on `target`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn en_passant_capturers(&self, cpu: impl Cpu, target: Square) -> u64 {
        let victim = target.minus(forward(self.turn)).bit();
        let mut capturers = pawn_sources(self.turn, target.bit()) & self.pawns & self.us;
        for from in Squares(capturers) {
            let occupied = self.occupied() ^ from.bit() ^ victim ^ target.bit();
            if self.attackers(cpu, self.our_king, occupied) & !victim != 0 {
                capturers ^= from.bit();
            }
        }
        capturers
    }

    /// The same placement with the other side to move.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn passed(&self) -> Self {
        Self {
            us: self.them,
            them: self.us,
            our_king: self.their_king,
            their_king: self.our_king,
            en_passant: None,
            turn: !self.turn,
            ..*self
        }
    }

    /// The board after a move that is legal, or illegal only because it leaves our king attacked.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn after(&self, cpu: impl Cpu, mv: Move) -> Self {
        let kind = mv.kind();
        if kind.special() {
            return self.after_special(mv);
        }
        let (from, to) = (mv.from().bit(), mv.to().bit());
        let stay = !(from | to);
        let zeroing = self.pawns & from | self.them & to != 0;
        let mut next = Self {
            us: self.them & stay,
            them: self.us ^ from | to,
            pawns: self.pawns & stay | only_if(kind == Kind::PAWN, to),
            knights: self.knights & stay | only_if(kind.leaps(), to),
            diagonal: self.diagonal & stay | only_if(kind.diagonal(), to),
            straight: self.straight & stay | only_if(kind.straight(), to),
            castling: self.castling & stay & !only_if(kind == Kind::KING, self.us),
            our_king: self.their_king,
            their_king: if kind == Kind::KING { mv.to() } else { self.our_king },
            en_passant: None,
            turn: !self.turn,
            clock: if zeroing { 0 } else { self.clock.saturating_add(1) },
        };
        let double_step = (kind == Kind::PAWN) & (mv.from().index() ^ mv.to().index() == 16);
        if only_if(double_step, to << 1 | to >> 1) & self.pawns & self.them != 0 {
            let target = mv.from().plus(forward(self.turn));
            next.en_passant = (next.en_passant_capturers(cpu, target) != 0).then_some(target);
        }
        next
    }

    /// [`after`](Self::after) for code that is seldom run, which shares one copy of it.
    #[inline(never)]
    pub(crate) fn after_cold(&self, mv: Move) -> Self {
        self.after(Portable, mv)
    }

    #[cold]
    fn after_special(&self, mv: Move) -> Self {
        let mut next = self.passed();
        let (from, to) = (mv.from().bit(), mv.to().bit());
        if mv.is_castling() {
            let (king, rook) = mv.castled_squares();
            next.them = self.us ^ from ^ to | king.bit() | rook.bit();
            next.straight = self.straight ^ to | rook.bit();
            next.castling &= !rank_of(self.turn, 0);
            next.their_king = king;
            next.clock = self.clock.saturating_add(1);
        } else {
            let victim = mv.to().minus(forward(self.turn)).bit();
            next.them ^= from | to;
            next.us ^= victim;
            next.pawns ^= from | to | victim;
            next.clock = 0;
        }
        next
    }
}
