//! The last two moves, decided without frames or cache. Nearly all the time is spent here.

mod defence;
mod mate_in_one;
mod mate_in_two;
mod sieve;

use core::ops::ControlFlow::Break;

use super::bounds::{Bounds, NEVER, needed_by_material};
use super::cache::Place;
use super::context::{Context, Node, Pruning};
use crate::board::bits::{east_captures, only_if, pawn_sources, west_captures};
use crate::board::cpu::{Cpu, outlined};
use crate::board::moves::Kind;
use crate::board::state::Board;
use crate::board::{Move, attacks};
#[cfg(feature = "stipulations")]
pub(in crate::board) use mate_in_one::MateInOne;

#[inline(always)]
pub(super) fn has_move(cpu: impl Cpu, board: &Board) -> bool {
    outlined!(cpu, board.generate(cpu, &mut |_: Move| Break(())).is_break())
}

#[inline(always)]
pub(super) fn is_checkmate(cpu: impl Cpu, board: &Board) -> bool {
    board.checkers(cpu) != 0 && !has_move(cpu, board)
}

/// The squares from which `kind` checks, given those from which a bishop and a rook do.
#[inline(always)]
pub(in crate::board) fn checks_by(
    kind: Kind,
    board: &Board,
    [diagonal, straight]: [u64; 2],
) -> u64 {
    let king = board.their_king;
    only_if(kind == Kind::PAWN, pawn_sources(board.turn, king.bit()))
        | only_if(kind.leaps(), attacks::knight(king))
        | only_if(kind.diagonal(), diagonal)
        | only_if(kind.straight(), straight)
}

impl Context<'_> {
    /// The value of a node that a move has just reached, if the defender can claim a draw there.
    #[inline(always)]
    pub(super) fn claim(&self, cpu: impl Cpu, node: &Node) -> Option<Bounds> {
        // A move that ends the game outranks a claim.
        let claimed =
            self.prover.is_draw(&node.board) && (node.attacking || has_move(cpu, &node.board));
        claimed.then_some(Bounds::at_least(NEVER))
    }

    /// What can be said of a node without frames. It decides every node with at most three plies
    /// to go.
    #[inline(always)]
    pub(super) fn leaf(&mut self, cpu: impl Cpu, node: &Node) -> Bounds {
        match node.depth {
            _ if node.attacking => self.attack(cpu, node),
            0 if is_checkmate(cpu, &node.board) => Bounds::exactly(0),
            0 => Bounds::at_least(1),
            1 => self.defend_last_move(cpu, &node.board),
            _ => Bounds::UNKNOWN,
        }
    }

    /// What the cache knows of a node. It decides the defender's with two moves to go, except on
    /// bare metal, where frames do that in less flash.
    #[inline(always)]
    pub(super) fn look_up(&mut self, cpu: impl Cpu, node: &Node, place: &Place) -> Bounds {
        let (known, nodes) = (self.prover.cache.probe(place), self.nodes);
        if node.attacking || node.depth != 2 || known.decides(2) || cfg!(target_os = "none") {
            return known;
        }
        let value = self.defend_two_moves(cpu, &node.board);
        self.prover.cache.store(place, value, self.nodes - nodes);
        value
    }

    #[inline(always)]
    fn attack(&mut self, cpu: impl Cpu, node: &Node) -> Bounds {
        let board = &node.board;
        let needed = if self.uses(Pruning::Material) { needed_by_material(board) } else { 1 };
        match node.depth {
            1 | 2 if needed <= node.depth => self.mate_within(cpu, board, node.depth),
            _ => Bounds::at_least(needed),
        }
    }

    /// The attacker is to move, and `depth` is 1 or 2.
    #[inline(always)]
    pub(super) fn mate_within(&mut self, cpu: impl Cpu, board: &Board, depth: u8) -> Bounds {
        match self.mate_in_one(cpu, board) {
            Some(mate) => Bounds::exactly(1).by(mate),
            None if depth == 1 => Bounds::at_least(2),
            None => match self.mate_in_two(cpu, board) {
                Some(key) => Bounds::exactly(2).by(key),
                None => Bounds::at_least(3),
            },
        }
    }
}

/// The squares that one side attacks, and those that two of its pieces do.
#[derive(Clone, Copy, Default)]
pub(super) struct Cover {
    pub(super) once: u64,
    pub(super) twice: u64,
}

impl Cover {
    /// What the king and the pawns of the side to move attack.
    #[inline(always)]
    pub(super) fn of_king_and_pawns(board: &Board) -> Self {
        let mut cover = Self { once: attacks::king(board.our_king), twice: 0 };
        cover.add(west_captures(board.turn, board.pawns & board.us));
        cover.add(east_captures(board.turn, board.pawns & board.us));
        cover
    }

    #[inline(always)]
    pub(super) fn add(&mut self, attacks: u64) {
        self.twice |= self.once & attacks;
        self.once |= attacks;
    }

    /// What is left when the piece with these attacks goes away.
    #[inline(always)]
    fn without(self, attacks: u64) -> u64 {
        self.twice | self.once & !attacks
    }
}

/// The legal moves that the sieve drops for `reply`.
#[cfg(test)]
pub(super) fn dropped_by(position: &crate::board::Position, reply: Move) -> std::vec::Vec<Move> {
    let ordinary = |mv: &Move| !mv.kind().special() && !mv.kind().promotes();
    let mut moves: std::vec::Vec<_> = position.legal_moves().filter(ordinary).collect();
    let mut candidates = sieve::Candidates::NONE;
    moves.iter().for_each(|mv| candidates.add(mv.from(), mv.to().bit()));
    sieve::sift(crate::board::cpu::Portable, &position.board, reply, &mut candidates);
    while let Some(kept) = candidates.take(&position.board) {
        moves.retain(|&mv| mv != kept);
    }
    moves
}
