//! Searches on the 8×8 board, in slices, on one thread or on several over a shared cache.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{array, thread};

use matein_core::board::{self, Cache, Frame, Game, Prover, Search, Step};
use matein_core::{Query, Reason, Slot, Verdict};

use super::finding::{EXACT, strength};
use super::shares::Shares;
use super::{Finding, SIDELINE_SHARE, Searcher, Supervisor, both_sides, mating, memory};
use crate::game::Move;
use crate::limits::{SLICE, Status};

/// Starting a thread takes about as long as a search of this many nodes.
const SOLO_NODES: u64 = 2 * SLICE;
/// About as much of its stack as a thread touches.
const STACK_BYTES: usize = 192 << 10;
/// The nodes between two reports of what the search is at.
const STATUS_NODES: u64 = 1 << 18;
/// In an open-ended search the further threads go no deeper, so that more of them fit.
const HELPER_MOVES: u32 = 40;

/// Half is the cache, and half the finder's scratch memory.
pub(super) struct Memory<'m> {
    cache: Cache<'m>,
    scratch: &'m mut [Slot],
    /// The first thread's, kept so that a short search need not wait for fresh pages.
    frames: Vec<Frame>,
}

impl<'m> Memory<'m> {
    pub(super) fn new(slots: &'m mut [Slot]) -> Self {
        let (cache, scratch) = slots.split_at_mut(slots.len() / 2);
        Self { cache: Cache::new(cache), scratch, frames: Vec::new() }
    }

    pub(super) fn searcher<'a>(
        &'a mut self,
        game: &'a Game,
        threads: u32,
        portable: bool,
    ) -> Crew<'a> {
        let prover = Prover::new(&mut self.cache, game);
        let prover = if portable { prover.portable() } else { prover };
        Crew { prover, scratch: self.scratch, frames: &mut self.frames, threads }
    }
}

pub(super) struct Crew<'a> {
    prover: Prover<'a>,
    scratch: &'a mut [Slot],
    frames: &'a mut Vec<Frame>,
    threads: u32,
}

impl Searcher for Crew<'_> {
    fn prove(
        &mut self,
        query: Query,
        first_moves: Option<&[Move]>,
        supervisor: &mut dyn Supervisor,
    ) -> Finding {
        let [finding] = self.run([query], false, first_moves, supervisor);
        finding
    }

    fn prove_either(
        &mut self,
        queries: [Query; 2],
        first_moves: Option<&[Move]>,
        supervisor: &mut dyn Supervisor,
    ) -> [Finding; 2] {
        self.run(queries, false, first_moves, supervisor)
    }

    fn seek(
        &mut self,
        query: Query,
        either: bool,
        first_moves: Option<&[Move]>,
        supervisor: &mut dyn Supervisor,
    ) -> Finding {
        if either {
            return mating(self.run(both_sides(query), true, first_moves, supervisor));
        }
        let [finding] = self.run([query], true, first_moves, supervisor);
        finding
    }
}

impl Crew<'_> {
    /// Out of line, so that the searches are off the stack of a caller that recurses.
    #[inline(never)]
    fn run<const N: usize>(
        &mut self,
        queries: [Query; N],
        open_ended: bool,
        first_moves: Option<&[Move]>,
        supervisor: &mut dyn Supervisor,
    ) -> [Finding; N] {
        let frames = |worker| -> usize {
            queries.iter().map(|query| frames_needed(query, open_ended, worker)).sum()
        };
        let (own_frames, frames) = (frames(0), frames(1));
        let per_thread = frames * size_of::<Frame>() + STACK_BYTES;
        // Frames grow with the depth, so a very deep question gets fewer threads.
        let room = memory::working_bytes(self.threads) / per_thread;
        let threads = room.clamp(1, self.threads as usize);
        let first_moves: Option<Vec<_>> =
            first_moves.map(|moves| moves.iter().filter_map(|mv| mv.as_board()).collect());
        let run = Run {
            prover: self.prover,
            threads,
            open_ended,
            first_moves: first_moves.as_deref(),
            questions: queries.map(Question::new),
            over: AtomicBool::new(false),
            helper_nodes: AtomicU64::new(0),
        };
        self.frames.resize(own_frames.max(self.frames.len()), Frame::EMPTY);
        let lent = if open_ended { self.scratch.len() / (2 * SIDELINE_SHARE) } else { 0 };
        let (lent, scratch) = self.scratch.split_at_mut(lent);
        let mut aside =
            Crew { prover: self.prover, scratch: lent, frames: &mut Vec::new(), threads: 1 };
        let share = scratch.len() / threads;
        let (own, mut unlent) = scratch.split_at_mut(share);
        let reason = thread::scope(|scope| {
            let (run, mut nodes, mut helpers) = (&run, 0, 1..run.threads);
            let reason = run.work(0, self.frames, own, |spent, last| {
                if (nodes + spent) / STATUS_NODES > nodes / STATUS_NODES {
                    let cache_permille = run.prover.cache_permille();
                    let current_move = last.and_then(Search::current_move).map(Move::from);
                    supervisor.status(Status { cache_permille, current_move });
                }
                nodes += spent;
                while nodes >= SOLO_NODES
                    && let Some(index) = helpers.next()
                {
                    let scratch = unlent.split_off_mut(..share).unwrap_or_default();
                    let help = move || {
                        run.work(index, &mut vec![Frame::EMPTY; frames], scratch, |n, _| {
                            run.count(n)
                        })
                    };
                    // Each thread can finish alone, so one that cannot be started is not missed.
                    _ = thread::Builder::new().spawn_scoped(scope, help);
                }
                let allowance = run.relay(supervisor, spent);
                // The first slice goes to the search, so that a short mate is never missed.
                if open_ended && nodes >= SLICE && allowance.is_ok() && !run.is_over() {
                    supervisor.interlude(&mut aside);
                    return supervisor.allow(0);
                }
                allowance
            });
            run.over.store(true, Release);
            reason
        });
        // The limits no longer matter, but the last nodes count.
        _ = supervisor.allow(run.helper_nodes.into_inner());
        run.questions.map(|question| {
            let mut finding = question.finding().clone();
            if let Verdict::Unknown { reason: given, .. } = &mut finding.verdict {
                let cut_short = reason.filter(|_| !question.done.into_inner());
                *given = cut_short.unwrap_or(Reason::Capacity);
            }
            finding
        })
    }
}

