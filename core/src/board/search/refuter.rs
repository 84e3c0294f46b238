//! The exhaustive search: depth first, on explicit frames, so that it can pause anywhere.
//!
//! Every attacking node deepens one move at a time. That finds a short mate after a weak defence
//! before any deep work is spent there.

use core::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use super::Frame;
use super::bounds::{Bounds, NEVER, one_more};
use super::cache::Place;
use super::context::{Context, Node};
use super::leaf::is_checkmate;
use crate::board::Move;
use crate::board::cpu::{Cpu, outlined};

/// Room for the moves of a position. One with more makes the verdict `unknown`.
pub(super) const MAX_MOVES: usize = 320;
pub(super) type MoveList = ArrayVec<Move, MAX_MOVES>;

/// Threads keep out of each other's subtrees from this depth up.
const SHARED_DEPTH: u8 = 3;

/// The most leaves that are looked up together.
const BATCH: usize = 32;

/// A position has more moves than a frame holds.
pub(super) struct TooManyMoves;

/// The refuter's part of a frame.
#[derive(Clone)]
pub(super) struct Ply {
    /// Its depth is that of the current pass over the moves.
    node: Node,
    /// The depth that was asked for.
    goal: u8,
    place: Place,
    known: Bounds,
    /// Over the moves of this pass: the attacker's least `needed`, or the defender's most `enough`.
    extreme: u8,
    moves: MoveList,
    next: u16,
    /// How many moves at the end of the list were put off because another thread had them.
    deferred: u16,
    nodes_at_entry: u64,
}

impl Ply {
    pub(super) const EMPTY: Self = Self {
        node: Node::EMPTY,
        goal: 0,
        place: Place::NOWHERE,
        known: Bounds::UNKNOWN,
        extreme: 0,
        moves: MoveList::new_const(),
        next: 0,
        deferred: 0,
        nodes_at_entry: 0,
    };

    /// The passes just short of the goal are left out: they seldom win, and cost the most.
    fn begin_pass(&mut self, root: bool) {
        let (depth, skipped) = (self.known.needed.max(1), if root { 1 } else { 2 });
        let deepens = (root || self.node.attacking) && depth.saturating_add(skipped) < self.goal;
        self.node.depth = if deepens { depth } else { self.goal };
        self.extreme = if self.node.attacking { NEVER } else { 0 };
        (self.next, self.deferred) = (0, 0);
    }

    /// Takes in the value of the last move tried, and returns whether that ends the pass.
    #[inline(always)]
    fn absorb(&mut self, child: Bounds) -> bool {
        let (mv, depth) = (self.moves[usize::from(self.next) - 1], self.node.depth);
        if self.node.attacking {
            self.extreme = self.extreme.min(child.needed);
            if child.wins(depth - 1) {
                self.known = Bounds { enough: child.enough + 1, best: mv, ..self.known };
            }
        } else {
            self.extreme = self.extreme.max(child.enough);
            if !child.wins(depth) {
                self.known = Bounds { needed: child.needed, best: mv, ..self.known };
            }
        }
        self.known.decides(depth)
    }

    /// Whether moves are left whose nodes need no frames: see [`Context::look_up`].
    #[inline(always)]
    fn has_leaves_left(&self, context: &Context<'_>) -> bool {
        !cfg!(target_os = "none")
            && self.node.attacking
            && self.node.depth == 3
            && usize::from(self.next) < self.moves.len()
            && context.seeks_mate()
    }

    /// Tries a batch of such moves, and returns whether that ends the pass. Most nodes of a search
    /// are these, and in a batch their slots come from memory together.
    #[inline(always)]
    fn decide_leaves(&mut self, cpu: impl Cpu, context: &mut Context<'_>, until: u64) -> bool {
        outlined!(cpu, {
            let mut batch = ArrayVec::<(Node, Place), BATCH>::new();
            for &mv in self.moves[usize::from(self.next)..].iter().take(BATCH) {
                let child = self.node.after(cpu, mv);
                let place = context.prover.place(cpu, &child.board, false, child.depth);
                context.prover.cache.prefetch(&place);
                batch.push((child, place));
            }
            for (child, place) in &batch {
                self.next += 1;
                context.nodes += 1;
                let value = match context.claim(cpu, child) {
                    Some(draw) => draw,
                    None => context.look_up(cpu, child, place),
                };
                if self.absorb(value) {
                    return true;
                } else if context.nodes >= until {
                    break;
                }
            }
            false
        })
    }

