//! Holds work to its limits.

use std::time::Instant;

use matein_core::Reason;

use super::{Limits, Progress, Stop};

/// The nodes between two looks at the limits: a fraction of a millisecond on 8×8.
pub(crate) const SLICE: u64 = 2048;

/// Counts nodes against the limits of one question, which may take several searches.
pub(crate) struct Meter<'a> {
    limits: Limits<'a>,
    deadline: Option<Instant>,
    nodes: u64,
    /// A limit that was reached stays so, whatever the observer says later.
    ended: Option<Reason>,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(limits: Limits<'a>) -> Self {
        let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
        Self { limits, deadline, nodes: 0, ended: None }
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether the user has said how long to wait.
    pub(crate) fn is_limited(&self) -> bool {
        self.limits.time.is_some() || self.limits.nodes.is_some()
    }

    /// Counts the nodes just `spent`, and tells how many more may be searched, or why none.
    pub(crate) fn spend(&mut self, spent: u64) -> Result<u64, Reason> {
        self.nodes += spent;
        if self.ended.is_none() && self.nodes >= SLICE {
            self.ended = self.look();
        }
        match (self.ended, self.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.nodes)) {
            (Some(reason), _) => Err(reason),
            (None, 0) => Err(Reason::Nodes),
            (None, left) => Ok(left),
        }
    }

    pub(crate) fn tell(&mut self, progress: Progress<'_>) {
        if let Some(observer) = &mut self.limits.observer {
            observer.progress(progress, self.nodes);
        }
    }

    fn look(&mut self) -> Option<Reason> {
        if self.limits.stop.as_ref().is_some_and(Stop::is_stopped) {
            Some(Reason::Stop)
        } else if self.deadline.is_some_and(|end| Instant::now() >= end) {
            Some(Reason::Time)
        } else {
            self.limits.observer.as_mut()?.poll(self.nodes)
        }
    }
}
