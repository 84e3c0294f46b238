//! The sample position of a search: concrete squares, and which sliders are free.

mod border;
mod fairy;
mod site_rules;

use core::ops::{Index, Not, Range};

use arrayvec::ArrayVec;
pub(super) use site_rules::Special;
use site_rules::{Before, State};

use crate::plane::geometry::Vector;
use crate::plane::guard::{Overflow, Point, VARIABLES, Variable};
use crate::plane::movement::{FAIRY, Movement};
#[cfg(feature = "fairy")]
use crate::plane::position::fairy::movement_of;
use crate::plane::rules::{Rules, SITE_RULES};
use crate::plane::{MAX_PIECES, Move, Position};
use crate::{Color, Piece};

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

/// A piece on the board. It keeps its index for the whole search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Man {
    pub at: Vector,
    pub piece: Piece,
    #[cfg(feature = "fairy")]
    movement: Movement,
    pub variable: Option<Variable>,
    pub alive: bool,
    /// Its place in the list of the root position.
    pub home: u8,
    /// Whether it may still castle, or make a double step.
    pub right: bool,
    /// Tells whether it has lost that right since the root, and what it has promoted to, or is 0.
    pub changes: u8,
}

impl Man {
    pub(super) const fn point(&self) -> Point {
        Point { at: self.at, variable: self.variable }
    }

    /// The same man on another square.
    pub(super) const fn on(self, at: Vector) -> Self {
        Self { at, ..self }
    }

    #[inline]
    pub(super) const fn movement(&self) -> Movement {
        #[cfg(feature = "fairy")]
        return self.movement;
        #[cfg(not(feature = "fairy"))]
        Movement::of(self.piece)
    }

    #[inline]
    pub(super) const fn is_slider(&self) -> bool {
        self.movement().is_slider()
    }

    /// Whether its attacks depend on more than its square, or it may be free.
    pub(super) const fn can_be_blocked(&self) -> bool {
        self.is_slider() || self.movement().curves()
    }
}

/// A move of the sample, which stands for a move of each position in a guard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub man: usize,
    pub to: Vector,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// To an empty square that does not depend on δ. The piece is then fixed.
    Place,
    /// Onto this man. A slider takes over its variable.
    Capture(u8),
    /// Along a ray to an empty square. The slider is then free, with this variable.
    Slide(Variable),
    /// By a leap of a free slider to an empty square. It keeps its variable.
    Leap,
    Special(Special),
}

/// What a step changed, besides what it names itself.
pub(super) struct Undo {
    from: Point,
    variables: u16,
    site: Option<Before>,
}

#[derive(Clone)]
pub(super) struct Board {
    /// In the order of [`fairy::place_in_list`].
    men: ArrayVec<Man, MAX_PIECES>,
    attackers: usize,
    /// Either side may have no king, or no man at all, to tell its colour by.
    attacker: Color,
    kings: [Option<usize>; 2],
    /// The set of variables in use.
    variables: u16,
    /// Those of earlier positions that guards still speak of.
    reserved: u16,
    pub turn: Side,
    /// Its border is the sample's, which may stand in for a farther one.
    rules: Rules,
    shifts: border::Shifts,
    kinds: fairy::Kinds,
    pub state: State,
}

impl Board {
    pub(super) const fn empty() -> Self {
        Self {
            men: ArrayVec::new_const(),
            attackers: 0,
            attacker: Color::White,
            kings: [None; 2],
            variables: 0,
            reserved: 0,
            turn: Side::Attacker,
            rules: Rules::PAPER,
            shifts: border::NO_SHIFTS,
            kinds: fairy::Kinds::ORTHODOX,
            state: State::PLAIN,
        }
    }

    /// Fills an empty board. All men are fixed.
    pub(super) fn set_up(&mut self, position: &Position, attacker: Color) {
        self.kinds = fairy::Kinds::of(position);
        let place = |piece| fairy::place_in_list(piece, attacker);
        for (home, (square, piece)) in (0..).zip(position.pieces()) {
            let man = Man {
                at: square.vector(),
                piece,
                #[cfg(feature = "fairy")]
                movement: position.movement(piece),
                variable: None,
                alive: true,
                home,
                right: false,
                changes: 0,
            };
            self.men
                .insert(self.men.partition_point(|other| place(other.piece) <= place(piece)), man);
            self.attackers += usize::from(place(piece).0 == 0);
        }
        for (index, man) in self.men.iter().enumerate().filter(|(_, man)| man.piece.role.is_royal())
        {
            self.kings[usize::from(man.piece.color != attacker)] = Some(index);
        }
        self.attacker = attacker;
        self.turn =
            if position.side_to_move() == attacker { Side::Attacker } else { Side::Defender };
        if !position.has_paper_rules() {
            self.adopt_rules(position);
        }
    }

