//! A finite game against a lone king that only ever favours the attacker.
//!
//! A state gives each attacker a cell of squares, seen from the king. The attacker may make any move
//! that some position of the state has. The king may make only steps that all of them have, and the
//! attacker then picks among the states that can follow. So if the king holds out in a state, it
//! does in each of its positions. That the attacker wins a state proves nothing.

mod army;
mod atlas;
mod cell;
mod leaper;
mod table;

use arrayvec::ArrayVec;

use crate::plane::Position;
use crate::plane::geometry::{STEPS, Vector};
use crate::plane::guard::Guards;
use crate::plane::search::board::{Board, Side};
use crate::plane::search::cover::{self, CENTRE, ZONE};
use crate::{Query, Reason, Slot};
use army::{Army, MEN, State, Successors};
use cell::{Code, GONE, Holds};
use leaper::Cell;
pub(in crate::plane) use table::Table;

/// With less memory than this, the table would be too small to pay.
const LEAST_SLOTS: usize = 1 << 13;

pub(in crate::plane::search) struct Abstraction<'a> {
    /// Drawn up at the first question, in `unused`.
    army: Option<Army<'a>>,
    unused: &'a mut [Slot],
    table: Table<'a>,
    worker: usize,
    #[cfg(test)]
    pub ignores_symmetries: bool,
}

/// Takes up to 60% of `memory` for a table, if the abstraction can serve this attacker.
pub(in crate::plane) fn table<'a>(
    root: &Position,
    Query { attacker, moves, .. }: Query,
    memory: &mut &'a mut [Slot],
) -> Option<Table<'a>> {
    let pieces = root.pieces().map(|(_, piece)| piece).filter(|piece| piece.color == attacker);
    let share = 1 << (memory.len() / 5 * 3).checked_ilog2()?;
    let serves = root.leaves_all_flights(attacker, moves) && share >= LEAST_SLOTS;
    let key_bits = serves.then(|| Army::key_bits(pieces))??;
    Some(Table::new(memory.split_off_mut(..share)?, key_bits))
}

impl<'a> Abstraction<'a> {
    /// Takes a little of `memory`, if there is enough. Each `worker` tries moves in another order.
    pub(super) fn new(
        table: Table<'a>,
        worker: usize,
        memory: &mut &'a mut [Slot],
    ) -> Option<Self> {
        Some(Self {
            army: None,
            unused: memory.split_off_mut(..army::SLOTS)?,
            table,
            worker,
            #[cfg(test)]
            ignores_symmetries: false,
        })
    }

    /// Whether a lone king holds out against an attacker who is to move and has `moves`. If so, the
    /// guard keeps each free man in its cell.
    ///
    /// The attacker aims for mate if `check` is set, and else for a king without a flight.
    pub(super) fn refutes(
        &mut self,
        board: &Board,
        (moves, check): (u32, bool),
        guard: &mut Guards,
        count_node: &mut dyn FnMut() -> Result<(), Reason>,
    ) -> Result<bool, Reason> {
        if !self.table.has_room_for(moves) {
            return Ok(false);
        }
        let (men, king) = (&board.all()[board.indices(Side::Attacker)], board.target());
        let army = self.army.get_or_insert_with(|| {
            Army::new(men.iter().map(|man| man.piece), core::mem::take(&mut self.unused))
        });
        army.check = check;
        #[cfg(test)]
        if self.ignores_symmetries {
            army.ignore_symmetries();
        }
        self.table.open(table::FIRST_LEN);
        let mut state = [GONE; MEN];
        for (index, man) in men.iter().enumerate().filter(|(_, man)| man.alive) {
            state[index] = army.locate(index, man.at - king);
        }
        if (Game { army, table: &mut self.table, worker: self.worker, count_node })
            .wins(&state, moves)?
        {
            return Ok(false);
        }
        for (index, man) in men.iter().enumerate().filter(|(_, man)| man.alive) {
            army.atlas(index).inspect(|atlas| atlas.confine(guard, man.point(), king));
        }
        Ok(true)
    }
}

struct Game<'g, 'a> {
    army: &'g Army<'a>,
    table: &'g mut Table<'a>,
    worker: usize,
    count_node: &'g mut dyn FnMut() -> Result<(), Reason>,
}

