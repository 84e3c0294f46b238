//! The backward search of `barren` in `core/coq/Retro.v`, run ahead of Coq to find the histories
//! that a theorem needs, and to learn whether it holds and what checking it takes.

use hashbrown::HashMap;
use matein_core::Role;
use matein_core::board::retro::{Retraction, RetroPosition};

/// What Coq spends on a position, beside its retractions, and on a move of a history. The unit is
/// one retraction tried.
const POSITION: u64 = 32;
pub(super) const REPLAY: u64 = 8;
/// The positions that one walk may visit.
const MOST_POSITIONS: u64 = 1 << 16;
/// A walk that gives up would take Coq more than this.
pub(super) const UNCOUNTED: u64 = MOST_POSITIONS * POSITION;

/// Why it is not so that there is no such history.
pub(super) enum Found {
    /// Its last move comes first.
    History(Vec<Retraction>),
    TooMany,
}

/// Looks for a history of `plies` whose move at `ply` passes `test`; with ply 0, for any. If there
/// is none, it gives the retractions that Coq tries to see that.
pub(super) fn barren(
    position: &RetroPosition,
    plies: u32,
    ply: u32,
    test: &dyn Fn(Retraction) -> bool,
) -> Result<u64, Found> {
    let mut walk = Walk { test, line: Vec::new(), barren: HashMap::new(), visited: 0 };
    walk.visit(position, plies, ply)
}

struct Walk<'a> {
    test: &'a dyn Fn(Retraction) -> bool,
    line: Vec<Retraction>,
    /// Coq has no such memory, so a position that is met again counts again.
    barren: HashMap<(RetroPosition, u32), u64>,
    visited: u64,
}

impl Walk<'_> {
    fn visit(&mut self, position: &RetroPosition, plies: u32, ply: u32) -> Result<u64, Found> {
        if plies == 0 {
            return Err(Found::History(self.line.clone()));
        }
        if let Some(&size) = self.barren.get(&(*position, plies)) {
            return Ok(size);
        }
        self.visited += 1;
        if self.visited > MOST_POSITIONS {
            return Err(Found::TooMany);
        }
        let mut retractions: Vec<_> = position.retractions().collect();
        // Moves that can be repeated come first, since they use nothing up.
        retractions.sort_by_key(|last| (last.captured().is_some(), last.role() == Role::Pawn));
        let mut size = POSITION + retractions.len() as u64;
        for last in retractions {
            if let Some(before) =
                (ply != 1 || (self.test)(last)).then(|| position.retract(last)).flatten()
            {
                self.line.push(last);
                size =
                    size.saturating_add(self.visit(&before, plies - 1, ply.saturating_sub(1))?);
                self.line.pop();
            }
        }
        size = size.saturating_add(position.invalid_retractions().count() as u64);
        self.barren.insert((*position, plies), size);
        Ok(size)
    }
}
