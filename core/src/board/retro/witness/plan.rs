//! From a kernel to the steps that take it back, with a kind for each victim and each promotion.

use arrayvec::ArrayVec;

use super::step::{Mover, Step};
use crate::board::Square;
use crate::board::bits::Squares;
use crate::board::retro::COLORS;
use crate::board::retro::kernel::column::{Column, LAST_RANK, square};
use crate::board::retro::kernel::{Demand, Found, Uncapture};
use crate::board::retro::officer::{Counts, Officer};
use crate::board::state::Board;
use crate::dice::Dice;
use crate::{Color, Role};

/// Each of 16 pawns moves at most 6 times, and is uncaptured at most once.
const MOST_STEPS: usize = 16 * 7;

/// All but the pawns' last steps home. Pairs are by colour.
pub(super) struct Plan {
    /// The officers that other officers uncapture, before the steps.
    pub(super) officers: [Counts; 2],
    /// The officers that the steps turn into pawns.
    pub(super) promoted: [Counts; 2],
    pub(super) steps: ArrayVec<Step, MOST_STEPS>,
    /// The missing officers that a pawn can still uncapture.
    spare: [Counts; 2],
    /// By file, the promotions that are not yet among the steps, and how many give a bishop.
    promotions: [[(u8, u8); 8]; 2],
}

impl Plan {
    /// `None` if the dice leave some capture without a victim.
    pub(super) fn new(
        board: &Board,
        demand: &Demand,
        Found { first, uncaptures, last }: &Found,
        dice: &mut Dice,
    ) -> Option<Self> {
        let mut plan = Self {
            officers: [Counts::default(); 2],
            promoted: demand.sides.map(|side| side.promoted),
            steps: ArrayVec::new(),
            spare: demand.sides.map(|side| side.spare),
            promotions: [0, 1].map(|own| first.map(|column| (column.promoted[own], 0))),
        };
        for color in COLORS {
            plan.name_promotions(board, color, demand, dice)?;
        }
        for uncapture in uncaptures.iter().rev() {
            plan.uncapture(uncapture, dice)?;
        }
        // Promoted pawns come back first: they leave officers free, and no file is closed yet.
        let mut columns = *last;
        let offset = dice.below(8) as usize;
        let files = || (0..8).map(move |file| (file + offset) % 8);
        for (file, color) in files().flat_map(|file| COLORS.map(|color| (file, color))) {
            let column = columns[file];
            if column.promoted[color as usize] > 0 {
                columns[file] = column.press(color, LAST_RANK, 1, LAST_RANK)?;
                plan.go_back(file, column, columns[file], dice);
            }
        }
        for (file, color) in files().flat_map(|file| COLORS.map(|color| (file, color))) {
            plan.revive(file, &mut columns[file], color, dice)?;
        }
        Some(plan)
    }

    /// Settles which promotions give bishops, and what those give that no officer needs.
    fn name_promotions(
        &mut self,
        board: &Board,
        color: Color,
        demand: &Demand,
        dice: &mut Dice,
    ) -> Option<()> {
        let own = color as usize;
        let promotions = &mut self.promotions[own];
        for files in demand.sides[own].bishops.into_iter().filter(|&files| files != 0) {
            let files = Squares(files.into()).map(|file| file.index());
            let free = files.filter(|&file| promotions[file].0 > promotions[file].1);
            let file = free.max_by_key(|_| dice.below(256))?;
            promotions[file].1 += 1;
        }
        let count: u8 = promotions.iter().map(|&(all, _)| all).sum();
        for _ in self.promoted[own].iter().sum()..count {
            let kinds = [Officer::Knight, Officer::Rook, Officer::Queen].into_iter();
            let chance = |kind: &Officer| (kind.men(board, color) != 0, dice.below(256));
            let kind = kinds.max_by_key(chance)? as usize;
            self.promoted[own][kind] += 1;
            self.spare[own][kind] += 1;
        }
        self.officers[own] = Officer::ALL.map(|kind| {
            let all = kind.homes(color).count_ones() as u8 + self.promoted[own][kind as usize];
            all - kind.men(board, color).count_ones() as u8
        });
        Some(())
    }

