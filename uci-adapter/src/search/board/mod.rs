//! Searches on the 8×8 board, which give way to building endgame tables where those would pay.

mod closure;
mod longer_mate;
mod question;
mod run;
mod shares;
mod stock;

use matein_core::board::{self, Cache, Frame, Game, Prover};
use matein_core::{Goal, Query, Slot};

use super::{Finding, Searcher, Supervisor, both_sides, mating};
use crate::game::Move;
pub(crate) use closure::Closure;
use run::{Crew, Pause, Task};
use stock::Stock;
pub(super) use stock::wants_room;

/// Every search gets so many nodes before a table is thought of.
const FIRST_NODES: u64 = 1 << 15;

/// The cache, and what the endgame tables and the finder share.
pub(super) struct Memory<'m> {
    cache: Cache<'m>,
    stock: Stock<'m>,
    /// The first thread's, kept so that a short search need not wait for fresh pages.
    frames: Vec<Frame>,
}

impl<'m> Memory<'m> {
    /// The cache gets half, or little if it is to be `roomy` for tables.
    pub(super) fn new(slots: &'m mut [Slot], roomy: bool) -> Self {
        let (cache, rest) = slots.split_at_mut(slots.len() - stock::share(slots.len(), roomy));
        Self { cache: Cache::new(cache), stock: Stock::new(rest), frames: Vec::new() }
    }

    pub(super) fn searcher<'a>(
        &'a mut self,
        game: &'a Game,
        threads: u32,
        portable: bool,
    ) -> impl Searcher {
        let prover = Prover::new(&mut self.cache, game);
        let prover = if portable { prover.portable() } else { prover };
        Foreman { prover, game, stock: &mut self.stock, frames: &mut self.frames, threads }
    }
}

/// What works on the questions of a task, until they are done or a limit is met.
trait Worker {
    fn work<const N: usize>(
        &mut self,
        task: &Task<'_, N>,
        supervisor: &mut dyn Supervisor,
    ) -> Option<Pause>;

    /// Out of line, so that the searches are off the stack of a caller that recurses.
    #[inline(never)]
    fn answer<const N: usize>(
        &mut self,
        queries: [Query; N],
        open_ended: bool,
        first_moves: Option<&[Move]>,
        supervisor: &mut dyn Supervisor,
    ) -> [Finding; N] {
        let first_moves: Option<Vec<board::Move>> =
            first_moves.map(|moves| moves.iter().filter_map(|mv| mv.as_board()).collect());
        let task = Task::new(queries, open_ended, first_moves.as_deref());
        let pause = self.work(&task, supervisor);
        task.questions.map(|question| question.into_finding(pause))
    }
}

impl<W: Worker> Searcher for W {
    fn prove(
        &mut self,
        query: Query,
        first_moves: Option<&[Move]>,
        supervisor: &mut dyn Supervisor,
    ) -> Finding {
        let [finding] = self.answer([query], false, first_moves, supervisor);
        finding
    }

    fn prove_either(
        &mut self,
        queries: [Query; 2],
        first_moves: Option<&[Move]>,
        supervisor: &mut dyn Supervisor,
    ) -> [Finding; 2] {
        self.answer(queries, false, first_moves, supervisor)
    }

    fn seek(
        &mut self,
        query: Query,
        either: bool,
        first_moves: Option<&[Move]>,
        supervisor: &mut dyn Supervisor,
    ) -> Finding {
        if either {
            return mating(self.answer(both_sides(query), true, first_moves, supervisor));
        }
        let [finding] = self.answer([query], true, first_moves, supervisor);
        finding
    }
}

impl Worker for Crew<'_> {
    fn work<const N: usize>(
        &mut self,
        task: &Task<'_, N>,
        supervisor: &mut dyn Supervisor,
    ) -> Option<Pause> {
        self.run(task, u64::MAX, supervisor).err()
    }
}

/// Decides when to search and when to build.
struct Foreman<'a, 'm> {
    prover: Prover<'a>,
    game: &'a Game,
    stock: &'a mut Stock<'m>,
    frames: &'a mut Vec<Frame>,
    threads: u32,
}

impl Foreman<'_, '_> {
    fn search<const N: usize>(
        &mut self,
        task: &Task<'_, N>,
        quota: u64,
        supervisor: &mut dyn Supervisor,
    ) -> Result<(), Pause> {
        let (tables, scratch) = self.stock.split();
        let (prover, game) = (self.prover.tables(tables), self.game);
        Crew { prover, game, scratch, frames: self.frames, threads: self.threads }
            .run(task, quota, supervisor)
    }
}

impl Worker for Foreman<'_, '_> {
    fn work<const N: usize>(
        &mut self,
        task: &Task<'_, N>,
        supervisor: &mut dyn Supervisor,
    ) -> Option<Pause> {
        let position = self.game.position();
        let mut may_build =
            task.questions[0].query.goal == Goal::Mate && self.stock.serves(position);
        let mut is_first = true;
        while may_build {
            match self.search(task, FIRST_NODES, supervisor) {
                Err(Pause::Quota) => {}
                ended => return ended.err(),
            }
            let open = task.questions.iter().filter(|question| !question.is_done());
            let attackers = open.map(|question| question.query.attacker).collect();
            let Some(order) = self.stock.order(position, attackers, is_first) else { break };
            let quota = self.stock.patience(&order);
            if quota > 0 {
                let before = task.nodes();
                let outcome = self.search(task, quota, supervisor);
                self.stock.waited += task.nodes() - before;
                if outcome != Err(Pause::Quota) {
                    return outcome.err();
                }
            }
            match self.stock.build(&order, self.threads, supervisor) {
                Ok(is_built) => (may_build, is_first) = (is_built, false),
                Err(reason) => return Some(Pause::Limit(reason)),
            }
        }
        self.search(task, u64::MAX, supervisor).err()
    }
}
