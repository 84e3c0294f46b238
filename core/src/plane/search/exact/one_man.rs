//! Caches that all quiet moves of one attacker fail.
//!
//! That is a claim of its own, which rests on no other row of the node. Its guard is wider than the
//! node's, so it serves again where only the moves of other men have to be searched anew.

use crate::plane::search::board::Side;
use crate::plane::search::cache::{DETAIL, ONE_MAN};
use crate::plane::search::{Failure, Node, Search};

const ATTACKER: usize = Side::Attacker as usize;

impl Search<'_> {
    /// Whether all moves count, and nothing more is asked of them than that they fail.
    pub(super) fn may_remember(&self, node: &Node) -> bool {
        #[cfg(test)]
        if self.disabled.one_man {
            return false;
        }
        self.board.turn == Side::Attacker
            && self.is_mating()
            && node.only.is_none()
            && node.judge.is_none()
            && self.board.has_free_men()
    }

    /// [`quiet_moves`](Self::quiet_moves) through the cache.
    pub(super) fn remembered_moves(&mut self, node: &mut Node, man: usize) -> Failure {
        let question = node.moves | ONE_MAN | (man as u32) << DETAIL;
        let outer = self.guards[ATTACKER].open();
        let mut outcome = Ok(());
        if self.cache.find(&self.board, question, &mut self.guards[ATTACKER]).is_none() {
            outcome = self.quiet_moves(node, man).and_then(|()| Ok(self.guards[ATTACKER].tidy()?));
            if outcome.is_ok() {
                self.cache.insert(&self.board, question, false, &self.guards[ATTACKER]);
            }
        }
        self.guards[ATTACKER].merge(outer);
        outcome
    }
}
