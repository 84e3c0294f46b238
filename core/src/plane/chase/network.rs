//! A small network that learns, during the chase, how far a placement is from mate.
//!
//! It only orders moves, so no verdict rests on it. Each man adds a row for its spot, the covered
//! flights add another, and the estimate is the positive entries of the sum, added and subtracted in
//! turn. It is a correction to a plain guess, by the king's flights and the leapers' distances.

use super::army::Covers;
use super::army::{Army, MAX_MEN, Placement, Spot};
use crate::dice::Dice;

pub(super) const WIDTH: usize = 64;
pub(super) type Row = [f32; WIDTH];

/// Spots farther out count as this far.
const HORIZON: i32 = 24;
const SIDE: usize = 2 * HORIZON as usize + 1;
const CELLS: usize = SIDE * SIDE;
const LINES: usize = 2 * SIDE;
/// A spot's row is a sum: of its own, of one for each line through it, and of one for its region.
/// So what is learnt on one spot tells of others.
const FACTORS: usize = 6;
const WEIGHTS: usize = CELLS + 4 * LINES + 81;
/// The sets of the nine squares nearest to the king.
const PATTERNS: usize = 512;

const RATE: f32 = 0.3;
/// Estimates are made with a copy of the weights, which is renewed after so many lessons.
const RENEWAL: u32 = 2000;
const FLIGHT: f32 = 0.5;

#[inline(always)]
fn cell(at: Spot) -> usize {
    let clamped = |line: i8| (i32::from(line).clamp(-HORIZON, HORIZON) + HORIZON) as usize;
    clamped(at.0) * SIDE + clamped(at.1)
}

#[inline(always)]
fn factors(cell: usize) -> [usize; FACTORS] {
    let (x, y) = ((cell / SIDE) as i32 - HORIZON, (cell % SIDE) as i32 - HORIZON);
    let line = |family: usize, at: i32| {
        let coarse = if at.abs() <= 6 { at.abs() } else { 6 + (at.abs() - 4) / 3 };
        CELLS + family * LINES + (at.signum() * coarse + 2 * HORIZON) as usize
    };
    let band = |at: i32| {
        (at.signum() * [2, 4, 7, 12].iter().filter(|&&edge| at.abs() >= edge).count() as i32 + 4)
            as usize
    };
    [
        cell,
        line(0, x),
        line(1, y),
        line(2, x + y),
        line(3, x - y),
        CELLS + 4 * LINES + 9 * band(x) + band(y),
    ]
}

#[inline(always)]
fn add(sum: &mut Row, row: &Row) {
    sum.iter_mut().zip(row).for_each(|(sum, entry)| *sum += entry);
}

/// The output for the sum of three rows, in an order of additions that every processor keeps.
#[inline(always)]
fn output([a, b, c]: [&Row; 3]) -> f32 {
    let mut lanes = [0.0; 8];
    for index in 0..WIDTH {
        let entry = a[index] + b[index] + c[index];
        lanes[index % 8] += if entry > 0.0 { entry } else { 0.0 };
    }
    (lanes[0] + lanes[4]) + (lanes[2] + lanes[6]) - ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))
}

pub(super) struct Network<'a> {
    covers: Covers<'a>,
    /// By kind, and then those of the patterns.
    weights: &'a mut [Row],
    /// The same with the factors summed, as of the last renewal.
    copy: &'a mut [Row],
    /// By kind and cell, the moves that a leaper needs to arrive.
    journeys: &'a mut [f32],
    lessons: &'a mut u32,
}

/// The part of an estimate that is due to all men but one.
pub(super) struct Others {
    row: Row,
    journeys: f32,
}

impl<'a> Network<'a> {
    pub(super) fn rows(army: &Army) -> usize {
        army.kinds.len() * (WEIGHTS + CELLS + CELLS.div_ceil(WIDTH)) + 2 * PATTERNS
    }

    pub(super) fn new(covers: Covers<'a>, rows: &'a mut [Row], lessons: &'a mut u32) -> Self {
        let kinds = covers.army.kinds.len();
        let (weights, rest) = rows.split_at_mut(kinds * WEIGHTS + PATTERNS);
        let (copy, journeys) = rest.split_at_mut(kinds * CELLS + PATTERNS);
        Self { covers, weights, copy, journeys: journeys.as_flattened_mut(), lessons }
    }

