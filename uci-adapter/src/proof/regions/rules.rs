//! The paper's rules of play, for men whose squares are terms.

use matein_core::proof::{Claim, Fault, Start};
use matein_core::{Color, Role, plane};

use super::format::{Turn, Way};
use super::formula::{FALSE, Formula, Term, all, any, positive, zero};

pub(super) type Step = (i8, i8);
pub(super) type Point = [Term; 2];
/// The square of each man that is not captured.
pub(super) type Picture = Vec<Option<Point>>;

pub(in crate::proof) struct Man {
    pub(super) color: Color,
    pub(super) role: Role,
    pub(super) leaps: Vec<Step>,
    pub(super) capturing_leaps: Vec<Step>,
    pub(super) rays: Vec<Step>,
}

/// The game of a claim.
pub(in crate::proof) struct Rules {
    pub(super) start: plane::Position,
    pub(in crate::proof) men: Vec<Man>,
    pub(super) attacker: Color,
    pub(super) wins: bool,
    pub(super) moves: u8,
}

impl Rules {
    pub(in crate::proof) fn of(claim: &Claim<'_>) -> Result<Self, Fault> {
        let Start::Plane { icn } = claim.game else {
            return Err(Fault::Unsupported("the 8×8 board by regions"));
        };
        let start = Some(icn).filter(|icn| icn.len() <= 8192).and_then(|icn| icn.parse().ok());
        let start: plane::Position = start.ok_or(Fault::Game)?;
        if !start.has_paper_rules() {
            return Err(Fault::Unsupported("games under the rules of infinitechess.org"));
        }
        let small = |(x, y): (i64, i64)| (x as i8, y as i8);
        let men = start.pieces().map(|(_, matein_core::Piece { color, role })| {
            let forward = if color == Color::White { 1 } else { -1 };
            let (leaps, capturing_leaps) = if role == Role::Pawn {
                (vec![(0, forward)], vec![(-1, forward), (1, forward)])
            } else {
                start.movement_of(role).ok_or(Fault::Unsupported("roses, obstacles and voids"))?;
                let leaps: Vec<_> = start.leaps_of(role).map(small).collect();
                (leaps.clone(), leaps)
            };
            let rays = start.rays(role).map(small).collect();
            Ok(Man { color, role, leaps, capturing_leaps, rays })
        });
        let men = men.collect::<Result<_, _>>()?;
        Ok(Self { start, men, attacker: claim.attacker(), wins: claim.wins, moves: claim.moves })
    }

    pub(super) fn side(&self, is_attacker: bool) -> Color {
        if is_attacker { self.attacker } else { !self.attacker }
    }

    pub(super) fn king(&self, side: Color) -> Option<usize> {
        self.men.iter().position(|man| man.color == side && man.role.is_royal())
    }

    /// Every kind of move of a side. No king is captured, as the side that waits is not in check.
    pub(super) fn turns(&self, side: Color, is_present: impl Fn(usize) -> bool) -> Vec<Turn> {
        let present = || (0..).zip(&self.men).filter(|(index, _)| is_present(usize::from(*index)));
        let prey = || present().filter(|(_, it)| it.color != side && !it.role.is_royal());
        let of_man = |(man, it): (u8, &Man)| {
            let leaps = it.leaps.iter().map(|&(x, y)| Way::Leap(x, y));
            let slides = it.rays.iter().map(|&(x, y)| Way::Slide(x, y));
            let captures = prey().map(|(victim, _)| Way::Capture(victim));
            Vec::from_iter(leaps.chain(slides).chain(captures).map(|way| Turn { man, way }))
        };
        present().filter(|(_, it)| it.color == side).flat_map(of_man).collect()
    }

    /// No two men share a square, and the side that waits is not in check.
    pub(super) fn is_valid(&self, picture: &Picture, turn: Color) -> Formula {
        let squares: Vec<_> = picture.iter().flatten().collect();
        let apart = (0..squares.len())
            .flat_map(|a| (0..a).map(move |b| (a, b)))
            .map(|(a, b)| !same(squares[a], squares[b]));
        all([!self.is_check(picture, !turn), all(apart)])
    }

