//! Searches for a stipulation: length by length, with the first moves shared among the threads.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use matein_core::board::stipulations::{Gallery, Search, Stipulation};
use matein_core::board::{Move, Position};
use matein_core::{Reason, Verdict};

use super::{Examiner, Finding, Solutions, Supervisor};

/// Starting a thread takes about as long as a search of this many nodes.
const SOLO_NODES: u64 = 4096;
/// How often the calling thread looks at the limits while it waits for the others.
const WATCH: Duration = Duration::from_millis(1);

/// What a search for a stipulation has proven.
pub(crate) struct Outcome {
    pub(crate) verdict: Verdict,
    /// Every solution of helpplay, or else one line for each key.
    pub(crate) lines: Solutions,
    /// Why lines that were wanted may be missing.
    pub(crate) unfinished: Option<Reason>,
}

impl Outcome {
    pub(crate) fn finding(&self) -> Finding {
        Finding::new(self.verdict, self.lines.iter().next().unwrap_or_default().iter().copied())
    }
}

impl Examiner<'_> {
    /// Searches the play that begins with one of `first_moves`, until `wanted` lines are found
    /// among which no shorter one is missing. It is not for proof games.
    pub(crate) fn stipulated(
        &mut self,
        position: &Position,
        stipulation: Stipulation,
        first_moves: Vec<Move>,
        wanted: usize,
    ) -> Outcome {
        let (room, portable) = (self.room(), self.workspace.portable);
        let attacker = stipulation.attacker(position.side_to_move());
        let supervisor = &mut *self.supervisor;
        self.workspace.stipulations(|memory, mut galleries| {
            let search = Search::new(memory, position, stipulation).expect("it is no proof game");
            let mut run = Run {
                search: if portable { search.portable() } else { search },
                is_cooperative: stipulation.is_cooperative(),
                open: first_moves,
                next: AtomicUsize::new(0),
                lines: Mutex::default(),
                room,
                wanted,
                has_enough: AtomicBool::new(false),
                is_full: AtomicBool::new(false),
                halt: OnceLock::new(),
                helper_nodes: AtomicU64::new(0),
            };
            let mut verdict = Verdict::None { attacker, moves: 0 };
            let mut unfinished = None;
            for moves in 1..=stipulation.moves() {
                unfinished = run.deepen(moves, &mut galleries, supervisor);
                let is_open = verdict.mate().is_none();
                if is_open && let Some(line) = run.lines().iter().next() {
                    verdict = Verdict::Win { attacker, moves };
                    supervisor.progress(&Finding::new(verdict, line.iter().copied()));
                } else if is_open && let Some(reason) = unfinished {
                    verdict = Verdict::Unknown { attacker, refuted: Some(moves - 1), reason };
                } else if is_open {
                    verdict = Verdict::None { attacker, moves };
                    let (refuted, reason) = (Some(moves), Reason::Stop);
                    let so_far = Verdict::Unknown { attacker, refuted, reason };
                    supervisor.progress(&Finding::without_line(so_far));
                }
                if unfinished.is_some() || run.has_enough.load(Relaxed) {
                    break;
                }
            }
            let mut lines = run.lines.into_inner().unwrap_or_else(PoisonError::into_inner);
            lines.sort();
            Outcome { verdict, lines, unfinished }
        })
    }
}

/// What the threads share, beyond the cache.
struct Run<'a> {
    search: Search<'a>,
    is_cooperative: bool,
    /// The first moves that may still give a line.
    open: Vec<Move>,
    /// The first of them that no thread has taken.
    next: AtomicUsize,
    lines: Mutex<Solutions>,
    room: usize,
    wanted: usize,
    has_enough: AtomicBool,
    /// Whether a line was lost for want of room.
    is_full: AtomicBool,
    halt: OnceLock<Reason>,
    helper_nodes: AtomicU64,
}

impl Run<'_> {
    fn lines(&self) -> MutexGuard<'_, Solutions> {
        self.lines.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds the lines of one length, and tells why some may be missing.
    fn deepen(
        &mut self,
        moves: u32,
        galleries: &mut [Gallery<'_>],
        supervisor: &mut dyn Supervisor,
    ) -> Option<Reason> {
        *self.next.get_mut() = 0;
        let run = &*self;
        let mut relay = |spent| supervisor.allow(spent + run.helper_nodes.swap(0, Relaxed)).err();
        let is_whole = thread::scope(|scope| {
            let (alive, all_ended) = mpsc::channel::<()>();
            let (mut helpers, mut nodes) = (Vec::new(), 0);
            let mut unstarted = galleries.iter_mut();
            let own = unstarted.next().expect("there is a thread");
            let is_whole = run.work(moves, own, |spent| {
                nodes += spent;
                while nodes >= SOLO_NODES
                    && let Some(gallery) = unstarted.next()
                {
                    let alive = alive.clone();
                    let help = move || {
                        let _alive = alive;
                        run.work(moves, gallery, |spent| run.count(spent))
                    };
                    // Each thread can finish alone, so one that cannot be started is not missed.
                    helpers.extend(thread::Builder::new().spawn_scoped(scope, help));
                }
                relay(spent)
            });
            drop(alive);
            while all_ended.recv_timeout(WATCH) == Err(mpsc::RecvTimeoutError::Timeout) {
                run.heed(relay(0));
            }
            is_whole & helpers.into_iter().all(|helper| helper.join().unwrap_or(false))
        });
        // The limits no longer matter, but the last nodes count.
        relay(0);
        if !self.is_cooperative {
            let keys: Vec<_> = self.lines().iter().map(|line| line[0]).collect();
            self.open.retain(|mv| !keys.contains(mv));
        }
        let is_cut = !is_whole || self.is_full.load(Relaxed);
        let reason = self.halt.get().copied().unwrap_or(Reason::Capacity);
        (is_cut && !self.has_enough.load(Relaxed)).then_some(reason)
    }

    fn count(&self, spent: u64) -> Option<Reason> {
        self.helper_nodes.fetch_add(spent, Relaxed);
        None
    }

    /// Passes a reason to stop on to all threads, and gives the first that any has had.
    fn heed(&self, reason: Option<Reason>) -> Option<Reason> {
        reason.map(|reason| self.halt.get_or_init(|| reason)).or(self.halt.get()).copied()
    }

    /// One thread's part. It tells whether it has finished all that it took.
    fn work(
        &self,
        moves: u32,
        gallery: &mut Gallery<'_>,
        mut allow: impl FnMut(u64) -> Option<Reason>,
    ) -> bool {
        while let Some(&first) = self.open.get(self.next.fetch_add(1, Relaxed)) {
            let mut counted = 0;
            let mut poll = |nodes| {
                let reason = self.heed(allow(nodes - std::mem::replace(&mut counted, nodes)));
                reason.or(self.has_enough.load(Relaxed).then_some(Reason::Stop))
            };
            if self
                .search
                .after(first, moves, gallery, &mut poll, &mut |line| self.keep(line))
                .is_err()
            {
                return false;
            }
        }
        true
    }

    fn keep(&self, line: &[Move]) {
        let mut lines = self.lines();
        if lines.len() < self.wanted && !lines.push_within(line, self.room) {
            self.heed(Some(Reason::Capacity));
            self.is_full.store(true, Relaxed);
        }
        self.has_enough.store(lines.len() >= self.wanted, Relaxed);
    }
}
