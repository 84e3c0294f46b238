//! The distance of every first slide. A sweep gives those of a ray as finitely many runs.

use super::board::Side;
use super::{Failure, Search};
use crate::Reason;
use crate::plane::guard::runs::{Run, Runs};
use crate::plane::guard::{Lattice, Overflow};
use crate::space::vector::Vector;
use crate::space::{MAX_COORDINATE, MAX_DIMENSIONS, Move, Square};

/// First moves that win at one distance: a single move, or evenly spaced slides along a ray.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Key {
    /// The move, or the shortest of the slides.
    pub first: Move,
    /// From one destination to the next, if there are several. Axes that the board lacks are 0.
    pub step: [i64; MAX_DIMENSIONS],
    /// The last destination, unless the slides go on for ever.
    pub last: Option<Square>,
    /// The moves that the attacker needs with such a move, itself included.
    pub distance: u32,
}

impl Key {
    pub(in crate::space) const fn single(mv: Move, distance: u32) -> Self {
        Self { first: mv, step: [0; MAX_DIMENSIONS], last: Some(mv.to), distance }
    }
}

/// The square on which a slide ends, if that is in range.
fn landing<const K: usize>(from: Vector<K>, direction: Vector<K>, steps: i128) -> Option<Square> {
    let steps = i64::try_from(steps).ok().filter(|&steps| steps <= 2 * MAX_COORDINATE)?;
    Square::new(&(from + direction * steps).0)
}

impl<const K: usize> Search<'_, K> {
    /// Reports the quiet slides of one man in one direction that win within `moves`.
    pub(super) fn keys_on_ray(
        &mut self,
        man: usize,
        direction: Vector<K>,
        moves: u32,
        report: &mut dyn FnMut(Key),
    ) -> Failure {
        let from = self.board[man].at;
        let report = &mut |Run { first, last, period, distance }| {
            let (to, step) = (from + direction * first as i64, direction * period.into());
            report(Key {
                first: Move::new(Square::at(from, K), Square::at(to, K)),
                step: core::array::from_fn(|axis| if axis < K { step.on(axis) } else { 0 }),
                last: landing(from, direction, last),
                distance,
            });
        };
        let mut runs = Runs::new(report);
        self.sweep(man, direction, |search, step| {
            let run = search.visit(step, |search| {
                let Some(distance) = search.distance_after(moves)? else { return Ok(None) };
                search.run(man, direction, distance).map(Some).or(Err(Reason::Capacity))
            })?;
            if let Some(run) = run.flatten() {
                if !run.is_endless() && landing(from, direction, run.last).is_none() {
                    return Err(Overflow.into());
                }
                runs.add(run);
            }
            Ok(())
        })?;
        runs.flush();
        Ok(())
    }

    /// The distance with the move just made, which holds throughout the guard.
    fn distance_after(&mut self, moves: u32) -> Result<Option<u32>, Reason> {
        for left in 0..moves {
            self.guards().0.clear();
            if self.succeeds(left)? {
                continue;
            }
            // The guard also has to say that fewer moves do not suffice.
            if left > 0 {
                let outer = self.guards().0.open();
                let holds = self.succeeds(left - 1);
                self.guards().0.merge(outer);
                holds?;
            }
            return Ok(Some(left + 1));
        }
        Ok(None)
    }

    /// Narrows the guard of the slide just made to legal ones, and gives those that it covers.
    fn run(&mut self, man: usize, direction: Vector<K>, distance: u32) -> Result<Run, Overflow> {
        let stretch = self.pending.top().ok_or(Overflow)?;
        let (guard, _, board) = self.guards();
        guard.safe(board, Side::Attacker);
        guard.run(&stretch, board[man].variable.ok_or(Overflow)?, direction, distance, |_| 0)
    }
}
