//! The stages of one attempt, from the end of the game to its start.

use super::Plies;
use super::plan::Plan;
use super::step::{Kinds, Mover, Step, each};
use super::terrain::{Terrain, walls};
use super::walk::{ALL_KINDS, Aim, Walker, shut_out};
use crate::board::Square;
use crate::board::bits::{Squares, rank_of};
use crate::board::retro::kernel::column::square;
use crate::board::retro::kernel::{Demand, Kernel};
use crate::board::retro::officer::Officer;
use crate::board::retro::search::FORCED_PLIES;
use crate::board::retro::{COLORS, RetroPosition, Search, Stop};
use crate::dice::Dice;
use crate::{Color, Reason, Role};

/// The walks toward one step, of which the last is not careful.
const TRIES: u32 = 3;

impl<'w, 'm, 's> Walker<'w, 'm, 's> {
    pub(super) fn new(
        now: RetroPosition,
        attempt: u32,
        search: &'w mut Search<'m>,
        stop: &'w mut Stop<'s>,
    ) -> Self {
        let (taken_back, dice) = (Plies::new(), Dice::new(attempt.into()));
        Self { now, taken_back, attempt, is_homeward: true, may_uncastle: true, dice, search, stop }
    }

    pub(super) fn reaches_start(&mut self) -> Result<bool, Reason> {
        if self.now.looks_like_start() && self.attempt == 0 {
            return Ok(true);
        }
        let Some(mut plan) = (if self.unwind()? { self.plan()? } else { None }) else {
            return Ok(false);
        };
        if !self.uncapture_officers(&plan)? || !self.follow(&mut plan)? {
            return Ok(false);
        }
        self.uncastle()?;
        Ok(self.bring_pawns_home()? && self.reach(None)?)
    }

    /// Takes the forced last moves back, and in later attempts some of any kind.
    fn unwind(&mut self) -> Result<bool, Reason> {
        let extra = if self.attempt % 4 == 3 { self.dice.below(6) } else { 0 };
        for ply in 0..2 * FORCED_PLIES {
            let now = self.now;
            if ply >= extra && now.is_calm() {
                return Ok(true);
            }
            let count = now.retractions().count() as u32;
            let mild = now.officer_retractions().count() as u32;
            let among =
                if mild > 0 && (ply >= extra && !self.dice.one_in(4)) { mild } else { count };
            let offset = self.dice.below(among) as usize;
            let mut found = None;
            for last in now.mildest_first().skip(offset).chain(now.mildest_first().take(offset)) {
                if !self.search.is_doomed(&now.before(last), FORCED_PLIES, self.stop)? {
                    found = Some(last);
                    break;
                }
            }
            if !found.is_some_and(|last| self.take_back(last)) {
                break;
            }
        }
        Ok(false)
    }

    fn plan(&mut self) -> Result<Option<Plan>, Reason> {
        let Ok(demand) = Demand::of(&self.now) else { return Ok(None) };
        let dice = (!self.attempt.is_multiple_of(8)).then_some(&mut self.dice);
        let mut kernel = Kernel::new(demand, self.search, dice, self.stop);
        if kernel.find()? != Some(true) {
            return Ok(None);
        }
        let found = kernel.found;
        Ok(Plan::new(&self.now.board, &demand, &found, &mut self.dice))
    }

