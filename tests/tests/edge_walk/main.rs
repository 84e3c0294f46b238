//! Seeded walks along the edge between win and none, against the plain oracles.
//!
//! In a random position no rule decides anything. Next to a win, one man, one ply of history or
//! one first move does. `WALK_ROUNDS` multiplies the walks, and `WALK_SEED` gives other ones.

mod board;
mod plane;

use std::fmt::Debug;

use fastrand::Rng;
use matein_core::{Goal, Slot};

const GOALS: [Goal; 3] = [Goal::Mate, Goal::Stalemate, Goal::Draw { repetition: 4 }];
/// The random cases among which a walk looks for a win to start from.
const STARTS: usize = 150;

/// A game and a question about it.
trait Case: Clone {
    /// What stays the same during a walk.
    type Kind: Copy + Debug;

    /// A case of this kind, unless the draw was unlucky.
    fn random(rng: &mut Rng, kind: Self::Kind) -> Option<Self>;
    /// A case that differs in one thing, unless that is none of its kind.
    fn mutated(&self, rng: &mut Rng) -> Option<Self>;
    /// The distance by the solver.
    fn solve(&self, memory: &mut [Slot]) -> Option<u32>;
    /// The same, once the oracle has agreed.
    fn check(&self, memory: &mut [Slot]) -> Option<u32>;
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect(name))
}

fn retry<T>(mut draw: impl FnMut() -> Option<T>) -> T {
    (0..100_000).find_map(|_| draw()).expect("the kind has cases")
}

/// Walks `steps` among the cases of a kind, and counts how often the verdict changes.
fn crossings<C: Case>(kind: C::Kind, steps: usize) -> usize {
    let (mut memory, mut crossings) = (vec![Slot::EMPTY; 1 << 11], 0);
    let seed = format!("{kind:?}").bytes().fold(setting("WALK_SEED", 0), |seed, byte| {
        seed.wrapping_mul(31).wrapping_add(byte.into())
    });
    let rng = &mut Rng::with_seed(seed);
    for _ in 0..setting("WALK_ROUNDS", 1) {
        let starts = (0..STARTS).map(|_| retry(|| C::random(rng, kind)));
        let mut here = starts.max_by_key(|start| start.solve(&mut memory)).expect("there are some");
        let mut value = here.check(&mut memory);
        let mut last_win = value.map(|distance| (here.clone(), distance));
        for _ in 0..steps {
            let next = retry(|| here.mutated(rng));
            let next_value = next.check(&mut memory);
            crossings += usize::from(value.is_some() != next_value.is_some());
            // The longer a win, the more there is that can spoil it.
            if let Some(distance) = next_value
                && (last_win.as_ref().is_none_or(|last| distance >= last.1) || rng.u8(..4) == 0)
            {
                last_win = Some((next.clone(), distance));
            }
            // It goes at most one step into the nones, to look back at the edge from there.
            (here, value) = match &last_win {
                Some((win, distance)) if value.is_none() || next_value.is_some() || rng.bool() => {
                    (win.clone(), Some(*distance))
                }
                _ => (next, next_value),
            };
        }
    }
    crossings
}

/// Whether there is a history, and whether the first move is restricted, in every combination.
const EXTRAS: [(bool, bool); 4] = [(false, false), (false, true), (true, false), (true, true)];

/// The plies of a history: enough for a position to come again, and often for a third time.
fn plies(rng: &mut Rng) -> usize {
    [3, 4, 5, 5, 6, 6, 7, 7, 7, 8][rng.usize(..10)]
}

/// One to three of the legal moves.
fn some_of<M>(rng: &mut Rng, mut moves: Vec<M>) -> Vec<M> {
    rng.shuffle(&mut moves);
    moves.truncate(rng.usize(1..=3));
    moves
}