fn frames_needed(query: &Query, open_ended: bool, worker: usize) -> usize {
    Frame::needed(if open_ended && worker > 0 {
        query.moves.min(HELPER_MOVES)
    } else {
        query.moves
    })
}

/// A query, and the most that any thread has proven about it.
struct Question {
    query: Query,
    finding: Mutex<Finding>,
    news: AtomicBool,
    done: AtomicBool,
}

impl Question {
    fn new(query: Query) -> Self {
        let finding = Mutex::new(Finding::nothing(query, Reason::Stop));
        Self { query, finding, news: AtomicBool::new(false), done: AtomicBool::new(false) }
    }

    fn finding(&self) -> MutexGuard<'_, Finding> {
        self.finding.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What the threads share, beyond the cache.
struct Run<'a, const N: usize> {
    prover: Prover<'a>,
    threads: usize,
    /// Whether the queries' moves are only bounds, and neither side is favoured.
    open_ended: bool,
    first_moves: Option<&'a [board::Move]>,
    questions: [Question; N],
    over: AtomicBool,
    helper_nodes: AtomicU64,
}

impl<const N: usize> Run<'_, N> {
    fn count(&self, spent: u64) -> Result<u64, Reason> {
        self.helper_nodes.fetch_add(spent, Relaxed);
        Ok(SLICE)
    }

    fn is_over(&self) -> bool {
        self.questions.iter().all(|question| question.done.load(Acquire))
    }

    fn relay(&self, supervisor: &mut dyn Supervisor, spent: u64) -> Result<u64, Reason> {
        let allowance = supervisor.allow(spent + self.helper_nodes.swap(0, Relaxed));
        for question in self.questions.iter().filter(|question| question.news.swap(false, AcqRel)) {
            let finding = question.finding().clone();
            // The last word of a bounded search comes with its result.
            if self.open_ended || !self.is_over() {
                supervisor.progress(&finding);
            }
        }
        allowance
    }

    /// One thread's part. It ends with the reason for which `allow` cut it short, if it did.
    /// `allow` hears of the nodes spent, and by which search.
    fn work(
        &self,
        worker: usize,
        mut frames: &mut [Frame],
        mut scratch: &mut [Slot],
        mut allow: impl FnMut(u64, Option<&Search<'_>>) -> Result<u64, Reason>,
    ) -> Option<Reason> {
        let sideline = scratch.len() / if self.open_ended { N } else { SIDELINE_SHARE };
        let mut searches: [Search<'_>; N] = array::from_fn(|index| {
            let query = self.questions[index].query;
            let frames = frames.split_off_mut(..frames_needed(&query, self.open_ended, worker));
            let own = scratch.split_off_mut(..scratch.len() - sideline * (N - 1 - index));
            let search = self.prover.search(query, frames.unwrap_or_default());
            let search = search.finder(own.unwrap_or_default()).worker(worker, self.threads);
            let search = if self.open_ended { search.open_ended() } else { search };
            match self.first_moves {
                Some(moves) => search.root_moves(moves),
                None => search,
            }
        });
        let (mut shares, mut ended) = (Shares::<N>::new(self.open_ended), [false; N]);
        let (mut spent, mut last) = (0, None);
        loop {
            let allowance = allow(spent, last.map(|index| &searches[index]));
            let open = (0..N).filter(|&at| !ended[at] && !self.questions[at].done.load(Acquire));
            let index = shares.turn(open).filter(|_| !self.over.load(Acquire))?;
            let budget = match allowance {
                Ok(nodes) => nodes.min(SLICE),
                Err(reason) => return Some(reason),
            };
            let search = &mut searches[index];
            let before = search.nodes();
            let step = search.step(budget);
            (spent, last) = (search.nodes() - before, Some(index));
            ended[index] = step == Step::Done;
            if step != Step::Working {
                // A thread with fewer frames may have ended for want of them.
                let is_exact = strength(search.verdict(Reason::Stop)) == EXACT;
                let counts = worker == 0 || !self.open_ended || is_exact;
                self.publish(index, search, ended[index] && counts);
            }
            shares.charge(index, spent, searches.each_ref().map(Search::effort));
        }
    }

    fn publish(&self, index: usize, search: &Search<'_>, done: bool) {
        let (question, verdict) = (&self.questions[index], search.verdict(Reason::Stop));
        let mut known = question.finding();
        // A finished search has the better line for the same verdict.
        if (strength(verdict), done) > (strength(known.verdict), false) {
            *known = Finding::new(verdict, search.line());
            known.family = search.family().map(Into::into).collect();
            question.news.store(!done || N > 1 && verdict.mate().is_none(), Release);
        }
        question.done.fetch_or(done, Release);
        if verdict.mate().is_some() {
            // Only one side can have a forced mate.
            for other in (0..N).filter(|&other| other != index) {
                self.questions[other].done.store(true, Release);
            }
        }
    }
}
