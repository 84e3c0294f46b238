//! Searches on the infinite board. Each starts with an empty cache.

mod crew;

use matein_core::plane::{self, Key, Monitor, Position, Solution};
use matein_core::{Goal, Query, Reason, Slot, Verdict};

use super::{Finding, SIDELINE_SHARE, Searcher, Supervisor};
use crate::game::{Game, Move};

/// The nodes between two reports to the supervisor.
const BATCH: u64 = 256;
/// A team starts afresh and clears its memory, so a question gets one only after this many nodes.
const SOLO_NODES: u64 = 100_000;
/// The first side's nodes before the other side gets its first turn.
const FIRST_TURN: u64 = 4096;

pub(super) struct Memory<'m>(&'m mut [Slot]);

impl<'m> Memory<'m> {
    pub(super) fn new(slots: &'m mut [Slot]) -> Self {
        Self(slots)
    }

    pub(super) fn searcher<'a>(&'a mut self, game: &'a Position, threads: u32) -> Prover<'a> {
        Prover { position: game, memory: self.0, threads }
    }

    pub(super) fn keys(
        &mut self,
        position: &Position,
        query: Query,
        supervisor: &mut dyn Supervisor,
    ) -> Result<Vec<Key>, Reason> {
        let (mut keys, mut relay) = (Vec::new(), Relay::new(query, supervisor));
        plane::keys(position, query, self.0, &mut relay, &mut |key| keys.push(key))?;
        Ok(keys)
    }
}

pub(super) struct Prover<'a> {
    position: &'a Position,
    memory: &'a mut [Slot],
    threads: u32,
}

impl Prover<'_> {
    /// The family in which the line of a draw ends, unless it ends in mate or a limit is reached.
    fn family(
        &mut self,
        query: Query,
        finding: &Finding,
        supervisor: &mut dyn Supervisor,
    ) -> Vec<Game> {
        let (mut end, mut family) = (self.position.clone(), Vec::new());
        if let (Goal::Draw { repetition }, Some(_)) = (query.goal, finding.verdict.mate())
            && finding.line.iter().all(|mv| mv.as_plane().is_some_and(|mv| end.play(mv).is_ok()))
        {
            let (relay, report) = (&mut Relay::new(query, supervisor), &mut |member: Position| {
                family.push(member.into())
            });
            _ = plane::family(&end, query.attacker, repetition, self.memory, relay, report);
        }
        family
    }
}

impl Searcher for Prover<'_> {
    fn prove(
        &mut self,
        query: Query,
        first_moves: Option<&[Move]>,
        supervisor: &mut dyn Supervisor,
    ) -> Finding {
        let first_moves = first_moves.into_iter().flatten().filter_map(|mv| mv.as_plane());
        let (position, first_moves) = (self.position, &first_moves.collect::<Vec<_>>()[..]);
        let left = if self.threads > 1 { SOLO_NODES } else { u64::MAX };
        let mut turn = Turn { supervisor, left, reports: true };
        let mut finding = Relay::new(query, &mut turn)
            .run(|relay| plane::solve(position, query, first_moves, self.memory, relay));
        if turn.left == 0 && !finding.answers(query) && supervisor.allow(0).is_ok() {
            finding = crew::prove(
                (position, query, first_moves),
                finding,
                (self.memory, self.threads),
                supervisor,
            );
        }
        Finding { family: self.family(query, &finding, supervisor), ..finding }
    }

    fn prove_either(
        &mut self,
        [first, second]: [Query; 2],
        first_moves: Option<&[Move]>,
        supervisor: &mut dyn Supervisor,
    ) -> [Finding; 2] {
        let Self { position, threads, .. } = *self;
        let (aside, memory) = self.memory.split_at_mut(self.memory.len() / SIDELINE_SHARE);
        let mut sideline = Sideline {
            prover: Prover { position, memory: aside, threads: 1 },
            query: second,
            first_moves,
            finding: Finding::nothing(second, Reason::Stop),
            supervisor,
            nodes: 0,
            next_turn: FIRST_TURN,
        };
        let main = Prover { position, memory, threads }.prove(first, first_moves, &mut sideline);
        let mut other = sideline.finding;
        if main.verdict.mate().is_none() && !other.is_exact() {
            other = self.prove(second, first_moves, supervisor);
        }
        [main, other]
    }
}