    /// Makes a man another piece.
    fn change(&mut self, man: usize, piece: Piece) {
        self.men[man].piece = piece;
        #[cfg(feature = "fairy")]
        {
            self.men[man].movement = movement_of(piece, &self.kinds.definitions);
        }
    }

    pub(super) fn side_to_move(&self) -> Color {
        if self.turn == Side::Attacker { self.attacker } else { !self.attacker }
    }

    /// All men, the captured ones too.
    pub(super) fn all(&self) -> &[Man] {
        &self.men
    }

    /// The indices of a side's men, the captured ones too.
    pub(super) fn indices(&self, side: Side) -> Range<usize> {
        match side {
            Side::Attacker => 0..self.attackers,
            Side::Defender => {
                self.attackers + self.kinds.obstacles()..self.men.len() - self.kinds.voids()
            }
        }
    }

    pub(super) fn men(&self) -> impl Iterator<Item = &Man> {
        self.men.iter().filter(|man| man.alive)
    }

    pub(super) fn side(&self, side: Side) -> impl Iterator<Item = &Man> {
        self.men[self.indices(side)].iter().filter(|man| man.alive)
    }

    /// The defenders besides the king.
    pub(super) fn company(&self) -> impl Iterator<Item = &Man> {
        self.side(Side::Defender).filter(|man| !man.piece.role.is_royal())
    }

    pub(super) fn king(&self, side: Side) -> Option<usize> {
        self.kings[side as usize]
    }

    /// The square of the king to be mated. Other goals need no king, and then get the origin.
    pub(super) fn target(&self) -> Vector {
        self.king(Side::Defender).map_or(Vector::new(0, 0), |king| self.men[king].at)
    }

    pub(super) const fn has_free_men(&self) -> bool {
        self.variables | self.reserved() != 0
    }

    const fn reserved(&self) -> u16 {
        if cfg!(feature = "goals") { self.reserved } else { 0 }
    }

    /// Keeps slides from reusing any variable that `other` has or has reserved.
    #[cfg(feature = "goals")]
    pub(super) const fn reserve_variables_of(&mut self, other: &Self) {
        self.reserved |= other.reserved | other.variables;
    }

    pub(super) fn occupant(&self, square: Vector) -> Option<usize> {
        self.men.iter().position(|man| man.at == square && man.alive)
    }

    /// The nearest man in a direction, and the steps to it.
    pub(super) fn blocker(&self, from: Vector, direction: Vector) -> Option<(Point, i64)> {
        let (across, line) = (direction.across(), direction.across().dot(from));
        let mut nearest = None;
        for man in self.men.iter().filter(|man| across.dot(man.at) == line && man.alive) {
            let steps = direction.along().dot(man.at - from);
            if steps > 0 && nearest.is_none_or(|(_, least)| steps < least) {
                nearest = Some((man.point(), steps));
            }
        }
        nearest
    }

    #[inline]
    pub(super) fn attacks(&self, man: &Man, square: Vector) -> bool {
        let (movement, offset) = (man.movement(), square - man.at);
        if !movement.is_slider() {
            return offset.length() <= movement.reach()
                && movement.takes_by_leap(offset)
                && self.lets_leap(man, square);
        }
        movement.ray_to(offset).is_some_and(|ray| self.is_clear(man.at, ray, offset))
            || FAIRY && movement.is_leaper() && movement.takes_by_leap(offset)
    }

    /// Whether no man stands between `from` and the square at `offset`, which lies in `direction`.
    pub(super) fn is_clear(&self, from: Vector, direction: Vector, offset: Vector) -> bool {
        let (across, line) = (direction.across(), direction.across().dot(from));
        let between = |man: &Man| {
            let along = direction.along();
            (1..along.dot(offset)).contains(&along.dot(man.at - from))
        };
        !self.men.iter().any(|man| across.dot(man.at) == line && man.alive && between(man))
    }

