//! Displacements on K axes, and the lines along which pieces slide.

use core::ops::{Add, Mul, Neg, RangeInclusive, Sub};

use arrayvec::ArrayVec;

use super::square::{MAX_COORDINATE, MAX_DIMENSIONS};
use crate::plane::guard::Lattice;

/// The most steps that a king has.
pub(super) const MAX_STEPS: usize = 3_usize.pow(MAX_DIMENSIONS as u32) - 1;

/// A displacement, or a linear form on displacements.
///
/// Its operators do not check for overflow. Squares in range differ by at most 2·10¹⁸ in each
/// coordinate, and a form reads at most two of them, so it gives under half of `i64::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Vector<const K: usize>(pub [i64; K]);

/// The king's steps by the number of axes that they change, each beside its opposite.
struct Steps<const K: usize> {
    all: [Vector<K>; MAX_STEPS],
    /// How many change no more than so many axes.
    up_to: [usize; MAX_DIMENSIONS + 1],
}

impl<const K: usize> Vector<K> {
    pub(super) const ZERO: Self = Self([0; K]);
    /// The squares within one step of a square, itself included.
    pub(super) const CUBE: usize = 3_usize.pow(K as u32);

    const STEPS: &'static Steps<K> = &{
        let mut steps = Steps { all: [Self::ZERO; MAX_STEPS], up_to: [0; MAX_DIMENSIONS + 1] };
        let (mut len, mut changes) = (0, 1);
        while changes <= MAX_DIMENSIONS {
            let mut index = 0;
            while index < Self::CUBE / 2 {
                if Self::in_cube(index).changes() == changes {
                    steps.all[len] = Self::in_cube(Self::CUBE - 1 - index);
                    steps.all[len + 1] = Self::in_cube(index);
                    len += 2;
                }
                index += 1;
            }
            steps.up_to[changes] = len;
            changes += 1;
        }
        steps
    };

    /// The offset whose coordinates, each plus 1, are the digits of `index` in base 3.
    pub(super) const fn in_cube(mut index: usize) -> Self {
        let (mut offset, mut axis) = (Self::ZERO, 0);
        while axis < K {
            offset.0[axis] = (index % 3) as i64 - 1;
            (index, axis) = (index / 3, axis + 1);
        }
        offset
    }

    /// The king's steps that change so many axes, each beside its opposite.
    pub(super) fn steps(changes: RangeInclusive<usize>) -> &'static [Self] {
        let Steps { all, up_to } = Self::STEPS;
        &all[up_to[changes.start() - 1]..up_to[*changes.end()]]
    }

    pub(super) fn unit(axis: usize) -> Self {
        Self::by_axis(|other| (other == axis).into())
    }

    /// The number of coordinates that are not 0.
    pub(super) const fn changes(self) -> usize {
        let (mut count, mut axis) = (0, 0);
        while axis < K {
            count += (self.0[axis] != 0) as usize;
            axis += 1;
        }
        count
    }

    pub(super) fn in_range(self) -> bool {
        self.0.iter().all(|at| at.unsigned_abs() <= MAX_COORDINATE.unsigned_abs())
    }

    pub(super) fn signs(self) -> Self {
        Self(self.0.map(i64::signum))
    }

    /// Whether this is a multiple of a king's step, or 0.
    #[inline]
    pub(super) fn is_straight(self) -> bool {
        let length = self.length();
        self.0.iter().fold(true, |all, at| all & ((*at == 0) | (at.abs() == length)))
    }

    /// How many of this step make `offset`, if a whole number does. It may be 0 or negative.
    #[inline]
    pub(super) fn steps_to(self, offset: Self) -> Option<i64> {
        Some(self.along().dot(offset)).filter(|&steps| self * steps == offset)
    }

    /// The numbers of this step, each once and above 0, that lead onto another line through `target`.
    pub(super) fn crossings(self, target: Self) -> ArrayVec<i64, { MAX_DIMENSIONS.pow(2) }> {
        let mut crossings = ArrayVec::new();
        // The normals of all lines are among these forms.
        for &form in Self::steps(1..=2).iter().step_by(2) {
            let steps = form.dot(target).checked_div(form.dot(self)).unwrap_or(0);
            let is_new = (1..=2 * MAX_COORDINATE).contains(&steps) && !crossings.contains(&steps);
            if is_new && (target - self * steps).is_straight() {
                crossings.push(steps);
            }
        }
        crossings
    }

    /// The first axis whose coordinate is not 0.
    #[inline]
    fn pivot(self) -> usize {
        self.0.iter().position(|&at| at != 0).unwrap_or(0)
    }
}

/// K − 1 forms, after one that is not used.
struct Normals<const K: usize>([Vector<K>; K]);

impl<const K: usize> AsRef<[Vector<K>]> for Normals<K> {
    fn as_ref(&self) -> &[Vector<K>] {
        &self.0[1..]
    }
}

impl<const K: usize> Lattice for Vector<K> {
    const AXES: usize = K;

    #[inline]
    fn by_axis(coordinate: impl Fn(usize) -> i64) -> Self {
        Self(core::array::from_fn(coordinate))
    }

    #[inline]
    fn on(self, axis: usize) -> i64 {
        self.0[axis]
    }

    #[inline]
    fn pack(self) -> u64 {
        self.0.iter().rev().fold(0, |bytes, &at| bytes << 8 | u64::from(at as u8))
    }

    #[inline]
    fn dot(self, other: Self) -> i64 {
        (0..K).map(|axis| self.0[axis] * other.0[axis]).sum()
    }

    #[inline]
    fn length(self) -> i64 {
        self.0.iter().fold(0, |length, at| length.max(at.abs()))
    }

    #[inline]
    fn major(self) -> Self {
        let length = self.length();
        Self(self.0.map(|at| if at.abs() == length { at.signum() } else { 0 })).along()
    }

    #[inline]
    fn along(self) -> Self {
        let pivot = self.pivot();
        Self::by_axis(|axis| if axis == pivot { self.0[axis] } else { 0 })
    }

    #[inline]
    fn normals(self) -> impl AsRef<[Self]> {
        let along = self.along();
        let mut normals = core::array::from_fn(|axis| Self::unit(axis) - along * self.0[axis]);
        normals.swap(0, self.pivot());
        Normals(normals)
    }
}

impl<const K: usize> Add for Vector<K> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::by_axis(|axis| self.0[axis] + other.0[axis])
    }
}

impl<const K: usize> Sub for Vector<K> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::by_axis(|axis| self.0[axis] - other.0[axis])
    }
}

impl<const K: usize> Neg for Vector<K> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl<const K: usize> Mul<i64> for Vector<K> {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i64) -> Self {
        Self::by_axis(|axis| self.0[axis] * factor)
    }
}