    /// Forgets all, and starts from the plain guess.
    pub(super) fn reset(&mut self, dice: &mut Dice) {
        let kinds = &self.covers.army.kinds;
        for (index, row) in self.weights.iter_mut().enumerate() {
            let is_shared = index < kinds.len() * WEIGHTS && index % WEIGHTS >= CELLS;
            *row = [(); WIDTH].map(|()| {
                if is_shared { (dice.pick(2001) as f32 - 1000.0) / 20_000.0 } else { 0.0 }
            });
        }
        for (index, journey) in self.journeys[..kinds.len() * CELLS].iter_mut().enumerate() {
            let [x, y] = [index % CELLS / SIDE, index % CELLS % SIDE]
                .map(|line| line.abs_diff(HORIZON as usize) as f32);
            let way = (0.75 * x.max(y) + 0.25 * (x + y) - 2.0).max(0.0);
            *journey = kinds[index / CELLS].pace().map_or(0.0, |pace| way / pace as f32);
        }
        self.renew();
    }

    #[inline(always)]
    fn renew(&mut self) {
        let kinds = self.covers.army.kinds.len();
        for (index, sum) in self.copy[..kinds * CELLS].iter_mut().enumerate() {
            *sum = [0.0; WIDTH];
            for factor in factors(index % CELLS) {
                add(sum, &self.weights[index / CELLS * WEIGHTS + factor]);
            }
        }
        self.copy[kinds * CELLS..].copy_from_slice(&self.weights[kinds * WEIGHTS..]);
    }

    #[inline(always)]
    fn place(&self, man: usize, at: Spot) -> usize {
        usize::from(self.covers.army.men[man]) * CELLS + cell(at)
    }

    #[inline(always)]
    fn freedom(&self, covered: u32) -> f32 {
        FLIGHT * (self.covers.army.flights() & !covered).count_ones() as f32
    }

    /// The plain guess.
    #[inline(always)]
    pub(super) fn guess(&self, placement: &Placement, covered: u32) -> f32 {
        let men = 0..self.covers.army.men.len();
        men.map(|man| self.journeys[self.place(man, placement[man])]).sum::<f32>()
            + self.freedom(covered)
    }

    #[inline(always)]
    pub(super) fn others(&self, placement: &Placement, mover: usize) -> Others {
        let mut others = Others { row: [0.0; WIDTH], journeys: 0.0 };
        for man in (0..self.covers.army.men.len()).filter(|&man| man != mover) {
            add(&mut others.row, &self.copy[self.place(man, placement[man])]);
            others.journeys += self.journeys[self.place(man, placement[man])];
        }
        others
    }

    /// With the king to move, once `mover` has gone to `to`.
    #[inline(always)]
    pub(super) fn estimate(&self, others: &Others, mover: usize, to: Spot, covered: u32) -> f32 {
        let (place, pattern) =
            (self.place(mover, to), self.copy.len() - PATTERNS + covered as usize % PATTERNS);
        output([&others.row, &self.copy[place], &self.copy[pattern]])
            + others.journeys
            + self.journeys[place]
            + self.freedom(covered)
    }

    /// Moves the estimate of one image of `placement` toward `target`.
    #[inline(always)]
    pub(super) fn learn(&mut self, placement: &Placement, symmetry: u8, target: f32) {
        let (army, image) = (self.covers.army, placement.map(|at| at.image(symmetry)));
        let (mut used, mut covered) =
            (arrayvec::ArrayVec::<usize, { FACTORS * MAX_MEN + 1 }>::new(), 0);
        for (man, &kind) in army.men.iter().enumerate() {
            covered |= self.covers.of(man, image[man]);
            used.extend(
                factors(cell(image[man])).map(|factor| usize::from(kind) * WEIGHTS + factor),
            );
        }
        used.push(army.kinds.len() * WEIGHTS + covered as usize % PATTERNS);
        let mut sum = [0.0; WIDTH];
        used.iter().for_each(|&row| add(&mut sum, &self.weights[row]));
        let error =
            target - output([&sum, &[0.0; WIDTH], &[0.0; WIDTH]]) - self.guess(&image, covered);
        let active = sum.iter().filter(|&&entry| entry > 0.0).count();
        let step = RATE * error.clamp(-6.0, 6.0) / (1 + active * used.len()) as f32;
        let change: Row =
            core::array::from_fn(
                |index| if sum[index] > 0.0 { [step, -step][index % 2] } else { 0.0 },
            );
        used.iter().for_each(|&row| add(&mut self.weights[row], &change));
        *self.lessons = (*self.lessons + 1) % RENEWAL;
        if *self.lessons == 0 {
            self.renew();
        }
    }
}
