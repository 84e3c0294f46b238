//! The distance of every first move. A sweep gives those of a ray as finitely many runs.

use core::cell::RefCell;

use arrayvec::ArrayVec;

use crate::Reason;
use crate::plane::geometry::{self, Vector};
use crate::plane::guard::{Overflow, Test, gcd, lcm};
use crate::plane::search::board::{Side, Step};
use crate::plane::search::{Exit, Node, Search};
use crate::plane::{Move, Square};

/// First moves that win at one distance: a single move, or evenly spaced slides along a ray.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Key {
    /// The move, or the shortest of the slides.
    pub first: Move,
    /// From one destination to the next, if there are several.
    pub step: (i64, i64),
    /// The last destination, unless the slides go on for ever. Within a far border it may lie beyond
    /// [`MAX_COORDINATE`](crate::plane::MAX_COORDINATE).
    pub last: Option<Square>,
    /// The moves that the attacker needs with such a move, itself included.
    pub distance: u32,
}

/// Stands for the end of a ray that has none.
const ENDLESS: i128 = 1 << 80;

/// The slides of `first`, `first + period` and so on up to `last` steps, which have one distance.
#[derive(Clone, Copy)]
struct Run {
    first: i128,
    last: i128,
    period: u32,
    distance: u32,
}

impl Run {
    fn len(self) -> i128 {
        (self.last - self.first) / i128::from(self.period) + 1
    }

    fn is_endless(self) -> bool {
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

/// The square on which a slide ends, unless it is past the range of the coordinates' type.
fn landing(from: Vector, direction: Vector, steps: i128) -> Option<Square> {
    let shifted = |at: i64, step: i64| (i128::from(at) + i128::from(step) * steps).try_into().ok();
    Some(Square::new(shifted(from.x, direction.x)?, shifted(from.y, direction.y)?))
}

/// The runs of one ray, joined where they can be.
struct Runs<'r> {
    from: Vector,
    direction: Vector,
    runs: ArrayVec<Run, 64>,
    report: &'r mut dyn FnMut(Key),
}

impl Runs<'_> {
    fn add(&mut self, mut run: Run) {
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

    fn flush(&mut self) {
        self.runs.sort_unstable_by_key(|run| run.first);
        for Run { first, last, period, distance } in self.runs.take() {
            let to = self.from + self.direction * first as i64;
            let step = self.direction * period.into();
            (self.report)(Key {
                first: Move::new(self.from.square(), to.square()),
                step: (step.x, step.y),
                last: landing(self.from, self.direction, last),
                distance,
            });
        }
    }
}

impl Search<'_> {
    /// The moves that the attacker needs with a legal move, if `moves` suffice.
    pub(crate) fn distance_with(&mut self, mv: Move, moves: u32) -> Result<Option<u32>, Reason> {
        for distance in 1..=moves {
            if self.is_good(mv, distance)? {
                return Ok(Some(distance));
            }
        }
        Ok(None)
    }

    /// Reports each quiet slide of the root that wins within `moves`, once.
    pub(crate) fn sliding_keys(
        &mut self,
        moves: u32,
        report: &mut dyn FnMut(Key),
    ) -> Result<(), Reason> {
        for man in self.board.indices(Side::Attacker) {
            for &direction in geometry::rays(self.board[man].piece.role) {
                let from = self.board[man].at;
                let runs = RefCell::new(Runs { from, direction, runs: ArrayVec::new(), report });
                let judge = |search: &mut Search, step: Step| {
                    if let Some(distance) = search.distance_after(moves)? {
                        let run =
                            search.run(step.man, direction, distance).or(Err(Reason::Capacity))?;
                        runs.borrow_mut().add(run);
                    }
                    Ok(true)
                };
                let mut node = Node { judge: Some(&judge), ..Node::new(moves) };
                self.confirmed(|search| {
                    let outer = search.guards().1.open();
                    let outcome = search.sweep(&mut node, man, direction);
                    search.guards().1.close(outer);
                    if let Err(Exit::Halt(reason)) = outcome { Err(reason) } else { Ok(()) }
                })?;
                runs.borrow_mut().flush();
            }
        }
        Ok(())
    }

    /// The distance with the move just made, which holds throughout the guard.
    fn distance_after(&mut self, moves: u32) -> Result<Option<u32>, Reason> {
        for left in 0..moves {
            self.guards().0.clear();
            if self.enter(left)? {
                continue;
            }
            if let Some(fewer) = left.checked_sub(1) {
                let outer = self.guards().0.open();
                self.enter(fewer)?;
                self.guards().0.merge(outer);
            }
            return Ok(Some(left + 1));
        }
        Ok(None)
    }

    /// Narrows the guard of the slide just made to legal ones, and gives those that it covers.
    fn run(&mut self, man: usize, direction: Vector, distance: u32) -> Result<Run, Overflow> {
        let stretch = self.pending.top().ok_or(Overflow)?;
        let (guard, _, board) = self.guards();
        let slider = board[man].point();
        guard.safe(board, Side::Attacker);
        for (outward, edge) in board.edges() {
            guard.at_least(outward, edge, slider, 0);
        }
        // Within a far border, a run may end elsewhere than the sample's, but has to start there.
        if board.gain(stretch.cursor.form) != 0 || !board.is_admitted(guard) {
            return Err(Overflow);
        }
        let room = |form, slack: i64, rate: i64| {
            (i128::from(slack) + board.gain(form)).div_euclid((-rate).into())
        };
        let limit =
            stretch.limit.map_or(ENDLESS, |limit| room(limit.form, limit.slack, limit.k.into()));
        let (variable, first) = (slider.variable.ok_or(Overflow)?, i128::from(stretch.steps));
        let mut run =
            Run { first, last: ENDLESS.min(first + limit), period: stretch.period, distance };
        for row in guard.rows() {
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
        let run = (limit >= 0).then(|| run.trimmed()).ok_or(Overflow)?;
        let is_written = landing(slider.at, direction, run.last - first).is_some();
        (run.is_endless() || is_written).then_some(run).ok_or(Overflow)
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    #[test]
    fn runs_are_joined_where_they_make_one() {
        let mut keys = Vec::new();
        let report =
            &mut |key: Key| keys.push((key.first.to.x, key.step.0, key.last.map(|at| at.x)));
        let (from, direction) = (Vector::new(0, 0), Vector::new(1, 0));
        let mut runs = Runs { from, direction, runs: ArrayVec::new(), report };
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
