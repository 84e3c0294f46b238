//! The order in which the refuter tries moves. Order changes the work, never a verdict.

use arrayvec::ArrayVec;

use super::context::{Context, Node};
use super::refuter::MoveList;
use crate::board::cpu::{Cpu, outlined};
use crate::board::state::Board;
use crate::board::{Move, attacks};

/// Moves that have worked elsewhere in the search.
pub(super) struct Lessons {
    /// The ordinary move that last escaped a mate in one.
    pub(super) last_defence: Move,
    /// The reply that last sifted well.
    pub(super) sifter: Move,
    pub(super) defences: [Move; 16],
    pub(super) attacks: [Move; 16],
}

impl Lessons {
    pub(super) const NONE: Self = Self {
        last_defence: Move::NONE,
        sifter: Move::NONE,
        defences: [Move::NONE; 16],
        attacks: [Move::NONE; 16],
    };

    pub(super) fn learn(&mut self, node: &Node, mv: Move) {
        let list = if node.attacking { &mut self.attacks } else { &mut self.defences };
        list[usize::from(node.depth) % 16] = mv;
    }
}

impl Context<'_> {
    /// Sorts `moves`, most promising first. `hint` worked here at a lower depth.
    #[inline(always)]
    pub(super) fn order(&mut self, cpu: impl Cpu, node: &Node, hint: Move, moves: &mut MoveList) {
        outlined!(cpu, {
            let mut costs = ArrayVec::<i16, 320>::new();
            for index in 0..moves.len() {
                let mv = moves[index];
                let cost = if node.attacking {
                    self.attack_cost(cpu, node, mv)
                } else {
                    self.defence_cost(cpu, node, mv) - if mv == hint { 10 } else { 0 }
                } as i16;
                costs.push(cost);
                let mut at = index;
                while at > 0 && costs[at - 1] > cost {
                    (costs[at], moves[at]) = (costs[at - 1], moves[at - 1]);
                    at -= 1;
                }
                (costs[at], moves[at]) = (cost, mv);
            }
        });
    }

    #[inline(always)]
    fn attack_cost(&mut self, cpu: impl Cpu, node: &Node, mv: Move) -> i32 {
        let board = &node.board;
        if mv == self.lessons.attacks[usize::from(node.depth) % 16] {
            return -100;
        }
        let check = !mv.kind().special()
            && mv.kind().attacks(cpu, board.turn, mv.to(), board.occupied())
                & board.their_king.bit()
                != 0;
        -2 * i32::from(check) - i32::from(mv.to().bit() & board.them != 0)
    }

    #[inline(always)]
    fn defence_cost(&mut self, cpu: impl Cpu, node: &Node, mv: Move) -> i32 {
        let next: Board = node.board.after(cpu, mv);
        let mobility = next.count_moves(cpu) as i32;
        let flights = (attacks::king(next.their_king) & !next.them & !next.passed().danger(cpu))
            .count_ones() as i32;
        let killer = mv == self.lessons.defences[usize::from(node.depth) % 16];
        let capture = mv.to().bit() & node.board.them & !node.board.pawns != 0;
        2 * mobility - 3 * flights - 4 * i32::from(killer) - 10 * i32::from(capture)
    }
}
