//! The bounded predicate with the horizon-safe projection, as published: no pruning, no eviction,
//! and moves in the ASCII order of their UCI text. It shares only the rules with the prover.

use std::hash::Hash;
use std::time::{Duration, Instant};

use hashbrown::HashMap;
use matein::board::{Key, Move, Position};
use matein::{Color, Reason};

/// A position needs at least so many plies from its first occurrence to its third.
const THREEFOLD_PLIES: u32 = 8;
const FIFTY_MOVES: u32 = 100;
const SEVENTY_FIVE_MOVES: u32 = 150;
/// What the allocator adds to each block.
const ALLOCATION_BYTES: usize = 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub(super) calls: u64,
    pub(super) edges: u64,
    pub(super) cache_hits: u64,
    pub(super) horizon_nodes: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) time: Option<Duration>,
    /// For both tables together, also while one of them grows.
    pub(super) bytes: usize,
}

/// Whether `attacker` forces mate within `plies` of a `root` that has no history.
pub(super) fn decide(
    root: &Position,
    attacker: Color,
    plies: u32,
    limits: Limits,
) -> (Result<bool, Reason>, Counts) {
    let mut search = Search {
        attacker,
        candidates: (plies + 1).saturating_sub(THREEFOLD_PLIES) as usize,
        clock_matters: root.halfmove_clock() + plies >= FIFTY_MOVES,
        path: Vec::new(),
        histories: HashMap::new(),
        cache: HashMap::new(),
        deadline: limits.time.and_then(|time| Instant::now().checked_add(time)),
        room: limits.bytes,
        counts: Counts::default(),
    };
    (search.call(root, plies), search.counts)
}

/// All of a path that can change a value.
#[derive(PartialEq, Eq, Hash)]
struct Projection {
    key: Key,
    depth: u16,
    clock: u16,
    /// An index into `Search::histories`.
    history: u32,
}

struct Search {
    attacker: Color,
    /// How many of a path's first positions can occur three times within the horizon.
    candidates: usize,
    clock_matters: bool,
    path: Vec<Key>,
    /// Numbers each set of candidates with their counts, since few sets serve many entries.
    histories: HashMap<Vec<(Key, usize)>, u32>,
    cache: HashMap<Projection, bool>,
    deadline: Option<Instant>,
    /// The bytes that may still be taken.
    room: usize,
    counts: Counts,
}

impl Search {
    fn call(&mut self, position: &Position, depth: u32) -> Result<bool, Reason> {
        self.counts.calls += 1;
        if self.counts.calls.is_multiple_of(1024)
            && self.deadline.is_some_and(|end| Instant::now() >= end)
        {
            return Err(Reason::Time);
        }
        let key = position.key();
        self.path.push(key);
        let clock = if self.clock_matters { position.halfmove_clock() as u16 } else { 0 };
        let projection = Projection { key, depth: depth as u16, clock, history: self.history()? };
        let value = if let Some(&value) = self.cache.get(&projection) {
            self.counts.cache_hits += 1;
            value
        } else {
            let value = self.evaluate(position, key, depth)?;
            make_room(&mut self.cache, &mut self.room)?;
            self.cache.insert(projection, value);
            value
        };
        self.path.pop();
        Ok(value)
    }

    fn history(&mut self) -> Result<u32, Reason> {
        let candidates = self.path.iter().take(self.candidates);
        let mut history: Vec<_> = candidates.map(|&key| (key, self.occurrences(key))).collect();
        history.sort_unstable();
        history.dedup();
        let next = self.histories.len() as u32;
        if !self.histories.contains_key(&history) {
            let bytes = history.capacity() * size_of::<(Key, usize)>() + ALLOCATION_BYTES;
            self.room = self.room.checked_sub(bytes).ok_or(Reason::Capacity)?;
            make_room(&mut self.histories, &mut self.room)?;
        }
        Ok(*self.histories.entry(history).or_insert(next))
    }

    fn occurrences(&self, key: Key) -> usize {
        self.path.iter().filter(|&&earlier| earlier == key).count()
    }

    fn evaluate(&mut self, position: &Position, key: Key, depth: u32) -> Result<bool, Reason> {
        let attacking = position.side_to_move() == self.attacker;
        let mut moves = position.legal_moves().peekable();
        if moves.peek().is_none() {
            return Ok(!attacking && position.is_check());
        }
        if depth == 0 {
            self.counts.horizon_nodes += 1;
            return Ok(false);
        }
        let mut moves: Vec<Move> = moves.collect();
        moves.sort_by_cached_key(|mv| mv.uci(false).to_string());
        let children = || moves.iter().filter_map(|&mv| position.play(mv).ok());
        let (occurrences, clock) = (self.occurrences(key), position.halfmove_clock());
        let drawn = if attacking {
            occurrences >= 5 || clock >= SEVENTY_FIVE_MOVES
        } else {
            let intended = |child: Position| {
                self.occurrences(child.key()) >= 2 || child.halfmove_clock() >= FIFTY_MOVES
            };
            occurrences >= 3 || clock >= FIFTY_MOVES || children().any(intended)
        };
        if drawn {
            return Ok(false);
        }
        self.counts.edges += moves.len() as u64;
        // The attacker needs one success and the defender one failure.
        for child in children() {
            if self.call(&child, depth - 1)? == attacking {
                return Ok(attacking);
            }
        }
        Ok(!attacking)
    }
}

/// Makes a table hold one more entry. A full one doubles, and both are then alive for a moment.
fn make_room<K: Eq + Hash, V>(table: &mut HashMap<K, V>, room: &mut usize) -> Result<(), Reason> {
    if table.len() < table.capacity() {
        return Ok(());
    }
    let old = table.allocation_size();
    if 2 * old > *room || table.try_reserve(1).is_err() {
        return Err(Reason::Capacity);
    }
    *room = room.saturating_sub(table.allocation_size() - old);
    Ok(())
}
