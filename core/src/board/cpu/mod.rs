//! The code paths for different processors. All compute the same values.

#[cfg(all(feature = "tuned", target_pointer_width = "64"))]
mod tuned;

#[cfg(all(feature = "tuned", target_pointer_width = "64"))]
pub(crate) use tuned::Tuned;

use super::bits::Squares;
use super::{Square, attacks};

/// The operations that a path may speed up. The defaults are portable and need small tables.
///
/// Code that is generic over `Cpu` gets the path's instructions only when it is inlined into
/// [`enter`](Self::enter). That is why such functions are `#[inline(always)]`.
pub(crate) trait Cpu: Copy {
    /// Runs `work` as a function of its own, compiled for this path.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    #[inline]
    fn bishop(self, square: Square, occupied: u64) -> u64 {
        attacks::slide(square, attacks::rising(square), occupied)
            | attacks::slide(square, attacks::falling(square), occupied)
    }

    #[inline]
    fn rook(self, square: Square, occupied: u64) -> u64 {
        attacks::slide(square, attacks::file(square), occupied)
            | attacks::slide(square, attacks::rank(square), occupied)
    }

    /// What a bishop attacks on an empty board.
    #[inline]
    fn diagonals(self, square: Square) -> u64 {
        attacks::rising(square) | attacks::falling(square)
    }

    /// What a rook attacks on an empty board.
    #[inline]
    fn straights(self, square: Square) -> u64 {
        attacks::file(square) | attacks::rank(square)
    }

    #[inline]
    fn line(self, a: Square, b: Square) -> u64 {
        attacks::line(a, b)
    }

    #[inline]
    fn between(self, a: Square, b: Square) -> u64 {
        attacks::between(a, b)
    }

    /// The bits of `set` at the squares of `mask`, packed into the low end.
    #[inline]
    fn extract(self, set: u64, mask: u64) -> u64 {
        Squares(set & mask).fold(0, |bits, at| bits | 1 << (mask & (at.bit() - 1)).count_ones())
    }

    /// The sum of `rows`, each times its factor, wrapping on overflow.
    #[cfg(feature = "finder")]
    #[inline]
    fn combine<const N: usize>(self, rows: &[[i16; LANES]; N], factors: &[i16; N]) -> [i16; LANES] {
        let mut sums = [0i16; LANES];
        for (row, &factor) in rows.iter().zip(factors) {
            for (sum, weight) in sums.iter_mut().zip(row) {
                *sum = sum.wrapping_add(weight.wrapping_mul(factor));
            }
        }
        sums
    }
}

/// The length of a row in [`Cpu::combine`].
#[cfg(feature = "finder")]
pub(crate) const LANES: usize = 32;

/// The path that runs everywhere.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// Stands in where the tuned path is not built. It has no values, so its code is never emitted.
#[cfg(not(all(feature = "tuned", target_pointer_width = "64")))]
#[derive(Clone, Copy)]
pub(crate) enum Tuned {}

#[cfg(not(all(feature = "tuned", target_pointer_width = "64")))]
impl Tuned {
    pub(crate) fn detect() -> Option<Self> {
        None
    }
}

#[cfg(not(all(feature = "tuned", target_pointer_width = "64")))]
impl Cpu for Tuned {
    fn enter<R>(self, _: impl FnOnce() -> R) -> R {
        match self {}
    }
}

/// Evaluates an expression in a function of its own, compiled for the path `$cpu`.
macro_rules! outlined {
    ($cpu:expr, $work:expr) => {
        $cpu.enter(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use outlined;

#[cfg(test)]
mod tests {
    use super::*;

    fn walk(from: Square, steps: [(i8, i8); 4], occupied: u64) -> u64 {
        let mut reached = 0;
        for (dx, dy) in steps {
            let mut at = from;
            while let Some(next) =
                Square::new(at.file().wrapping_add_signed(dx), at.rank().wrapping_add_signed(dy))
            {
                reached |= next.bit();
                at = next;
                if occupied & at.bit() != 0 {
                    break;
                }
            }
        }
        reached
    }

    fn subsets(set: u64) -> impl Iterator<Item = u64> {
        core::iter::successors(Some(set), move |&s| s.checked_sub(1).map(|s| s & set))
    }

    fn agrees_with_walking(cpu: impl Cpu) {
        let diagonal = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
        let straight = [(1, 0), (-1, 0), (0, 1), (0, -1)];
        for a in Squares(!0) {
            assert_eq!(cpu.diagonals(a), walk(a, diagonal, 0));
            assert_eq!(cpu.straights(a), walk(a, straight, 0));
            for set in subsets(cpu.diagonals(a)) {
                assert_eq!(cpu.bishop(a, set | !cpu.diagonals(a)), walk(a, diagonal, set));
            }
            for set in subsets(cpu.straights(a)) {
                assert_eq!(cpu.rook(a, set | !cpu.straights(a)), walk(a, straight, set));
            }
            for b in Squares(!a.bit()) {
                let ends = a.bit() | b.bit();
                let steps = [diagonal, straight].into_iter().find(|&s| walk(a, s, 0) & ends != 0);
                let shared = |set| steps.map(|s| walk(a, s, set) & walk(b, s, set));
                assert_eq!(cpu.between(a, b), shared(ends).unwrap_or(0));
                assert_eq!(cpu.line(a, b), shared(0).map_or(0, |line| line | ends));
            }
        }
        assert_eq!(cpu.extract(1 << 63 | 0b1010_0110, 1 << 63 | 0b1111_0010), 0b11_0101);
        #[cfg(feature = "finder")]
        {
            let rows = [core::array::from_fn(|lane| lane as i16), [20_000; LANES]];
            let sums = core::array::from_fn(|lane| (40_000 - 3 * lane as i32) as i16);
            assert_eq!(cpu.combine(&rows, &[-3, 2]), sums);
        }
    }

    #[test]
    fn every_path_agrees_with_walking_the_board() {
        agrees_with_walking(Portable);
        if let Some(cpu) = Tuned::detect() {
            agrees_with_walking(cpu);
        }
    }
}
