//! How often each reply has lately refuted an attack.
//!
//! A reply that is often enough is likely to be enough again. And where the defender answers alike
//! in many lines, the attacker's moves transpose, so that the cache decides more of them.

use super::weights::Habit;
use crate::board::Move;
use crate::board::search::context::Node;

const FORMATION_BITS: u32 = 12;

pub(super) struct Habits {
    /// By the kind of the piece and its target.
    moves: Counts<{ 16 * 64 }>,
    /// By the depth, and the squares that the defender then holds. Some share a count.
    formations: Counts<{ 1 << FORMATION_BITS }>,
}

impl Habits {
    pub(super) const NONE: Self = Self { moves: Counts::NONE, formations: Counts::NONE };

    pub(super) fn reinforce(&mut self, node: &Node, reply: Move) {
        self.moves.add(by_move(reply));
        self.formations.add(by_formation(node, reply));
    }

    #[inline(always)]
    pub(super) fn merit(&self, node: &Node, reply: Move, weights: Habit) -> i16 {
        weights.of_move * self.moves.strength(by_move(reply))
            + weights.of_formation * self.formations.strength(by_formation(node, reply))
    }
}

#[inline(always)]
fn by_move(reply: Move) -> usize {
    64 * reply.kind().index() + reply.to().index()
}

#[inline(always)]
fn by_formation(node: &Node, reply: Move) -> usize {
    let squares = node.board.us ^ reply.from().bit() ^ reply.to().bit();
    let mixed = squares.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let digest = (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    (digest >> (64 - FORMATION_BITS)) as usize + usize::from(node.depth)
}

/// Counts that all halve when one is full. An index wraps around.
struct Counts<const N: usize>([u8; N]);

impl<const N: usize> Counts<N> {
    const NONE: Self = Self([0; N]);

    fn add(&mut self, index: usize) {
        self.0[index % N] += 1;
        if self.0[index % N] == u8::MAX {
            self.0.iter_mut().for_each(|count| *count /= 2);
        }
    }

    /// From 0 to 15: two for each doubling of the count.
    #[inline(always)]
    fn strength(&self, index: usize) -> i16 {
        (u32::from(self.0[index % N]) + 1).pow(2).ilog2() as i16
    }
}
