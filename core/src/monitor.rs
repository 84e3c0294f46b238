//! Stopping and watching a search.

use crate::Reason;

/// Watches a search and may end it. `M` is the type of that search's moves.
///
/// `board::solve`, `board::Search::run` and the searches of `plane` take a monitor as it is, and
/// retrograde analysis through `board::retro::polling`. A closure `|nodes| -> Option<Reason>` is a
/// monitor that only polls.
///
/// ```
/// use core::fmt::Display;
/// use matein_core::{Color, Monitor, Query, Reason, Slot, board, plane};
///
/// struct Log;
///
/// impl<M: Display> Monitor<M> for Log {
///     fn poll(&mut self, nodes: u64) -> Option<Reason> {
///         (nodes >= 1_000_000).then_some(Reason::Nodes)
///     }
///
///     fn found(&mut self, moves: u32, line: &[M], _nodes: u64) {
///         println!("mate in at most {moves}, by {}", line[0]);
///     }
/// }
///
/// let (query, mut memory) = (Query::least(Color::White, 3), vec![Slot::EMPTY; 4096]);
/// let game = board::Game::new(board::Position::initial());
/// let on_board = board::solve(&game, query, &[], &mut memory, &mut Log);
/// let on_plane = plane::solve(&"w k0,0|R5,5".parse()?, query, &[], &mut memory, &mut Log);
/// assert_eq!(on_board.verdict(), on_plane.verdict());
/// # Ok::<(), plane::IcnError>(())
/// ```
pub trait Monitor<M> {
    /// Called with the number of nodes searched so far. A reason ends the search.
    ///
    /// The prover for 8×8 calls it after each [`stride`](Self::stride), so the count jumps. The
    /// other searches call it at every node, which may take less time than reading a clock.
    fn poll(&mut self, nodes: u64) -> Option<Reason>;

    /// About how many nodes may pass until the next poll, now that `nodes` are searched.
    fn stride(&self, nodes: u64) -> u64 {
        let _ = nodes;
        1024
    }

    /// Called when it is proven that there is no mate within `moves`, more than before.
    ///
    /// This and [`found`](Self::found) tell of progress. The last result may come only as the verdict.
    fn refuted(&mut self, moves: u32, nodes: u64) {
        let _ = (moves, nodes);
    }

    /// Called when a win within `moves` is proven, fewer than before, with its line.
    fn found(&mut self, moves: u32, line: &[M], nodes: u64) {
        let _ = (moves, line, nodes);
    }
}

impl<M, F: FnMut(u64) -> Option<Reason>> Monitor<M> for F {
    fn poll(&mut self, nodes: u64) -> Option<Reason> {
        self(nodes)
    }
}

/// Lets a monitor whose type is erased be passed on, as `&mut monitor`, to the searches of `plane`.
impl<M> Monitor<M> for &mut (dyn Monitor<M> + '_) {
    fn poll(&mut self, nodes: u64) -> Option<Reason> {
        (**self).poll(nodes)
    }

    fn stride(&self, nodes: u64) -> u64 {
        (**self).stride(nodes)
    }

    fn refuted(&mut self, moves: u32, nodes: u64) {
        (**self).refuted(moves, nodes);
    }

    fn found(&mut self, moves: u32, line: &[M], nodes: u64) {
        (**self).found(moves, line, nodes);
    }
}
