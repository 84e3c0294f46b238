//! The rules that infinitechess.org adds to the paper's and that stay the same during a game.

use arrayvec::ArrayVec;

use super::geometry::{Square, Vector};
use super::movement::FAIRY;
use crate::{Color, Role};

/// Whether those rules are compiled in. Without them the optimiser drops all that they guard.
pub(super) const SITE_RULES: bool = cfg!(feature = "site-rules");

/// The most promotion ranks of one side.
pub(super) const MAX_RANKS: usize = if SITE_RULES { 8 } else { 0 };

/// The outermost files and ranks on which pieces may stand. `None` leaves a side open.
///
/// Unlike a piece, a side may lie beyond [`MAX_COORDINATE`](super::MAX_COORDINATE).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Border {
    /// The least x.
    pub left: Option<i64>,
    /// The greatest x.
    pub right: Option<i64>,
    /// The least y.
    pub bottom: Option<i64>,
    /// The greatest y.
    pub top: Option<i64>,
}

impl Border {
    /// The whole plane.
    pub const NONE: Self = Self { left: None, right: None, bottom: None, top: None };

    /// Whether a piece may stand on a square.
    pub fn contains(&self, square: Square) -> bool {
        let is_between = |line: i64, least: Option<i64>, most: Option<i64>| {
            least.is_none_or(|least| least <= line) && most.is_none_or(|most| line <= most)
        };
        is_between(square.x, self.left, self.right) && is_between(square.y, self.bottom, self.top)
    }

    /// For each closed side: the step that leads out through it, and a square on its last line.
    pub(super) fn edges(&self) -> impl Iterator<Item = (Vector, Vector)> + use<> {
        let file = |x: Option<i64>, out| x.map(|x| (Vector::new(out, 0), Vector::new(x, 0)));
        let rank = |y: Option<i64>, out| y.map(|y| (Vector::new(0, out), Vector::new(0, y)));
        let sides = [file(self.left, -1), file(self.right, 1)];
        sides.into_iter().chain([rank(self.bottom, -1), rank(self.top, 1)]).flatten()
    }
}

/// Where the pawns of one side promote, and to what.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Promotion {
    pub ranks: ArrayVec<i64, MAX_RANKS>,
    /// The roles that may be chosen, as [bits](Promotion::bit).
    pub allowed: u32,
}

impl Promotion {
    const USUAL: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
    pub(super) const USUAL_BITS: u32 = 0b11110;
    pub(super) const NONE: Self = Self { ranks: ArrayVec::new_const(), allowed: Self::USUAL_BITS };

    pub(super) const fn bit(role: Role) -> u32 {
        1 << role as u32
    }

    /// From the queen down to the knight, then the fairy pieces.
    pub(super) fn roles(&self) -> impl Iterator<Item = Role> + use<> {
        let (allowed, fairies) = (self.allowed, self.allowed >> Role::ALL.len() != 0);
        let others = if FAIRY && fairies { &Role::EVERY[Role::ALL.len()..] } else { &[] };
        Self::USUAL.iter().chain(others).copied().filter(move |&it| allowed & Self::bit(it) != 0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Rules {
    /// Whether this is a game of the site, in which repetition draws. Any rule below implies it.
    of_site: bool,
    pub border: Border,
    /// White's, then Black's.
    pub promotions: [Promotion; 2],
    /// The plies without a capture or a pawn's move after which the game is drawn.
    pub move_limit: Option<u32>,
}

impl Rules {
    pub(super) const PAPER: Self = Self {
        of_site: false,
        border: Border::NONE,
        promotions: [Promotion::NONE; 2],
        move_limit: None,
    };

    pub(super) const fn are_of_site(&self) -> bool {
        SITE_RULES && self.of_site
    }

    pub(super) const fn adopt_site_rules(&mut self) {
        self.of_site = true;
    }

    /// Whether there is a border, a promotion rank or a move rule.
    pub(super) fn has_any(&self) -> bool {
        self.border != Border::NONE
            || self.promotions.iter().any(|side| !side.ranks.is_empty())
            || self.move_limit.is_some()
    }

    /// Whether a pawn that lands on a rank has to promote.
    pub(super) fn promotes(&self, color: Color, rank: i64) -> bool {
        self.promotions[color as usize].ranks.contains(&rank)
    }

    /// What a pawn that lands on a rank may become: `None` alone where it stays a pawn.
    pub(super) fn choices(
        &self,
        color: Color,
        rank: i64,
    ) -> impl Iterator<Item = Option<Role>> + use<> {
        let promotes = self.promotes(color, rank);
        let roles = self.promotions[color as usize].roles().filter(move |_| promotes);
        roles.map(Some).chain((!promotes).then_some(None))
    }
}
