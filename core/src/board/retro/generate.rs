//! Retractions, in batches. The side that takes a move back is "them".

use super::Retraction;
use super::batch::{Batch, NO_VICTIM, PAWN_VICTIM, SOME_VICTIM, Target};
use super::home::step;
use super::material::{LIGHT, Material};
use super::position::{Past, RetroPosition};
use crate::board::bits::{BACK_RANKS, FILE_A, FILE_H, Squares};
use crate::board::bits::{forward, only_if, pawn_sources, rank_of, several};
use crate::board::cpu::Cpu;
use crate::board::moves::Kind;
use crate::board::state::Board;
use crate::board::{Move, Square, attacks};

const CASTLED_KINGS: u64 = 0x4400_0000_0000_0044;
const CORNERS: u64 = 0x8100_0000_0000_0081;

/// The most batches, empty ones apart, from one [`Generator::next_group`]. Eight come from the
/// pawns or from two officers, and nine from a king that may have castled with any of seven rooks.
pub(super) const MOST_BATCHES: usize = 9;

/// What limits the retractions of one position.
///
/// Without `VALID` only the way that pieces move does, which gives every candidate.
#[derive(Clone, Copy)]
pub(super) struct Generator<const VALID: bool> {
    /// The pieces that may have made the last move.
    pub(super) movers: u64,
    /// Those of their pieces that check our king.
    checkers: u64,
    /// Those that alone screen it from one of their sliders.
    screens: u64,
    /// What they may have captured on a dark square, and on a light one.
    victims: [u8; 2],
}

/// Where the pieces of one group may have stood, whatever they are.
#[derive(Clone, Copy)]
struct Room {
    before_quiet: u64,
    before_capture: u64,
    /// The square that a checker leaves open if it captured nothing.
    vacated: u64,
}

impl<const VALID: bool> Generator<VALID> {
    #[inline(always)]
    pub(super) fn new(cpu: impl Cpu, position: &RetroPosition) -> Self {
        let board = &position.board;
        if !VALID {
            return Self { movers: board.them, checkers: 0, screens: 0, victims: [SOME_VICTIM; 2] };
        }
        let mut victims = [0; 2];
        if board.us.count_ones() < 16 {
            let ours = Material::of(board, board.us);
            let [knight, light, dark, rook, queen] = ours.lacks.map(u8::from);
            let lacking = knight << 2 | rook << 4 | queen << 5;
            let on_either = if ours.has_room() { SOME_VICTIM } else { lacking };
            victims = [on_either | dark << 3, on_either | light << 3];
        }
        let mut movers = board.them & !castling_pieces(board, board.them, board.their_king);
        // Pawns at home and sliders that are walled in would only give empty batches.
        let empty = !board.occupied();
        let pawns = board.pawns & !rank_of(!board.turn, 1);
        let sliders =
            step(empty, true, false) & board.diagonal | step(empty, false, true) & board.straight;
        movers &=
            pawns | sliders | board.knights | board.their_king.bit() | rank_of(!board.turn, 7);
        if let Past::DoubleStep(skipped) = position.past {
            movers &= skipped.minus(forward(board.turn)).bit();
        }
        // No retraction lowers the number of a side's pawns and promoted pieces.
        movers = only_if(position.overstocked.is_none(), movers);
        let (checkers, screens) = board.checkers_and_screens(cpu);
        Self { movers, checkers, screens: screens & board.them, victims }
    }

    /// The movers that neither check nor screen, and so may form a group.
    #[inline(always)]
    const fn plain(&self) -> u64 {
        self.movers & !self.checkers & !self.screens
    }

    /// The first of `movers`, and those that can share its fixed costs.
    #[inline(always)]
    pub(super) const fn next_group(&self, board: &Board, movers: u64) -> u64 {
        let (first, plain) = (movers & movers.wrapping_neg(), self.plain() & movers);
        let officers = plain & !board.pawns & !board.their_king.bit();
        if first & plain & board.pawns != 0 {
            plain & board.pawns
        } else if first & officers != 0 {
            first | (officers ^ first) & (officers ^ first).wrapping_neg()
        } else {
            first
        }
    }

    /// Hands `sink` every retraction.
    #[inline(always)]
    pub(super) fn all(&self, cpu: impl Cpu, at: &RetroPosition, sink: &mut impl FnMut(Batch)) {
        let (mut group, mut rest) = (self.plain(), Squares(self.movers & !self.plain()));
        loop {
            self.group(cpu, at, group, sink);
            let Some(next) = rest.next() else { return };
            group = next.bit();
        }
    }

