//! The cells of one kind of slider, and how moves lead from cell to cell.
//!
//! Two squares are in one cell if they agree on each of the slider's own lines: they lie on the same
//! one within [`NEAR`] of the king's, or both beyond that on the same side. A bishop's also have one
//! colour. A cell is thus a square, a half-line or a sector, and all corners lie within [`CORNERS`].

use super::cell::{self, Code, Extent, GONE, OPEN, SYMMETRIES, Sight};
use crate::plane::geometry::{LINES, STEPS, Vector};
use crate::plane::guard::{Form, Guards, Point};
use crate::plane::movement::Movement;
use crate::plane::search::cover;
use crate::{Role, Slot};

/// Just enough to tell what a slider covers of the 3×3. Finer cells cost more states than they spare
/// the exact search: 3 takes twice the nodes, and 4 five times.
const NEAR: i64 = 2;
const CORNERS: i64 = 2 * NEAR + 3;
/// Every cell shows its shape within this distance, and what a step of the king makes of it.
const SURVEYED: i64 = CORNERS + 3;
const WIDTH: usize = 2 * SURVEYED as usize + 1;

pub(super) const CODE_BITS: u32 = 7;
const CODES: usize = 1 << CODE_BITS;

/// Where a cell's slots start: its facts, its successors by step, and the cells that it slides to.
const FACTS: usize = 0;
const SUCCESSORS: usize = 1;
const SLIDES: usize = 3;
const RECORD: usize = 4;
/// After the records come the cells that cover each square of the 3×3, and the signatures.
const COVERING: usize = CODES * RECORD;
const SIGNATURES: usize = COVERING + 9;
pub(super) const SLOTS: usize = SIGNATURES + CODES / 4;

/// A set of codes.
#[derive(Clone, Copy)]
pub(super) struct Codes([u64; CODES / 64]);

impl Codes {
    pub(super) fn iter(self) -> impl Iterator<Item = Code> {
        let words = (0..).step_by(64).zip(self.0);
        words.flat_map(|(base, word)| cover::members(word).map(move |bit| base + bit as Code))
    }
}

pub(super) struct Atlas<'a> {
    role: Role,
    slots: &'a mut [Slot],
    /// One more than the last code, or 0 until the atlas is drawn.
    len: Code,
}

fn squares(radius: i64) -> impl Iterator<Item = Vector> {
    (-radius..=radius).flat_map(move |x| (-radius..=radius).map(move |y| Vector::new(x, y)))
}

fn colour(at: Vector) -> u64 {
    (at.x + at.y) as u64 & 1
}

impl<'a> Atlas<'a> {
    /// `slots` are [`SLOTS`].
    pub(super) const fn new(role: Role, slots: &'a mut [Slot]) -> Self {
        Self { role, slots, len: 0 }
    }

    fn signature(&self, at: Vector) -> u64 {
        let start = if self.role == Role::Bishop { colour(at) } else { 0 };
        Movement::of_role(self.role).lines().fold(start, |signature, line| {
            signature << 8 | (line.across().dot(at).clamp(-NEAR - 1, NEAR + 1) as u8 as u64)
        })
    }

    /// Requires that a slider stays in its cell.
    pub(super) fn confine(&self, guard: &mut Guards, slider: Point, king: Vector) {
        for axis in Movement::of_role(self.role).lines().map(|line| line.across()) {
            let parallel = axis.dot(slider.at - king);
            if parallel.abs() <= NEAR {
                guard.level(axis, slider, Point::fixed(slider.at));
            } else {
                guard.at_least(axis * parallel.signum(), slider, Point::fixed(king), NEAR + 1);
            }
        }
        if self.role == Role::Bishop {
            guard.congruence(Form::of(slider.variable, Vector::new(1, 1)), 2);
        }
    }

    fn word(&self, slot: usize, word: usize) -> u64 {
        self.slots[slot + word / 4].0[word % 4]
    }

    fn word_mut(&mut self, slot: usize, word: usize) -> &mut u64 {
        &mut self.slots[slot + word / 4].0[word % 4]
    }

