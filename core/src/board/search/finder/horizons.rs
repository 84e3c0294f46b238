//! The depths at which the finder hunts, and whose turn it is.
//!
//! Told a number of moves, it has one horizon. Told none, it has several: a near horizon keeps the
//! hunt out of long lines, and only a far one holds a long mate. They share what they prove.

use arrayvec::ArrayVec;

use super::style::STYLES;

/// Below this depth the refuter is as fast.
const NEAREST: u8 = 4;
/// The horizons of an open question, each with its share of the nodes.
const LADDER: [(u8, u64); 3] = [(9, 6), (15, 6), (30, 3)];

/// What the depth of a question says about where the mate is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::board::search) enum Depth {
    /// The user has given it.
    Given,
    /// It is only a bound.
    Open,
    /// It is one less than that of a mate which an open question has found. Such a mate is often
    /// far from the shortest.
    Shortening,
}

#[derive(Clone, Copy)]
pub(super) struct Horizon {
    pub(super) depth: u8,
    /// The nodes spent on it.
    pub(super) spent: u64,
    /// The styles that have not given up, one bit each.
    pub(super) hopeful: u8,
    /// The style from which on the next turn is given.
    pub(super) next_style: usize,
    /// The work left at the root, as the first style last estimated it.
    pub(super) effort: f32,
    share: u64,
}

impl Horizon {
    fn new((depth, share): (u8, u64)) -> Self {
        let hopeful = (1 << STYLES.len()) - 1;
        Self { depth, spent: 0, hopeful, next_style: 0, effort: f32::INFINITY, share }
    }

    /// The first hopeful style that has joined.
    fn style(&self) -> Option<usize> {
        let mut styles = (self.next_style..).take(STYLES.len()).map(|style| style % STYLES.len());
        styles.find(|&style| self.hopeful >> style & 1 != 0 && STYLES[style].joins <= self.spent)
    }
}

#[derive(Default)]
pub(super) struct Horizons {
    all: ArrayVec<Horizon, { LADDER.len() + 1 }>,
    current: usize,
}

impl Horizons {
    pub(super) fn new(depth: u8, meaning: Depth) -> Self {
        let nearer = match meaning {
            Depth::Given => &[][..],
            Depth::Open => &LADDER,
            Depth::Shortening => &[((u32::from(depth) * 7 / 10) as u8, 1)],
        };
        let nearer = nearer.iter().copied().filter(|&(near, _)| near < depth);
        let all = nearer.chain([(depth, 1)]).filter(|&(depth, _)| depth >= NEAREST);
        Self { all: all.map(Horizon::new).collect(), current: 0 }
    }

    pub(super) fn current(&mut self) -> &mut Horizon {
        &mut self.all[self.current]
    }

    /// The least work that any horizon has left.
    pub(super) fn effort(&self) -> f32 {
        self.all.iter().map(|horizon| horizon.effort).fold(f32::INFINITY, f32::min)
    }

    /// Gives the turn to the horizon that is furthest behind its share, of those that may hold a
    /// mate in `needed` moves or more, and returns its style.
    pub(super) fn next_turn(&mut self, needed: u8) -> Option<usize> {
        let open = self.all.iter().enumerate().filter(|(_, horizon)| horizon.depth >= needed);
        let due = open.filter_map(|(index, horizon)| Some((index, horizon, horizon.style()?)));
        let (index, _, style) = due.min_by_key(|(_, horizon, _)| horizon.spent / horizon.share)?;
        self.current = index;
        Some(style)
    }
}
