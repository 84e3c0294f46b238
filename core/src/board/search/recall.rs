//! What the endgame tables say of a node, under the draw rules of the game.

use super::Prover;
use super::bounds::{Bounds, NEVER};
use super::context::Node;
use crate::Color;
use crate::board::cpu::Portable;
use crate::board::endgames::Tables;
use crate::board::state::Board;

#[derive(Clone, Copy)]
pub(super) struct Recall<'a> {
    tables: Tables<'a>,
    /// By attacker, the fewest plies to mate from a position that the game has repeated.
    nearest_repeat: [u32; 2],
}

impl Recall<'_> {
    pub(super) const NONE: Self = Self { tables: Tables::NONE, nearest_repeat: [0; 2] };
}

fn plies(board: &Board, attacker: Color, distance: u8) -> u32 {
    2 * u32::from(distance) - u32::from(board.turn == attacker)
}

impl<'a> Prover<'a> {
    /// Lets searches for mate look positions up in `tables`. That changes no verdict but `unknown`.
    #[must_use]
    pub fn tables(mut self, tables: Tables<'a>) -> Self {
        let nearest = |attacker| {
            // A position that no table has is on no line of a table either.
            let repeated = self.game.repeated();
            let far = repeated.filter_map(|board| {
                Some(plies(&board, attacker, tables.distance(&board, attacker)??))
            });
            far.min().unwrap_or(u32::MAX)
        };
        let nearest_repeat = [Color::White, Color::Black].map(nearest);
        self.recall = Recall { tables, nearest_repeat };
        self
    }

    /// The bounds that tables give. Unless they decide the node and `needs_move` is false, they
    /// come with their move.
    #[inline(always)]
    pub(super) fn recall(&self, node: &Node, needs_move: bool) -> Option<Bounds> {
        // The last two moves are decided faster than memory answers.
        let is_worth = node.depth > 2 && self.recall.tables.may_hold(&node.board);
        if is_worth { self.consult(node, needs_move) } else { None }
    }

    /// A claim only helps the defender, so no fewer moves than the table's ever mate. That many do,
    /// if the clock cannot run out on the way and no repeated position is nearer to mate: with best
    /// attack the distance falls at every ply, so no other is entered.
    #[inline(never)]
    fn consult(&self, node: &Node, needs_move: bool) -> Option<Bounds> {
        let (Recall { tables, nearest_repeat }, board) = (&self.recall, &node.board);
        let attacker = if node.attacking { board.turn } else { !board.turn };
        let distance = tables.distance(board, attacker)?;
        let is_clear = |&distance: &u8| {
            let plies = plies(board, attacker, distance);
            u32::from(board.clock) + plies <= self.safe_clock
                && (!self.sees_history(board) || plies <= nearest_repeat[attacker as usize])
        };
        let enough = distance.filter(is_clear).unwrap_or(NEVER);
        let bounds = Bounds { enough, ..Bounds::at_least(distance.unwrap_or(NEVER)) };
        let wants_move = needs_move || !node.attacking && !bounds.decides(node.depth);
        let best = wants_move.then(|| tables.best(Portable, board, attacker)).flatten();
        Some(best.map_or(bounds, |(_, mv)| bounds.by(mv)))
    }
}
