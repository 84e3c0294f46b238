//! Play against a defence: the direct stalemate, selfmates and reflexmates.

use core::ops::ControlFlow::{Break, Continue};

use super::Play;
use super::picture::Ends;
use super::worker::{Moves, Worker};
use crate::Reason;
use crate::board::Move;
use crate::board::cpu::{Cpu, outlined};
use crate::board::state::Board;

impl<C: Cpu> Worker<'_, C> {
    /// Reports the main line, if `first` forces the aim within `plies`.
    pub(super) fn force_from(
        &mut self,
        board: &Board,
        first: Move,
        plies: u8,
    ) -> Result<(), Reason> {
        let next = board.after_cold(first);
        if !self.must_end(board) && self.defend(&next, plies - 1)? {
            self.line.push(first);
            self.complete_line(next, plies - 1)?;
            (self.found)(&self.line);
        }
        Ok(())
    }

    /// Adds the longest defence and the fastest attack, from a lost position of the defender.
    fn complete_line(&mut self, mut board: Board, mut plies: u8) -> Result<(), Reason> {
        loop {
            while plies >= 2 && self.defend(&board, plies - 2)? {
                plies -= 2;
            }
            if plies <= 1 {
                let last = self.ending(&board).filter(|_| plies == 1);
                self.line.extend(last);
                return Ok(());
            }
            // No shorter play is forced, so some defence makes the attacker need every move.
            board = self.extend_line(&board, |this, next| {
                Ok(!this.ends_play(next)
                    && (plies < 4 || !this.attack(next, plies - 3, Ends::ANY)?))
            })?;
            plies -= 2;
            board = self.extend_line(&board, |this, next| this.defend(next, plies))?;
        }
    }

    fn extend_line(
        &mut self,
        board: &Board,
        mut fits: impl FnMut(&mut Self, &Board) -> Result<bool, Reason>,
    ) -> Result<Board, Reason> {
        let mut moves = Moves::new();
        self.list(board, &mut moves);
        for mv in moves {
            let next = board.after_cold(mv);
            if fits(self, &next)? {
                self.line.push(mv);
                return Ok(next);
            }
        }
        unreachable!("the position's value is proven")
    }

    /// Whether the rule of reflex play makes the side to move reach the aim.
    #[inline(always)]
    fn must_end(&mut self, board: &Board) -> bool {
        self.play == Play::Reflex && self.ending(board).is_some()
    }

    /// Whether the defender's last move has done what the attacker wants.
    #[inline(always)]
    fn ends_play(&self, board: &Board) -> bool {
        self.play != Play::Direct && self.is_reached(board)
    }

    /// Whether the attacker, to move, forces the aim within `plies`.
    fn attack(&mut self, board: &Board, plies: u8, ends: Ends) -> Result<bool, Reason> {
        self.count_node()?;
        let cpu = self.cpu;
        outlined!(cpu, {
            if plies == 1 {
                return Ok(self.ending(board).is_some());
            }
            let entry = self.entry(board, plies);
            if let Some(known) = self.known(&entry, plies) {
                return Ok(known);
            }
            let (mut moves, nodes, mut wins) = (Moves::new(), self.nodes, false);
            // Nearer to the end, one defence refutes sooner than a picture does.
            let ends = if plies < 5 { Some(ends) } else { self.narrow(ends, board, plies) };
            if let Some(ends) = ends.filter(|_| !self.must_end(board)) {
                self.list(board, &mut moves);
                for &mv in &moves {
                    wins = wins || self.resist(&board.after(cpu, mv), plies - 1, ends)?;
                }
            }
            entry.store(plies, wins, self.nodes - nodes);
            Ok(wins)
        })
    }

    /// Whether the defender, to move, cannot avoid the aim for `plies`.
    fn defend(&mut self, board: &Board, plies: u8) -> Result<bool, Reason> {
        outlined!(self.cpu, self.resist(board, plies, Ends::ANY))
    }

    #[inline(always)]
    fn resist(&mut self, board: &Board, plies: u8, ends: Ends) -> Result<bool, Reason> {
        self.count_node()?;
        if self.play == Play::Direct && self.is_reached(board) || self.must_end(board) {
            return Ok(true);
        } else if plies == 0 || plies == 1 && self.play == Play::Reflex {
            return Ok(false);
        }
        let (cpu, killers) = (self.cpu, self.killers[usize::from(plies)]);
        let mut tried = [Move::NONE; 2];
        for (index, mv) in killers.into_iter().enumerate() {
            if mv != Move::NONE && board.is_legal_ordinary(cpu, mv) {
                if self.holds(board, mv, plies, ends)? {
                    self.killers[usize::from(plies)].swap(0, index);
                    return Ok(false);
                }
                tried[index] = mv;
            }
        }
        let (mut has_move, mut holding) = (false, Ok(None));
        _ = outlined!(cpu, {
            board.generate(cpu, &mut |mv| {
                has_move = true;
                if !tried.contains(&mv) {
                    let holds = outlined!(cpu, self.holds(board, mv, plies, ends));
                    holding = holds.map(|holds| holds.then_some(mv));
                }
                if holding == Ok(None) { Continue(()) } else { Break(()) }
            })
        });
        let Some(mv) = holding? else { return Ok(has_move) };
        if !mv.kind().special() && !mv.kind().promotes() {
            self.killers[usize::from(plies)] = [mv, killers[0]];
        }
        Ok(false)
    }

    /// Whether a defence avoids the aim for `plies`.
    #[inline(always)]
    fn holds(&mut self, board: &Board, mv: Move, plies: u8, ends: Ends) -> Result<bool, Reason> {
        let next = board.after(self.cpu, mv);
        Ok(!(self.ends_play(&next) || plies > 1 && self.attack(&next, plies - 1, ends)?))
    }
}
