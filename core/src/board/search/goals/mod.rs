//! The goals other than mate, as `docs/goals.md` defines them.
//!
//! They use the refuter, its frames and the cache. `judge` takes the place of all that knows about
//! mate: the leaves, the material bound and the finder. This module deepens the root one move at a
//! time, so that every win is a least one, and then works out its line.

mod family;
mod judge;

pub(super) use judge::Judge;

use super::Frame;
use super::bounds::{Bounds, NEVER};
use super::context::{Context, Node};
use super::refuter::{Refuter, TooManyMoves};
use crate::board::Move;
use crate::board::cpu::{Cpu, Portable};
use crate::{Goal, Query};

/// The most positions in a family. With a larger `repetition` the verdict is unknown for capacity.
pub const MAX_REPETITION: u32 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Is the root won in the fewest moves that are not yet refuted?
    Deepening,
    /// Which move keeps the distance of the line's last node?
    Line,
    /// The line's last node has distance 0. Is it in the goal, or one reply short of it?
    End,
    Done,
}

/// The search for a goal, from the game's position to the end of the line.
pub(super) struct Pursuit {
    refuter: Refuter,
    stage: Stage,
    /// The root, or the line's last node. Its depth is the least distance that it may have.
    node: Node,
    deepest: u8,
    /// What is proven of the root.
    pub(super) known: Bounds,
    length: usize,
    /// The line may start and end with the defender's move, and then is longer than the frames.
    spare: Move,
}

impl Pursuit {
    /// The depth of `root` is the most moves to try.
    pub(super) fn new(context: &mut Context<'_>, query: Query, root: Node) -> Self {
        (context.prover, context.judge) = (context.prover.for_goal(query.goal), Judge::new(query));
        let drawn = context.prover.starts_drawn(root.attacking);
        let too_large =
            matches!(query.goal, Goal::Draw { repetition } if repetition > MAX_REPETITION);
        Self {
            refuter: Refuter::IDLE,
            stage: if drawn || too_large { Stage::Done } else { Stage::Deepening },
            node: Node { depth: 0, ..root },
            deepest: root.depth,
            known: Bounds::at_least(if drawn { NEVER } else { 0 }),
            length: 0,
            spare: Move::NONE,
        }
    }

    /// Once the search is over: the length of the line, and its move beyond the frames.
    pub(super) fn finished_line(&self) -> Option<(usize, Move)> {
        (self.stage == Stage::Done).then_some((self.length, self.spare))
    }

    /// Works for a while, at most until the node count reaches `until`.
    pub(super) fn run(
        &mut self,
        cpu: impl Cpu,
        context: &mut Context<'_>,
        frames: &mut [Frame],
        until: u64,
    ) {
        match self.stage {
            Stage::Done => return,
            Stage::End => return self.end(cpu, context, frames),
            Stage::Deepening | Stage::Line => {}
        }
        match self.decide(cpu, context, frames, until) {
            Ok(None) => {}
            Ok(Some(bounds)) if self.stage == Stage::Line => self.extend(frames, bounds.best),
            Ok(Some(bounds)) => self.deepen(frames, bounds),
            Err(TooManyMoves) => {
                (self.stage, self.known.enough, self.length) = (Stage::Done, NEVER, 0)
            }
        }
    }

    fn decide(
        &mut self,
        cpu: impl Cpu,
        context: &mut Context<'_>,
        frames: &mut [Frame],
        until: u64,
    ) -> Result<Option<Bounds>, TooManyMoves> {
        if !self.refuter.is_idle() {
            return self.refuter.run(cpu, context, frames, until);
        }
        // The defender's best move is one that holds for a move less than the distance.
        let resists = self.stage == Stage::Line && !self.node.attacking;
        let node = Node { depth: self.node.depth - u8::from(resists), ..self.node };
        let known = if self.stage == Stage::Line { Bounds::UNKNOWN } else { self.known };
        (context.at_root, context.nodes) = (self.length == 0, context.nodes + 1);
        self.refuter.start(cpu, context, frames, &node, known)
    }

    fn deepen(&mut self, frames: &mut [Frame], bounds: Bounds) {
        // The cache may know of a longer win, but not whether the clock leaves time for it.
        let enough = if bounds.wins(self.node.depth) { bounds.enough } else { NEVER };
        self.known = self.known.and(Bounds { enough, ..bounds }, self.node.attacking);
        if self.known.wins(self.node.depth) {
            self.stage = if self.node.depth == 0 { Stage::End } else { Stage::Line };
        } else if self.known.needed <= self.deepest {
            self.node.depth = self.known.needed;
        } else {
            if !self.node.attacking && self.known.best != Move::NONE {
                self.push(frames, self.known.best);
            }
            self.stage = Stage::Done;
        }
    }

    fn extend(&mut self, frames: &mut [Frame], mv: Move) {
        self.push(frames, mv);
        self.node = self.node.after(Portable, mv);
        self.stage = if self.node.depth == 0 { Stage::End } else { Stage::Line };
    }

    fn push(&mut self, frames: &mut [Frame], mv: Move) {
        *frames.get_mut(self.length).map_or(&mut self.spare, |frame| &mut frame.line) = mv;
        self.length += 1;
    }

    /// The cache does not keep families, so the one that is shown is found afresh.
    fn end(&mut self, cpu: impl Cpu, context: &mut Context<'_>, frames: &mut [Frame]) {
        let Node { board, attacking, .. } = self.node;
        let Some(in_family) = context.judge.family.holds(cpu, &board, &mut context.nodes) else {
            return;
        };
        let all = self.length > 0 || context.root_moves.is_empty();
        match board.find_move(cpu, &mut |mv| all || context.root_moves.contains(&mv)) {
            Some(reply) if !attacking && !in_family => self.extend(frames, reply),
            _ => self.stage = Stage::Done,
        }
    }
}
