//! The border and the special moves of infinitechess.org, with the facts that they rest on.
//!
//! Under these rules a guard speaks only of positions in which all men are inside the border and
//! the en passant square is empty. Pawns, kings and men with a right are always fixed.

use crate::Role;
use crate::plane::geometry::{self, Vector};
use crate::plane::guard::Point;
use crate::plane::search::board::{Kind, Man, Special, Step};
use crate::plane::search::{Failure, Node, Search, cover};

impl Search<'_> {
    /// Whether the rules forbid a step. The child's guard then says where else they do.
    pub(in crate::plane::search) fn forbids(&mut self, step: Step) -> bool {
        let (_, child, board) = self.guards();
        if let Some((outward, edge)) = board.edge_before(step.to) {
            let variable = board.variable_after_quiet(step);
            child.at_least(outward, Point { at: step.to, variable }, edge, 1);
            return true;
        }
        let piece = board[step.man].piece;
        piece.role == Role::Pawn
            && !matches!(step.kind, Kind::Special(_))
            && board.rules().promotes(piece.color, step.to.y)
    }

    /// Requires what these rules ask of a legal step.
    pub(super) fn require_rules(&mut self, step: Step) {
        match step.kind {
            Kind::Slide(_) | Kind::Leap => self.stay_inside(step),
            Kind::Special(special) => self.require_special(step, special),
            Kind::Place | Kind::Capture(_) => {}
        }
    }

    /// Requires of the child's guard that a free man ends inside the border, as it starts there.
    fn stay_inside(&mut self, step: Step) {
        let (_, child, board) = self.guards();
        let to = Point { at: step.to, variable: board.variable_after_quiet(step) };
        for (outward, edge) in board.edges() {
            if outward.dot(step.to - board[step.man].at) > 0 {
                child.at_least(outward, edge, to, 0);
            }
        }
    }

    /// The squares of the defending king's 3×3 that lie outside the border.
    pub(in crate::plane::search) fn beyond_border(&self) -> u16 {
        let mut outside = 0;
        for (outward, edge) in self.board.rules().border.edges() {
            if outward.dot(edge - self.board.target()) == 0 {
                let square = |aside| cover::square(outward + outward.across() * aside);
                outside |= square(-1) | square(0) | square(1);
            }
        }
        outside
    }

    /// Every special move of the side to move.
    #[inline(never)]
    pub(in crate::plane::search) fn special_moves(&mut self, node: &mut Node) -> Failure {
        for index in self.board.indices(self.board.turn) {
            let Man { alive, piece, right, .. } = self.board[index];
            if alive && piece.role == Role::Pawn {
                self.special_captures(node, index)?;
                self.special_pushes(node, index)?;
            } else if piece.role.is_royal() && right {
                self.castle(node, index, Vector::new(1, 0))?;
                self.castle(node, index, Vector::new(-1, 0))?;
            }
        }
        Ok(())
    }

    /// A pawn's captures en passant and onto a promotion rank.
    fn special_captures(&mut self, node: &mut Node, pawn: usize) -> Failure {
        let man = self.board[pawn];
        let ahead = man.at + geometry::forward(man.piece.color);
        if let Some(passer) = self.board.state.passer {
            let beside = self.board[passer.into()].at - man.at;
            if beside.y == 0 && beside.x.abs() == 1 {
                self.land(node, pawn, ahead + beside, Some(passer))?;
            }
        }
        if !self.board.rules().promotes(man.piece.color, ahead.y) {
            return Ok(());
        }
        for victim in self.board.prey(self.board.turn) {
            let (guard, _, board) = self.guards();
            let target = board[victim].point();
            if board[victim].alive && board.attacks(&man, target.at) {
                guard.pin(target);
                self.land(node, pawn, target.at, Some(victim as u8))?;
            } else if board[victim].alive {
                guard.misses(board, &man, target);
            }
        }
        Ok(())
    }

    /// A pawn's step onto a promotion rank, and its double step.
    fn special_pushes(&mut self, node: &mut Node, pawn: usize) -> Failure {
        let Man { at, piece, right, .. } = self.board[pawn];
        let forward = geometry::forward(piece.color);
        let promotes = self.board.rules().promotes(piece.color, at.y + forward.y);
        for steps in 1..=if right { 2 } else { i64::from(promotes) } {
            let (guard, _, board) = self.guards();
            if let Some(occupant) = board.occupant(at + forward * steps) {
                guard.pin(board[occupant].point());
                break;
            }
            if steps == 2 || promotes {
                self.land(node, pawn, at + forward * steps, None)?;
            }
        }
        Ok(())
    }

    /// A pawn's special move, once for each thing that it may become there.
    fn land(&mut self, node: &mut Node, man: usize, to: Vector, victim: Option<u8>) -> Failure {
        for promotion in self.board.rules().choices(self.board[man].piece.color, to.y) {
            let kind = Kind::Special(Special { victim, promotion, partner: None });
            self.refute(node, Step { man, to, kind })?;
        }
        Ok(())
    }

    /// Castling to one side, or a fact that prevents it.
    fn castle(&mut self, node: &mut Node, man: usize, direction: Vector) -> Failure {
        let king = self.board[man];
        let Some(partner) = self.board.partner(&king, direction) else { return Ok(()) };
        let (guard, _, board) = self.guards();
        let (end, nearest) = (board[partner].point(), board.blocker(king.at, direction));
        if let Some((blocker, _)) = nearest.filter(|(blocker, _)| blocker.at != end.at) {
            guard.on_ray(king.point(), direction, blocker);
            guard.on_ray(blocker, direction, end);
            return Ok(());
        }
        for square in [king.at, king.at + direction] {
            let attacker = board.side(!board.turn).find(|enemy| board.attacks(enemy, square));
            if let Some(attacker) = attacker {
                guard.attacks(board, attacker, Point::fixed(square));
                return Ok(());
            }
        }
        let kind = Kind::Special(Special { partner: Some(partner as u8), ..Special::default() });
        self.refute(node, Step { man, to: king.at + direction * 2, kind })
    }

    /// Requires that a special move can be made, apart from the safety of the king after it.
    fn require_special(&mut self, step: Step, special: Special) {
        let (guard, _, board) = self.guards();
        let (from, offset) = (board[step.man].point(), step.to - board[step.man].at);
        let next = from.at + Vector::new(offset.x.signum(), offset.y.signum());
        if let Some(partner) = special.partner {
            guard.clear_path(board, [from, board[partner.into()].point()], next - from.at, false);
            for enemy in board.side(!board.turn).filter(|enemy| enemy.can_be_blocked()) {
                guard.misses(board, enemy, from);
                guard.misses(board, enemy, Point::fixed(next));
            }
        } else if let Some(victim) = special.victim {
            guard.pin(board[victim.into()].point());
        } else {
            guard.vacant(board.men(), Point::fixed(next));
            guard.vacant(board.men(), Point::fixed(step.to));
        }
    }
}
