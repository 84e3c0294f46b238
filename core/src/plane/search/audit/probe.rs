//! Takes a guard out of a search and tries it on other positions, for the audit and the fuzzer.

use std::vec::Vec;

use crate::plane::Position;
use crate::plane::geometry::Vector;
use crate::plane::guard::{Row, Test};
use crate::plane::search::Search;
use crate::plane::search::board::{Board, Kind, Step};
use crate::{Color, Query, Slot};

/// The value of a position, its guard, and the board to which the guard refers. Only with
/// riders off the lines of the queen may a guard outgrow its coefficients, which gives `None`.
pub(super) fn try_search(
    position: &Position,
    moves: u32,
    memory: &mut [Slot],
    prepare: impl FnOnce(&mut Search),
) -> Option<(bool, Vec<Row>, Board)> {
    let mut monitor = |_| None;
    let mut search = Search::new(position, Query::least(Color::White, moves), memory, &mut monitor);
    search.set_up(position, Color::White);
    prepare(&mut search);
    let value = search.succeeds(moves);
    assert!(value.is_ok() || position.all_movement().oblique().is_some(), "{position}: {value:?}");
    let rows = search.guards().0.rows().collect();
    Some((value.ok()?, rows, search.board))
}

/// [`try_search`] for a position without such riders.
#[cfg(test)]
pub(super) fn search(
    position: &Position,
    moves: u32,
    memory: &mut [Slot],
    prepare: impl FnOnce(&mut Search),
) -> (bool, Vec<Row>, Board) {
    try_search(position, moves, memory, prepare).unwrap()
}

pub(super) fn free_sliders(board: &mut Board, mut chosen: impl FnMut() -> bool) {
    let turn = board.turn;
    for man in 0..board.all().len() {
        if board[man].is_slider() && chosen() {
            let kind = Kind::Slide(board.variable_for(man).unwrap());
            board.make(Step { man, to: board[man].at, kind });
        }
    }
    board.turn = turn;
}

pub(super) fn admits(rows: &[Row], board: &Board, shifts: &[Vector]) -> bool {
    rows.iter().all(|row| {
        let terms = board.all().iter().zip(shifts);
        let change: i64 = terms
            .filter_map(|(man, &shift)| Some(row.form.coefficients(man.variable?).dot(shift)))
            .sum();
        match row.test {
            Test::Slack(slack) => change + slack >= 0,
            Test::Modulus(modulus) => change % i64::from(modulus) == 0,
        }
    })
}

/// The shifted position, if guards speak of it.
pub(super) fn shifted(board: &Board, root: &Position, shifts: &[Vector]) -> Option<Position> {
    let turn = root.side_to_move();
    let mut position = Position { definitions: root.definitions, ..Position::empty(turn) };
    for (man, &shift) in board.all().iter().zip(shifts) {
        position.put((man.at + shift).square(), man.piece).ok()?;
    }
    (!position.in_check(!turn)).then_some(position)
}

/// Solves `position` for White with the `chosen` sliders free, and then anew after each of `trials`
/// that its guard admits. A trial holds a shift for each free slider in turn.
///
/// # Panics
/// If the guard admits a position with the other value.
#[cfg(fuzzing)]
pub fn audit_guard(
    position: &Position,
    moves: u32,
    memory: &mut [Slot],
    chosen: impl FnMut() -> bool,
    trials: impl Iterator<Item = Vec<(i64, i64)>>,
) {
    let prepare = |search: &mut Search| free_sliders(&mut search.board, chosen);
    let Some((value, rows, board)) = try_search(position, moves, memory, prepare) else { return };
    for trial in trials {
        let mut trial = trial.into_iter();
        let shifts = board.all().iter().map(|man| man.variable.and_then(|_| trial.next()));
        let shifts: Vec<_> =
            shifts.map(|shift| shift.unwrap_or_default()).map(|(x, y)| Vector::new(x, y)).collect();
        let other = shifted(&board, position, &shifts);
        if let Some(other) =
            other.filter(|other| other != position && admits(&rows, &board, &shifts))
        {
            let anew = try_search(&other, moves, memory, |_| ()).map_or(value, |found| found.0);
            assert_eq!(anew, value, "the guard of {position} in {moves} admits {other}");
        }
    }
}
