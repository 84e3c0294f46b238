//! The moves of a side in check.
//!
//! The guard keeps the check in place. Any move that neither moves the king, takes the checker nor
//! lands between the two leaves it there and is illegal, so skipping it cannot change a verdict.

use super::board::Man;
use super::{Failure, Node, Point, Search};
use crate::plane::guard::Lattice;
use crate::space::vector::Vector;

impl<const K: usize> Search<'_, K> {
    pub(super) fn evasions(&mut self, node: &mut Node<K>, checker: usize) -> Failure {
        let side = self.board.turn;
        let Some(king) = self.board.king(side) else { return Ok(()) };
        let ends = [self.board[king].point(), self.board[checker].point()];
        if self.shortcuts.evasions {
            self.captures_of(node, checker)?;
            for victim in self.board.indices(!side) {
                if victim != checker && self.is_prey(victim) {
                    self.capture(node, king, victim)?;
                }
            }
            self.king_steps(node, king)?;
            let has_gap = ends[1].variable.is_some() || (ends[1].at - ends[0].at).length() > 1;
            for man in self.board.indices(side).filter(|&man| has_gap && man != king) {
                if self.board[man].alive && self.board[checker].is_slider() {
                    self.interpositions(node, man, ends)?;
                }
            }
        } else {
            self.all_moves(node)?;
        }
        let (guard, _, board) = self.guards();
        guard.attacks(board, &board[checker], ends[0]);
        Ok(())
    }

    /// The quiet moves onto the line between the king and its checker.
    #[inline(never)]
    fn interpositions(&mut self, node: &mut Node<K>, man: usize, ends: [Point<K>; 2]) -> Failure {
        let (Man { at, piece, .. }, king) = (self.board[man], ends[0].at);
        let check = (ends[1].at - king).signs();
        for to in piece.leaps(false).map(|leap| at + leap) {
            if check.steps_to(to - king).is_some() {
                self.place(node, man, to)?;
            }
        }
        // Along the line of the check itself, the king or the checker is in the way.
        for line in piece.role.lines().filter(|&line| line != check && line != -check) {
            match outward(at, line, check, ends) {
                Some(normal) => {
                    let (guard, _, board) = self.guards();
                    ends.iter().for_each(|&end| guard.at_least(normal, end, board[man].point(), 0));
                }
                None => self.crossing(node, man, line, (check, king))?,
            }
        }
        Ok(())
    }
}

/// A normal of the `line` through `at` that varies along the `check`, and is at least 0 at both of
/// its `ends`. It is above 0 between them, so the line has no square there.
fn outward<const K: usize>(
    at: Vector<K>,
    line: Vector<K>,
    check: Vector<K>,
    ends: [Point<K>; 2],
) -> Option<Vector<K>> {
    let normals = line.normals();
    let varying = normals.as_ref().iter().filter(|normal| normal.dot(check) != 0);
    let room = |normal: &Vector<K>| normal.dot(ends[0].at - at).min(normal.dot(ends[1].at - at));
    varying.flat_map(|&normal| [normal, -normal]).max_by_key(room).filter(|it| room(it) >= 0)
}
