//! The sample position of a search: men that are fixed or free, and moves that can be taken back.

use core::cmp::Reverse;
use core::ops::{Index, Not, Range};

use arrayvec::ArrayVec;

use super::Point;
use crate::Color;
use crate::plane::guard::{Lattice, Overflow, Variable};
use crate::space::vector::Vector;
use crate::space::{MAX_PIECES, Move, Piece, Position, Role, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Attacker,
    Defender,
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::Attacker { Self::Defender } else { Self::Attacker }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Man<const K: usize> {
    pub at: Vector<K>,
    pub piece: Piece,
    /// Set if the man is free. Only a slider ever is.
    pub variable: Option<Variable>,
    pub alive: bool,
    /// Whether it has left its square of the root.
    pub moved: bool,
}

impl<const K: usize> Man<K> {
    pub(super) const fn point(&self) -> Point<K> {
        Point { at: self.at, variable: self.variable }
    }

    pub(super) const fn is_slider(&self) -> bool {
        self.piece.role.is_slider()
    }
}

/// A move of the man at an index.
#[derive(Clone, Copy)]
pub(super) struct Step<const K: usize> {
    pub man: usize,
    pub to: Vector<K>,
    pub kind: Kind,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// To an empty square, on which the man is then fixed.
    Place,
    /// Of the man at this index. A slider is then free or fixed as its victim was.
    Capture(usize),
    /// To an empty square, after which the man is free with this variable.
    Slide(Variable),
}

pub(super) struct Board<const K: usize> {
    /// The attackers, then the defenders. Each side's strongest come first, and its king last.
    men: ArrayVec<Man<K>, MAX_PIECES>,
    attackers: usize,
    kings: [Option<usize>; 2],
    pub turn: Side,
}

impl<const K: usize> Index<usize> for Board<K> {
    type Output = Man<K>;

    fn index(&self, man: usize) -> &Man<K> {
        &self.men[man]
    }
}

impl<const K: usize> Board<K> {
    pub(super) fn new(root: &Position, attacker: Color) -> Self {
        let mut order: ArrayVec<_, MAX_PIECES> = (0..root.men.len() as u8).collect();
        order.sort_unstable_by_key(|&index| {
            let Piece { color, role } = root.men[usize::from(index)].1;
            (color != attacker, role == Role::King, Reverse(role as u8), index)
        });
        let men = order.into_iter().map(|index| {
            let (at, piece) = root.men[usize::from(index)];
            let at = Vector::by_axis(|axis| at.on(axis));
            Man { at, piece, variable: None, alive: true, moved: false }
        });
        let men: ArrayVec<_, MAX_PIECES> = men.collect();
        let king =
            |color| men.iter().position(|man| man.piece == Piece { color, role: Role::King });
        Self {
            attackers: men.iter().filter(|man| man.piece.color == attacker).count(),
            kings: [king(attacker), king(!attacker)],
            turn: if root.side_to_move() == attacker { Side::Attacker } else { Side::Defender },
            men,
        }
    }

    /// All men, the captured ones too.
    pub(super) fn all(&self) -> &[Man<K>] {
        &self.men
    }

    pub(super) fn men(&self) -> impl Iterator<Item = &Man<K>> {
        self.men.iter().filter(|man| man.alive)
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Point<K>> {
        self.men().map(Man::point)
    }

    /// The indices of a side's men, the captured ones too.
    pub(super) fn indices(&self, side: Side) -> Range<usize> {
        match side {
            Side::Attacker => 0..self.attackers,
            Side::Defender => self.attackers..self.men.len(),
        }
    }

    pub(super) fn side(&self, side: Side) -> impl Iterator<Item = &Man<K>> {
        self.men[self.indices(side)].iter().filter(|man| man.alive)
    }

    /// The defenders other than the king.
    pub(super) fn company(&self) -> impl Iterator<Item = &Man<K>> {
        self.side(Side::Defender).filter(|man| man.piece.role != Role::King)
    }

    pub(super) const fn king(&self, side: Side) -> Option<usize> {
        self.kings[side as usize]
    }

    /// The square of the defending king, or the origin if there is none.
    pub(super) fn target(&self) -> Vector<K> {
        self.king(Side::Defender).map_or(Vector::ZERO, |king| self[king].at)
    }

    pub(super) fn has_free_men(&self) -> bool {
        self.men().any(|man| man.variable.is_some())
    }

    pub(super) fn occupant(&self, square: Vector<K>) -> Option<usize> {
        self.men.iter().position(|man| man.alive && man.at == square)
    }

    /// The nearest man in a direction.
    pub(super) fn blocker(&self, from: Vector<K>, direction: Vector<K>) -> Option<Point<K>> {
        let along = direction.along();
        let is_ahead = |man: &Point<K>| {
            let steps = along.dot(man.at - from);
            steps > 0 && direction * steps == man.at - from
        };
        self.points().filter(is_ahead).min_by_key(|man| along.dot(man.at))
    }

    /// Whether a man could capture on a square.
    #[inline]
    pub(super) fn attacks(&self, man: &Man<K>, square: Vector<K>) -> bool {
        let offset = square - man.at;
        if !man.is_slider() {
            return man.piece.leaps_by(offset, true);
        }
        let is_in_the_way = |blocker: Point<K>| (blocker.at - man.at).length() < offset.length();
        man.piece.role.slides(offset)
            && !self.blocker(man.at, offset.signs()).is_some_and(is_in_the_way)
    }

    /// A man that attacks the king of a side.
    pub(super) fn checker(&self, side: Side) -> Option<usize> {
        let king = self[self.king(side)?].at;
        self.indices(!side).find(|&man| self[man].alive && self.attacks(&self[man], king))
    }

    /// The variable that a slider has after a quiet slide.
    pub(super) fn variable_for(&self, man: usize) -> Result<Variable, Overflow> {
        let is_unused = |&variable: &Variable| self.men().all(|man| man.variable != Some(variable));
        let unused = || (0..Vector::<K>::VARIABLES as u8).map(Variable).find(is_unused);
        self[man].variable.or_else(unused).ok_or(Overflow)
    }

    /// Returns the mover as it was, which [`unmake`](Self::unmake) needs.
    pub(super) fn make(&mut self, Step { man, to, kind }: Step<K>) -> Man<K> {
        let before = self.men[man];
        let variable = match kind {
            Kind::Place => None,
            Kind::Slide(variable) => Some(variable),
            Kind::Capture(victim) => {
                self.men[victim].alive = false;
                self.men[victim].variable.filter(|_| before.is_slider())
            }
        };
        self.men[man] = Man { at: to, variable, moved: true, ..before };
        self.turn = !self.turn;
        before
    }

    pub(super) fn unmake(&mut self, step: Step<K>, before: Man<K>) {
        if let Kind::Capture(victim) = step.kind {
            self.men[victim].alive = true;
        }
        self.men[step.man] = before;
        self.turn = !self.turn;
    }

    /// A legal move as a step that leaves its man fixed.
    pub(super) fn step(&self, mv: Move) -> Option<Step<K>> {
        let to = mv.to.vector();
        let kind = self.occupant(to).map_or(Kind::Place, Kind::Capture);
        Some(Step { man: self.occupant(mv.from.vector())?, to, kind })
    }

    pub(super) fn as_move(&self, step: Step<K>) -> Move {
        Move::new(Square::at(self[step.man].at, K), Square::at(step.to, K))
    }
}
