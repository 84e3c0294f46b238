//! Searches that are short enough for a fuzzer.

use matein_core::board::{Cache, Frame, Game, Move, Prover};
use matein_core::{Query, Reason, Slot, Verdict, plane};
use matein_tests::plane::memory;

/// The nodes after which a search is stopped. What it claims then must hold too.
const NODES: u64 = 10_000;

fn limit(nodes: u64) -> Option<Reason> {
    (nodes >= NODES).then_some(Reason::Nodes)
}

/// The verdict on the 8×8 board and its line, with so many slots for the cache and the finder.
pub fn search(
    game: &Game,
    query: Query,
    slots: usize,
    scratch: usize,
    portable: bool,
) -> (Verdict, Vec<Move>) {
    let [mut slots, mut scratch] = [slots, scratch].map(|count| vec![Slot::EMPTY; count]);
    let mut frames = vec![Frame::EMPTY; Frame::needed(query.moves)];
    let mut cache = Cache::new(&mut slots);
    let prover = Prover::new(&mut cache, game);
    let prover = if portable { prover.portable() } else { prover };
    let mut search = prover.search(query, &mut frames).finder(&mut scratch);
    (search.run(&mut limit), search.line().collect())
}

/// The solution on the infinite board, with so many KiB.
pub fn search_plane(position: &plane::Position, query: Query, kib: usize) -> plane::Solution {
    plane::solve(position, query, &[], &mut memory(kib), &mut limit)
}

/// The moves that a mate takes at least, according to `verdict`.
pub fn needed(verdict: Verdict) -> u32 {
    match verdict {
        Verdict::Win { moves, .. } => moves,
        Verdict::None { moves, .. } | Verdict::Unknown { refuted: Some(moves), .. } => moves + 1,
        _ => 0,
    }
}

/// Each source puts the distance to mate between two bounds, and one distance must suit them all.
/// `distance` is what the definition finds within `plain` moves.
pub fn agree(verdicts: [Verdict; 2], distance: Option<u32>, plain: u32) -> bool {
    let lower = verdicts.map(needed).into_iter().fold(distance.unwrap_or(plain + 1), u32::max);
    let gives_up = |verdict| matches!(verdict, Verdict::Unknown { reason: Reason::Capacity, .. });
    verdicts.map(Verdict::mate).into_iter().chain([distance]).flatten().all(|upper| lower <= upper)
        && !verdicts.into_iter().any(gives_up)
}
