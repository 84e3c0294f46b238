//! Runs searches in slices, on one thread or on several over a shared cache.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::{array, thread};

use matein_core::board::{self, Frame, Game, Prover, Search, Step};
use matein_core::{Goal, Query, Reason, Slot};

use super::longer_mate::LongerMate;
use super::question::Question;
use super::shares::Shares;
use crate::game::Move;
use crate::limits::{SLICE, Status};
use crate::search::finding::{EXACT, strength};
use crate::search::{SIDELINE_SHARE, Supervisor, memory};

/// Starting a thread takes about as long as a search of this many nodes.
const SOLO_NODES: u64 = 2 * SLICE;
/// About as much of its stack as a thread touches.
const STACK_BYTES: usize = 192 << 10;
/// The nodes between two reports of what the search is at.
const STATUS_NODES: u64 = 1 << 18;
/// In an open-ended search the further threads go no deeper, so that more of them fit.
const HELPER_MOVES: u32 = 40;

/// A closed set is sought each time that the nodes have grown so many times, with that part of them.
const CLOSURE_SHARE: u64 = 16;

/// Why a run ended before its questions did.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pause {
    Limit(Reason),
    /// It has had the nodes that it was given.
    Quota,
}

/// The questions of one call, which may take several runs.
pub(super) struct Task<'a, const N: usize> {
    pub(super) questions: [Question; N],
    /// Whether the queries' moves are only bounds, and neither side is favoured.
    open_ended: bool,
    first_moves: Option<&'a [board::Move]>,
    /// Those of the calling thread.
    nodes: AtomicU64,
}

impl<'a, const N: usize> Task<'a, N> {
    pub(super) fn new(
        queries: [Query; N],
        open_ended: bool,
        first_moves: Option<&'a [board::Move]>,
    ) -> Self {
        Self {
            questions: queries.map(Question::new),
            open_ended,
            first_moves,
            nodes: AtomicU64::new(0),
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Counts nodes, and now and then spends some on "never", which it returns.
    fn count(&self, spent: u64, game: &Game) -> u64 {
        let before = self.nodes.fetch_add(spent, Relaxed);
        let stage = |nodes: u64| (nodes / SOLO_NODES).checked_ilog(CLOSURE_SHARE);
        if stage(before) == stage(before + spent) || self.first_moves.is_some() {
            return 0;
        }
        self.questions
            .iter()
            .map(|question| question.seek_closure(game, before / CLOSURE_SHARE))
            .sum()
    }

    /// Whether it is a bounded question of mate for both sides, the side to move's first.
    fn is_either(&self, game: &Game) -> bool {
        let Query { attacker, goal, .. } = self.questions[0].query;
        N == 2
            && !self.open_ended
            && goal == Goal::Mate
            && attacker == game.position().side_to_move()
    }

    /// Once only the opponent's question is open, matches the nodes `spent` on it with a hunt for a
    /// longer mate. Returns those of the hunt.
    fn hunt(&self, longer: &mut LongerMate<'_>, spent: u64) -> u64 {
        let [own, other] = &self.questions[..] else { return 0 };
        if !own.is_done() || other.is_done() {
            return 0;
        }
        let (nodes, found) = longer.step(spent, self.nodes(), other.query);
        if let Some(refuted) = found {
            other.settle(refuted);
        }
        nodes
    }
}

pub(super) struct Crew<'a> {
    pub(super) prover: Prover<'a>,
    pub(super) game: &'a Game,
    pub(super) scratch: &'a mut [Slot],
    pub(super) frames: &'a mut Vec<Frame>,
    pub(super) threads: u32,
}

impl Crew<'_> {
    /// Works on the open questions, for at most `quota` nodes of the calling thread.
    pub(super) fn run<const N: usize>(
        &mut self,
        task: &Task<'_, N>,
        quota: u64,
        supervisor: &mut dyn Supervisor,
    ) -> Result<(), Pause> {
        let (queries, open_ended) = (task.questions.each_ref().map(|it| it.query), task.open_ended);
        let frames = |worker| -> usize {
            queries.iter().map(|query| frames_needed(query, open_ended, worker)).sum()
        };
        let (own_frames, frames) = (frames(0), frames(1));
        let per_thread = frames * size_of::<Frame>() + STACK_BYTES;
        // Frames grow with the depth, so a very deep question gets fewer threads.
        let room = memory::working_bytes(self.threads) / per_thread;
        let threads = room.clamp(1, self.threads as usize);
        let (prover, game) = (self.prover, self.game);
        let run = Run {
            prover,
            threads,
            task,
            over: AtomicBool::new(false),
            helper_nodes: AtomicU64::new(0),
        };
        let hunts = task.is_either(game);
        let all_frames = own_frames + if hunts { LongerMate::frames(queries[0]) } else { 0 };
        self.frames.resize(all_frames.max(self.frames.len()), Frame::EMPTY);
        let (own_frames, spare_frames) = self.frames.split_at_mut(own_frames);
        let mut scratch = &mut *self.scratch;
        let part = scratch.len() / (2 * SIDELINE_SHARE);
        let mut lend =
            |wanted| scratch.split_off_mut(..if wanted { part } else { 0 }).unwrap_or_default();
        let (lent, hunting) = (lend(open_ended), lend(hunts));
        let first_moves = task.first_moves.unwrap_or_default();
        let mut longer =
            hunts.then(|| LongerMate::new(prover, queries[0], first_moves, spare_frames, hunting));
        let mut aside = Crew { prover, game, scratch: lent, frames: &mut Vec::new(), threads: 1 };
        let share = scratch.len() / threads;
        let (own, mut unlent) = scratch.split_at_mut(share);
        let pause = thread::scope(|scope| {
            let (run, mut nodes, mut helpers) = (&run, 0, 1..run.threads);
            let pause = run.work(0, own_frames, own, |spent, last| {
                if (nodes + spent) / STATUS_NODES > nodes / STATUS_NODES {
                    let cache_permille = run.prover.cache_permille();
                    let current_move = last.and_then(Search::current_move).map(Move::from);
                    supervisor.status(Status {
                        cache_permille,
                        current_move,
                        tables_percent: None,
                    });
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
                let hunted = longer.as_mut().map_or(0, |longer| task.hunt(longer, spent));
                let allowance = run.relay(supervisor, spent + hunted + task.count(spent, game));
                // The first slice goes to the search, so that a short mate is never missed.
                let allowance =
                    if open_ended && nodes >= SLICE && allowance.is_ok() && !run.is_over() {
                        supervisor.interlude(&mut aside);
                        supervisor.allow(0)
                    } else {
                        allowance
                    };
                allowance
                    .map_err(Pause::Limit)
                    .and_then(|left| if nodes < quota { Ok(left) } else { Err(Pause::Quota) })
            });
            run.over.store(true, Release);
            pause
        });
        // The limits no longer matter, but the last nodes count.
        _ = supervisor.allow(run.helper_nodes.into_inner());
        pause.map_or(Ok(()), Err)
    }
}

fn frames_needed(query: &Query, open_ended: bool, worker: usize) -> usize {
    Frame::needed(if open_ended && worker > 0 {
        query.moves.min(HELPER_MOVES)
    } else {
        query.moves
    })
}

/// What the threads share, beyond the cache.
struct Run<'a, const N: usize> {
    prover: Prover<'a>,
    threads: usize,
    task: &'a Task<'a, N>,
    over: AtomicBool,
    helper_nodes: AtomicU64,
}

