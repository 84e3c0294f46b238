//! Rewrites a guard with fewer rows. It admits exactly the same points afterwards.
//!
//! Without this, rows that say nothing new pile up by the hundred. Most of them follow from the
//! bounds on each slider's own file, rank and diagonals, which confine it to an octagon. With more
//! than two axes, each pair of them has its turn.

use super::form::Form;
use super::stack::{Guards, Row};
use super::{Lattice, Overflow, Test, VARIABLES, Variable};
use crate::plane::geometry::Vector;

/// The inward normals of an octagon's sides, counterclockwise.
const NORMALS: [Vector; 8] = [
    Vector::new(1, 0),
    Vector::new(1, 1),
    Vector::new(0, 1),
    Vector::new(-1, 1),
    Vector::new(-1, 0),
    Vector::new(-1, -1),
    Vector::new(0, -1),
    Vector::new(1, -1),
];

/// A guard of no more rows than this is left as it is.
const FEW_ROWS: usize = 6;

/// The slack of a side that is missing. Sums that reach it count as missing too.
const OPEN: u64 = u64::MAX;

/// The side whose normal has the signs of a vector that is not zero.
fn side(Vector { x, y }: Vector) -> usize {
    [5, 6, 7, 4, 0, 0, 3, 2, 1][(3 * y.signum() + x.signum() + 4) as usize]
}

/// The slack of each side, for one variable.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Octagon([u64; 8]);

impl Octagon {
    const PLANE: Self = Self([OPEN; 8]);

    /// The least slack for a side that follows from two other sides.
    fn implied(&self, side: usize) -> u64 {
        let [left, right, far_left, far_right] = [1, 7, 2, 6].map(|turn| self.0[(side + turn) % 8]);
        let both = left.saturating_add(right);
        let (left, right, both) = match side % 2 {
            0 => (left, right, if both == OPEN { OPEN } else { both / 2 }),
            _ => (left.saturating_mul(2), right.saturating_mul(2), both),
        };
        both.min(left.saturating_add(far_right)).min(right.saturating_add(far_left))
    }

    fn tighten(&mut self) {
        for side in [0, 2, 4, 6, 1, 3, 5, 7] {
            self.0[side] = self.0[side].min(self.implied(side));
        }
    }

    /// Drops each side that follows from those that are left.
    fn loosen(&mut self) {
        for side in [1, 3, 5, 7, 0, 2, 4, 6] {
            if self.0[side] != OPEN && self.implied(side) <= self.0[side] {
                self.0[side] = OPEN;
            }
        }
    }

    /// Simpler coefficients that give the same values, if the octagon is a line or a point.
    fn reduce(&self, mut coefficients: Vector) -> Vector {
        for side in (0..4).filter(|&side| self.0[side] == 0 && self.0[side + 4] == 0) {
            let direction = NORMALS[side].across();
            if (0..side).any(|other| self.0[other] == 0 && self.0[other + 4] == 0) {
                return Vector::new(0, 0);
            }
            coefficients = direction.along() * coefficients.dot(direction);
        }
        coefficients
    }

    /// The most that `coefficients · δ` falls below 0, by writing them as a sum of two normals.
    fn fall(&self, coefficients: Vector) -> u64 {
        let diagonal = coefficients.x.abs().min(coefficients.y.abs());
        let straight = coefficients - NORMALS[side(coefficients)] * diagonal;
        let part = |normal, times: i64| self.0[side(normal)].saturating_mul(times as u64);
        part(coefficients, diagonal).saturating_add(part(straight, straight.length()))
    }
}

/// Two of the axes.
#[derive(Clone, Copy)]
struct Pair(usize, usize);

impl Pair {
    /// The two coordinates, and whether the others are all zero.
    #[inline(always)]
    fn project<V: Lattice>(self, vector: V) -> (Vector, bool) {
        let Self(x, y) = if V::AXES == 2 { Self(0, 1) } else { self };
        let own = Vector::new(vector.on(x), vector.on(y));
        (own, V::AXES == 2 || self.replace(V::by_axis(|_| 0), own) == vector)
    }

