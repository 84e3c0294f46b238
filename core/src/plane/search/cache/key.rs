//! What the cache knows a position by.

use arrayvec::ArrayVec;

use crate::Slot;
use crate::plane::Position;
use crate::plane::geometry::{LINES, Vector};
use crate::plane::guard::store::{Outline, lane};
use crate::plane::guard::{Guards, Test, VARIABLES, Variable};
use crate::plane::movement::{DIAGONAL, Movement, STRAIGHT};
use crate::plane::rules::SITE_RULES;
use crate::plane::search::board::{Board, Man, Side};

/// How a man differs from the root, in the low bits of its slot's first word.
const CAPTURED: u64 = 0;
const MOVED: u64 = 1;
const FREE: u64 = 2;

/// Marks a question about the quiet moves of one man alone.
pub(in crate::plane::search) const ONE_MAN: u32 = 1 << 8;
/// Where a question has the number of that man, or else the width of the finder.
pub(in crate::plane::search) const DETAIL: u32 = 9;

/// A position up to translation and up to the squares of its free men, and the question about it.
pub(super) struct Key<'a> {
    root: &'a Position,
    /// Tells that position from the others whose entries are [kept](super::Kept) in the same store.
    #[cfg(feature = "chase")]
    pub base_number: u32,
    /// A slot for each man that is captured, free, or fixed on a new square. A free man's slot holds
    /// its sample square, seen from the defending king.
    slots: &'a mut [Slot],
    len: usize,
    /// The side to move and the moves left.
    question: u64,
    /// The variable and the sample square of each free man, in the order of the men. The corners of
    /// a far border follow, and never shift within a search.
    pub free: ArrayVec<(Variable, Vector), VARIABLES>,
    /// It also takes in roughly where each free man stands, which keeps chains short at the price of
    /// finding a wide guard anew in each region. It ignores how far away far men are, so that
    /// distance does not change what a search finds.
    pub hash: u32,
}

impl<'a> Key<'a> {
    /// `slots` has room for all men.
    pub(super) fn new(root: &'a Position, slots: &'a mut [Slot]) -> Self {
        Self {
            root,
            #[cfg(feature = "chase")]
            base_number: 0,
            slots,
            len: 0,
            question: 0,
            free: ArrayVec::new(),
            hash: 0,
        }
    }

