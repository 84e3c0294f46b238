//! Turns the network's play into a proof: depth first, against the king's best steps first.

use super::army::Placement;
use super::ledger::{Entry, Turn, key};
use super::play::{Outlook, Player};
use crate::Reason;
use crate::board::cpu::Cpu;

/// A line is left once its estimate has risen by so much.
const SLACK: f32 = 4.0;

impl<C: Cpu> Player<'_, C> {
    /// Works on a position until it is won within `left`, or the node count is past `until`.
    pub(super) fn prove(
        &mut self,
        root: &Placement,
        turn: Turn,
        left: u8,
        until: u64,
    ) -> Result<bool, Reason> {
        loop {
            self.count(1)?;
            let outlook = match turn {
                Turn::Army => self.attack(root, Some(left))?,
                Turn::King => self.defend(root, Some(left))?,
            };
            match outlook {
                Outlook { distance: None, next: Some(next), estimate } if self.nodes < until => {
                    self.follow(&next, left - 1, estimate + SLACK, until)?;
                }
                _ => return Ok(outlook.distance.is_some()),
            }
        }
    }

    /// With the king to move. It returns once that is lost, or looks worse than `limit`.
    fn follow(
        &mut self,
        placement: &Placement,
        left: u8,
        limit: f32,
        until: u64,
    ) -> Result<(), Reason> {
        while let Outlook { distance: None, next: Some(next), estimate } =
            self.defend(placement, Some(left))?
            && estimate <= limit
            && self.nodes < until
        {
            self.follow(&next, left - 1, (estimate - 1.0 + SLACK).min(limit - 0.3), until)?;
        }
        Ok(())
    }

    /// The longest play from a won position under the stored moves, which it stores. A distance is
    /// too high once a later one has been lowered. Those with this `stamp` are not.
    pub(super) fn measure(
        &mut self,
        placement: &Placement,
        turn: Turn,
        stamp: u8,
    ) -> Result<u8, Reason> {
        let army = self.covers.army;
        if let Turn::King = turn {
            let flights = army.flights() & !self.covers.attacked(placement);
            let mut steps = army.zone.iter().enumerate().filter(|(bit, _)| flights >> bit & 1 == 1);
            return steps.try_fold(0, |longest: u8, (_, &step)| {
                let next = army.after_step(placement, step).ok_or(Reason::Capacity)?;
                Ok(longest.max(self.measure(&next, Turn::Army, stamp)?))
            });
        }
        let placement = army.canonical(placement).0;
        let own = key(&placement, Turn::Army);
        let entry = self.ledger.get(own).ok_or(Reason::Capacity)?;
        if let Some(distance) = entry.distance.filter(|_| entry.stamp == stamp) {
            return Ok(distance);
        }
        self.count(2)?;
        let [from, to] = entry.mv;
        let distance = 1 + self.measure(
            &placement.map(|at| if at == from { to } else { at }),
            Turn::King,
            stamp,
        )?;
        self.ledger.put(own, Entry { distance: Some(distance), stamp, ..entry })?;
        Ok(distance)
    }
}
