//! Play against a defence: the direct stalemate, selfmates and reflexmates.

use core::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use super::last_move::drop_quiet_moves;
use super::reach::Army;
use super::worker::{MOST_MOVES, Moves, Rule, Worker};
use super::{Aim, Play};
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
                Ok(!this.ends_play(next) && (plies < 4 || !this.attack(next, plies - 3)?))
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
    fn attack(&mut self, board: &Board, plies: u8) -> Result<bool, Reason> {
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
            if !self.must_end(board) && self.has_picture(board, plies)? {
                self.list(board, &mut moves);
                if plies == 2
                    && self.play == Play::SelfPlay
                    && self.aim == Aim::Mate
                    && self.uses(Rule::LastMove)
                {
                    drop_quiet_moves(cpu, board, &mut moves);
                }
                for &mv in &moves {
                    wins = wins || self.resist(&board.after(cpu, mv), plies - 1)?;
                }
            }
            entry.store(plies, wins, self.nodes - nodes);
            Ok(wins)
        })
    }

    /// False only if no stalemate can be set up in time. A mate nearly always can, and nearer to the
    /// end one defence refutes sooner.
    #[inline(never)]
    fn has_picture(&mut self, board: &Board, plies: u8) -> Result<bool, Reason> {
        if plies < 5 || self.aim == Aim::Mate || !self.uses(Rule::Picture) {
            return Ok(true);
        }
        let (hunter, moves) = self.hunt(board, plies);
        let Some(armies) = Army::both(board, hunter, moves) else { return Ok(true) };
        // The more that a cut would save, the longer it is looked for.
        Ok(!self.paint(&armies, 16 << plies.min(14), |_| Break(()))?)
    }

    /// Whether the defender, to move, cannot avoid the aim for `plies`.
    fn defend(&mut self, board: &Board, plies: u8) -> Result<bool, Reason> {
        outlined!(self.cpu, self.resist(board, plies))
    }

    #[inline(always)]
    fn resist(&mut self, board: &Board, plies: u8) -> Result<bool, Reason> {
        self.count_node()?;
        if self.play == Play::Direct && self.is_reached(board) || self.must_end(board) {
            return Ok(true);
        } else if plies == 0 || plies == 1 && self.play == Play::Reflex {
            return Ok(false);
        }
        let (cpu, killers) = (self.cpu, self.killers[usize::from(plies)]);
        if plies > 3 {
            return outlined!(cpu, self.resist_in_order(board, plies));
        }
        let mut tried = [Move::NONE; 2];
        for (index, mv) in killers.into_iter().enumerate() {
            if mv != Move::NONE && board.is_legal_ordinary(cpu, mv) {
                if self.holds(board, mv, plies)? {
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
                    let holds = outlined!(cpu, self.holds(board, mv, plies));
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

    /// Large subtrees repay a look at each defence. Those that leave the attacker few moves come first.
    #[inline(always)]
    fn resist_in_order(&mut self, board: &Board, plies: u8) -> Result<bool, Reason> {
        let (cpu, [killer, _], mut moves) =
            (self.cpu, self.killers[usize::from(plies)], Moves::new());
        self.list(board, &mut moves);
        let mut costs = ArrayVec::<u16, MOST_MOVES>::new();
        for &mv in &moves {
            let next = board.after(cpu, mv);
            let known = self.known(&self.entry(&next, plies - 1), plies - 1);
            if known == Some(false) && !self.ends_play(&next) {
                return Ok(false);
            }
            let weight = if mv == killer { 7 } else { 8 };
            costs.push(weight * next.count_moves(cpu) as u16);
        }
        self.nodes += moves.len() as u64;
        let has_move = !moves.is_empty();
        while let Some(best) = (0..costs.len()).min_by_key(|&index| costs[index]) {
            costs.swap_remove(best);
            let mv = moves.swap_remove(best);
            if self.holds(board, mv, plies)? {
                self.killers[usize::from(plies)][0] = mv;
                return Ok(false);
            }
        }
        Ok(has_move)
    }

    /// Whether a defence avoids the aim for `plies`.
    #[inline(always)]
    fn holds(&mut self, board: &Board, mv: Move, plies: u8) -> Result<bool, Reason> {
        let next = board.after(self.cpu, mv);
        Ok(!(self.ends_play(&next) || plies > 1 && self.attack(&next, plies - 1)?))
    }
}
