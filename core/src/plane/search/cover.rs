//! Which squares of the defending king's 3×3 a piece covers if nothing blocks it.
//!
//! Offsets are from that king. A set of its nine squares has bit `3·(y + 1) + (x + 1)`.

use crate::Role;
use crate::plane::geometry::{self, Vector};
use crate::plane::movement::{DIAGONAL, Movement, STRAIGHT};

pub(super) const ZONE: u16 = 0x1ff;
pub(super) const CENTRE: u16 = 1 << 4;

/// Two lines that meet the 3×3 cross within this distance of the king.
const NEAR: i64 = 3;
const WIDTH: i64 = 2 * NEAR + 1;

pub(super) const fn offset(square: u32) -> Vector {
    Vector::new((square % 3) as i64 - 1, (square / 3) as i64 - 1)
}

/// The set that holds the square at `offset`, or the empty set outside the 3×3.
pub(super) fn square(offset: Vector) -> u16 {
    if offset.length() <= 1 { 1 << (3 * offset.y + offset.x + 4) } else { 0 }
}

/// The members of a set of bits, from the lowest.
pub(super) fn members(mut set: u64) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        member
    })
}

/// For each line of the queen, the squares on its parallels −2..=2.
pub(super) static PARALLELS: [[u16; 5]; 4] = {
    let mut table = [[0; 5]; 4];
    let mut index = 0;
    while index < 4 * 9 {
        let (line, square) = (index / 9, index as u32 % 9);
        let parallel = geometry::LINES[line].across().dot(offset(square)) + 2;
        table[line][parallel as usize] |= 1 << square;
        index += 1;
    }
    table
};

/// The squares on line number `line` through `at`.
const fn on_line(line: usize, at: Vector) -> u16 {
    let parallel = (geometry::LINES[line].across().dot(at) + 2) as u64;
    if parallel < 5 { PARALLELS[line][parallel as usize] } else { 0 }
}

/// The squares on the parallel to `line` through `at`.
pub(super) fn on_parallel(line: Vector, at: Vector) -> u16 {
    let parallel = line.across().dot(at);
    if parallel.abs() > line.x.abs() + line.y.abs() {
        return 0;
    }
    (0..9).fold(0, |set, it| set | u16::from(line.across().dot(offset(it)) == parallel) << it)
}

/// The squares that share with `at` a line that both this slider and the queen have.
#[inline]
const fn aligned(movement: Movement, at: Vector) -> u16 {
    let straight = if movement.rides_all(STRAIGHT) { on_line(0, at) | on_line(1, at) } else { 0 };
    straight | if movement.rides_all(DIAGONAL) { on_line(2, at) | on_line(3, at) } else { 0 }
}

/// The squares that a piece on `at` covers.
#[inline]
pub(super) fn covered(movement: Movement, at: Vector) -> u16 {
    let mut set = 0;
    if movement.is_slider() {
        set = aligned(movement, at);
        if let Some(oblique) = movement.oblique() {
            set |= on_oblique_lines(oblique, at);
        }
        set &= !square(at);
    }
    if movement.is_leaper() && at.length() <= movement.reach() + 1 {
        set |= by_leaps(movement, at);
    }
    set
}

#[inline(never)]
fn on_oblique_lines(movement: Movement, at: Vector) -> u16 {
    movement.lines().fold(0, |set, line| set | on_parallel(line, at))
}

#[inline(never)]
fn by_leaps(movement: Movement, at: Vector) -> u16 {
    movement.capturing_leaps().fold(0, |set, leap| set | square(at + leap))
}

/// Whether a piece on `at` is likely to cover a square of the 3×3 once the king has made a step.
pub(super) fn may_cover_after_a_step(movement: Movement, at: Vector) -> bool {
    let passes = |line: Vector| line.across().dot(at).abs() <= 4;
    at.length() <= movement.reach() + 2 || movement.lines().any(passes)
}

/// The squares from which a bishop, a rook or a queen covers a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Posts {
    /// Those within [`NEAR`] of the king, as bits for [`Posts::near`].
    near: u64,
    /// Bit `5·line + parallel` is set if every square of that line beyond [`NEAR`] is one.
    far: u32,
}