    /// Hands `sink` the retractions of `group`: one mover, or any number of plain ones.
    #[inline(always)]
    pub(super) fn group(
        &self,
        cpu: impl Cpu,
        position: &RetroPosition,
        group: u64,
        sink: &mut impl FnMut(Batch),
    ) {
        // A side that has captured nothing has few retractions, so fixed costs weigh most there.
        // With these values as constants, the compiler drops most of them.
        if VALID && self.victims == [0; 2] && self.checkers | self.screens == 0 {
            let calm = Self { checkers: 0, screens: 0, victims: [0; 2], ..*self };
            calm.batches(cpu, position, group, sink);
        } else {
            self.batches(cpu, position, group, sink);
        }
    }

    #[inline(always)]
    fn batches(
        &self,
        cpu: impl Cpu,
        position: &RetroPosition,
        group: u64,
        sink: &mut impl FnMut(Batch),
    ) {
        let board = &position.board;
        let (king, occupied) = (board.our_king, board.occupied());
        let room = self.room(cpu, board, group);
        if group & board.pawns != 0 {
            self.pawns(cpu, position, group & board.pawns, room, sink);
        }
        if group & board.their_king.bit() & CASTLED_KINGS & rank_of(!board.turn, 0) != 0 {
            Self::castlings(cpu, position, sink);
        }
        let mut emit = |kind, to: Square, origins: u64, [quiet_checks, checks]: [u64; 2]| {
            let (target, victims) = (Target::At(to), self.victims_on(to));
            let capturing = origins & room.before_capture & !only_if(VALID, checks);
            sink(Batch { kind, target, origins: capturing, victims });
            let quiet = origins & room.before_quiet & !only_if(VALID, quiet_checks);
            sink(Batch { kind, target, origins: quiet, victims: NO_VICTIM });
        };
        // The mover did not check our king from where it stood either.
        let blockers = [occupied ^ room.vacated, occupied];
        let (mut diagonal, mut straight) = ([0; 2], [0; 2]);
        if group & board.diagonal != 0 {
            diagonal = [cpu.bishop(king, blockers[0]), cpu.bishop(king, blockers[1])];
        }
        if group & board.straight != 0 {
            straight = [cpu.rook(king, blockers[0]), cpu.rook(king, blockers[1])];
        }
        for to in Squares(group & board.knights) {
            emit(Kind::KNIGHT, to, attacks::knight(to), [attacks::knight(king); 2]);
        }
        for to in Squares(group & board.diagonal & !board.straight) {
            emit(Kind::of(false, false, true, false), to, cpu.bishop(to, occupied), diagonal);
        }
        for to in Squares(group & board.straight & !board.diagonal) {
            emit(Kind::of(false, false, false, true), to, cpu.rook(to, occupied), straight);
        }
        for to in Squares(group & board.straight & board.diagonal) {
            let origins = cpu.bishop(to, occupied) | cpu.rook(to, occupied);
            let checks = [diagonal[0] | straight[0], diagonal[1] | straight[1]];
            emit(Kind::of(false, false, true, true), to, origins, checks);
        }
        if group & board.their_king.bit() != 0 {
            let to = board.their_king;
            emit(Kind::KING, to, attacks::king(to), [attacks::king(king); 2]);
        }
        let promoted = group & rank_of(!board.turn, 7) & !board.their_king.bit();
        if promoted != 0 {
            self.promotions(board, promoted, room, sink);
        }
    }

    /// Our king was not in check, so the mover stood in the way of every other attack on it.
    #[inline(always)]
    fn room(&self, cpu: impl Cpu, board: &Board, group: u64) -> Room {
        let (king, occupied) = (board.our_king, board.occupied());
        let before_capture = match self.checkers & !group {
            0 => !occupied,
            checkers if several(checkers) => 0,
            checker => cpu.between(king, Square::first(checker)),
        };
        let mut before_quiet = before_capture;
        if group & self.screens != 0 {
            for slider in Squares(board.aimed_at(cpu, king, board.them)) {
                let between = cpu.between(king, slider);
                before_quiet &= if between & occupied == group { between & !group } else { !0 };
            }
        }
        Room { before_quiet, before_capture, vacated: group & self.checkers }
    }

    #[inline(always)]
    fn victims_on(&self, square: Square) -> u8 {
        let victims = if square.bit() & LIGHT == 0 { self.victims[0] } else { self.victims[1] };
        if square.bit() & BACK_RANKS == 0 { victims } else { victims & !PAWN_VICTIM }
    }

    /// The squares on which a pawn of theirs may have stood.
    #[inline(always)]
    fn pawn_room(board: &Board) -> u64 {
        !BACK_RANKS & !only_if(VALID, pawn_sources(!board.turn, board.our_king.bit()))
    }

