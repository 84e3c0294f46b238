//! The distance of every first move. A sweep gives those of a ray as finitely many runs.

use core::cell::RefCell;

use crate::Reason;
use crate::plane::geometry::Vector;
use crate::plane::guard::Overflow;
use crate::plane::guard::runs::{Run, Runs};
use crate::plane::search::board::Step;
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

/// The square on which a slide ends, unless it is past the range of the coordinates' type.
fn landing(from: Vector, direction: Vector, steps: i128) -> Option<Square> {
    let shifted = |at: i64, step: i64| (i128::from(at) + i128::from(step) * steps).try_into().ok();
    Some(Square::new(shifted(from.x, direction.x)?, shifted(from.y, direction.y)?))
}

impl Search<'_> {
    /// The moves that the attacker needs with a legal move, if `moves` suffice. For the defender's
    /// move it is `moves`, if they do not.
    pub(crate) fn distance_with(&mut self, mv: Move, moves: u32) -> Result<Option<u32>, Reason> {
        for distance in if self.is_attacking() { 1 } else { moves }..=moves {
            if self.is_good(mv, distance)? {
                return Ok(Some(distance));
            }
        }
        Ok(None)
    }

    /// Reports each quiet slide of the root that has a [distance](Self::distance_with), once.
    pub(crate) fn sliding_keys(
        &mut self,
        moves: u32,
        report: &mut dyn FnMut(Key),
    ) -> Result<(), Reason> {
        for man in self.board.indices(self.board.turn) {
            for direction in self.board[man].movement().rays() {
                let from = self.board[man].at;
                let report = &mut |Run { first, last, period, distance }| {
                    let (to, step) = (from + direction * first as i64, direction * period.into());
                    report(Key {
                        first: Move::new(from.square(), to.square()),
                        step: (step.x, step.y),
                        last: landing(from, direction, last),
                        distance,
                    });
                };
                let runs = RefCell::new(Runs::new(report));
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
        if self.is_attacking() {
            self.guards().0.clear();
            return Ok((!self.enter(moves)?).then_some(moves));
        }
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
        let stretch = self.pending.top::<Vector>().ok_or(Overflow)?;
        let (guard, _, board) = self.guards();
        let slider = board[man].point();
        guard.safe(board, !board.turn);
        for (outward, edge) in board.edges() {
            guard.at_least(outward, edge, slider, 0);
        }
        // Within a far border, a run may end elsewhere than the sample's, but has to start there.
        if board.gain(stretch.cursor.form) != 0 || !board.is_admitted(guard) {
            return Err(Overflow);
        }
        let variable = slider.variable.ok_or(Overflow)?;
        let run = guard.run(&stretch, variable, direction, distance, |form| board.gain(form))?;
        let is_written = landing(slider.at, direction, run.last - run.first).is_some();
        (run.is_endless() || is_written).then_some(run).ok_or(Overflow)
    }
}
