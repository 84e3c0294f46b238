//! The men that chase a lone king, as seen from that king.

use arrayvec::ArrayVec;

use crate::plane::geometry::Vector;
use crate::plane::movement::Movement;
use crate::plane::{Position, Square};
use crate::{Color, Piece, Role};

pub(super) const MAX_MEN: usize = 11;
pub(super) const MAX_KINDS: usize = 6;
/// No man is followed farther from the king, in either coordinate.
pub(super) const SIGHT: i8 = 100;
/// In a set of the king's zone, its own square.
pub(super) const CENTRE: u32 = 1;

/// An offset from the king, or a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot(pub(super) i8, pub(super) i8);

impl Spot {
    fn of(offset: Vector) -> Option<Self> {
        (offset.length() <= SIGHT.into()).then_some(Self(offset.x as i8, offset.y as i8))
    }

    pub(super) fn vector(self) -> Vector {
        Vector::new(self.0.into(), self.1.into())
    }

    #[inline(always)]
    pub(super) fn length(self) -> i8 {
        self.0.abs().max(self.1.abs())
    }

    /// Neither sum may overflow: a spot is in sight, and a step is short.
    #[inline(always)]
    pub(super) const fn plus(self, step: Self) -> Self {
        Self(self.0 + step.0, self.1 + step.1)
    }

    #[inline(always)]
    pub(super) const fn minus(self, step: Self) -> Self {
        Self(self.0 - step.0, self.1 - step.1)
    }

    #[inline(always)]
    pub(super) const fn bits(self) -> u16 {
        u16::from_le_bytes([self.0 as u8, self.1 as u8])
    }

    pub(super) const fn from_bits(bits: u16) -> Self {
        Self(bits as i8, (bits >> 8) as i8)
    }

    /// The three bits of a symmetry turn x round, turn y round, and then exchange the two.
    #[inline(always)]
    pub(super) const fn image(self, symmetry: u8) -> Self {
        let (x, y) = (
            if symmetry & 1 == 0 { self.0 } else { -self.0 },
            if symmetry & 2 == 0 { self.1 } else { -self.1 },
        );
        if symmetry & 4 == 0 { Self(x, y) } else { Self(y, x) }
    }

    pub(super) const fn original(self, symmetry: u8) -> Self {
        self.image(symmetry & 4).image(symmetry & 3)
    }
}

/// The spot of each man. Those beyond the army's are on the king.
pub(super) type Placement = [Spot; MAX_MEN];

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Kind {
    role: Role,
    movement: Movement,
    pub(super) leaps: ArrayVec<Spot, 48>,
    pub(super) rays: ArrayVec<Spot, 24>,
}

impl Kind {
    fn new(role: Role, movement: Movement) -> Option<Self> {
        let mut kind = Self { role, movement, leaps: ArrayVec::new(), rays: ArrayVec::new() };
        movement.quiet_leaps().try_for_each(|leap| kind.leaps.try_push(Spot::of(leap)?).ok())?;
        movement.rays().try_for_each(|ray| kind.rays.try_push(Spot::of(ray)?).ok())?;
        Some(kind).filter(|_| !movement.curves() && !role.is_neutral())
    }

    pub(super) const fn is_royal(&self) -> bool {
        self.role.is_royal()
    }

    /// The length of its longest leap, unless it slides and so is never far.
    pub(super) fn pace(&self) -> Option<i64> {
        self.rays.is_empty().then_some(self.movement.reach().max(1))
    }

