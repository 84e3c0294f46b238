//! What ends a search early, and who hears how it goes.

mod meter;
mod observer;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub(crate) use meter::{Meter, SLICE};
pub use observer::{Line, Observer, Progress, Status};

/// The limits of one call. By default there are none.
///
/// The first 2,048 nodes heed only the limit on nodes, so that a mate in one is never missed.
///
/// ```
/// use std::{thread, time::Duration};
/// use matein::{Color, Game, Limits, Query, Reason, Solver, Stop, Verdict};
///
/// let stop = Stop::new();
/// let limits = Limits::default().time(Duration::from_secs(3600)).stop(&stop);
/// thread::spawn(move || stop.stop());
/// let answer = Solver::new(1)?.solve(&Game::default(), Query::least(Color::White, 30), limits)?;
/// assert!(matches!(answer.verdict(), Verdict::Unknown { reason: Reason::Stop, .. }));
/// # Ok::<(), matein::Error>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Limits<'a> {
    time: Option<Duration>,
    nodes: Option<u64>,
    stop: Option<Stop>,
    observer: Option<&'a mut dyn Observer>,
}

impl<'a> Limits<'a> {
    /// Gives up after this time, counted from the call.
    pub fn time(self, time: impl Into<Option<Duration>>) -> Self {
        Self { time: time.into(), ..self }
    }

    /// Gives up after so many nodes. On one thread, the same calls then give the same answers.
    pub fn nodes(self, nodes: impl Into<Option<u64>>) -> Self {
        Self { nodes: nodes.into(), ..self }
    }

    /// Gives up once `stop` or a clone of it is stopped.
    pub fn stop(self, stop: &Stop) -> Self {
        Self { stop: Some(stop.clone()), ..self }
    }

    /// Tells `observer` how the search goes, and lets it end the search.
    pub fn observer(self, observer: &'a mut dyn Observer) -> Self {
        Self { observer: Some(observer), ..self }
    }
}

impl fmt::Debug for Limits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Limits");
        fields.field("time", &self.time).field("nodes", &self.nodes).finish_non_exhaustive()
    }
}

/// A switch that ends searches from any thread. Its clones are the same switch, and it stays off
/// once stopped.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A switch that is not stopped.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends every search whose [`Limits`] hold this switch.
    pub fn stop(&self) {
        self.0.store(true, Relaxed);
    }

    fn is_stopped(&self) -> bool {
        self.0.load(Relaxed)
    }
}
