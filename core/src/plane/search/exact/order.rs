//! All moves of a side, the promising ones first. The order decides only how long a search takes.

use crate::plane::geometry::{STEPS, Vector};
use crate::plane::movement::{FAIRY, Movement};
use crate::plane::search::MAX_MOVES;
use crate::plane::search::board::{Kind, Side, Step};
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

/// Each line of a slider, with each as the one on which it might check.
pub(super) fn pairs_of_lines(movement: Movement) -> impl Iterator<Item = [Vector; 2]> {
    movement.lines().flat_map(move |line| movement.lines().map(move |onto| [line, onto]))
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

    /// The quiet leap of a man to a square, if the sample has it.
    pub(super) fn quiet_leap(&self, man: usize, to: Vector) -> Option<Step> {
        let (board, mover) = (&self.board, &self.board[man]);
        let reaches = mover.movement().moves_by_leap(to - mover.at) && board.lets_leap(mover, to);
        (reaches && board.in_range(to) && board.occupant(to).is_none())
            .then(|| board.leap_to(man, to))
    }

    /// The quiet slide of a man to a square, if the sample has it.
    fn quiet_slide(&self, man: usize, to: Vector) -> Option<Step> {
        let (board, offset) = (&self.board, to - self.board[man].at);
        let ray = board[man].movement().ray_to(offset)?;
        let is_open = board.is_clear(board[man].at, ray, offset) && board.occupant(to).is_none();
        Some(Step { man, to, kind: Kind::Slide(board.variable_for(man).ok().filter(|_| is_open)?) })
    }

    /// The quiet slide, if it checks, along one of a man's lines onto one through the other king.
    pub(super) fn checking_slide(&self, index: usize, [line, onto]: [Vector; 2]) -> Option<Step> {
        let (board, man) = (&self.board, self.board[index]);
        let king = board[board.king(!board.turn)?].at;
        let to = man.at.advanced(line, man.at.steps_to_line(line, king, onto)?)?;
        if !board.in_range(to) || !board.attacks(&man.on(to), king) {
            return None;
        }
        self.quiet_slide(index, to)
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
            return self.quiet_slide(man, to).or_else(|| self.quiet_leap(man, to));
        };
        let captures = board.prey(Side::Attacker).contains(&victim) && board.attacks(mover, to);
        captures.then_some(Step { man, to, kind: Kind::Capture(victim as u8) })
    }

    /// The captures that the sample has, of the strongest men first.
    fn captures(&mut self, node: &mut Node) -> Failure {
        let side = self.board.turn;
        for victim in self.board.prey(side) {
            let (to, kind) = (self.board[victim].at, Kind::Capture(victim as u8));
            if !self.board[victim].alive || self.board[victim].piece.role.is_royal() {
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
        let prey = board.all()[board.prey(board.turn)].iter();
        for victim in prey.filter(|victim| victim.alive && !victim.piece.role.is_royal()) {
            for man in board.side(board.turn).filter(|man| !board.attacks(man, victim.at)) {
                guard.misses(board, man, victim.point());
            }
        }
    }

    /// Tries the slides that give check, ahead of the sweeps that cover them.
    fn checks(&mut self, node: &mut Node) -> Failure {
        for index in self.board.indices(self.board.turn) {
            if !(self.board[index].alive && self.board[index].is_slider()) {
                continue;
            }
            for lines in pairs_of_lines(self.board[index].movement()) {
                if let Some(step) = self.checking_slide(index, lines) {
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
        let movement = self.board[king].movement();
        if FAIRY && movement.reach() > 1 {
            for leap in movement.quiet_leaps().filter(|leap| leap.length() > 1) {
                self.leap(node, king, self.board[king].at + leap)?;
            }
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
            if cover::may_cover_after_a_step(man.movement(), offset) {
                for (closed, &step) in closed.iter_mut().zip(&STEPS) {
                    *closed |= cover::covered(man.movement(), offset - step);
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
