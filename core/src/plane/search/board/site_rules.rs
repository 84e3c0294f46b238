//! What the rules of infinitechess.org add to the sample. None of it depends on δ.

use super::{Board, Kind, Man, Step};
use crate::plane::geometry::{self, Vector};
use crate::plane::position::site_rules::{CASTLING_DISTANCE, midway};
use crate::plane::rules::Rules;
use crate::plane::{Move, Position};
use crate::{Piece, Role};

/// A double step, a capture en passant, a promotion or castling. The men that move end up fixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::plane::search) struct Special {
    pub victim: Option<u8>,
    pub promotion: Option<Role>,
    /// The man that the king castles with.
    pub partner: Option<u8>,
}

/// What a position holds besides its men and the turn.
#[derive(Clone, Copy)]
pub(in crate::plane::search) struct State {
    /// The plies since the last capture or move of a pawn.
    clock: u32,
    /// The man that can be taken en passant, if an enemy pawn stands beside it.
    pub passer: Option<u8>,
    /// Whether some position has occurred twice before the root, and might still come again.
    pub may_repeat: bool,
}

impl State {
    pub(super) const PLAIN: Self = Self { clock: 0, passer: None, may_repeat: false };
}

/// What a step changed under these rules.
#[derive(Clone, Copy)]
pub(super) struct Before {
    state: State,
    right: bool,
    changes: u8,
    /// The file of the man that the king castled with.
    partner_file: i64,
}

/// The bit of [`Man::changes`] for a right that is lost. Those above it tell a promotion.
const RIGHT_LOST: u8 = 1;

impl Board {
    /// Whether any rule beyond the paper's applies.
    pub(in crate::plane::search) const fn has_site_rules(&self) -> bool {
        self.rules.are_of_site()
    }

    pub(in crate::plane::search) const fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(super) fn adopt_rules(&mut self, position: &Position) {
        self.rules = position.rules.clone();
        self.bring_border_in_range();
        for man in &mut self.men {
            man.right = position.pieces[usize::from(man.home)].right;
        }
        let passer = position.passer().and_then(|square| self.occupant(square.vector()));
        self.state = State {
            clock: position.clock,
            passer: passer.and_then(|passer| self.exposed(passer, self.men[passer].at)),
            may_repeat: position.history.has_repetition(),
        };
    }

    /// A man that has made a double step to a square, if an enemy pawn stands beside that.
    fn exposed(&self, passer: usize, at: Vector) -> Option<u8> {
        let color = self.men[passer].piece.color;
        let is_enemy_pawn = |man: &&Man| man.piece.role == Role::Pawn && man.piece.color != color;
        let is_beside = |man: &Man| man.at.y == at.y && (man.at.x - at.x).abs() == 1;
        self.men().filter(is_enemy_pawn).any(is_beside).then_some(passer as u8)
    }

    /// Whether the move rule has ended the game, unless it is mate.
    pub(in crate::plane::search) fn is_out_of_time(&self) -> bool {
        self.rules.move_limit.is_some_and(|limit| self.state.clock >= limit)
    }

    /// All of the state that matters to a search of `moves`.
    ///
    /// The clock counts only by the plies that it cuts off, so it is left out while it cuts none.
    /// Whether a position may repeat follows from the men: no capture, pawn's move or lost right.
    pub(in crate::plane::search) fn state_key(&self, moves: u32) -> u64 {
        let State { clock, passer, .. } = self.state;
        let left = self.rules.move_limit.map_or(u32::MAX, |limit| limit.saturating_sub(clock));
        let cut = u64::from((2 * moves + 1).saturating_sub(left));
        cut << 8 | passer.map_or(0, |passer| u64::from(passer) + 1)
    }

    /// The kind of a legal move, if it is special.
    pub(super) fn special_kind(&self, man: usize, mv: Move) -> Option<Kind> {
        let (Man { at, piece, .. }, to) = (self.men[man], mv.to.vector());
        let mut special = Special { promotion: mv.promotion, ..Special::default() };
        special.victim = self.occupant(to).map(|victim| victim as u8);
        match piece.role {
            Role::Pawn if to.x != at.x && special.victim.is_none() => {
                special.victim = self.state.passer;
            }
            Role::Pawn if (to - at).length() == 2 || mv.promotion.is_some() => {}
            role if role.is_royal() && (to - at).length() == 2 && to.y == at.y => {
                let (partner, _) = self.blocker(at, midway(mv).vector() - at)?;
                special.partner = Some(self.occupant(partner.at)? as u8);
            }
            _ => return None,
        }
        Some(Kind::Special(special))
    }

    /// The man with which a king has the right to castle in a direction: the nearest such.
    pub(in crate::plane::search) fn partner(&self, king: &Man, direction: Vector) -> Option<usize> {
        let entitled = self.men.iter().enumerate().filter(|(_, man)| {
            let Man { alive, right, piece, .. } = **man;
            alive && right && piece.color == king.piece.color && piece.role != Role::Pawn
        });
        let steps = |man: &Man| geometry::steps_along(direction, man.at - king.at);
        let (steps, index) =
            entitled.filter_map(|(index, man)| Some((steps(man)?, index))).min()?;
        (steps >= CASTLING_DISTANCE).then_some(index)
    }

    /// Does all that a step does besides moving its man and turning the board over.
    #[inline(never)]
    pub(super) fn make_by_site_rules(&mut self, step: Step) -> Before {
        let Man { at, piece, right, changes, .. } = self.men[step.man];
        let mut before = Before { state: self.state, right, changes, partner_file: 0 };
        let is_pawn = piece.role == Role::Pawn;
        let resets = is_pawn || matches!(step.kind, Kind::Capture(_));
        let passes = is_pawn && (step.to - at).length() == 2;
        self.state = State {
            clock: if resets { 0 } else { self.state.clock.saturating_add(1) },
            passer: passes.then(|| self.exposed(step.man, step.to)).flatten(),
            may_repeat: self.state.may_repeat && !resets && !right,
        };
        let man = &mut self.men[step.man];
        (man.right, man.changes) = (false, changes | if right { RIGHT_LOST } else { 0 });
        let Kind::Special(Special { victim, promotion, partner }) = step.kind else {
            return before;
        };
        if let Some(role) = promotion {
            man.changes |= (role as u8) << 1;
            self.change(step.man, Piece { role, ..piece });
        }
        if let Some(victim) = victim {
            self.take(victim);
        }
        if let Some(partner) = partner.map(|partner| &mut self.men[usize::from(partner)]) {
            before.partner_file = core::mem::replace(&mut partner.at.x, at.x.midpoint(step.to.x));
            (partner.right, partner.changes) = (false, RIGHT_LOST);
        }
        before
    }

    #[inline(never)]
    pub(super) fn unmake_by_site_rules(&mut self, step: Step, before: &Before) {
        self.state = before.state;
        let man = &mut self.men[step.man];
        (man.right, man.changes) = (before.right, before.changes);
        let Kind::Special(Special { victim, promotion, partner }) = step.kind else { return };
        if promotion.is_some() {
            self.change(step.man, Piece { role: Role::Pawn, ..self.men[step.man].piece });
        }
        if let Some(victim) = victim {
            self.men[usize::from(victim)].alive = true;
        }
        if let Some(partner) = partner.map(|partner| &mut self.men[usize::from(partner)]) {
            (partner.at.x, partner.right, partner.changes) = (before.partner_file, true, 0);
        }
    }
}
