//! How each piece moves, as data: the one table that the rules and the search both read.

mod patterns;
#[cfg(feature = "fairy")]
mod text;

use core::ops::BitOr;

pub(super) use patterns::{DIAGONAL, STRAIGHT};
use patterns::{KNIGHT, OBLIQUE, PAWN_CAPTURES, PAWN_PUSHES, Patterns, Steps, pattern};
#[cfg(feature = "fairy")]
pub use text::MovementError;

use super::geometry::{MAX_COORDINATE, Vector};
use crate::{Color, Piece, Role};

/// Whether fairy pieces are compiled in. Without them the optimiser drops all that this guards.
pub(super) const FAIRY: bool = cfg!(feature = "fairy");

/// How a piece moves: by leaps, and by rides that repeat a step until something is in the way.
///
/// `|` gives the piece that has the moves of both. It displays as `leap 2,1 ride 1,0`, which
/// [`str::parse`] reads.
///
/// ```
/// # #[cfg(feature = "fairy")] {
/// use matein_core::plane::{Movement, Position};
/// use matein_core::{Color, Piece, Role};
///
/// let mut position: Position = "b K0,2|k0,0".parse()?;
/// position.define(Role::CustomA, Movement::leaper(1, 3)? | Movement::rider(1, 0)?)?;
/// position.put("1,3".parse()?, Piece { color: Color::White, role: Role::CustomA })?;
/// assert!(position.is_check());
/// assert_eq!(position.to_string(), r#"[XA "leap 3,1 ride 1,0"] b K0,2|k0,0|XA1,3"#);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(not(feature = "fairy"), expect(unreachable_pub, reason = "only `fairy` exports it"))]
pub struct Movement {
    leaps: Patterns,
    /// Those that can be ridden are the first sixteen patterns.
    rides: u16,
    /// The length of the longest leap.
    reach: u8,
    /// Whether each leap needs one of the rose's arcs to be open. Such a piece has no rides.
    curves: bool,
}

const fn leaper(long: i64, short: i64) -> Movement {
    Movement { leaps: pattern(long, short), reach: long as u8, ..Movement::NONE }
}

const fn rider(long: i64, short: i64) -> Movement {
    Movement { rides: pattern(long, short) as u16, ..Movement::NONE }
}

/// White's pieces. Black's differ only in the pawn.
const fn of_role(role: Role) -> Movement {
    let (king, knight) = (leaper(1, 0).with(leaper(1, 1)), leaper(2, 1));
    let (rook, bishop) = (rider(1, 0), rider(1, 1));
    match role {
        Role::Pawn => Movement { leaps: patterns::WHITE_PAWN, reach: 1, ..Movement::NONE },
        Role::Knight => knight,
        Role::Bishop => bishop,
        Role::Rook => rook,
        Role::Queen => rook.with(bishop),
        Role::King | Role::Guard => king,
        Role::Amazon => rook.with(bishop).with(knight),
        Role::Chancellor => rook.with(knight),
        Role::Archbishop => bishop.with(knight),
        Role::Centaur | Role::RoyalCentaur => king.with(knight),
        Role::Hawk => leaper(2, 0).with(leaper(2, 2)).with(leaper(3, 0)).with(leaper(3, 3)),
        Role::Camel => leaper(3, 1),
        Role::Giraffe => leaper(4, 1),
        Role::Zebra => leaper(3, 2),
        Role::Knightrider => rider(2, 1),
        Role::Rose => {
            let near = knight.with(leaper(3, 3)).with(leaper(4, 0));
            Movement {
                curves: true,
                ..near.with(leaper(5, 2)).with(leaper(6, 0)).with(leaper(4, 4))
            }
        }
        Role::Obstacle | Role::Void => Movement::NONE,
        // A position holds their definitions.
        Role::CustomA | Role::CustomB | Role::CustomC | Role::CustomD => Movement::NONE,
    }
}