    fn codes(&self, slot: usize) -> Codes {
        Codes(core::array::from_fn(|word| self.word(slot, word)))
    }

    fn insert(&mut self, slot: usize, code: Code) {
        *self.word_mut(slot, usize::from(code / 64)) |= 1 << (code % 64);
    }

    const fn record(code: Code, part: usize) -> usize {
        code as usize * RECORD + part
    }

    /// The cell of a square. While the atlas is being drawn, a new cell gets the next code.
    pub(super) fn locate(&self, at: Vector) -> Code {
        let signature = self.signature(at);
        (0..self.len)
            .find(|&code| self.word(SIGNATURES, code.into()) == signature)
            .unwrap_or(self.len)
    }

    pub(super) fn extent(&self, code: Code) -> Extent {
        let bytes = self.word(Self::record(code, FACTS), 0).to_le_bytes();
        Extent(core::array::from_fn(|line| [bytes[2 * line] as i8, bytes[2 * line + 1] as i8]))
    }

    pub(super) fn sight(&self, code: Code) -> Sight {
        let word = self.word(Self::record(code, FACTS), 1);
        Sight {
            covers: word as u16,
            slides: (word >> 16) as u32 & 0xf_ffff,
            blocks: (word >> 36) as u32,
        }
    }

    pub(super) fn image(&self, code: Code, symmetry: usize) -> Code {
        (self.word(Self::record(code, FACTS), 2 + symmetry / 4) >> (symmetry % 4 * 16)) as Code
    }

    /// The cells in which the slider may be once the king has made `STEPS[step]`. There is none if
    /// the king takes it.
    pub(super) fn successors(&self, code: Code, step: usize) -> impl Iterator<Item = Code> + use<> {
        let word = self.word(Self::record(code, SUCCESSORS), step);
        let codes = (0..u64::BITS / CODE_BITS).map(move |place| word >> (place * CODE_BITS));
        codes.take_while(|&rest| rest != 0).map(|rest| (rest % CODES as u64) as Code)
    }

    /// The cells that a slide may end in, of those from which it covers `squares`.
    pub(super) fn slides(&self, code: Code, squares: u16) -> Codes {
        let mut codes = self.codes(Self::record(code, SLIDES));
        for square in cover::members(squares.into()) {
            let covering = self.codes(COVERING + square as usize);
            codes.0.iter_mut().zip(covering.0).for_each(|(word, covering)| *word &= covering);
        }
        codes
    }

    pub(super) fn draw(&mut self) {
        self.slots.fill(Slot::EMPTY);
        let place = |at: Vector| (at.x + SURVEYED) as usize * WIDTH + (at.y + SURVEYED) as usize;
        let mut grid = [GONE; WIDTH * WIDTH];
        let mut colours = [0_u8; CODES];
        // The king's own square has the signature 0, and comes first to get the code for a capture.
        self.len = 1;
        for at in squares(CORNERS).chain(squares(SURVEYED)) {
            let code = self.locate(at);
            if code == self.len {
                self.add_cell(at);
            }
            self.extend(code, at);
            grid[place(at)] = code;
            colours[usize::from(code)] |= 1 << colour(at);
        }
        for at in squares(SURVEYED - 1).filter(|at| at.length() > 0) {
            let code = grid[place(at)];
            for symmetry in 0..SYMMETRIES {
                let [x, y] = cell::image(symmetry, [at.x, at.y], |value| -value);
                *self.word_mut(Self::record(code, FACTS), 2 + symmetry / 4) |=
                    u64::from(grid[place(Vector::new(x, y))]) << (symmetry % 4 * 16);
            }
            for (step, &offset) in STEPS.iter().enumerate() {
                let next = grid[place(at - offset)];
                if next != GONE && self.successors(code, step).all(|known| known != next) {
                    let word = self.word_mut(Self::record(code, SUCCESSORS), step);
                    *word = *word << CODE_BITS | u64::from(next);
                }
            }
        }
        (1..self.len).for_each(|code| self.connect(code, &colours));
    }