    fn uncapture(&mut self, uncapture: &Uncapture, dice: &mut Dice) -> Option<()> {
        let &Uncapture { color, files, rank, before, ready, revived, takes_pawn } = uncapture;
        for side in 0..2 {
            self.go_back(files[side], before[side], ready[side], dice);
        }
        let (origin, targets) =
            (square(color, files[0], rank - 1), square(color, files[1], rank).bit());
        if revived {
            let victim = Some(Role::Pawn);
            self.steps.push(Step { color: !color, mover: Mover::Officer, targets, victim });
        }
        let victim = if takes_pawn { Role::Pawn } else { self.victim(!color, targets, dice)? };
        let mover = match rank {
            LAST_RANK => self.promotion(color, files[1], dice)(origin),
            _ => Mover::Pawn(origin),
        };
        self.steps.push(Step { color, mover, targets, victim: Some(victim) });
        Some(())
    }

    /// Mostly a bishop, which fewer captures can use, and seldom a rook, which is the slowest home.
    fn victim(&mut self, color: Color, at: u64, dice: &mut Dice) -> Option<Role> {
        let (own, bishop) = (color as usize, Officer::of(Role::Bishop, at));
        let kinds = [(bishop, 6), (Officer::Knight, 3), (Officer::Queen, 2), (Officer::Rook, 0)];
        let spare = kinds.into_iter().filter(|&(kind, _)| self.spare[own][kind as usize] > 0);
        let (kind, _) = spare.max_by_key(|&(_, liking)| liking + dice.below(8))?;
        self.spare[own][kind as usize] -= 1;
        self.officers[own][kind as usize] -= 1;
        Some(kind.role())
    }

    fn promotion(&mut self, color: Color, file: usize, dice: &mut Dice) -> fn(Square) -> Mover {
        let (all, bishops) = &mut self.promotions[color as usize][file];
        let is_bishop = dice.below((*all).into()) < (*bishops).into();
        (*all, *bishops) = (*all - 1, *bishops - u8::from(is_bishop));
        if is_bishop { Mover::Bishop } else { Mover::Promoted }
    }

    /// The steps straight back that turn one column into the other, the hindmost pawn's first.
    fn go_back(&mut self, file: usize, now: Column, then: Column, dice: &mut Dice) {
        for color in COLORS {
            let ranks = |column: Column| Squares(column.pawns[color as usize].into());
            let starts = ranks(now).map(|rank| rank.file()).chain(core::iter::repeat(LAST_RANK));
            for (start, end) in starts.zip(ranks(then).map(|rank| rank.file())) {
                for rank in (end..start).rev() {
                    let (origin, targets) =
                        (square(color, file, rank), square(color, file, rank + 1).bit());
                    let mover = match rank + 1 {
                        LAST_RANK => self.promotion(color, file, dice)(origin),
                        _ => Mover::Pawn(origin),
                    };
                    self.steps.push(Step { color, mover, targets, victim: None });
                }
            }
        }
    }

    /// Uncaptures the pawn that died on its own file, far enough forward to let rooks by.
    fn revive(
        &mut self,
        file: usize,
        column: &mut Column,
        color: Color,
        dice: &mut Dice,
    ) -> Option<()> {
        if column.dead[color as usize] == 0 {
            return Some(());
        }
        let rank = 3 - dice.below(8) as u8 / 7;
        let ready = column.press(!color, LAST_RANK, 0, LAST_RANK - 1 - rank)?;
        self.go_back(file, *column, ready, dice);
        *column = ready;
        column.pawns[color as usize] |= 1 << rank;
        let (targets, victim) = (square(color, file, rank).bit(), Some(Role::Pawn));
        self.steps.push(Step { color: !color, mover: Mover::Officer, targets, victim });
        Some(())
    }
}
