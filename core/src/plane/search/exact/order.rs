//! All moves of a side, the promising ones first. The order decides only how long a search takes.

use crate::Role;
use crate::plane::geometry::{self, STEPS, Vector};
use crate::plane::search::MAX_MOVES;
use crate::plane::search::board::{Kind, Man, Side, Step};
use crate::plane::search::cover;
use crate::plane::search::{Exit, Failure, Node, Search};

/// The distance within which a leaper makes a square less attractive to the other king.
const NEARBY: i64 = 8;

/// For each number of moves left, whether the attacker has won one of its last few nodes.
///
/// Trying likely mates ahead of their turn pays only then: in a refutation it is work done twice.
pub(in crate::plane::search) struct Hopes([u8; MAX_MOVES as usize + 1]);

impl Hopes {
    pub(in crate::plane::search) const fn new() -> Self {
        Self([1; MAX_MOVES as usize + 1])
    }

    pub(super) const fn are_high(&self, moves: u32) -> bool {
        self.0[moves as usize] > 0
    }

    pub(super) const fn note(&mut self, moves: u32, won: bool) {
        let hope = &mut self.0[moves as usize];
        *hope = if won { 8 } else { hope.saturating_sub(1) };
    }
}

impl Search<'_> {
    pub(in crate::plane::search) fn all_moves(&mut self, node: &mut Node) -> Failure {
        let side = self.board.turn;
        let defending_king = self.board.king(side).filter(|_| side == Side::Defender);
        // Against a last move almost anything holds, and a step of the king gives the widest guard.
        let (early, late) =
            if node.moves > 1 { (None, defending_king) } else { (defending_king, None) };
        early.map_or(Ok(()), |king| self.king_steps(node, king))?;
        self.captures(node)?;
        if side == Side::Defender || node.only.is_some() || self.hopes.are_high(node.moves) {
            self.checks(node)?;
        }
        late.map_or(Ok(()), |king| self.king_steps(node, king))?;
        let remembers = self.may_remember(node);
        for man in self.board.indices(side) {
            if !self.board[man].alive || Some(man) == defending_king {
                continue;
            }
            if remembers {
                self.remembered_moves(node, man)?;
            } else {
                self.quiet_moves(node, man)?;
            }
        }
        self.no_other_captures();
        Ok(())
    }

    /// The quiet move of a man to a fixed square, if the sample has it.
    pub(super) fn quiet_step(&self, man: usize, to: Vector) -> Option<Step> {
        let (board, mover) = (&self.board, &self.board[man]);
        let reaches = match geometry::quiet_leaps(mover.piece) {
            [] => board.attacks(mover, to),
            leaps => leaps.contains(&(to - mover.at)),
        };
        let step = Step { man, to, kind: Kind::Place };
        (reaches && to.square().in_range() && board.occupant(to).is_none()).then_some(step)
    }

    /// The quiet slide, if it checks, along one of a man's lines onto one through the other king.
    /// `crossing` numbers the pairs of lines.
    pub(super) fn checking_slide(&self, index: usize, crossing: usize) -> Option<Step> {
        let (board, man) = (&self.board, self.board[index]);
        let (king, lines) = (board[board.king(!board.turn)?].at, geometry::lines(man.piece.role));
        let (line, onto) = (lines[crossing / lines.len()], lines[crossing % lines.len()]);
        let to = man.at + line * man.at.steps_to_line(line, king, onto)?;
        if !to.square().in_range() || !board.attacks(&Man { at: to, ..man }, king) {
            return None;
        }
        let kind = Kind::Slide(board.variable_for(index).ok()?);
        self.quiet_step(index, to).map(|step| Step { kind, ..step })
    }

    /// [`last_moves`](Self::last_moves), after the mate that has just served in another position.
    pub(in crate::plane::search) fn mates(&mut self, node: &mut Node) -> Failure {
        let again = self.last_mate.take().and_then(|(man, to)| self.step_onto(man, to));
        let outcome = again.map_or(Ok(()), |step| self.attempt(node, step));
        let outcome = outcome.and_then(|()| self.last_moves(node));
        if let (Err(Exit::Success), Some(step)) = (&outcome, node.legal) {
            self.last_mate = Some((step.man, step.to));
        }
        outcome
    }

    /// The move of an attacker to a square, if the sample has it.
    fn step_onto(&self, man: usize, to: Vector) -> Option<Step> {
        let (board, mover) = (&self.board, Some(&self.board[man]).filter(|mover| mover.alive)?);
        let Some(victim) = board.occupant(to) else {
            let step = self.quiet_step(man, to)?;
            if !mover.is_slider() {
                return Some(step);
            }
            return Some(Step { kind: Kind::Slide(board.variable_for(man).ok()?), ..step });
        };
        let captures = board.indices(Side::Defender).contains(&victim) && board.attacks(mover, to);
        captures.then_some(Step { man, to, kind: Kind::Capture(victim as u8) })
    }

    /// The captures that the sample has, of the strongest men first.
    fn captures(&mut self, node: &mut Node) -> Failure {
        let side = self.board.turn;
        for victim in self.board.indices(!side) {
            let (to, kind) = (self.board[victim].at, Kind::Capture(victim as u8));
            if !self.board[victim].alive || self.board[victim].piece.role == Role::King {
                continue;
            }
            for man in self.board.indices(side).rev() {
                if self.board[man].alive && self.board.attacks(&self.board[man], to) {
                    self.refute(node, Step { man, to, kind })?;
                }
            }
        }
        Ok(())
    }

    /// Keeps impossible the captures that the sample does not have.
    fn no_other_captures(&mut self) {
        let (guard, _, board) = self.guards();
        if !board.has_free_men() {
            return;
        }
        for victim in board.side(!board.turn).filter(|victim| victim.piece.role != Role::King) {
            for man in board.side(board.turn).filter(|man| !board.attacks(man, victim.at)) {
                guard.misses(board, man, victim.point());
            }
        }
    }

    /// Tries the slides that give check, ahead of the sweeps that cover them.
    fn checks(&mut self, node: &mut Node) -> Failure {
        for index in self.board.indices(self.board.turn) {
            let Man { piece, alive, .. } = self.board[index];
            for crossing in (0..geometry::lines(piece.role).len().pow(2)).filter(|_| alive) {
                if let Some(step) = self.checking_slide(index, crossing) {
                    self.attempt(node, step)?;
                }
            }
        }
        Ok(())
    }

    /// The king's quiet moves, first one that is known to hold, then those with the most room.
    pub(super) fn king_steps(&mut self, node: &mut Node, king: usize) -> Failure {
        let mut steps = self.steps_by_room(king, node.moves);
        if self.board.turn == Side::Defender && node.moves > 1 {
            let holds = |&step: &u8| self.known_to_hold(king, STEPS[usize::from(step)], node.moves);
            let place = steps.iter().position(holds).unwrap_or(0);
            steps.swap(0, place);
        }
        for step in steps {
            self.leap(node, king, self.board[king].at + STEPS[usize::from(step)])?;
        }
        Ok(())
    }

    /// Whether the cache says that a step of the defending king prevents the mate.
    fn known_to_hold(&mut self, king: usize, offset: Vector, moves: u32) -> bool {
        let step = Step { man: king, to: self.board[king].at + offset, kind: Kind::Place };
        if self.board.occupant(step.to).is_some() {
            return false;
        }
        let (question, undo) = (self.question(moves), self.board.make(step));
        let child = &mut self.guards[Side::Attacker as usize];
        child.clear();
        let holds = self.board.checker(Side::Defender).is_none()
            && self.cache.find(&self.board, question, child) == Some(false);
        self.board.unmake(step, &undo);
        holds
    }

    #[inline(never)]
    fn steps_by_room(&self, king: usize, moves: u32) -> [u8; 8] {
        let (board, from) = (&self.board, self.board[king].at);
        let (mut closed, mut costs) = ([0; 8], [0; 8]);
        for man in board.side(!board.turn).filter(|_| moves > 0) {
            let offset = man.at - from;
            if cover::may_cover_after_a_step(man.piece.role, offset) {
                for (closed, &step) in closed.iter_mut().zip(&STEPS) {
                    *closed |= cover::covered(man.piece, offset - step);
                }
            }
            if !man.is_slider() && offset.length() <= NEARBY {
                for (cost, &step) in costs.iter_mut().zip(&STEPS) {
                    *cost += (NEARBY - (offset - step).length()).max(0) as u32;
                }
            }
        }
        // Each step's index rides in the low bits of its cost.
        let mut ranked = [0; 8];
        for index in 0..8 {
            let entry = (costs[index] + 2 * closed[index].count_ones()) << 3 | index as u32;
            let mut place = index;
            while place > 0 && ranked[place - 1] > entry {
                ranked[place] = ranked[place - 1];
                place -= 1;
            }
            ranked[place] = entry;
        }
        ranked.map(|entry| entry as u8 & 7)
    }
}
