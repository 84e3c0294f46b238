//! What could and what must have been played at one ply of the past.

use arrayvec::ArrayVec;

use super::batch::{NO_VICTIM, SOME_VICTIM};
use super::cache::{Address, Topic};
use super::{Retraction, RetroPosition, Search, Stop};
use crate::board::Move;
use crate::{Reason, Role};

const MOST_LISTED: usize = 16;

/// What all histories of a position have in common at one ply.
///
/// Nothing must have been played at a ply before which the game may have begun.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ply {
    listed: ArrayVec<Retraction, MOST_LISTED>,
    unlisted: bool,
    played: Option<Move>,
    role: Option<Role>,
    captured: Option<Role>,
    captures: bool,
    after_start: bool,
}

impl Ply {
    /// Every retraction that some history has at this ply, unless there are more than 16.
    pub fn could(&self) -> Option<&[Retraction]> {
        (!self.unlisted).then_some(&self.listed)
    }

    /// The move that must have been played, whatever it captured.
    pub fn must_play(&self) -> Option<Move> {
        self.played.filter(|_| self.after_start)
    }

    /// The kind of piece that must have moved.
    pub fn must_move(&self) -> Option<Role> {
        self.role.filter(|_| self.after_start)
    }

    /// Whether the move must have been a capture.
    pub const fn must_be_capture(&self) -> bool {
        self.captures && self.after_start
    }

    /// The kind of piece that must have been captured.
    pub fn must_capture(&self) -> Option<Role> {
        self.captured.filter(|_| self.after_start)
    }

    /// This, with one more history that has `retraction` at this ply.
    fn with(&self, retraction: Retraction) -> Self {
        let mut next = self.clone();
        let first = self.listed.is_empty();
        fn common<T: PartialEq>(first: bool, so_far: Option<T>, new: Option<T>) -> Option<T> {
            if first || so_far == new { new } else { None }
        }
        next.played = common(first, self.played, Some(retraction.played()));
        next.role = common(first, self.role, Some(retraction.role()));
        next.captured = common(first, self.captured, retraction.captured());
        next.captures = (first || self.captures) && retraction.captured().is_some();
        if !self.listed.contains(&retraction) {
            next.unlisted |= next.listed.try_push(retraction).is_err();
        }
        next
    }

    /// Further histories can only take claims away, and none is left.
    fn claims_nothing(&self) -> bool {
        self.unlisted && self.must_move().is_none() && !self.must_be_capture()
    }
}

impl Search<'_> {
    /// What the histories of `plies` have at ply `ply`, where 1 is the last move.
    ///
    /// They are taken to be at least `ply` long, and `ply` to be at least 1.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn ply(
        &mut self,
        position: &RetroPosition,
        ply: u32,
        plies: u32,
        stop: &mut Stop<'_>,
    ) -> Result<Ply, Reason> {
        self.surveys = self.surveys.checked_add(1).unwrap_or_else(|| {
            self.cache.clear();
            0
        });
        let mut found = Ply {
            listed: ArrayVec::new(),
            unlisted: false,
            played: None,
            role: None,
            captured: None,
            captures: false,
            after_start: true,
        };
        let (ply, plies) = (ply.max(1), plies.max(ply).max(1));
        if self.survives(position, plies, stop)? {
            self.survey(position, ply, plies, &mut found, stop)?;
        }
        Ok(found)
    }

    /// Adds the histories of `position`, which has some, to `found`.
    fn survey(
        &mut self,
        position: &RetroPosition,
        ply: u32,
        plies: u32,
        found: &mut Ply,
        stop: &mut Stop<'_>,
    ) -> Result<(), Reason> {
        // A position met again at the same ply has the same histories, which are counted already.
        let address = Address::of(position, Topic::Surveyed(ply));
        if self.cache.read(&address) == Some(self.surveys) {
            return Ok(());
        }
        found.after_start &= !position.looks_like_start();
        // Uncaptures come first, since more pieces sooner show that nothing is forced.
        for victims in [SOME_VICTIM, NO_VICTIM] {
            for retraction in position.select::<true>(!0, victims) {
                let before = position.before(retraction);
                if ply > 1 {
                    if self.survives(&before, plies - 1, stop)? {
                        self.survey(&before, ply - 1, plies - 1, found, stop)?;
                    }
                } else if found.with(retraction) != *found
                    && self.survives(&before, plies - 1, stop)?
                {
                    *found = found.with(retraction);
                }
                if found.claims_nothing() {
                    return Ok(());
                }
            }
        }
        self.cache.write(&address, self.surveys);
        Ok(())
    }
}