    pub(super) fn keeps_colour(&self) -> bool {
        self.leaps.iter().chain(&self.rays).all(|step| (step.0 + step.1) % 2 == 0)
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Army {
    pub(super) color: Color,
    pub(super) kinds: ArrayVec<Kind, MAX_KINDS>,
    /// The kind of each man, in ascending order.
    pub(super) men: ArrayVec<u8, MAX_MEN>,
    /// The king's square and its steps, the shortest first.
    pub(super) zone: ArrayVec<Spot, 17>,
    /// The symmetries that its moves have: 8, or 2 with a pawn.
    pub(super) symmetries: u8,
}

impl Army {
    /// The army, its placement and the king's square, if the position is one for a chase.
    pub(super) fn of(position: &Position, color: Color) -> Option<(Self, Placement, Square)> {
        let king = position.king(!color)?;
        let royal = position.piece_at(king)?;
        let mut men = ArrayVec::<_, MAX_MEN>::new();
        for (at, Piece { color: side, role }) in position.pieces().filter(|&(at, _)| at != king) {
            // A king that leaps farther than the attacker's could give check.
            (side == color && (!role.is_royal() || role == royal.role)).then_some(())?;
            men.try_push((role as u8, Spot::of(at.vector() - king.vector())?, role)).ok()?;
        }
        men.sort_unstable_by_key(|man| man.0);
        let mut zone = ArrayVec::from_iter([Spot(0, 0)]);
        position
            .movement(royal)
            .quiet_leaps()
            .try_for_each(|step| zone.try_push(Spot::of(step)?).ok())?;
        zone.sort_unstable_by_key(|&step| (step.length(), step));
        let symmetries = if men.iter().any(|man| man.2 == Role::Pawn) { 2 } else { 8 };
        let mut army =
            Self { color, kinds: ArrayVec::new(), men: ArrayVec::new(), zone, symmetries };
        let mut placement = Placement::default();
        for (spot, &(_, at, role)) in placement.iter_mut().zip(&men) {
            if army.kinds.last().is_none_or(|last| last.role != role) {
                army.kinds
                    .try_push(Kind::new(role, position.movement(Piece { color, role }))?)
                    .ok()?;
            }
            army.men.push(army.kinds.len() as u8 - 1);
            *spot = at;
        }
        (!men.is_empty()).then_some((army, placement, king))
    }

    #[inline(always)]
    pub(super) fn kind(&self, man: usize) -> &Kind {
        &self.kinds[usize::from(self.men[man])]
    }

    /// The set of the king's steps.
    #[inline(always)]
    pub(super) fn flights(&self) -> u32 {
        (1 << self.zone.len()) - 1 - CENTRE
    }

    /// The one image that stands for a placement and all its symmetric ones, and the symmetry to it.
    #[inline(always)]
    pub(super) fn canonical(&self, placement: &Placement) -> (Placement, u8) {
        let weighted = self
            .men
            .iter()
            .zip(placement)
            .map(|(&kind, at)| at.vector() * [7, 3, 11, 5, 13, 2][usize::from(kind)]);
        let sum = weighted.fold(Vector::new(0, 0), |sum, next| sum + next);
        // Only an image whose men lie, on the whole, in the first octant can be the one.
        let octant = Spot(
            sum.x.signum() as i8 * (1 + i8::from(sum.x.abs() > sum.y.abs())),
            sum.y.signum() as i8 * (1 + i8::from(sum.y.abs() > sum.x.abs())),
        );
        let mut least = ([Spot(i8::MAX, 0); MAX_MEN], 0);
        for symmetry in 0..self.symmetries {
            let Spot(x, y) = octant.image(symmetry);
            if x >= 0 && (self.symmetries == 2 || (0..=x).contains(&y)) {
                let mut image = placement.map(|at| at.image(symmetry));
                for mut man in 1..self.men.len() {
                    while man > 0
                        && self.men[man - 1] == self.men[man]
                        && image[man - 1] > image[man]
                    {
                        image.swap(man - 1, man);
                        man -= 1;
                    }
                }
                least = least.min((image, symmetry));
            }
        }
        least
    }

    /// The placement once the king has made `step`, unless it takes a man or leaves one out of sight.
    #[inline(always)]
    pub(super) fn after_step(&self, placement: &Placement, step: Spot) -> Option<Placement> {
        let mut next = *placement;
        for at in &mut next[..self.men.len()] {
            *at = Some(at.minus(step)).filter(|at| (1..=SIGHT).contains(&at.length()))?;
        }
        Some(next)
    }
}

/// For each kind and spot, the squares of the zone that such a man covers on an empty board.
#[derive(Clone, Copy)]
pub(super) struct Covers<'a> {
    pub(super) army: &'a Army,
    pub(super) sets: &'a [[u32; 1 << 16]],
}

impl Covers<'_> {
    pub(super) fn fill(army: &Army, sets: &mut [[u32; 1 << 16]]) {
        for (kind, sets) in army.kinds.iter().zip(sets) {
            sets.fill(0);
            for (bit, square) in army.zone.iter().enumerate() {
                let rides = kind
                    .movement
                    .rays()
                    .flat_map(|ray| (1..=2 * i64::from(SIGHT)).map(move |steps| ray * steps));
                let origins = kind
                    .movement
                    .capturing_leaps()
                    .chain(rides)
                    .map(|offset| square.vector() - offset);
                origins
                    .filter_map(Spot::of)
                    .for_each(|from| sets[usize::from(from.bits())] |= 1 << bit);
            }
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, man: usize, at: Spot) -> u32 {
        self.sets[usize::from(self.army.men[man])][usize::from(at.bits())]
    }

    /// The squares of the zone that are attacked, by the rules. The king shuts no line.
    #[inline(always)]
    pub(super) fn attacked(&self, placement: &Placement) -> u32 {
        let (men, mut attacked) = (&placement[..self.army.men.len()], 0);
        for (man, &from) in men.iter().enumerate() {
            let (movement, mut squares) =
                (self.army.kind(man).movement, self.of(man, from) & !attacked);
            while squares != 0 {
                let line =
                    self.army.zone[squares.trailing_zeros() as usize].vector() - from.vector();
                let is_between = |other: &Spot| {
                    let offset = other.vector() - from.vector();
                    offset.x * line.y == offset.y * line.x
                        && (1..line.dot(line)).contains(&offset.dot(line))
                };
                if !movement.is_slider()
                    || !men.iter().any(is_between)
                    || movement.takes_by_leap(line)
                {
                    attacked |= squares & squares.wrapping_neg();
                }
                squares &= squares - 1;
            }
        }
        attacked
    }
}