    /// A man that attacks a side's king, a fixed one if possible.
    pub(super) fn checker(&self, side: Side) -> Option<usize> {
        let king = self.men[self.king(side)?].at;
        let mut free = None;
        for index in self.indices(!side) {
            let man = &self.men[index];
            if man.alive && self.attacks(man, king) {
                if man.variable.is_none() {
                    return Some(index);
                }
                free = Some(index);
            }
        }
        free
    }

    /// The variable that a man has after a slide.
    pub(super) fn variable_for(&self, man: usize) -> Result<Variable, Overflow> {
        let unused = (self.variables | self.reserved()).trailing_ones() as u8;
        let fresh = (usize::from(unused) < VARIABLES).then_some(Variable(unused));
        self.men[man].variable.filter(|_| self.reserved() == 0).or(fresh).ok_or(Overflow)
    }

    /// The variable of a man after a step to an empty square.
    pub(super) fn variable_after_quiet(&self, step: Step) -> Option<Variable> {
        match step.kind {
            Kind::Slide(variable) => Some(variable),
            Kind::Leap => self.men[step.man].variable,
            Kind::Place | Kind::Capture(_) | Kind::Special(_) => None,
        }
    }

    /// The step for a leap to an empty square.
    pub(super) fn leap_to(&self, man: usize, to: Vector) -> Step {
        let is_free = FAIRY && self.men[man].variable.is_some();
        Step { man, to, kind: if is_free { Kind::Leap } else { Kind::Place } }
    }

    /// The step for a legal move, after which the piece is fixed.
    pub(super) fn step(&self, mv: Move) -> Option<Step> {
        let to = mv.to.vector();
        let kind = self.occupant(to).map_or(Kind::Place, |victim| Kind::Capture(victim as u8));
        let man = self.occupant(mv.from.vector())?;
        let special = self.has_site_rules().then(|| self.special_kind(man, mv)).flatten();
        Some(Step { man, to, kind: special.unwrap_or(kind) })
    }

    /// The inverse of [`step`](Self::step).
    pub(super) fn as_move(&self, step: Step) -> Move {
        let mut mv = Move::new(self.men[step.man].at.square(), step.to.square());
        if let (true, Kind::Special(special)) = (SITE_RULES, step.kind) {
            mv.promotion = special.promotion;
        }
        mv
    }

    /// Takes a man off the board, and returns the variable that it had.
    #[inline]
    pub(super) fn take(&mut self, victim: u8) -> Option<Variable> {
        let victim = &mut self.men[usize::from(victim)];
        victim.alive = false;
        self.variables &= !bit(victim.variable);
        victim.variable
    }

    pub(super) fn make(&mut self, step: Step) -> Undo {
        let (from, variables) = (self.men[step.man].point(), self.variables);
        let site = self.has_site_rules().then(|| self.make_by_site_rules(step));
        let undo = Undo { from, variables, site };
        self.variables &= !bit(undo.from.variable);
        let variable = match step.kind {
            Kind::Place | Kind::Special(_) => None,
            Kind::Slide(variable) => Some(variable),
            Kind::Leap => undo.from.variable,
            Kind::Capture(victim) => self.take(victim).filter(|_| self.men[step.man].is_slider()),
        };
        self.variables |= bit(variable);
        let man = &mut self.men[step.man];
        (man.at, man.variable) = (step.to, variable);
        self.turn = !self.turn;
        undo
    }

    pub(super) fn unmake(&mut self, step: Step, undo: &Undo) {
        if let (true, Some(before)) = (SITE_RULES, &undo.site) {
            self.unmake_by_site_rules(step, before);
        }
        if let Kind::Capture(victim) = step.kind {
            self.men[usize::from(victim)].alive = true;
        }
        let man = &mut self.men[step.man];
        (man.at, man.variable) = (undo.from.at, undo.from.variable);
        self.variables = undo.variables;
        self.turn = !self.turn;
    }
}

fn bit(variable: Option<Variable>) -> u16 {
    variable.map_or(0, |Variable(index)| 1 << index)
}

impl Index<usize> for Board {
    type Output = Man;

    fn index(&self, index: usize) -> &Man {
        &self.men[index]
    }
}