    /// Draws the conclusion from a pass in which every move failed.
    #[inline(always)]
    fn exhaust(&mut self) {
        if self.node.attacking {
            self.known.needed = one_more(self.extreme);
        } else {
            self.known.enough = self.extreme;
        }
    }
}

pub(super) struct Refuter {
    /// The number of frames in use.
    height: usize,
}

enum Entry {
    Decided(Bounds),
    Opened,
    /// Another thread is searching the node.
    Taken,
    /// Judging the node takes more work, which entering it again continues.
    #[cfg(feature = "goals")]
    Paused,
}

impl Refuter {
    pub(super) const IDLE: Self = Self { height: 0 };

    /// Sets out to decide `root`, of which `known` is proven. Returns its value if that is at hand.
    pub(super) fn start(
        &mut self,
        cpu: impl Cpu,
        context: &mut Context<'_>,
        frames: &mut [Frame],
        root: &Node,
        known: Bounds,
    ) -> Result<Option<Bounds>, TooManyMoves> {
        for frame in &frames[..self.height] {
            context.prover.cache.release(&frame.refuter.place);
        }
        self.height = 0;
        Ok(match self.enter(cpu, context, frames, root, known, false)? {
            Entry::Decided(bounds) => Some(bounds),
            _ => None,
        })
    }

    /// Whether there is nothing to run: the last root is decided, or its start has paused.
    #[cfg(feature = "goals")]
    pub(super) const fn is_idle(&self) -> bool {
        self.height == 0
    }

    /// What is proven of the root so far.
    pub(super) fn progress(&self, frames: &[Frame]) -> Bounds {
        frames[..self.height].first().map_or(Bounds::UNKNOWN, |frame| frame.refuter.known)
    }

    /// The first move that is being searched.
    pub(super) fn first_move(&self, frames: &[Frame]) -> Option<Move> {
        let ply = &frames[..self.height].first()?.refuter;
        ply.moves.get(usize::from(ply.next).checked_sub(1)?).copied()
    }

