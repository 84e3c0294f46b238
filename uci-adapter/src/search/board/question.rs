//! One question, as the threads that work on it share it.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::{Mutex, MutexGuard, PoisonError};

use matein_core::board::{Game, Search};
use matein_core::{Goal, Query, Reason, Verdict};

use super::closure::{Closure, Miss};
use super::run::Pause;
use crate::search::Finding;
use crate::search::finding::strength;

/// A query, and the most that any thread has proven about it.
pub(super) struct Question {
    pub(super) query: Query,
    finding: Mutex<Finding>,
    news: AtomicBool,
    done: AtomicBool,
    /// Whether a closed set may yet be found.
    may_close: AtomicBool,
}

impl Question {
    pub(super) fn new(query: Query) -> Self {
        let finding = Mutex::new(Finding::nothing(query, Reason::Stop));
        let [news, done, may_close] = [false, false, query.goal == Goal::Mate].map(AtomicBool::new);
        Self { query, finding, news, done, may_close }
    }

    pub(super) fn is_done(&self) -> bool {
        self.done.load(Acquire)
    }

    /// What is proven, now that the work has ended for `pause` or for none.
    pub(super) fn into_finding(self, pause: Option<Pause>) -> Finding {
        let mut finding = self.finding.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Verdict::Unknown { reason, .. } = &mut finding.verdict {
            *reason = match pause {
                Some(Pause::Limit(limit)) if !self.done.into_inner() => limit,
                _ => Reason::Capacity,
            };
        }
        finding
    }

    /// Ends the work, though the question is not answered.
    pub(super) fn give_up(&self) {
        self.done.store(true, Release);
    }

    /// Ends the work with what was proven by other means than its searches.
    pub(super) fn settle(&self, finding: Finding) {
        *self.finding() = finding;
        self.news.store(true, Release);
        self.done.store(true, Release);
    }

    /// Keeps what `search` has proven, if that is more than was known. The last word on a question
    /// that stands `alone`, and a final mate, are no news: they come with the result.
    pub(super) fn take_in(&self, search: &Search<'_>, done: bool, alone: bool) {
        let (mut known, verdict) = (self.finding(), search.verdict(Reason::Stop));
        // A finished search has the better line for the same verdict.
        if (strength(verdict), done) > (strength(known.verdict), false) {
            *known = Finding::new(verdict, search.line());
            known.never = search.is_never();
            known.family = search.family().map(Into::into).collect();
            self.news.store(!done || !alone && verdict.mate().is_none(), Release);
        }
        self.done.fetch_or(done, Release);
    }

    /// The finding, if it has changed since the last call.
    pub(super) fn news(&self) -> Option<Finding> {
        self.news.swap(false, AcqRel).then(|| self.finding().clone())
    }

    /// Returns the nodes spent.
    pub(super) fn seek_closure(&self, game: &Game, nodes: u64) -> u64 {
        if self.is_done()
            || !self.may_close.load(Relaxed)
            || self.finding().verdict.mate().is_some()
        {
            return 0;
        }
        let (Query { attacker, moves, .. }, position) = (self.query, game.position());
        let (found, spent) = Closure::seek(position, attacker, nodes);
        match found {
            Ok(closure) => {
                let holding =
                    closure.reply(position).filter(|_| position.side_to_move() != attacker);
                let refuted = Finding::new(Verdict::None { attacker, moves }, holding);
                self.settle(Finding { never: true, ..refuted });
            }
            Err(miss) => self.may_close.store(miss == Miss::Nodes, Relaxed),
        }
        spent
    }

    fn finding(&self) -> MutexGuard<'_, Finding> {
        self.finding.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
