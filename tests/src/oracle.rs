//! The bounded predicate on the 8×8 board as it is defined: no cache, no pruning, whole history.

use matein_core::Color;
use matein_core::board::{Move, Position};

/// Whether the last position of `history` has occurred so often, or has at least that `clock`.
pub fn has_reached(history: &[Position], occurrences: usize, clock: u32) -> bool {
    let now = history[history.len() - 1];
    let earlier = history.iter().rev().take(now.halfmove_clock() as usize + 1).step_by(2);
    now.halfmove_clock() >= clock
        || earlier.len() >= occurrences
            && earlier.filter(|position| position.key() == now.key()).count() >= occurrences
}

/// A game under examination. Its last position is the current one.
pub struct Oracle {
    history: Vec<Position>,
    attacker: Color,
}

impl Oracle {
    /// `history` lists every position of the game, and is not empty.
    pub fn new(history: &[Position], attacker: Color) -> Self {
        Self { history: history.to_vec(), attacker }
    }

    /// The least number of moves, up to `limit`, in which the attacker forces mate.
    pub fn distance(&mut self, limit: u32) -> Option<u32> {
        let attacking = self.current().side_to_move() == self.attacker;
        (0..=limit).find(|moves| self.wins((2 * moves).saturating_sub(attacking.into())))
    }

    /// Checks that `line` is a mate in just `moves` on which the defender can never claim a draw.
    ///
    /// # Panics
    /// If it is not.
    pub fn assert_mating_line(&mut self, line: &[Move], moves: u32) {
        let (start, length) = (self.current(), self.history.len());
        let attacking = start.side_to_move() == self.attacker;
        assert_eq!(line.len() as u32 + u32::from(attacking), 2 * moves, "{start}: {line:?}");
        for &mv in line {
            assert!(!self.is_drawn(), "{start}: {line:?} allows a draw before {mv:?}");
            self.history.push(self.current().play(mv).expect("a line is legal"));
        }
        assert!(self.current().is_checkmate(), "{start}: {line:?} does not mate");
        self.history.truncate(length);
    }

    fn wins(&mut self, plies: u32) -> bool {
        let now = self.current();
        let attacking = now.side_to_move() == self.attacker;
        if now.is_checkmate() {
            return !attacking;
        }
        if plies == 0 || now.legal_moves().next().is_none() || self.is_drawn() {
            return false;
        }
        let mut wins = |mv| self.after(mv, |oracle| oracle.wins(plies - 1));
        if attacking { now.legal_moves().any(&mut wins) } else { now.legal_moves().all(&mut wins) }
    }

    /// Whether the game is drawn by rule, or the defender can claim, now or by intended move.
    fn is_drawn(&mut self) -> bool {
        let now = self.current();
        let claimable = |oracle: &mut Self| has_reached(&oracle.history, 3, 100);
        has_reached(&self.history, 5, 150)
            || now.side_to_move() != self.attacker
                && (claimable(self) || now.legal_moves().any(|mv| self.after(mv, claimable)))
    }

    fn after(&mut self, mv: Move, question: impl FnOnce(&mut Self) -> bool) -> bool {
        self.history.push(self.current().play(mv).expect("the move was listed as legal"));
        let answer = question(self);
        self.history.pop();
        answer
    }

    fn current(&self) -> Position {
        self.history[self.history.len() - 1]
    }
}
