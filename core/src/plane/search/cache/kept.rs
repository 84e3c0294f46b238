//! What lets a search go on with the cache of an earlier one.
//!
//! A key tells how the men differ from those of some position, its *base*. Within one search that is the
//! root. Here it is the first position that was met with the same men, and its number joins the key. An
//! entry is then as true in a later search as in its own: under the paper's rules, a mate depends on
//! nothing but the position.

use arrayvec::ArrayVec;

use crate::plane::Position;
use crate::plane::guard::store::Bookmark;
use crate::{Color, Goal, Query};

/// A tree goes to and fro among the materials that its captures leave.
const BASES: usize = 4;

#[derive(Default)]
pub(in crate::plane) struct Kept {
    /// Each with its attacker and its number, the last used last.
    bases: ArrayVec<(Position, Color, u32), BASES>,
    count: u32,
    pub(super) bookmark: Option<Bookmark>,
}

impl Kept {
    /// To be called before anything else writes to the cache's memory.
    pub(in crate::plane) fn forget(&mut self) {
        self.bases.clear();
        (self.count, self.bookmark) = (0, None);
    }

    /// The base for a question and its number, if its entries are worth as much to others.
    pub(super) fn base(
        &mut self,
        root: &Position,
        query: Query,
    ) -> Option<(&Position, u32, &mut Option<Bookmark>)> {
        if !root.has_paper_rules() || query.goal != Goal::Mate || self.count == u32::MAX {
            self.forget();
            return None;
        }
        let serves = |(base, attacker, _): &(Position, Color, u32)| {
            *attacker == query.attacker
                && base.definitions == root.definitions
                && base.pieces().map(|it| it.1).eq(root.pieces().map(|it| it.1))
        };
        if let Some(index) = self.bases.iter().position(serves) {
            self.bases[index..].rotate_left(1);
        } else {
            self.bases.drain(..usize::from(self.bases.is_full()));
            self.count += 1;
            self.bases.push((root.clone(), query.attacker, self.count));
        }
        self.bases.last().map(|(base, _, number)| (base, *number, &mut self.bookmark))
    }
}
