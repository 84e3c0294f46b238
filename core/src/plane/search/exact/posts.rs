//! The last move of a slider that is no bishop, rook or queen.
//!
//! Those have a table of their *posts*: the squares from which they cover the open squares of the
//! king's 3×3. Here the posts are worked out from the movement. A post covers one chosen open square,
//! so it is a leap from that square or lies on a line through it. If such a line holds all open
//! squares, the whole line counts. Otherwise its posts cover an open square that is off it, and only
//! finitely many of its squares do.

use super::last_move::pick;
use crate::plane::geometry::Vector;
use crate::plane::guard::Point;
use crate::plane::search::cover::{self, CENTRE};
use crate::plane::search::{Exit, Node, Search};

impl Search<'_> {
    /// Searches the moves that cover `open`. Returns squares of it that rule out the others.
    #[inline(never)]
    pub(super) fn last_fairy_moves(
        &mut self,
        node: &mut Node,
        index: usize,
        open: u16,
        preferred: u16,
    ) -> Result<u16, Exit> {
        let (man, king) = (self.board[index], self.board.target());
        let (movement, mut needed) = (man.movement(), pick(open, CENTRE));
        let chosen = cover::offset(needed.trailing_zeros());
        let is_on = |line: Vector, at: Vector| line.across().dot(at - chosen) == 0;
        let off_line = |line| open & !cover::on_parallel(line, chosen);
        if movement.lines().any(|line| off_line(line) == 0 && is_on(line, man.at - king)) {
            self.captures_by(node, index, needed)?;
            self.quiet_moves(node, index)?;
            return Ok(needed);
        }
        let mut offer = |search: &mut Self, post: Vector, needed: &mut u16| {
            let missed = open & !cover::covered(movement, post);
            if missed == 0 {
                return search.move_onto(node, index, king + post);
            }
            if missed & *needed == 0 {
                *needed |= pick(missed, preferred);
            }
            Ok(())
        };
        for leap in movement.capturing_leaps() {
            offer(self, chosen - leap, &mut needed)?;
        }
        for line in movement.lines().filter(|&line| off_line(line) != 0) {
            let other = pick(off_line(line), needed);
            needed |= other;
            let other = cover::offset(other.trailing_zeros());
            let crossings =
                movement.lines().filter_map(|onto| chosen.steps_to_line(line, other, onto));
            let leaps =
                movement.capturing_leaps().map(|leap| other - leap).filter(|&at| is_on(line, at));
            for post in crossings.map(|steps| chosen + line * steps).chain(leaps) {
                offer(self, post, &mut needed)?;
            }
        }
        for axis in movement.lines().filter(|&line| off_line(line) == 0).map(Vector::across) {
            self.guards().0.apart(axis, man.point(), Point::fixed(king + chosen));
            self.leaps_onto_line(node, index, king + chosen, axis)?;
            for line in movement.lines().filter(|&line| axis.dot(line) != 0) {
                self.crossing(node, index, line, king + chosen, axis)?;
            }
        }
        self.captures_by(node, index, needed)?;
        Ok(needed)
    }
}
