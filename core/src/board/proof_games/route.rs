//! What one man must do in a game, and how many moves that takes at least.

use core::ops::ControlFlow::{self, Break, Continue};

use super::ground::Ground;
use crate::board::bits::{BACK_RANKS, forward, only_if, pawn_sources, rank_of};
use crate::board::{Square, fill};
use crate::{Color, Role};

/// The most captures whose square and captor a strategy names.
pub(super) const MOST_STOPS: usize = 4;
/// More moves than a side has.
pub(super) const FAR: u8 = 200;

pub(super) const PROMOTED: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// A capture that the strategy names.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    /// Where the captor arrives.
    pub(super) square: Square,
    pub(super) victim: u8,
    /// It counts the strategy's named captures from 0.
    pub(super) number: u8,
}

/// A man on its way.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) square: Square,
    pub(super) role: Role,
    /// How many of its stops it has made.
    pub(super) leg: u8,
}

/// A set of places on one leg, by role.
pub(super) type Places = [u64; 6];

#[derive(Clone, Copy)]
pub(super) struct Route {
    pub(super) color: Color,
    /// For the two men that castle, the place after that.
    pub(super) start: Place,
    /// One square, or all for a victim that may be captured anywhere.
    pub(super) ends: u64,
    /// The role in the diagram, or `None` for a victim.
    pub(super) survives_as: Option<Role>,
    stops: [Stop; MOST_STOPS],
    pub(super) last_leg: u8,
    /// Whether it may make captures besides its stops.
    pub(super) captures_freely: bool,
    /// One bit for each leg on which, as a pawn, it cannot promote without a capture.
    pub(super) blocked: u8,
}

impl Route {
    /// The route of a victim about which nothing else is known.
    pub(super) const fn new(color: Color, role: Role, square: Square) -> Self {
        Self {
            color,
            start: Place { square, role, leg: 0 },
            ends: !0,
            survives_as: None,
            stops: [Stop { square, victim: 0, number: 0 }; MOST_STOPS],
            last_leg: 0,
            captures_freely: false,
            blocked: 0,
        }
    }

    pub(super) const fn is_free_victim(&self) -> bool {
        self.ends == !0
    }

    pub(super) fn stops(&self) -> &[Stop] {
        &self.stops[..self.last_leg.into()]
    }

    pub(super) fn with_stop(mut self, index: usize, stop: Stop) -> Self {
        self.stops[index..].rotate_right(1);
        self.stops[index] = stop;
        self.last_leg += 1;
        self
    }

    /// The captures besides its stops that a pawn which stays one needs from `place`.
    pub(super) fn free_captures(&self, place: Place) -> u8 {
        if self.survives_as != Some(Role::Pawn) {
            return 0;
        }
        let (mut file, mut captures) = (place.square.file(), 0);
        for stop in &self.stops()[place.leg.into()..] {
            captures += file.abs_diff(stop.square.file()).abs_diff(1);
            file = stop.square.file();
        }
        captures + file.abs_diff(Square::first(self.ends).file())
    }

    /// The fewest moves from `place` to the end, or [`FAR`] if that is more than `most`.
    #[inline]
    pub(super) fn distance(&self, place: Place, ground: &Ground, most: u8) -> u8 {
        let (at, role) = (place.square.bit(), place.role);
        if role == Role::Pawn || place.leg < self.last_leg {
            let is_here = |moves, leg, places: &Places| {
                if leg == place.leg && places[role as usize] & at != 0 {
                    Break(moves)
                } else {
                    Continue(())
                }
            };
            return self.spread(place, ground, most, is_here).break_value().unwrap_or(FAR);
        } else if self.survives_as.is_some_and(|end| end != role) {
            return FAR;
        } else if self.ends & at != 0 {
            return 0;
        }
        let (mut front, mut open) = (self.ends & !ground.walls, ground.open(self.color, role));
        for moves in 1..=most {
            open &= !front;
            front = fill::attacks(role, front, !ground.walls);
            if front & at != 0 {
                return moves;
            }
            front &= open;
            if front == 0 {
                break;
            }
        }
        FAR
    }

    /// Tells `reached` of the places at each distance from the end, nearest first and up to `most`,
    /// with their leg. Places that a man on `from` cannot come to may be left out.
    pub(super) fn spread<T>(
        &self,
        from: Place,
        ground: &Ground,
        most: u8,
        mut reached: impl FnMut(u8, u8, &Places) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let (color, empty, last) = (self.color, !ground.walls, usize::from(self.last_leg));
        let mut fronts = [[0; 6]; MOST_STOPS + 2];
        match (self.survives_as, from.role) {
            (Some(role), _) => fronts[last][role as usize] = self.ends,
            (None, Role::Pawn) => {
                fronts[last] = [self.ends; 6];
                fronts[last][Role::King as usize] = 0;
                fronts[last][Role::Pawn as usize] &= !BACK_RANKS;
            }
            (None, role) => fronts[last][role as usize] = self.ends,
        }
        reached(0, self.last_leg, &fronts[last])?;
        fronts[last] = fronts[last].map(|set| set & empty);
        let mut seen = fronts;
        for moves in 1..=most {
            let mut is_spreading = false;
            for leg in usize::from(from.leg)..=last {
                let stop = self.stops().get(leg).map_or(0, |stop| stop.square.bit());
                let (quiet, capturing) = (fronts[leg], fronts[leg + 1].map(|set| set & stop));
                let mut origins = [0; 6];
                for role in &Role::ALL[1..] {
                    let targets = quiet[*role as usize] | capturing[*role as usize];
                    if targets != 0 {
                        origins[*role as usize] = fill::attacks(*role, targets, empty);
                    }
                }
                if from.role == Role::Pawn {
                    origins[Role::Pawn as usize] =
                        self.pawn_origins(leg, &quiet, &capturing, empty);
                }
                for role in Role::ALL {
                    let index = role as usize;
                    origins[index] &= !seen[leg][index];
                    seen[leg][index] |= origins[index];
                    fronts[leg][index] = origins[index] & ground.open(color, role);
                    is_spreading |= fronts[leg][index] != 0;
                }
                reached(moves, leg as u8, &origins)?;
            }
            if !is_spreading {
                break;
            }
        }
        Continue(())
    }

    /// Where a pawn stands before a move to `quiet`, or before its stop on `capturing`.
    fn pawn_origins(&self, leg: usize, quiet: &Places, capturing: &Places, empty: u64) -> u64 {
        let (color, back) = (self.color, forward(self.color));
        let promoted = |places: &Places| {
            PROMOTED.iter().fold(0, |set, &role| set | places[role as usize]) & rank_of(color, 7)
        };
        let pawns = quiet[Role::Pawn as usize];
        let promotions = only_if(self.blocked >> leg & 1 == 0, promoted(quiet));
        let single = (pawns | promotions).rotate_right(back);
        let double = (single & empty & rank_of(color, 2)).rotate_right(back);
        let captures = capturing[Role::Pawn as usize]
            | promoted(capturing)
            | only_if(self.captures_freely, pawns | promotions);
        (single | double | pawn_sources(color, captures)) & !BACK_RANKS
    }
}
