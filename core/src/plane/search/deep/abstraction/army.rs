//! The attacker's men in the abstract game: where they may be, what they cover, and their moves.

use arrayvec::ArrayVec;

use super::atlas::{self, Atlas};
use super::cell::{self, Code, Extent, GONE, Holds, SYMMETRIES, Sight};
use super::leaper::{self, Cell};
use super::table::KEY_BITS;
use crate::plane::geometry::{self, STEPS, Vector};
use crate::plane::movement::Movement;
use crate::plane::search::cover::{self, CENTRE, ZONE};
use crate::plane::search::deep::material::{self, Material};
use crate::{Piece, Role, Slot};

pub(super) const MEN: usize = 5;
const SLIDERS: [Role; 3] = [Role::Bishop, Role::Rook, Role::Queen];
pub(super) const SLOTS: usize = SLIDERS.len() * atlas::SLOTS;

/// The cell of each man. It stands for all positions with each man on a square of its cell.
pub(super) type State = [Code; MEN];

/// The most cells that a leap or a step of the king makes of one.
pub(super) type Successors = ArrayVec<Code, 20>;

pub(super) struct Army<'a> {
    /// Like men are next to each other.
    pub pieces: ArrayVec<Piece, MEN>,
    atlases: [Atlas<'a>; 3],
    symmetries: usize,
    /// [`Material::helpers`] for each set of men, without and with a check.
    helpers: [[Option<u8>; 2]; 1 << MEN],
    /// Whether the attacker aims for mate, or else for a king without a flight.
    pub check: bool,
}

fn code_bits(piece: Piece) -> u32 {
    if SLIDERS.contains(&piece.role) { atlas::CODE_BITS } else { leaper::CODE_BITS }
}

impl<'a> Army<'a> {
    /// The bits of a key for a state of these men, the aim and the side to move, if they fit.
    pub(super) fn key_bits(pieces: impl Iterator<Item = Piece>) -> Option<u32> {
        let (men, bits) =
            pieces.fold((0, 2), |(men, bits), piece| (men + 1, bits + code_bits(piece)));
        (men <= MEN && bits <= KEY_BITS).then_some(bits)
    }

    /// The pieces [fit in a key](Self::key_bits), and `slots` are [`SLOTS`].
    pub(super) fn new(pieces: impl Iterator<Item = Piece>, mut slots: &'a mut [Slot]) -> Self {
        let pieces: ArrayVec<_, MEN> = pieces.collect();
        let atlases = SLIDERS.map(|role| {
            let mut atlas =
                Atlas::new(role, slots.split_off_mut(..atlas::SLOTS).unwrap_or_default());
            if pieces.iter().any(|piece| piece.role == role) {
                atlas.draw();
            }
            atlas
        });
        let mut helpers = [[None; 2]; 1 << MEN];
        for (set, helpers) in (0..1 << pieces.len()).zip(&mut helpers) {
            let roles = cover::members(set).map(|man| pieces[man as usize].role);
            let fewest = Material::new(roles).helpers();
            *helpers = [false, true].map(|check| fewest.get(0, check));
        }
        let has_pawn = pieces.iter().any(|piece| piece.role == Role::Pawn);
        let symmetries = if has_pawn { 2 } else { SYMMETRIES };
        Self { pieces, atlases, symmetries, helpers, check: true }
    }

    #[cfg(test)]
    pub(super) fn ignore_symmetries(&mut self) {
        self.symmetries = 1;
    }

