//! Nodes like those that a search meets, labelled by searching them.

use std::collections::HashSet;
use std::vec;
use std::vec::Vec;

use fastrand::Rng;

use super::super::{Guess, features};
use super::{Sample, append};
use crate::Slot;
use crate::board::cpu::{Cpu, Tuned};
use crate::board::search::bounds::Bounds;
use crate::board::search::context::{Context, Node};
use crate::board::search::finder::{Depth, Finder};
use crate::board::search::refuter::{MoveList, Refuter};
use crate::board::{Cache, Frame, Game, Move, Position, Prover};

/// The most nodes for finding a problem's mate, and for labelling one move.
const PROBLEM_NODES: u64 = 1_500_000;
const RESISTANCE_NODES: u64 = 12_000;
const REFUTATION_NODES: u64 = 100_000;
/// Longer problems are left out.
const MOST_MOVES: u8 = 30;

struct Memory {
    cache: Vec<Slot>,
    scratch: Vec<Slot>,
    frames: Vec<Frame>,
}

impl Memory {
    fn new(slots: usize) -> Self {
        let frames = vec![Frame::EMPTY; Frame::needed(MOST_MOVES.into())];
        Self { cache: vec![Slot::EMPTY; slots], scratch: vec![Slot::EMPTY; 2 * slots], frames }
    }

    /// Runs `work` with an empty cache.
    fn afresh<R>(
        &mut self,
        work: impl FnOnce(&mut Context<'_>, Finder<'_>, &mut [Frame]) -> R,
    ) -> R {
        let (game, mut cache) = (Game::new(Position::initial()), Cache::new(&mut self.cache));
        let finder = Finder::new(&mut self.scratch).expect("the scratch is large enough");
        work(&mut Context::new(Prover::new(&mut cache, &game)), finder, &mut self.frames)
    }
}

/// Turns problems into samples.
pub struct Sampler {
    cpu: Tuned,
    rng: Rng,
    large: Memory,
    small: Memory,
}

fn moves(cpu: impl Cpu, node: &Node) -> MoveList {
    let mut moves = MoveList::new();
    node.board.find_move(cpu, &mut |mv| moves.try_push(mv).is_err());
    moves
}

fn row(cpu: impl Cpu, node: &Node, mv: Move, label: f32) -> (features::Features, f32) {
    (features::of(cpu, node, mv, &node.board.after(cpu, mv)), label)
}

fn refutation_odds(cpu: impl Cpu, node: &Node, mv: Move) -> i32 {
    Guess::Refutation.with_sum(cpu, node, mv, &node.board.after(cpu, mv), &[0; _]).0
}

impl Sampler {
    /// A sampler, if this processor has the tuned path.
    pub fn new() -> Option<Self> {
        let (large, small) = (Memory::new(1 << 17), Memory::new(1 << 11));
        Some(Self { cpu: Tuned::detect()?, rng: Rng::new(), large, small })
    }

    /// For each network, the stored samples from a mate in `moves`. Those of many problems may be
    /// joined. Only problems of 4 to 30 moves give any.
    pub fn samples(&mut self, position: Position, moves: u8) -> [Vec<u8>; 3] {
        let mut stored = [const { Vec::new() }; 3];
        self.sample(position, moves, &mut |guess, sample| {
            append(&mut stored[guess as usize], &sample)
        });
        stored
    }

    fn sample(&mut self, position: Position, depth: u8, emit: &mut dyn FnMut(Guess, Sample)) {
        if !(4..=MOST_MOVES).contains(&depth) {
            return;
        }
        let root = Node { board: position.board, attacking: true, depth };
        for depth in [3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 5] {
            if let Some(sample) = self.wander(root, depth).and_then(|node| self.refutations(&node))
            {
                emit(Guess::Refutation, sample);
            }
        }
        for (node, mv) in self.attacks(&root, emit) {
            let nodes = self.resistance(&node.after(self.cpu, mv)).unwrap_or(8 * RESISTANCE_NODES);
            emit(Guess::Resistance, vec![row(self.cpu, &node, mv, (nodes as f32).log2())]);
        }
    }

    /// A defender's node, to be searched to `depth`, after random attacks and the likeliest replies.
    fn wander(&mut self, mut node: Node, depth: u8) -> Option<Node> {
        let cpu = self.cpu;
        for left in (0..self.rng.u8(1..=(node.depth - 1).saturating_sub(depth).clamp(1, 6))).rev() {
            node = node.after(cpu, self.rng.choice(moves(cpu, &node))?);
            if left > 0 {
                let odds = |&mv: &Move| refutation_odds(cpu, &node, mv);
                node = node.after(cpu, moves(cpu, &node).into_iter().max_by_key(odds)?);
            }
        }
        Some(Node { depth: depth.min(node.depth), ..node }).filter(|node| node.depth >= 3)
    }

