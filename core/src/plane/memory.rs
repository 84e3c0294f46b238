//! Memory that keeps its work from one question to the next.

use core::fmt;

use super::chase::{Chase, Chases};
use super::search::{Kept, Key, Lent};
use super::{Monitor, Move, Position, Solution, answers, solve};
use crate::{Query, Reason, Slot};

/// Memory for the questions of one game or one tree. It keeps what a [`Chase`] has learnt, and under
/// the paper's rules the cache of the searches for mate.
pub struct Memory<'m> {
    slots: &'m mut [Slot],
    chases: Chases,
    kept: Kept,
}

/// The part of a [`Memory`] that exact searches have.
pub struct Lasting<'a> {
    slots: &'a mut [Slot],
    kept: &'a mut Kept,
}

impl<'m> Memory<'m> {
    /// Starts with nothing. The slots need no clearing.
    pub fn new(slots: &'m mut [Slot]) -> Self {
        Self { slots, chases: Chases::default(), kept: Kept::default() }
    }

    /// The chase for the material of `position`, and what that leaves for other work: half of the
    /// memory, or all if there is no chase. A chase of other material is forgotten.
    ///
    /// A chase takes a lone king, at most 11 men of 6 kinds within 100 squares of it, no rose, and
    /// memory of 5 MiB and 4 more for each kind.
    pub fn take_up(&mut self, position: &Position) -> (Option<Chase<'_>>, Lasting<'_>) {
        let had_chase = self.chases.is_on();
        self.chases.turn_to(position, self.slots.len() / 2);
        if had_chase != self.chases.is_on() {
            self.kept.forget();
        }
        let (own, slots) = self.slots.split_at_mut(self.chases.share(self.slots.len()));
        (self.chases.get(own), Lasting { slots, kept: &mut self.kept })
    }

    /// What the present chase, if there is one, leaves for other work.
    pub fn spare(&mut self) -> Lasting<'_> {
        let own = self.chases.share(self.slots.len());
        Lasting { slots: &mut self.slots[own..], kept: &mut self.kept }
    }
}

impl Lasting<'_> {
    fn lend(&mut self) -> Lent<'_> {
        Lent { kept: Some(self.kept), ..Lent::from(&mut *self.slots) }
    }

    /// As [`solve`](super::solve).
    pub fn solve(
        &mut self,
        position: &Position,
        query: Query,
        root_moves: &[Move],
        monitor: &mut dyn Monitor,
    ) -> Solution {
        solve::solve_in(position, query, root_moves, self.lend(), monitor)
    }

    /// As [`keys`](super::keys) if the attacker is to move. For the defender it reports every move after
    /// which the attacker does not mate within `query.moves`, which is then its `distance`.
    ///
    /// # Errors
    /// If the search ends early. [`Reason::Capacity`] if the defender is to move and the goal is not
    /// the mate of its king.
    pub fn good_moves(
        &mut self,
        position: &Position,
        query: Query,
        monitor: &mut dyn Monitor,
        report: &mut dyn FnMut(Key),
    ) -> Result<(), Reason> {
        answers::good_moves(position, query, self.lend(), monitor, report)
    }

    /// The slots for work of any other kind, which costs the cache.
    pub fn slots(&mut self) -> &mut [Slot] {
        self.kept.forget();
        self.slots
    }
}

impl fmt::Debug for Memory<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memory").field("slots", &self.slots.len()).finish_non_exhaustive()
    }
}

impl fmt::Debug for Lasting<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lasting").field("slots", &self.slots.len()).finish_non_exhaustive()
    }
}
