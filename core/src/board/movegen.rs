//! Legal moves, handed in batches to a sink that can stop early.

use core::ops::ControlFlow::{self, Break, Continue};

use super::bits::{BACK_RANKS, Squares, east_captures, forward, rank_of, several, west_captures};
use super::cpu::{Cpu, outlined};
use super::moves::Kind;
use super::state::Board;
use super::{Move, Square, attacks};

/// Receives legal moves. A closure over single moves is one.
pub(crate) trait Sink {
    fn one(&mut self, mv: Move) -> ControlFlow<()>;

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn piece(&mut self, kind: Kind, from: Square, targets: u64) -> ControlFlow<()> {
        for to in Squares(targets) {
            self.one(Move::new(kind, from, to))?;
        }
        Continue(())
    }

    /// Moves of pawns that each stand `step` before their target. Those to a back rank promote.
    #[inline(always)]
    fn pawns(&mut self, step: u32, targets: u64) -> ControlFlow<()> {
        for to in Squares(targets & !BACK_RANKS) {
            self.one(Move::new(Kind::PAWN, to.minus(step), to))?;
        }
        self.promotions(step, targets)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn promotions(&mut self, step: u32, targets: u64) -> ControlFlow<()> {
        for to in Squares(targets & BACK_RANKS) {
            for kind in Kind::PROMOTIONS {
                self.one(Move::new(kind, to.minus(step), to))?;
            }
        }
        Continue(())
    }
}

impl<F: FnMut(Move) -> ControlFlow<()>> Sink for F {
    #[inline(always)]
    fn one(&mut self, mv: Move) -> ControlFlow<()> {
        self(mv)
    }
}

struct Count(u32);

impl Sink for Count {
    #[inline(always)]
    fn one(&mut self, _: Move) -> ControlFlow<()> {
        self.0 += 1;
        Continue(())
    }

    #[inline(always)]
    fn piece(&mut self, _: Kind, _: Square, targets: u64) -> ControlFlow<()> {
        self.0 += targets.count_ones();
        Continue(())
    }

    #[inline(always)]
    fn pawns(&mut self, _: u32, targets: u64) -> ControlFlow<()> {
        self.0 += targets.count_ones() + 3 * (targets & BACK_RANKS).count_ones();
        Continue(())
    }
}

/// What limits our moves in one position.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) checkers: u64,
    pub(crate) pinned: u64,
    /// Where pieces other than the king may go.
    pub(crate) targets: u64,
}

impl Board {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn limits(&self, cpu: impl Cpu) -> Limits {
        let (checkers, screens) = self.checkers_and_screens(cpu);
        let targets = if checkers == 0 {
            !self.us
        } else if several(checkers) {
            0
        } else {
            checkers | cpu.between(self.our_king, Square::first(checkers))
        };
        Limits { checkers, pinned: screens & self.us, targets }
    }

    /// Hands every legal move to `sink`, king moves first.
    #[inline(always)]
    pub(crate) fn generate(&self, cpu: impl Cpu, sink: &mut impl Sink) -> ControlFlow<()> {
        let limits = self.limits(cpu);
        let steps = attacks::king(self.our_king) & !self.us;
        if steps != 0 {
            sink.piece(Kind::KING, self.our_king, steps & !self.danger(cpu))?;
        }
        self.generate_rest(cpu, limits, sink)
    }

