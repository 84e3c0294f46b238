//! Retractions, in batches. The side that takes a move back is "them".

use core::iter;

use super::Retraction;
use super::material::{LIGHT, Material};
use super::position::{Past, RetroPosition};
use crate::Role;
use crate::board::bits::{BACK_RANKS, Squares, forward, only_if, pawn_sources, rank_of, several};
use crate::board::cpu::Cpu;
use crate::board::moves::Kind;
use crate::board::state::Board;
use crate::board::{Move, Square, attacks};

// A set of victims has one bit for each entry of `VICTIMS`.
const VICTIMS: [Option<Role>; 6] = [
    None,
    Some(Role::Pawn),
    Some(Role::Knight),
    Some(Role::Bishop),
    Some(Role::Rook),
    Some(Role::Queen),
];
pub(super) const NO_VICTIM: u8 = 0b1;
const PAWN_VICTIM: u8 = 0b10;
pub(super) const SOME_VICTIM: u8 = 0b11_1110;

/// The most batches that end on one square: a king's two, and castling with any of seven rooks.
pub(super) const MOST_BATCHES: usize = 9;

/// The moves to one square from each of `origins`, with each of `victims`.
#[derive(Clone, Copy)]
pub(super) struct Batch {
    pub(super) origins: u64,
    kind: Kind,
    to: Square,
    pub(super) victims: u8,
}

impl Batch {
    #[inline(always)]
    pub(super) const fn len(self) -> u32 {
        self.origins.count_ones() * self.victims.count_ones()
    }

    #[inline(always)]
    pub(super) fn retractions(self, chess960: bool) -> impl Iterator<Item = Retraction> {
        let (mut origins, mut victims) = (only_if(self.victims != 0, self.origins), self.victims);
        iter::from_fn(move || {
            let mv = Move::new(self.kind, Squares(origins).next()?, self.to);
            let captured = VICTIMS[victims.trailing_zeros() as usize];
            victims &= victims - 1;
            if victims == 0 {
                (origins, victims) = (origins & (origins - 1), self.victims);
            }
            Some(Retraction { mv, captured, chess960 })
        })
    }
}

/// What limits the retractions of one position.
///
/// Without `VALID` only the way that pieces move does, which gives every candidate.
#[derive(Clone, Copy)]
pub(super) struct Generator<const VALID: bool> {
    /// The pieces that may have made the last move.
    pub(super) movers: u64,
    /// Those of their pieces that check our king.
    checkers: u64,
    /// The pieces that alone screen our king from a slider.
    screens: u64,
    /// The pieces that may turn back into pawns.
    unpromotable: u64,
    /// What they may have captured on a dark square, and on a light one.
    victims: [u8; 2],
}

impl<const VALID: bool> Generator<VALID> {
    #[inline(always)]
    pub(super) fn new(cpu: impl Cpu, position: &RetroPosition) -> Self {
        let board = &position.board;
        if !VALID {
            let (movers, victims) = (board.them, [SOME_VICTIM; 2]);
            return Self { movers, checkers: 0, screens: 0, unpromotable: !0, victims };
        }
        let (ours, theirs) = (Material::of(board, board.us), Material::of(board, board.them));
        let [knight, light, dark, rook, queen] = ours.lacks.map(u8::from);
        let any_colour = knight << 2 | rook << 4 | queen << 5;
        let any_colour = if ours.has_room() { SOME_VICTIM } else { any_colour };
        let mut movers = board.them & !castling_pieces(board, board.them, board.their_king);
        if let Past::DoubleStep(skipped) = position.past {
            movers &= skipped.minus(forward(board.turn)).bit();
        }
        let (checkers, screens) = board.checkers_and_screens(cpu);
        Self {
            // No retraction lowers the number of a side's pawns and promoted pieces.
            movers: only_if(ours.is_valid() && theirs.is_valid(), movers),
            checkers,
            screens,
            unpromotable: theirs.surplus | only_if(theirs.has_room(), !0),
            victims: [any_colour | dark << 3, any_colour | light << 3],
        }
    }

