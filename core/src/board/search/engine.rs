//! Deciding one node, by sharing the work between the refuter and the finder.

use core::marker::PhantomData;

use super::Frame;
use super::bounds::Bounds;
use super::context::{Context, Node};
use super::refuter::{Refuter, TooManyMoves};
#[cfg(feature = "finder")]
use super::{finder::Depth, finder::Finder, schedule::Schedule};
use crate::board::Move;
use crate::board::cpu::Cpu;

pub(super) struct Engine<'a> {
    /// What is proven of the node to decide, until the searches have been set on it.
    pending: Option<Bounds>,
    root: Node,
    refuter: Refuter,
    #[cfg(feature = "finder")]
    finder: Option<(Finder<'a>, Schedule)>,
    /// What the depth of the node to decide means.
    #[cfg(feature = "finder")]
    pub(super) depth: Depth,
    scratch: PhantomData<&'a mut [crate::Slot]>,
}

impl<'a> Engine<'a> {
    pub(super) fn new() -> Self {
        Self {
            pending: None,
            root: Node::EMPTY,
            refuter: Refuter::IDLE,
            #[cfg(feature = "finder")]
            finder: None,
            #[cfg(feature = "finder")]
            depth: Depth::Given,
            scratch: PhantomData::<&'a mut _>,
        }
    }

    #[cfg(feature = "finder")]
    pub(super) fn lend(&mut self, scratch: &'a mut [crate::Slot]) {
        self.finder = Finder::new(scratch).map(|finder| (finder, Schedule::new(0, 0, 1)));
    }

    pub(super) fn ask(&mut self, root: Node, known: Bounds) {
        (self.root, self.pending) = (root, Some(known));
    }

    /// What is proven so far of the node last asked about.
    pub(super) fn progress(&self, frames: &[Frame]) -> Bounds {
        self.pending.unwrap_or_else(|| self.refuter.progress(frames))
    }

    #[cfg(feature = "finder")]
    pub(super) fn effort(&self) -> f32 {
        self.finder.as_ref().map_or(f32::INFINITY, |(finder, _)| finder.effort())
    }

    /// The first move that is being worked on.
    pub(super) fn first_move(&self, frames: &[Frame]) -> Option<Move> {
        #[cfg(feature = "finder")]
        if let Some((finder, schedule)) = &self.finder
            && schedule.is_finding()
            && !finder.exhausted
        {
            return finder.first_move(frames);
        }
        self.refuter.first_move(frames)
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
            if let Some((finder, schedule)) = &mut self.finder {
                finder.start(&self.root, self.depth);
                *schedule = Schedule::new(context.nodes, self.root.depth, context.workers);
            }
            return self.refuter.start(cpu, context, frames, &self.root, known);
        }
        #[cfg(feature = "finder")]
        if let Some((finder, schedule)) =
            self.finder.as_mut().filter(|(finder, _)| !finder.exhausted)
        {
            finder.needed = self.refuter.progress(frames).needed;
            let turn = schedule.turn(context.nodes, finder.needed, finder.effort());
            let until = until.min(turn.ends);
            return if turn.finding {
                Ok(finder.run(cpu, context, frames, until))
            } else {
                self.refuter.run(cpu, context, frames, until)
            };
        }
        self.refuter.run(cpu, context, frames, until)
    }
}
