//! The many small questions that follow a verdict, under the same limits and with the same cache.

use matein_core::plane::{Lasting, Stand, Surveyor, slots_needed};
use matein_core::{Color, Query, Reason, Slot, Verdict};

use super::plane::Relay;
use super::{Closure, Finding, Supervisor, Workspace};
use crate::error::Error;
use crate::game::{Game, Move};

/// A tree or a proof may take as much memory again as the search has, and at least this.
const LEAST_ROOM: usize = 16 << 20;

/// A limit ended the work.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unfinished(pub(crate) Reason);

/// Why a part of an answer is missing.
pub(crate) enum Halt {
    Limit(Reason),
    Failure(Error),
}

impl From<Unfinished> for Halt {
    fn from(Unfinished(reason): Unfinished) -> Self {
        Self::Limit(reason)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failure(error)
    }
}

pub(crate) struct Examiner<'a> {
    pub(crate) workspace: &'a mut Workspace,
    pub(crate) supervisor: &'a mut dyn Supervisor,
}

impl Examiner<'_> {
    /// Does `work`, which meets a limit after so many `nodes` if not before.
    pub(crate) fn rationed<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Examiner<'_>) -> T,
    ) -> T {
        let supervisor = &mut Rationed { supervisor: self.supervisor, left: nodes };
        work(&mut Examiner { workspace: self.workspace, supervisor })
    }

    /// The bytes that a tree or a proof may take.
    pub(crate) fn room(&self) -> usize {
        self.workspace.bytes.max(LEAST_ROOM)
    }

    /// A finding that is not `unknown`.
    pub(crate) fn decide(&mut self, game: &Game, query: Query) -> Result<Finding, Unfinished> {
        self.decide_among(game, query, None)
    }

    /// The same where `first_moves` are the only ones, if not all.
    #[inline(never)]
    pub(crate) fn decide_among(
        &mut self,
        game: &Game,
        query: Query,
        first_moves: Option<&[Move]>,
    ) -> Result<Finding, Unfinished> {
        let mut aside = Aside { supervisor: self.supervisor, stopped: None };
        // Every question counts as a node, or answers from the cache would never meet the clock.
        aside.allow(1).map_err(Unfinished)?;
        let finding =
            self.workspace.search(game, |search| search.prove(query, first_moves, &mut aside));
        match finding.verdict {
            Verdict::Unknown { reason, .. } => Err(Unfinished(reason)),
            _ if finding.answers(query) => Ok(finding),
            _ => Err(Unfinished(aside.stopped.unwrap_or(Reason::Capacity))),
        }
    }

    /// The moves that the attacker needs, if those of the query suffice.
    pub(crate) fn distance(
        &mut self,
        game: &Game,
        query: Query,
    ) -> Result<Option<u32>, Unfinished> {
        Ok(self.decide(game, query)?.verdict.mate())
    }

    /// Whether a brief look shows that `attacker`, who has not mated, never will.
    pub(crate) fn is_never(&mut self, game: &Game, attacker: Color) -> bool {
        let Some(position) = game.as_plane() else {
            return self.closure(game, attacker, false).is_some();
        };
        let men = Vec::from_iter(position.pieces().map(|(at, _)| Stand::Fixed(at)));
        let (memory, monitor) = (&mut [Slot::EMPTY; slots_needed(1)], &mut |_| None);
        position.king(!attacker).is_none()
            || Surveyor::new(position, Query::any(attacker, 1), memory, monitor)
                .is_some_and(|mut surveyor| surveyor.lacks_material(&men, None))
    }

    /// The closed set that shows that `attacker` never mates, if one is soon found. One that
    /// `is_known` to be there gets some seconds.
    pub(crate) fn closure(
        &mut self,
        game: &Game,
        attacker: Color,
        is_known: bool,
    ) -> Option<Closure> {
        let position = game.as_board()?.position();
        let nodes = self.supervisor.allow(0).ok()?.min(if is_known {
            1 << 24
        } else {
            Closure::worth(position, attacker)
        });
        let (found, spent) = Closure::seek(position, attacker, nodes);
        _ = self.supervisor.allow(spent);
        found.ok()
    }

    /// Lends memory and a monitor to a search of an infinite board that has no finding.
    #[inline(never)]
    pub(crate) fn sweep(
        &mut self,
        search: impl FnOnce(&mut Lasting<'_>, &mut Relay<'_>) -> Result<(), Reason>,
        query: Query,
    ) -> Result<(), Unfinished> {
        let mut aside = Aside { supervisor: self.supervisor, stopped: None };
        self.workspace
            .scratch(|memory| search(memory, &mut Relay::new(query, &mut aside)))
            .map_err(Unfinished)
    }
}

struct Rationed<'a> {
    supervisor: &'a mut dyn Supervisor,
    left: u64,
}

impl Supervisor for Rationed<'_> {
    fn allow(&mut self, spent: u64) -> Result<u64, Reason> {
        self.left = self.left.saturating_sub(spent);
        Some(self.supervisor.allow(spent)?.min(self.left))
            .filter(|&left| left > 0)
            .ok_or(Reason::Nodes)
    }
}

/// Passes on the limits but not the progress, which is not that of the problem.
struct Aside<'a> {
    supervisor: &'a mut dyn Supervisor,
    stopped: Option<Reason>,
}

impl Supervisor for Aside<'_> {
    fn allow(&mut self, spent: u64) -> Result<u64, Reason> {
        self.supervisor.allow(spent).inspect_err(|&reason| self.stopped = Some(reason))
    }
}
