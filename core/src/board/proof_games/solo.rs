//! Some men of one side playing alone, among the walls of the strategy.
//!
//! Leaving all other men's moves out of a game leaves such a sequence. So what these men cannot do
//! alone they cannot do at all, and what all their sequences share holds in every game.

use core::ops::ControlFlow::{self, Break, Continue};

use super::army::{Army, Men, each};
use super::chart::Chart;
use super::ground::Ground;
use super::route::{PROMOTED, Place};
use super::strategy::{KING, MEN};
use crate::Role;
use crate::board::attacks;
use crate::board::bits::{Squares, forward, only_if, pawn_attacks, rank_of};
use crate::board::cpu::{Cpu, Portable};

/// For each man, the spare moves that it may use.
pub(super) type Allowances = [u8; MEN];

/// A move, and the army after it.
pub(super) struct Step {
    pub(super) army: Army,
    pub(super) movers: Men,
    /// The squares that it enters or crosses.
    pub(super) crossed: u64,
}

impl Chart {
    /// `men` of an army by themselves with so many `moves`, unless those are too few. It depends on
    /// nothing but their places, and so what is found about it can be noted.
    pub(super) fn alone(&self, army: &Army, men: Men, moves: u8) -> Option<Army> {
        let mut alone = army.only(men, moves)?;
        alone.frozen = alone.alive & self.start.armies[alone.color as usize].frozen;
        for man in each(alone.alive & !alone.frozen) {
            alone.require(man, self.distance(alone.color, man, alone.places[man]))?;
        }
        Some(alone)
    }

    /// A victim that has nothing left to do is taken to be captured at once, which frees the most.
    #[inline]
    pub(super) fn dismiss(&self, army: &mut Army, men: Men) {
        for man in each(men & army.alive & !army.castling & self.victims[army.color as usize]) {
            if army.needs[man] == 0 {
                army.remove(man);
            }
        }
    }

    /// Hands `sink` the moves within the allowances, and first those that waste nothing.
    #[inline]
    pub(super) fn steps<T>(
        &self,
        army: &Army,
        ground: &Ground,
        allowances: &Allowances,
        mut sink: impl FnMut(Step) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let (color, occupied) = (army.color, army.occupied | ground.walls);
        let side = &self.sides[color as usize];
        if let Some(rook) = side.castles.filter(|_| army.castling != 0) {
            let crossed = attacks::between(army.square(rook), army.square(KING));
            if crossed & occupied == 0 {
                let mut next = army.castled();
                self.dismiss(&mut next, army.castling);
                sink(Step { army: next, movers: army.castling, crossed })?;
            }
        }
        for is_thrifty in [true, false] {
            for man in each(army.alive & !army.frozen & !army.castling) {
                let need = army.needs[man];
                let wanted = if is_thrifty { 0..need } else { need..need + allowances[man] };
                if wanted.is_empty() {
                    continue;
                }
                let (from, route) = (army.places[man], &side.routes[man]);
                let stop = route.stops().get(usize::from(from.leg));
                let (quiet, capturing) = targets(from, army, occupied, route.captures_freely);
                let capturing = capturing & stop.map_or(0, |stop| stop.square.bit());
                let promotes =
                    from.role == Role::Pawn && from.square.bit() & rank_of(color, 6) != 0;
                for &role in
                    if promotes { &PROMOTED[..] } else { core::slice::from_ref(&from.role) }
                {
                    for (squares, leg) in [(quiet, from.leg), (capturing, from.leg + 1)] {
                        for square in Squares(squares & (ground.open(color, role) | route.ends)) {
                            let to = Place { square, role, leg };
                            let need = self.distance(color, man, to);
                            if wanted.contains(&need)
                                && let Some(mut next) = army.after(man, to, need)
                            {
                                next.stops |=
                                    stop.map_or(0, |stop| (leg - from.leg) << stop.number);
                                self.dismiss(&mut next, 1 << man);
                                let crossed = attacks::between(from.square, square) | square.bit();
                                sink(Step { army: next, movers: 1 << man, crossed })?;
                            }
                        }
                    }
                }
            }
        }
        Continue(())
    }
}

/// Where a man can go without a stop, and with one.
#[inline]
fn targets(from: Place, army: &Army, occupied: u64, captures_freely: bool) -> (u64, u64) {
    let (color, square) = (army.color, from.square);
    let reach = !occupied
        & match from.role {
            Role::Pawn => pawn_attacks(color, square.bit()),
            Role::Knight => attacks::knight(square),
            Role::Bishop => Portable.bishop(square, occupied),
            Role::Rook => Portable.rook(square, occupied),
            Role::Queen => Portable.bishop(square, occupied) | Portable.rook(square, occupied),
            _ => attacks::king(square),
        };
    if from.role != Role::Pawn {
        return (reach, reach);
    }
    let single = square.bit().rotate_left(forward(color)) & !occupied;
    let double = (single & rank_of(color, 2)).rotate_left(forward(color)) & !occupied;
    (single | double | only_if(captures_freely, reach), reach)
}

/// Stops a list of steps at an error.
pub(super) fn or_break<T, E>(result: Result<Option<T>, E>) -> ControlFlow<Result<T, E>> {
    result.transpose().map_or(Continue(()), Break)
}
