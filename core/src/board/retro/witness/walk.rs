//! Taking officers' moves back until a step can be taken back too.
//!
//! At each ply the side that retracts takes the move that looks best. The longer that brings no
//! progress, the more the dice count.

use arrayvec::ArrayVec;

use super::Plies;
use super::step::{Kinds, Step, each};
use super::terrain::{Terrain, walls};
use crate::Reason;
use crate::board::retro::officer::Officer;
use crate::board::retro::{COLORS, Retraction, RetroPosition, Search, Stop};
use crate::board::state::Board;
use crate::dice::Dice;

/// A game may go 150 plies without a capture or a pawn's move. This leaves room for its two ends.
const LONGEST_WALK: usize = 110;
/// The plies without progress after which a walk is given up.
const PATIENCE: u32 = 36;
/// What a move counts: toward the walk's aim, toward home, and when it takes back a king's flight.
const AIM: u32 = 64;
const HOMEWARD: u32 = 16;
const CHECK: u32 = 24;
pub(super) const ALL_KINDS: Kinds = 0b11_1111;

/// One attempt to get from a position back to the start.
pub(super) struct Walker<'w, 'm, 's> {
    pub(super) now: RetroPosition,
    /// The last move of the game comes first.
    pub(super) taken_back: Plies,
    pub(super) attempt: u32,
    /// Whether officers that have nothing else to do go home.
    pub(super) is_homeward: bool,
    /// Whether castling may be taken back, after which its king and rook stay where they are.
    pub(super) may_uncastle: bool,
    pub(super) dice: Dice,
    pub(super) search: &'w mut Search<'m>,
    pub(super) stop: &'w mut Stop<'s>,
}

/// What a walk is for.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    /// With the kinds of officer that may make it. Without a step, the aim is the start.
    pub(super) step: Option<(Step, Kinds)>,
    /// Whether to heed what the step shuts out for now, and not only for ever.
    pub(super) is_careful: bool,
}

/// By colour, the kinds of officer that `step` would shut out.
pub(super) fn shut_out(board: &Board, step: &Step, all_pawns: bool) -> [Kinds; 2] {
    let after = step.pawns_after(board);
    let [now, then] = [board, &after].map(|it| Terrain { board, walls: walls(it, all_pawns) });
    COLORS.map(|color| {
        let is_worse = |&kind: &Officer| then.endangered(kind, color) > now.endangered(kind, color);
        let kinds = each(if then.walls & !now.walls == 0 { 0 } else { ALL_KINDS });
        kinds.filter(is_worse).fold(0, |kinds, kind| kinds | 1 << kind as u8)
    })
}

impl Walker<'_, '_, '_> {
    pub(super) fn take_back(&mut self, last: Retraction) -> bool {
        self.now = self.now.before(last);
        self.taken_back.try_push(last).is_ok()
    }

    /// Walks to the aim and makes its step. On failure, the position is as it was.
    pub(super) fn walk(&mut self, aim: Aim) -> Result<bool, Reason> {
        let (start, length) = (self.now, self.taken_back.len());
        let mut trail = ArrayVec::<RetroPosition, LONGEST_WALK>::new();
        // The officers that must go home before the step.
        let mut called = if aim.step.is_some() { [0; 2] } else { [ALL_KINDS; 2] };
        let (mut best, mut idle) = (u32::MAX, 0);
        while idle < PATIENCE {
            let mut is_due = false;
            if let Some((step, kinds)) = aim.step {
                let for_ever = shut_out(&self.now.board, &step, false);
                let for_now = aim.is_careful.then(|| shut_out(&self.now.board, &step, true));
                let out = [0, 1].map(|own| for_ever[own] | for_now.unwrap_or_default()[own]);
                is_due = out == [0; 2];
                if is_due && let Some(last) = self.step_now(&step, kinds) {
                    return Ok(self.take_back(last));
                }
                let more = [0, 1].map(|own| called[own] | out[own]);
                if more != called {
                    (called, best) = (more, u32::MAX);
                }
            } else if self.now.looks_like_start() {
                return Ok(true);
            }
            // A walk that comes round leaves the round out, so no position is ever repeated.
            if let Some(index) = trail.iter().position(|&earlier| earlier == self.now) {
                trail.truncate(index);
                self.taken_back.truncate(length + index);
            }
            let step = aim.step.filter(|_| is_due || idle > PATIENCE / 2);
            let Some((last, distance)) = self.choose(aim.step, step.is_some(), called, idle)?
            else {
                break;
            };
            if trail.try_push(self.now).is_err() || !self.take_back(last) {
                break;
            }
            (best, idle) = if distance < best { (distance, 0) } else { (best, idle + 1) };
        }
        self.now = start;
        self.taken_back.truncate(length);
        Ok(false)
    }

    /// The retraction that makes the step, if there is one that can be followed by another.
    fn step_now(&mut self, step: &Step, kinds: Kinds) -> Option<Retraction> {
        let now = self.now;
        let terrain = Terrain { board: &now.board, walls: now.board.pawns };
        if now.board.turn == step.color || step.distance(terrain, kinds) > 0 {
            return None;
        }
        let fits = |&last: &Retraction| {
            let before = now.before(last);
            step.is(last, kinds) && can_go_on(&before) && before.static_flaw().is_none()
        };
        let liking = |last: &Retraction| {
            (last.skipped().is_some(), !now.before(*last).is_check(), self.dice.below(256))
        };
        now.select::<true>(step.targets, u8::MAX).filter(fits).max_by_key(liking)
    }

    /// The officer's retraction that looks best, and how far the aim is after it.
    fn choose(
        &mut self,
        step: Option<(Step, Kinds)>,
        is_pressing: bool,
        called: [Kinds; 2],
        idle: u32,
    ) -> Result<Option<(Retraction, u32)>, Reason> {
        let (now, mover) = (self.now, !self.now.board.turn);
        let noise = 8 + self.attempt % 4 * 6 + idle * idle / 3;
        let (fixed, mut best) = (walls(&now.board, true), (u32::MAX, None));
        for last in now.officer_retractions() {
            self.search.visit(0, self.stop)?;
            let before = now.before(last);
            let board = &before.board;
            let uncastles = last.mv.is_castling();
            if uncastles && (!self.may_uncastle || before.static_flaw().is_some()) {
                continue;
            }
            let terrain =
                Terrain { board, walls: if uncastles { walls(board, true) } else { fixed } };
            let home = |color, kinds| -> u32 {
                each(kinds).map(|kind| terrain.homing(kind, color).distance).sum()
            };
            let mut score = self.dice.below(noise) + if before.is_check() { CHECK } else { 0 };
            let to_step = step.map_or(0, |(step, kinds)| step.distance(terrain, kinds));
            score += if is_pressing { AIM * to_step } else { 0 };
            if score >= best.0 {
                continue;
            }
            let to_homes: u32 =
                COLORS.map(|color| home(color, called[color as usize])).iter().sum();
            score += if is_pressing { AIM / 2 } else { AIM } * to_homes;
            if self.is_homeward && score < best.0 {
                score += HOMEWARD * home(mover, ALL_KINDS & !called[mover as usize]);
            }
            if score < best.0 && can_go_on(&before) {
                best = (score, Some((last, to_step + to_homes)));
            }
        }
        Ok(best.1)
    }
}

fn can_go_on(position: &RetroPosition) -> bool {
    position.officer_retractions().any(|last| {
        let before = position.before(last);
        !before.is_check() || before.officer_retractions().next().is_some()
    })
}
