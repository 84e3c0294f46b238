//! One search on each geometry.

use matein_core::board::{self, Cache, Frame, Game, Prover, Step};
use matein_core::{Reason, Slot, plane};

use crate::memory::{self, Bytes};
use crate::text::Text;
use crate::types::{Failure, Outcome, Problem};

/// The nodes between two calls of `should_stop`.
const SLICE: u64 = 1024;

/// A problem whose strings have been read.
pub(crate) struct Task<'a> {
    pub(crate) position: &'a str,
    pub(crate) moves: &'a str,
    pub(crate) problem: &'a Problem,
}

pub(crate) type Solver =
    for<'a> fn(&Task<'a>, &mut Bytes, &mut Text<'_>) -> Result<Outcome, Failure<'a>>;

impl Task<'_> {
    fn node_limit(&self) -> u64 {
        if self.problem.max_nodes == 0 { u64::MAX } else { self.problem.max_nodes }
    }

    fn interruption(&self, nodes: u64) -> Option<Reason> {
        if nodes >= self.node_limit() {
            return Some(Reason::Nodes);
        }
        let should_stop = self.problem.should_stop?;
        (should_stop(self.problem.context, nodes) != 0).then_some(Reason::Stop)
    }
}

fn require(needed: usize, memory: &Bytes) -> Result<(), Failure<'static>> {
    let lent = memory.len();
    if lent < needed { Err(Failure::Memory { needed, lent }) } else { Ok(()) }
}

pub(crate) fn on_board<'a>(
    task: &Task<'a>,
    memory: &mut Bytes,
    text: &mut Text<'_>,
) -> Result<Outcome, Failure<'a>> {
    let (position, _) = board::Position::from_fen(task.position).map_err(Failure::Fen)?;
    let mut game = Game::new(position);
    for word in task.moves.split_ascii_whitespace() {
        let played = game.position().parse_uci(word).and_then(|mv| game.play(mv));
        played.map_err(|error| Failure::BoardMove(word, error))?;
    }
    let query = task.problem.query(game.position().side_to_move())?;
    let needed = memory::for_board(query.moves);
    require(needed, memory)?;
    let (frames, slots) = memory.split_at_mut(needed);
    let (frames, slots) = (memory::fill(frames, &Frame::EMPTY), memory::fill(slots, &Slot::EMPTY));
    #[cfg(not(target_os = "none"))]
    let (slots, scratch) = slots.split_at_mut(slots.len() / 2);

    let mut cache = Cache::new(slots);
    let search = Prover::new(&mut cache, &game).search(query, frames);
    #[cfg(not(target_os = "none"))]
    let search = search.finder(scratch);
    let (mut search, mut reason) = (search, None);
    while reason.is_none()
        && search.step(SLICE.min(task.node_limit() - search.nodes())) != Step::Done
    {
        reason = task.interruption(search.nodes());
    }
    let verdict = search.verdict(reason.unwrap_or(Reason::Capacity));
    if verdict.mate().is_some() {
        search.line().for_each(|mv| text.push(&mv.uci(false)));
    }
    Ok(Outcome::new(verdict, search.nodes()))
}

pub(crate) fn on_plane<'a>(
    task: &Task<'a>,
    memory: &mut Bytes,
    text: &mut Text<'_>,
) -> Result<Outcome, Failure<'a>> {
    let mut position: plane::Position = task.position.parse().map_err(Failure::Icn)?;
    for word in task.moves.split_ascii_whitespace() {
        let mv = word.parse().map_err(|error| Failure::PlaneMoveText(word, error))?;
        position.play(mv).map_err(|error| Failure::PlaneMove(word, error))?;
    }
    let query = task.problem.query(position.side_to_move())?;
    require(memory::for_plane(query.moves), memory)?;
    let mut monitor = |nodes: u64| {
        let due = nodes.is_multiple_of(SLICE) || nodes >= task.node_limit();
        if due { task.interruption(nodes) } else { None }
    };
    let slots = memory::fill(memory, &Slot::EMPTY);
    let solution = plane::solve(&position, query, &[], slots, &mut monitor);
    if solution.verdict().mate().is_some() {
        solution.line().iter().for_each(|mv| text.push(mv));
    }
    Ok(Outcome::new(solution.verdict(), solution.nodes()))
}
