//! The attacker's last move, which has to mate.
//!
//! Call a square of the defending king's 3×3 *open* for a mover if no other attacker would cover it
//! on an empty board and it holds no other defender and no void. After a move that leaves an open square
//! uncovered, the king is not in check or can step there. So only moves that cover all open squares
//! are searched, and the guard keeps open the squares that rule out the others.
//!
//! The king is not in check, so every line to its own square is blocked. That square is open for all
//! movers but the first blocker on each such line, and the guard then keeps those blockers in place.
//!
//! This needs only that the king has the eight steps, as a royal centaur does too.

use crate::Role;
use crate::plane::geometry::Vector;
use crate::plane::guard::{Point, VARIABLES, Variable};
use crate::plane::movement::FAIRY;
use crate::plane::search::board::{Man, Side};
use crate::plane::search::cover::{self, CENTRE, Posts, ZONE};
use crate::plane::search::{Exit, Failure, Node, Search};

/// The squares that are not open because of this attacker. A free slider that stands on a square
/// counts as covering it, since it would from most squares nearby.
fn closed_by(man: &Man, king: Vector) -> u16 {
    let own = if man.variable.is_some() { cover::square(man.at - king) } else { 0 };
    cover::covered(man.movement(), man.at - king) | own
}

/// A square of a set that is not empty, one of `preferred` if possible.
pub(super) fn pick(set: u16, preferred: u16) -> u16 {
    1 << if set & preferred == 0 { set } else { set & preferred }.trailing_zeros()
}

