//! Limits on nodes and time.

use std::time::{Duration, Instant};

use matein_core::Reason;

/// The nodes between two looks at the clock and the input: a fraction of a millisecond on 8×8.
pub(crate) const SLICE: u64 = 2048;

/// Counts nodes against the limits of one question, which may take several searches.
pub(crate) struct Meter {
    start: Instant,
    deadline: Option<Instant>,
    nodes: u64,
    node_limit: u64,
    next_look: u64,
}

impl Meter {
    pub(crate) fn new(time: Option<Duration>, nodes: Option<u64>) -> Self {
        let node_limit = nodes.unwrap_or(u64::MAX);
        let mut meter =
            Self { start: Instant::now(), deadline: None, nodes: 0, node_limit, next_look: SLICE };
        meter.start_clock(time);
        meter
    }

    /// Allows `time` from now on.
    pub(crate) fn start_clock(&mut self, time: Option<Duration>) {
        self.deadline = time.and_then(|time| Instant::now().checked_add(time));
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// Counts nodes, and tells whether they end a slice.
    pub(crate) fn count(&mut self, nodes: u64) -> bool {
        self.nodes += nodes;
        let ends_slice = self.nodes >= self.next_look;
        if ends_slice {
            self.next_look = self.nodes + SLICE;
        }
        ends_slice
    }

    /// The nodes that may still be searched. The first slice is free of the clock, so that even a
    /// search without time sees a mate in one.
    pub(crate) fn allowance(&self) -> Result<u64, Reason> {
        if self.nodes >= self.node_limit {
            Err(Reason::Nodes)
        } else if self.nodes >= SLICE && self.deadline.is_some_and(|end| Instant::now() >= end) {
            Err(Reason::Time)
        } else {
            Ok(self.node_limit - self.nodes)
        }
    }
}
