//! The many small questions that follow a verdict, under the same limits and with the same cache.

use std::fmt;

use matein_core::{Query, Reason, Verdict};

use crate::geometry::Game;
use crate::solver::{Finding, Supervisor, Workspace};

/// A limit ended the work.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unfinished(pub(crate) Reason);

impl fmt::Display for Unfinished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Reason::Time => "the time ran out",
            _ => "the work exceeds the solver's limits",
        })
    }
}

impl std::error::Error for Unfinished {}

pub(crate) struct Examiner<'e, 'm, G: Game> {
    pub(crate) workspace: &'e mut G::Workspace<'m>,
    pub(crate) threads: u32,
    pub(crate) supervisor: &'e mut dyn Supervisor<G::Move>,
}

impl<G: Game> Examiner<'_, '_, G> {
    /// A finding that is not `unknown`.
    pub(crate) fn decide(
        &mut self,
        game: &G,
        query: Query,
    ) -> Result<Finding<G::Move>, Unfinished> {
        self.decide_among(game, query, None)
    }

    /// The same where `root_moves` are the only first moves, if not all.
    pub(crate) fn decide_among(
        &mut self,
        game: &G,
        query: Query,
        root_moves: Option<&[G::Move]>,
    ) -> Result<Finding<G::Move>, Unfinished> {
        let mut aside = Aside { supervisor: self.supervisor, stopped: None };
        // Every question counts as a node, or answers from the cache would never meet the clock.
        aside.allow(1).map_err(Unfinished)?;
        let finding =
            self.workspace.solver(game, self.threads).prove(query, root_moves, &mut aside);
        match finding.verdict {
            Verdict::Unknown { reason, .. } => Err(Unfinished(reason)),
            Verdict::WinWithin { .. } if query.least => {
                Err(Unfinished(aside.stopped.unwrap_or(Reason::Capacity)))
            }
            _ => Ok(finding),
        }
    }

    /// The moves that the attacker needs, if those of the query suffice.
    pub(crate) fn distance(&mut self, game: &G, query: Query) -> Result<Option<u32>, Unfinished> {
        Ok(self.decide(game, query)?.verdict.mate())
    }
}

/// Passes on the limits but not the progress, which is not that of the problem.
struct Aside<'a, M> {
    supervisor: &'a mut dyn Supervisor<M>,
    stopped: Option<Reason>,
}

impl<M> Supervisor<M> for Aside<'_, M> {
    fn allow(&mut self, spent: u64) -> Result<u64, Reason> {
        self.supervisor.allow(spent).inspect_err(|&reason| self.stopped = Some(reason))
    }
}
