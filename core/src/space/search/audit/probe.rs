//! Takes a guard out of a search and tries it on other positions, for the audit and the fuzzer.

use std::vec::Vec;

use crate::plane::guard::stack::Row;
use crate::plane::guard::{Lattice, Test};
use crate::space::search::Search;
use crate::space::search::board::{Kind, Man, Step};
use crate::space::vector::Vector;
use crate::space::{Position, Square};
use crate::{Color, Query, Slot};

/// A position that has been searched with some of its sliders free.
pub(super) struct Probe<const K: usize> {
    /// Whether the side to move reaches its aim.
    pub value: bool,
    pub men: Vec<Man<K>>,
    rows: Vec<Row<Vector<K>>>,
    turn: Color,
}

impl<const K: usize> Probe<K> {
    /// `is_free` chooses among the sliders by their index on the board.
    pub(super) fn new(
        position: &Position,
        query: Query,
        memory: &mut [Slot],
        mut is_free: impl FnMut(usize) -> bool,
        prepare: impl FnOnce(&mut Search<K>),
    ) -> Option<Self> {
        let mut monitor = |_| None;
        let mut search = Search::<K>::new(position, query, memory, &mut monitor);
        let (board, turn) = (&mut search.board, position.side_to_move());
        for man in 0..board.all().len() {
            if board[man].is_slider() && is_free(man) {
                let kind = Kind::Slide(board.variable_for(man).ok()?);
                board.make(Step { man, to: board[man].at, kind });
                board.turn = !board.turn;
            }
        }
        prepare(&mut search);
        let value = search.succeeds(query.moves).ok()?;
        let rows = search.guards().0.rows().collect();
        Some(Self { value, men: search.board.all().to_vec(), rows, turn })
    }

    /// The value of a position whose men are all fixed.
    pub(super) fn value(position: &Position, query: Query, memory: &mut [Slot]) -> Option<bool> {
        Some(Self::new(position, query, memory, |_| false, |_| ())?.value)
    }

    /// Whether the guard holds when each free man is moved by its shift.
    pub(super) fn admits(&self, shifts: &[Vector<K>]) -> bool {
        self.rows.iter().all(|row| {
            let term =
                |(man, &shift): (&Man<K>, _)| Some(row.form.coefficients(man.variable?).dot(shift));
            let change: i64 = self.men.iter().zip(shifts).filter_map(term).sum();
            match row.test {
                Test::Slack(slack) => change + slack >= 0,
                Test::Modulus(modulus) => change % i64::from(modulus) == 0,
            }
        })
    }

    /// The position with each free man moved by its shift, if guards speak of it.
    pub(super) fn shifted(&self, shifts: &[Vector<K>]) -> Option<Position> {
        let pieces = self.men.iter().zip(shifts).map(|(man, &shift)| {
            let at = if man.variable.is_some() { man.at + shift } else { man.at };
            (Square::at(at, K), man.piece)
        });
        Position::new(self.turn, pieces).ok().filter(|position| !position.in_check(!self.turn))
    }
}

/// Solves `position` with the sliders free whose bit is set in `free`, and then anew after each of
/// `trials` that its guard admits. A trial holds a shift for each free slider in turn.
///
/// # Panics
/// If the guard admits a position with the other value.
#[cfg(fuzzing)]
pub fn audit_guard<const K: usize>(
    position: &Position,
    query: Query,
    memory: &mut [Slot],
    free: u32,
    trials: impl Iterator<Item = Vec<[i64; K]>>,
) {
    let is_free = |man: usize| free >> (man % 32) & 1 == 1;
    let Some(probe) = Probe::<K>::new(position, query, memory, is_free, |_| ()) else { return };
    for trial in trials {
        let mut trial = trial.into_iter().map(Vector);
        let shift = |man: &Man<K>| man.variable.and_then(|_| trial.next()).unwrap_or(Vector::ZERO);
        let shifts: Vec<_> = probe.men.iter().map(shift).collect();
        if let Some(other) = probe.shifted(&shifts).filter(|_| probe.admits(&shifts)) {
            let anew = Probe::<K>::value(&other, query, memory);
            assert_ne!(
                anew,
                Some(!probe.value),
                "the guard of {position} admits {other}: {query:?}"
            );
        }
    }
}
