//! The goals on the 8×8 board by their definitions, with the whole history.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use matein_core::board::{Key, Move, Position};
use matein_core::{Color, Goal, Query};

use crate::oracle::has_reached;

/// The position after each legal move.
pub fn successors(position: &Position) -> Vec<Position> {
    position.legal_moves().map(|mv| position.play(mv).unwrap()).collect()
}

/// Numbers positions as they are met, and remembers their successors.
#[derive(Default)]
pub struct Graph {
    numbers: HashMap<Key, usize>,
    nodes: Vec<(Position, Option<Rc<[usize]>>)>,
}

impl Graph {
    fn number(&mut self, position: Position) -> usize {
        *self.numbers.entry(position.key()).or_insert_with(|| {
            self.nodes.push((position, None));
            self.nodes.len() - 1
        })
    }

    fn next(&mut self, node: usize) -> Rc<[usize]> {
        let (position, known) = self.nodes[node].clone();
        let next = known.unwrap_or_else(|| {
            successors(&position).into_iter().map(|next| self.number(next)).collect()
        });
        self.nodes[node].1.insert(next).clone()
    }

    /// Whether the `members`, of which `done` are closed, grow into a family of at most `limit`.
    /// It tries every strategy.
    fn closes(
        &mut self,
        members: &mut Vec<usize>,
        done: usize,
        attacker: Color,
        limit: usize,
    ) -> bool {
        let Some(&node) = members.get(done) else { return true };
        let (next, size) = (self.next(node), members.len());
        let attacking = self.nodes[node].0.side_to_move() == attacker;
        next.chunks(if attacking { 1 } else { usize::MAX }).any(|added| {
            members.truncate(size);
            for new in added {
                members.extend(Some(new).filter(|new| !members.contains(new)));
            }
            members.len() <= limit && self.closes(members, done + 1, attacker, limit)
        })
    }
}

/// Whether a position is in the goal of a query.
pub fn is_in_goal(
    graph: &RefCell<Graph>,
    position: &Position,
    Query { attacker, goal, .. }: Query,
) -> bool {
    match goal {
        _ if position.is_checkmate() => position.side_to_move() != attacker,
        Goal::Draw { repetition } => {
            let mut graph = graph.borrow_mut();
            let mut members = vec![graph.number(*position)];
            graph.closes(&mut members, 0, attacker, repetition as usize)
        }
        _ => goal == Goal::Stalemate && position.legal_moves().next().is_none(),
    }
}

/// Answers a query by trying every move.
pub struct Oracle {
    /// What is asked.
    pub query: Query,
    /// Whether repetition and the clock can draw the game.
    pub claims: bool,
    /// The positions that were met in looking for families.
    pub graph: RefCell<Graph>,
}

impl Oracle {
    /// The distance of the last position of `history`. The first move is one of `only`, if any.
    pub fn distance(&self, history: &[Position], only: &[Move]) -> Option<u32> {
        (0..=self.query.moves).find(|&moves| self.wins(&mut history.to_vec(), only, moves))
    }

    fn wins(&self, history: &mut Vec<Position>, only: &[Move], moves: u32) -> bool {
        let now = history[history.len() - 1];
        let attacking = now.side_to_move() == self.query.attacker;
        if is_in_goal(&self.graph, &now, self.query) {
            return true;
        }
        let claims = self.claims && !matches!(self.query.goal, Goal::Draw { .. });
        let may_claim = |history: &[Position]| claims && !attacking && has_reached(history, 3, 100);
        let is_over = now.legal_moves().next().is_none() || claims && has_reached(history, 5, 150);
        if is_over || may_claim(history) {
            return false;
        }
        let wins = |mv| {
            history.push(now.play(mv).expect("the move was listed as legal"));
            let won = !may_claim(history) && self.wins(history, &[], moves - u32::from(attacking));
            history.pop();
            won
        };
        let mut next = now.legal_moves().filter(|mv| only.is_empty() || only.contains(mv));
        if attacking { moves > 0 && next.any(wins) } else { next.all(wins) }
    }
}
