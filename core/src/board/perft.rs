//! Counting the leaves of the tree of legal moves.

use core::ops::ControlFlow::Continue;

use super::cpu::{Cpu, Portable, Tuned, outlined};
use super::{Position, state::Board};

impl Position {
    /// The number of legal move sequences of exactly `depth` plies. Draws do not end a sequence.
    ///
    /// It recurses once for each ply.
    pub fn perft(&self, depth: u32) -> u64 {
        match (depth, Tuned::detect()) {
            (0, _) => 1,
            (_, Some(cpu)) => leaves(cpu, &self.board, depth),
            (_, None) => leaves(Portable, &self.board, depth),
        }
    }
}

fn leaves(cpu: impl Cpu, board: &Board, depth: u32) -> u64 {
    if depth == 1 {
        return board.count_moves(cpu).into();
    }
    outlined!(cpu, {
        let mut total = 0;
        let _ = board.generate(cpu, &mut |mv| {
            total += outlined!(cpu, leaves(cpu, &board.after(cpu, mv), depth - 1));
            Continue(())
        });
        total
    })
}
