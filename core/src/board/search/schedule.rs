//! How the finder and the refuter share the nodes.
//!
//! The refuter's work grows by a steady factor a move, so its total can be foreseen. The finder
//! gets a small part of that total, and gets it early: a mate is found almost as fast as by the
//! finder alone, and a refutation takes little longer than by the refuter alone.

/// The finder gets at most so many nodes for each of the refuter's,
const LEAD: u64 = 7;
/// and at most this part of what the refuter will need. Threads divide it, since one that is spared
/// a pass by the others foresees far too much.
const SHARE: f32 = 1.0 / 16.0;
/// The finder's effort is seldom above this where there is a mate, and mostly so in a quiet
/// position of a game. It then gets a quarter of its share.
const UNPROMISING: f32 = 10_000.0;
/// The refuter's work grows at least so much a move.
const LEAST_GROWTH: f32 = 2.5;

#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) finding: bool,
    /// The node count at which it ends.
    pub(super) ends: u64,
}

pub(super) struct Schedule {
    turn: Turn,
    /// The node count at the last call.
    counted: u64,
    refuting: u64,
    finding: u64,
    goal: u8,
    share: f32,
    /// The depth that the refuter is at, and its nodes when it came to this one and the one before.
    depth: u8,
    marks: [u64; 2],
}

impl Schedule {
    pub(super) fn new(nodes: u64, goal: u8, workers: u32) -> Self {
        let turn = Turn { finding: false, ends: nodes + 1000 };
        let share = SHARE / workers.max(1) as f32;
        Self { turn, counted: nodes, refuting: 0, finding: 0, goal, share, depth: 0, marks: [0; 2] }
    }

    pub(super) const fn is_finding(&self) -> bool {
        self.turn.finding
    }

    /// Whose turn it is, now that the refuter is at `depth`. The finder's `effort` is infinite
    /// until it has an estimate.
    pub(super) fn turn(&mut self, nodes: u64, depth: u8, effort: f32) -> Turn {
        *(if self.turn.finding { &mut self.finding } else { &mut self.refuting }) +=
            nodes - self.counted;
        self.counted = nodes;
        if depth != self.depth {
            (self.depth, self.marks) = (depth, [self.refuting, self.marks[0]]);
        }
        if nodes >= self.turn.ends {
            // Long turns keep the processor's caches warm.
            let length = 1000 + (self.refuting + self.finding) / 64;
            let is_unpromising = (UNPROMISING..f32::INFINITY).contains(&effort);
            let share = if is_unpromising { self.share / 4.0 } else { self.share };
            let finding = self.finding < LEAD * self.refuting
                && ((self.finding + length) as f32) < self.foreseen() * share;
            self.turn = Turn { finding, ends: nodes + length };
        }
        self.turn
    }

    /// The nodes that the refuter will need in all.
    fn foreseen(&self) -> f32 {
        let [last, before] = self.marks.map(|mark| mark.max(1) as f32);
        // Transpositions make the factor fall with depth.
        let growth = (last / before * 0.7).clamp(1.5, 12.0);
        let total = (self.depth..=self.goal).fold(last, |nodes, _| nodes * growth);
        // A refuter that the cache has spared its first passes has no growth to go by.
        let ahead = self.depth.saturating_add(1)..self.goal;
        total.max(ahead.fold(self.refuting as f32, |nodes, _| nodes * LEAST_GROWTH))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The finder's nodes in a refutation of 9 moves, whose work grows eightfold with each.
    fn finder_nodes(effort: f32) -> u64 {
        let (mut schedule, mut nodes) = (Schedule::new(0, 9, 1), 0);
        for depth in 1..=9 {
            while schedule.refuting < 8_u64.pow(depth.into()) {
                nodes = schedule.turn(nodes, depth, effort).ends;
            }
        }
        schedule.finding
    }

    #[test]
    fn the_finder_gets_a_small_part_and_less_where_it_sees_no_promise() {
        let usual = finder_nodes(500.0);
        assert!((8_u64.pow(9) / 32..8_u64.pow(9) / 8).contains(&usual), "{usual}");
        assert_eq!(finder_nodes(f32::INFINITY), usual);
        assert!((usual / 8..usual / 3).contains(&finder_nodes(50_000.0)));
    }
}
