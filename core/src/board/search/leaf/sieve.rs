//! Refuting many first moves of a mate in two with one reply.
//!
//! Let the defender play `reply` first, out of turn. A quiet first move that does not get in the
//! reply's way commutes with it, so it can be the key only if it and one more move mate on that
//! board. The sieve finds a superset of such first moves and drops the rest. Captures, promotions,
//! castling and en passant are never dropped. So the defender's pieces stay where they are until
//! the second move, and as walls they bound every line; the attacker's own pieces count as
//! transparent wherever that can only keep more moves.
//!
//! The second move checks in one of three ways:
//! - by discovery: then the first move is by a piece of the battery, or forms it, or is covered by
//!   the last case;
//! - with the piece that made the first move: see [`Sieve::approaches`];
//! - with another piece: the first move must then take the king's remaining flights and spoil every
//!   parry: see [`Sieve::assist`].
//!
//! If the reply is a check, the second move must parry it as well, which leaves few.

use super::{Cover, checks_by};
use crate::board::bits::{Squares, forward, only_if, pawn_attacks, pawn_sources, rank_of, several};
use crate::board::cpu::{Cpu, outlined};
use crate::board::moves::Kind;
use crate::board::state::Board;
use crate::board::{Move, Square, attacks};

/// Ordinary moves that are still to be tried.
pub(super) struct Candidates {
    movers: u64,
    targets: [u64; 64],
}

impl Candidates {
    pub(super) const NONE: Self = Self { movers: 0, targets: [0; 64] };

    #[inline(always)]
    pub(super) fn add(&mut self, from: Square, targets: u64) {
        self.movers |= only_if(targets != 0, from.bit());
        self.targets[from.index()] |= targets;
    }

    #[inline(always)]
    fn keep(&mut self, from: Square, targets: u64) {
        self.targets[from.index()] &= targets;
        self.movers &= !only_if(self.targets[from.index()] == 0, from.bit());
    }

    /// The number of moves to one of `targets`.
    #[inline(always)]
    pub(super) fn count(&self, targets: u64) -> u32 {
        let mut count = 0;
        for from in Squares(self.movers) {
            count += (self.targets[from.index()] & targets).count_ones();
        }
        count
    }

    #[inline(always)]
    pub(super) fn take(&mut self, board: &Board) -> Option<Move> {
        let from = Squares(self.movers).next()?;
        let to = Square::first(self.targets[from.index()]);
        self.keep(from, !to.bit());
        Some(Move::new(board.kind_on(from), from, to))
    }
}

/// Drops moves of the attacker, who is to move, that `reply` refutes. Returns whether it could try.
#[inline(always)]
pub(super) fn sift(cpu: impl Cpu, board: &Board, reply: Move, candidates: &mut Candidates) -> bool {
    let waiting = board.passed();
    // A double step could be taken en passant.
    let double_step = reply.kind() == Kind::PAWN && reply.from().index() ^ reply.to().index() == 16;
    if double_step || !waiting.is_legal_ordinary(cpu, reply) {
        return false;
    }
    outlined!(cpu, {
        let replied = waiting.after(cpu, reply);
        if may_castle_with_check(cpu, &replied) {
            return false;
        }
        let mut sieve = Sieve::new(cpu, &replied);
        // Standing in the reply's way, or taking its victim away, may make it impossible.
        sieve.keep_for_all(cpu.between(reply.from(), reply.to()) | reply.to().bit() | board.them);
        sieve.whole |= reply.to().bit();
        for from in Squares(replied.us & !replied.pawns | sieve.lively_pawns()) {
            sieve.second_moves(from, candidates);
        }
        for from in Squares(candidates.movers & !sieve.whole) {
            let kind = board.kind_on(from);
            let mut kept = sieve.kept[kind.index()];
            let doubtful = candidates.targets[from.index()] & !kept;
            if doubtful != 0 && kind != Kind::PAWN && kind != Kind::KING {
                kept |= sieve.approaches(kind, from, doubtful);
            }
            candidates.keep(from, kept);
        }
        true
    })
}

/// Whether castling could be the second move and check, which only its rook can do.
#[inline(always)]
fn may_castle_with_check(cpu: impl Cpu, board: &Board) -> bool {
    let (king, mut possible) = (board.their_king, false);
    for rook in Squares(board.castling & board.us) {
        let arrival = Move::new(Kind::CASTLE, board.our_king, rook).castled_squares().1;
        possible |= (king.file() == arrival.file() || king.rank() == arrival.rank())
            && !several(cpu.between(board.our_king, rook) & board.occupied());
    }
    possible
}

const KINDS: [Kind; 6] =
    [Kind::KING, Kind::PAWN, Kind::KNIGHT, Kind::BISHOP, Kind::ROOK, Kind::QUEEN];

