//! The hunt for deep mates: depth-limited, depth-first proof-number search (df-pn).
//!
//! Each move carries two estimates: the work left to prove a win after it, and to disprove one.
//! The search always follows the cheapest proof, so it goes deep where the defender has few good
//! replies. The defender keeps every move, so a win is a proof and goes into the cache. The
//! attacker may be denied moves, so a failure proves nothing and never leaves this module.

mod estimate;
mod records;

use arrayvec::ArrayVec;

use super::Frame;
use super::bounds::Bounds;
use super::cache::Place;
use super::context::{Context, Node};
use crate::Slot;
use crate::board::Move;
use crate::board::cpu::{Cpu, outlined};
use records::{Name, Records};

const INFINITE: u32 = (1 << 24) - 1;

/// A proof number and a disproof number. Once the first is 0, the second is the distance to mate.
#[derive(Clone, Copy)]
struct Numbers {
    proof: u32,
    disproof: u32,
}

impl Numbers {
    const FAILED: Self = Self { proof: INFINITE, disproof: 0 };

    #[inline(always)]
    const fn won(distance: u8) -> Self {
        Self { proof: 0, disproof: distance as u32 }
    }
}

/// A move with the numbers of the node that it leads to.
#[derive(Clone, Copy)]
struct Branch(u64);

impl Branch {
    #[inline(always)]
    const fn new(mv: Move, numbers: Numbers) -> Self {
        Self((numbers.proof as u64) << 40 | (numbers.disproof as u64) << 16 | mv.0 as u64)
    }

    #[inline(always)]
    const fn mv(self) -> Move {
        Move(self.0 as u16)
    }

    #[inline(always)]
    const fn numbers(self) -> Numbers {
        Numbers { proof: (self.0 >> 40) as u32, disproof: (self.0 >> 16) as u32 & INFINITE }
    }
}

/// The finder gives up on a position with more moves.
type Branches = ArrayVec<Branch, 255>;

/// The finder's part of a frame.
#[derive(Clone)]
pub(super) struct Ply {
    node: Node,
    place: Place,
    branches: Branches,
    chosen: usize,
    /// The node is left once one of its numbers reaches its limit.
    limits: Numbers,
    nodes_at_entry: u64,
}

impl Ply {
    pub(super) const EMPTY: Self = Self {
        node: Node::EMPTY,
        place: Place::NOWHERE,
        branches: Branches::new_const(),
        chosen: 0,
        limits: Numbers::FAILED,
        nodes_at_entry: 0,
    };

    /// Chooses the branch to follow. Returns the node's numbers and the limits for that branch.
    #[inline(always)]
    fn choose(&mut self) -> (Numbers, Numbers) {
        let attacking = self.node.attacking;
        let (mut least, mut second, mut sum, mut distance, mut open) =
            (INFINITE, INFINITE, 0, 0, 0);
        for (index, branch) in self.branches.iter().enumerate() {
            let Numbers { proof, disproof } = branch.numbers();
            if proof == 0 && attacking {
                self.chosen = index;
                return (Numbers::won(disproof as u8 + 1), self.limits);
            } else if proof == 0 {
                distance = distance.max(disproof);
                continue;
            }
            let (own, other) = if attacking { (proof, disproof) } else { (disproof, proof) };
            sum += other;
            open += 1;
            second = second.min(own.max(least));
            if own < least {
                (least, self.chosen) = (own, index);
            }
        }
        if attacking && least == INFINITE || !attacking && least == 0 {
            return (Numbers::FAILED, self.limits);
        } else if open == 0 {
            return (Numbers::won(distance as u8), self.limits);
        }
        let sum = sum.min(INFINITE - 1);
        let chosen = self.branches[self.chosen].numbers();
        let next = second + second / 4 + 1;
        if attacking {
            let disproof = (self.limits.disproof + chosen.disproof).saturating_sub(sum);
            (
                Numbers { proof: least, disproof: sum },
                Numbers { proof: next.min(self.limits.proof), disproof },
            )
        } else {
            let proof = (self.limits.proof + chosen.proof).saturating_sub(sum);
            (
                Numbers { proof: sum, disproof: least },
                Numbers { proof, disproof: next.min(self.limits.disproof) },
            )
        }
    }
}

pub(super) struct Finder<'a> {
    records: Records<'a>,
    plans: estimate::Plans,
    root: Node,
    style: u8,
    /// The number of frames in use.
    height: usize,
    /// Whether it has given up on the root.
    pub(super) exhausted: bool,
}

impl<'a> Finder<'a> {
    pub(super) fn new(scratch: &'a mut [Slot]) -> Option<Self> {
        let records = Records::new(scratch)?;
        Some(Self {
            records,
            plans: estimate::Plans::NONE,
            root: Node::EMPTY,
            style: 0,
            height: 0,
            exhausted: true,
        })
    }

