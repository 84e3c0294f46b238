//! Retrograde analysis in the core: known cases, plain oracles and random games.

mod cases;
mod convention;
mod deduction;
mod games;
mod legality;
mod oracle;
mod search;

use std::collections::BTreeSet;

use matein_core::Slot;
use matein_core::board::retro::{RetroPosition, Search, Tests};
use matein_tests::random::position;

fn read(fen: &str) -> RetroPosition {
    RetroPosition::new(position(fen)).with_en_passant_of(fen)
}

fn with_search<R>(slots: usize, tests: Tests, work: impl FnOnce(&mut Search<'_>) -> R) -> R {
    work(&mut Search::new(&mut vec![Slot::EMPTY; slots], tests))
}

/// The last moves from which `plies` in all can be taken back.
fn last_moves(search: &mut Search<'_>, position: &RetroPosition, plies: u32) -> BTreeSet<String> {
    position
        .retractions()
        .filter(|&last| search.reject(position, last, plies, &mut |_| None).unwrap().is_none())
        .map(|last| last.to_string())
        .collect()
}
