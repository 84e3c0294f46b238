//! The zone: a king's square and those next to it, and which of them a piece covers if nothing blocks it.
//!
//! Offsets are from that king. A set has the bit `index` for [`Vector::in_cube`]`(index)`.

use crate::plane::guard::Lattice;
use crate::space::vector::{MAX_STEPS, Vector};
use crate::space::{MAX_DIMENSIONS, Piece, Role};

pub(super) type Set = u128;

/// Two lines that meet the zone cross within this distance of the king, if at all.
///
/// On some two axes the lines have different directions, and there one of them crosses the other
/// within two steps of where it meets the zone.
pub(super) const NEAR: i64 = 3;

pub(super) struct Zone<const K: usize>;

impl<const K: usize> Zone<K> {
    pub(super) const ALL: Set = (1 << Vector::<K>::CUBE) - 1;
    pub(super) const CENTRE: Set = 1 << (Vector::<K>::CUBE / 2);

    /// The offset of each square, and for each axis the squares at −1, 0 and 1.
    const TABLES: &'static ([Vector<K>; MAX_STEPS + 1], [[Set; 3]; K]) = &{
        let (mut offsets, mut slabs) = ([Vector::ZERO; MAX_STEPS + 1], [[0; 3]; K]);
        let mut entry = 0;
        while entry < Vector::<K>::CUBE * K {
            let (index, axis) = (entry / K, entry % K);
            offsets[index] = Vector::in_cube(index);
            slabs[axis][(offsets[index].0[axis] + 1) as usize] |= 1 << index;
            entry += 1;
        }
        (offsets, slabs)
    };

    /// The offsets of a set's squares.
    #[inline]
    pub(super) fn members(mut set: Set) -> impl Iterator<Item = Vector<K>> {
        core::iter::from_fn(move || {
            let member = (set != 0).then(|| Self::TABLES.0[set.trailing_zeros() as usize]);
            set &= set.wrapping_sub(1);
            member
        })
    }

    /// The squares that have this coordinate on an axis.
    #[inline]
    fn slab(axis: usize, at: i64) -> Set {
        Self::TABLES.1[axis].get((at + 1) as usize).filter(|_| at.abs() <= 1).map_or(0, |&set| set)
    }

    /// The squares that differ from `at` by `steps` on an axis.
    #[inline]
    fn beside(axis: usize, at: Vector<K>, steps: i64) -> Set {
        Self::slab(axis, at.on(axis) - steps) | Self::slab(axis, at.on(axis) + steps)
    }

    /// The set that holds the square at `offset`, or the empty set outside the zone.
    #[inline]
    pub(super) fn square(offset: Vector<K>) -> Set {
        (0..K).fold(Self::ALL, |set, axis| set & Self::slab(axis, offset.on(axis)))
    }

    /// The squares that so many of the king's steps in one direction lead to, and `at` itself.
    #[inline]
    fn shell(at: Vector<K>, steps: i64) -> Set {
        let either = |axis| Self::slab(axis, at.on(axis)) | Self::beside(axis, at, steps);
        (0..K).fold(Self::ALL, |set, axis| set & either(axis))
    }

    /// The squares that differ from `at` on exactly so many axes.
    fn differing(at: Vector<K>, axes: usize) -> Set {
        let mut by_count = [0; MAX_DIMENSIONS + 1];
        by_count[0] = Self::ALL;
        for axis in 0..K {
            let same = Self::slab(axis, at.on(axis));
            for count in (0..=axis).rev() {
                by_count[count + 1] |= by_count[count] & !same;
                by_count[count] &= same;
            }
        }
        by_count[axes]
    }

    /// Whether a man on `at` might cover a square of the zone once the king has made so many `steps`.
    #[inline]
    pub(super) fn is_in_view(role: Role, at: Vector<K>, steps: i64) -> bool {
        let (length, play) = (at.length(), 1 + steps);
        if !role.is_slider() {
            return length <= role.reach() + play;
        }
        at.0.iter().all(|at| at.abs() <= play || length - at.abs() <= 2 * play)
    }

    /// The squares that a piece on `at` covers.
    #[inline]
    pub(super) fn covered(piece: Piece, at: Vector<K>) -> Set {
        if Self::is_in_view(piece.role, at, 0) { Self::covered_in_view(piece, at) } else { 0 }
    }

    fn covered_in_view(piece: Piece, at: Vector<K>) -> Set {
        let lines = || {
            let distances = (at.length() - 1).max(1)..at.length() + 2;
            distances.fold(0, |set, steps| set | Self::shell(at, steps))
        };
        let some_axis = |steps| (0..K).fold(0, |set, axis| set | Self::beside(axis, at, steps));
        match piece.role {
            Role::Queen => lines() & !Self::square(at),
            Role::Rook => lines() & Self::differing(at, 1),
            Role::Bishop => lines() & Self::differing(at, 2),
            Role::Unicorn => lines() & Self::differing(at, 3),
            Role::King => Self::shell(at, 1) & !Self::square(at),
            Role::Knight => some_axis(1) & some_axis(2) & Self::differing(at, 2),
            Role::Pawn => {
                let ahead = Self::slab(1, at.on(1) + piece.forward());
                ahead & Self::shell(at, 1) & Self::differing(at, 2)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Color;

    fn covers_are_the_squares_attacked<const K: usize>(radius: i64) {
        let side = 2 * radius + 1;
        for index in 0..side.pow(K as u32) {
            let at = Vector::<K>::by_axis(|axis| index / side.pow(axis as u32) % side - radius);
            for role in Role::ALL.into_iter().filter(|_| at != Vector::ZERO) {
                let piece = Piece { color: Color::Black, role };
                let attacked = Zone::members(Zone::<K>::ALL)
                    .filter(|&to| role.slides(to - at) || piece.leaps_by(to - at, true));
                let covered = Zone::covered(piece, at);
                assert!(Zone::members(covered).eq(attacked), "{role} on {at:?}");
                let mut directions = Zone::members(covered).map(|to| (to - at).signs());
                let first = directions.next();
                assert!(at.length() <= NEAR || directions.all(|next| Some(next) == first));
            }
        }
    }

    #[test]
    fn covers_are_the_squares_attacked_and_lie_on_one_line_from_afar() {
        covers_are_the_squares_attacked::<2>(9);
        covers_are_the_squares_attacked::<3>(7);
        covers_are_the_squares_attacked::<4>(5);
    }
}