struct Sieve<'b, C> {
    cpu: C,
    /// After the reply, with the attacker to move.
    board: &'b Board,
    /// The defender's pieces but the king.
    walls: u64,
    /// What the attacker covers, stopped by walls only.
    cover: Cover,
    /// The squares from which a bishop and a rook check, stopped by walls only.
    checks: [u64; 2],
    /// Where the second move must go, if it is not the king's.
    parries: u64,
    /// The attacker's pieces that alone stand between a slider of its own and the king.
    batteries: u64,
    /// The defender's pieces that no slider can pin from where it stands.
    guards: u64,
    /// The squares where one of them can capture, and those to which one can move.
    guarded: u64,
    blockable: u64,
    /// The pieces whose moves are all kept.
    whole: u64,
    /// By kind, the targets that are kept.
    kept: [u64; 16],
}

impl<'b, C: Cpu> Sieve<'b, C> {
    #[inline(always)]
    fn new(cpu: C, board: &'b Board) -> Self {
        let (king, turn, occupied) = (board.their_king, board.turn, board.occupied());
        let walls = board.them ^ king.bit();
        let mut cover = Cover::of_king_and_pawns(board);
        for from in Squares(board.us & board.knights) {
            cover.add(attacks::knight(from));
        }
        for from in Squares(board.us & board.diagonal) {
            cover.add(cpu.bishop(from, walls));
        }
        for from in Squares(board.us & board.straight) {
            cover.add(cpu.rook(from, walls));
        }

        let (mut whole, mut batteries, mut guards) = (0, 0, walls);
        for slider in Squares(board.aimed_at(cpu, king, board.us)) {
            let line = cpu.between(king, slider);
            let (ours, theirs) = (line & board.us, line & walls);
            guards &= !only_if(!several(theirs), theirs);
            whole |= only_if(theirs == 0 && ours.count_ones() <= 2, ours);
            whole |= only_if(theirs == 0 && !several(ours), slider.bit());
            batteries |= only_if(theirs == 0 && !several(ours), ours);
        }
        let mut reach = 0;
        for from in Squares(guards & board.knights) {
            reach |= attacks::knight(from);
        }
        for from in Squares(guards & board.diagonal) {
            reach |= cpu.bishop(from, occupied);
        }
        for from in Squares(guards & board.straight) {
            reach |= cpu.rook(from, occupied);
        }
        let guarded = reach | pawn_attacks(!turn, guards & board.pawns);
        let blockable = reach | (guards & board.pawns).rotate_right(forward(turn));

        // Keep checks, which may make the reply illegal; sliders that arrive behind one piece of
        // their own; and pawns that come within a move of checking or promoting.
        let mut kept = [0; 16];
        let pawn_checks = pawn_sources(turn, king.bit());
        kept[Kind::KING.index()] = attacks::king(king);
        kept[Kind::KNIGHT.index()] = attacks::knight(king);
        kept[Kind::PAWN.index()] = pawn_checks
            | pawn_checks.rotate_right(forward(turn))
            | pawn_sources(turn, pawn_checks & walls)
            | rank_of(turn, 6);
        let diagonal = cpu.bishop(king, occupied & !(cpu.bishop(king, occupied) & board.us));
        let straight = cpu.rook(king, occupied & !(cpu.rook(king, occupied) & board.us));
        kept[Kind::BISHOP.index()] = diagonal;
        kept[Kind::ROOK.index()] = straight;
        kept[Kind::QUEEN.index()] = diagonal | straight;

        let checks = [cpu.bishop(king, walls), cpu.rook(king, walls)];
        let parries = !0;
        let mut sieve = Self {
            cpu,
            board,
            walls,
            cover,
            checks,
            parries,
            batteries,
            guards,
            guarded,
            blockable,
            whole,
            kept,
        };
        if let Some(checker) = Squares(board.checkers(cpu)).next() {
            // The check stands unless the first move blocks it or takes the king away.
            sieve.parries = cpu.between(board.our_king, checker) | checker.bit();
            sieve.keep_for_all(sieve.parries);
            sieve.whole |= board.our_king.bit();
        }
        sieve
    }

    #[inline(always)]
    fn keep_for_all(&mut self, targets: u64) {
        for kind in KINDS {
            self.kept[kind.index()] |= targets;
        }
    }

    /// The pawns whose next move might check.
    #[inline(always)]
    fn lively_pawns(&self) -> u64 {
        let (board, step) = (self.board, forward(self.board.turn));
        let checks = pawn_sources(board.turn, board.their_king.bit());
        let near = checks.rotate_right(step)
            | checks.rotate_right(2 * step) & rank_of(board.turn, 1)
            | pawn_sources(board.turn, checks & self.walls);
        board.us & board.pawns & (near | rank_of(board.turn, 6) | self.batteries)
    }

    /// The squares from which `kind` checks.
    #[inline(always)]
    fn checks_by(&self, kind: Kind) -> u64 {
        checks_by(kind, self.board, self.checks)
    }

    /// The king's neighbours that a piece with the attacks `reach` leaves open by going away.
    #[inline(always)]
    fn open_without(&self, reach: u64) -> u64 {
        attacks::king(self.board.their_king) & !self.cover.without(reach)
    }

