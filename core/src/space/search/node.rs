//! The value of a node, and the guard within which it holds.

use super::board::{Kind, Side, Step};
use super::{Exit, Failure, Node, Point, Search};
use crate::Reason;
use crate::plane::guard::ray::Ray;
use crate::plane::guard::{Lattice, Overflow};
use crate::space::Role;

impl<const K: usize> Search<'_, K> {
    /// Whether the side to move reaches its aim: the attacker its goal within `moves`, or the
    /// defender prevents that. The guard on top of its stack is empty and receives the rows.
    pub(super) fn succeeds(&mut self, moves: u32) -> Result<bool, Reason> {
        let (side, is_hunt) = (self.board.turn, self.is_hunt());
        let attacking = side == Side::Attacker;
        if is_hunt && attacking && (moves == 0 || self.lacks_material(moves)) {
            return Ok(false);
        }
        if self.is_mating && moves == 0 && self.board.checker(side).is_none() {
            let (guard, _, board) = self.guards();
            guard.safe(board, side);
            return Ok(true);
        }
        // The last move is cheaper to search than to look up.
        if moves == 0 || is_hunt && attacking && moves == 1 {
            return self.decide(&mut Node::new(moves));
        }
        if let Some(value) = self.cache.find(&self.board, moves, &mut self.guards[side as usize]) {
            return Ok(value);
        }
        // A win in 1 is a win in `moves` too, and takes a fraction of the work to find.
        let value = is_hunt && attacking && self.succeeds(1)? || {
            self.guards[side as usize].clear();
            self.decide(&mut Node::new(moves))?
        };
        let guard = &mut self.guards[side as usize];
        guard.tidy().or(Err(Reason::Capacity))?;
        self.cache.insert(&self.board, moves, value, guard);
        Ok(value)
    }

    /// Whether the attacker can reach its goal only by leaving the defending king without a flight.
    pub(super) fn is_hunt(&self) -> bool {
        self.is_mating || self.board.king(Side::Defender).is_some() && self.attacker_always_moves()
    }

    /// Whether the attacker has a legal move now and in all further play, by its material alone.
    ///
    /// A lone king neither checks nor pins, and cannot take the attacker's king. Of the attacker's
    /// men take the last in the order of their coordinates. Half of its steps or leaps lead to later
    /// squares. The lone king bars at most one of those, or a third of the zone for the other king.
    fn attacker_always_moves(&self) -> bool {
        self.shortcuts.always_moves
            && self.board.king(Side::Attacker).is_some()
            && self.board.side(Side::Attacker).all(|man| man.piece.role != Role::Pawn)
            && self.board.company().next().is_none()
    }

    /// [`succeeds`](Self::succeeds) by a search of the moves.
    pub(super) fn decide(&mut self, node: &mut Node<K>) -> Result<bool, Reason> {
        let outer = self.guards().1.open();
        let value = self.evaluate(node).or_else(|exit| match exit {
            Exit::Halt(reason) => Err(reason),
            Exit::Success => self.conclude(node).or(Err(Reason::Capacity)),
        });
        let (guard, child, _) = self.guards();
        child.close(outer);
        guard.check().and(child.check()).map_or(Err(Reason::Capacity), |()| value)
    }

    /// The value of a node, unless a move succeeds.
    fn evaluate(&mut self, node: &mut Node<K>) -> Result<bool, Exit> {
        let side = self.board.turn;
        let (attacking, checker) = (side == Side::Attacker, self.board.checker(side));
        if attacking && node.moves == 1 && self.shortcuts.last_move && self.is_hunt() {
            return self.last_moves(node).map(|()| false);
        }
        if let Some(checker) = checker {
            return self.evasions(node, checker).map(|()| false);
        }
        self.all_moves(node)?;
        // A stalemate saves the defender from mate, and is the attacker's other goal.
        if attacking == self.is_mating {
            return Ok(false);
        }
        let (guard, child, board) = self.guards();
        child.clear();
        match node.legal {
            Some(step) => self.require_move(step)?,
            None => guard.safe(board, side),
        }
        Ok(node.legal.is_none())
    }

    /// The value of a node at which a move has succeeded.
    #[inline(never)]
    fn conclude(&mut self, node: &Node<K>) -> Result<bool, Overflow> {
        self.guards().0.clear();
        self.require_move(node.legal.ok_or(Overflow)?)?;
        Ok(!self.is_asking_for_a_move(node))
    }

    /// Whether the attacker has no moves left, and has lost its stalemate if it has a legal one.
    fn is_asking_for_a_move(&self, node: &Node<K>) -> bool {
        self.board.turn == Side::Attacker && node.moves == 0
    }

    /// Searches one move of the sample. If it fails, the child's guard says where else it does:
    /// the mover's king is attacked there, or the opponent reaches its aim.
    pub(super) fn attempt(&mut self, node: &mut Node<K>, step: Step<K>) -> Failure {
        let any_will_do = self.is_asking_for_a_move(node);
        let moves = node.moves.saturating_sub(u32::from(self.board.turn == Side::Attacker));
        let refutes = |search: &mut Self| Ok(!any_will_do && search.succeeds(moves)?);
        let Some(is_refuted) = self.visit(step, refutes)? else { return Ok(()) };
        // The legality of a leap takes the fewest rows.
        if !is_refuted || node.legal.is_none() || !self.board[step.man].is_slider() {
            node.legal = Some(step);
        }
        if is_refuted { Ok(()) } else { Err(Exit::Success) }
    }

    /// What `work` finds after a move, with an empty guard. If the move is not legal, that guard
    /// keeps it so instead.
    pub(super) fn visit<T>(
        &mut self,
        step: Step<K>,
        work: impl FnOnce(&mut Self) -> Result<T, Reason>,
    ) -> Result<Option<T>, Exit> {
        if !step.to.in_range() {
            return Err(Overflow.into());
        }
        let side = self.board.turn;
        let before = self.board.make(step);
        let (child, _, board) = self.guards();
        child.clear();
        let found = match board.checker(side).zip(board.king(side)) {
            Some((checker, king)) => {
                child.attacks(board, &board[checker], board[king].point());
                Ok(None)
            }
            None => self.count_node().and_then(|()| work(self)).map(Some),
        };
        self.board.unmake(step, before);
        self.guards().1.check()?;
        found.map_err(Exit::Halt)
    }

    /// Requires that a move like `step` is legal and leads into the child's guard.
    #[inline(never)]
    fn require_move(&mut self, step: Step<K>) -> Result<(), Overflow> {
        if !self.board.has_free_men() {
            return Ok(());
        }
        let before = self.board.make(step);
        let (child, _, board) = self.guards();
        child.safe(board, !board.turn);
        self.board.unmake(step, before);

        let (guard, child, board) = self.guards();
        let from = before.point();
        match step.kind {
            Kind::Place if before.is_slider() => {
                guard.clear_path(board, [from, Point::fixed(step.to)], true);
            }
            Kind::Place => guard.vacant(board.points(), step.to),
            Kind::Capture(victim) => guard.attacks(board, &before, board[victim].point()),
            Kind::Slide(variable) => {
                let (direction, steps) =
                    ((step.to - from.at).signs(), (step.to - from.at).length());
                let to = Point { at: step.to, variable: Some(variable) };
                guard.off_line(board, direction, from);
                guard.keep_slide_clear(child, board.points(), [from, to], direction);
                return guard.some_slide(&Ray { from, direction, variable }, child, steps);
            }
        }
        guard.add_all(child);
        Ok(())
    }
}