    /// Searches until the root is decided, or has deepened, or the node count reaches `until`.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        cpu: impl Cpu,
        context: &mut Context<'_>,
        frames: &mut [Frame],
        until: u64,
    ) -> Result<Option<Bounds>, TooManyMoves> {
        outlined!(cpu, {
            while context.nodes < until {
                let ply = &mut frames[self.height - 1].refuter;
                if ply.has_leaves_left(context) {
                    if !ply.decide_leaves(cpu, context, until) {
                        continue;
                    }
                } else if let Some(&mv) = ply.moves.get(usize::from(ply.next)) {
                    ply.next += 1;
                    context.nodes += 1;
                    let child = ply.node.after(cpu, mv);
                    let may_defer = ply.node.attacking
                        && usize::from(ply.next + ply.deferred) < ply.moves.len();
                    let entry = match context.claim(cpu, &child) {
                        Some(draw) => Entry::Decided(draw),
                        None => {
                            self.enter(cpu, context, frames, &child, Bounds::UNKNOWN, may_defer)?
                        }
                    };
                    let ply = &mut frames[self.height - 1].refuter;
                    match entry {
                        Entry::Decided(bounds) if ply.absorb(bounds) => {}
                        Entry::Decided(_) | Entry::Opened => continue,
                        #[cfg(feature = "goals")]
                        Entry::Paused => {
                            ply.next -= 1;
                            continue;
                        }
                        Entry::Taken => {
                            (ply.next, ply.deferred) = (ply.next - 1, ply.deferred + 1);
                            ply.moves.remove(usize::from(ply.next));
                            ply.moves.push(mv);
                            continue;
                        }
                    }
                } else {
                    ply.exhaust();
                }
                let value = self.end_passes(context, frames);
                if value.is_some() || self.height == 1 && frames[0].refuter.next == 0 {
                    return Ok(value);
                }
            }
            Ok(None)
        })
    }

    /// Ends the top frame's pass, and those below that this decides. Returns the root's value, if
    /// it comes to that.
    #[inline(always)]
    fn end_passes(&mut self, context: &mut Context<'_>, frames: &mut [Frame]) -> Option<Bounds> {
        loop {
            let ply = &mut frames[self.height - 1].refuter;
            let known = ply.known;
            if !context.restricts(self.height - 1) {
                context.prover.cache.store(&ply.place, known, context.nodes - ply.nodes_at_entry);
            }
            if !known.decides(ply.goal) {
                ply.begin_pass(self.height == 1);
                return None;
            }
            if known.wins(ply.goal) == ply.node.attacking {
                context.lessons.learn(&ply.node, known.best);
            }
            if context.workers > 1 && ply.goal >= SHARED_DEPTH {
                context.prover.cache.release(&ply.place);
            }
            self.height -= 1;
            if self.height == 0 {
                return Some(known);
            }
            if !frames[self.height - 1].refuter.absorb(known) {
                return None;
            }
        }
    }

    /// Decides `node` at once, or opens a frame for it.
    #[inline(always)]
    fn enter(
        &mut self,
        cpu: impl Cpu,
        context: &mut Context<'_>,
        frames: &mut [Frame],
        node: &Node,
        mut known: Bounds,
        may_defer: bool,
    ) -> Result<Entry, TooManyMoves> {
        outlined!(cpu, {
            let (cache, restricted) = (context.prover.cache, context.restricts(self.height));
            let (board, attacking, goal) = (&node.board, node.attacking, node.depth);
            let nodes_at_entry = context.nodes;
            let mut place = Place::NOWHERE;
            #[cfg(feature = "goals")]
            if !context.seeks_mate() {
                let Some(judged) = context.judge(cpu, node, restricted) else {
                    return Ok(Entry::Paused);
                };
                known = known.and(judged, attacking);
                if !restricted && !known.decides(goal) {
                    place = context.prover.place(cpu, board, attacking, goal);
                    known = cache.probe(&place).and(known, attacking);
                }
                if known.decides(goal) {
                    return Ok(Entry::Decided(known));
                }
            }
            if !restricted && context.seeks_mate() {
                #[cfg(feature = "endgames")]
                if let Some(recalled) = context.prover.recall(node, self.height == 0) {
                    known = known.and(recalled, attacking);
                }
                known = known.and(context.leaf(cpu, node), attacking);
                if known.decides(goal) {
                    return Ok(Entry::Decided(known));
                }
                place = context.prover.place(cpu, board, attacking, goal);
                known = context.look_up(cpu, node, &place).and(known, attacking);
                if attacking && known.needed <= 2 && !known.decides(goal) {
                    // The first pass of a node that deepens needs no frames.
                    known = known
                        .and(context.mate_within(cpu, board, if goal > 4 { 2 } else { 1 }), true);
                }
                if known.decides(goal) {
                    return Ok(Entry::Decided(known));
                }
            }
            let is_shared =
                context.workers > 1 && goal >= SHARED_DEPTH && !attacking && !restricted;
            let claimed = if is_shared { cache.claimed(&place) } else { None };
            if claimed.is_some() && may_defer {
                return Ok(Entry::Taken);
            }

            let ply = &mut frames[self.height].refuter;
            ply.moves.clear();
            let listing = board.generate(cpu, &mut |mv| match ply.moves.try_push(mv) {
                Ok(()) => Continue(()),
                Err(_) => Break(()),
            });
            if listing.is_break() {
                return Err(TooManyMoves);
            }
            if restricted {
                ply.moves.retain(|mv| context.root_moves.contains(mv));
            }
            if ply.moves.is_empty() {
                let mated = !attacking && is_checkmate(cpu, board);
                return Ok(Entry::Decided(if mated {
                    Bounds::exactly(0)
                } else {
                    Bounds::at_least(NEVER)
                }));
            }
            if attacking && goal > 3 && cfg!(target_arch = "x86_64") {
                for &mv in &ply.moves {
                    cache.prefetch(&context.prover.place(
                        cpu,
                        &board.after(cpu, mv),
                        false,
                        goal - 1,
                    ));
                }
            }
            context.order(cpu, node, known.best, &mut ply.moves);
            // A thread that joins another helps with its reply, as one refutation is enough.
            if let Some(index) =
                claimed.and_then(|reply| ply.moves.iter().position(|&mv| mv == reply))
            {
                ply.moves[..=index].rotate_right(1);
            } else if is_shared {
                cache.claim(&place, goal, ply.moves[0]);
            }
            (ply.node, ply.goal, ply.place, ply.known) = (*node, goal, place, known);
            ply.nodes_at_entry = nodes_at_entry;
            ply.begin_pass(self.height == 0);
            self.height += 1;
            Ok(Entry::Opened)
        })
    }
}
