//! The order of moves where the subtrees are large enough to repay asking the guide.

use arrayvec::ArrayVec;

use super::weights::{self, Reply};
use super::{Merits, insert};
use crate::board::Move;
use crate::board::cpu::Cpu;
use crate::board::search::context::{Context, Node};
use crate::board::search::guide::Guess;
use crate::board::search::guide::features::Features;

/// The guide looks at no more replies of a node.
pub(super) const MOST_REPLIES: usize = 32;
/// Attacks are guided from this depth up. Their order matters only where a reply fails.
const DEEP_ATTACK: u8 = 5;

impl Context<'_> {
    /// Sorts `moves`, unless the node is too shallow for that to pay.
    #[inline(always)]
    pub(super) fn order_by_guide(
        &mut self,
        cpu: impl Cpu,
        node: &Node,
        hint: Move,
        moves: &mut [Move],
    ) -> bool {
        match (node.attacking, node.depth) {
            (true, DEEP_ATTACK..) if self.seeks_mate() => self.order_attacks(cpu, node, moves),
            (false, 3..) => self.order_replies(cpu, node, hint, moves),
            _ => return false,
        }
        true
    }

    #[inline(always)]
    fn order_attacks(&mut self, cpu: impl Cpu, node: &Node, moves: &mut [Move]) {
        let (killer, mut merits) = (self.lessons.recall(node), Merits::new());
        for index in 0..moves.len() {
            let mv = moves[index];
            let guess = self.guess(cpu, Guess::Attack, node, mv, &[0; _]);
            let merit = guess.saturating_add(weights::ATTACK_KILLER * i16::from(mv == killer));
            insert(&mut merits, moves, merit);
        }
    }

    /// A glance picks the likely replies, and the guide orders those. One that the cache already
    /// knows comes first, or last among them.
    #[inline(always)]
    fn order_replies(&mut self, cpu: impl Cpu, node: &Node, hint: Move, moves: &mut [Move]) {
        let (prover, depth, weights) = (self.prover, node.depth, Reply::at(node.depth));
        let glanced = self.glance(
            cpu,
            node,
            hint,
            &weights.glance,
            moves,
            #[inline(always)]
            |mv| self.lessons.habits.merit(node, mv, weights.glance_habit),
        );
        let is_close = |&&merit: &&i16| glanced[0] - merit <= weights.margin;
        let likely = &mut moves[..glanced.iter().take(weights.most).take_while(is_close).count()];
        if likely.len() < 2 {
            return;
        }

        let mut places = ArrayVec::<_, MOST_REPLIES>::new();
        for &mv in likely.iter() {
            let place = prover.place(cpu, &node.board.after(cpu, mv), true, depth);
            prover.cache.prefetch(&place);
            places.push(place);
        }
        // One guess is made while memory answers.
        let first = self.merit(cpu, node, hint, likely[0]);
        let mut loses = [false; MOST_REPLIES];
        for (index, place) in places.iter().enumerate() {
            let known = prover.cache.probe(place);
            loses[index] = known.wins(depth);
            if known.needed > depth {
                return likely.swap(0, index);
            }
        }
        let mut merits = Merits::new();
        for index in 0..likely.len() {
            let merit = match index {
                _ if loses[index] => i16::MIN,
                0 => first,
                _ => self.merit(cpu, node, hint, likely[index]),
            };
            insert(&mut merits, likely, merit);
        }
    }

    /// Habits form in small subtrees. In large ones it says more that a reply has held here.
    #[inline(always)]
    fn merit(&mut self, cpu: impl Cpu, node: &Node, hint: Move, reply: Move) -> i16 {
        let weights = Reply::at(node.depth);
        let bonus = weights.hint * i16::from(node.depth.min(12) - 3) * i16::from(reply == hint)
            + weights.killer * i16::from(reply == self.lessons.recall(node))
            + self.lessons.habits.merit(node, reply, weights.habit);
        self.guess(cpu, Guess::Refutation, node, reply, &weights.features).saturating_add(bonus)
    }

    /// The logarithm of the odds, in 64ths, corrected by `weights`.
    #[inline(always)]
    fn guess(
        &mut self,
        cpu: impl Cpu,
        guess: Guess,
        node: &Node,
        mv: Move,
        weights: &Features,
    ) -> i16 {
        self.nodes += 1;
        let (odds, sum) = guess.with_sum(cpu, node, mv, &node.board.after(cpu, mv), weights);
        (4 * odds + sum / 16) as i16
    }
}
