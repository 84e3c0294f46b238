//! Drives the core's searches under limits, with one face for both geometries.

pub(crate) mod board;
pub(crate) mod plane;

use matein_core::{Query, Reason, Slot, Verdict};

use crate::limits::Meter;

pub(crate) const MAX_THREADS: u32 = 256;

/// While two questions are open, the second gets one part in so many of nodes and scratch memory.
const SIDELINE_SHARE: usize = 8;

/// What a search has proven, and the line that shows it.
#[derive(Clone, Debug)]
pub(crate) struct Finding<M> {
    pub(crate) verdict: Verdict,
    pub(crate) line: Vec<M>,
    /// If the line of a draw ends in a family: its positions as FEN or ICN, that one first.
    pub(crate) family: Vec<String>,
}

impl<M> Finding<M> {
    fn new(verdict: Verdict, line: Vec<M>) -> Self {
        Self { verdict, line, family: Vec::new() }
    }

    fn nothing(query: Query, reason: Reason) -> Self {
        let verdict = Verdict::Unknown { attacker: query.attacker, refuted: None, reason };
        Self::new(verdict, Vec::new())
    }

    /// Whether nothing is left to prove.
    pub(crate) fn is_exact(&self) -> bool {
        matches!(self.verdict, Verdict::Win { .. } | Verdict::None { .. })
    }
}

/// Orders the verdicts on one question by how much they tell.
fn strength(verdict: Verdict) -> (u8, i64) {
    match verdict {
        Verdict::Unknown { refuted, .. } => (0, refuted.map_or(-1, i64::from)),
        Verdict::WinWithin { moves, .. } => (1, -i64::from(moves)),
        _ => (2, 0),
    }
}

/// Whoever sets a search's limits and hears of its progress. It stays on the calling thread.
pub(crate) trait Supervisor<M> {
    /// Counts the nodes just `spent`, and tells how many more may be searched, or why none.
    fn allow(&mut self, spent: u64) -> Result<u64, Reason>;

    /// Hears that more is proven than before.
    fn progress(&mut self, _finding: &Finding<M>) {}
}

impl<M> Supervisor<M> for Meter {
    fn allow(&mut self, spent: u64) -> Result<u64, Reason> {
        self.count(spent);
        self.allowance()
    }
}

/// Lent memory, laid out for one geometry. It may keep what was proven from one game to the next.
pub(crate) trait Workspace<'m> {
    type Game;
    type Move;

    /// If `portable`, searches do without the CPU's special instructions and the large tables.
    fn new(slots: &'m mut [Slot], portable: bool) -> Self;
    fn clear(&mut self);
    fn solver<'a>(
        &'a mut self,
        game: &'a Self::Game,
        threads: u32,
    ) -> Box<dyn Solver<Self::Move> + 'a>;
}

/// Answers questions about one game. `root_moves` are the only first moves to consider, if not all.
pub(crate) trait Solver<M> {
    fn prove(
        &mut self,
        query: Query,
        root_moves: Option<&[M]>,
        supervisor: &mut dyn Supervisor<M>,
    ) -> Finding<M>;

    /// Works on the queries of both sides, mostly on the first, until one ends in a mate or both
    /// are refuted.
    fn prove_either(
        &mut self,
        queries: [Query; 2],
        root_moves: Option<&[M]>,
        supervisor: &mut dyn Supervisor<M>,
    ) -> [Finding<M>; 2];
}
