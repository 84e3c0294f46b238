//! The caller's limits, over all the searches of one call.

use matein_core::{Monitor, Reason};

use crate::types::Problem;

/// The nodes between two calls of `should_stop`.
const SLICE: u64 = 1024;

pub(crate) struct Watch<'a> {
    problem: &'a Problem,
    /// The nodes of the searches that have ended.
    earlier: u64,
    /// Those and the present search's.
    nodes: u64,
    /// When `should_stop` is called next.
    due: u64,
    /// Once there is one, it ends every later search too.
    reason: Option<Reason>,
}

impl<'a> Watch<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        Self { problem, earlier: 0, nodes: 0, due: 0, reason: None }
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Counts a piece of work that has ended after `nodes`.
    pub(crate) fn add(&mut self, nodes: u64) {
        self.earlier = self.earlier.saturating_add(nodes);
        self.nodes = self.earlier;
    }

    /// Whether more work may begin.
    pub(crate) fn go_on(&mut self) -> Result<(), Reason> {
        Monitor::<()>::poll(self, 0).map_or(Ok(()), Err)
    }

    fn limit(&self) -> u64 {
        if self.problem.max_nodes == 0 { u64::MAX } else { self.problem.max_nodes }
    }
}

impl<M> Monitor<M> for Watch<'_> {
    fn poll(&mut self, nodes: u64) -> Option<Reason> {
        self.nodes = self.earlier.saturating_add(nodes);
        if self.nodes >= self.limit() {
            self.reason.get_or_insert(Reason::Nodes);
        } else if self.nodes >= self.due && self.reason.is_none() {
            self.due = self.nodes.saturating_add(SLICE);
            let stops = self.problem.should_stop?(self.problem.context, self.nodes) != 0;
            self.reason = stops.then_some(Reason::Stop);
        }
        self.reason
    }

    fn stride(&self, nodes: u64) -> u64 {
        SLICE.min(self.limit().saturating_sub(self.earlier.saturating_add(nodes)))
    }
}
