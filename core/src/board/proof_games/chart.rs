//! What holds throughout a strategy: its walls, and the distances among them.

use core::ops::ControlFlow::Continue;

use arrayvec::ArrayVec;

use super::army::{Army, Men, settle};
use super::ground::Ground;
use super::route::{FAR, MOST_STOPS, Place};
use super::strategy::{COLORS, MEN, Side, Strategy};
use crate::board::bits::Squares;
use crate::{Color, Role};

/// The start of a strategy's games.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub(super) armies: [Army; 2],
    pub(super) ground: Ground,
}

impl Start {
    /// `None` if the routes are too long.
    pub(super) fn new(strategy: &Strategy) -> Option<Self> {
        let sides = &strategy.sides;
        let armies = COLORS.map(|color| Army::new(color, &sides[color as usize]));
        let mut start = Self { armies, ground: Ground::default() };
        for (army, side) in start.armies.iter_mut().zip(sides) {
            army.measure(Men::MAX, side, &start.ground)?;
        }
        settle(&mut start.armies, sides, &mut start.ground, false)?;
        Some(start)
    }
}

pub(super) struct Chart {
    pub(super) sides: [Side; 2],
    pub(super) start: Start,
    pub(super) victims: [Men; 2],
    /// For each leg of each route, by role and square.
    distances: ArrayVec<[[u8; 64]; 6], { 2 * MEN + MOST_STOPS }>,
    first_legs: [[u8; MEN]; 2],
}

impl Chart {
    pub(super) fn new(strategy: &Strategy, start: Start) -> Self {
        let victims = strategy.sides.each_ref().map(|side| {
            (0..MEN).filter(|&man| side.routes[man].survives_as.is_none()).map(|man| 1 << man).sum()
        });
        let mut chart = Self {
            sides: strategy.sides,
            start,
            victims,
            distances: ArrayVec::new(),
            first_legs: [[0; MEN]; 2],
        };
        for (army, side) in start.armies.iter().zip(&strategy.sides) {
            for man in super::army::each(!army.frozen) {
                let (route, first) = (&side.routes[man], chart.distances.len());
                chart.first_legs[army.color as usize][man] = first as u8;
                chart.distances.extend((0..=route.last_leg).map(|_| [[FAR; 64]; 6]));
                let most = army.needs[man] + army.spare;
                _ = route.spread::<()>(route.start, &start.ground, most, |moves, leg, places| {
                    for (table, &squares) in
                        chart.distances[first + usize::from(leg)].iter_mut().zip(places)
                    {
                        Squares(squares).for_each(|square| table[square.index()] = moves);
                    }
                    Continue(())
                });
            }
        }
        chart
    }

    /// The moves that a man which is no wall needs at least.
    #[inline]
    pub(super) fn distance(&self, color: Color, man: usize, place: Place) -> u8 {
        self.distances(color, man, place.leg, place.role)[place.square.index()]
    }

    #[inline]
    pub(super) fn distances(&self, color: Color, man: usize, leg: u8, role: Role) -> &[u8; 64] {
        &self.distances[usize::from(self.first_legs[color as usize][man] + leg)][role as usize]
    }
}
