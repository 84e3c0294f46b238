//! The hunt for deep mates: depth-limited, depth-first proof-number search.
//!
//! Each move carries an estimate of the work left to prove a win after it. The search always
//! follows the cheapest proof, so it goes deep where the defender has few good replies. The
//! defender keeps every move, so a win is a proof and goes into the cache. The attacker may be
//! denied moves, so a failure proves nothing and never leaves this module.

mod effort;
mod estimate;
mod hints;
mod horizons;
mod records;
mod replies;
mod style;
mod weights;

use super::Frame;
use super::bounds::Bounds;
use super::cache::Place;
use super::context::{Context, Node};
use crate::Slot;
use crate::board::Move;
use crate::board::cpu::{Cpu, outlined};
use effort::{Branch, Branches, FAILED, Outlook, choose_attack, choose_defence, encourage};
use hints::Hints;
pub(super) use horizons::Depth;
use horizons::Horizons;
pub(super) use records::LEAST_SLOTS;
use records::{Name, Records};
use style::{Attacks, STYLES};

/// The finder's part of a frame.
#[derive(Clone)]
pub(super) struct Ply {
    node: Node,
    place: Place,
    branches: Branches,
    chosen: usize,
    /// The node is left once its effort exceeds this.
    limit: f32,
    nodes_at_entry: u64,
}

impl Ply {
    pub(super) const EMPTY: Self = Self {
        node: Node::EMPTY,
        place: Place::NOWHERE,
        branches: Branches::new_const(),
        chosen: 0,
        limit: 0.0,
        nodes_at_entry: 0,
    };
}

pub(super) struct Finder<'a> {
    records: Records<'a>,
    hints: Hints<'a>,
    /// Whether the hints have been cleared. A search that needs no finder is spared that.
    ready: bool,
    root: Node,
    /// The number of frames in use.
    height: usize,
    horizons: Horizons,
    /// The nodes spent on the horizon when the style's turn ends.
    turn_ends: u64,
    /// Fewer moves than this are proven not to mate.
    pub(super) needed: u8,
    /// Whether it is done with the root.
    pub(super) exhausted: bool,
}

impl<'a> Finder<'a> {
    pub(super) fn new(scratch: &'a mut [Slot]) -> Option<Self> {
        let (hints, records) = scratch.split_at_mut(Hints::SLOTS.min(scratch.len() / 8));
        let (records, hints) = (Records::new(records)?, Hints::new(hints));
        Some(Self {
            records,
            hints,
            ready: false,
            root: Node::EMPTY,
            height: 0,
            horizons: Horizons::default(),
            turn_ends: 0,
            needed: 0,
            exhausted: true,
        })
    }

    pub(super) fn start(&mut self, root: &Node, depth: Depth) {
        (self.root, self.height, self.needed) = (*root, 0, 0);
        self.horizons = Horizons::new(root.depth, depth);
        // The plans of a long mate mislead the hunt for a short one.
        self.ready &= depth != Depth::Shortening;
        self.begin_turn();
    }

    fn begin_turn(&mut self) {
        let style = self.horizons.next_turn(self.needed);
        self.exhausted = style.is_none();
        if let Some(style) = style {
            let horizon = self.horizons.current();
            (self.hints.style, self.root.depth) = (style, horizon.depth);
            self.turn_ends = horizon.spent + STYLES[style].share * (250 + horizon.spent / 128);
        }
    }

    /// Ends the style's turn, with the root as it stands.
    fn end_turn(&mut self, outlook: Outlook) {
        let (style, horizon) = (self.hints.style, self.horizons.current());
        match outlook {
            Outlook::Open(effort) if effort < f32::INFINITY => {}
            Outlook::Open(_) if STYLES[style].attacks != Attacks::All => {
                horizon.hopeful &= !(1 << style)
            }
            _ => horizon.hopeful = 0,
        }
        if let (0, Outlook::Open(effort)) = (style, outlook) {
            horizon.effort = effort;
        }
        horizon.next_style = style + 1;
        self.begin_turn();
    }

    /// An estimate of the work that a win needs.
    pub(super) fn effort(&self) -> f32 {
        self.horizons.effort()
    }

    /// The first move that is being followed.
    pub(super) fn first_move(&self, frames: &[Frame]) -> Option<Move> {
        let ply = &frames[..self.height].first()?.finder;
        Some(ply.branches.get(ply.chosen)?.mv)
    }

