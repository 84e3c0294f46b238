//! Moves forward and back: legal moves, perft and retractions.

use matein_core::board::retro::{self, RetroPosition, Search, Tests};
use matein_core::{Reason, Slot, board};

use crate::call::Output;
use crate::failure::Failure;
use crate::game::Game;
use crate::memory::{self, Bytes};
use crate::task::Task;
use crate::types::Outcome;
use crate::watch::Watch;

/// Where a list of legal moves ends. Only the plane has positions with more.
const MOST_MOVES: usize = 10_000;
/// Bounds the recursion. No deeper count could finish unless the moves are forced.
const DEEPEST_PERFT: u32 = 32;

fn for_each_move<G: Game>(
    game: &G,
    visit: impl FnMut(G::Move) -> Result<(), Reason>,
) -> Result<(), Reason> {
    let mut moves = game.moves();
    moves.by_ref().take(MOST_MOVES).try_for_each(visit)?;
    moves.next().map_or(Ok(()), |_| Err(Reason::Capacity))
}

pub(crate) fn moves<'a, G: Game>(
    task: Task<'a>,
    output: &mut Output<'_>,
) -> Result<Outcome, Failure<'a>> {
    let listed = for_each_move(&G::read(&task, &mut output.warning)?, |mv| {
        output.item(format_args!("{}", G::name(mv, task.chess960)));
        Ok(())
    });
    Ok(Outcome::NOTHING.listed(listed, 0))
}

pub(crate) fn perft<'a, G: Game>(
    task: Task<'a>,
    depth: u32,
    output: &mut Output<'_>,
) -> Result<Outcome, Failure<'a>> {
    if depth > DEEPEST_PERFT {
        return Err(Failure::Argument("perft goes to depth 32 at most"));
    }
    let (game, mut watch) = (G::read(&task, &mut output.warning)?, Watch::new(task.problem));
    let Some(below) = depth.checked_sub(1) else {
        output.count = 1;
        return Ok(Outcome::NOTHING);
    };
    let listed = for_each_move(&game, |mv| {
        let count = leaves(&game.after(mv), below, &mut watch)?;
        output.text.line(format_args!("{} {count}", G::name(mv, task.chess960)));
        output.count += count;
        Ok(())
    });
    Ok(Outcome::NOTHING.listed(listed, watch.nodes()))
}

fn leaves(game: &impl Game, depth: u32, watch: &mut Watch<'_>) -> Result<u64, Reason> {
    watch.go_on()?;
    let quick = game.quick_perft(depth);
    watch.add(quick.unwrap_or(0).max(1));
    let mut count = quick.unwrap_or(0);
    if quick.is_none() {
        for_each_move(game, |mv| leaves(&game.after(mv), depth - 1, watch).map(|n| count += n))?;
    }
    Ok(count)
}

pub(crate) fn retractions<'a>(
    task: Task<'a>,
    plies: u32,
    memory: &mut Bytes,
    output: &mut Output<'_>,
) -> Result<Outcome, Failure<'a>> {
    if !(1..=retro::MAX_PLIES).contains(&plies) {
        return Err(Failure::Argument("plies is not from 1 to 255"));
    }
    let game = board::Game::read(&task, &mut output.warning)?;
    let mut position = RetroPosition::new(*game.position());
    if task.chess960 {
        position = position.in_chess960();
    }
    if task.moves.trim_ascii().is_empty() {
        position = position.with_en_passant_of(task.position);
    }
    let mut search = Search::new(memory::fill(memory, &Slot::EMPTY), Tests::Validity);
    let mut watch = Watch::new(task.problem);
    let listed = position.retractions().try_for_each(|last| {
        if search.reject(&position, last, plies, &mut retro::polling(&mut watch))?.is_none() {
            output.item(format_args!("{last}"));
        }
        Ok(())
    });
    Ok(Outcome::NOTHING.listed(listed, search.nodes()))
}
