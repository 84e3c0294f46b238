//! A border that lies beyond the squares that a search can visit.
//!
//! The sample has a nearer *stand-in* for each such side. Its two corners have a variable each, as
//! if they were free men, so guards say for which borders they hold. The root then asks that of the
//! true one. Corners only ever shift outwards: a fixed square inside the stand-in needs no row.

use super::Board;
use crate::plane::geometry::{MAX_COORDINATE, Vector};
use crate::plane::guard::{Form, Guards, Point, Row, Test, Variable};
use crate::plane::rules::{Border, SITE_RULES};

/// The variables of the corners left and bottom, and right and top.
const CORNERS: [Variable; 2] = [Variable(0), Variable(1)];

/// A stand-in lies at least this far out, and this many times as far as any man or nearer side.
/// Only a guard that compares the border with those could tell it from the true one.
const LEAST_DISTANCE: i64 = 1_000_000_000_000_000;
const MARGIN: i64 = 32;
/// A side is brought in by a multiple of 15!, which keeps every likely congruence.
const PERIOD: i64 = 1_307_674_368_000;

/// The shift from each corner of the sample's border to the true one.
pub(super) type Shifts = [Vector; if SITE_RULES { 2 } else { 0 }];
pub(super) const NO_SHIFTS: Shifts = [Vector::new(0, 0); _];

impl Board {
    /// Gives the sides that are out of range a stand-in.
    pub(super) fn bring_border_in_range(&mut self) {
        let Border { left, right, bottom, top } = self.rules.border;
        let is_near = |line: &i64| line.abs() <= MAX_COORDINATE;
        let sides = [left, right, bottom, top].into_iter().flatten().filter(is_near).map(i64::abs);
        let extent = self.men().map(|man| man.at.length()).chain(sides).max().unwrap_or(0);
        let least = extent.saturating_mul(MARGIN).clamp(LEAST_DISTANCE, MAX_COORDINATE);
        self.bring_border_in(|line| match is_near(&line) {
            true => line,
            false => line.signum() * (least + (line.abs() - least) % PERIOD),
        });
    }

    /// Replaces each side by one that is no farther out and still holds all men. None is free yet.
    pub(in crate::plane::search) fn bring_border_in(&mut self, stand_in: impl Fn(i64) -> i64) {
        let Border { left, right, bottom, top } = &mut self.rules.border;
        let bring_in = |side: &mut Option<i64>| {
            let far = side.unwrap_or(0);
            *side = side.map(&stand_in);
            far - side.unwrap_or(0)
        };
        for (shift, (file, rank)) in self.shifts.iter_mut().zip([(left, bottom), (right, top)]) {
            *shift = Vector::new(bring_in(file), bring_in(rank));
        }
        if self.has_far_border() {
            self.variables = CORNERS.iter().fold(0, |set, &corner| set | super::bit(Some(corner)));
        }
    }

    pub(in crate::plane::search) fn has_far_border(&self) -> bool {
        self.shifts != NO_SHIFTS
    }

    /// The variables that the border has.
    pub(in crate::plane::search) fn corners(&self) -> &'static [Variable] {
        if self.has_far_border() { &CORNERS } else { &[] }
    }

    /// For each closed side: the step that leads out through it, and a point on its last line.
    pub(in crate::plane::search) fn edges(&self) -> impl Iterator<Item = (Vector, Point)> {
        self.rules.border.edges().map(|(outward, at)| {
            let corner = usize::from(outward.x + outward.y > 0);
            let is_far = self.shifts.get(corner).is_some_and(|&shift| outward.dot(shift) != 0);
            (outward, Point { at, variable: is_far.then_some(CORNERS[corner]) })
        })
    }

    /// A side of the border that shuts a square out, as [`edges`](Self::edges) gives it.
    pub(in crate::plane::search) fn edge_before(&self, square: Vector) -> Option<(Vector, Point)> {
        self.edges().find(|&(outward, edge)| outward.dot(square - edge.at) > 0)
    }

    /// What a form gains from the sample's border to the true one.
    pub(in crate::plane::search) fn gain(&self, form: Form) -> i128 {
        let term = |(&corner, shift): (&Variable, &Vector)| {
            let Vector { x, y } = form.coefficients(corner);
            i128::from(x) * i128::from(shift.x) + i128::from(y) * i128::from(shift.y)
        };
        self.corners().iter().zip(&self.shifts).map(term).sum()
    }

    /// Whether a guard admits the men of the sample within the true border.
    pub(in crate::plane::search) fn is_admitted(&self, guard: &Guards) -> bool {
        guard.rows().all(|Row { form, test }| match test {
            Test::Slack(slack) => i128::from(slack) + self.gain(form) >= 0,
            Test::Modulus(modulus) => self.gain(form) % i128::from(modulus) == 0,
        })
    }
}
