//! The cells of a leaper. Each coordinate is exact, or is at least so far out, or is unknown.

use core::ops::RangeInclusive;

use arrayvec::ArrayVec;

use super::cell::{self, Code, Extent, OPEN, Sight};
use crate::Piece;
use crate::plane::geometry::Vector;
use crate::plane::movement::Movement;
use crate::plane::search::cover;

/// A coordinate up to this is exact. No leaper covers a square of the 3×3 from farther away.
const EXACT: i8 = 3;
/// A coordinate that is this much smaller than the other is forgotten: the leaper can make it up on
/// its way. The other one is then not exact.
const LEAD: i8 = EXACT + 1;
/// Two coordinates add up to less than [`OPEN`].
const FARTHEST: i8 = 63;
const UNKNOWN: i8 = -64;

pub(super) const CODE_BITS: u32 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell([i8; 2]);

const fn is_exact(value: i8) -> bool {
    value.abs() <= EXACT
}

/// The least and the greatest that a coordinate may be, once `shift` is added.
fn span(value: i8, shift: i64) -> [i8; 2] {
    let moved = (value + shift as i8).clamp(-FARTHEST, FARTHEST);
    match value {
        UNKNOWN => [-OPEN, OPEN],
        _ if is_exact(value) => [moved; 2],
        0.. => [moved, OPEN],
        _ => [-OPEN, moved],
    }
}

/// Coordinates that together take in a span.
fn values([least, most]: [i8; 2]) -> RangeInclusive<i8> {
    let first = if most < -EXACT { most } else { least.max(-EXACT - 1) };
    first..=if least > EXACT { least } else { most.min(EXACT + 1) }
}

impl Cell {
    /// A cell that holds this square.
    pub(super) fn of(at: Vector) -> Self {
        Self([at.x, at.y].map(|value| value.clamp((-FARTHEST).into(), FARTHEST.into()) as i8))
            .widened()
    }

    fn widened(self) -> Self {
        let Self([x, y]) = self;
        let lags = |minor: i8, major: i8| major != UNKNOWN && major.abs() - minor.abs() >= LEAD;
        Self([if lags(x, y) { UNKNOWN } else { x }, if lags(y, x) { UNKNOWN } else { y }])
    }

    /// It is never that of a captured man, since one coordinate is always known.
    pub(super) fn code(self) -> Code {
        let [x, y] = self.0.map(|value| (value - UNKNOWN) as Code);
        x << 7 | y
    }

    pub(super) fn from_code(code: Code) -> Self {
        Self([code >> 7, code & 127].map(|part| part as i8 + UNKNOWN))
    }

    pub(super) fn image(self, symmetry: usize) -> Self {
        Self(cell::image(symmetry, self.0, |value| if value == UNKNOWN { value } else { -value }))
    }

    pub(super) fn square(self) -> Option<Vector> {
        let Self([x, y]) = self;
        (is_exact(x) && is_exact(y)).then(|| Vector::new(x.into(), y.into()))
    }

    /// The least distance of a square of the cell, after `shift`.
    pub(super) fn distance(self, shift: Vector) -> i64 {
        let least = |[least, most]: [i8; 2]| least.max(-most).max(0);
        self.spans(shift).map(least).into_iter().max().unwrap_or(0).into()
    }

    fn spans(self, shift: Vector) -> [[i8; 2]; 2] {
        [span(self.0[0], shift.x), span(self.0[1], shift.y)]
    }

    pub(super) fn extent(self) -> Extent {
        let [x, [low, high]] = self.spans(Vector::new(0, 0));
        let sum = |a: i8, b: i8| {
            [a, b].into_iter().find(|end| end.abs() == OPEN).unwrap_or_else(|| a + b)
        };
        let plus = |a: [i8; 2], b: [i8; 2]| [sum(a[0], b[0]), sum(a[1], b[1])];
        let down = [-high, -low];
        Extent([down, x, plus(x, down), plus([-x[1], -x[0]], down)])
    }

    pub(super) fn sight(self, piece: Piece) -> Sight {
        self.square().map_or_else(Sight::default, |at| Sight {
            covers: cover::covered(Movement::of(piece), at),
            slides: 0,
            blocks: cell::lines_through(at, |_| true),
        })
    }

    /// Cells that together hold each square of this one, moved by `shift`.
    pub(super) fn shifted(self, shift: Vector) -> impl Iterator<Item = Self> {
        let spans = self.spans(shift);
        // An unknown coordinate stays so while the other one is far out.
        let major = usize::from(self.0[0] == UNKNOWN);
        let vague = self.0[1 - major] == UNKNOWN;
        values(spans[major]).flat_map(move |first| {
            let stays = vague && !is_exact(first);
            let seconds = if stays { UNKNOWN..=UNKNOWN } else { values(spans[1 - major]) };
            let cell =
                move |second| Self(if major == 0 { [first, second] } else { [second, first] });
            seconds.map(move |second| cell(second).widened())
        })
    }

    /// The piece's leaps, less those that lead only to squares to which another one leads.
    pub(super) fn leaps(self, piece: Piece) -> ArrayVec<Vector, 8> {
        let within = |inner: Vector, outer: Vector| {
            let mut spans = self.spans(inner).into_iter().zip(self.spans(outer));
            spans.all(|([least, most], [low, high])| low <= least && most <= high)
        };
        let mut leaps = ArrayVec::<Vector, 8>::new();
        for leap in Movement::of(piece).quiet_leaps() {
            if self.square().is_some() {
                leaps.push(leap);
            } else if !leaps.iter().any(|&kept| within(leap, kept)) {
                leaps.retain(|kept| !within(*kept, leap));
                leaps.push(leap);
            }
        }
        leaps
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plane::geometry::LINES;

    fn holds(cell: Cell, at: Vector) -> bool {
        let mut lines = cell.extent().0.into_iter().zip(LINES);
        lines.all(|([least, most], line)| (least..=most).contains(&(line.across().dot(at) as i8)))
    }

    #[test]
    fn every_leap_from_a_cell_ends_in_one_of_its_successors() {
        let coordinates = || (-9..=9).chain([UNKNOWN]);
        let cells = coordinates().flat_map(|x| coordinates().map(move |y| Cell([x, y])));
        let squares = || (-14..=14).flat_map(|x| (-14..=14).map(move |y| Vector::new(x, y)));
        assert!(squares().all(|at| holds(Cell::of(at), at)));
        let is_known = |value: i8| value != UNKNOWN && !is_exact(value);
        for cell in
            cells.filter(|cell| !cell.0.contains(&UNKNOWN) || cell.0.into_iter().any(is_known))
        {
            assert_eq!(Cell::from_code(cell.code()), cell);
            for piece in "KNPp".chars().filter_map(Piece::from_letter) {
                let next: std::vec::Vec<_> =
                    cell.leaps(piece).into_iter().flat_map(|leap| cell.shifted(leap)).collect();
                for at in squares().filter(|&at| holds(cell, at)) {
                    assert!(cell.distance(Vector::new(0, 0)) <= at.length());
                    for leap in Movement::of(piece).quiet_leaps() {
                        assert!(next.iter().any(|&next| holds(next, at + leap)), "{cell:?} {at:?}");
                    }
                }
            }
        }
    }
}
