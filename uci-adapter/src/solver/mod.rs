//! The solver: owned memory and threads, and every question that can be put to them.

mod answer;
mod pool;
mod stipulated;

use std::fmt;

use matein_core::board::retro::RetroPosition;

use crate::analysis::{self, Analysis, Request};
use crate::error::Error;
use crate::game::Game;
use crate::limits::{Limits, Meter};
use crate::retro;
use crate::search::{self, Workspace};
pub use answer::{Answer, Question};
pub use pool::{Pending, Pool};

/// Memory and threads for searches. What it has proven speeds up later calls about the same board.
///
/// A search takes the memory given and at most 16 MiB more. A tree and a proof may each take as
/// much again as was given, or 16 MiB if that is more; beyond that they end in
/// [`Reason::Capacity`](crate::Reason::Capacity).
pub struct Solver {
    workspace: Workspace,
}

impl Solver {
    /// The most MiB that a solver takes.
    pub const MAX_MEGABYTES: u32 = search::MAX_MEGABYTES;
    /// The most threads that a solver runs.
    pub const MAX_THREADS: u32 = search::MAX_THREADS;

    /// A solver with so many MiB, which searches on the calling thread.
    ///
    /// # Errors
    /// If the system refuses the memory.
    pub fn new(megabytes: u32) -> Result<Self, Error> {
        Self::with_threads(megabytes, 1)
    }

    /// A solver that puts several threads on each question, the calling one included. It runs
    /// fewer if they would crowd the cores or the memory.
    ///
    /// # Errors
    /// If the system refuses the memory.
    pub fn with_threads(megabytes: u32, threads: u32) -> Result<Self, Error> {
        let threads = search::affordable(threads, megabytes);
        let slots = search::allocate(megabytes, threads, 1)?.pop().unwrap_or_default();
        Ok(Self { workspace: Workspace::new(slots, threads) })
    }

    /// Does without the large tables and the CPU's special instructions. The nodes are the same.
    pub fn set_portable(&mut self, portable: bool) {
        self.workspace.portable = portable;
    }

    /// Forgets what was proven.
    pub fn clear(&mut self) {
        self.workspace.clear();
    }

    /// Answers a [`Query`](crate::Query), a [`Stipulation`](crate::Stipulation), or a
    /// [`Question`] that asks for more.
    ///
    /// # Errors
    /// If the question cannot be put about this game. That shows before any search.
    pub fn solve(
        &mut self,
        game: &Game,
        question: impl Into<Question>,
        limits: Limits<'_>,
    ) -> Result<Answer, Error> {
        answer::find(game, &question.into(), &mut self.workspace, &mut Meter::new(limits))
    }

    /// Ranks the first moves as an engine does, mate or no mate.
    ///
    /// # Errors
    /// If the request cannot be made about this game. That shows before any search.
    pub fn analyse(
        &mut self,
        game: &Game,
        request: &Request,
        limits: Limits<'_>,
    ) -> Result<Analysis, Error> {
        analysis::analyse(game, request, &mut self.workspace, &mut Meter::new(limits))
    }

    /// Finds the moves that can have led to a position, and what follows from them.
    ///
    /// # Errors
    /// If the plies are not from 1 to [`retro::MAX_PLIES`].
    pub fn retro(
        &mut self,
        position: &RetroPosition,
        question: retro::Question,
        limits: Limits<'_>,
    ) -> Result<retro::Analysis, Error> {
        retro::analyse(*position, question, &mut self.workspace, &mut Meter::new(limits))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Workspace { bytes, threads, .. } = &self.workspace;
        let mut fields = f.debug_struct("Solver");
        fields.field("bytes", bytes).field("threads", threads).finish_non_exhaustive()
    }
}