    /// `vector` with these two coordinates replaced.
    #[inline(always)]
    fn replace<V: Lattice>(self, vector: V, own: Vector) -> V {
        V::by_axis(|axis| match axis {
            _ if V::AXES == 2 => own.on(axis),
            _ if axis == self.0 => own.x,
            _ if axis == self.1 => own.y,
            _ => vector.on(axis),
        })
    }
}

impl<V: Lattice> Guards<'_, V> {
    #[inline(always)]
    pub(crate) fn tidy(&mut self) -> Result<(), Overflow> {
        if V::AXES == 2 {
            return self.tidy_pair(Pair(0, 1));
        }
        (1..V::AXES).try_for_each(|y| (0..y).try_for_each(|x| self.tidy_pair(Pair(x, y))))
    }

    fn tidy_pair(&mut self, pair: Pair) -> Result<(), Overflow> {
        if self.end - self.start <= FEW_ROWS {
            return self.check();
        }
        let mut octagons = [Octagon::PLANE; VARIABLES];
        let mut used = 0;
        while self.take_sides(pair, &mut octagons, &mut used) {
            octagons[..used].iter_mut().for_each(Octagon::tighten);
            self.drop_implied(pair, &octagons)?;
        }
        // The sides go first: they are the likeliest to reject a position that is looked up.
        let others = self.end - self.start;
        for (variable, octagon) in (0..).map(Variable).zip(&mut octagons[..used]) {
            octagon.loosen();
            for (&normal, &slack) in NORMALS.iter().zip(&octagon.0).filter(|side| *side.1 != OPEN) {
                let slack = slack.try_into().map_err(|_| Overflow)?;
                let normal = pair.replace(V::by_axis(|_| 0), normal);
                self.push(Row { form: Form::of(Some(variable), normal), test: Test::Slack(slack) });
            }
        }
        self.slots[self.start..self.end].rotate_left(others);
        self.check()
    }

    /// Moves the rows that are sides into the octagons, and says whether one has shrunk.
    fn take_sides(
        &mut self,
        pair: Pair,
        octagons: &mut [Octagon; VARIABLES],
        used: &mut usize,
    ) -> bool {
        let mut shrunk = false;
        for index in self.start..core::mem::replace(&mut self.end, self.start) {
            let row = Row::<V>::load(&self.slots[index]);
            let mut terms = row.form.terms();
            match (terms.next(), terms.next(), row.test) {
                (Some((Variable(variable), normal)), None, Test::Slack(slack))
                    if let (normal, true) = pair.project(normal)
                        && normal.length() == 1 =>
                {
                    let old = &mut octagons[usize::from(variable)].0[side(normal)];
                    shrunk |= (slack as u64) < *old;
                    *old = (slack as u64).min(*old);
                    *used = (usize::from(variable) + 1).max(*used);
                }
                _ => self.push(row),
            }
        }
        shrunk
    }

    /// Drops the rows that hold throughout the octagons, and reduces the rest.
    fn drop_implied(
        &mut self,
        pair: Pair,
        octagons: &[Octagon; VARIABLES],
    ) -> Result<(), Overflow> {
        for index in self.start..core::mem::replace(&mut self.end, self.start) {
            let row = Row::<V>::load(&self.slots[index]);
            let (mut form, mut fall) = (Form::ZERO, 0_u64);
            for (variable, coefficients) in row.form.terms() {
                let octagon = &octagons[usize::from(variable.0)];
                let (own, is_all) = pair.project(coefficients);
                let own = octagon.reduce(own);
                if own.length() > i8::MAX.into() {
                    return Err(Overflow);
                }
                form = form.join(Form::of(Some(variable), pair.replace(coefficients, own)));
                fall = if is_all { fall.saturating_add(octagon.fall(own)) } else { OPEN };
            }
            match row.test {
                Test::Slack(slack) if fall <= slack as u64 => {}
                Test::Slack(slack) => self.inequality(form, slack.into())?,
                Test::Modulus(modulus) => self.congruence(form, modulus),
            }
        }
        Ok(())
    }
}
