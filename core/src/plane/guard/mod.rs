//! Guards: regions of positions around a sample that share its value.
//!
//! A guard is a conjunction of rows over δ, the displacements of the free sliders from their
//! sample squares. δ = 0 satisfies every row.

mod form;
mod ray;
#[cfg(test)]
mod tests;
mod tidy;

pub(super) use form::{Form, VARIABLES, Variable};
#[cfg(feature = "goals")]
pub(super) use form::{gcd, lcm};
pub(super) use ray::{Bound, Ray, Stretch};

use super::geometry::Vector;
use crate::Slot;

/// A buffer is full or a number has left its range.
#[derive(Clone, Copy, Debug)]
pub(super) struct Overflow;

/// A square that moves with a variable, or is fixed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub at: Vector,
    pub variable: Option<Variable>,
}

impl Point {
    pub(super) const fn fixed(at: Vector) -> Self {
        Self { at, variable: None }
    }
}

/// One condition on δ.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub form: Form,
    pub test: Test,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Test {
    /// `form · δ + slack ≥ 0`, with a slack of at least 0.
    Slack(i64),
    /// `form · δ` is a multiple of the modulus.
    Modulus(u32),
}

impl Row {
    pub(super) fn load(&Slot([a, b, c, test]): &Slot) -> Self {
        let test = match test as i64 {
            slack @ 0.. => Test::Slack(slack),
            _ => Test::Modulus(test as u32),
        };
        Self { form: Form([a, b, c]), test }
    }

    pub(super) fn store(self) -> Slot {
        let [a, b, c] = self.form.0;
        match self.test {
            Test::Slack(slack) => Slot([a, b, c, slack as u64]),
            Test::Modulus(modulus) => Slot([a, b, c, 1 << 63 | u64::from(modulus)]),
        }
    }
}

/// A stack of guards in lent memory, of which the top one is being written.
///
/// A row that cannot be recorded spoils the stack for good. [`check`](Self::check) tells, and is
/// asked before any guard is relied on.
pub(super) struct Guards<'a> {
    slots: &'a mut [Slot],
    start: usize,
    end: usize,
    spoiled: bool,
    /// Makes guards wrong on purpose, to show that the audit notices.
    #[cfg(test)]
    pub drop_congruences: bool,
}

impl<'a> Guards<'a> {
    pub(super) fn new(slots: &'a mut [Slot]) -> Self {
        Self {
            slots,
            start: 0,
            end: 0,
            spoiled: false,
            #[cfg(test)]
            drop_congruences: false,
        }
    }

    /// Starts an empty guard on top, and returns what [`close`](Self::close) needs to drop it.
    pub(super) fn open(&mut self) -> usize {
        core::mem::replace(&mut self.start, self.end)
    }

    pub(super) fn close(&mut self, outer: usize) {
        self.end = core::mem::replace(&mut self.start, outer);
    }

    /// Like [`close`](Self::close), but the guard below receives the rows.
    pub(super) fn merge(&mut self, outer: usize) {
        let rows = self.start..self.end;
        self.close(outer);
        rows.for_each(|index| self.add(Row::load(&self.slots[index])));
    }

    pub(super) fn clear(&mut self) {
        self.end = self.start;
    }

    pub(super) fn check(&self) -> Result<(), Overflow> {
        if self.spoiled { Err(Overflow) } else { Ok(()) }
    }

