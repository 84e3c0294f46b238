//! What counting rules out: the attackers cannot cover enough of the zone in time.
//!
//! In the goal, each square of the zone is covered by an attacker or holds another defender. A man
//! covers at most what it would on an empty board, and that falls with its distance. In n moves at most
//! n attackers move at all, and the king comes only one step nearer with each of its own.

use arrayvec::ArrayVec;

use super::board::{Board, Man, Side};
use super::zone::{NEAR, Zone};
use super::{Point, Search};
use crate::plane::guard::Lattice;
use crate::space::vector::Vector;
use crate::space::{MAX_PIECES, Piece, Role};

/// From farther away a man covers no more than from this distance.
const FAR: i64 = NEAR + 1;

/// For each role of the attacker, the most squares that it covers from at least each distance.
pub(super) struct Coverage([[u8; FAR as usize]; Role::ALL.len()]);

impl Coverage {
    pub(super) fn of<const K: usize>(board: &Board<K>) -> Self {
        let of_role = |role| {
            let man = board.side(Side::Attacker).find(|man| man.piece.role == role);
            man.map_or([0; FAR as usize], |man| most_covered::<K>(man.piece))
        };
        Self(Role::ALL.map(of_role))
    }

    fn get(&self, role: Role, distance: i64) -> u8 {
        self.0[role as usize][distance.clamp(1, FAR) as usize - 1]
    }
}

fn most_covered<const K: usize>(piece: Piece) -> [u8; FAR as usize] {
    if piece.role == Role::Pawn {
        let captures = piece.leaps::<K>(true).count() as u8;
        return [captures, captures, 0, 0];
    }
    // The other pieces have every symmetry of the board, so sorted coordinates suffice.
    let (mut most, mut at) = ([0; FAR as usize], Vector::<K>::ZERO);
    while let Some(axis) = at.0.iter().rposition(|&at| at < FAR) {
        let next = at.on(axis) + 1;
        at.0[axis..].fill(next);
        if piece.role != Role::King || at.length() > 1 {
            let count = Zone::covered(piece, at).count_ones() as u8;
            most[..at.length() as usize].iter_mut().for_each(|most| *most = count.max(*most));
        }
    }
    most
}

impl<const K: usize> Search<'_, K> {
    /// Whether the attacker cannot cover the zone within `moves`. If so, the guard keeps the free
    /// attackers as far away as that takes.
    #[inline(never)]
    pub(super) fn lacks_material(&mut self, moves: u32) -> bool {
        let (board, king) = (&self.board, self.board.target());
        let steps = i64::from(moves) - i64::from(board.turn == Side::Attacker);
        // How near the king can get to each attacker that stays where it is.
        let gap = |man: &Man<K>| (man.at - king).length() - steps;
        let mut gaps: ArrayVec<_, MAX_PIECES> = board.side(Side::Attacker).map(gap).collect();
        if !self.shortcuts.material || !self.falls_short(&gaps, moves) {
            return false;
        }
        let side = self.board.turn as usize;
        for (index, man) in board.side(Side::Attacker).enumerate() {
            if man.variable.is_none() {
                continue;
            }
            let known = gaps[index].min(FAR);
            let suffices = |&gap: &i64| {
                gaps[index] = gap;
                self.falls_short(&gaps, moves)
            };
            gaps[index] = (1..known).find(suffices).unwrap_or(known);
            if gaps[index] > 1 {
                self.guards[side].distant(man.point(), Point::fixed(king), gaps[index] + steps);
            }
        }
        true
    }

    fn falls_short(&self, gaps: &[i64], moves: u32) -> bool {
        let mut total = self.board.company().count();
        let mut gains = ArrayVec::<u8, MAX_PIECES>::new();
        for (man, &gap) in self.board.side(Side::Attacker).zip(gaps) {
            let role = man.piece.role;
            let nearest = if man.is_slider() { 1 } else { gap - role.reach() * i64::from(moves) };
            let staying = self.coverage.get(role, gap);
            total += usize::from(staying);
            gains.push(self.coverage.get(role, nearest) - staying);
        }
        gains.sort_unstable();
        total += gains.iter().rev().take(moves as usize).map(|&it| usize::from(it)).sum::<usize>();
        total < self.zone().count_ones() as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Color;

    fn no_square_beats_the_table<const K: usize>() {
        for role in Role::ALL {
            let piece = Piece { color: Color::White, role };
            let most = most_covered::<K>(piece);
            for index in 0..13_i64.pow(K as u32) {
                let at = Vector::<K>::by_axis(|axis| index / 13_i64.pow(axis as u32) % 13 - 6);
                if at.length() > i64::from(role == Role::King) {
                    let bound = most[at.length().min(FAR) as usize - 1];
                    assert!(Zone::covered(piece, at).count_ones() <= bound.into(), "{role} {at:?}");
                }
            }
        }
    }

    #[test]
    fn no_square_covers_more_than_its_distance_allows() {
        no_square_beats_the_table::<2>();
        no_square_beats_the_table::<3>();
        no_square_beats_the_table::<4>();
    }
}
