//! The cache as the searches for other stipulations use it.

use super::{Bounds, Cache, NEVER, Place};
use crate::board::{Key, Move};

/// What is proven about one position, in plies.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    cache: &'a Cache<'a>,
    place: Place,
}

impl Cache<'_> {
    /// Lets what earlier problems have left be displaced first.
    pub(crate) fn age(&mut self) {
        self.begin(false);
    }

    /// `kind` parts the questions about one position. The cache must hold no direct mates.
    #[inline(always)]
    pub(crate) fn entry(&self, key: Key, kind: u8) -> Entry<'_> {
        Entry { cache: self, place: Place::new(key, true, None, kind.into()) }
    }
}

impl Entry<'_> {
    #[inline(always)]
    pub(crate) fn prefetch(&self) {
        self.cache.prefetch(&self.place);
    }

    /// Whether `plies` suffice, if that is known.
    #[inline(always)]
    pub(crate) fn suffice(&self, plies: u8) -> Option<bool> {
        let known = self.cache.probe(&self.place);
        known.decides(plies).then_some(known.wins(plies))
    }

    /// Notes whether `plies` suffice, which took `nodes` to find.
    #[inline(always)]
    pub(crate) fn store(&self, plies: u8, suffice: bool, nodes: u64) {
        let (needed, enough) = if suffice { (0, plies) } else { (plies + 1, NEVER) };
        self.cache.store(&self.place, Bounds { needed, enough, best: Move::NONE }, nodes);
    }
}
