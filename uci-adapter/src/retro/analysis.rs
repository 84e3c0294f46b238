//! Everything that is asked about one position, within the limits.

use matein_core::Reason;
use matein_core::board::Position;
use matein_core::board::retro::{
    Flaw, Line, Ply, Question, Refutation, Retraction, RetroPosition, Search, Stop,
};

/// The nodes that each last move gets at first. Rounds then grow, so that no hard one starves
/// the rest; the cache keeps what earlier rounds proved.
const FIRST_ROUND: u64 = 1 << 12;
const GROWTH: u64 = 4;
/// The nodes for each further question, unless a limit says how long the user will wait.
const EFFORT: u64 = 1 << 19;

/// Counts the nodes just spent, and tells how many more may be searched, or why none.
pub(crate) type Allow<'a> = dyn FnMut(u64) -> Result<u64, Reason> + 'a;

/// What is proven. Whatever was not settled is `None` or left out.
pub(crate) struct Analysis {
    pub(super) position: RetroPosition,
    pub(super) plies: u32,
    /// The last moves that survive, in ASCII order like the other lists of retractions.
    pub(crate) retractions: Vec<Retraction>,
    pub(crate) undecided: Vec<Retraction>,
    /// Why some last moves are undecided.
    pub(super) reason: Option<Reason>,
    pub(super) rejected: Vec<Rejection>,
    /// What is wrong with the position as it stands.
    pub(super) flaw: Option<Flaw>,
    pub(super) answers: Vec<(Question, Option<Option<bool>>)>,
    /// From the last move backward, as far as they were settled.
    pub(super) by_ply: Vec<Ply>,
    pub(super) proof_game: Option<Option<Line>>,
    pub(super) nodes: u64,
}

pub(super) struct Rejection {
    pub(super) retraction: Retraction,
    /// The further retractions of a longest attempt.
    pub(super) line: Vec<Retraction>,
    pub(super) flaw: Flaw,
    /// Whether the flaw is in an earlier position, rather than in this move or this position.
    pub(super) earlier: bool,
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
    pub(crate) fn of<'a>(
        position: RetroPosition,
        plies: u32,
        search: &'a mut Search<'_>,
        patient: bool,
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
            proof_game: None,
            nodes: 0,
        };
        let mut worker = Worker { search, allow };
        analysis.reason = analysis.decide_last_moves(&mut worker).err();
        let mut budget = EFFORT;
        while analysis.reason.is_none()
            && analysis.ask_further(&mut worker, budget) == Ok(false)
            && patient
        {
            budget = budget.saturating_mul(GROWTH);
        }
        analysis.retractions.sort_by_cached_key(Retraction::to_string);
        analysis.undecided.sort_by_cached_key(Retraction::to_string);
        analysis.rejected.sort_by_cached_key(|rejection| rejection.retraction.to_string());
        analysis.nodes = worker.search.nodes() - start;
        analysis
    }

    pub(super) fn is_illegal(&self) -> bool {
        self.retractions.is_empty() && self.undecided.is_empty()
    }

    /// The moves of a game from the start to this position, if one was found.
    pub(super) fn game(&self) -> Option<Vec<Retraction>> {
        Some(self.proof_game.as_ref()?.as_ref()?.iter().rev().copied().collect())
    }

    /// Where that game starts, unless it is the initial position with all its rights.
    pub(super) fn start(&self) -> Option<Position> {
        let mut game = self.proof_game.as_ref()?.as_ref()?.iter();
        let start = game.try_fold(self.position, |at, &last| at.retract(last))?.position();
        (start != Position::initial()).then_some(start)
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
        if self.proof_game.is_none() {
            self.proof_game =
                worker.within(budget, |s, stop| s.proof_game(&position, plies, stop))?;
        }
        Ok(answered && surveyed.is_some() && self.proof_game.is_some())
    }
}
