//! Searches on the infinite board. Each starts with an empty cache.

mod crew;

use matein_core::plane::{self, Key, Monitor, Move, Position, Solution};
use matein_core::{Goal, Query, Reason, Slot, Verdict};

use super::{Finding, SIDELINE_SHARE, Solver, Supervisor, Workspace};

/// The nodes between two reports to the supervisor.
const BATCH: u64 = 256;
/// A team starts afresh and clears its memory, so a question gets one only after this many nodes.
const SOLO_NODES: u64 = 100_000;
/// The first side's nodes before the other side gets its first turn.
const FIRST_TURN: u64 = 4096;

pub(crate) struct Memory<'m>(&'m mut [Slot]);

impl Memory<'_> {
    pub(crate) fn keys(
        &mut self,
        position: &Position,
        query: Query,
        supervisor: &mut dyn Supervisor<Move>,
    ) -> Result<Vec<Key>, Reason> {
        let (mut keys, mut relay) = (Vec::new(), Relay::new(query, supervisor));
        plane::keys(position, query, self.0, &mut relay, &mut |key| keys.push(key))?;
        Ok(keys)
    }
}

impl<'m> Workspace<'m> for Memory<'m> {
    type Game = Position;
    type Move = Move;

    fn new(slots: &'m mut [Slot], _portable: bool) -> Self {
        Self(slots)
    }

    fn clear(&mut self) {}

    fn solver<'a>(&'a mut self, game: &'a Position, threads: u32) -> Box<dyn Solver<Move> + 'a> {
        Box::new(Prover { position: game, memory: self.0, threads })
    }
}

struct Prover<'a> {
    position: &'a Position,
    memory: &'a mut [Slot],
    threads: u32,
}

impl Prover<'_> {
    /// The family in which the line of a draw ends, unless it ends in mate or a limit is reached.
    fn family(
        &mut self,
        query: Query,
        finding: &Finding<Move>,
        supervisor: &mut dyn Supervisor<Move>,
    ) -> Vec<String> {
        let (mut end, mut family) = (self.position.clone(), Vec::new());
        if let (Goal::Draw { repetition }, Some(_)) = (query.goal, finding.verdict.mate())
            && finding.line.iter().all(|&mv| end.play(mv).is_ok())
        {
            let (relay, report) = (&mut Relay::new(query, supervisor), &mut |member: Position| {
                family.push(member.to_string())
            });
            _ = plane::family(&end, query.attacker, repetition, self.memory, relay, report);
        }
        family
    }
}

impl Solver<Move> for Prover<'_> {
    fn prove(
        &mut self,
        query: Query,
        root_moves: Option<&[Move]>,
        supervisor: &mut dyn Supervisor<Move>,
    ) -> Finding<Move> {
        let (position, root_moves) = (self.position, root_moves.unwrap_or_default());
        let left = if self.threads > 1 { SOLO_NODES } else { u64::MAX };
        let mut turn = Turn { supervisor, left, reports: true };
        let mut finding = Relay::new(query, &mut turn)
            .run(|relay| plane::solve(position, query, root_moves, self.memory, relay));
        let is_answered = finding.is_exact() || !query.least && finding.verdict.mate().is_some();
        if turn.left == 0 && !is_answered && supervisor.allow(0).is_ok() {
            finding = crew::prove(
                (position, query, root_moves),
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
        root_moves: Option<&[Move]>,
        supervisor: &mut dyn Supervisor<Move>,
    ) -> [Finding<Move>; 2] {
        let Self { position, threads, .. } = *self;
        let (aside, memory) = self.memory.split_at_mut(self.memory.len() / SIDELINE_SHARE);
        let mut sideline = Sideline {
            prover: Prover { position, memory: aside, threads: 1 },
            query: second,
            root_moves,
            finding: Finding::nothing(second, Reason::Stop),
            supervisor,
            nodes: 0,
            next_turn: FIRST_TURN,
        };
        let main = Prover { position, memory, threads }.prove(first, root_moves, &mut sideline);
        let mut other = sideline.finding;
        if main.verdict.mate().is_none() && !other.is_exact() {
            other = self.prove(second, root_moves, supervisor);
        }
        [main, other]
    }
}

/// Passes a search's polls on to its supervisor, in batches.
struct Relay<'a> {
    query: Query,
    supervisor: &'a mut dyn Supervisor<Move>,
    counted: u64,
    next_report: u64,
    /// Once a win is known, a refuted depth tells less than that.
    has_found: bool,
}

impl<'a> Relay<'a> {
    fn new(query: Query, supervisor: &'a mut dyn Supervisor<Move>) -> Self {
        Self { query, supervisor, counted: 0, next_report: 0, has_found: false }
    }

    fn run(mut self, search: impl FnOnce(&mut Self) -> Solution) -> Finding<Move> {
        let solution = search(&mut self);
        // The limits no longer matter, but the last nodes count.
        _ = self.supervisor.allow(solution.nodes().saturating_sub(self.counted));
        Finding::new(solution.verdict(), solution.line().to_vec())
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
            self.supervisor.progress(&Finding::new(verdict, Vec::new()));
        }
    }

    fn found(&mut self, moves: u32, line: &[Move], _nodes: u64) {
        self.has_found = true;
        let verdict = Verdict::WinWithin { attacker: self.query.attacker, moves };
        self.supervisor.progress(&Finding::new(verdict, line.to_vec()));
    }
}

/// Tries the second query from within the first one's search, which thus never has to start again.
/// Its turns double in length, so its own fresh starts cost at most as much as its last turn.
struct Sideline<'a> {
    prover: Prover<'a>,
    query: Query,
    root_moves: Option<&'a [Move]>,
    finding: Finding<Move>,
    supervisor: &'a mut dyn Supervisor<Move>,
    nodes: u64,
    next_turn: u64,
}

impl Supervisor<Move> for Sideline<'_> {
    fn allow(&mut self, spent: u64) -> Result<u64, Reason> {
        self.nodes += spent;
        self.supervisor.allow(spent)?;
        if self.nodes >= self.next_turn && !self.finding.is_exact() {
            self.next_turn *= 2;
            let left = self.nodes / (2 * SIDELINE_SHARE as u64);
            let mut turn = Turn { supervisor: self.supervisor, left, reports: false };
            self.finding = self.prover.prove(self.query, self.root_moves, &mut turn);
        }
        // Only one side can have a forced mate.
        if self.finding.verdict.mate().is_some() {
            Err(Reason::Stop)
        } else {
            self.supervisor.allow(0)
        }
    }

    fn progress(&mut self, finding: &Finding<Move>) {
        self.supervisor.progress(finding);
    }
}

struct Turn<'a> {
    supervisor: &'a mut dyn Supervisor<Move>,
    left: u64,
    /// Whether its progress is that of the main question.
    reports: bool,
}

impl Supervisor<Move> for Turn<'_> {
    fn allow(&mut self, spent: u64) -> Result<u64, Reason> {
        self.left = self.left.saturating_sub(spent);
        let allowance = self.supervisor.allow(spent)?;
        if self.left == 0 { Err(Reason::Nodes) } else { Ok(allowance.min(self.left)) }
    }

    fn progress(&mut self, finding: &Finding<Move>) {
        if self.reports {
            self.supervisor.progress(finding);
        }
    }
}