/// Passes a search's polls on to its supervisor, in batches.
struct Relay<'a> {
    query: Query,
    supervisor: &'a mut dyn Supervisor,
    counted: u64,
    next_report: u64,
    /// Once a win is known, a refuted depth tells less than that.
    has_found: bool,
}

impl<'a> Relay<'a> {
    fn new(query: Query, supervisor: &'a mut dyn Supervisor) -> Self {
        Self { query, supervisor, counted: 0, next_report: 0, has_found: false }
    }

    fn run(mut self, search: impl FnOnce(&mut Self) -> Solution) -> Finding {
        let solution = search(&mut self);
        // The limits no longer matter, but the last nodes count.
        _ = self.supervisor.allow(solution.nodes().saturating_sub(self.counted));
        Finding::new(solution.verdict(), solution.line().iter().copied())
    }
}

impl Monitor for Relay<'_> {
    fn poll(&mut self, nodes: u64) -> Option<Reason> {
        if nodes < self.next_report {
            return None;
        }
        let spent = nodes - std::mem::replace(&mut self.counted, nodes);
        let allowance = self.supervisor.allow(spent);
        allowance.map(|allowance| self.next_report = nodes + allowance.min(BATCH)).err()
    }

    fn refuted(&mut self, moves: u32, _nodes: u64) {
        let (attacker, reason) = (self.query.attacker, Reason::Stop);
        let verdict = Verdict::Unknown { attacker, refuted: Some(moves), reason };
        if !self.has_found {
            self.supervisor.progress(&Finding::without_line(verdict));
        }
    }

    fn found(&mut self, moves: u32, line: &[plane::Move], _nodes: u64) {
        self.has_found = true;
        let verdict = Verdict::WinWithin { attacker: self.query.attacker, moves };
        self.supervisor.progress(&Finding::new(verdict, line.iter().copied()));
    }
}

/// Tries the second query from within the first one's search, which thus never has to start again.
/// Its turns double in length, so its own fresh starts cost at most as much as its last turn.
struct Sideline<'a> {
    prover: Prover<'a>,
    query: Query,
    first_moves: Option<&'a [Move]>,
    finding: Finding,
    supervisor: &'a mut dyn Supervisor,
    nodes: u64,
    next_turn: u64,
}

impl Supervisor for Sideline<'_> {
    fn allow(&mut self, spent: u64) -> Result<u64, Reason> {
        self.nodes += spent;
        self.supervisor.allow(spent)?;
        if self.nodes >= self.next_turn && !self.finding.is_exact() {
            self.next_turn *= 2;
            let left = self.nodes / (2 * SIDELINE_SHARE as u64);
            let mut turn = Turn { supervisor: self.supervisor, left, reports: false };
            self.finding = self.prover.prove(self.query, self.first_moves, &mut turn);
        }
        // Only one side can have a forced mate.
        if self.finding.verdict.mate().is_some() {
            Err(Reason::Stop)
        } else {
            self.supervisor.allow(0)
        }
    }

    fn progress(&mut self, finding: &Finding) {
        self.supervisor.progress(finding);
    }
}

struct Turn<'a> {
    supervisor: &'a mut dyn Supervisor,
    left: u64,
    /// Whether its progress is that of the main question.
    reports: bool,
}

impl Supervisor for Turn<'_> {
    fn allow(&mut self, spent: u64) -> Result<u64, Reason> {
        self.left = self.left.saturating_sub(spent);
        let allowance = self.supervisor.allow(spent)?;
        if self.left == 0 { Err(Reason::Nodes) } else { Ok(allowance.min(self.left)) }
    }

    fn progress(&mut self, finding: &Finding) {
        if self.reports {
            self.supervisor.progress(finding);
        }
    }
}
