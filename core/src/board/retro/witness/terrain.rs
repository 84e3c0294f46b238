//! How far officers are from where they are wanted.

use crate::Color;
use crate::board::bits::{Squares, pawn_attacks, rank_of};
use crate::board::retro::home::unmoved;
use crate::board::retro::officer::Officer;
use crate::board::state::Board;

/// The moves that are added for a square which must be cleared first. Stepping aside costs the piece
/// in the way one move, so it must save more.
const DETOUR: usize = 2;
/// The distance that stands for no way at all.
pub(super) const FAR: u32 = 24;

/// A board, and the squares on it that nothing is expected to leave.
#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    pub(super) board: &'a Board,
    pub(super) walls: u64,
}

/// How the officers of one kind stand to their home squares.
#[derive(Default)]
pub(super) struct Homing {
    pub(super) distance: u32,
    /// The homes that none of them can reach.
    pub(super) unserved: u64,
    /// How many such homes could have a piece, were there a way.
    pub(super) stranded: u32,
}

/// The squares that stay occupied while no pawn moves, or with `!all_pawns` for ever.
pub(super) fn walls(board: &Board, all_pawns: bool) -> u64 {
    unmoved(board, false) | if all_pawns { board.pawns } else { 0 }
}

impl Terrain<'_> {
    fn open(self, kind: Officer, color: Color) -> u64 {
        let guards = self.walls & self.board.pawns & self.board.side(!color);
        !self.walls & !if kind == Officer::King { pawn_attacks(!color, guards) } else { 0 }
    }

    /// The squares from which such an officer can get to `targets`, given time.
    pub(super) fn region(self, kind: Officer, color: Color, targets: u64) -> u64 {
        let (open, mut region) = (self.open(kind, color), targets);
        loop {
            let grown = region | kind.attacks(region, !self.walls) & open;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// The distance from `targets` to the nearest of `men`, and that man.
    pub(super) fn nearest(
        self,
        kind: Officer,
        color: Color,
        men: u64,
        targets: u64,
    ) -> Option<(u32, u64)> {
        if men == 0 {
            return None;
        }
        let (empty, open) = (!self.board.occupied(), self.open(kind, color));
        // No retraction ends with a check to the other king.
        let checks = kind.attacks(Officer::King.men(self.board, !color), empty);
        let awkward = (!empty | checks) & !men;
        // The squares at this distance, and at the next few.
        let mut ahead = [0; DETOUR + 1];
        let (mut reached, mut seen, mut distance) = (targets & open, targets | !open, 0);
        loop {
            ahead[0] |= reached & !awkward;
            ahead[DETOUR] = reached & awkward;
            let here = ahead[0];
            if let Some(man) = Squares(here & men).next() {
                return Some((distance, man.bit()));
            } else if ahead == [0; DETOUR + 1] {
                return None;
            }
            reached = if here == 0 { 0 } else { kind.attacks(here, empty) & !seen };
            seen |= reached;
            ahead.rotate_left(1);
            distance += 1;
        }
    }

    pub(super) fn homing(self, kind: Officer, color: Color) -> Homing {
        let (men, homes) = (kind.men(self.board, color), kind.homes(color));
        let (mut away, mut homing) = (men & !homes, Homing::default());
        for home in Squares(homes & !men) {
            match self.nearest(kind, color, away, home.bit()) {
                Some((distance, man)) => {
                    homing.distance += distance;
                    away ^= man;
                }
                None => homing.unserved |= home.bit(),
            }
        }
        homing.stranded = homing.unserved.count_ones().min(away.count_ones());
        homing.distance += FAR * homing.stranded;
        homing
    }

    /// How many homes are in danger of staying empty: those out of reach, and those in a corridor,
    /// where officers cannot pass each other.
    pub(super) fn endangered(self, kind: Officer, color: Color) -> u32 {
        let (men, homes) = (kind.men(self.board, color), kind.homes(color));
        if men & !homes == 0 || kind == Officer::Knight {
            return 0;
        }
        let homing = self.homing(kind, color);
        let served = Squares(homes & !men & !homing.unserved);
        let is_shut = |home: u64| self.region(kind, color, home) & !rank_of(color, 0) == 0;
        homing.stranded + served.filter(|home| is_shut(home.bit())).count() as u32
    }
}
