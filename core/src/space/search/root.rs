//! The search from a concrete position, with one face for all numbers of dimensions.

use super::board::Side;
use super::{Exit, Key, Node, Search};
use crate::Reason;
use crate::space::Move;

/// Questions about the position on the board, in which all men are fixed. `moves` are those that the
/// attacker has left.
pub(in crate::space) trait Root {
    fn nodes(&self) -> u64;

    fn report_refuted(&mut self, moves: u32);

    /// Whether it takes no search to see that `moves` do not suffice.
    fn is_futile(&mut self, moves: u32) -> bool;

    /// A move that reaches the mover's aim.
    fn good_move(&mut self, moves: u32) -> Result<Option<Move>, Reason>;

    /// Whether one legal move reaches the mover's aim.
    fn is_good(&mut self, mv: Move, moves: u32) -> Result<bool, Reason>;

    /// Plays a legal move.
    fn play(&mut self, mv: Move);

    /// Reports each quiet slide of the attacker that wins, once.
    fn sliding_keys(&mut self, moves: u32, report: &mut dyn FnMut(Key)) -> Result<(), Reason>;
}

impl<const K: usize> Root for Search<'_, K> {
    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn report_refuted(&mut self, moves: u32) {
        self.monitor.refuted(moves, self.nodes);
    }

    fn is_futile(&mut self, moves: u32) -> bool {
        // One move more keeps the king's steps above 0, and only weakens the bound.
        self.is_hunt()
            && (self.board.king(Side::Defender).is_none() || self.lacks_material(moves.max(1)))
    }

    fn good_move(&mut self, moves: u32) -> Result<Option<Move>, Reason> {
        self.count_node()?;
        let mut node = Node::new(moves);
        let succeeds = self.decide(&mut node)?;
        Ok(node.legal.filter(|_| succeeds).map(|step| self.board.as_move(step)))
    }

    fn is_good(&mut self, mv: Move, moves: u32) -> Result<bool, Reason> {
        let Some(step) = self.board.step(mv) else { return Ok(false) };
        match self.attempt(&mut Node::new(moves), step) {
            Ok(()) => Ok(false),
            Err(Exit::Success) => Ok(true),
            Err(Exit::Halt(reason)) => Err(reason),
        }
    }

    fn play(&mut self, mv: Move) {
        if let Some(step) = self.board.step(mv) {
            self.board.make(step);
        }
    }

    fn sliding_keys(&mut self, moves: u32, report: &mut dyn FnMut(Key)) -> Result<(), Reason> {
        for man in self.board.indices(Side::Attacker) {
            for &direction in self.board[man].piece.role.rays() {
                if let Err(Exit::Halt(reason)) = self.keys_on_ray(man, direction, moves, report) {
                    return Err(reason);
                }
            }
        }
        Ok(())
    }
}
