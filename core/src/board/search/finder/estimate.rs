//! First guesses at the work that a move leaves.

use core::ops::ControlFlow::{Break, Continue};

use super::{Branch, Branches, Numbers};
use crate::board::cpu::{Cpu, outlined};
use crate::board::search::context::{Context, Node};
use crate::board::state::Board;
use crate::board::{Move, attacks};

/// Winning moves by where the attacker's pieces and the defender's king stood.
pub(super) struct Plans([(u16, Move); 4096]);

impl Plans {
    pub(super) const NONE: Self = Self([(0, Move::NONE); 4096]);

    fn digest(board: &Board) -> u64 {
        (board.us
            ^ (board.us & board.diagonal).rotate_left(21)
            ^ (board.us & board.straight).rotate_left(43)
            ^ board.their_king.bit().rotate_left(7).wrapping_mul(3))
        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    pub(super) fn learn(&mut self, board: &Board, mv: Move) {
        let digest = Self::digest(board);
        self.0[(digest >> 52) as usize] = ((digest >> 36) as u16, mv);
    }

    fn recall(&self, board: &Board) -> Move {
        let digest = Self::digest(board);
        let (mark, mv) = self.0[(digest >> 52) as usize];
        if mark == (digest >> 36) as u16 { mv } else { Move::NONE }
    }
}

/// Lists the moves of `node` with their first numbers, or returns the node's if it has no use for a list.
#[inline(always)]
pub(super) fn expand(
    cpu: impl Cpu,
    context: &mut Context<'_>,
    plans: &Plans,
    node: &Node,
    restricted: bool,
    branches: &mut Branches,
) -> Option<Numbers> {
    outlined!(cpu, {
        let board = &node.board;
        branches.clear();
        let listing = board.generate(cpu, &mut |mv| match branches
            .try_push(Branch::new(mv, Numbers::FAILED))
        {
            Ok(()) => Continue(()),
            Err(_) => Break(()),
        });
        if restricted {
            branches.retain(|branch| context.root_moves.contains(&branch.mv()));
        }
        if listing.is_break() || branches.is_empty() {
            let mated = branches.is_empty() && !node.attacking && board.checkers(cpu) != 0;
            return Some(if mated { Numbers::won(0) } else { Numbers::FAILED });
        }
        let plan = plans.recall(board);
        for branch in branches.iter_mut() {
            let mv = branch.mv();
            context.nodes += 1;
            let next = board.after(cpu, mv);
            let numbers = if node.attacking {
                let replies = next.count_moves(cpu) as i32;
                let check = next.checkers(cpu) != 0;
                let flights = (attacks::king(next.our_king) & !next.us & !next.danger(cpu))
                    .count_ones() as i32;
                let threat = !check && context.mate_in_one(cpu, &next.passed()).is_some();
                let mut proof = (replies - flights) * if threat { 4 } else { 16 }
                    + flights * 24
                    + if check { 0 } else { 8 };
                if mv == plan {
                    proof = proof * 2 / 16;
                }
                Numbers { proof: proof.max(1) as u32, disproof: 16 }
            } else if context.prover.is_draw(&next) {
                return Some(Numbers::FAILED);
            } else if context.mate_in_one(cpu, &next).is_some() {
                Numbers::won(1)
            } else {
                Numbers { proof: 16, disproof: (16 + 4 * next.count_moves(cpu) as i32) as u32 }
            };
            *branch = Branch::new(mv, numbers);
        }
        None
    })
}
