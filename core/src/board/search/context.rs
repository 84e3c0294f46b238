//! What the parts of one search share.

use super::Prover;
use super::order::Lessons;
use crate::board::Move;
use crate::board::cpu::Cpu;
use crate::board::state::Board;

/// The rules that skip part of the tree. Tests turn each off and compare verdicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pruning {
    /// The last move must check and cover the king's flights.
    LastMove,
    /// One defence refutes many second-last moves at once.
    Sieve,
    /// Too little material, or pawns too far away.
    Material,
}

/// A board and how many moves the attacker may still make from it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) board: Board,
    /// Whether the attacker is to move.
    pub(super) attacking: bool,
    pub(super) depth: u8,
}

impl Node {
    pub(super) const EMPTY: Self = Self { board: Board::EMPTY, attacking: false, depth: 0 };

    #[inline(always)]
    pub(super) fn after(&self, cpu: impl Cpu, mv: Move) -> Self {
        let depth = self.depth - u8::from(self.attacking);
        Self { board: self.board.after(cpu, mv), attacking: !self.attacking, depth }
    }
}

pub(super) struct Context<'a> {
    pub(super) prover: Prover<'a>,
    /// The moves allowed in the game's position, or all if it is empty.
    pub(super) root_moves: &'a [Move],
    /// Whether the node being decided is the game's position, and not one further down its line.
    pub(super) at_root: bool,
    /// The positions made so far.
    pub(super) nodes: u64,
    pub(super) lessons: Lessons,
    #[cfg(feature = "goals")]
    pub(super) judge: super::goals::Judge,
    /// Which of the cooperating threads this is, and how many there are.
    pub(super) worker: u32,
    pub(super) workers: u32,
    #[cfg(test)]
    pub(super) without: Option<Pruning>,
}

impl<'a> Context<'a> {
    pub(super) fn new(prover: Prover<'a>) -> Self {
        Self {
            prover,
            root_moves: &[],
            at_root: true,
            nodes: 0,
            lessons: Lessons::NONE,
            #[cfg(feature = "goals")]
            judge: super::goals::Judge::MATE,
            worker: 0,
            workers: 1,
            #[cfg(test)]
            without: None,
        }
    }

    #[cfg(test)]
    pub(super) fn uses(&self, rule: Pruning) -> bool {
        self.without != Some(rule)
    }

    /// Bare metal does without the sieve, which takes 5 KiB of flash.
    #[cfg(not(test))]
    #[inline(always)]
    pub(super) fn uses(&self, rule: Pruning) -> bool {
        !(cfg!(target_os = "none") && matches!(rule, Pruning::Sieve))
    }

    #[inline(always)]
    pub(super) fn seeks_mate(&self) -> bool {
        #[cfg(feature = "goals")]
        return self.judge.goal == crate::Goal::Mate;
        #[cfg(not(feature = "goals"))]
        true
    }

    /// Whether the node at `ply` sees only some of its moves. Its value is then not the
    /// position's, and the cache is neither asked nor told.
    #[inline(always)]
    pub(super) fn restricts(&self, ply: usize) -> bool {
        ply == 0 && self.at_root && !self.root_moves.is_empty()
    }
}
