//! How a caller watches and ends a search.

use super::geometry::Move;
use crate::Reason;

/// Watches a search on the plane and may end it.
///
/// Every [`crate::Monitor`] is one, and so is a closure `|nodes| -> Option<Reason>`. Implement that
/// trait to serve the other searches too.
pub trait Monitor {
    /// Called before every node with the number searched so far. A reason ends the search.
    ///
    /// A node takes a fraction of a microsecond with few pieces, so read a clock only on every
    /// 256th call or so.
    fn poll(&mut self, nodes: u64) -> Option<Reason>;

    /// Called once it is proven that there is no mate within `moves`, for 0, 1, 2 and so on.
    fn refuted(&mut self, moves: u32, nodes: u64) {
        let _ = (moves, nodes);
    }

    /// Called when the finder has proven a win within `moves`, fewer than before, with its line.
    fn found(&mut self, moves: u32, line: &[Move], nodes: u64) {
        let _ = (moves, line, nodes);
    }
}

impl<T: crate::Monitor<Move>> Monitor for T {
    fn poll(&mut self, nodes: u64) -> Option<Reason> {
        crate::Monitor::poll(self, nodes)
    }

    fn refuted(&mut self, moves: u32, nodes: u64) {
        crate::Monitor::refuted(self, moves, nodes);
    }

    fn found(&mut self, moves: u32, line: &[Move], nodes: u64) {
        crate::Monitor::found(self, moves, line, nodes);
    }
}
