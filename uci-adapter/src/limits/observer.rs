//! What a caller hears while a search runs.

use matein_core::uci::Score;
use matein_core::{Reason, Verdict};

use crate::game::Move;

/// Watches a search. It is only ever called on the thread that asked.
pub trait Observer {
    /// Is called many times a second with the nodes so far. A reason ends the search.
    fn poll(&mut self, nodes: u64) -> Option<Reason> {
        _ = nodes;
        None
    }

    /// Hears of news, and of the nodes so far.
    fn progress(&mut self, progress: Progress<'_>, nodes: u64) {
        _ = (progress, nodes);
    }
}

/// News from a search.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// More is proven than before: what the verdict and its line would be if the search ended now.
    Proven(Verdict, &'a [Move]),
    /// An analysis has looked so many plies ahead.
    Depth(u32),
    /// An analysis has new best lines, at this depth.
    Lines(u32, &'a [Line]),
    /// An analysis has proven this `none` of one side, and goes on with the other.
    RuledOut(Verdict),
    /// What a long search on the 8×8 board is at.
    Status(Status),
}

/// What a search is at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// The thousandths of the cache that are in use.
    pub cache_permille: u32,
    /// The first move that is being worked on, if one is.
    pub current_move: Option<Move>,
    /// While endgame tables are built: about how much of that is done.
    pub tables_percent: Option<u32>,
}

/// A first move, what follows it, and its worth to the side that makes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// A mate here is proven, and the moves then end in it.
    pub score: Score,
    /// Never empty.
    pub moves: Vec<Move>,
}