const fn near_offset(index: u32) -> Vector {
    Vector::new(index as i64 % WIDTH - NEAR, index as i64 / WIDTH - NEAR)
}

const fn posts(role: Role, lines: u32) -> [Posts; 9] {
    let mut table = [Posts { near: 0, far: 0 }; 9];
    let mut square = 0;
    while square < 9 {
        let (target, posts) = (offset(square), &mut table[square as usize]);
        let mut index = 0;
        while index < (WIDTH * WIDTH) as u32 {
            let at = near_offset(index);
            let taken = (at.x == target.x && at.y == target.y) || (at.x == 0 && at.y == 0);
            if !taken && aligned(Movement::of_role(role), at) >> square & 1 == 1 {
                posts.near |= 1 << index;
            }
            index += 1;
        }
        let mut line = 0;
        while line < 4 {
            let parallel = geometry::LINES[line].across().dot(target) + 2;
            posts.far |= (lines >> line & 1) << (5 * line + parallel as usize);
            line += 1;
        }
        square += 1;
    }
    table
}

static POSTS: [[Posts; 9]; 3] =
    [posts(Role::Rook, 0b0011), posts(Role::Bishop, 0b1100), posts(Role::Queen, 0b1111)];

impl Posts {
    const ANY: Self = Self { near: u64::MAX, far: u32::MAX };

    const fn and(self, other: Self) -> Self {
        Self { near: self.near & other.near, far: self.far & other.far }
    }

    /// The posts for a set that is not empty, and a minimal subset that has no more posts.
    /// The subset keeps squares of `preferred` where it has the choice.
    pub(super) fn covering(role: Role, set: u16, preferred: u16) -> (Self, u16) {
        let table =
            &POSTS[usize::from(role == Role::Bishop) + 2 * usize::from(role == Role::Queen)];
        let order = u64::from(set & !preferred) | u64::from(set & preferred) << 9;
        let (mut squares, mut count) = ([0; 9], 0);
        for member in members(order) {
            squares[count] = member as usize % 9;
            count += 1;
        }
        let mut later = [Self::ANY; 10];
        for index in (0..count).rev() {
            later[index] = later[index + 1].and(table[squares[index]]);
        }
        let (mut kept, mut subset) = (Self::ANY, 0);
        for index in 0..count {
            if kept.and(later[index + 1]) != later[0] {
                kept = kept.and(table[squares[index]]);
                subset |= 1 << squares[index];
            }
        }
        (kept, subset)
    }

    pub(super) const fn is_empty(self) -> bool {
        self.near == 0 && self.far == 0
    }

    /// The directions of the lines that are posts far from the king. They run through the set.
    pub(super) fn lines(self) -> impl Iterator<Item = Vector> {
        members(self.far.into()).map(|bit| geometry::LINES[bit as usize / 5])
    }

    pub(super) fn near(self) -> impl Iterator<Item = Vector> {
        members(self.near).map(near_offset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn posts_are_the_squares_that_cover_a_set() {
        let around = || (-9..=9).flat_map(|x| (-9..=9).map(move |y| Vector::new(x, y)));
        for role in [Role::Rook, Role::Bishop, Role::Queen] {
            for set in 1..=ZONE {
                let (posts, subset) = Posts::covering(role, set, 0b101_010_001);
                assert_eq!(subset & !set, 0);
                assert_eq!(Posts::covering(role, subset, 0), (posts, subset));
                let first = offset(subset.trailing_zeros());
                for at in around().filter(|at| at.length() > 0) {
                    let sees =
                        |square| Movement::of_role(role).ray_to(offset(square) - at).is_some();
                    let listed = match at.length() {
                        ..=NEAR => posts.near().any(|post| post == at),
                        _ => posts.lines().any(|line| line.across().dot(at - first) == 0),
                    };
                    assert_eq!(listed, members(set.into()).all(sees), "{role} {set:b} {at:?}");
                }
            }
        }
    }
}
