//! Which endgame tables are worth building, when, and building them.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use matein_core::board::Position;
use matein_core::board::endgames::{Endgames, Pass, Plan, Tables};
use matein_core::{Color, Reason, Role, Slot};

use crate::limits::Status;
use crate::search::Supervisor;

/// Tables have at most so many men,
const TABLE_MEN: u32 = 5;
/// and serve the search of a position with at most so many.
const SERVED_MEN: u32 = 6;

fn men(position: &Position) -> u32 {
    position.pieces().count() as u32
}

/// The slots that are not the cache's.
pub(super) fn share(slots: usize, roomy: bool) -> usize {
    slots - slots / if roomy { 8 } else { 2 }
}

/// Whether memory of so many slots should be laid out for tables, if it matters at all.
pub(in crate::search) fn wants_room(position: &Position, slots: usize) -> Option<bool> {
    if men(position) > TABLE_MEN {
        return Some(false);
    }
    let only_then = share(slots, false) + 1..=share(slots, true);
    let plans =
        [Color::White, Color::Black].map(|attacker| Plan::new(position, attacker, TABLE_MEN));
    plans.iter().flatten().any(|plan| only_then.contains(&plan.slots())).then_some(true)
}

/// Tables to build.
pub(super) struct Order {
    plan: Plan,
    /// Whether they hold the position itself, and not only those after captures.
    decides: bool,
}

pub(super) struct Stock<'m> {
    endgames: Endgames<'m>,
    slots: usize,
    /// The nodes that searches have spent for want of tables. They add up over the moves of a game.
    pub(super) waited: u64,
    /// The nodes that the unfinished table has had.
    built: u64,
}

impl<'m> Stock<'m> {
    pub(super) fn new(slots: &'m mut [Slot]) -> Self {
        Self { slots: slots.len(), endgames: Endgames::new(slots), waited: 0, built: 0 }
    }

    /// The tables, and the finder's scratch memory.
    pub(super) fn split(&mut self) -> (Tables<'_>, &mut [Slot]) {
        self.endgames.split()
    }

    /// Whether tables can help here. If not, they stay only while they leave the finder room.
    pub(super) fn serves(&mut self, position: &Position) -> bool {
        let serves = men(position) <= SERVED_MEN;
        if !serves && self.split().1.len() < self.slots / 2 {
            self.endgames.clear();
        }
        serves
    }

    /// The most that fits for the strongest of `attackers` that lacks any. Only the first order of
    /// a search may displace other tables, or the two sides' would displace each other for ever.
    pub(super) fn order(
        &mut self,
        position: &Position,
        mut attackers: Vec<Color>,
        is_first: bool,
    ) -> Option<Order> {
        attackers.sort_by_key(|&attacker| Reverse(strength(position, attacker)));
        let all = men(position);
        for (rank, attacker) in attackers.into_iter().enumerate() {
            for most in
                (3..=all.min(TABLE_MEN)).rev().filter(|&most| most == all || most < TABLE_MEN)
            {
                let room = if most == all { self.slots } else { self.slots / 2 };
                let whole = Plan::new(position, attacker, most).filter(|plan| plan.slots() <= room);
                let Some(whole) = whole else { continue };
                let mut plan = whole.clone().without(self.split().0);
                if plan.nodes() == 0 {
                    break;
                } else if !self.endgames.has_room(&plan) {
                    if !is_first || rank > 0 {
                        continue;
                    }
                    self.endgames.clear();
                    plan = whole;
                }
                return Some(Order { plan, decides: most == all });
            }
        }
        None
    }

    /// The nodes that the search should still get first. A short mate is then found about as fast
    /// as without tables, and a long one takes little more than their time.
    pub(super) fn patience(&self, order: &Order) -> u64 {
        let nodes = order.plan.nodes();
        (if order.decides { nodes / 8 } else { nodes }).saturating_sub(self.waited)
    }

    /// Returns whether there was room for all.
    pub(super) fn build(
        &mut self,
        order: &Order,
        threads: u32,
        supervisor: &mut dyn Supervisor,
    ) -> Result<bool, Reason> {
        let (expected, mut shown) = (order.plan.nodes(), None);
        // The next move of a game goes on with the build at once.
        self.waited = u64::MAX;
        let is_built = loop {
            let pass = match self.endgames.next_pass(&order.plan) {
                Ok(Some(pass)) => pass,
                end => break end.is_ok(),
            };
            work(&pass, threads, |nodes| {
                self.built += nodes;
                let percent = Some((100 * self.built / expected).min(99) as u32);
                if std::mem::replace(&mut shown, percent) != percent {
                    supervisor.status(Status { tables_percent: percent, ..Status::default() });
                }
                supervisor.allow(nodes).map(drop)
            })?;
        };
        (self.waited, self.built) = (0, 0);
        supervisor.status(Status::default());
        Ok(is_built)
    }
}

/// Does one pass, unless `count` ends it first.
fn work(
    pass: &Pass<'_>,
    threads: u32,
    mut count: impl FnMut(u64) -> Result<(), Reason>,
) -> Result<(), Reason> {
    let (is_over, lent) = (AtomicBool::new(false), AtomicU64::new(0));
    let help = || {
        while let Some(nodes) = (!is_over.load(Relaxed)).then(|| pass.work()).flatten() {
            lent.fetch_add(nodes, Relaxed);
        }
    };
    thread::scope(|scope| {
        for _ in 1..if pass.is_large() { threads } else { 1 } {
            // The others do the share of a thread that cannot be started.
            _ = thread::Builder::new().spawn_scoped(scope, help);
        }
        let mut own = std::iter::from_fn(|| pass.work());
        own.try_for_each(|nodes| count(nodes + lent.swap(0, Relaxed)))
            .inspect_err(|_| is_over.store(true, Relaxed))
    })?;
    count(lent.into_inner())
}

fn strength(position: &Position, side: Color) -> u32 {
    let worth = |role| match role {
        Role::Queen => 9,
        Role::Rook => 5,
        Role::Pawn => 1,
        _ => 3,
    };
    position
        .pieces()
        .filter(|(_, piece)| piece.color == side)
        .map(|(_, piece)| worth(piece.role))
        .sum()
}
