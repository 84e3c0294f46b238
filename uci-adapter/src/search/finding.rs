//! What a search has proven, and who hears of it.

use matein_core::{Query, Reason, Verdict};

use super::Searcher;
use crate::game::{Game, Move};
use crate::limits::{Meter, Progress, Status};

/// What a search has proven, and the line that shows it.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) verdict: Verdict,
    pub(crate) line: Vec<Move>,
    /// If the line of a draw ends in a family: its positions, that one first.
    pub(crate) family: Vec<Game>,
    /// Whether a `none` holds for any number of moves.
    pub(crate) never: bool,
}

impl Finding {
    pub(super) fn new(verdict: Verdict, line: impl IntoIterator<Item: Into<Move>>) -> Self {
        Self { line: line.into_iter().map(Into::into).collect(), ..Self::without_line(verdict) }
    }

    pub(super) fn without_line(verdict: Verdict) -> Self {
        Self { verdict, line: Vec::new(), family: Vec::new(), never: false }
    }

    pub(super) fn nothing(query: Query, reason: Reason) -> Self {
        Self::without_line(Verdict::Unknown { attacker: query.attacker, refuted: None, reason })
    }

    /// Whether nothing is left to prove.
    pub(crate) fn is_exact(&self) -> bool {
        matches!(self.verdict, Verdict::Win { .. } | Verdict::None { .. })
    }

    /// Whether it tells all that `query` asks.
    pub(crate) fn answers(&self, query: Query) -> bool {
        self.is_exact() || !query.least && self.verdict.mate().is_some()
    }
}

/// The [`strength`] of a verdict that leaves nothing to prove.
pub(super) const EXACT: (u8, i64) = (2, 0);

/// Orders the verdicts on one question by how much they tell.
pub(super) fn strength(verdict: Verdict) -> (u8, i64) {
    match verdict {
        Verdict::Unknown { refuted, .. } => (0, refuted.map_or(-1, i64::from)),
        Verdict::WinWithin { moves, .. } => (1, -i64::from(moves)),
        _ => EXACT,
    }
}

/// Whoever sets a search's limits and hears of its progress. It stays on the calling thread.
pub(crate) trait Supervisor {
    /// Counts the nodes just `spent`, and tells how many more may be searched, or why none.
    fn allow(&mut self, spent: u64) -> Result<u64, Reason>;

    /// Hears that more is proven than before.
    fn progress(&mut self, _finding: &Finding) {}

    /// Hears what a long search is at.
    fn status(&mut self, _status: Status) {}

    /// May put other questions to `searcher` while an open-ended search waits.
    fn interlude(&mut self, _searcher: &mut dyn Searcher) {}
}

impl Supervisor for Meter<'_> {
    fn allow(&mut self, spent: u64) -> Result<u64, Reason> {
        self.spend(spent)
    }

    fn progress(&mut self, finding: &Finding) {
        self.tell(Progress::Proven(finding.verdict, &finding.line));
    }

    fn status(&mut self, status: Status) {
        self.tell(Progress::Status(status));
    }
}
