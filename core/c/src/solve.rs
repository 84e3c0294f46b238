//! One search on each board.

use core::ops::Deref;

use matein_core::board::{self, Cache, Frame, Prover};
use matein_core::{Query, Slot, Verdict, plane};

use crate::call::Output;
use crate::failure::Failure;
use crate::game::Game;
use crate::memory::{self, Bytes};
use crate::task::Task;
use crate::types::Outcome;
use crate::watch::Watch;

pub(crate) type Move<'a, W> = <<W as Workspace<'a>>::Game as Game>::Move;

/// The caller's memory, laid out for the searches of one board.
pub(crate) trait Workspace<'a>: Sized {
    type Game: Game;

    fn new(task: &mut Task<'a>, memory: &'a mut Bytes) -> Result<Self, Failure<'static>>;

    /// The root moves, in a list of the length that suits this board.
    fn root_moves(
        game: &Self::Game,
        task: &Task<'a>,
    ) -> Result<impl Deref<Target = [Move<'a, Self>]> + use<'a, Self>, Failure<'a>>;

    /// Searches, and passes the main line of a win to `line`.
    fn solve(
        &mut self,
        game: &Self::Game,
        query: Query,
        root_moves: &[Move<'a, Self>],
        watch: &mut Watch<'_>,
        line: impl FnMut(Move<'a, Self>),
    ) -> Verdict;
}

pub(crate) fn solve<'a, W: Workspace<'a>>(
    mut task: Task<'a>,
    memory: &'a mut Bytes,
    output: &mut Output<'_>,
) -> Result<Outcome, Failure<'a>> {
    let game = W::Game::read(&task, &mut output.warning)?;
    let (query, root_moves) = (task.query(game.mover())?, W::root_moves(&game, &task)?);
    let (mut workspace, mut watch) = (W::new(&mut task, memory)?, Watch::new(task.problem));
    let verdict = workspace.solve(&game, query, &root_moves, &mut watch, |mv| {
        output.text.push(&W::Game::name(mv, task.chess960));
        output.count += 1;
    });
    Ok(Outcome::new(verdict, watch.nodes()))
}

/// Not `board::solve`, whose cache lasts for one search.
pub(crate) struct OnBoard<'a> {
    frames: &'a mut [Frame],
    #[cfg(not(target_os = "none"))]
    scratch: &'a mut [Slot],
    /// It has no slots if the caller keeps a cache.
    own: Cache<'a>,
    kept: Option<&'a mut Cache<'a>>,
}

impl<'a> Workspace<'a> for OnBoard<'a> {
    type Game = board::Game;

    fn new(task: &mut Task<'a>, memory: &'a mut Bytes) -> Result<Self, Failure<'static>> {
        let needed = memory::for_board(task.problem.within);
        memory::require(needed, memory)?;
        let (frames, slots) = memory.split_at_mut(needed);
        let (slots, kept) = (memory::fill(slots, &Slot::EMPTY), task.cache.take());
        #[cfg(not(target_os = "none"))]
        let (slots, scratch) = slots.split_at_mut(if kept.is_some() { 0 } else { slots.len() / 2 });
        Ok(Self {
            frames: memory::fill(frames, &Frame::EMPTY),
            #[cfg(not(target_os = "none"))]
            scratch,
            own: Cache::new(slots),
            kept,
        })
    }

    fn root_moves(
        game: &board::Game,
        task: &Task<'a>,
    ) -> Result<impl Deref<Target = [board::Move]> + use<'a>, Failure<'a>> {
        game.root_moves::<256>(task)
    }

    fn solve(
        &mut self,
        game: &board::Game,
        query: Query,
        root_moves: &[board::Move],
        watch: &mut Watch<'_>,
        line: impl FnMut(board::Move),
    ) -> Verdict {
        let cache = self.kept.as_deref_mut().unwrap_or(&mut self.own);
        let search = Prover::new(cache, game).search(query, self.frames);
        #[cfg(not(target_os = "none"))]
        let search = search.finder(self.scratch);
        let mut search = search.root_moves(root_moves);
        let verdict = search.run(watch);
        watch.add(search.nodes());
        if verdict.mate().is_some() {
            search.line().for_each(line);
        }
        verdict
    }
}

pub(crate) struct OnPlane<'a>(pub(crate) &'a mut [Slot]);

impl<'a> Workspace<'a> for OnPlane<'a> {
    type Game = plane::Position;

    fn new(task: &mut Task<'a>, memory: &'a mut Bytes) -> Result<Self, Failure<'static>> {
        memory::require(memory::for_plane(task.problem.within), memory)?;
        Ok(Self(memory::fill(memory, &Slot::EMPTY)))
    }

    fn root_moves(
        game: &plane::Position,
        task: &Task<'a>,
    ) -> Result<impl Deref<Target = [plane::Move]> + use<'a>, Failure<'a>> {
        // These moves are large, and a microcontroller's stack is small.
        game.root_moves::<{ if cfg!(target_os = "none") { 16 } else { 256 } }>(task)
    }

    fn solve(
        &mut self,
        game: &plane::Position,
        query: Query,
        root_moves: &[plane::Move],
        watch: &mut Watch<'_>,
        line: impl FnMut(plane::Move),
    ) -> Verdict {
        let solution = plane::solve(game, query, root_moves, self.0, watch);
        watch.add(solution.nodes());
        if solution.verdict().mate().is_some() {
            solution.line().iter().copied().for_each(line);
        }
        solution.verdict()
    }
}