    pub(super) fn rows(&self) -> impl ExactSizeIterator<Item = Row> + Clone + '_ {
        self.slots[self.start..self.end].iter().map(Row::load)
    }

    /// Adds a row whose form and kind no other row has.
    #[inline]
    pub(super) fn push(&mut self, row: Row) {
        match self.slots.get_mut(self.end) {
            Some(slot) => {
                *slot = row.store();
                self.end += 1;
            }
            None => self.spoiled = true,
        }
    }

    /// Adds a row in lowest terms, or tightens the row that has its form and kind.
    pub(super) fn add(&mut self, row: Row) {
        let Slot([a, b, c, test]) = row.store();
        let alike = |Slot(old): &&mut Slot| {
            old[0] == a && (old[1] ^ b) | (old[2] ^ c) | (old[3] ^ test) >> 63 == 0
        };
        let Some(slot) = self.slots[self.start..self.end].iter_mut().find(alike) else {
            return self.push(row);
        };
        match row.test {
            Test::Slack(_) => slot.0[3] = slot.0[3].min(test),
            Test::Modulus(new) => match form::lcm(slot.0[3] as u32, new) {
                Some(both) => *slot = Row { test: Test::Modulus(both), ..row }.store(),
                None => self.spoiled = true,
            },
        }
    }

    pub(super) fn add_all(&mut self, other: &Self) {
        if self.start == self.end {
            other.rows().for_each(|row| self.push(row));
        } else {
            other.rows().for_each(|row| self.add(row));
        }
    }

    /// Requires `form · δ + slack ≥ 0`.
    #[inline]
    fn inequality(&mut self, form: Form, slack: i128) -> Result<(), Overflow> {
        debug_assert!(slack >= 0, "the sample violates its own guard");
        if form == Form::ZERO {
            return Ok(());
        }
        let slack = i64::try_from(slack).map_err(|_| Overflow)?;
        self.add(match form.divisor(0) as i32 {
            1 => Row { form, test: Test::Slack(slack) },
            divisor => Row {
                form: form.map(|coefficient| coefficient / divisor),
                test: Test::Slack(slack / i64::from(divisor)),
            },
        });
        Ok(())
    }

    /// Requires that `form · δ` is a multiple of `modulus`.
    pub(super) fn congruence(&mut self, form: Form, modulus: u32) {
        #[cfg(test)]
        if self.drop_congruences {
            return;
        }
        let divisor = form.divisor(modulus);
        if divisor == modulus {
            return;
        }
        let Ok(reduced) = i16::try_from(modulus / divisor).map(i32::from) else {
            self.spoiled = true;
            return;
        };
        // The least residues, so that equivalent rows merge.
        let form = form.map(|coefficient| {
            let residue = (coefficient / divisor as i32).rem_euclid(reduced);
            if 2 * residue > reduced { residue - reduced } else { residue }
        });
        self.add(Row { form, test: Test::Modulus(reduced as u32) });
    }

    /// Requires `axis · (a − b) ≥ least`, for an axis with coefficients in −1..=1.
    #[inline]
    pub(super) fn at_least(&mut self, axis: Vector, a: Point, b: Point, least: i64) {
        let slack = axis.dot(a.at - b.at) - least;
        debug_assert!(slack >= 0, "the sample violates its own guard");
        if a.variable != b.variable {
            let form = Form::of(a.variable, axis).join(Form::of(b.variable, -axis));
            self.add(Row { form, test: Test::Slack(slack) });
        }
    }

    /// Requires `axis · a ≠ axis · b`, with the sign that the sample has.
    pub(super) fn apart(&mut self, axis: Vector, a: Point, b: Point) {
        self.at_least(axis * axis.dot(a.at - b.at).signum(), a, b, 1);
    }

    /// Requires `axis · a = axis · b`.
    pub(super) fn level(&mut self, axis: Vector, a: Point, b: Point) {
        self.at_least(axis, a, b, 0);
        self.at_least(axis, b, a, 0);
    }

    /// Requires that two points are at least `steps` king's steps apart.
    pub(super) fn distant(&mut self, a: Point, b: Point, steps: i64) {
        let Vector { x, y } = a.at - b.at;
        let (x, y) = if x.abs() >= y.abs() { (x.signum(), 0) } else { (0, y.signum()) };
        self.at_least(Vector::new(x, y), a, b, steps);
    }

    /// Requires that a point stays on its square.
    pub(super) fn pin(&mut self, point: Point) {
        self.level(Vector::new(1, 0), point, Point::fixed(point.at));
        self.level(Vector::new(0, 1), point, Point::fixed(point.at));
    }
}