    /// Hands `sink` every legal move but the king's single steps.
    #[inline(always)]
    pub(crate) fn generate_rest(
        &self,
        cpu: impl Cpu,
        limits: Limits,
        sink: &mut impl Sink,
    ) -> ControlFlow<()> {
        // On bare metal all sinks share one copy of the generator.
        #[cfg(target_os = "none")]
        let sink: &mut dyn Sink = sink;
        self.generate_others(cpu, limits, sink)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn generate_others(
        &self,
        cpu: impl Cpu,
        Limits { checkers, pinned, targets }: Limits,
        sink: &mut (impl Sink + ?Sized),
    ) -> ControlFlow<()> {
        let (king, occupied) = (self.our_king, self.occupied());
        let free = self.us & !pinned;
        for from in Squares(free & self.knights) {
            sink.piece(Kind::KNIGHT, from, attacks::knight(from) & targets)?;
        }
        for from in Squares(free & self.diagonal) {
            let kind = Kind::of(false, false, true, self.straight & from.bit() != 0);
            sink.piece(kind, from, cpu.bishop(from, occupied) & targets)?;
        }
        for from in Squares(free & self.straight) {
            let kind = Kind::of(false, false, self.diagonal & from.bit() != 0, true);
            sink.piece(kind, from, cpu.rook(from, occupied) & targets)?;
        }
        self.pawn_moves(free & self.pawns, targets, sink)?;
        for from in Squares(pinned) {
            let (kind, targets) = (self.kind_on(from), targets & cpu.line(king, from));
            if kind == Kind::PAWN {
                self.pawn_moves(from.bit(), targets, sink)?;
            } else {
                sink.piece(kind, from, kind.attacks(cpu, self.turn, from, occupied) & targets)?;
            }
        }
        if let Some(target) = self.en_passant {
            for from in Squares(self.en_passant_capturers(cpu, target)) {
                sink.one(Move::new(Kind::EN_PASSANT, from, target))?;
            }
        }
        if checkers == 0 {
            for rook in Squares(self.castling & self.us) {
                if self.may_castle(cpu, rook) {
                    sink.one(Move::new(Kind::CASTLE, king, rook))?;
                }
            }
        }
        Continue(())
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn pawn_moves(
        &self,
        pawns: u64,
        targets: u64,
        sink: &mut (impl Sink + ?Sized),
    ) -> ControlFlow<()> {
        let (step, empty) = (forward(self.turn), !self.occupied());
        let single = pawns.rotate_left(step) & empty;
        let double = (single & rank_of(self.turn, 2)).rotate_left(step) & empty;
        sink.pawns(step - 1, west_captures(self.turn, pawns) & self.them & targets)?;
        sink.pawns(step + 1, east_captures(self.turn, pawns) & self.them & targets)?;
        sink.pawns(step, single & targets)?;
        sink.pawns(2 * step, double & targets)
    }

    /// Whether our king, which is not in check, may castle with `rook`, which has the right.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn may_castle(&self, cpu: impl Cpu, rook: Square) -> bool {
        cpu.between(self.our_king, rook) & self.occupied() == 0
            && outlined!(cpu, self.castling_path_is_clear(cpu, rook))
    }

    #[inline(always)]
    fn castling_path_is_clear(&self, cpu: impl Cpu, rook: Square) -> bool {
        let king = self.our_king;
        let (king_to, rook_to) = Move::new(Kind::CASTLE, king, rook).castled_squares();
        let others = self.occupied() ^ king.bit() ^ rook.bit();
        let walk = cpu.between(king, king_to) | king_to.bit();
        if (walk | cpu.between(rook, rook_to) | rook_to.bit()) & others != 0 {
            return false;
        }
        for square in Squares(walk) {
            if self.attackers(cpu, square, others) != 0 {
                return false;
            }
        }
        true
    }

    /// Whether `mv`, a move of ours from any position, is legal here and is neither castling, nor
    /// en passant, nor a promotion.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn is_legal_ordinary(&self, cpu: impl Cpu, mv: Move) -> bool {
        let (kind, from, to, occupied) = (mv.kind(), mv.from(), mv.to(), self.occupied());
        if self.us & from.bit() == 0 || self.us & to.bit() != 0 || self.kind_on(from) != kind {
            return false;
        }
        // The move's shape is right for its kind, so only other pieces can be in its way.
        let captures = self.them & to.bit() != 0;
        if cpu.between(from, to) & occupied != 0
            || kind == Kind::PAWN && captures == (from.file() == to.file())
        {
            return false;
        }
        let king = if kind == Kind::KING { to } else { self.our_king };
        self.attackers(cpu, king, occupied ^ from.bit() | to.bit()) & !to.bit() == 0
    }

    #[inline(always)]
    pub(crate) fn count_moves(&self, cpu: impl Cpu) -> u32 {
        outlined!(cpu, {
            let mut count = Count(0);
            let _ = self.generate(cpu, &mut count);
            count.0
        })
    }

    /// The first legal move that `wanted` accepts. It is not inlined, and so not for hot paths.
    pub(crate) fn find_move(
        &self,
        cpu: impl Cpu,
        wanted: &mut dyn FnMut(Move) -> bool,
    ) -> Option<Move> {
        let mut found = None;
        let _ = self.generate(cpu, &mut |mv| {
            found = wanted(mv).then_some(mv);
            if found.is_some() { Break(()) } else { Continue(()) }
        });
        found
    }
}