    /// The replies at `node`, weighted by how cheaply they refute. Nothing if none does.
    fn refutations(&mut self, node: &Node) -> Option<Sample> {
        let (cpu, mut replies, mut limit) = (self.cpu, moves(self.cpu, node), REFUTATION_NODES);
        // With the likeliest first, the limit soon falls.
        replies.sort_by_cached_key(|&mv| -refutation_odds(cpu, node, mv));
        let mut sample = Sample::new();
        for (index, &mv) in replies.iter().enumerate() {
            if index == 8 && sample.iter().all(|row| row.1 == 0.0) && node.depth > 4 {
                return None;
            }
            let cost = self.small.afresh(|context, _, frames| {
                let (mut refuter, child) = (Refuter::IDLE, node.after(cpu, mv));
                let mut value =
                    refuter.start(cpu, context, frames, &child, Bounds::UNKNOWN).ok()?;
                while value.is_none() && context.nodes < limit {
                    value = refuter.run(cpu, context, frames, limit).ok()?;
                }
                value.filter(|value| !value.wins(child.depth)).map(|_| context.nodes + 20)
            });
            limit = cost.map_or(limit, |cost| limit.min(3 * cost));
            sample.push(row(cpu, node, mv, cost.map_or(0.0, |cost| (1e3 / cost as f32).powi(3))));
        }
        (sample.len() > 1 && sample.iter().any(|row| row.1 > 0.0)).then_some(sample)
    }

    /// Emits the winning moves along hard lines of the problem's proof, if one is found. Returns
    /// moves of the defender that the finder had to judge on its way.
    fn attacks(&mut self, root: &Node, emit: &mut dyn FnMut(Guess, Sample)) -> Vec<(Node, Move)> {
        let (cpu, rng) = (self.cpu, &mut self.rng);
        self.large.afresh(|context, mut finder, frames| {
            let mut judged = Vec::new();
            finder.start(root, Depth::Given);
            while !finder.exhausted && context.nodes < PROBLEM_NODES {
                finder.run(cpu, context, frames, context.nodes + context.nodes / 4 + 300);
                let defences: Vec<_> =
                    finder.path(frames).filter(|(node, _)| !node.attacking).collect();
                if let Some((node, followed)) = rng.choice(defences) {
                    let any = rng.choice(moves(cpu, &node)).unwrap_or(followed);
                    judged.push((node, if rng.bool() { any } else { followed }));
                }
            }
            judged.retain(|(node, mv)| {
                context.mate_in_one(cpu, &node.board.after(cpu, *mv)).is_none()
            });
            let win = |node: &Node| {
                let place = context.prover.place(cpu, &node.board, true, node.depth);
                let bounds = context.prover.cache.probe(&place);
                (bounds.wins(node.depth) && bounds.enough > 2).then_some((place.digest, bounds))
            };
            let mut seen = HashSet::new();
            for _ in 0..8 {
                let mut node = *root;
                while let Some((digest, bounds)) = win(&node) {
                    let attacks = moves(cpu, &node);
                    if attacks.len() > 1 && seen.insert(digest) {
                        let label = |mv| f32::from(mv == bounds.best);
                        emit(
                            Guess::Attack,
                            attacks.iter().map(|&mv| row(cpu, &node, mv, label(mv))).collect(),
                        );
                    }
                    let next = node.after(cpu, bounds.best);
                    let length = |mv| {
                        Some((win(&next.after(cpu, mv))?.1.enough + rng.u8(..3), rng.u32(..), mv))
                    };
                    let replies = moves(cpu, &next).into_iter().filter_map(length);
                    let Some((.., mv)) = replies.max_by_key(|&(length, lot, _)| (length, lot))
                    else {
                        break;
                    };
                    node = next.after(cpu, mv);
                }
            }
            judged
        })
    }

    /// The nodes that the finder needs to win `node`, if they are within the limit.
    fn resistance(&mut self, node: &Node) -> Option<u64> {
        let cpu = self.cpu;
        self.small.afresh(|context, mut finder, frames| {
            finder.start(node, Depth::Given);
            let won = context.mate_within(cpu, &node.board, 2).wins(2)
                || finder.run(cpu, context, frames, RESISTANCE_NODES).is_some();
            won.then_some(context.nodes + 16)
        })
    }
}
