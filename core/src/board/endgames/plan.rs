//! The tables that a position needs, and what they will cost.

use arrayvec::ArrayVec;

use super::pass::Sheets;
use super::placement::{MAX_MEN, Material, Placement};
use super::tables::{ENTRIES, Tables};
use crate::board::Position;
use crate::board::bits::Squares;
use crate::board::state::Board;
use crate::{Color, Slot};

/// Enough for mates in 126. Most tables need fewer, which leaves room for the rare longer mate.
const PLANES: usize = 7;
/// About how often backward induction looks at a placement.
const VISITS: u64 = 12;

/// Tables to be built, each after those that it leads to.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub(super) materials: ArrayVec<Material, 512>,
}

impl Plan {
    /// The tables of at most `men` men that captures lead to, and all that these need in turn, for
    /// the mates of `attacker`. If the position has no more men, they decide it.
    ///
    /// There is no plan for more than five men, or for more than 512 tables.
    pub fn new(position: &Position, attacker: Color, men: u32) -> Option<Self> {
        let board = &position.board;
        let (mut plan, others) =
            (Self::default(), Some(men.saturating_sub(2)).filter(|_| men as usize <= MAX_MEN)?);
        let passant = position.legal_moves().filter(|mv| mv.kind().special() && !mv.is_castling());
        for board in passant.map(|mv| board.after_cold(mv)).chain([*board]) {
            let all = board.occupied() ^ board.our_king.bit() ^ board.their_king.bit();
            plan.choose(&board, attacker, [0, all], others.min(all.count_ones()))?;
        }
        Some(plan)
    }

    /// Adds each ending that has the men `chosen`, and `more` of the `rest`.
    fn choose(
        &mut self,
        board: &Board,
        attacker: Color,
        [chosen, mut rest]: [u64; 2],
        more: u32,
    ) -> Option<()> {
        if more == 0 {
            return Placement::of(board, attacker, chosen)
                .0
                .classify()
                .map_or(Some(()), |it| self.add(it));
        }
        Squares(rest).try_for_each(|at| {
            rest ^= at.bit();
            self.choose(board, attacker, [chosen | at.bit(), rest], more - 1)
        })
    }

    fn add(&mut self, material: Material) -> Option<()> {
        if self.materials.contains(&material) {
            return Some(());
        }
        let mut fits = Some(());
        material.successors(&mut |next| fits = fits.and_then(|()| self.add(next)));
        fits.and_then(|()| self.materials.try_push(material).ok())
    }

    /// Leaves out the tables that are finished.
    #[must_use]
    pub fn without(mut self, tables: Tables<'_>) -> Self {
        self.materials.retain(|&mut material| tables.find(material).is_none());
        self
    }

    /// About how many nodes it takes: 0 if there is nothing to build.
    pub fn nodes(&self) -> u64 {
        self.materials.iter().map(|material| VISITS * material.len() as u64).sum()
    }

    /// The slots that it should be given.
    pub fn slots(&self) -> usize {
        let lengths = || self.materials.iter().map(|material| material.len() as u64);
        let sheets = Sheets::words(lengths().max().unwrap_or(0) as usize) + 2 * ENTRIES;
        let words = 2 * PLANES as u64 * lengths().sum::<u64>() + sheets as u64;
        usize::try_from(words.div_ceil(size_of::<Slot>() as u64 / 8)).unwrap_or(usize::MAX)
    }
}