    fn reach(&mut self, step: Option<(Step, Kinds)>) -> Result<bool, Reason> {
        for tries in 1..=TRIES {
            if self.walk(Aim { step, is_careful: tries < TRIES })? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Knights come first, since they can get wherever the others were shut in.
    fn uncapture_officers(&mut self, plan: &Plan) -> Result<bool, Reason> {
        self.pace(&plan.steps);
        for (kind, color) in each(ALL_KINDS).flat_map(|kind| COLORS.map(|color| (kind, color))) {
            for _ in 0..plan.officers[color as usize][kind as usize] {
                let mut is_done = false;
                for all_pawns in [true, false] {
                    let board = self.now.board;
                    let terrain = Terrain { board: &board, walls: walls(&board, all_pawns) };
                    let homes = Squares(terrain.homing(kind, color).unserved);
                    let regions = homes.map(|home| terrain.region(kind, color, home.bit()));
                    let targets = regions.min_by_key(|region| region.count_ones()).unwrap_or(!0);
                    let victim = Some(kind.role());
                    let step = Step { color: !color, mover: Mover::Officer, targets, victim };
                    is_done = is_done || self.reach(Some((step, ALL_KINDS)))?;
                }
                if !is_done {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Officers at home would stand in the way of the promotions that are still to be taken back.
    fn pace(&mut self, steps: &[Step]) {
        let promotes = |step: &Step| matches!(step.mover, Mover::Bishop(_) | Mover::Promoted(_));
        let is_quiet = !steps.iter().any(promotes);
        self.is_homeward = is_quiet;
        self.may_uncastle = is_quiet || self.attempt % 4 == 2;
    }

    fn follow(&mut self, plan: &mut Plan) -> Result<bool, Reason> {
        for (index, &step) in plan.steps.iter().enumerate() {
            self.pace(&plan.steps[index..]);
            let promoted = &mut plan.promoted[step.color as usize];
            let is_fit = |&kind: &Officer| match step.mover {
                Mover::Bishop(_) => kind == Officer::of(Role::Bishop, step.targets),
                Mover::Promoted(_) => kind.role() != Role::Bishop && promoted[kind as usize] > 0,
                Mover::Pawn(_) | Mover::Officer | Mover::Castling => true,
            };
            let kinds = each(ALL_KINDS).filter(is_fit).fold(0, |set, kind| set | 1 << kind as u8);
            if !self.reach(Some((step, kinds)))? {
                return Ok(false);
            }
            if let Some(role) = self.taken_back.last().and_then(|last| last.mv.promotion()) {
                promoted[Officer::of(role, step.targets) as usize] -= 1;
            }
        }
        self.pace(&[]);
        Ok(true)
    }

    /// A king that stands before its rook's corner has often castled, and they cannot pass each other.
    fn uncastle(&mut self) -> Result<(), Reason> {
        self.may_uncastle = false;
        for color in COLORS {
            let board = self.now.board;
            let king = Square::first(Officer::King.men(&board, color));
            let (corner, castled) = if king.file() > 4 { (7, 6) } else { (0, 2) };
            let is_away = Officer::Rook.men(&board, color) & square(color, corner, 0).bit() == 0;
            if is_away
                && king.file() != 4
                && king.bit() & rank_of(color, 0) != 0
                && !self.dice.one_in(3)
            {
                let targets = square(color, castled, 0).bit();
                self.reach(Some((
                    Step { color, mover: Mover::Castling, targets, victim: None },
                    0,
                )))?;
            }
        }
        self.may_uncastle = true;
        Ok(())
    }

    /// The pawns that are furthest forward go last: rooks get in beside them, and a double step can
    /// be two single ones if the tempo needs it.
    fn bring_pawns_home(&mut self) -> Result<bool, Reason> {
        let mut stuck = 0;
        loop {
            let board = self.now.board;
            let away = COLORS.map(|color| board.pawns & board.side(color) & !rank_of(color, 1));
            if away == [0; 2] {
                return Ok(true);
            }
            let terrain = Terrain { board: &board, walls: walls(&board, true) };
            let mut best = (u32::MAX, None);
            for color in COLORS {
                for pawn in Squares(away[color as usize] & !stuck) {
                    let (step, rank) = step_home(color, pawn);
                    let out = shut_out(&board, &step, false);
                    let is_cut_off = |color: Color| {
                        each(out[color as usize])
                            .any(|kind| terrain.homing(kind, color).stranded > 0)
                    };
                    // A pawn beyond the fourth rank leaves a gate where it is going, too.
                    let lateness = [0, 0, 8, 16, 0, 0, 0, 0][usize::from(rank)]
                        + 3 * u32::from(color == board.turn)
                        + 3 * u32::from(out != [0; 2])
                        + self.dice.below(4 + self.attempt % 4 * 4);
                    if lateness < best.0 && !COLORS.into_iter().any(is_cut_off) {
                        best = (lateness, Some(step));
                    }
                }
            }
            let Some(step) = best.1 else { return Ok(false) };
            let is_done = self.reach(Some((step, 0)))?;
            stuck = if is_done { 0 } else { stuck | step.targets };
            if stuck.count_ones() > 2 {
                return Ok(false);
            }
        }
    }
}

/// The next step home of a pawn, and its rank as its side counts.
fn step_home(color: Color, pawn: Square) -> (Step, u8) {
    let rank = pawn.rank() ^ (7 * color as u8);
    let origin = square(color, pawn.file().into(), if rank == 3 { 1 } else { rank - 1 });
    (Step { color, mover: Mover::Pawn(origin), targets: pawn.bit(), victim: None }, rank)
}
