//! When the search for one `go` ends, and when its answer may be given.

use std::time::Duration;

use matein_core::uci::{Go, Mode};
use matein_core::{Color, Reason};

use super::inbox::Inbox;
use crate::limits::Meter;

pub(super) struct Control<'a> {
    inbox: &'a mut Inbox,
    pub(super) meter: Meter,
    time: Option<Duration>,
    infinite: bool,
    pondering: bool,
    /// Whether anything but `stop` limits the search.
    bounded: bool,
    /// Whether the GUI has said `stop`, or can no longer say it.
    stopped: bool,
}

impl<'a> Control<'a> {
    pub(super) fn new(go: &Go<'_>, mover: Color, overhead: u32, inbox: &'a mut Inbox) -> Self {
        let time = time_limit(*go, mover, overhead).map(Duration::from_millis);
        Self {
            inbox,
            meter: Meter::new(time.filter(|_| !go.ponder), go.nodes),
            time,
            infinite: go.infinite,
            pondering: go.ponder,
            bounded: go.mode != Mode::Play
                || time.is_some()
                || go.nodes.is_some()
                || go.depth.is_some(),
            stopped: false,
        }
    }

    /// Counts the nodes just `spent`, and tells how many more may be searched, or why none.
    pub(super) fn allow(&mut self, spent: u64) -> Result<u64, Reason> {
        if self.meter.count(spent) {
            self.look();
        }
        if self.stopped { Err(Reason::Stop) } else { self.meter.allowance() }
    }

    /// Whether the answer must wait for `stop` or `ponderhit`.
    pub(super) fn is_held(&self) -> bool {
        (self.infinite || self.pondering) && !self.stopped
    }

    pub(super) fn wait_for_release(&mut self) {
        self.look();
        while self.is_held() {
            self.inbox.wait();
            self.look();
        }
    }

    fn look(&mut self) {
        let signals = self.inbox.look();
        if signals.ponder_hit && std::mem::take(&mut self.pondering) {
            self.meter.start_clock(self.time);
        }
        let abandoned = signals.end_of_input && (self.is_held() || !self.bounded);
        self.stopped |= signals.stop || abandoned;
    }
}

/// The milliseconds to search. A clock is charged the `overhead` too, but `movetime` is not.
fn time_limit(mut go: Go<'_>, mover: Color, overhead: u32) -> Option<u64> {
    let fixed = go.movetime.take();
    let share = go.time_limit(mover).map(|share| share.saturating_sub(overhead.into()));
    share.into_iter().chain(fixed).min()
}
