//! When a search ends, and when its answer may be given.

use matein_core::Reason;

use crate::inbox::Inbox;
use crate::{clock, serial, session};

/// What a record means to a search that is running.
pub(crate) enum Signal {
    /// It needs nothing more: it was blank, or has been answered.
    Settled,
    /// It waits for the search to end.
    Later,
    Stop,
    PonderHit,
    EndOfInput,
}

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) nodes: u64,
    /// In milliseconds.
    pub(crate) time: u64,
    pub(crate) infinite: bool,
    pub(crate) ponder: bool,
    /// Whether the question has an end of its own, as `go matein` does.
    pub(crate) bounded: bool,
}

pub(crate) struct Control<'a> {
    inbox: &'a mut Inbox,
    limits: Limits,
    /// When the search began, and when its clock did.
    began: u32,
    clock_began: u32,
    stopped: bool,
    /// The nodes of the searches that have ended.
    pub(crate) nodes: u64,
}

impl<'a> Control<'a> {
    pub(crate) fn new(inbox: &'a mut Inbox, limits: Limits) -> Self {
        let began = clock::now();
        Self { inbox, limits, began, clock_began: began, stopped: false, nodes: 0 }
    }

    pub(crate) fn elapsed(&self) -> u32 {
        clock::now().wrapping_sub(self.began)
    }

    /// Looks at the input, and tells why a search that has taken `nodes` must end, if it must.
    pub(crate) fn poll(&mut self, nodes: u64) -> Option<Reason> {
        self.look();
        let time = clock::now().wrapping_sub(self.clock_began);
        if self.stopped {
            Some(Reason::Stop)
        } else if self.nodes + nodes >= self.limits.nodes {
            Some(Reason::Nodes)
        } else {
            (!self.limits.ponder && u64::from(time) >= self.limits.time).then_some(Reason::Time)
        }
    }

    /// Waits for `stop` or `ponderhit`, if the answer has to.
    pub(crate) fn wait_for_release(&mut self) {
        while self.is_held() {
            serial::sleep();
            self.look();
        }
    }

    fn is_held(&self) -> bool {
        (self.limits.infinite || self.limits.ponder) && !self.stopped
    }

    fn look(&mut self) {
        // After the end of the input, or with no room to read on, no `stop` can come.
        let mut deaf = false;
        while !self.stopped && self.inbox.is_ready() {
            match session::signal(self.inbox) {
                Signal::Settled => {
                    self.inbox.remove();
                    continue;
                }
                Signal::Stop => self.stopped = true,
                Signal::EndOfInput => deaf = true,
                Signal::PonderHit if self.limits.ponder => {
                    (self.limits.ponder, self.clock_began) = (false, clock::now());
                }
                Signal::PonderHit | Signal::Later => {}
            }
            // A signal stays, since it also holds for the searches that are waiting.
            self.inbox.pass();
        }
        let endless = self.is_held() || !self.limits.bounded;
        self.stopped |= endless && (deaf || self.inbox.is_full());
    }
}
