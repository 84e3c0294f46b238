//! Retrograde analysis on the 8×8 board: everything that is asked about one position.
//!
//! ```
//! use matein::retro::{Question, RetroPosition};
//! use matein::{Game, Limits, Solver};
//!
//! let game: Game = "k1K5/8/8/8/8/8/7P/6B1 w - -".parse()?;
//! let position = RetroPosition::new(*game.as_board().unwrap().position());
//! let analysis = Solver::new(1)?.retro(&position, Question::new(2), Limits::default())?;
//! assert_eq!(analysis.retractions()[0].to_string(), "a7a8xN");
//! # Ok::<(), matein::Error>(())
//! ```

use matein_core::Reason;
use matein_core::board::Position;
use matein_core::board::retro::{self, Refutation, Search, Stop, Tests};
pub use matein_core::board::retro::{Flaw, MAX_PLIES, Ply, Retraction, RetroPosition};

use crate::error::Error;
use crate::limits::Meter;
use crate::search::Workspace;

/// The nodes that each last move gets at first. Rounds then grow, so that no hard one starves
/// the rest; the cache keeps what earlier rounds proved.
const FIRST_ROUND: u64 = 1 << 12;
const GROWTH: u64 = 4;
/// The nodes for each further question, unless a limit says how long the user will wait.
const EFFORT: u64 = 1 << 19;
/// The same for a game of any length.
const GAME_EFFORT: u64 = 1 << 26;

/// How far back to look, and how hard.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Question {
    /// The plies that must be taken back, the last move included.
    pub plies: u32,
    /// Whether every position must also pass the tests of legality, and the forced moves before a
    /// history too.
    pub deduce: bool,
    /// Whether to look for a game of any length that reaches the position. It implies `deduce`.
    pub prove: bool,
    /// Whether to pursue every deduction until it is settled, rather than for a fixed effort. A
    /// limit on time or nodes implies it.
    pub patient: bool,
}

impl Question {
    /// Asks for the last moves from which `plies` in all can be taken back.
    pub fn new(plies: u32) -> Self {
        Self { plies, deduce: false, prove: false, patient: false }
    }
}

pub(crate) fn analyse(
    position: RetroPosition,
    mut question: Question,
    workspace: &mut Workspace,
    meter: &mut Meter<'_>,
) -> Result<Analysis, Error> {
    let Question { plies, deduce, prove, .. } = question;
    if !(1..=MAX_PLIES).contains(&plies) {
        let why = format!("retro needs from 1 to {MAX_PLIES} plies, not {plies}");
        return Err(Error::Unsupported(why));
    }
    let tests = if deduce || prove { Tests::Deduction } else { Tests::Validity };
    question.patient |= meter.is_limited();
    Ok(workspace.retro(tests, |search| {
        Analysis::of(position, question, search, &mut |spent| meter.spend(spent))
    }))
}

/// Counts the nodes just spent, and tells how many more may be searched, or why none.
type Allow<'a> = dyn FnMut(u64) -> Result<u64, Reason> + 'a;

/// What is proven. Whatever was not settled is `None` or left out.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub(crate) position: RetroPosition,
    pub(crate) plies: u32,
    /// The last moves that survive, in ASCII order like the other lists of retractions.
    pub(crate) retractions: Vec<Retraction>,
    pub(crate) undecided: Vec<Retraction>,
    /// Why some last moves are undecided.
    pub(crate) reason: Option<Reason>,
    pub(crate) rejected: Vec<Rejection>,
    /// What is wrong with the position as it stands.
    pub(crate) flaw: Option<Flaw>,
    pub(crate) answers: Vec<(retro::Question, Option<Option<bool>>)>,
    /// From the last move backward, as far as they were settled.
    pub(crate) by_ply: Vec<Ply>,
    /// Whether the search for a game within the plies has ended.
    sought_short_game: bool,
    pub(crate) game: Option<ProofGame>,
    /// Why the search for a game of any length ended without one.
    pub(crate) unproven: Option<Reason>,
    pub(crate) nodes: u64,
}

