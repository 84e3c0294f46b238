//! Learnt guesses about moves. They steer the work and never decide a verdict.
//!
//! Three small networks judge a move by the same features. They compute in integers, so every
//! processor visits the same nodes. `training` makes their weights.

pub(super) mod features;
mod network;
#[cfg(all(feature = "training", any(unix, windows)))]
pub mod training;

use super::context::Node;
use crate::board::Move;
use crate::board::cpu::{Cpu, outlined};
use crate::board::state::Board;
use features::Features;
use network::Network;
pub(super) use network::ONE;

/// What a network is asked. Its answers are logarithms to base 2, in which [`ONE`] stands for 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Guess {
    /// The odds that this move of the defender is the cheapest refutation.
    Refutation,
    /// The odds that this move of the attacker wins.
    Attack,
    /// The nodes that the finder needs to win after this move of the defender.
    Resistance,
}

static NETWORKS: [Network; 3] = [
    Network::decode(include_bytes!("refutation.bin")),
    Network::decode(include_bytes!("attack.bin")),
    Network::decode(include_bytes!("resistance.bin")),
];

impl Guess {
    /// Judges `mv`, which leads from `node` to `next`. Also returns the sum of the move's features,
    /// each times its weight.
    #[inline(always)]
    pub(super) fn with_sum(
        self,
        cpu: impl Cpu,
        node: &Node,
        mv: Move,
        next: &Board,
        weights: &Features,
    ) -> (i32, i32) {
        outlined!(cpu, {
            let features = features::of(cpu, node, mv, next);
            let mut sum = 0;
            for (&feature, &weight) in features.iter().zip(weights) {
                sum += i32::from(feature) * i32::from(weight);
            }
            (NETWORKS[self as usize].judge(cpu, &features), sum)
        })
    }
}