    pub(super) fn start(&mut self, root: &Node) {
        (self.root, self.height, self.exhausted) = (*root, 0, root.depth < 4);
    }

    /// Searches until the root is won, or given up, or the node count reaches `until`.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        cpu: impl Cpu,
        context: &mut Context<'_>,
        frames: &mut [Frame],
        until: u64,
    ) -> Option<Bounds> {
        outlined!(cpu, {
            let unlimited = Numbers { proof: INFINITE, disproof: INFINITE };
            let root = self.root;
            if self.height == 0 && self.enter(cpu, context, frames, &root, unlimited).is_some() {
                self.exhausted = true;
                return None;
            }
            while context.nodes < until {
                let ply = &mut frames[self.height - 1].finder;
                let (mut numbers, limits) = ply.choose();
                let finished = numbers.proof == 0 || numbers.disproof == 0;
                if finished
                    || numbers.proof >= ply.limits.proof
                    || numbers.disproof >= ply.limits.disproof
                {
                    self.height -= 1;
                    let win = self.leave(context, ply, numbers);
                    if self.height == 0 {
                        self.exhausted = true;
                        return win;
                    }
                } else {
                    context.nodes += 1;
                    let child = ply.node.after(cpu, ply.branches[ply.chosen].mv());
                    match self.enter(cpu, context, frames, &child, limits) {
                        Some(decided) => numbers = decided,
                        None => continue,
                    }
                }
                let ply = &mut frames[self.height - 1].finder;
                ply.branches[ply.chosen] = Branch::new(ply.branches[ply.chosen].mv(), numbers);
            }
            None
        })
    }

    /// Puts the node of `ply` away, and returns its bounds if it is won.
    #[inline(always)]
    fn leave(
        &mut self,
        context: &mut Context<'_>,
        ply: &mut Ply,
        numbers: Numbers,
    ) -> Option<Bounds> {
        let restricted = context.restricts(self.height);
        if numbers.proof != 0 {
            if numbers.disproof == 0 {
                ply.branches.clear();
                ply.branches.push(Branch::new(Move::NONE, Numbers::FAILED));
            }
            if !restricted {
                self.records
                    .save(&Name::new(&ply.place, ply.node.depth, self.style), &ply.branches);
            }
            return None;
        }
        let best = if ply.node.attacking { ply.branches[ply.chosen].mv() } else { Move::NONE };
        let win = Bounds { needed: 0, enough: numbers.disproof as u8, best };
        if !restricted {
            context.prover.cache.store(&ply.place, win, context.nodes - ply.nodes_at_entry);
        }
        if ply.node.attacking {
            self.plans.learn(&ply.node.board, best);
        }
        Some(win)
    }

    /// Decides `node` at once, or opens a frame for it.
    #[inline(always)]
    fn enter(
        &mut self,
        cpu: impl Cpu,
        context: &mut Context<'_>,
        frames: &mut [Frame],
        node: &Node,
        limits: Numbers,
    ) -> Option<Numbers> {
        outlined!(cpu, {
            let (board, attacking, depth) = (&node.board, node.attacking, node.depth);
            let decided = |bounds: Bounds| {
                let numbers =
                    if bounds.wins(depth) { Numbers::won(bounds.enough) } else { Numbers::FAILED };
                bounds.decides(depth).then_some(numbers)
            };
            let (cache, restricted) = (context.prover.cache, context.restricts(self.height));
            let place = context.prover.place(cpu, board, attacking, depth);
            let mut known = Bounds::UNKNOWN;
            if self.height > 0 {
                cache.prefetch(&place);
                known = context.claim(cpu, node).unwrap_or_else(
                    #[inline(always)]
                    || context.leaf(cpu, node),
                );
                if !known.decides(depth) {
                    known = cache.probe(&place);
                }
                if let Some(numbers) = decided(known) {
                    return Some(numbers);
                }
                // A shortest mate never returns to a position.
                let reach = self.height.saturating_sub(board.clock.into());
                if frames[reach..self.height]
                    .iter()
                    .any(|frame| frame.finder.place.key == place.key)
                {
                    return Some(Numbers::FAILED);
                }
            }
            let ply = &mut frames[self.height].finder;
            ply.nodes_at_entry = context.nodes;
            if restricted
                || !self.records.load(&Name::new(&place, depth, self.style), &mut ply.branches)
            {
                if attacking && self.height > 0 && known.needed <= 2 {
                    let short = context.mate_within(cpu, board, 2);
                    if short.wins(2) {
                        self.plans.learn(board, short.best);
                        return decided(short);
                    }
                }
                if let Some(numbers) =
                    estimate::expand(cpu, context, &self.plans, node, restricted, &mut ply.branches)
                {
                    return Some(numbers);
                }
            }
            (ply.node, ply.place, ply.limits) = (*node, place, limits);
            self.height += 1;
            None
        })
    }
}
