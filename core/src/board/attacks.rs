//! What pieces attack, from 2 KiB of tables.

use super::Square;
use super::bits::FILE_A;

/// For each square, the squares reached by at most `range` repeats of one of `steps`.
const fn table(steps: &[(i32, i32)], range: i32) -> [u64; 64] {
    let mut table = [0; 64];
    let mut square = 0;
    while square < 64 {
        let mut choice = 0;
        while choice < steps.len() as i32 * range {
            let (step, count) = (steps[(choice / range) as usize], choice % range + 1);
            let (file, rank) = (square % 8 + step.0 * count, square / 8 + step.1 * count);
            if 0 <= file && file < 8 && 0 <= rank && rank < 8 {
                table[square as usize] |= 1 << (rank * 8 + file);
            }
            choice += 1;
        }
        square += 1;
    }
    table
}

static KNIGHT: [u64; 64] =
    table(&[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)], 1);
static KING: [u64; 64] =
    table(&[(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)], 1);
static RISING: [u64; 64] = table(&[(1, 1), (-1, -1)], 7);
static FALLING: [u64; 64] = table(&[(1, -1), (-1, 1)], 7);

#[inline(always)]
pub(crate) const fn knight(square: Square) -> u64 {
    KNIGHT[square.index()]
}

#[inline(always)]
pub(crate) const fn king(square: Square) -> u64 {
    KING[square.index()]
}

// The four lines through a square leave that square out.

#[inline(always)]
pub(crate) const fn rising(square: Square) -> u64 {
    RISING[square.index()]
}

#[inline(always)]
pub(crate) const fn falling(square: Square) -> u64 {
    FALLING[square.index()]
}

#[inline(always)]
pub(crate) const fn file(square: Square) -> u64 {
    FILE_A << square.file() ^ square.bit()
}

#[inline(always)]
pub(crate) const fn rank(square: Square) -> u64 {
    0xff << (square.index() & 56) ^ square.bit()
}

/// The squares of `line` that a slider on `square` attacks.
#[inline]
pub(crate) const fn slide(square: Square, line: u64, occupied: u64) -> u64 {
    let below = occupied & line & (square.bit() - 1);
    let above = occupied & line ^ below;
    // The borrow runs from the nearest blocker below up to the nearest one above.
    line & (above ^ above.wrapping_sub(1 << (below | 1).ilog2()))
}

/// The whole line through two different squares, or nothing if they share none.
#[inline]
pub(crate) const fn line(a: Square, b: Square) -> u64 {
    let line = if a.file() == b.file() {
        file(a)
    } else if a.rank() == b.rank() {
        rank(a)
    } else if rising(a) & b.bit() != 0 {
        rising(a)
    } else if falling(a) & b.bit() != 0 {
        falling(a)
    } else {
        return 0;
    };
    line | a.bit()
}

/// The squares strictly between two squares of one line, or nothing if they share none.
#[inline]
pub(crate) const fn between(a: Square, b: Square) -> u64 {
    let span = line(a, b) & (!0 << a.index() ^ !0 << b.index());
    span & span.wrapping_sub(1)
}
