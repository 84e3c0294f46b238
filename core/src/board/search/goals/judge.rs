//! Whether a node's distance to the goal is 0. That is all that the refuter needs of a goal.

use super::MAX_REPETITION;
use super::family::Family;
use crate::board::Move;
use crate::board::cpu::{Cpu, outlined};
use crate::board::search::bounds::{Bounds, NEVER};
use crate::board::search::context::{Context, Node};
use crate::board::search::leaf::has_move;
use crate::board::state::Board;
use crate::{Color, Goal, Query};

/// A cheaper look for a family is not worth a slot of the cache.
const NODES_WORTH_STORING: u64 = 100;

pub(in crate::board::search) struct Judge {
    pub(in crate::board::search) goal: Goal,
    pub(super) family: Family,
    /// The defender's replies that are known to enter the goal, in a node whose judgement paused.
    replies_done: u32,
}

impl Judge {
    pub(in crate::board::search) const MATE: Self =
        Self { goal: Goal::Mate, family: Family::new(Color::White, 0), replies_done: 0 };

    pub(super) fn new(Query { attacker, goal, .. }: Query) -> Self {
        let limit = if let Goal::Draw { repetition } = goal { repetition } else { 0 };
        Self { goal, family: Family::new(attacker, limit.min(MAX_REPETITION)), replies_done: 0 }
    }

    /// The family last found.
    pub(in crate::board::search) fn family(&self) -> &[Board] {
        self.family.members()
    }
}

impl Context<'_> {
    /// Bounds that decide the node at depth 0, with a move if it is the defender's. Only the
    /// root moves count if it is `restricted`. After `None`, ask the same again to go on.
    #[inline(never)]
    pub(in crate::board::search) fn judge(
        &mut self,
        cpu: impl Cpu,
        node: &Node,
        restricted: bool,
    ) -> Option<Bounds> {
        let board = &node.board;
        if node.attacking {
            return self.judge_attacker(cpu, board);
        }
        // A member of a family has all its replies in the goal, so it needs no test of its own.
        let (done, mut seen) = (core::mem::take(&mut self.judge.replies_done), 0);
        let (mut value, mut last) = (Some(Bounds::exactly(0)), Move::NONE);
        board.find_move(cpu, &mut |mv| {
            if restricted && !self.root_moves.contains(&mv) {
                return false;
            }
            (seen, last) = (seen + 1, mv);
            if seen > done {
                self.nodes += 1;
                let next = outlined!(cpu, board.after(cpu, mv));
                let claimed = self.prover.is_draw(&next).then_some(Bounds::at_least(NEVER));
                value = claimed.or_else(|| self.judge_attacker(cpu, &next));
            }
            !value.is_some_and(|value| value.wins(0))
        });
        if value.is_none() {
            self.judge.replies_done = seen - 1;
        }
        if seen == 0 { Some(self.ending(cpu, board, false)) } else { Some(value?.by(last)) }
    }

    fn judge_attacker(&mut self, cpu: impl Cpu, board: &Board) -> Option<Bounds> {
        if !has_move(cpu, board) {
            return Some(self.ending(cpu, board, true));
        }
        if self.judge.goal == Goal::Stalemate {
            return Some(Bounds::at_least(1));
        }
        let (place, before) = (outlined!(cpu, self.prover.place(cpu, board, true, 1)), self.nodes);
        let value = |holds| if holds { Bounds::exactly(0) } else { Bounds::at_least(1) };
        let known = self.prover.cache.probe(&place);
        if known.decides(0) {
            return Some(value(known.wins(0)));
        }
        let paused_before = self.judge.family.is_paused();
        let value = value(self.judge.family.holds(cpu, board, &mut self.nodes)?);
        if paused_before || self.nodes - before >= NODES_WORTH_STORING {
            self.prover.cache.store(&place, value, NODES_WORTH_STORING);
        }
        Some(value)
    }

    /// The value of a position without a legal move.
    fn ending(&self, cpu: impl Cpu, board: &Board, attacking: bool) -> Bounds {
        let mated = outlined!(cpu, board.checkers(cpu)) != 0;
        let won = if mated { !attacking } else { self.judge.goal == Goal::Stalemate };
        if won { Bounds::exactly(0) } else { Bounds::at_least(NEVER) }
    }
}