    /// The open nodes, each with the move that is being followed.
    #[cfg(all(feature = "training", any(unix, windows)))]
    pub(super) fn path(&self, frames: &[Frame]) -> impl Iterator<Item = (Node, Move)> {
        let plies = frames[..self.height.saturating_sub(1)].iter().map(|frame| &frame.finder);
        plies.map(|ply| (ply.node, ply.branches[ply.chosen].mv))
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
        // A root that is too shallow has no horizon.
        if self.exhausted {
            return None;
        }
        outlined!(cpu, {
            if !core::mem::replace(&mut self.ready, true) {
                self.hints.clear();
            }
            let mut counted = context.nodes;
            while context.nodes < until && !self.exhausted {
                let horizon = self.horizons.current();
                horizon.spent += context.nodes - core::mem::replace(&mut counted, context.nodes);
                let is_turn = horizon.spent < self.turn_ends;
                if self.height == 0 {
                    let root = self.root;
                    if let Some(outlook) = self.enter(cpu, context, frames, &root, f32::MAX) {
                        self.end_turn(outlook);
                    }
                    continue;
                }
                let ply = &mut frames[self.height - 1].finder;
                let choice = if ply.node.attacking {
                    choose_attack(&ply.branches, ply.limit)
                } else {
                    choose_defence(
                        &ply.branches,
                        &STYLES[self.hints.style].weights.defence,
                        ply.limit,
                    )
                };
                ply.chosen = choice.branch;
                let outlook = if matches!(choice.outlook, Outlook::Open(effort) if effort <= ply.limit)
                    && is_turn
                {
                    context.nodes += 1;
                    let child = ply.node.after(cpu, ply.branches[ply.chosen].mv);
                    match self.enter(cpu, context, frames, &child, choice.limit.min(f32::MAX)) {
                        Some(decided) => decided,
                        None => continue,
                    }
                } else {
                    self.height -= 1;
                    let win = self.leave(context, ply, choice.outlook);
                    if self.height == 0 {
                        self.end_turn(choice.outlook);
                        if win.is_some() {
                            return win;
                        }
                        continue;
                    }
                    choice.outlook
                };
                let ply = &mut frames[self.height - 1].finder;
                ply.branches[ply.chosen] = Branch::new(ply.branches[ply.chosen].mv, outlook);
                if !ply.node.attacking && matches!(outlook, Outlook::Won(3..)) {
                    encourage(&mut ply.branches);
                }
            }
            self.horizons.current().spent += context.nodes - counted;
            None
        })
    }

    /// Puts the node of `ply` away, and returns its bounds if it is won.
    #[inline(always)]
    fn leave(
        &mut self,
        context: &mut Context<'_>,
        ply: &mut Ply,
        outlook: Outlook,
    ) -> Option<Bounds> {
        let (node, restricted) = (&ply.node, context.restricts(self.height));
        let enough = match outlook {
            Outlook::Won(distance) => distance,
            Outlook::Open(effort) => {
                if effort == f32::INFINITY {
                    ply.branches.clear();
                    ply.branches.push(Branch::new(Move::NONE, FAILED));
                }
                if !restricted {
                    self.records
                        .save(&Name::new(&ply.place, node.depth, self.hints.style), &ply.branches);
                }
                if !node.attacking {
                    self.hints.learn_effort(&node.board, node.depth, effort);
                }
                return None;
            }
        };
        let best = if node.attacking { ply.branches[ply.chosen].mv } else { Move::NONE };
        let win = Bounds { needed: 0, enough, best };
        if !restricted {
            context.prover.cache.store(&ply.place, win, context.nodes - ply.nodes_at_entry);
        }
        if node.attacking {
            self.hints.learn_plan(&node.board, best);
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
        limit: f32,
    ) -> Option<Outlook> {
        outlined!(cpu, {
            let (board, attacking, depth) = (&node.board, node.attacking, node.depth);
            let decided = |bounds: Bounds| {
                let outlook = if bounds.wins(depth) { Outlook::Won(bounds.enough) } else { FAILED };
                bounds.decides(depth).then_some(outlook)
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
                #[cfg(feature = "endgames")]
                if !known.decides(depth) {
                    known = context.prover.recall(node, false).unwrap_or(known);
                }
                if !known.decides(depth) {
                    known = context.look_up(cpu, node, &place);
                }
                if let Some(outlook) = decided(known) {
                    return Some(outlook);
                }
                // A shortest mate never returns to a position.
                let reach = self.height.saturating_sub(board.clock.into());
                if frames[reach..self.height]
                    .iter()
                    .any(|frame| frame.finder.place.key == place.key)
                {
                    return Some(FAILED);
                }
            }
            let parent = frames[..self.height].last().map(|frame| &frame.finder);
            let expected = parent.map_or(1024.0, |parent| parent.branches[parent.chosen].effort);
            let ply = &mut frames[self.height].finder;
            ply.nodes_at_entry = context.nodes;
            if restricted
                || !self
                    .records
                    .load(&Name::new(&place, depth, self.hints.style), &mut ply.branches)
            {
                if attacking && self.height > 0 && known.needed <= 2 {
                    let short = context.mate_within(cpu, board, 2);
                    if short.wins(2) {
                        self.hints.learn_plan(board, short.best);
                        return decided(short);
                    }
                }
                if let Some(outlook) = estimate::expand(
                    cpu,
                    context,
                    &self.hints,
                    node,
                    expected,
                    restricted,
                    &mut ply.branches,
                ) {
                    return Some(outlook);
                }
            }
            (ply.node, ply.place, ply.limit) = (*node, place, limit);
            self.height += 1;
            None
        })
    }
}
