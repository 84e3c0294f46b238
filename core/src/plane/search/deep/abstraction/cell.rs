//! A set of squares, seen from the defending king, on which one attacker may stand.

use crate::plane::geometry::{LINES, Vector};
use crate::plane::search::cover;

/// Names a cell among those of its role.
pub(super) type Code = u16;

/// The code of a man that the king has taken.
pub(super) const GONE: Code = 0;

/// Stands for no bound.
pub(super) const OPEN: i8 = i8::MAX;

/// The symmetries of the board. The first two keep the direction of pawns.
pub(super) const SYMMETRIES: usize = 8;

pub(super) fn image<T: Copy>(symmetry: usize, [x, y]: [T; 2], negate: fn(T) -> T) -> [T; 2] {
    let x = if symmetry & 1 == 0 { x } else { negate(x) };
    let y = if symmetry & 2 == 0 { y } else { negate(y) };
    if symmetry & 4 == 0 { [x, y] } else { [y, x] }
}

/// For each of the [`LINES`], the least and the greatest of its parallels that meet a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Extent(pub [[i8; 2]; 4]);

/// Whether something holds on all squares of a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Holds {
    Nowhere,
    Perhaps,
    Everywhere,
}

impl Extent {
    /// The parallel of `line` on which the whole cell lies.
    pub(super) fn parallel(self, line: usize) -> Option<i64> {
        let [least, most] = self.0[line];
        (least == most).then_some(least.into())
    }

    /// The square of a cell that has only one.
    pub(super) fn square(self) -> Option<Vector> {
        Some(Vector::new(self.parallel(1)?, -self.parallel(0)?))
    }

    pub(super) fn shares(self, other: Self, line: usize) -> bool {
        let ([least, most], [low, high]) = (self.0[line], other.0[line]);
        least <= high && low <= most
    }

    /// Whether a man in this cell stands between a square of the 3×3 and a slider whose cell lies on
    /// `line` through that square, all to one side of it.
    pub(super) fn screens(self, slider: Self, line: usize, target: Vector) -> Holds {
        // The parallels of another line tell the order on this one.
        let scale = usize::from(line == 0);
        let mark = LINES[scale].across().dot(target) as i8;
        let flip = |[least, most]: [i8; 2]| [-most, -least];
        let (mark, [low, high], [near, far]) = match slider.0[scale][0] > mark {
            true => (mark, self.0[scale], slider.0[scale]),
            false => (-mark, flip(self.0[scale]), flip(slider.0[scale])),
        };
        if !self.shares(slider, line) || high <= mark || low >= far {
            Holds::Nowhere
        } else if self.parallel(line).is_some() && mark < low && high < near {
            Holds::Everywhere
        } else {
            Holds::Perhaps
        }
    }
}

/// What a man means for the king's 3×3. It is the same on all squares of its cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Sight {
    /// The squares that it covers if nothing is in the way.
    pub covers: u16,
    /// The lines through the 3×3 along which it slides, as bits `5·line + parallel`.
    pub slides: u32,
    /// The lines through the 3×3 on which it stands, if its cell is one square.
    pub blocks: u32,
}

/// The lines through both `at` and the 3×3, of those that `wanted` picks.
pub(super) fn lines_through(at: Vector, wanted: impl Fn(Vector) -> bool) -> u32 {
    let lines = (0..).zip(LINES).filter(|&(_, line)| wanted(line));
    lines.fold(0, |set, (index, line)| {
        let (parallel, widest) = (line.across().dot(at), line.x.abs() + line.y.abs());
        if parallel.abs() <= widest { set | 1 << (5 * index + parallel + 2) } else { set }
    })
}

/// The squares of the 3×3 that a slider in this cell covers, unless `is_screened` along a line.
pub(super) fn covered_past(sight: Sight, is_screened: impl Fn(usize, Vector) -> bool) -> u16 {
    let mut covered = 0;
    for bit in cover::members(sight.slides.into()) {
        let line = bit as usize / 5;
        let squares = sight.covers & cover::PARALLELS[line][bit as usize % 5];
        for square in cover::members(squares.into()) {
            covered |= u16::from(!is_screened(line, cover::offset(square))) << square;
        }
    }
    covered
}
