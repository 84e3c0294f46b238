//! Helpplay: every line in which the two sides reach the aim together.
//!
//! Each search reports the solutions of just its plies, and tells whether there is one of that
//! length or shorter. So a failure also holds for a position that is reached with less time.

use super::Play;
use super::picture::Ends;
use super::worker::{Moves, Worker};
use crate::Reason;
use crate::board::Move;
use crate::board::cpu::{Cpu, outlined};
use crate::board::state::Board;

impl<C: Cpu> Worker<'_, C> {
    /// Reports the solutions of just `plies` that begin with `first`.
    pub(super) fn help_from(
        &mut self,
        board: &Board,
        first: Move,
        plies: u8,
    ) -> Result<(), Reason> {
        if plies > 1 {
            self.help_by(&board.after_cold(first), first, plies - 1, Ends::ANY)?;
        } else if self.reaches(board, first) {
            (self.found)(&[first]);
        }
        Ok(())
    }

    /// Goes on from `board`, which `mv` has led to.
    #[inline(always)]
    fn help_by(&mut self, board: &Board, mv: Move, plies: u8, ends: Ends) -> Result<bool, Reason> {
        self.count_node()?;
        self.line.push(mv);
        let solved = if plies == 1 { self.finish(board) } else { self.help(board, plies, ends)? };
        self.line.pop();
        Ok(solved)
    }

    #[inline(always)]
    fn finish(&mut self, board: &Board) -> bool {
        let ends = self.ending(board).is_some();
        if ends {
            self.report_endings(board);
        }
        ends
    }

    #[cold]
    fn report_endings(&mut self, board: &Board) {
        let mut moves = Moves::new();
        self.list(board, &mut moves);
        for mv in moves {
            if self.reaches(board, mv) {
                self.line.push(mv);
                (self.found)(&self.line);
                self.line.pop();
            }
        }
    }

    fn help(&mut self, board: &Board, plies: u8, ends: Ends) -> Result<bool, Reason> {
        let cpu = self.cpu;
        outlined!(cpu, {
            let entry = self.entry(board, plies);
            if self.known(&entry, plies) == Some(false) {
                return Ok(false);
            }
            let nodes = self.nodes;
            let solved = match self.narrow(ends, board, plies) {
                Some(ends) => self.branch(board, plies, ends)?,
                None => false,
            };
            if !solved {
                entry.store(plies, false, self.nodes - nodes);
            }
            Ok(solved)
        })
    }

    /// In a series, the side that ends it is to move in `board`, and passes until the last ply.
    #[inline(always)]
    fn branch(&mut self, board: &Board, plies: u8, ends: Ends) -> Result<bool, Reason> {
        let (cpu, mut board, mut moves, mut solved) = (self.cpu, *board, Moves::new(), false);
        if self.play == Play::SeriesHelp {
            solved = self.ending(&board).is_some();
            if board.checkers(cpu) != 0 {
                return Ok(solved);
            }
            board = board.passed();
        }
        self.list(&board, &mut moves);
        if moves.is_empty() && self.play == Play::Help {
            return Ok(plies.is_multiple_of(2) && self.is_reached(&board));
        }
        for &mv in moves.iter().filter(|_| plies > 2) {
            self.entry(&board.after(cpu, mv), plies - 1).prefetch();
        }
        for &mv in &moves {
            solved |= self.help_by(&board.after(cpu, mv), mv, plies - 1, ends)?;
        }
        Ok(solved)
    }
}
