//! The second stage: in which order, and on which ranks, can the routes' captures be taken back?

use super::column::{Choices, Column, LAST_RANK, square};
use super::{Halt, Kernel, Uncapture};
use crate::Color;
use crate::board::retro::COLORS;
use crate::board::retro::cache::{Address, Topic};
use crate::board::retro::material::LIGHT;
use crate::board::retro::officer::Officer;

/// The pawns, and what is left to take back.
#[derive(Clone, Copy)]
struct State {
    columns: [Column; 8],
    /// By colour, and then by boundary between two files: the captures eastward, and westward.
    captures: [[[u8; 2]; 7]; 2],
    /// By colour, the officers that can be victims: on dark squares only, on light ones, and on all.
    victims: [[u8; 3]; 2],
}

impl State {
    fn is_crossed(&self, boundary: usize) -> bool {
        self.captures.iter().any(|side| side.get(boundary).is_some_and(|&both| both != [0; 2]))
    }

    fn lacks_victims(&self, own: usize) -> bool {
        let onto = |file: usize, way: usize| {
            self.captures[own].get((file + way).wrapping_sub(1)).map_or(0, |both| both[way])
        };
        let officers =
            |file| (onto(file, 0) + onto(file, 1)).saturating_sub(self.columns[file].dead[1 - own]);
        (0..8).map(officers).sum::<u8>() > self.victims[1 - own].iter().sum()
    }

    /// The state from `file` on, exactly. No count exceeds its own in `first`.
    fn words(&self, first: &Self, file: usize) -> [u64; 3] {
        let mut words = [0; 3];
        for own in 0..2 {
            let mut count = |now: u8, most: u8| {
                words[2] = words[2] * (u64::from(most) + 1) + u64::from(now);
            };
            let captures = [self, first].map(|state| state.captures[own].as_flattened());
            captures[0].iter().zip(captures[1]).for_each(|(&now, &most)| count(now, most));
            for (now, most) in self.columns.iter().zip(&first.columns).skip(file) {
                count(now.promoted[own], most.promoted[own]);
                count(now.dead[own], most.dead[own]);
            }
            let ranks = self.columns[file..].iter().map(|column| u64::from(column.pawns[own] >> 1));
            let [dark, light, any] = self.victims[own].map(u64::from);
            let head = any << 2 | light << 1 | dark;
            words[own] = ranks.fold(head, |word, ranks| word << 6 | ranks) << 3 | file as u64;
        }
        words
    }
}

