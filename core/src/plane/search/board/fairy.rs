//! What fairy pieces add to the sample: men that are neutral, and more than one way to a square.

use core::ops::Range;

use super::{Board, Man, Side};
use crate::plane::Position;
use crate::plane::geometry::{MAX_COORDINATE, Vector};
use crate::plane::movement::{self, FAIRY};
use crate::plane::position::fairy::{Definitions, UNDEFINED};
use crate::{Color, Piece, Role};

/// What stays the same in a search, of its kinds of piece.
#[derive(Clone)]
pub(super) struct Kinds {
    #[cfg_attr(not(feature = "fairy"), expect(dead_code, reason = "it is empty"))]
    pub definitions: Definitions,
    /// The coordinates that moves may reach.
    range: i64,
    /// The numbers of obstacles and of voids, the captured ones too.
    obstacles: u8,
    voids: u8,
    is_orthodox: bool,
}

impl Kinds {
    pub(super) const ORTHODOX: Self = Self {
        definitions: UNDEFINED,
        range: MAX_COORDINATE,
        obstacles: 0,
        voids: 0,
        is_orthodox: true,
    };

    pub(super) fn of(position: &Position) -> Self {
        if position.fairy_role().is_none() {
            return Self::ORTHODOX;
        }
        let count = |role| position.pieces().filter(|(_, piece)| piece.role == role).count() as u8;
        Self {
            definitions: position.definitions,
            range: position.all_movement().range(),
            obstacles: count(Role::Obstacle),
            voids: count(Role::Void),
            is_orthodox: false,
        }
    }

    pub(super) const fn obstacles(&self) -> usize {
        if FAIRY { self.obstacles as usize } else { 0 }
    }

    pub(super) const fn voids(&self) -> usize {
        if FAIRY { self.voids as usize } else { 0 }
    }
}

/// Where a man goes in the list. What a side can capture is then in one run: the attackers, the
/// obstacles, the defenders and the voids follow each other, and a side's strongest men come first.
pub(super) const fn place_in_list(Piece { color, role }: Piece, attacker: Color) -> (u8, u8) {
    let rank = match role {
        Role::Obstacle => return (1, 0),
        Role::Void => return (3, 0),
        Role::Amazon => 0,
        Role::Queen => 1,
        Role::Chancellor | Role::Archbishop => 2,
        Role::Rook => 3,
        Role::Knightrider | Role::CustomA | Role::CustomB | Role::CustomC | Role::CustomD => 4,
        Role::Bishop => 5,
        Role::Rose | Role::Centaur | Role::Hawk => 6,
        Role::Knight => 7,
        Role::Camel | Role::Giraffe | Role::Zebra | Role::Guard => 8,
        Role::King | Role::RoyalCentaur => 9,
        Role::Pawn => 10,
    };
    (if color as u8 == attacker as u8 { 0 } else { 2 }, rank)
}

impl Board {
    /// Whether only the six roles of chess stand on the board, now and later.
    #[cfg_attr(not(feature = "goals"), expect(dead_code, reason = "only a goal asks"))]
    pub(in crate::plane::search) const fn is_orthodox(&self) -> bool {
        !FAIRY || self.kinds.is_orthodox
    }

    /// Whether a search may visit a square.
    pub(in crate::plane::search) fn in_range(&self, square: Vector) -> bool {
        square.length() <= if FAIRY { self.kinds.range } else { MAX_COORDINATE }
    }

    /// The indices of the men that a side could capture, and of the other king.
    pub(in crate::plane::search) fn prey(&self, side: Side) -> Range<usize> {
        match side {
            Side::Attacker => self.attackers..self.men.len() - self.kinds.voids(),
            Side::Defender => 0..self.attackers + self.kinds.obstacles(),
        }
    }

    pub(in crate::plane::search) fn voids(&self) -> &[Man] {
        &self.men[self.men.len() - self.kinds.voids()..]
    }

    /// The ray along which a man gets to a square that it reaches, unless it has to leap there.
    #[inline]
    pub(in crate::plane::search) fn ray_of_move(&self, man: &Man, to: Vector) -> Option<Vector> {
        let (movement, offset) = (man.movement(), to - man.at);
        let is_open = |&ray: &Vector| !movement.is_leaper() || self.is_clear(man.at, ray, offset);
        movement.ray_to(offset).filter(is_open)
    }

    /// The offsets that a rose passes on its way to a square that it reaches. Other men pass none.
    #[inline]
    pub(in crate::plane::search) fn arc_of_move(&self, man: &Man, to: Vector) -> &'static [Vector] {
        man.movement().curves().then(|| self.open_arc(man.at, to)).flatten().unwrap_or(&[])
    }

    /// Whether a man that has the leap to a square can make it, as a rose may not.
    #[inline]
    pub(in crate::plane::search) fn lets_leap(&self, man: &Man, to: Vector) -> bool {
        !man.movement().curves() || self.open_arc(man.at, to).is_some()
    }

    #[inline(never)]
    fn open_arc(&self, rose: Vector, to: Vector) -> Option<&'static [Vector]> {
        movement::arcs(to - rose).find(|arc| self.first_shut(rose, arc).is_none())
    }

    /// The first square of an arc that holds a man or lies outside the border.
    pub(in crate::plane::search) fn first_shut(
        &self,
        rose: Vector,
        arc: &[Vector],
    ) -> Option<Vector> {
        let is_shut =
            |at: &Vector| self.occupant(*at).is_some() || !self.rules.border.contains(at.square());
        arc.iter().map(|&passed| rose + passed).find(is_shut)
    }
}