static TABLE: [Movement; if FAIRY { Role::EVERY.len() } else { Role::ALL.len() }] = {
    let (mut table, mut index) = ([Movement::NONE; _], 0);
    while index < (&table as &[Movement]).len() {
        table[index] = of_role(Role::EVERY[index]);
        index += 1;
    }
    table
};

impl Movement {
    pub(super) const NONE: Self = Self { leaps: 0, rides: 0, reach: 0, curves: false };

    /// That of a piece that needs no definition. Any other has no moves.
    #[inline]
    pub(super) const fn of(Piece { color, role }: Piece) -> Self {
        match (role, color) {
            (Role::Pawn, Color::Black) => Self { leaps: patterns::BLACK_PAWN, ..TABLE[0] },
            _ if (role as usize) < TABLE.len() => TABLE[role as usize],
            _ => Self::NONE,
        }
    }

    /// [`of`](Self::of) White's piece.
    #[inline]
    pub(super) const fn of_role(role: Role) -> Self {
        Self::of(Piece { color: Color::White, role })
    }

    /// A leap that a ride has as its first step is left to the ride.
    const fn with(self, other: Self) -> Self {
        let rides = self.rides | other.rides;
        let leaps = (self.leaps | other.leaps) & !(rides as Patterns);
        Self { leaps, rides, reach: patterns::reach(leaps), curves: false }
    }

    /// Whether it rides. Only such a piece is ever free in a search.
    #[inline]
    pub(super) const fn is_slider(self) -> bool {
        self.rides != 0
    }

    /// Whether it leaps. Without the feature `fairy`, no piece does both.
    #[inline]
    pub(super) const fn is_leaper(self) -> bool {
        if FAIRY { self.leaps != 0 } else { self.rides == 0 }
    }

    /// Whether it is a rose.
    #[inline]
    pub(super) const fn curves(self) -> bool {
        FAIRY && self.curves
    }

    /// Whether it rides along every line of these patterns.
    #[inline]
    pub(super) const fn rides_all(self, patterns: Patterns) -> bool {
        self.rides as Patterns & patterns == patterns
    }

    /// Its rides on lines that a queen lacks, if it has any.
    #[inline]
    pub(super) const fn oblique(self) -> Option<Self> {
        let rides = self.rides & OBLIQUE as u16;
        if FAIRY && rides != 0 { Some(Self { rides, ..Self::NONE }) } else { None }
    }

    /// The length of its longest leap.
    #[inline]
    pub(super) const fn reach(self) -> i64 {
        self.reach as i64
    }

    /// The coordinates within which the form of each of its lines is safe from overflow.
    pub(super) fn range(self) -> i64 {
        let is_steep = |line: Vector| line.x.abs() + line.y.abs() > 4;
        if FAIRY && self.lines().any(is_steep) { MAX_COORDINATE / 2 } else { MAX_COORDINATE }
    }

    /// The leaps to an empty square.
    #[inline]
    pub(super) const fn quiet_leaps(self) -> Steps {
        Steps::all(self.leaps & !PAWN_CAPTURES)
    }

    #[inline]
    pub(super) const fn capturing_leaps(self) -> Steps {
        Steps::all(self.leaps & !PAWN_PUSHES)
    }

    /// The capturing leaps that are no quiet ones: a pawn's.
    pub(super) const fn mere_captures(self) -> Steps {
        Steps::all(self.leaps & PAWN_CAPTURES)
    }

    /// The steps that it repeats. Each is the shortest on its line.
    #[inline]
    pub(super) const fn rays(self) -> Steps {
        Steps::all(self.rides as Patterns)
    }

    /// One of each pair of opposite [`rays`](Self::rays).
    #[inline]
    pub(super) const fn lines(self) -> Steps {
        Steps::halves(self.rides as Patterns)
    }

    /// Whether one of its [`quiet_leaps`](Self::quiet_leaps) is `offset`.
    #[inline]
    pub(super) fn moves_by_leap(self, offset: Vector) -> bool {
        patterns::having(offset) & self.leaps & !PAWN_CAPTURES != 0
    }