impl<const N: usize> Run<'_, N> {
    fn count(&self, spent: u64) -> Result<u64, Pause> {
        self.helper_nodes.fetch_add(spent, Relaxed);
        Ok(SLICE)
    }

    fn is_over(&self) -> bool {
        self.task.questions.iter().all(Question::is_done)
    }

    fn relay(&self, supervisor: &mut dyn Supervisor, spent: u64) -> Result<u64, Reason> {
        let allowance = supervisor.allow(spent + self.helper_nodes.swap(0, Relaxed));
        for finding in self.task.questions.iter().filter_map(Question::news) {
            // The last word of a bounded search comes with its result.
            if self.task.open_ended || !self.is_over() {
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
        mut allow: impl FnMut(u64, Option<&Search<'_>>) -> Result<u64, Pause>,
    ) -> Option<Pause> {
        let sideline = scratch.len() / if self.task.open_ended { N } else { SIDELINE_SHARE };
        let mut searches: [Search<'_>; N] = array::from_fn(|index| {
            let query = self.task.questions[index].query;
            let frames =
                frames.split_off_mut(..frames_needed(&query, self.task.open_ended, worker));
            let own = scratch.split_off_mut(..scratch.len() - sideline * (N - 1 - index));
            let search = self.prover.search(query, frames.unwrap_or_default());
            let search = search.finder(own.unwrap_or_default()).worker(worker, self.threads);
            let search = if self.task.open_ended { search.open_ended() } else { search };
            match self.task.first_moves {
                Some(moves) => search.root_moves(moves),
                None => search,
            }
        });
        let (mut shares, mut ended) = (Shares::<N>::new(self.task.open_ended), [false; N]);
        let (mut spent, mut last) = (0, None);
        loop {
            let allowance = allow(spent, last.map(|index| &searches[index]));
            let open = (0..N).filter(|&at| !ended[at] && !self.task.questions[at].is_done());
            let index = shares.turn(open).filter(|_| !self.over.load(Acquire))?;
            let budget = match allowance {
                Ok(nodes) => nodes.min(SLICE),
                Err(pause) => return Some(pause),
            };
            let search = &mut searches[index];
            let before = search.nodes();
            let step = search.step(budget);
            (spent, last) = (search.nodes() - before, Some(index));
            ended[index] = step == Step::Done;
            if step != Step::Working {
                // A thread with fewer frames may have ended for want of them.
                let is_exact = strength(search.verdict(Reason::Stop)) == EXACT;
                let counts = worker == 0 || !self.task.open_ended || is_exact;
                self.publish(index, search, ended[index] && counts);
            }
            shares.charge(index, spent, searches.each_ref().map(Search::effort));
        }
    }

    fn publish(&self, index: usize, search: &Search<'_>, done: bool) {
        self.task.questions[index].take_in(search, done, N == 1);
        if search.verdict(Reason::Stop).mate().is_some() {
            // Only one side can have a forced mate.
            for other in (0..N).filter(|&other| other != index) {
                self.task.questions[other].give_up();
            }
        }
    }
}