impl Kernel<'_, '_, '_> {
    /// Whether the routes can be given ranks. If so, `found` has them.
    pub(super) fn schedule(&mut self) -> Result<bool, Halt> {
        let mut state = State {
            columns: self.demand.columns,
            captures: [[[0; 2]; 7]; 2],
            victims: [[0; 3]; 2],
        };
        for (own, side) in self.demand.sides.iter().enumerate() {
            for (file, routes) in self.routes.iter().enumerate() {
                state.columns[file].promoted[own] = routes[own].promoted;
                state.columns[file].dead[own] = routes[own].dead;
            }
            state.captures[own] =
                core::array::from_fn(|file| self.routes[file][own]).map(|it| [it.east, it.west]);
            // A promotion that no officer needs gives a victim of any kind.
            let promoted: u8 = state.columns.iter().map(|column| column.promoted[own]).sum();
            let all = side.spare.iter().sum::<u8>() + promoted - side.promotions();
            let [dark, light] =
                [Officer::DarkBishop, Officer::LightBishop].map(|kind| side.spare[kind as usize]);
            state.victims[own] = [dark, light, all - dark - light];
        }
        self.found.first = state.columns;
        let serial = self.search.kernels.next_serial();
        self.take_back(&state, &state, serial)
    }

    fn doors(&self, file: usize) -> [bool; 2] {
        self.demand.sides.each_ref().map(|side| side.doors >> file & 1 != 0)
    }

    fn take_back(&mut self, state: &State, first: &State, serial: u64) -> Result<bool, Halt> {
        self.visit()?;
        let is_stuck = |file: usize| {
            !state.is_crossed(file)
                && !state.is_crossed(file.wrapping_sub(1))
                && !state.columns[file].can_go_home(self.doors(file))
        };
        if (0..8).any(is_stuck) || state.lacks_victims(0) || state.lacks_victims(1) {
            return Ok(false);
        }
        let Some(start) = (0..7).find(|&boundary| state.is_crossed(boundary)) else {
            self.found.last = state.columns;
            return Ok(true);
        };
        // There are at most 30 captures and 16 missing pawns, so the counts take at most 46 bits.
        let mut words = state.words(first, start);
        words[2] |= serial >> 32 << 46;
        let address = Address::new(words, Topic::Ranks);
        if self.search.cache.read(&address) == Some(serial as u32) {
            return Ok(false);
        }
        // Captures that share no file can be taken back in any order, so the westmost go first.
        for rank in (2..=LAST_RANK).rev() {
            for boundary in (start..7).take_while(|&boundary| state.is_crossed(boundary)) {
                for (color, way) in COLORS.into_iter().flat_map(|color| [(color, 0), (color, 1)]) {
                    let mut next = *state;
                    let Some(left) = next.captures[color as usize][boundary][way].checked_sub(1)
                    else {
                        continue;
                    };
                    next.captures[color as usize][boundary][way] = left;
                    let files = [boundary + way, boundary + 1 - way];
                    if self.uncapture(&next, color, files, rank, (first, serial))? {
                        return Ok(true);
                    }
                }
            }
        }
        self.search.cache.write(&address, serial as u32);
        Ok(false)
    }

    /// Tries every way in which a pawn of `color` captured from one file to `rank` of the other.
    fn uncapture(
        &mut self,
        state: &State,
        color: Color,
        [from, to]: [usize; 2],
        rank: u8,
        (first, serial): (&State, u64),
    ) -> Result<bool, Halt> {
        let (own, other, column) = (color as usize, !color as usize, state.columns[to]);
        let (standing, revived) = if rank == LAST_RANK {
            let promotes = column.promoted[own] > 0 && self.doors(from)[own];
            (promotes.then_some(column).into_iter().collect(), Choices::new())
        } else {
            let revived =
                (column.dead[own] > 0).then(|| column.vacate(color, rank, self.doors(to)));
            (column.fetch(color, rank, self.doors(to)[own]), revived.unwrap_or_default())
        };
        let origins = state.columns[from].vacate(color, rank - 1, self.doors(from));
        let targets =
            standing.iter().map(|&it| (it, false)).chain(revived.iter().map(|&it| (it, true)));
        let shade = usize::from(square(color, to, rank).bit() & LIGHT != 0);
        for (target, revived) in targets {
            // A capture en passant needs no case: the victim could have made a single step instead.
            for takes_pawn in [true, false] {
                let (mut next, mut left) = (*state, target);
                match (rank, revived) {
                    (LAST_RANK, _) => left.promoted[own] -= 1,
                    (_, true) => left.dead[own] -= 1,
                    (_, false) => left.pawns[own] ^= 1 << rank,
                }
                let officers = &mut next.victims[other];
                let stock = match takes_pawn {
                    true if rank == LAST_RANK => continue,
                    true => &mut left.dead[other],
                    // A bishop serves for less than any other victim, so it goes first.
                    false => &mut officers[if officers[shade] > 0 { shade } else { 2 }],
                };
                let Some(fewer) = stock.checked_sub(1) else { continue };
                *stock = fewer;
                left.pawns[other] |= u8::from(takes_pawn) << (LAST_RANK - rank);
                next.columns[to] = left;
                for &origin in &origins {
                    next.columns[from] = origin;
                    next.columns[from].pawns[own] |= 1 << (rank - 1);
                    if !self.skips(5) && self.take_back(&next, first, serial)? {
                        let (files, before) = ([from, to], [state.columns[from], column]);
                        let ready = [origin, target];
                        let uncapture =
                            Uncapture { color, files, rank, before, ready, revived, takes_pawn };
                        self.found.uncaptures.push(uncapture);
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }
}
