//! Values with their guards, found again for any position that a guard admits, up to translation.
//!
//! An entry's body holds the key, the value and the guard's rows. A hit compares all of it.

#[cfg(feature = "chase")]
mod kept;
mod key;

#[cfg(feature = "chase")]
pub(in crate::plane) use kept::Kept;
use key::Key;
pub(super) use key::{DETAIL, ONE_MAN};

use super::board::Board;
use crate::Slot;
use crate::plane::Position;
use crate::plane::geometry::Vector;
#[cfg(feature = "chase")]
use crate::plane::guard::store::Bookmark;
use crate::plane::guard::store::Store;
use crate::plane::guard::{Guards, VARIABLES};

pub(super) struct Cache<'a> {
    key: Key<'a>,
    store: Store<'a>,
    /// Where the store's state goes when the search ends.
    #[cfg(feature = "chase")]
    bookmark: Option<&'a mut Option<Bookmark>>,
}

#[cfg(feature = "chase")]
impl Drop for Cache<'_> {
    fn drop(&mut self) {
        if let Some(bookmark) = &mut self.bookmark {
            **bookmark = Some(self.store.bookmark());
        }
    }
}

impl<'a> Cache<'a> {
    /// Takes over `slots`, whatever they hold.
    pub(super) fn new(root: &'a Position, slots: &'a mut [Slot]) -> Self {
        let (key, rest) = slots.split_at_mut(root.pieces().len().min(slots.len()));
        Self {
            key: Key::new(root, key),
            store: Store::new(rest),
            #[cfg(feature = "chase")]
            bookmark: None,
        }
    }

    /// The same, but with the entries that are `kept` in these slots, where they serve.
    #[cfg(feature = "chase")]
    pub(super) fn resume(
        root: &'a Position,
        query: crate::Query,
        slots: &'a mut [Slot],
        kept: Option<&'a mut Kept>,
    ) -> Self {
        let Some((base, number, bookmark)) = kept.and_then(|kept| kept.base(root, query)) else {
            return Self::new(root, slots);
        };
        // The store has to lie in the same place, however many men there are.
        let (key, rest) = slots.split_at_mut(crate::plane::MAX_PIECES.min(slots.len()));
        let (mut key, store) = (Key::new(base, key), Store::resume(rest, bookmark.take()));
        key.base_number = number;
        Self { key, store, bookmark: Some(bookmark) }
    }

    /// The value of the position, if a stored guard admits it. That guard is then in `guard`, which
    /// is otherwise left empty.
    #[inline(never)]
    pub(super) fn find(&mut self, board: &Board, moves: u32, guard: &mut Guards) -> Option<bool> {
        if !self.store.has_room() {
            return None;
        }
        self.key.set(board, moves);
        let key = &self.key;
        self.store.find(key.hash, key.lanes(), |body| {
            let (&Slot([summary, value, rows, _]), body) = body.split_first()?;
            let (men, body) = body.split_at_checked(key.men().len())?;
            let mut shifts = [Vector::new(0, 0); VARIABLES];
            let is_hit = summary == key.summary()
                && key.matches(men, &mut shifts)
                && guard.recall(&body[..rows as usize], &key.free, &shifts);
            is_hit.then_some(value != 0)
        })
    }

    #[inline(never)]
    pub(super) fn insert(&mut self, board: &Board, moves: u32, value: bool, guard: &Guards) {
        if !self.store.has_room() {
            return;
        }
        self.key.set(board, moves);
        let (key, rows) = (&self.key, guard.rows().len());
        self.store.insert(key.hash, key.outline(guard), 1 + key.men().len() + rows, |slots| {
            slots[0] = Slot([key.summary(), value.into(), rows as u64, 0]);
            let (men, rest) = slots[1..].split_at_mut(key.men().len());
            men.copy_from_slice(key.men());
            guard.record(rest, &key.free);
        });
    }
}
