//! Searches on the infinite board. The chase and the cache of mates keep their work.

mod chaser;
mod crew;
mod relay;

use matein_core::plane::{self, Chase, Lasting, Position};
use matein_core::{Goal, Piece, Query, Reason, Role, Slot, space};

use super::{Finding, SIDELINE_SHARE, Searcher, Supervisor};
use crate::game::{Game, Move};
use chaser::{Chaser, stronger};
pub(crate) use relay::Relay;

/// A team starts afresh and clears its memory, so a question gets one only after this many nodes.
const SOLO_NODES: u64 = 100_000;
/// The first side's nodes before the other side gets its first turn.
const FIRST_TURN: u64 = 4096;

pub(super) struct Memory<'m>(pub(super) plane::Memory<'m>);

impl<'m> Memory<'m> {
    pub(super) fn new(slots: &'m mut [Slot]) -> Self {
        Self(plane::Memory::new(slots))
    }

    pub(super) fn searcher<'a>(&'a mut self, game: &'a Game, threads: u32) -> Pair<'a> {
        let (chase, memory) = match game.as_plane() {
            Some(position) => self.0.take_up(position),
            None => (None, self.0.spare()),
        };
        Pair { prover: Prover { game, memory, threads }, chase }
    }
}

/// The exact search, and the chase if the position has one.
pub(super) struct Pair<'a> {
    prover: Prover<'a>,
    chase: Option<Chase<'a>>,
}

impl Searcher for Pair<'_> {
    fn prove(
        &mut self,
        query: Query,
        first_moves: Option<&[Move]>,
        supervisor: &mut dyn Supervisor,
    ) -> Finding {
        let Self { prover, chase } = self;
        let Some((chase, position)) =
            chase.as_mut().zip(prover.game.as_plane()).filter(|_| first_moves.is_none())
        else {
            return prover.prove(query, first_moves, supervisor);
        };
        let (exact, chased) = Chaser::beside((chase, position, query), supervisor, |it| {
            prover.prove(query, None, it)
        });
        stronger(exact, chased)
    }

    fn prove_either(
        &mut self,
        queries: [Query; 2],
        first_moves: Option<&[Move]>,
        supervisor: &mut dyn Supervisor,
    ) -> [Finding; 2] {
        let Some(chase) = &self.chase else {
            return self.prover.prove_either(queries, first_moves, supervisor);
        };
        // A bare king's question takes no time. That of a lone royal centaur may never end.
        let (chaser, game) = (chase.attacker(), self.prover.game.as_plane());
        let is_king = |(_, piece): (_, Piece)| piece.color == chaser || piece.role == Role::King;
        let is_brief =
            game.is_some_and(|game| game.pieces().all(is_king) || game.king(chaser).is_none());
        let first = usize::from((queries[0].attacker == chaser) == is_brief);
        let mut findings = queries.map(|query| Finding::nothing(query, Reason::Stop));
        for side in [first, 1 - first] {
            findings[side] = self.prove(queries[side], first_moves, supervisor);
            if findings[side].verdict.mate().is_some() {
                break;
            }
        }
        findings
    }
}

struct Prover<'a> {
    game: &'a Game,
    memory: Lasting<'a>,
    threads: u32,
}

impl Prover<'_> {
    /// The family in which the line of a draw ends, unless it ends in mate or a limit is reached.
    fn family(
        &mut self,
        position: &Position,
        query: Query,
        finding: &Finding,
        supervisor: &mut dyn Supervisor,
    ) -> Vec<Game> {
        let (mut end, mut family) = (position.clone(), Vec::new());
        if let (Goal::Draw { repetition }, Some(_)) = (query.goal, finding.verdict.mate())
            && finding.line.iter().all(|mv| mv.as_plane().is_some_and(|mv| end.play(mv).is_ok()))
        {
            let (relay, report) = (&mut Relay::new(query, supervisor), &mut |member: Position| {
                family.push(member.into())
            });
            _ = plane::family(&end, query.attacker, repetition, self.memory.slots(), relay, report);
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
        let first_moves = first_moves.into_iter().flatten().copied();
        let position = match self.game {
            Game::Plane(position) => &**position,
            Game::Space(position) => {
                let (first_moves, mut relay) = (
                    Vec::from_iter(first_moves.filter_map(Move::as_space)),
                    Relay::new(query, supervisor),
                );
                let solution =
                    space::solve(position, query, &first_moves, self.memory.slots(), &mut relay);
                relay.count_last(solution.nodes());
                return Finding::new(solution.verdict(), solution.line().iter().copied());
            }
            Game::Board(_) => unreachable!("the board has a searcher of its own"),
        };
        let first_moves = &Vec::from_iter(first_moves.filter_map(Move::as_plane))[..];
        let left = if self.threads > 1 { SOLO_NODES } else { u64::MAX };
        let mut turn = Turn { supervisor, left, reports: true };
        let mut finding = Relay::new(query, &mut turn)
            .run(|relay| self.memory.solve(position, query, first_moves, relay));
        if turn.left == 0 && !finding.answers(query) && supervisor.allow(0).is_ok() {
            finding = crew::prove(
                (position, query, first_moves),
                finding,
                (self.memory.slots(), self.threads),
                supervisor,
            );
        }
        Finding { family: self.family(position, query, &finding, supervisor), ..finding }
    }

    fn prove_either(
        &mut self,
        [first, second]: [Query; 2],
        first_moves: Option<&[Move]>,
        supervisor: &mut dyn Supervisor,
    ) -> [Finding; 2] {
        let Self { game, threads, .. } = *self;
        let slots = self.memory.slots();
        let (aside, memory) = slots.split_at_mut(slots.len() / SIDELINE_SHARE);
        let [mut aside, mut memory] = [aside, memory].map(plane::Memory::new);
        let mut sideline = Sideline {
            prover: Prover { game, memory: aside.spare(), threads: 1 },
            query: second,
            first_moves,
            finding: Finding::nothing(second, Reason::Stop),
            supervisor,
            nodes: 0,
            next_turn: FIRST_TURN,
        };
        let main = Prover { game, memory: memory.spare(), threads }.prove(
            first,
            first_moves,
            &mut sideline,
        );
        let mut other = sideline.finding;
        if main.verdict.mate().is_none() && !other.is_exact() {
            other = self.prove(second, first_moves, supervisor);
        }
        [main, other]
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
