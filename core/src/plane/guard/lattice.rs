//! What guards need of the vectors of a board.

use core::ops::{Add, Mul, Neg, Sub};

use crate::plane::geometry::Vector;

/// A displacement on a board with any number of axes, or a linear form on displacements.
pub(crate) trait Lattice:
    Copy + Eq + Add<Output = Self> + Sub<Output = Self> + Neg<Output = Self> + Mul<i64, Output = Self>
{
    const AXES: usize;
    /// The bits that the coefficients of one variable take in a form.
    const BITS: u32 = 8 * Self::AXES.next_power_of_two() as u32;
    /// The most sliders that are free at once.
    const VARIABLES: usize = 3 * (u64::BITS / Self::BITS) as usize;

    fn by_axis(coordinate: impl Fn(usize) -> i64) -> Self;

    fn on(self, axis: usize) -> i64;

    /// One byte for each coordinate, the first lowest.
    fn pack(self) -> u64;

    /// The inverse of [`pack`](Self::pack), whatever the higher bytes hold.
    #[inline]
    fn unpack(bytes: u64) -> Self {
        Self::by_axis(|axis| ((bytes >> (8 * axis)) as i8).into())
    }

    fn dot(self, other: Self) -> i64;

    /// The number of king's steps that it takes.
    fn length(self) -> i64;

    /// The step along one axis that leads farthest in this direction.
    fn major(self) -> Self;

    /// The form that counts steps along this direction.
    fn along(self) -> Self;

    /// `AXES − 1` forms that are constant along this direction, and together only along it.
    fn normals(self) -> impl AsRef<[Self]>;
}

impl Lattice for Vector {
    const AXES: usize = 2;

    #[inline(always)]
    fn by_axis(coordinate: impl Fn(usize) -> i64) -> Self {
        Self::new(coordinate(0), coordinate(1))
    }

    #[inline(always)]
    fn on(self, axis: usize) -> i64 {
        if axis == 0 { self.x } else { self.y }
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        u64::from(self.x as u8) | u64::from(self.y as u8) << 8
    }

    #[inline(always)]
    fn dot(self, other: Self) -> i64 {
        Self::dot(self, other)
    }

    #[inline(always)]
    fn length(self) -> i64 {
        Self::length(self)
    }

    #[inline(always)]
    fn major(self) -> Self {
        let Self { x, y } = self;
        if x.abs() >= y.abs() { Self::new(x.signum(), 0) } else { Self::new(0, y.signum()) }
    }

    #[inline(always)]
    fn along(self) -> Self {
        Self::along(self)
    }

    #[inline(always)]
    fn normals(self) -> impl AsRef<[Self]> {
        [self.across()]
    }
}