    #[inline(always)]
    fn pawns(
        &self,
        cpu: impl Cpu,
        position: &RetroPosition,
        pawns: u64,
        room: Room,
        sink: &mut impl FnMut(Batch),
    ) {
        let (board, mover) = (&position.board, !position.board.turn);
        let (step, empty, allowed) = (forward(mover), !board.occupied(), Self::pawn_room(board));
        let mut emit = |kind, step: u32, origins: u64, victims| {
            sink(Batch { kind, target: Target::Ahead(step as u8), origins, victims });
        };
        let single = pawns.rotate_right(step) & empty;
        let mut skipped = single & rank_of(mover, 2);
        if VALID && position.past == Past::NoEnPassant {
            for target in Squares(skipped) {
                skipped ^= only_if(board.en_passant_capturers(cpu, target) != 0, target.bit());
            }
        }
        let quiet = room.before_quiet & allowed;
        emit(Kind::PAWN, 2 * step, skipped.rotate_right(step) & quiet, NO_VICTIM);
        if VALID && matches!(position.past, Past::DoubleStep(_)) {
            return;
        }
        emit(Kind::PAWN, step, single & quiet, NO_VICTIM);
        if self.victims == [0; 2] {
            return;
        }
        // A pawn taken en passant had just come from the square beyond its captor.
        let trail = empty.rotate_left(step) & empty.rotate_right(step) & rank_of(mover, 5);
        for (slant, pawns) in [(step - 1, pawns & !FILE_H), (step + 1, pawns & !FILE_A)] {
            let origins = pawns.rotate_right(slant) & room.before_capture & allowed;
            emit(Kind::PAWN, slant, origins & !LIGHT, self.victims[0]);
            emit(Kind::PAWN, slant, origins & LIGHT, self.victims[1]);
            let mut origins = (pawns & trail).rotate_right(slant) & empty & allowed;
            for from in Squares(only_if(VALID, origins)) {
                let to = from.plus(slant);
                let before = !empty ^ to.bit() | from.bit() | to.minus(step).bit();
                let checks = board.attackers(cpu, board.our_king, before) & !to.bit() != 0;
                origins ^= only_if(checks, from.bit());
            }
            emit(Kind::EN_PASSANT, slant, origins, self.victims[0] & PAWN_VICTIM);
        }
    }

    #[inline(always)]
    fn promotions(&self, board: &Board, officers: u64, room: Room, sink: &mut impl FnMut(Batch)) {
        let (mover, theirs) = (!board.turn, Material::of(board, board.them));
        for to in Squares(officers & if theirs.has_room() || !VALID { !0 } else { theirs.surplus })
        {
            let (officer, target) = (board.kind_on(to), Target::At(to));
            let kind = Kind::of(true, officer.leaps(), officer.diagonal(), officer.straight());
            let origins = pawn_sources(mover, to.bit()) & room.before_capture;
            let victims = self.victims_on(to);
            sink(Batch { kind, target, origins: origins & Self::pawn_room(board), victims });
            let origins = to.minus(forward(mover)).bit() & room.before_quiet;
            let victims = NO_VICTIM;
            sink(Batch { kind, target, origins: origins & Self::pawn_room(board), victims });
        }
    }

    /// Their king stands where castling leaves it.
    #[inline(always)]
    fn castlings(cpu: impl Cpu, position: &RetroPosition, sink: &mut impl FnMut(Batch)) {
        let (board, king) = (&position.board, position.board.their_king);
        let short = king.file() == 6;
        let rook = king.on_file(if short { 5 } else { 3 });
        if rook.bit() & board.them & board.straight & !board.diagonal == 0 {
            return;
        }
        // Every square from the first to the last that the two pieces touched was empty.
        let others = board.occupied() ^ king.bit() ^ rook.bit();
        let free = attacks::slide(king, attacks::rank(king), others) & !others | king.bit();
        let (mut kings, mut rooks) = (free & !CORNERS, free);
        if !position.chess960 {
            kings &= king.on_file(4).bit();
            rooks &= CORNERS;
        }
        for to in Squares(rooks) {
            let west = to.bit() - 1;
            let mut origins = kings & !to.bit() & if short { west } else { !west };
            for from in Squares(only_if(VALID, origins)) {
                let mv = Move::new(Kind::CASTLE, from, to);
                let before = Retraction { mv, captured: None, chess960: false }.undo(board);
                if !castles_safely(cpu, &before, to) || before.passed().checkers(cpu) != 0 {
                    origins ^= from.bit();
                }
            }
            sink(Batch { kind: Kind::CASTLE, target: Target::At(to), origins, victims: NO_VICTIM });
        }
    }
}

/// The rooks of `side` that may castle, and with them its king. None of these has moved.
#[inline(always)]
pub(super) const fn castling_pieces(board: &Board, side: u64, king: Square) -> u64 {
    board.castling & side | only_if(board.castling & side != 0, king.bit())
}

#[inline(always)]
pub(super) fn castles_safely(cpu: impl Cpu, board: &Board, rook: Square) -> bool {
    board.checkers(cpu) == 0 && board.may_castle(cpu, rook)
}
