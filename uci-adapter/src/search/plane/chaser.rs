//! Gives the chase its turns within an exact search, which so never has to start again.

use matein_core::plane::{Chase, Move, Position};
use matein_core::{Goal, Query, Reason, Verdict};

use super::Relay;
use crate::search::finding::strength;
use crate::search::{Finding, Supervisor};

/// The exact search soon decides fewer moves than the first, and seldom more than the second.
const DEPTHS: [u32; 2] = [6, 16];
/// Its nodes before the chase gets any, for a depth between those and beyond.
const HEAD_STARTS: [u64; 2] = [2_000_000, 20_000];
/// The chase's nodes for each four of the exact search: between those depths, beyond them, and once
/// there is a win to shorten.
const SHARES: [u64; 3] = [4, 64, 2];
const LEAST_TURN: u64 = 50_000;

pub(super) struct Chaser<'a, 'c> {
    chase: &'a mut Chase<'c>,
    position: &'a Position,
    query: Query,
    supervisor: &'a mut dyn Supervisor,
    /// The nodes of the exact search, and those that the chase is owed.
    nodes: u64,
    credit: u64,
    /// The shortest win of the chase, and the length of the shortest of either search.
    best: Option<Finding>,
    shortest: Option<u32>,
    is_spent: bool,
}

impl<'a, 'c> Chaser<'a, 'c> {
    /// Runs `search` for `query`. Returns what it does, and the chase's win if there is one.
    pub(super) fn beside<T>(
        (chase, position, query): (&'a mut Chase<'c>, &'a Position, Query),
        supervisor: &'a mut dyn Supervisor,
        search: impl FnOnce(&mut dyn Supervisor) -> T,
    ) -> (T, Option<Finding>) {
        let is_spent = query.goal != Goal::Mate || query.attacker != chase.attacker();
        let mut chaser = Self {
            chase,
            position,
            query,
            supervisor,
            nodes: 0,
            credit: 0,
            best: None,
            shortest: None,
            is_spent,
        };
        if !is_spent && chaser.chase.knows(position, query.moves) {
            chaser.turn(u64::MAX);
        }
        (search(&mut chaser), chaser.best)
    }

    fn turn(&mut self, nodes: u64) {
        let (position, attacker) = (self.position, self.query.attacker);
        // Large steps first: a win that is a little shorter is found at once, and tells little.
        let moves =
            self.shortest.map_or(self.query.moves, |known| known.saturating_sub(1 + known / 16));
        let mut turn = super::Turn { supervisor: self.supervisor, left: nodes, reports: false };
        match self.chase.run(position, moves, &mut Relay::new(self.query, &mut turn)) {
            Ok(moves) => {
                self.credit = turn.left.min(self.credit);
                let verdict = Verdict::WinWithin { attacker, moves };
                let finding = self.line().map(|line| Finding::new(verdict, line));
                self.is_spent = finding.is_none();
                finding.iter().for_each(|finding| self.progress(finding));
                self.best = finding.or(self.best.take());
            }
            Err(reason) => (self.is_spent, self.credit) = (reason == Reason::Capacity, 0),
        }
    }

    /// The longest play of the win just found, replayed by the rules.
    fn line(&mut self) -> Option<Vec<Move>> {
        let (mut position, mut line) = (self.position.clone(), Vec::new());
        while position.winner().is_none() {
            let mv = if position.side_to_move() == self.query.attacker {
                self.chase.attack(&position)?.0
            } else {
                position.notable_moves().max_by_key(|&mv| {
                    let mut next = position.clone();
                    next.play(mv)
                        .ok()
                        .and_then(|()| self.chase.attack(&next))
                        .map_or(u32::MAX, |it| it.1)
                })?
            };
            position.play(mv).ok()?;
            line.push(mv);
        }
        Some(line)
    }
}

impl Supervisor for Chaser<'_, '_> {
    fn allow(&mut self, spent: u64) -> Result<u64, Reason> {
        self.supervisor.allow(spent)?;
        self.nodes += spent;
        let is_deep = usize::from(self.query.moves > DEPTHS[1]);
        if !self.is_spent && self.query.moves > DEPTHS[0] && self.nodes > HEAD_STARTS[is_deep] {
            self.credit += spent * SHARES[self.shortest.map_or(is_deep, |_| 2)] / 4;
            if self.credit >= LEAST_TURN.max(self.nodes / 16) {
                self.turn(self.credit);
            }
        }
        if self.best.is_some() && !self.query.least {
            Err(Reason::Stop)
        } else {
            self.supervisor.allow(0)
        }
    }

    /// Once either search has a win, only a shorter one is news.
    fn progress(&mut self, finding: &Finding) {
        let own = finding.verdict.attacker() == self.query.attacker;
        if own
            && self
                .shortest
                .is_some_and(|known| finding.verdict.mate().is_none_or(|moves| moves >= known))
        {
            return;
        }
        self.shortest = finding.verdict.mate().filter(|_| own).or(self.shortest);
        self.supervisor.progress(finding);
    }
}

/// The exact search's finding, unless the chase's tells more.
pub(super) fn stronger(exact: Finding, chased: Option<Finding>) -> Finding {
    chased.filter(|chased| strength(chased.verdict) > strength(exact.verdict)).unwrap_or(exact)
}
