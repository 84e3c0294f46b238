//! Answers `go perft`.

use anyhow::{Context, Result, anyhow, ensure};

use super::control::Control;
use super::{complain, say};
use crate::geometry::Position;

/// Bounds the recursion. No count of this depth could finish unless the moves are forced.
const MAX_DEPTH: u32 = 64;

/// Prints the count under each first move, then the total. A count that was cut short is an error.
pub(super) fn divide<P: Position>(
    position: &P,
    depth: u32,
    search_moves: Option<Vec<P::Move>>,
    chess960: bool,
    control: &mut Control<'_>,
) {
    let total = || {
        ensure!(depth <= MAX_DEPTH, "perft goes to depth {MAX_DEPTH} at most");
        let Some(below) = depth.checked_sub(1) else { return Ok(1) };
        let mut total = 0;
        for mv in search_moves.map_or_else(|| all_moves(position), Ok)? {
            let count = count(&position.after(mv), below, control)?;
            say(format_args!("{}: {count}", P::write_move(mv, chess960)));
            total += count;
        }
        Ok(total)
    };
    match total() {
        Ok(total) => say(format_args!("\nNodes searched: {total}")),
        Err(error) => complain(&error),
    }
}

fn count<P: Position>(position: &P, depth: u32, control: &mut Control<'_>) -> Result<u64> {
    let quick = position.quick_perft(depth);
    let allowed = control.allow(quick.unwrap_or(0));
    allowed.map_err(|reason| anyhow!("perft was cut short ({reason})"))?;
    quick.map_or_else(
        || {
            let moves = all_moves(position)?.into_iter();
            moves.map(|mv| count(&position.after(mv), depth - 1, control)).sum()
        },
        Ok,
    )
}

fn all_moves<P: Position>(position: &P) -> Result<Vec<P::Move>> {
    position
        .legal_moves()
        .context("perft cannot list the moves of a slider on an open or very long ray")
}
