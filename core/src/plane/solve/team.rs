//! Several threads on one question. They share out the attacker's first moves, and share the
//! abstraction's table. Each keeps its own guards.

use super::{Deepening, Solution, solve_in};
use crate::plane::geometry::STEPS;
use crate::plane::search::abstraction::{self, Table};
use crate::plane::search::{Lent, MAX_MOVES, Seat};
use crate::plane::{MAX_PIECES, Monitor, Move, Position};
use crate::words::{self, Word};
use crate::{Query, Reason, Slot};

/// A word for each depth and man. It has two bits for each direction, and for none.
const MARK_SLOTS: usize = (MAX_MOVES as usize + 1) * MAX_PIECES / 4;
const BEGUN: u64 = 1;
const REFUTED: u64 = 2;

/// One question for several threads, and the memory that they share.
///
/// Each thread calls [`work`](Self::work). Any of them can finish alone, and the first solution that
/// is decided answers the question.
pub struct Team<'a> {
    position: &'a Position,
    query: Query,
    root_moves: &'a [Move],
    seat: Seat<'a>,
}

impl<'a> Team<'a> {
    /// Takes the shared part from `memory` and clears it, and returns the rest for the caller to
    /// share out. The other arguments are those of [`solve`](super::solve).
    pub fn new(
        position: &'a Position,
        query: Query,
        root_moves: &'a [Move],
        mut memory: &'a mut [Slot],
    ) -> (Self, &'a mut [Slot]) {
        let table = abstraction::table(position, query, &mut memory).map(Table::opened_fully);
        let marks = memory.split_off_mut(..MARK_SLOTS).unwrap_or_default();
        marks.fill(Slot::EMPTY);
        let seat = Seat { table, worker: 0, marks: words::share(marks).as_flattened() };
        (Self { position, query, root_moves, seat }, memory)
    }

    /// The part of worker number `worker`, in memory of its own. Only worker 0 runs the finder.
    /// A solution counts the nodes of that worker alone.
    pub fn work(&self, worker: usize, memory: &mut [Slot], monitor: &mut dyn Monitor) -> Solution {
        let memory =
            Lent { seat: Some(Seat { worker: worker % MAX_PIECES, ..self.seat }), ..memory.into() };
        solve_in(self.position, self.query, self.root_moves, memory, monitor)
    }
}

/// Sets bits, and says whether they were new.
fn mark(word: &Word, bits: u64) -> bool {
    loop {
        let old = word.get();
        if old & bits != 0 || word.exchange(old, old | bits) {
            return old & bits == 0;
        }
    }
}

impl Deepening<'_, '_> {
    /// [`good_move`](Self::good_move), less the moves that a worker has refuted at this depth. The
    /// root has no free men, so their guards are not missed.
    pub(super) fn good_move_together(&mut self, moves: u32) -> Result<Option<Move>, Reason> {
        let splits = self.search.is_attacking() && self.root_moves.is_none();
        let Some(Seat { marks: marks @ [_, ..], .. }) = self.seat.filter(|_| splits) else {
            return self.good_move(moves);
        };
        let men =
            self.position.pieces().filter(|(_, piece)| piece.color == self.query.attacker).count();
        // First the moves that nobody has begun, then help with those that are still open.
        for unless in [BEGUN, REFUTED] {
            for (man, word) in marks[moves as usize * MAX_PIECES..][..men].iter().enumerate() {
                for index in 0..=STEPS.len() {
                    let is_due = match unless {
                        BEGUN => mark(word, BEGUN << (2 * index)),
                        _ => word.get() >> (2 * index) & REFUTED == 0,
                    };
                    if !is_due {
                        continue;
                    }
                    if let Some(key) =
                        self.search.good_move_on((man, STEPS.get(index).copied()), moves)?
                    {
                        return Ok(Some(key));
                    }
                    mark(word, REFUTED << (2 * index));
                }
            }
        }
        Ok(None)
    }
}

impl core::fmt::Debug for Team<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Team")
            .field("position", self.position)
            .field("query", &self.query)
            .finish_non_exhaustive()
    }
}
