//! All moves of a side, the promising ones first. The order decides only how long a search takes.

use super::board::{Kind, Man, Side, Step};
use super::zone::Zone;
use super::{Failure, Node, Search};
use crate::plane::guard::Lattice;
use crate::space::Role;
use crate::space::vector::{MAX_STEPS, Vector};

/// The distance within which a man makes a square less attractive to the other king.
const NEARBY: i64 = 8;

impl<const K: usize> Search<'_, K> {
    pub(super) fn all_moves(&mut self, node: &mut Node<K>) -> Failure {
        let side = self.board.turn;
        let runner = self.board.king(side).filter(|_| side == Side::Defender);
        // Against a last move almost anything holds, and a step of the king gives the widest guard.
        if let (Some(king), ..=1) = (runner, node.moves) {
            self.king_steps(node, king)?;
        }
        for victim in self.board.indices(!side) {
            if self.is_prey(victim) {
                self.captures_of(node, victim)?;
            }
        }
        if side == Side::Defender {
            self.checks(node)?;
        }
        if let (Some(king), 2..) = (runner, node.moves) {
            self.king_steps(node, king)?;
        }
        for man in self.board.indices(side).filter(|&man| Some(man) != runner) {
            if self.board[man].alive {
                self.quiet_moves(node, man)?;
            }
        }
        Ok(())
    }

    /// Whether a man is on the board and is no king, so that it may be captured.
    pub(super) fn is_prey(&self, man: usize) -> bool {
        self.board[man].alive && self.board[man].piece.role != Role::King
    }

    /// The captures of one man, by the weakest first.
    pub(super) fn captures_of(&mut self, node: &mut Node<K>, victim: usize) -> Failure {
        for man in self.board.indices(self.board.turn).rev() {
            if self.board[man].alive {
                self.capture(node, man, victim)?;
            }
        }
        Ok(())
    }

    /// Tries the slides that give check, ahead of the sweeps that cover them. A check leaves the
    /// attacker a few evasions in place of every ray.
    #[inline(never)]
    fn checks(&mut self, node: &mut Node<K>) -> Failure {
        let side = self.board.turn;
        let Some(king) = self.board.king(!side).map(|king| self.board[king].at) else {
            return Ok(());
        };
        for index in self.board.indices(side) {
            let man = self.board[index];
            let Some(variable) = self.board.variable_for(index).ok().filter(|_| man.alive) else {
                continue;
            };
            for &ray in man.piece.role.rays() {
                for to in ray.crossings(king - man.at).into_iter().map(|steps| man.at + ray * steps)
                {
                    let board = &self.board;
                    if to.in_range()
                        && board.attacks(&Man { at: to, ..man }, king)
                        && board.attacks(&man, to)
                        && board.occupant(to).is_none()
                    {
                        self.attempt(node, Step { man: index, to, kind: Kind::Slide(variable) })?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The king's quiet moves, those with the most room first.
    pub(super) fn king_steps(&mut self, node: &mut Node<K>, king: usize) -> Failure {
        let steps = Vector::steps(1..=K);
        let mut costs = self.costs_of_steps(king, node.moves);
        while let Some(best) = (0..steps.len()).min_by_key(|&step| costs[step]) {
            if core::mem::replace(&mut costs[best], u8::MAX) == u8::MAX {
                break;
            }
            self.place(node, king, self.board[king].at + steps[best])?;
        }
        Ok(())
    }

    /// How crowded it is after each step of a king. No cost is `u8::MAX`.
    #[inline(never)]
    fn costs_of_steps(&self, king: usize, moves: u32) -> [u8; MAX_STEPS] {
        let (board, from, steps) = (&self.board, self.board[king].at, Vector::steps(1..=K));
        let (mut attacked, mut closed, mut crowding) = (0, [0; MAX_STEPS], [0; MAX_STEPS]);
        for man in board.side(!board.turn) {
            let offset = man.at - from;
            attacked |= Zone::covered(man.piece, offset);
            if moves == 0 || board.turn == Side::Attacker {
                continue;
            }
            if Zone::is_in_view(man.piece.role, offset, 1) {
                for (closed, &step) in closed.iter_mut().zip(steps) {
                    *closed |= Zone::covered(man.piece, offset - step);
                }
            }
            if offset.length() <= NEARBY {
                for (crowding, &step) in crowding.iter_mut().zip(steps) {
                    *crowding += (NEARBY - (offset - step).length()).max(0) as u32;
                }
            }
        }
        let mut costs = [0; MAX_STEPS];
        for (index, &step) in steps.iter().enumerate() {
            let cost = (crowding[index] + 2 * closed[index].count_ones()).min(253) as u8;
            costs[index] = if attacked & Zone::square(step) == 0 { cost } else { 254 };
        }
        costs
    }
}
