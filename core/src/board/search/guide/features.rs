//! What the networks see of a move. Most values lie between 0 and 32.

use crate::Color;
use crate::board::bits::{FILE_A, FILE_H, Squares, forward, only_if, pawn_attacks, pawn_sources};
use crate::board::cpu::Cpu;
use crate::board::moves::Kind;
use crate::board::search::context::Node;
use crate::board::search::leaf::Cover;
use crate::board::state::Board;
use crate::board::{Move, Square, attacks};

/// Declares a group of features. Their order is that of the networks' rows.
macro_rules! group {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $field:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(in crate::board::search) struct $name {
            $($(#[$about])* pub(in crate::board::search) $field: i16,)*
        }

        impl $name {
            const LENGTH: usize = [$(stringify!($field)),*].len();
            pub(in crate::board::search) const ZERO: Self = Self { $($field: 0),* };

            #[inline(always)]
            const fn values(self) -> [i16; Self::LENGTH] {
                [$(self.$field),*]
            }
        }
    };
}

group! {
    /// The move, and the defender's king after it.
    OfMove {
        constant,
        depth,
        urgency,
        check,
        replies,
        one_reply,
        kings_apart,
        from_near_edge,
        from_far_edge,
        /// Of the squares within two steps of that king, those that the attacker covers,
        surroundings_covered,
        /// and those that the defender occupies.
        surroundings_manned,
        victim,
        king,
        pawn,
        leaps,
        diagonal,
        straight,
        promotes,
        attacked,
        /// The piece's value, if it is attacked on arrival.
        offered,
        protected,
        was_attacked,
        arrival_from_other_king,
        start_from_other_king,
        arrival_from_own_king,
        /// The neighbours of the defender's king that the piece attacks,
        aims_at_field,
        /// the material that it attacks,
        aims_at_material,
        /// and all squares that it does.
        reach,
    }
}

group! {
    /// A side's own forces, and its hold on the other's king.
    OfSide {
        queens,
        rooks,
        bishops,
        knights,
        pawns,
        pawn_advance,
        piece_moves,
        pawn_moves,
        checks,
        safe_checks,
        flights_left,
        /// The free squares within two steps of those flights.
        room_left,
        field_covered,
        pieces_near,
        material_attacked,
        material_hanging,
        battery,
        pin,
    }
}

pub(super) const FEATURES: usize = OfMove::LENGTH + 2 * OfSide::LENGTH;
pub(in crate::board::search) type Features = [i16; FEATURES];

/// The features, or weights for them, in one row.
#[inline(always)]
pub(in crate::board::search) const fn row(mv: OfMove, mover: OfSide, other: OfSide) -> Features {
    let mut row = [0; FEATURES];
    let (of_move, of_sides) = row.split_at_mut(OfMove::LENGTH);
    let (of_mover, of_other) = of_sides.split_at_mut(OfSide::LENGTH);
    of_move.copy_from_slice(&mv.values());
    of_mover.copy_from_slice(&mover.values());
    of_other.copy_from_slice(&other.values());
    row
}

#[inline(always)]
fn count(set: u64) -> i16 {
    set.count_ones() as i16
}

#[inline(always)]
fn flag(condition: bool) -> i16 {
    16 * i16::from(condition)
}

/// About 6 times the logarithm to base 2 of one more than `count`.
#[inline(always)]
fn logarithm(count: i16) -> i16 {
    (((((f32::from(count) + 1.0).to_bits() >> 20) - (127 << 3)) * 3) >> 2) as i16
}

/// `set` and its neighbours.
#[inline(always)]
fn widened(set: u64) -> u64 {
    let row = set | (set & !FILE_A) >> 1 | (set & !FILE_H) << 1;
    row | row << 8 | row >> 8
}

#[inline(always)]
fn distance(a: Square, b: Square) -> i16 {
    a.file().abs_diff(b.file()).max(a.rank().abs_diff(b.rank())).into()
}

/// The material on `set`, in pawns.
#[inline(always)]
fn value(board: &Board, set: u64) -> i16 {
    count(set & board.pawns)
        + 3 * count(set & (board.knights | board.diagonal))
        + 5 * count(set & board.straight)
}

/// What the side to move on `board` can do, pins and checks ignored.
struct Survey {
    board: Board,
    cover: Cover,
    piece_moves: i16,
    pawn_moves: u64,
    /// The squares on which it can give a direct check.
    checks: u64,
    /// The squares between its sliders and the other king.
    lines: u64,
}

impl Survey {
    #[inline(always)]
    fn of(cpu: impl Cpu, board: Board) -> Self {
        let (us, king, occupied) = (board.us, board.their_king, board.occupied());
        let mut cover = Cover::of_king_and_pawns(&board);
        let pawn_moves = (board.pawns & us).rotate_left(forward(board.turn)) & !occupied
            | pawn_attacks(board.turn, board.pawns & us) & board.them;
        let (diagonal, straight) = (cpu.bishop(king, occupied), cpu.rook(king, occupied));
        let (mut piece_moves, mut checks) = (0, pawn_moves & pawn_sources(board.turn, king.bit()));
        let mut note = |reach: u64, checking: u64| {
            cover.add(reach);
            piece_moves += count(reach & !us);
            checks |= reach & checking & !us;
        };
        for from in Squares(us & board.knights) {
            note(attacks::knight(from), attacks::knight(king));
        }
        for from in Squares(us & board.diagonal) {
            let also = only_if(board.straight & from.bit() != 0, straight);
            note(cpu.bishop(from, occupied ^ king.bit()), diagonal | also);
        }
        for from in Squares(us & board.straight) {
            let also = only_if(board.diagonal & from.bit() != 0, diagonal);
            note(cpu.rook(from, occupied ^ king.bit()), straight | also);
        }
        let mut lines = 0;
        for slider in Squares(board.aimed_at(cpu, king, us)) {
            let line = cpu.between(king, slider);
            lines |= only_if((line & occupied).count_ones() == 1, line);
        }
        Self { board, cover, piece_moves, pawn_moves, checks, lines }
    }

    #[inline(always)]
    fn against(&self, other: &Self) -> OfSide {
        let (board, us) = (&self.board, self.board.us);
        let (king, pawns) = (board.their_king, board.pawns & us);
        let free = !board.them & !self.cover.once;
        let flights = attacks::king(king) & free;
        let room = widened(widened(flights) & free) & free;
        let near = widened(attacks::king(king));
        let advance = if board.turn == Color::White { pawns } else { pawns.swap_bytes() };
        let advance = (advance | 1).ilog2() as i16 / 8;
        let safe = !other.cover.once | self.cover.twice & !other.cover.twice;
        OfSide {
            queens: 16 * count(us & board.diagonal & board.straight).min(3),
            rooks: 10 * count(us & board.straight & !board.diagonal).min(4),
            bishops: 8 * count(us & board.diagonal & !board.straight).min(4),
            knights: 8 * count(us & board.knights).min(4),
            pawns: 3 * count(pawns),
            pawn_advance: advance * advance * advance / 8,
            piece_moves: logarithm(self.piece_moves),
            pawn_moves: logarithm(count(self.pawn_moves)),
            checks: 2 * logarithm(count(self.checks)),
            safe_checks: 2 * logarithm(count(self.checks & safe)),
            flights_left: 2 * logarithm(count(flights)),
            room_left: logarithm(count(room)),
            field_covered: 5 * count(attacks::king(king) & self.cover.once),
            pieces_near: 6 * count(near & us & !pawns),
            material_attacked: 2 * value(board, board.them & self.cover.once).min(16),
            material_hanging: 3 * value(board, board.them & self.cover.once & !other.cover.once)
                .min(10),
            battery: flag(self.lines & us != 0),
            pin: flag(self.lines & board.them != 0),
        }
    }
}

/// The features of `mv`, which leads from `node` to `next`.
#[inline(always)]
pub(super) fn of(cpu: impl Cpu, node: &Node, mv: Move, next: &Board) -> Features {
    let (board, from, to, kind) = (&node.board, mv.from(), mv.to(), mv.kind());
    let (mover, other) = (Survey::of(cpu, next.passed()), Survey::of(cpu, *next));
    let check = mover.cover.once & next.our_king.bit() != 0;
    let replies = if check {
        next.count_moves(cpu) as i16
    } else {
        let flights = attacks::king(next.our_king) & !next.us & !mover.cover.once;
        other.piece_moves + count(other.pawn_moves) + count(flights)
    };
    let (hunted, hunter) =
        if node.attacking { (next.our_king, &mover) } else { (next.their_king, &other) };
    let from_edge = |line: u8| i16::from(line.min(7 - line));
    let edges = [from_edge(hunted.file()), from_edge(hunted.rank())];
    let reach = if kind.special() { 0 } else { kind.attacks(cpu, board.turn, to, next.occupied()) };
    let attacked = other.cover.once & to.bit() != 0;
    let near = widened(attacks::king(hunted));
    let of_move = OfMove {
        constant: 16,
        depth: logarithm(node.depth.into()),
        urgency: 32 / i16::from(node.depth.max(2) - 1),
        check: flag(check),
        replies: logarithm(replies),
        one_reply: flag(replies == 1),
        kings_apart: 4 * distance(next.our_king, next.their_king),
        from_near_edge: 8 * edges[0].min(edges[1]),
        from_far_edge: 8 * edges[0].max(edges[1]),
        surroundings_covered: count(near & hunter.cover.once),
        surroundings_manned: 3 * count(near & hunter.board.them),
        victim: 3 * value(board, board.them & to.bit()),
        king: flag(kind == Kind::KING),
        pawn: flag(kind == Kind::PAWN),
        leaps: flag(kind.leaps()),
        diagonal: flag(kind.diagonal()),
        straight: flag(kind.straight()),
        promotes: flag(kind.promotes()),
        attacked: flag(attacked),
        offered: 3 * value(next, only_if(attacked, to.bit())),
        protected: flag(mover.cover.once & to.bit() != 0),
        was_attacked: flag(other.cover.once & from.bit() != 0),
        arrival_from_other_king: 4 * distance(to, next.our_king),
        start_from_other_king: 4 * distance(from, next.our_king),
        arrival_from_own_king: 4 * distance(to, next.their_king),
        aims_at_field: 8 * count(reach & attacks::king(hunted)),
        aims_at_material: 2 * value(next, reach & next.us).min(16),
        reach: count(reach),
    };
    row(of_move, mover.against(&other), other.against(&mover))
}
