//! What the networks see of a move. Most values lie between 0 and 32.

use crate::Color;
use crate::board::bits::{FILE_A, FILE_H, Squares, forward, only_if, pawn_attacks, pawn_sources};
use crate::board::cpu::Cpu;
use crate::board::moves::Kind;
use crate::board::search::context::Node;
use crate::board::search::leaf::Cover;
use crate::board::state::Board;
use crate::board::{Move, Square, attacks};

const OF_SIDE: usize = 18;
const OF_MOVE: usize = 28;
pub(super) const FEATURES: usize = 2 * OF_SIDE + OF_MOVE;
pub(super) type Features = [i16; FEATURES];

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

    /// The side's own forces, and its hold on the other's king.
    #[inline(always)]
    fn against(&self, other: &Self) -> [i16; OF_SIDE] {
        let (board, us) = (&self.board, self.board.us);
        let (king, pawns) = (board.their_king, board.pawns & us);
        let free = !board.them & !self.cover.once;
        let flights = attacks::king(king) & free;
        let room = widened(widened(flights) & free) & free;
        let near = widened(attacks::king(king));
        let advance = if board.turn == Color::White { pawns } else { pawns.swap_bytes() };
        let advance = (advance | 1).ilog2() as i16 / 8;
        let safe = !other.cover.once | self.cover.twice & !other.cover.twice;
        [
            16 * count(us & board.diagonal & board.straight).min(3),
            10 * count(us & board.straight & !board.diagonal).min(4),
            8 * count(us & board.diagonal & !board.straight).min(4),
            8 * count(us & board.knights).min(4),
            3 * count(pawns),
            advance * advance * advance / 8,
            logarithm(self.piece_moves),
            logarithm(count(self.pawn_moves)),
            2 * logarithm(count(self.checks)),
            2 * logarithm(count(self.checks & safe)),
            2 * logarithm(count(flights)),
            logarithm(count(room)),
            5 * count(attacks::king(king) & self.cover.once),
            6 * count(near & us & !pawns),
            2 * value(board, board.them & self.cover.once).min(16),
            3 * value(board, board.them & self.cover.once & !other.cover.once).min(10),
            flag(self.lines & us != 0),
            flag(self.lines & board.them != 0),
        ]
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
    let of_move: [i16; OF_MOVE] = [
        16,
        logarithm(node.depth.into()),
        32 / i16::from(node.depth.max(2) - 1),
        flag(check),
        logarithm(replies),
        flag(replies == 1),
        4 * distance(next.our_king, next.their_king),
        8 * edges[0].min(edges[1]),
        8 * edges[0].max(edges[1]),
        count(near & hunter.cover.once),
        3 * count(near & hunter.board.them),
        3 * value(board, board.them & to.bit()),
        flag(kind == Kind::KING),
        flag(kind == Kind::PAWN),
        flag(kind.leaps()),
        flag(kind.diagonal()),
        flag(kind.straight()),
        flag(kind.promotes()),
        flag(attacked),
        3 * value(next, only_if(attacked, to.bit())),
        flag(mover.cover.once & to.bit() != 0),
        flag(other.cover.once & from.bit() != 0),
        4 * distance(to, next.our_king),
        4 * distance(from, next.our_king),
        4 * distance(to, next.their_king),
        8 * count(reach & attacks::king(hunted)),
        2 * value(next, reach & next.us).min(16),
        count(reach),
    ];
    let mut features = [0; FEATURES];
    features[..OF_MOVE].copy_from_slice(&of_move);
    features[OF_MOVE..][..OF_SIDE].copy_from_slice(&mover.against(&other));
    features[OF_MOVE + OF_SIDE..].copy_from_slice(&other.against(&mover));
    features
}