/// A game that has been replayed to the position.
#[derive(Clone, Debug)]
pub(crate) struct ProofGame {
    pub(crate) start: Position,
    pub(crate) moves: Vec<Retraction>,
    pub(crate) is_shortest: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Rejection {
    pub(crate) retraction: Retraction,
    /// The further retractions of a longest attempt.
    pub(crate) line: Vec<Retraction>,
    pub(crate) flaw: Flaw,
    /// Whether the flaw is in an earlier position, rather than in this move or this position.
    pub(crate) earlier: bool,
}

/// A search, and what limits it.
struct Worker<'a, 'm> {
    search: &'a mut Search<'m>,
    allow: &'a mut Allow<'a>,
}

impl<'m> Worker<'_, 'm> {
    /// The answer, or `None` if it takes more than `budget` nodes.
    fn within<T>(
        &mut self,
        budget: u64,
        ask: impl FnOnce(&mut Search<'m>, &mut Stop<'_>) -> Result<T, Reason>,
    ) -> Result<Option<T>, Reason> {
        const STRIDE: u64 = 256;
        let mut counted = self.search.nodes();
        let (end, mut next_look, mut limited) = (counted.saturating_add(budget), 0, None);
        let answer = ask(self.search, &mut |nodes| {
            if nodes >= next_look {
                match (self.allow)(nodes - std::mem::replace(&mut counted, nodes)) {
                    Ok(allowance) => next_look = nodes + allowance.min(STRIDE),
                    Err(reason) => limited = Some(reason),
                }
            }
            limited.or((nodes >= end).then_some(Reason::Nodes))
        });
        // A limit that is reached just now ends the next question.
        _ = (self.allow)(self.search.nodes() - counted);
        limited.map_or(Ok(answer.ok()), Err)
    }
}