impl Game<'_, '_> {
    /// Whether the attacker, who is to move, wins with `moves`, which are not 0.
    fn wins(&mut self, state: &State, moves: u32) -> Result<bool, Reason> {
        if self.army.is_hopeless(state, Vector::new(0, 0), moves) {
            return Ok(false);
        }
        let key = self.army.key(state);
        if let Some(wins) = self.table.get(key).wins(moves) {
            return Ok(wins);
        }
        let wins = self.some_move_wins(state, moves - 1)?;
        self.table.record(key, moves, wins);
        Ok(wins)
    }

    fn some_move_wins(&mut self, state: &State, left: u32) -> Result<bool, Reason> {
        let army = self.army;
        for man in army.alive(state).filter(|&man| army.atlas(man).is_none()) {
            let cell = Cell::from_code(state[man]);
            for to in cell.leaps(army.pieces[man]).into_iter().flat_map(|leap| cell.shifted(leap)) {
                if self.move_wins(state, man, to.code(), left)? {
                    return Ok(true);
                }
            }
        }
        let check = if self.army.check && left == 0 { CENTRE } else { 0 };
        let needed = army.escapes(state, left) | check;
        let (men, first) = (army.pieces.len(), self.worker);
        for man in (first..first + men).map(|man| man % men).filter(|&man| state[man] != GONE) {
            let Some(atlas) = army.atlas(man) else { continue };
            let others = army.alive(state).filter(|&other| other != man);
            let open =
                others.fold(needed, |open, other| open & !army.sight(other, state[other]).covers);
            for to in atlas.slides(state[man], open).iter() {
                if self.move_wins(state, man, to, left)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn move_wins(
        &mut self,
        state: &State,
        man: usize,
        to: Code,
        left: u32,
    ) -> Result<bool, Reason> {
        if self.army.forbids(state, man, to) {
            return Ok(false);
        }
        (self.count_node)()?;
        let mut next = *state;
        next[man] = to;
        if left == 0 {
            return self.king_loses(&next, 0);
        }
        let key = self.army.key(&next) | 1;
        if let Some(wins) = self.table.get(key).wins(left) {
            return Ok(wins);
        }
        let wins = self.king_loses(&next, left)?;
        self.table.record(key, left, wins);
        Ok(wins)
    }

    fn king_loses(&mut self, state: &State, moves: u32) -> Result<bool, Reason> {
        let covered = self.army.covered(state, Holds::Everywhere);
        if covered | CENTRE == ZONE {
            // Only a stalemate in every position of the state saves the king.
            let is_stalemate = || self.army.covered(state, Holds::Perhaps) == covered;
            return Ok(!self.army.check || covered == ZONE || !is_stalemate());
        }
        if moves == 0 {
            return Ok(false);
        }
        let flights = (0..STEPS.len()).filter(|&step| covered & cover::square(STEPS[step]) == 0);
        let mut flights: ArrayVec<_, 8> =
            flights.map(|step| (self.army.pressure(state, step), step)).collect();
        flights.sort_unstable();
        let mut open = ArrayVec::<usize, 8>::new();
        for (_, step) in flights {
            // First only what is known already, which steers the king into states that are settled.
            let mut is_settled = true;
            let loses = self.some_successor(state, step, |game, next| {
                let hopeless = game.army.is_hopeless(next, Vector::new(0, 0), moves);
                let wins = if hopeless {
                    Some(false)
                } else {
                    game.table.get(game.army.key(next)).wins(moves)
                };
                is_settled &= wins.is_some();
                Ok(wins == Some(true))
            })?;
            if !loses && is_settled {
                return (self.count_node)().map(|()| false);
            }
            open.extend((!loses).then_some(step));
        }
        for step in open {
            let wins = |game: &mut Self, next: &State| {
                (game.count_node)().and_then(|()| game.wins(next, moves))
            };
            if !self.some_successor(state, step, wins)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether `test` holds of some state that may follow the king's `STEPS[step]`.
    fn some_successor(
        &mut self,
        state: &State,
        step: usize,
        mut test: impl FnMut(&mut Self, &State) -> Result<bool, Reason>,
    ) -> Result<bool, Reason> {
        let mut choices = [const { Successors::new_const() }; MEN];
        self.army
            .alive(state)
            .for_each(|man| choices[man] = self.army.successors(man, state[man], step));
        let mut picks = [0; MEN];
        loop {
            let next =
                core::array::from_fn(|man| choices[man].get(picks[man]).copied().unwrap_or(GONE));
            if test(self, &next)? {
                return Ok(true);
            }
            let Some(man) = (0..MEN).find(|&man| picks[man] + 1 < choices[man].len()) else {
                return Ok(false);
            };
            picks[..man].fill(0);
            picks[man] += 1;
        }
    }
}
