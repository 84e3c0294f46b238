//! Passes the polls of a search of an infinite board on to its supervisor, in batches.

use matein_core::plane::Solution;
use matein_core::{Monitor, Query, Reason, Verdict};

use crate::game::Move;
use crate::search::{Finding, Supervisor};

/// The nodes between two reports to the supervisor.
pub(super) const BATCH: u64 = 256;

pub(crate) struct Relay<'a> {
    query: Query,
    supervisor: &'a mut dyn Supervisor,
    counted: u64,
    next_report: u64,
    /// Once a win is known, a refuted depth tells less than that.
    has_found: bool,
}

impl<'a> Relay<'a> {
    pub(in crate::search) fn new(query: Query, supervisor: &'a mut dyn Supervisor) -> Self {
        Self { query, supervisor, counted: 0, next_report: 0, has_found: false }
    }

    pub(super) fn run(mut self, search: impl FnOnce(&mut Self) -> Solution) -> Finding {
        let solution = search(&mut self);
        self.count_last(solution.nodes());
        Finding::new(solution.verdict(), solution.line().iter().copied())
    }

    /// The limits no longer matter, but the last nodes count.
    pub(super) fn count_last(self, nodes: u64) {
        _ = self.supervisor.allow(nodes.saturating_sub(self.counted));
    }
}

impl<M: Copy + Into<Move>> Monitor<M> for Relay<'_> {
    fn poll(&mut self, nodes: u64) -> Option<Reason> {
        if nodes < self.next_report {
            return None;
        }
        let spent = nodes - std::mem::replace(&mut self.counted, nodes);
        let allowance = self.supervisor.allow(spent);
        allowance.map(|allowance| self.next_report = nodes + allowance.min(BATCH)).err()
    }

    fn refuted(&mut self, moves: u32, _nodes: u64) {
        let (attacker, reason) = (self.query.attacker, Reason::Stop);
        let verdict = Verdict::Unknown { attacker, refuted: Some(moves), reason };
        if !self.has_found {
            self.supervisor.progress(&Finding::without_line(verdict));
        }
    }

    fn found(&mut self, moves: u32, line: &[M], _nodes: u64) {
        self.has_found = true;
        let verdict = Verdict::WinWithin { attacker: self.query.attacker, moves };
        self.supervisor.progress(&Finding::new(verdict, line.iter().copied()));
    }
}
