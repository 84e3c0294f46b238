//! Several threads on one question about the infinite board.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use matein_core::plane::{Move, Position, Team};
use matein_core::{Query, Reason, Slot, Verdict};

use super::relay::{BATCH, Relay};
use crate::search::finding::{Finding, Supervisor, strength};

/// With less memory of its own than this, 1 MiB, a thread is not worth starting.
const THREAD_SLOTS: usize = 1 << 15;

/// What the threads share, beyond the core's [`Team`].
#[derive(Default)]
struct Shared {
    /// The finding of the first thread to end. The others then stop.
    first: OnceLock<Finding>,
    helper_nodes: AtomicU64,
}

/// The supervisor of a helper.
impl Supervisor for &Shared {
    fn allow(&mut self, spent: u64) -> Result<u64, Reason> {
        self.helper_nodes.fetch_add(spent, Relaxed);
        self.first.get().map_or(Ok(BATCH), |_| Err(Reason::Stop))
    }
}

/// The supervisor of the calling thread.
struct Lead<'a> {
    shared: &'a Shared,
    supervisor: &'a mut dyn Supervisor,
    best: Finding,
}

impl Supervisor for Lead<'_> {
    fn allow(&mut self, spent: u64) -> Result<u64, Reason> {
        let allowance = self.supervisor.allow(spent + self.shared.helper_nodes.swap(0, Relaxed))?;
        self.shared.first.get().map_or(Ok(allowance), |_| Err(Reason::Stop))
    }

    fn progress(&mut self, finding: &Finding) {
        if strength(finding.verdict) > strength(self.best.verdict) {
            self.best = finding.clone();
            self.supervisor.progress(finding);
        }
    }
}

/// Goes on from what one thread has `known` about a question.
pub(super) fn prove(
    (position, query, first_moves): (&Position, Query, &[Move]),
    known: Finding,
    (memory, threads): (&mut [Slot], u32),
    supervisor: &mut dyn Supervisor,
) -> Finding {
    let (team, mut memory) = Team::new(position, query, first_moves, memory);
    let (team, shared) = (&team, &Shared::default());
    let threads = (memory.len() / THREAD_SLOTS).clamp(1, threads as usize);
    let share = memory.len() / threads;
    let own = memory.split_off_mut(..share).unwrap_or_default();
    let mut lead = Lead { shared, supervisor, best: known.clone() };
    let found = thread::scope(|scope| {
        for worker in 1..threads {
            let memory = memory.split_off_mut(..share).unwrap_or_default();
            let help = move || {
                let mut supervisor = shared;
                let finding = Relay::new(query, &mut supervisor)
                    .run(|relay| team.work(worker, memory, relay));
                if finding.is_exact() {
                    _ = shared.first.set(finding);
                }
            };
            // Each thread can finish alone, so one that cannot be started is not missed.
            _ = thread::Builder::new().spawn_scoped(scope, help);
        }
        let finding = Relay::new(query, &mut lead).run(|relay| team.work(0, own, relay));
        shared.first.get_or_init(|| finding).clone()
    });
    _ = lead.allow(0);
    match (known.verdict, found.verdict) {
        (old, new) if strength(old) <= strength(new) => found,
        (Verdict::Unknown { attacker, refuted, .. }, Verdict::Unknown { reason, .. }) => {
            Finding { verdict: Verdict::Unknown { attacker, refuted, reason }, ..known }
        }
        _ => known,
    }
}