impl Search<'_> {
    pub(super) fn last_moves(&mut self, node: &mut Node) -> Failure {
        let king = self.board.target();
        let (mut once, mut twice) = (0, 0);
        for man in self.board.side(Side::Attacker) {
            let closed = closed_by(man, king);
            twice |= once & closed;
            once |= closed;
        }
        let is_screened = once & CENTRE != 0;
        (once, twice) = (once & !CENTRE, twice & !CENTRE);
        for man in self.board.company().chain(self.board.voids()) {
            twice |= cover::square(man.at - king);
        }
        if self.board.has_site_rules() {
            twice |= self.beyond_border();
        }
        // The squares that rule out some man's moves, and those that rule out a second man's.
        let (mut needed_once, mut needed_twice) = (0, 0);
        let mut needed_by = [0; VARIABLES];
        for index in self.board.indices(Side::Attacker) {
            let man = self.board[index];
            if !man.alive {
                continue;
            }
            let discovers = if is_screened && self.may_discover_check(&man) { CENTRE } else { 0 };
            let open = ZONE & !(twice | once & !closed_by(&man, king) | discovers);
            let needed = if open == 0 {
                self.captures_by(node, index, 0)?;
                self.quiet_moves(node, index)?;
                0
            } else if !man.is_slider() {
                self.last_leaps(node, index, open, needed_once)?
            } else if !FAIRY || matches!(man.piece.role, Role::Bishop | Role::Rook | Role::Queen) {
                self.last_slides(node, index, open, needed_once)?
            } else {
                self.last_fairy_moves(node, index, open, needed_once)?
            };
            needed_twice |= needed_once & needed;
            needed_once |= needed;
            if let Some(Variable(variable)) = man.variable {
                needed_by[usize::from(variable)] = needed;
            }
        }
        if is_screened && needed_once & CENTRE != 0 {
            let (guard, _, board) = self.guards();
            guard.safe(board, Side::Defender);
            (needed_once, needed_twice) = (needed_once & !CENTRE, needed_twice & !CENTRE);
        }
        self.keep_open(needed_once, needed_by.map(|own| needed_twice | needed_once & !own));
        Ok(())
    }

    /// Whether a man is the first blocker on a slider's line to the king, which is the one that the
    /// fact of the king's safety names, or might be on a rose's arc to it.
    fn may_discover_check(&self, man: &Man) -> bool {
        let (board, king) = (&self.board, self.board.target());
        board.side(Side::Attacker).any(|slider| {
            let movement = slider.movement();
            if movement.curves() {
                return movement.takes_by_leap(king - slider.at)
                    && movement.takes_by_leap(man.at - slider.at);
            }
            movement
                .ray_to(king - slider.at)
                .and_then(|direction| board.blocker(slider.at, direction))
                .is_some_and(|(blocker, _)| blocker.at == man.at)
        })
    }

    /// Keeps the free defenders off `squares`, and each free attacker off the lines to the squares
    /// that the other attackers need.
    fn keep_open(&mut self, squares: u16, needed_by_others: [u16; VARIABLES]) {
        let (guard, _, board) = self.guards();
        let king = board.target();
        for man in board.side(Side::Attacker) {
            let Some(Variable(variable)) = man.variable else { continue };
            for square in cover::members(needed_by_others[usize::from(variable)].into()) {
                let square = Point::fixed(king + cover::offset(square));
                guard.out_of_sight(man.movement(), man.point(), square);
            }
        }
        for square in cover::members((squares & !cover::square(Vector::new(0, 0))).into()) {
            guard.vacant(board.side(Side::Defender), Point::fixed(king + cover::offset(square)));
        }
    }

    /// Searches the leaps that cover `open`. Returns squares of it that rule out the others.
    fn last_leaps(
        &mut self,
        node: &mut Node,
        index: usize,
        open: u16,
        preferred: u16,
    ) -> Result<u16, Exit> {
        let (at, king) = (self.board[index].at, self.board.target());
        let movement = self.board[index].movement();
        if (at - king).length() > 2 * movement.reach() + 1 {
            return Ok(pick(open, preferred));
        }
        let mut needed = 0;
        let mut covers_all = |leap: Vector| {
            let missed = open & !cover::covered(movement, at + leap - king);
            if missed != 0 && missed & needed == 0 {
                needed |= pick(missed, preferred);
            }
            missed == 0
        };
        let captures = movement.capturing_leaps().filter(|&leap| covers_all(leap));
        if captures.count() > 0 {
            self.captures_by(node, index, open)?;
        }
        for leap in movement.quiet_leaps() {
            if covers_all(leap) {
                self.leap(node, index, at + leap)?;
            }
        }
        Ok(needed)
    }

    /// Searches the slides of a bishop, a rook or a queen that cover `open`. Returns squares of it
    /// that rule out the others.
    fn last_slides(
        &mut self,
        node: &mut Node,
        index: usize,
        open: u16,
        preferred: u16,
    ) -> Result<u16, Exit> {
        let (man, king) = (self.board[index], self.board.target());
        let (posts, needed) = Posts::covering(man.piece.role, open, preferred);
        if posts.is_empty() {
            return Ok(needed);
        }
        self.captures_by(node, index, needed)?;
        let through = king + cover::offset(needed.trailing_zeros());
        let on_a_line = |at: Vector| posts.lines().any(|line| line.across().dot(at - through) == 0);
        if on_a_line(man.at) {
            self.quiet_moves(node, index)?;
            return Ok(needed);
        }
        for axis in posts.lines().map(Vector::across) {
            self.guards().0.apart(axis, man.point(), Point::fixed(through));
            for line in man.movement().lines().filter(|&line| axis.dot(line) != 0) {
                self.crossing(node, index, line, through, axis)?;
            }
        }
        for to in posts.near().map(|post| king + post).filter(|&to| !on_a_line(to)) {
            self.move_onto(node, index, to)?;
        }
        Ok(needed)
    }

    /// Searches the captures after which an attacker covers `squares`.
    pub(super) fn captures_by(&mut self, node: &mut Node, index: usize, squares: u16) -> Failure {
        let (man, king) = (self.board[index], self.board.target());
        for victim in self.board.prey(Side::Attacker) {
            let Man { at, variable, alive, .. } = self.board[victim];
            if !alive || at == king {
                continue;
            }
            let missed = squares & !cover::covered(man.movement(), at - king);
            if missed == 0 || (variable.is_some() && !man.is_slider()) {
                self.capture(node, index, victim)?;
            } else {
                let square = Point::fixed(king + cover::offset(missed.trailing_zeros()));
                self.guards().0.out_of_sight(man.movement(), Point { at, variable }, square);
            }
        }
        Ok(())
    }
}