    /// The bits of `moves` above the lowest eight are [`ONE_MAN`] and the [`DETAIL`].
    pub(super) fn set(&mut self, board: &Board, moves: u32) {
        let shift = |man: &Man| man.at - self.root.square(man.home.into()).vector();
        // Shifts are relative to one fixed man. The attacker's weakest seldom moves.
        let attackers = &board.all()[board.indices(Side::Attacker)];
        let anchor = attackers.iter().rev().find(|man| man.alive && man.variable.is_none());
        // Free men are seen from the defending king, so without one nothing is translated.
        let anchor = board.king(Side::Defender).map(|king| anchor.unwrap_or(&board[king]));
        // A border, a promotion rank and a position of the game each stay where they are.
        let anchor = anchor.filter(|_| !board.has_site_rules());
        let (king, drift) = (board.target(), anchor.map_or(Vector::new(0, 0), shift));
        let rough = |value: i64| (value.clamp(-64, 64) + 64) as u64;

        self.question = u64::from(moves) << 1 | board.turn as u64;
        if board.has_site_rules() {
            self.question |= board.state_key(moves & (ONE_MAN - 1)) << 24;
        }
        self.free.clear();
        let (mut hash, mut len) = (self.question, 0);
        // Only searches under the paper's rules have a number, so these bits are free.
        #[cfg(feature = "chase")]
        {
            self.question |= u64::from(self.base_number) << 24;
        }
        for (index, man) in (0..).zip(board.all()) {
            let changes = if SITE_RULES && man.alive { u64::from(man.changes) } else { 0 };
            let (state, at, place) = match man.variable {
                _ if !man.alive => (CAPTURED, Vector::new(0, 0), 0),
                Some(variable) => {
                    let at = man.at - king;
                    self.free.push((variable, at));
                    (FREE, at, region(man.movement(), at))
                }
                None if shift(man) == drift && changes == 0 => continue,
                None => {
                    let at = shift(man) - drift;
                    (MOVED, at, rough(at.x) << 8 | rough(at.y))
                }
            };
            let tag = changes << 10 | index << 2 | state;
            self.slots[len] = Slot([tag, at.x as u64, at.y as u64, 0]);
            len += 1;
            hash = (hash.rotate_left(23) ^ (place << 24 | tag << 8))
                .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
        board.corners().iter().for_each(|&corner| self.free.push((corner, Vector::new(0, 0))));
        (self.hash, self.len) = ((hash >> 32) as u32, len);
    }

    /// A word that tells the question and the number of [`men`](Self::men).
    pub(super) const fn summary(&self) -> u64 {
        self.question << 8 | self.len as u64
    }

    pub(super) fn men(&self) -> &[Slot] {
        &self.slots[..self.len]
    }

    /// Whether stored men are these, but for the free men's squares, whose shifts are written out.
    pub(super) fn matches(&self, stored: &[Slot], shifts: &mut [Vector; VARIABLES]) -> bool {
        let mut shifts = shifts.iter_mut();
        stored.iter().zip(self.men()).all(|(Slot(stored), Slot(actual))| {
            let [x, y] = [actual[1].wrapping_sub(stored[1]), actual[2].wrapping_sub(stored[2])];
            match (actual[0] & 3 == FREE).then(|| shifts.next()).flatten() {
                Some(shift) => {
                    *shift = Vector::new(x as i64, y as i64);
                    stored[0] == actual[0]
                }
                None => (stored[0] ^ actual[0]) | x | y == 0,
            }
        })
    }

    /// The lines on which the first free men stand, as an [`Outline`] tests them.
    pub(super) fn lanes(&self) -> u64 {
        let mut lanes = 0;
        for (man, &(_, at)) in self.free.iter().take(OUTLINED).enumerate() {
            for (line, direction) in LINES.iter().enumerate() {
                lanes |= lane(direction.across().dot(at)) << lane_shift(man, line);
            }
        }
        lanes
    }

    /// The outline of this position's guard.
    pub(super) fn outline(&self, guard: &Guards) -> Outline {
        let mut outline = Outline::ALL;
        for row in guard.rows() {
            let mut terms = row.form.terms();
            let (Some((variable, normal)), None, Test::Slack(slack)) =
                (terms.next(), terms.next(), row.test)
            else {
                continue;
            };
            let man = self.free.iter().take(OUTLINED).position(|free| free.0 == variable);
            let line =
                LINES.iter().position(|line| line.across() == normal || line.across() == -normal);
            let (Some(man), Some(line)) = (man, line) else { continue };
            let sample = LINES[line].across().dot(self.free[man].1);
            let (word, edge) = if LINES[line].across() == normal {
                (&mut outline.least, sample.saturating_sub(slack))
            } else {
                (&mut outline.most, sample.saturating_add(slack))
            };
            *word = *word & !(15 << lane_shift(man, line)) | lane(edge) << lane_shift(man, line);
        }
        outline
    }
}

/// On which side of its own lines through the king a slider stands.
fn region(movement: Movement, at @ Vector { x, y }: Vector) -> u64 {
    let sides = |a: i64, b: i64| (3 * a.signum() + b.signum() + 4) as u64;
    let straight = if movement.rides_all(STRAIGHT) { sides(x, y) } else { 0 };
    let diagonal = if movement.rides_all(DIAGONAL) { sides(x + y, x - y) } else { 0 };
    let side = |place: u64, line: Vector| 3 * place + (line.across().dot(at).signum() + 1) as u64;
    movement.oblique().map_or(0, |oblique| oblique.lines().fold(0, side) << 8)
        | straight << 4
        | diagonal
}

/// The number of free men that an outline speaks of.
const OUTLINED: usize = 3;

const fn lane_shift(man: usize, line: usize) -> usize {
    5 * (4 * man + line)
}