    pub(super) fn atlas(&self, man: usize) -> Option<&Atlas<'a>> {
        self.atlases.get((self.pieces[man].role as usize).wrapping_sub(Role::Bishop as usize))
    }

    pub(super) fn alive(&self, state: &State) -> impl Iterator<Item = usize> + use<> {
        let set =
            (0..).zip(state).fold(0, |set, (man, &code)| set | u64::from(code != GONE) << man);
        cover::members(set).map(|man| man as usize)
    }

    pub(super) fn locate(&self, man: usize, at: Vector) -> Code {
        self.atlas(man).map_or_else(|| Cell::of(at).code(), |atlas| atlas.locate(at))
    }

    pub(super) fn sight(&self, man: usize, code: Code) -> Sight {
        match self.atlas(man) {
            Some(atlas) => atlas.sight(code),
            None => Cell::from_code(code).sight(self.pieces[man]),
        }
    }

    fn extent(&self, man: usize, code: Code) -> Extent {
        self.atlas(man).map_or_else(|| Cell::from_code(code).extent(), |atlas| atlas.extent(code))
    }

    pub(super) fn square(&self, man: usize, code: Code) -> Option<Vector> {
        match self.atlas(man) {
            Some(atlas) => atlas.extent(code).square(),
            None => Cell::from_code(code).square(),
        }
    }

    /// The same for all images of a state, and for all orders of like men. Its lowest bit is free.
    pub(super) fn key(&self, state: &State) -> u64 {
        let mut images = [[GONE; MEN]; SYMMETRIES];
        for man in self.alive(state) {
            let (code, atlas) = (state[man], self.atlas(man));
            for (symmetry, image) in images.iter_mut().enumerate() {
                image[man] = match atlas {
                    Some(atlas) => atlas.image(code, symmetry),
                    None => Cell::from_code(code).image(symmetry).code(),
                };
            }
        }
        for last in 1..self.pieces.len() {
            for man in (1..=last).rev().take_while(|&man| self.pieces[man - 1] == self.pieces[last])
            {
                for image in &mut images {
                    let (first, second) = (image[man - 1], image[man]);
                    (image[man - 1], image[man]) = (first.min(second), first.max(second));
                }
            }
        }
        let mut keys = [0; SYMMETRIES];
        for (man, &piece) in self.pieces.iter().enumerate() {
            let bits = code_bits(piece);
            keys.iter_mut()
                .zip(&images)
                .for_each(|(key, image)| *key = *key << bits | u64::from(image[man]));
        }
        keys[..self.symmetries].iter().min().map_or(0, |key| key << 2 | u64::from(self.check) << 1)
    }

    /// The squares of the 3×3 that are covered, taking a man to be in the way where that `holds`.
    pub(super) fn covered(&self, state: &State, holds: Holds) -> u16 {
        let mut sights = [Sight::default(); MEN];
        self.alive(state).for_each(|man| sights[man] = self.sight(man, state[man]));
        let mut covered = 0;
        for man in self.alive(state) {
            let (sight, others) =
                (sights[man], || self.alive(state).filter(move |&other| other != man));
            let is_clear = holds == Holds::Everywhere
                && others().all(|other| sights[other].blocks & sight.slides == 0);
            covered |= if is_clear || sight.slides == 0 {
                sight.covers
            } else {
                let slider = self.extent(man, state[man]);
                cell::covered_past(sight, |line, target| {
                    let screens =
                        |other| self.extent(other, state[other]).screens(slider, line, target);
                    others().any(|other| screens(other) >= holds)
                })
            };
        }
        covered
    }

    /// Whether the material bound says that the attacker cannot win with `moves`, which are not 0,
    /// once each leaper is moved by `shift`.
    pub(super) fn is_hopeless(&self, state: &State, shift: Vector, moves: u32) -> bool {
        let leapers = self.alive(state).filter(|&man| self.atlas(man).is_none());
        let needs = leapers.map(|man| {
            let distance = Cell::from_code(state[man]).distance(shift);
            material::moves_to_arrive(self.pieces[man].role, distance, moves - 1)
        });
        let set = self.alive(state).fold(0, |set, man| set | 1 << man);
        self.helpers[set][usize::from(self.check)]
            .is_none_or(|helpers| helpers > 0 && material::come_too_late(helpers, needs, moves))
    }

    /// The squares that must be covered after a slide, or else the king steps there and the attacker
    /// cannot win with the `moves` that are then left.
    pub(super) fn escapes(&self, state: &State, moves: u32) -> u16 {
        if moves == 0 {
            return ZONE & !CENTRE;
        }
        let escapes = STEPS.iter().filter(|&&step| self.is_hopeless(state, -step, moves));
        escapes.fold(0, |set, &step| set | cover::square(step))
    }

    /// The cells in which a man may be once the king has made `STEPS[step]`.
    pub(super) fn successors(&self, man: usize, code: Code, step: usize) -> Successors {
        let mut codes: Successors = match self.atlas(man) {
            Some(atlas) => atlas.successors(code, step).collect(),
            None => {
                let cells = Cell::from_code(code).shifted(-STEPS[step]);
                cells
                    .filter(|cell| cell.square() != Some(Vector::new(0, 0)))
                    .map(Cell::code)
                    .collect()
            }
        };
        if codes.is_empty() {
            codes.push(GONE);
        }
        codes
    }

    /// Whether a move between two cells is illegal whichever their squares are.
    pub(super) fn forbids(&self, state: &State, man: usize, to: Code) -> bool {
        let Some(to) = self.square(man, to) else { return false };
        let role = self.pieces[man].role;
        let from = self.square(man, state[man]);
        let ray = from.and_then(|from| {
            Some((Movement::of_role(role).ray_to(from - to)?, (from - to).length()))
        });
        let is_passed = |at: Vector| {
            ray.is_some_and(|(back, length)| {
                geometry::steps_along(back, at - to).is_some_and(|steps| steps < length)
            })
        };
        let others = self.alive(state).filter(|&other| other != man);
        to.length() <= i64::from(role == Role::King)
            || others
                .filter_map(|other| self.square(other, state[other]))
                .any(|at| at == to || is_passed(at))
    }

    /// How little room the king has after a step, by one of the states that may follow.
    pub(super) fn pressure(&self, state: &State, step: usize) -> u32 {
        let (mut covered, mut nearness) = (0_u16, 0);
        for man in self.alive(state) {
            match self.atlas(man) {
                Some(atlas) => match atlas.successors(state[man], step).next() {
                    Some(code) => covered |= atlas.sight(code).covers,
                    None => return 0,
                },
                None => nearness += 64 - Cell::from_code(state[man]).distance(-STEPS[step]) as u32,
            }
        }
        1 + 8 * nearness + covered.count_ones()
    }
}
