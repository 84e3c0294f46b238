//! Answers `go perft`.

use anyhow::{Context, Result, bail, ensure};
use matein::{Game, Move, Reason};

use super::control::Control;
use super::output::{complain, say};

/// Bounds the recursion. No count of this depth could finish unless the moves are forced.
const MAX_DEPTH: u32 = 64;
/// On 8×8, counting so deep takes no more than about a millisecond.
const QUICK_DEPTH: u32 = 3;
/// The nodes between two looks at the clock and the input.
const SLICE: u64 = 2048;

/// Prints the count under each first move, then the total. A count that was cut short is an error.
pub(super) fn divide(game: &Game, depth: u32, first_moves: Vec<Move>, control: &mut Control<'_>) {
    let chess960 = control.chess960;
    let mut counter = Counter { control, nodes: 0, next_look: SLICE };
    let total = || {
        ensure!(depth <= MAX_DEPTH, "perft goes to depth {MAX_DEPTH} at most");
        let Some(below) = depth.checked_sub(1) else { return Ok(1) };
        let mut total = 0;
        for mv in if first_moves.is_empty() { all_moves(game)? } else { first_moves } {
            let count = counter.count(&game.after(mv)?, below)?;
            say(format_args!("{}: {count}", mv.uci(chess960)));
            total += count;
        }
        Ok(total)
    };
    match total() {
        Ok(total) => say(format_args!("\nNodes searched: {total}")),
        Err(error) => complain(&error),
    }
}

struct Counter<'a, 'c> {
    control: &'a mut Control<'c>,
    nodes: u64,
    next_look: u64,
}

impl Counter<'_, '_> {
    fn count(&mut self, game: &Game, depth: u32) -> Result<u64> {
        let quick = match game.as_board() {
            Some(game) if depth <= QUICK_DEPTH => Some(game.position().perft(depth)),
            _ => (depth == 0).then_some(1),
        };
        if let Some(reason) = self.spend(quick.unwrap_or(0)) {
            bail!("perft was cut short ({reason})");
        }
        if let Some(count) = quick {
            return Ok(count);
        }
        all_moves(game)?.into_iter().map(|mv| self.count(&game.after(mv)?, depth - 1)).sum()
    }

    fn spend(&mut self, nodes: u64) -> Option<Reason> {
        self.nodes += nodes;
        if self.control.node_limit.is_some_and(|limit| self.nodes >= limit) {
            return Some(Reason::Nodes);
        }
        if self.nodes < self.next_look {
            return None;
        }
        self.next_look = self.nodes + SLICE;
        self.control.interruption()
    }
}

fn all_moves(game: &Game) -> Result<Vec<Move>> {
    game.legal_moves()
        .context("perft cannot list the moves of a slider on an open or very long ray")
}
