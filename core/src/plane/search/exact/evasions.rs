//! The moves of a side in check.
//!
//! The guard keeps the check in place. Any move that neither moves the king, takes the checker nor
//! lands between the two, or on the arc of a rose, leaves it there and is illegal, so skipping it
//! cannot change a verdict.

use crate::plane::geometry::Vector;
use crate::plane::guard::Point;
use crate::plane::search::{Failure, Node, Search};

impl Search<'_> {
    pub(in crate::plane::search) fn evasions(
        &mut self,
        node: &mut Node,
        checker: usize,
    ) -> Failure {
        let side = self.board.turn;
        let Some(king) = self.board.king(side) else { return Ok(()) };
        for man in self.board.indices(side) {
            if self.board[man].alive {
                self.capture(node, man, checker)?;
            }
        }
        for victim in self.board.prey(side) {
            if victim != checker && self.board[victim].alive {
                self.capture(node, king, victim)?;
            }
        }
        self.king_steps(node, king)?;

        self.keep_check(checker);
        let board = &self.board;
        let (target, source) = (board[king].point(), board[checker].point());
        let Some(line) = board.ray_of_move(&board[checker], target.at) else {
            return self.onto_arc(node, king, checker);
        };
        for man in self.board.indices(side) {
            if man != king && self.board[man].alive {
                self.interpositions(node, man, [target, source], line.across())?;
            }
        }
        Ok(())
    }

    pub(in crate::plane::search) fn keep_check(&mut self, checker: usize) {
        let (guard, _, board) = self.guards();
        if let Some(king) = board.king(board.turn) {
            guard.attacks(board, &board[checker], board[king].point());
        }
    }

    /// The quiet moves onto the arc by which a rose checks. Any other leap has none.
    fn onto_arc(&mut self, node: &mut Node, king: usize, checker: usize) -> Failure {
        let rose = self.board[checker];
        for &passed in self.board.arc_of_move(&rose, self.board[king].at) {
            for index in self.board.indices(self.board.turn).filter(|&index| index != king) {
                let (man, to) = (self.board[index], rose.at + passed);
                if man.alive && man.is_slider() {
                    self.move_onto(node, index, to)?;
                } else if man.alive && man.movement().moves_by_leap(to - man.at) {
                    self.leap(node, index, to)?;
                }
            }
        }
        Ok(())
    }

    /// The quiet moves onto the line of a check, on which `axis` is constant.
    fn interpositions(
        &mut self,
        node: &mut Node,
        man: usize,
        ends: [Point; 2],
        axis: Vector,
    ) -> Failure {
        let (from, movement, king) = (self.board[man].point(), self.board[man].movement(), ends[0]);
        self.leaps_onto_line(node, man, king.at, axis)?;
        for line in movement.lines().filter(|&line| axis.dot(line) != 0) {
            let sides = ends.map(|end| line.across().dot(end.at - from.at).signum());
            if sides[0] * sides[1] < 0 {
                self.crossing(node, man, line, king.at, axis)?;
            } else {
                // A line that does not part the king from the checker has no square between them.
                let outward = line.across() * (sides[0] + sides[1]).signum();
                ends.into_iter().for_each(|end| self.guards().0.at_least(outward, end, from, 0));
            }
        }
        Ok(())
    }
}
