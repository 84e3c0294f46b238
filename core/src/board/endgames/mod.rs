//! Exact distances of endgames, built on demand in lent memory. `docs/endgames.md` has the method.
//!
//! ```
//! use matein_core::board::endgames::{Endgames, Plan};
//! use matein_core::board::{Cache, Frame, Game, Prover};
//! use matein_core::{Color, Query, Slot};
//!
//! let game: Game = "8/8/8/8/8/2k5/8/K6R w - -".parse()?;
//! let plan = Plan::new(game.position(), Color::White, 3).unwrap();
//! let mut slots = vec![Slot::EMPTY; plan.slots()];
//! let mut endgames = Endgames::new(&mut slots);
//! while let Some(pass) = endgames.next_pass(&plan).unwrap() {
//!     while pass.work().is_some() {}
//! }
//!
//! let (mut cache, mut frames) = (Cache::new(&mut []), vec![Frame::EMPTY; Frame::needed(20)]);
//! let prover = Prover::new(&mut cache, &game).tables(endgames.split().0);
//! let verdict = prover.search(Query::least(Color::White, 20), &mut frames).run(&mut |_| None);
//! assert_eq!(verdict.to_string(), "win white 14");
//! # Ok::<(), matein_core::board::SetupError>(())
//! ```

mod exits;
mod pass;
mod placement;
mod plan;
mod row;
mod tables;
#[cfg(test)]
mod tests;

use core::fmt;

pub use pass::Pass;
use pass::{Sheets, Stage};
use placement::Material;
pub use plan::Plan;
pub use tables::Tables;
use tables::{ENTRIES, Table};

use super::MAX_MOVES;
use crate::words::{self, Word};
use crate::{Reason, Slot};

/// The words of a slot.
const WORDS: usize = size_of::<Slot>() / 8;

/// Memory for tables, which keeps them from one position to the next.
///
/// Finished tables lie at its start, then comes the one that is being built, and at the very end
/// that one's working memory. What lies between can be lent on.
pub struct Endgames<'m> {
    slots: &'m mut [Slot],
    /// The words up to the end of the finished tables, their number, and their most men.
    used: usize,
    count: usize,
    men: u32,
    build: Option<Build>,
}

/// A table in the making. It can be left and taken up again at any time.
struct Build {
    material: Material,
    planes: usize,
    stage: Stage,
    cursor: Word,
    goes_on: Word,
}

impl Build {
    fn new(material: Material) -> Self {
        let [cursor, goes_on] = Default::default();
        Self { material, planes: 0, stage: Stage::Open, cursor, goes_on }
    }

    /// Moves on once a pass is over. Returns false if the table is then finished.
    fn advance(&mut self) -> bool {
        if self.cursor.get() < self.material.len() as u64 / 64 {
            return true;
        }
        self.cursor.set(0);
        self.stage = match self.stage {
            Stage::Open => Stage::Lose(0),
            Stage::Lose(distance) => Stage::Win(distance + 1),
            Stage::Win(_) if self.goes_on.get() == 0 => return false,
            Stage::Win(distance) => {
                self.goes_on.set(0);
                Stage::Lose(distance)
            }
        };
        true
    }

    /// The words of its planes, and of its working memory.
    fn words(&self) -> [usize; 2] {
        let len = self.material.len();
        [2 * len * self.planes, Sheets::words(len).next_multiple_of(WORDS)]
    }
}

impl<'m> Endgames<'m> {
    /// Starts with no table. The slots need no clearing.
    pub const fn new(slots: &'m mut [Slot]) -> Self {
        Self { slots, used: 0, count: 0, men: 0, build: None }
    }

    /// Forgets all tables.
    pub fn clear(&mut self) {
        (self.used, self.count, self.men, self.build) = (0, 0, 0, None);
    }

    /// Whether the tables of `plan` have room beside those that are finished.
    pub fn has_room(&self, plan: &Plan) -> bool {
        plan.slots() <= self.slots.len() - self.used / WORDS
            && self.count + plan.materials.len() < ENTRIES / 2
    }

    /// The finished tables, and the slots that are free for other work until the next pass.
    pub fn split(&mut self) -> (Tables<'_>, &mut [Slot]) {
        let [planes, sheets] = self.build.as_ref().map_or([0; 2], Build::words);
        let (tables, rest) = self.slots.split_at_mut((self.used + planes) / WORDS);
        let free = rest.len() - sheets / WORDS;
        (Tables { words: words::share(tables).as_flattened(), men: self.men }, &mut rest[..free])
    }

    /// The next pass that `plan` needs, or `None` once all its tables are finished. A pass that was
    /// left is given again, and goes on where it was.
    ///
    /// # Errors
    /// [`Reason::Capacity`] if a table has no room. Those that are finished stay.
    pub fn next_pass(&mut self, plan: &Plan) -> Result<Option<Pass<'_>>, Reason> {
        let mut build = self.build.take().filter(|build| plan.materials.contains(&build.material));
        if let Some(done) = build.take_if(|build| !build.advance()) {
            let start = self.used;
            (self.used, self.count) = (start + done.words()[0], self.count + 1);
            self.men = self.men.max(done.material.men());
            self.split().0.insert(done.material, start, done.planes);
        }
        let build = build.or_else(|| {
            let tables = self.split().0;
            plan.materials.iter().copied().find(|&it| tables.find(it).is_none()).map(Build::new)
        });
        let Some(mut build) = build else { return Ok(None) };
        self.make_room(&mut build)?;

        let ([planes, sheets], len) = (build.words(), build.material.len());
        let (all, build) = (words::share(self.slots).as_flattened(), &*self.build.insert(build));
        Ok(Some(Pass {
            finished: Tables { words: &all[..self.used], men: self.men },
            material: build.material,
            table: Table { words: &all[self.used..][..planes], len },
            sheets: Sheets::new(&all[all.len() - sheets..], len),
            stage: build.stage,
            cursor: &build.cursor,
            goes_on: &build.goes_on,
        }))
    }

    /// Clears the directory before its first use, and each plane before the distance that needs it.
    fn make_room(&mut self, build: &mut Build) -> Result<(), Reason> {
        let (Stage::Lose(distance) | Stage::Win(distance)) = build.stage else {
            return self.clear_up_to(build, 0);
        };
        if u32::from(distance) > MAX_MOVES {
            return Err(Reason::Capacity);
        }
        self.clear_up_to(build, (distance + 1).ilog2() as usize + 1)
    }

    fn clear_up_to(&mut self, build: &mut Build, planes: usize) -> Result<(), Reason> {
        let (cleared, used) = (self.used + build.words()[0], self.used.max(2 * ENTRIES));
        build.planes = planes;
        let [planes, sheets] = build.words();
        if used + planes + sheets > self.slots.len() * WORDS || self.count >= ENTRIES / 2 {
            return Err(Reason::Capacity);
        }
        self.slots[cleared / WORDS..(used + planes) / WORDS].fill(Slot::EMPTY);
        self.used = used;
        Ok(())
    }
}

impl fmt::Debug for Endgames<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Endgames").field("tables", &self.count).finish_non_exhaustive()
    }
}
