//! The slides of a ray that win alike, as finitely many runs.

use arrayvec::ArrayVec;

use super::Lattice;
use super::form::{Form, Variable, gcd, lcm};
use super::ray::Stretch;
use super::stack::{Guards, Overflow, Test};

/// Stands for the end of a ray that has none.
const ENDLESS: i128 = 1 << 80;

/// The slides of `first`, `first + period` and so on up to `last` steps, which have one distance.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub first: i128,
    pub last: i128,
    pub period: u32,
    pub distance: u32,
}

impl Run {
    fn len(self) -> i128 {
        (self.last - self.first) / i128::from(self.period) + 1
    }

    pub(crate) fn is_endless(self) -> bool {
        self.last > ENDLESS / 2
    }

    fn trimmed(self) -> Self {
        let period = if self.len() == 1 { 1 } else { self.period };
        Self { last: self.first + (self.len() - 1) * i128::from(period), period, ..self }
    }

    /// The run that holds just the slides of two runs that share none.
    fn joined(self, other: Self) -> Option<Self> {
        let runs = [self, other].into_iter().filter(|run| run.len() > 1);
        let common = runs.map(|run| run.period).reduce(gcd).unwrap_or(1);
        let period = gcd(common, ((self.first - other.first).abs() % i128::from(common)) as u32);
        let (first, last) = (self.first.min(other.first), self.last.max(other.last));
        let both = Self { first, last, period, ..self };
        (self.distance == other.distance && both.len() == self.len() + other.len()).then_some(both)
    }
}

/// The runs of one ray, joined where they can be.
pub(crate) struct Runs<'r> {
    runs: ArrayVec<Run, 64>,
    report: &'r mut dyn FnMut(Run),
}

impl<'r> Runs<'r> {
    pub(crate) fn new(report: &'r mut dyn FnMut(Run)) -> Self {
        Self { runs: ArrayVec::new(), report }
    }

    pub(crate) fn add(&mut self, mut run: Run) {
        while let Some((index, both)) = self
            .runs
            .iter()
            .enumerate()
            .find_map(|(index, known)| Some((index, known.joined(run)?)))
        {
            self.runs.remove(index);
            run = both;
        }
        if self.runs.is_full() {
            self.flush();
        }
        self.runs.push(run);
    }

    pub(crate) fn flush(&mut self) {
        self.runs.sort_unstable_by_key(|run| run.first);
        self.runs.drain(..).for_each(&mut self.report);
    }
}

impl<V: Lattice> Guards<'_, V> {
    /// The slides of a root's `stretch` that this guard, of its sample, covers. `gain` is what a form
    /// amounts to at the true position, if the sample only stands in for that.
    pub(crate) fn run(
        &self,
        stretch: &Stretch<V>,
        variable: Variable,
        direction: V,
        distance: u32,
        gain: impl Fn(Form<V>) -> i128,
    ) -> Result<Run, Overflow> {
        let room = |form, slack: i64, rate: i64| {
            (i128::from(slack) + gain(form)).div_euclid((-rate).into())
        };
        let limit =
            stretch.limit.map_or(ENDLESS, |limit| room(limit.form, limit.slack, limit.k.into()));
        let first = i128::from(stretch.steps);
        let mut run =
            Run { first, last: ENDLESS.min(first + limit), period: stretch.period, distance };
        for row in self.rows() {
            match (row.form.coefficients(variable).dot(direction), row.test) {
                (rate @ ..0, Test::Slack(slack)) => {
                    run.last = run.last.min(first + room(row.form, slack, rate))
                }
                (_, Test::Slack(_)) => {}
                (rate, Test::Modulus(modulus)) => {
                    let period = modulus / gcd(modulus, rate.unsigned_abs() as u32);
                    run.period = lcm(run.period, period).ok_or(Overflow)?;
                }
            }
        }
        (limit >= 0).then(|| run.trimmed()).ok_or(Overflow)
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    #[test]
    fn runs_are_joined_where_they_make_one() {
        let mut keys = Vec::new();
        let report = &mut |run: Run| {
            keys.push((run.first, run.period, (!run.is_endless()).then_some(run.last)))
        };
        let mut runs = Runs::new(report);
        for (first, last, period, distance) in [
            (1, 1, 1, 2),
            (2, 5, 1, 2),
            (8, 8, 1, 2),
            (13, ENDLESS, 4, 2),
            (12, ENDLESS, 2, 3),
            (15, ENDLESS, 4, 2),
            (11, 11, 1, 2),
        ] {
            runs.add(Run { first, last, period, distance }.trimmed());
        }
        runs.flush();
        assert_eq!(keys, [(1, 1, Some(5)), (8, 1, Some(8)), (11, 2, None), (12, 2, None)]);
    }
}
