//! The defender's first try. Nearly any move holds, so the aim is the one that is cheapest to prove:
//! a check leaves the attacker a few evasions in place of a sweep of every ray.

use super::order::pairs_of_lines;
use crate::plane::search::board::{Kind, Man, Side, Step};
use crate::plane::search::cover::{self, CENTRE, ZONE};
use crate::plane::search::{Failure, Node, Search};

impl Search<'_> {
    /// Tries the most forcing move, ahead of the search that covers it.
    pub(super) fn first_defence(&mut self, node: &mut Node) -> Failure {
        self.most_forcing(node.moves).map_or(Ok(()), |step| self.attempt(node, step))
    }

    #[inline(never)]
    fn most_forcing(&mut self, moves: u32) -> Option<Step> {
        // A lone king has only its steps, which have an order of their own.
        self.board.company().next()?;
        let king = self.board.king(Side::Attacker).map(|king| self.board[king].at);
        let (mut best, mut least) = (None, u32::MAX);
        let mut offer = |search: &mut Self, step| {
            if let Some(cost) = search.cost_of_proof(step, moves).filter(|&cost| cost < least) {
                (best, least) = (Some(step), cost);
            }
        };
        for index in self.board.indices(Side::Defender) {
            let man = self.board[index];
            if !man.alive {
                continue;
            }
            for victim in self.board.prey(Side::Defender) {
                let Man { at, alive, .. } = self.board[victim];
                if alive && self.board.attacks(&man, at) {
                    offer(self, Step { man: index, to: at, kind: Kind::Capture(victim as u8) });
                }
            }
            for leap in man.movement().quiet_leaps() {
                let moved = man.on(man.at + leap);
                let checks = king.is_some_and(|king| self.board.attacks(&moved, king));
                if checks || man.piece.role.is_royal() {
                    self.quiet_leap(index, moved.at).inspect(|&step| offer(self, step));
                }
            }
            for lines in pairs_of_lines(man.movement()) {
                self.checking_slide(index, lines).inspect(|&step| offer(self, step));
            }
        }
        best
    }

    /// Ranks a legal move that checks or settles the matter, the best least.
    fn cost_of_proof(&mut self, step: Step, moves: u32) -> Option<u32> {
        let undo = self.board.make(step);
        let is_legal = self.board.checker(Side::Defender).is_none();
        let cost = if !is_legal {
            None
        } else if !matches!(step.kind, Kind::Slide(_)) && self.is_settled(moves) {
            Some(0)
        } else {
            let is_quiet = !matches!(step.kind, Kind::Capture(_));
            self.flights_from_check().map(|flights| 1 + flights + u32::from(is_quiet))
        };
        self.board.unmake(step, &undo);
        cost
    }

    /// If the attacker is in check, about how many steps its king has.
    fn flights_from_check(&self) -> Option<u32> {
        self.board.checker(Side::Attacker)?;
        let king = self.board[self.board.king(Side::Attacker)?].at;
        let defenders = self.board.side(Side::Defender);
        let closed =
            defenders.fold(0, |set, man| set | cover::covered(man.movement(), man.at - king));
        Some((ZONE & !CENTRE & !closed).count_ones())
    }

    /// Whether the material bound refutes the attacker, who is to move.
    #[cfg(feature = "deep")]
    fn is_settled(&mut self, moves: u32) -> bool {
        self.is_out_of_reach(moves) || self.is_outrun(moves)
    }

    #[cfg(not(feature = "deep"))]
    const fn is_settled(&self, _: u32) -> bool {
        false
    }
}