    /// Keeps the first moves that prepare a check by the piece on `from`.
    #[inline(always)]
    fn second_moves(&mut self, from: Square, candidates: &Candidates) {
        let (cpu, board, turn) = (self.cpu, self.board, self.board.turn);
        let mover = board.kind_on(from);
        let reach = mover.attacks(cpu, turn, from, self.walls);
        let mut targets = reach;
        if mover == Kind::PAWN {
            let single = from.plus(forward(turn)).bit() & !board.them;
            let double = (single & rank_of(turn, 2)).rotate_left(forward(turn)) & !board.them;
            targets = single | double | reach & self.walls;
        }
        if mover != Kind::KING {
            targets &= self.parries;
        }
        let discovers = self.batteries & from.bit() != 0;
        let promotes = board.pawns & rank_of(turn, 6) & from.bit() != 0;
        let kinds = if promotes { &Kind::PROMOTIONS[..2] } else { &[mover] };
        for &kind in kinds {
            for to in Squares(if discovers { targets } else { targets & self.checks_by(kind) }) {
                let line = only_if(!discovers, cpu.between(to, board.their_king));
                let obstacles = (cpu.between(from, to) | to.bit() | line) & board.us & !from.bit();
                if several(obstacles) {
                    continue;
                }
                let open = self.open_without(reach) & (!self.walls | to.bit());
                let open = open & !kind.attacks(cpu, turn, to, self.walls);
                let spoilers = if discovers { !0 } else { self.spoilers(to, line) };
                self.assist(open, spoilers, obstacles, candidates);
            }
        }
    }

    /// Keeps the moves to one of `spoilers` that attack all of `open` from there. If a piece of
    /// the attacker's is in the way, only a move of that piece can help.
    #[inline(always)]
    fn assist(&mut self, open: u64, spoilers: u64, obstacle: u64, candidates: &Candidates) {
        if spoilers == 0 {
            return;
        }
        let mut targets = [spoilers; 6];
        for square in Squares(open) {
            let (diagonal, straight) = (self.cpu.diagonals(square), self.cpu.straights(square));
            targets[0] &= attacks::king(square);
            targets[1] &= pawn_sources(self.board.turn, square.bit());
            targets[2] &= attacks::knight(square);
            targets[3] &= diagonal;
            targets[4] &= straight;
            targets[5] &= diagonal | straight;
        }
        if obstacle == 0 {
            for (kind, targets) in KINDS.into_iter().zip(targets) {
                self.kept[kind.index()] |= targets;
            }
            return;
        }
        let from = Square::first(obstacle);
        for (kind, targets) in KINDS.into_iter().zip(targets) {
            let helps = targets & candidates.targets[from.index()] != 0;
            self.whole |= only_if(helps & (kind == self.board.kind_on(from)), obstacle);
        }
    }

    /// The squares on which one piece blocks or pins every guard that could capture a checker on
    /// `checker`, or step onto its `line` to the king.
    #[inline(always)]
    fn spoilers(&self, checker: Square, line: u64) -> u64 {
        let (cpu, board) = (self.cpu, self.board);
        let mut spoilers = !0;
        for square in Squares(checker.bit() & self.guarded | line & self.blockable) {
            let pawns = if square == checker {
                pawn_sources(!board.turn, square.bit())
            } else {
                square.bit().rotate_left(forward(board.turn))
            };
            let parriers = cpu.bishop(square, board.occupied()) & board.diagonal
                | cpu.rook(square, board.occupied()) & board.straight
                | attacks::knight(square) & board.knights
                | pawns & board.pawns;
            for guard in Squares(parriers & self.guards & !checker.bit()) {
                spoilers &= cpu.between(guard, square) | cpu.line(board.their_king, guard);
            }
            if spoilers == 0 {
                break;
            }
        }
        spoilers
    }

    /// The squares among `doubtful` from which the piece on `from` could mate by moving again.
    #[inline(always)]
    fn approaches(&self, kind: Kind, from: Square, doubtful: u64) -> u64 {
        let (cpu, board, turn) = (self.cpu, self.board, self.board.turn);
        let open = self.open_without(kind.attacks(cpu, turn, from, self.walls));
        let vacated = board.occupied() ^ from.bit();
        let mut mates = self.checks_by(kind) & self.parries & !self.guarded;
        mates &= !(board.us & vacated | open);
        for square in Squares(open & !self.walls) {
            mates &= kind.attacks(cpu, turn, square, self.walls);
            if mates == 0 {
                return 0;
            }
        }
        let mut approaches = 0;
        for to in Squares(mates) {
            let line = cpu.between(to, board.their_king);
            // A guard that the move captures does not step between.
            if line & vacated == 0 && (line & self.blockable == 0 || to.bit() & self.walls != 0) {
                approaches |= kind.attacks(cpu, turn, to, vacated);
            }
        }
        approaches & doubtful
    }
}
