//! Deciding one node, by sharing the work between the refuter and the finder.

use super::Frame;
use super::bounds::Bounds;
use super::context::{Context, Node};
use super::refuter::{Refuter, TooManyMoves};
use crate::board::cpu::Cpu;

pub(super) struct Engine<'a> {
    /// What is proven of the node to decide, until the searches have been set on it.
    pending: Option<Bounds>,
    root: Node,
    refuter: Refuter,
    #[cfg(not(feature = "finder"))]
    #[expect(dead_code, reason = "it stands in for the finder, which borrows for 'a")]
    finder: Option<&'a ()>,
    #[cfg(feature = "finder")]
    finder: Option<super::finder::Finder<'a>>,
    finding: bool,
    turn_ends: u64,
}

impl<'a> Engine<'a> {
    pub(super) fn new() -> Self {
        Self {
            pending: None,
            root: Node::EMPTY,
            refuter: Refuter::IDLE,
            finder: None,
            finding: false,
            turn_ends: 0,
        }
    }

    #[cfg(feature = "finder")]
    pub(super) fn lend(&mut self, scratch: &'a mut [crate::Slot]) {
        self.finder = super::finder::Finder::new(scratch);
    }

    pub(super) fn ask(&mut self, root: Node, known: Bounds) {
        (self.root, self.pending) = (root, Some(known));
    }

    /// What is proven so far of the node last asked about.
    pub(super) fn progress(&self, frames: &[Frame]) -> Bounds {
        self.pending.unwrap_or_else(|| self.refuter.progress(frames))
    }

    /// Works for a while, at most until the node count reaches `until`. Returns bounds that decide
    /// the node, once there are such.
    pub(super) fn run(
        &mut self,
        cpu: impl Cpu,
        context: &mut Context<'_>,
        frames: &mut [Frame],
        until: u64,
    ) -> Result<Option<Bounds>, TooManyMoves> {
        if let Some(known) = self.pending.take() {
            context.nodes += 1;
            #[cfg(feature = "finder")]
            if let Some(finder) = &mut self.finder {
                finder.start(&self.root);
            }
            (self.finding, self.turn_ends) = (false, context.nodes + 2000);
            return self.refuter.start(cpu, context, frames, &self.root, known);
        }
        #[cfg(feature = "finder")]
        if let Some(finder) = self.finder.as_mut().filter(|finder| !finder.exhausted) {
            if context.nodes >= self.turn_ends {
                (self.finding, self.turn_ends) = (!self.finding, context.nodes + 10_000);
            }
            let until = until.min(self.turn_ends);
            return if self.finding {
                Ok(finder.run(cpu, context, frames, until))
            } else {
                self.refuter.run(cpu, context, frames, until)
            };
        }
        self.refuter.run(cpu, context, frames, until)
    }
}