    /// Whether one of its [`capturing_leaps`](Self::capturing_leaps) is `offset`.
    #[inline]
    pub(super) fn takes_by_leap(self, offset: Vector) -> bool {
        patterns::having(offset) & self.leaps & !PAWN_PUSHES != 0
    }

    /// The ray on which it would ride by `offset` on an empty board.
    #[inline]
    pub(super) fn ray_to(self, offset: Vector) -> Option<Vector> {
        let Vector { x, y } = offset;
        let straight = ((x == 0) != (y == 0)) & self.rides_all(STRAIGHT);
        let diagonal = (x != 0) & (x.abs() == y.abs()) & self.rides_all(DIAGONAL);
        if straight | diagonal {
            return Some(Vector::new(x.signum(), y.signum()));
        }
        self.oblique()?.oblique_ray_to(offset)
    }

    #[inline(never)]
    fn oblique_ray_to(self, offset: Vector) -> Option<Vector> {
        let is_parallel = |line: &Vector| line.x * offset.y == line.y * offset.x;
        let line = self.lines().find(is_parallel).filter(|_| offset.x != 0)?;
        Some(if (line.x > 0) == (offset.x > 0) { line } else { -line })
    }
}

/// For each way in which a rose gets to `offset`, the offsets that it passes.
pub(super) fn arcs(offset: Vector) -> impl Iterator<Item = &'static [Vector]> {
    /// Seven leaps of a knight, each turned from the last in the same sense.
    static ARCS: [[Vector; 7]; 16] = {
        let (mut arcs, mut index) = ([[Vector::new(0, 0); 7]; 16], 0);
        while index < 16 * 7 {
            let (arc, leaps) = (index / 7, index % 7);
            let leap = KNIGHT[(arc + leaps * if arc < 8 { 1 } else { 7 }) % 8];
            let last = arcs[arc][leaps.saturating_sub(1)];
            arcs[arc][leaps] = Vector::new(last.x + leap.x, last.y + leap.y);
            index += 1;
        }
        arcs
    };
    ARCS.iter().filter_map(move |arc| Some(&arc[..arc.iter().position(|&at| at == offset)?]))
}

impl BitOr for Movement {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.with(other)
    }
}

#[cfg(all(test, feature = "fairy"))]
mod tests {
    use std::vec::Vec;

    use super::*;

    fn around() -> impl Iterator<Item = Vector> {
        (-13..=13).flat_map(|x| (-13..=13).map(move |y| Vector::new(x, y)))
    }

    #[test]
    fn tests_of_an_offset_agree_with_the_lists() {
        let riders = [(3, 1), (3, 2), (4, 1), (4, 3)].map(|(long, short)| rider(long, short));
        let pieces = Role::EVERY.map(|role| Movement::of(Piece { color: Color::Black, role }));
        for movement in pieces.into_iter().chain(riders) {
            let longest = movement.capturing_leaps().map(Vector::length).max();
            assert_eq!(movement.reach(), longest.unwrap_or(0));
            let both: Vec<_> = movement.lines().flat_map(|line| [line, -line]).collect();
            assert!(
                both.len() == movement.rays().count()
                    && movement.rays().all(|it| both.contains(&it))
            );
            assert!(movement.rays().all(|ray| ray.along().dot(ray) == 1));
            for offset in around() {
                let is_offset = |leap| leap == offset;
                assert_eq!(movement.moves_by_leap(offset), movement.quiet_leaps().any(is_offset));
                assert_eq!(
                    movement.takes_by_leap(offset),
                    movement.capturing_leaps().any(is_offset)
                );
                let ray = movement.rays().find(|&ray| (1..=13).any(|steps| ray * steps == offset));
                assert_eq!(movement.ray_to(offset), ray);
            }
        }
    }

    #[test]
    fn the_leaps_of_a_rose_are_the_squares_of_its_arcs() {
        let rose = Movement::of_role(Role::Rose);
        assert!(around().all(|offset| rose.takes_by_leap(offset) == arcs(offset).next().is_some()));
        assert_eq!(rose.quiet_leaps().count(), 32);
    }
}