    /// Hands `sink` the retractions of the mover on `to`. A batch may be empty.
    #[inline(always)]
    pub(super) fn arrivals(
        &self,
        cpu: impl Cpu,
        position: &RetroPosition,
        to: Square,
        sink: &mut impl FnMut(Batch),
    ) {
        let board = &position.board;
        let (mover, king, occupied) = (!board.turn, board.our_king, board.occupied());
        // Our king was not in check, so the mover stood in the way of every other attack on it.
        let after_capture = !occupied & parries(cpu, king, self.checkers & !to.bit());
        let mut after_quiet = after_capture;
        if self.screens & to.bit() != 0 {
            let behind = board.aimed_at(cpu, king, board.them) & !to.bit() & cpu.line(king, to);
            for slider in Squares(behind) {
                let between = cpu.between(king, slider);
                after_quiet &= if between & occupied == to.bit() { between } else { !0 };
            }
        }
        let victims = self.victims[usize::from(to.bit() & LIGHT != 0)]
            & if to.bit() & BACK_RANKS == 0 { !0 } else { !PAWN_VICTIM };
        let mut both = |kind, quiet: u64, capturing: u64| {
            sink(Batch { kind, to, origins: quiet & after_quiet, victims: NO_VICTIM });
            sink(Batch { kind, to, origins: capturing & after_capture, victims });
        };
        let pawn_origins = || {
            let allowed = !BACK_RANKS & !only_if(VALID, pawn_sources(mover, king.bit()));
            (to.minus(forward(mover)).bit(), pawn_sources(mover, to.bit()) & allowed, allowed)
        };
        if board.pawns & to.bit() != 0 {
            let (single, diagonal, allowed) = pawn_origins();
            let mut double = (single & !occupied & rank_of(mover, 2)).rotate_right(forward(mover));
            let skipped = to.minus(forward(mover));
            match position.past {
                Past::DoubleStep(_) if VALID => return both(Kind::PAWN, double & allowed, 0),
                Past::NoEnPassant if VALID && double != 0 => {
                    double = only_if(board.en_passant_capturers(cpu, skipped) == 0, double);
                }
                _ => {}
            }
            both(Kind::PAWN, (single | double) & allowed, diagonal);
            // The victim had just come from the square beyond `to`.
            let trail = single | to.plus(forward(mover)).bit();
            if to.bit() & rank_of(mover, 5) != 0 && trail & occupied == 0 {
                for from in Squares(diagonal & !occupied) {
                    let before = occupied ^ to.bit() | from.bit() | single;
                    let safe = !VALID || board.attackers(cpu, king, before) & !to.bit() == 0;
                    let origins = only_if(safe, from.bit());
                    let victims = victims & PAWN_VICTIM;
                    sink(Batch { kind: Kind::EN_PASSANT, to, origins, victims });
                }
            }
            return;
        }
        let kind = board.kind_on(to);
        let origins = kind.attacks(cpu, mover, to, occupied);
        let checks = only_if(VALID, kind.attacks(cpu, mover, king, occupied));
        // A checking piece that captured nothing also could not stand further back on that line.
        let mut quiet_checks = checks;
        if checks & to.bit() != 0 {
            quiet_checks = kind.attacks(cpu, mover, king, occupied ^ to.bit());
        }
        both(kind, origins & !quiet_checks, origins & !checks);
        if kind != Kind::KING {
            if to.bit() & rank_of(mover, 7) & self.unpromotable != 0 {
                let (single, diagonal, allowed) = pawn_origins();
                let kind = Kind::of(true, kind.leaps(), kind.diagonal(), kind.straight());
                both(kind, single & allowed, diagonal);
            }
        } else if to.bit() & rank_of(mover, 0) & CASTLED_KINGS != 0 {
            Self::castlings(cpu, position, sink);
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
            sink(Batch { kind: Kind::CASTLE, to, origins, victims: NO_VICTIM });
        }
    }
}

const CASTLED_KINGS: u64 = 0x4400_0000_0000_0044;
const CORNERS: u64 = 0x8100_0000_0000_0081;

/// The rooks of `side` that may castle, and with them its king. None of these has moved.
#[inline(always)]
pub(super) const fn castling_pieces(board: &Board, side: u64, king: Square) -> u64 {
    board.castling & side | only_if(board.castling & side != 0, king.bit())
}

#[inline(always)]
pub(super) fn castles_safely(cpu: impl Cpu, board: &Board, rook: Square) -> bool {
    board.checkers(cpu) == 0 && board.may_castle(cpu, rook)
}

/// The squares on which one piece stands in the way of all `checkers`.
#[inline(always)]
fn parries(cpu: impl Cpu, king: Square, checkers: u64) -> u64 {
    match checkers {
        0 => !0,
        _ if several(checkers) => 0,
        _ => cpu.between(king, Square::first(checkers)),
    }
}
