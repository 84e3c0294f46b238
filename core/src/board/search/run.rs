//! Running a search to its end, and the one call that also lays out its memory.

use arrayvec::ArrayVec;

use super::frame::LentFrames;
use super::{Cache, Frame, MAX_MOVES, Prover, Search, Step};
use crate::board::{Game, Move};
use crate::{Monitor, Query, Reason, Slot, Verdict};

/// The line to another goal than mate may end in one more move of the defender.
type Line = ArrayVec<Move, { Frame::needed(MAX_MOVES) + 1 }>;

impl Search<'_> {
    /// Searches until the question is decided or `monitor` gives a reason to stop. A search that
    /// was stopped can be run again, and goes on where it was.
    pub fn run(&mut self, monitor: &mut (impl Monitor<Move> + ?Sized)) -> Verdict {
        loop {
            match self.step(monitor.stride(self.nodes())) {
                Step::Done => return self.verdict(Reason::Capacity),
                Step::Progress => self.report(monitor),
                Step::Working => {}
            }
            if let Some(reason) = monitor.poll(self.nodes()) {
                return self.verdict(reason);
            }
        }
    }

    /// Its own frame holds the line, which so takes no stack while the search runs.
    #[inline(never)]
    fn report(&self, monitor: &mut (impl Monitor<Move> + ?Sized)) {
        match self.verdict(Reason::Stop) {
            Verdict::Win { moves, .. } | Verdict::WinWithin { moves, .. } => {
                monitor.found(moves, &self.line().collect::<Line>(), self.nodes());
            }
            Verdict::None { moves, .. } | Verdict::Unknown { refuted: Some(moves), .. } => {
                monitor.refuted(moves, self.nodes());
            }
            Verdict::Unknown { refuted: None, .. } => {}
        }
    }
}

/// What [`solve`] has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Solution {
    verdict: Verdict,
    nodes: u64,
    #[cfg_attr(feature = "serde", serde(serialize_with = "crate::serde_text::list"))]
    line: Line,
}

impl Solution {
    /// What is proven.
    pub const fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The number of positions made.
    pub const fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The best play that goes with the verdict, as [`Search::line`] describes it.
    pub fn line(&self) -> &[Move] {
        &self.line
    }
}

/// The fewest slots with which [`solve`] goes `moves` deep. They leave it no cache: more make it
/// much faster.
pub const fn slots_needed(moves: u32) -> usize {
    LentFrames::slots(Frame::needed(moves))
}

/// Decides whether `query.attacker` can force its goal within `query.moves`.
///
/// If `root_moves` holds any legal move, the side to move may start only with those, and the verdict
/// is about that game.
///
/// `memory` may hold anything on entry and is left with unspecified contents. The first
/// [`slots_needed`] are the search's frames; with fewer it goes as deep as they allow, and past that
/// the verdict is [`Reason::Capacity`]. The rest is the cache. With the feature `finder`, half of
/// that rest goes to the finder if it is at least 1,024 slots (32 KiB).
///
/// To keep a cache between questions, or to search on several threads, use a [`Prover`].
///
/// ```
/// use matein_core::{Color, Query, Slot, board};
///
/// let game = "kbK5/pp6/1P6/8/8/8/8/R7 w - -".parse()?;
/// let mut memory = [Slot::EMPTY; 4096];
/// let query = Query::least(Color::White, 3);
/// let solution = board::solve(&game, query, &[], &mut memory, &mut |_| None);
/// assert_eq!(solution.verdict().to_string(), "win white 2");
/// assert_eq!(solution.line()[0].to_string(), "a1a6");
/// # Ok::<(), board::SetupError>(())
/// ```
pub fn solve(
    game: &Game,
    query: Query,
    root_moves: &[Move],
    memory: &mut [Slot],
    monitor: &mut dyn Monitor<Move>,
) -> Solution {
    let (frames, slots) = memory.split_at_mut(slots_needed(query.moves).min(memory.len()));
    let mut frames = LentFrames::new(frames);
    #[cfg(feature = "finder")]
    let (scratch, slots) = {
        let half = Some(slots.len() / 2).filter(|&half| half >= super::finder::LEAST_SLOTS);
        slots.split_at_mut(half.unwrap_or(0))
    };
    let mut cache = Cache::new(slots);
    let search = Prover::new(&mut cache, game).search(query, frames.get());
    #[cfg(feature = "finder")]
    let search = search.finder(scratch);
    let mut search = search.root_moves(root_moves);
    let verdict = search.run(monitor);
    Solution { verdict, nodes: search.nodes(), line: search.line().collect() }
}