    fn add_cell(&mut self, at: Vector) {
        let (code, role) = (self.len, self.role);
        self.len += 1;
        *self.word_mut(SIGNATURES, code.into()) = self.signature(at);
        let covers = cover::covered(Movement::of_role(role), at);
        let slides =
            cell::lines_through(at, |line| Movement::of_role(role).lines().any(|own| own == line));
        *self.word_mut(Self::record(code, FACTS), 1) = u64::from(covers) | u64::from(slides) << 16;
        self.set_extent(code, Extent(LINES.map(|line| [line.across().dot(at) as i8; 2])));
        for square in cover::members(covers.into()) {
            self.insert(COVERING + square as usize, code);
        }
    }

    /// Widens a cell's extent to a square. Past the corners, what still grows grows for ever.
    fn extend(&mut self, code: Code, at: Vector) {
        let mut extent = self.extent(code);
        for ([least, most], line) in extent.0.iter_mut().zip(LINES) {
            let (parallel, outside) = (line.across().dot(at) as i8, at.length() > CORNERS);
            if parallel < *least {
                *least = if outside { -OPEN } else { parallel };
            } else if parallel > *most {
                *most = if outside { OPEN } else { parallel };
            }
        }
        self.set_extent(code, extent);
    }

    fn set_extent(&mut self, code: Code, extent: Extent) {
        let bytes = core::array::from_fn(|index| extent.0[index / 2][index % 2] as u8);
        *self.word_mut(Self::record(code, FACTS), 0) = u64::from_le_bytes(bytes);
    }

    /// Finds the lines that a cell blocks, and the cells with which it may share one of its own.
    fn connect(&mut self, code: Code, colours: &[u8; CODES]) {
        let extent = self.extent(code);
        let blocks = extent.square().map_or(0, |at| cell::lines_through(at, |_| true));
        *self.word_mut(Self::record(code, FACTS), 1) |= u64::from(blocks) << 36;
        let (straight, diagonal) = (self.role != Role::Bishop, self.role != Role::Rook);
        for other in (1..self.len).filter(|&other| other != code || extent.square().is_none()) {
            let shares = |line| extent.shares(self.extent(other), line);
            let alike = colours[usize::from(code)] & colours[usize::from(other)] != 0;
            if straight && (shares(0) || shares(1)) || diagonal && alike && (shares(2) || shares(3))
            {
                self.insert(Self::record(code, SLIDES), other);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Far beyond the squares from which the atlas is drawn.
    #[test]
    fn the_atlas_holds_every_fact_of_every_square() {
        for role in [Role::Queen, Role::Rook, Role::Bishop] {
            let mut slots = std::vec![Slot::EMPTY; SLOTS];
            let mut atlas = Atlas::new(role, &mut slots);
            atlas.draw();
            for at in squares(40).filter(|at| at.length() > 0) {
                let code = atlas.locate(at);
                assert!((1..atlas.len).contains(&code));
                for ([least, most], line) in atlas.extent(code).0.into_iter().zip(LINES) {
                    assert!((least..=most).contains(&(line.across().dot(at) as i8)), "{at:?}");
                }
                assert_eq!(atlas.sight(code).covers, cover::covered(Movement::of_role(role), at));
                for (step, &offset) in STEPS.iter().enumerate() {
                    let next = atlas.locate(at - offset);
                    assert_eq!(
                        atlas.successors(code, step).any(|known| known == next),
                        at != offset
                    );
                }
                for symmetry in 0..SYMMETRIES {
                    let [x, y] = cell::image(symmetry, [at.x, at.y], |value| -value);
                    assert_eq!(atlas.image(code, symmetry), atlas.locate(Vector::new(x, y)));
                }
                let Codes(slides) = atlas.slides(code, 0);
                let ends = Movement::of_role(role)
                    .rays()
                    .flat_map(|ray| (1..90).map(move |n| at + ray * n));
                for end in ends.filter(|end| end.length() > 0).map(|end| atlas.locate(end)) {
                    assert_eq!(slides[usize::from(end / 64)] >> (end % 64) & 1, 1, "{role} {at:?}");
                }
            }
        }
    }
}
