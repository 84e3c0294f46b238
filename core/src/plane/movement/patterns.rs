//! Patterns: a step with all its turns and reflections, such as the knight's eight.

use super::FAIRY;
use crate::plane::geometry::{LINES, STEPS, Vector, v};

/// A set of patterns, as bits. The lowest four are the steps of pawns, which have no symmetry.
pub(in crate::plane) type Patterns = u32;

pub(super) const PAWN_PUSHES: Patterns = 0b0011;
pub(super) const PAWN_CAPTURES: Patterns = 0b1100;
pub(super) const WHITE_PAWN: Patterns = 0b0101;
pub(super) const BLACK_PAWN: Patterns = 0b1010;
const PAWNS: usize = 4;

pub(in crate::plane) const STRAIGHT: Patterns = pattern(1, 0);
pub(in crate::plane) const DIAGONAL: Patterns = pattern(1, 1);
/// The other patterns that can be ridden.
pub(super) const OBLIQUE: Patterns =
    pattern(2, 1) | pattern(3, 1) | pattern(3, 2) | pattern(4, 1) | pattern(4, 3);

/// The length of the longest leap.
pub(super) const LONGEST: i64 = if FAIRY { 6 } else { 2 };

/// The longer and the shorter coordinate of each pattern after the pawns'.
#[rustfmt::skip]
pub(super) const SHAPES: [(i64, i64); 27] = [
    (1, 0), (1, 1), (2, 1), (3, 1), (3, 2), (4, 1), (4, 3),
    (2, 0), (2, 2), (3, 0), (3, 3), (4, 0), (4, 2), (4, 4),
    (5, 0), (5, 1), (5, 2), (5, 3), (5, 4), (5, 5),
    (6, 0), (6, 1), (6, 2), (6, 3), (6, 4), (6, 5), (6, 6),
];

/// The patterns that pieces can have in this build.
const COUNT: usize = PAWNS + if FAIRY { SHAPES.len() } else { 3 };

/// The set that holds the pattern of this shape, or the empty set if there is none.
pub(super) const fn pattern(long: i64, short: i64) -> Patterns {
    let mut index = 0;
    while index < SHAPES.len() {
        if SHAPES[index].0 == long && SHAPES[index].1 == short {
            return 1 << (PAWNS + index);
        }
        index += 1;
    }
    0
}

/// The length of the longest step in a set.
pub(super) const fn reach(patterns: Patterns) -> u8 {
    let (mut longest, mut index) = (0, 0);
    while index < SHAPES.len() {
        if patterns >> (PAWNS + index) & 1 == 1 && SHAPES[index].0 > longest {
            longest = SHAPES[index].0;
        }
        index += 1;
    }
    longest as u8
}

/// The images of a shape, clockwise. On an axis or a diagonal, every second one is enough.
const fn images((long, short): (i64, i64)) -> [Vector; 8] {
    let [a, b, c, d] = [v(short, long), v(long, short), v(long, -short), v(short, -long)];
    let [e, f, g, h] = [v(-short, -long), v(-long, -short), v(-long, short), v(-short, long)];
    if short == 0 || short == long { [a, c, e, g, b, d, f, h] } else { [a, b, c, d, e, f, g, h] }
}

pub(super) const KNIGHT: [Vector; 8] = images((2, 1));

static PAWN_STEPS: [Vector; 6] = [v(0, 1), v(0, -1), v(-1, 1), v(1, 1), v(-1, -1), v(1, -1)];

/// The images of the shapes after the king's two.
static IMAGES: [[Vector; 8]; COUNT - PAWNS - 2] = {
    let (mut table, mut index) = ([KNIGHT; COUNT - PAWNS - 2], 0);
    while index < table.len() {
        table[index] = images(SHAPES[index + 2]);
        index += 1;
    }
    table
};

type Table = [&'static [Vector]; COUNT];

const fn part(steps: &'static [Vector], start: usize, len: usize) -> &'static [Vector] {
    steps.split_at(start).1.split_at(len).0
}

/// The steps of each pattern.
static ALL: Table = {
    let (mut table, mut index): (Table, _) = ([&[]; COUNT], PAWNS + 2);
    [table[0], table[1]] = [part(&PAWN_STEPS, 0, 1), part(&PAWN_STEPS, 1, 1)];
    [table[2], table[3]] = [part(&PAWN_STEPS, 2, 2), part(&PAWN_STEPS, 4, 2)];
    (table[PAWNS], table[PAWNS + 1]) = STEPS.split_at(4);
    while index < COUNT {
        let (long, short) = SHAPES[index - PAWNS];
        let len = if short == 0 || short == long { 4 } else { 8 };
        table[index] = part(&IMAGES[index - PAWNS - 2], 0, len);
        index += 1;
    }
    table
};

/// One of each pair of opposite steps.
static HALVES: Table = {
    let (mut table, mut index) = (ALL, PAWNS + 2);
    (table[PAWNS], table[PAWNS + 1]) = LINES.split_at(2);
    while index < COUNT {
        table[index] = part(table[index], 0, table[index].len() / 2);
        index += 1;
    }
    table
};

const WIDTH: usize = 2 * LONGEST as usize + 1;

/// The patterns that have this step.
#[inline]
pub(super) fn having(Vector { x, y }: Vector) -> Patterns {
    static HAVING: [[Patterns; WIDTH]; WIDTH] = {
        let (mut table, mut index) = ([[0; WIDTH]; WIDTH], 0);
        while index < 8 * COUNT {
            if let Some((_, &[Vector { x, y }, ..])) = ALL[index / 8].split_at_checked(index % 8) {
                table[(y + LONGEST) as usize][(x + LONGEST) as usize] |= 1 << (index / 8);
            }
            index += 1;
        }
        table
    };
    let (column, row) = ((x + LONGEST) as u64, (y + LONGEST) as u64);
    if column.max(row) < WIDTH as u64 { HAVING[row as usize][column as usize] } else { 0 }
}

/// The steps of a set of patterns.
#[derive(Clone)]
pub(in crate::plane) struct Steps {
    table: &'static Table,
    begun: &'static [Vector],
    later: Patterns,
}

impl Steps {
    #[inline]
    pub(super) const fn all(patterns: Patterns) -> Self {
        Self { table: &ALL, begun: &[], later: patterns }
    }

    #[inline]
    pub(super) const fn halves(patterns: Patterns) -> Self {
        Self { table: &HALVES, begun: &[], later: patterns }
    }
}

impl Iterator for Steps {
    type Item = Vector;

    #[inline]
    fn next(&mut self) -> Option<Vector> {
        if self.begun.is_empty() {
            self.begun = self.table.get(self.later.trailing_zeros() as usize)?;
            self.later &= self.later - 1;
        }
        self.begun.split_off_first().copied()
    }
}