impl Analysis {
    /// Decides every last move, unless `allow` ends it. The further questions get a fixed effort,
    /// or, if `patient`, all that `allow` gives.
    fn of<'a>(
        position: RetroPosition,
        Question { plies, prove, patient, .. }: Question,
        search: &'a mut Search<'_>,
        allow: &'a mut Allow<'a>,
    ) -> Self {
        let start = search.nodes();
        let rejected = position.invalid_retractions().map(|(retraction, flaw)| Rejection {
            retraction,
            line: Vec::new(),
            flaw,
            earlier: false,
        });
        let mut analysis = Self {
            position,
            plies,
            retractions: Vec::new(),
            undecided: position.retractions().collect(),
            reason: None,
            rejected: rejected.collect(),
            flaw: None,
            answers: position.questions().map(|question| (question, None)).collect(),
            by_ply: Vec::new(),
            sought_short_game: false,
            game: None,
            unproven: None,
            nodes: 0,
        };
        let mut worker = Worker { search, allow };
        analysis.reason = analysis.decide_last_moves(&mut worker).err();
        let mut budget = EFFORT;
        let mut settled = analysis.ask_further(&mut worker, budget);
        if prove {
            analysis.prove(&mut worker, if patient { u64::MAX } else { GAME_EFFORT });
        }
        while settled == Ok(false) && patient {
            budget = budget.saturating_mul(GROWTH);
            settled = analysis.ask_further(&mut worker, budget);
        }
        analysis.retractions.sort_by_cached_key(Retraction::to_string);
        analysis.undecided.sort_by_cached_key(Retraction::to_string);
        analysis.rejected.sort_by_cached_key(|rejection| rejection.retraction.to_string());
        analysis.nodes = worker.search.nodes() - start;
        analysis
    }

    /// The last moves from which all plies can be taken back, in ASCII order.
    pub fn retractions(&self) -> &[Retraction] {
        &self.retractions
    }

    /// The last moves that a limit left undecided.
    pub fn undecided(&self) -> &[Retraction] {
        &self.undecided
    }

    /// The limit that left some last moves undecided, or ended the search for a game of any length.
    pub fn unfinished(&self) -> Option<Reason> {
        self.reason.or(self.unproven)
    }

    /// What is wrong with the position as it stands.
    pub fn flaw(&self) -> Option<Flaw> {
        self.flaw
    }

    /// What is forced at each ply, from the last move backward, as far as it was settled.
    pub fn plies(&self) -> &[Ply] {
        &self.by_ply
    }

    /// Whether the history proves that the side may castle, capture en passant or be to move, or
    /// that it may not.
    pub fn deduction(&self, question: retro::Question) -> Option<bool> {
        self.answers.iter().find(|(asked, _)| *asked == question)?.1?
    }

    /// The nodes searched.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether it is proven that no game reaches the position.
    pub fn is_illegal(&self) -> bool {
        self.retractions.is_empty() && self.undecided.is_empty()
    }

    /// The moves of a game from the start to this position, if one was found. It has been
    /// replayed.
    pub fn game(&self) -> Option<Vec<Retraction>> {
        Some(self.game.as_ref()?.moves.clone())
    }

    /// Where that game starts, unless it is the initial position with all its rights.
    pub(crate) fn start(&self) -> Option<Position> {
        Some(self.game.as_ref()?.start).filter(|&start| start != Position::initial())
    }

    fn decide_last_moves(&mut self, worker: &mut Worker<'_, '_>) -> Result<(), Reason> {
        let (position, plies) = (self.position, self.plies);
        let own = worker.within(u64::MAX, |search, stop| search.refute(&position, 1, stop))?;
        self.flaw = own.flatten().filter(|own| own.line.is_empty()).map(|own| own.flaw);
        let mut budget = FIRST_ROUND;
        while !self.undecided.is_empty() {
            for index in (0..self.undecided.len()).rev() {
                let last = self.undecided[index];
                match worker.within(budget, |s, stop| s.reject(&position, last, plies, stop))? {
                    None => continue,
                    Some(None) => self.retractions.push(last),
                    Some(Some(Refutation { line, flaw, .. })) => self.rejected.push(Rejection {
                        retraction: last,
                        line: line.iter().skip(1).copied().collect(),
                        flaw,
                        earlier: !line.is_empty(),
                    }),
                }
                self.undecided.swap_remove(index);
            }
            budget = budget.saturating_mul(GROWTH);
        }
        Ok(())
    }

    /// Tells whether all is settled now.
    fn ask_further(&mut self, worker: &mut Worker<'_, '_>, budget: u64) -> Result<bool, Reason> {
        self.reason.map_or(Ok(()), Err)?;
        let (position, plies) = (self.position, self.plies);
        for (question, answer) in self.answers.iter_mut().filter(|(_, answer)| answer.is_none()) {
            *answer =
                worker.within(budget, |s, stop| s.answer(&position, *question, plies, stop))?;
        }
        let answered = self.answers.iter().all(|(_, answer)| answer.is_some());
        if self.is_illegal() {
            return Ok(answered);
        }
        let by_ply = &mut self.by_ply;
        let surveyed = worker.within(budget, |search, stop| {
            for ply in by_ply.len() as u32 + 1..=plies {
                by_ply.push(search.ply(&position, ply, plies, stop)?);
            }
            Ok(())
        })?;
        if !self.sought_short_game
            && let Some(found) =
                worker.within(budget, |s, stop| s.proof_game(&position, plies, stop))?
        {
            self.sought_short_game = true;
            let game = found.and_then(|line| {
                let start =
                    line.iter().try_fold(position, |at, &last| at.retract(last))?.position();
                let moves = line.iter().rev().copied().collect();
                Some(ProofGame { start, moves, is_shortest: true })
            });
            // A start with fewer rights is no match for a game from the true one.
            let game = game.filter(|game| self.game.is_none() || game.start == Position::initial());
            self.game = game.or(self.game.take());
            self.unproven = self.unproven.filter(|_| self.game.is_none());
        }
        Ok(answered && surveyed.is_some() && self.sought_short_game)
    }

    /// Looks for a game of any length from the initial position, unless that is settled.
    fn prove(&mut self, worker: &mut Worker<'_, '_>, budget: u64) {
        if self.reason.is_some()
            || self.is_illegal()
            || self.game.is_some() && self.start().is_none()
        {
            return;
        }
        let position = self.position;
        let unproven = match worker.within(budget, |search, stop| search.witness(&position, stop)) {
            Ok(Some(Some(game))) => {
                let (start, moves) = (Position::initial(), game.to_vec());
                self.game = Some(ProofGame { start, moves, is_shortest: false });
                return;
            }
            // Only a game of Chess960 can reach it, and the search knows no such start.
            Ok(Some(None)) => Reason::Capacity,
            Ok(None) => Reason::Nodes,
            Err(reason) => reason,
        };
        self.unproven = self.game.is_none().then_some(unproven);
    }
}