    pub(super) fn is_check(&self, picture: &Picture, side: Color) -> Formula {
        let Some(king) = self.king(side).and_then(|king| picture[king]) else { return FALSE };
        let enemies = (0..self.men.len()).filter(|&man| self.men[man].color != side);
        any(enemies.map(|man| self.attacks(picture, man, &king)))
    }

    /// A king has a legal move. It may capture, as no man attacks its own square or blocks a line to it.
    pub(super) fn has_flight(&self, picture: &Picture, side: Color) -> Formula {
        let Some((king, at)) = self.king(side).and_then(|it| Some((it, picture[it]?))) else {
            return FALSE;
        };
        any(self.men[king].leaps.iter().map(|&leap| {
            let (to, mut after) = (moved(&at, leap, Term::of(1)), picture.clone());
            after[king] = Some(to);
            let friends = picture.iter().zip(&self.men).filter(|(_, man)| man.color == side);
            all(friends.filter_map(|(at, _)| Some(!same(at.as_ref()?, &to))))
                .and(|| !self.is_check(&after, side))
        }))
    }

    /// When a move of [`turns`](Self::turns) is legal, and what follows. A slide has `length` steps.
    pub(super) fn play(&self, picture: &Picture, turn: Turn, length: Term) -> (Formula, Picture) {
        let (man, mut after) = (usize::from(turn.man), picture.clone());
        let from = picture[man].expect("the man is present");
        let is_empty = |to: &Point| all(picture.iter().flatten().map(|at| !same(at, to)));
        let (to, is_possible) = match turn.way {
            Way::Leap(x, y) => {
                let to = moved(&from, (x, y), Term::of(1));
                (to, is_empty(&to))
            }
            Way::Slide(x, y) => {
                let to = moved(&from, (x, y), length);
                let beyond = moved(&to, (x, y), Term::of(1));
                (to, all([positive(length), is_clear(picture, &from, &beyond, (x, y))]))
            }
            Way::Capture(victim) => {
                let to = after[usize::from(victim)].take().expect("the victim is present");
                (to, self.attacks(picture, man, &to))
            }
        };
        after[man] = Some(to);
        (is_possible.and(|| !self.is_check(&after, self.men[man].color)), after)
    }

    fn attacks(&self, picture: &Picture, man: usize, target: &Point) -> Formula {
        let (Some(from), man) = (&picture[man], &self.men[man]) else { return FALSE };
        let offset = minus(target, from);
        let leaps =
            man.capturing_leaps.iter().map(|&it| is_origin(&moved(&offset, it, Term::of(-1))));
        let slides = man
            .rays
            .iter()
            .map(|&ray| is_on_ray(&offset, ray).and(|| is_clear(picture, from, target, ray)));
        any(leaps.chain(slides))
    }
}

#[inline]
fn moved(&[x, y]: &Point, step: Step, times: Term) -> Point {
    [x + times * step.0, y + times * step.1]
}

#[inline]
fn minus(a: &Point, b: &Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

#[inline]
fn is_origin(&[x, y]: &Point) -> Formula {
    zero(x).and(|| zero(y))
}

fn same(a: &Point, b: &Point) -> Formula {
    is_origin(&minus(a, b))
}

#[inline]
fn is_ahead(offset: &Point, (x, y): Step) -> Formula {
    positive(offset[0] * x + offset[1] * y)
}

/// A ray's coordinates have no common factor, so it lands on every square of its line.
#[inline]
fn is_on_ray(offset: &Point, (x, y): Step) -> Formula {
    zero(offset[0] * y - offset[1] * x).and(|| is_ahead(offset, (x, y)))
}

/// No man stands strictly between two squares of a ray. The line is taken through `to`, which is
/// more often fixed, so that most men fold away.
fn is_clear(picture: &Picture, from: &Point, to: &Point, ray: Step) -> Formula {
    let is_between = |at| is_on_ray(&minus(to, at), ray).and(|| is_ahead(&minus(at, from), ray));
    !any(picture.iter().flatten().map(is_between))
}
