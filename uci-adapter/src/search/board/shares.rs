//! How one thread shares its nodes between the questions of the two sides.

use crate::search::SIDELINE_SHARE;

/// Where neither side is named, the likelier one gets at most so many nodes for one of the other's.
const MOST_LEAD: f32 = 15.0;

/// Each question pays for its nodes at a price, and the one that has paid least has the turn.
pub(super) struct Shares<const N: usize> {
    paid: [u64; N],
    /// Whether the prices follow the finder's estimates. Otherwise the first question is cheap.
    by_signs: bool,
}

impl<const N: usize> Shares<N> {
    pub(super) fn new(by_signs: bool) -> Self {
        Self { paid: [0; N], by_signs }
    }

    pub(super) fn turn(&self, open: impl Iterator<Item = usize>) -> Option<usize> {
        open.min_by_key(|&index| self.paid[index])
    }

    /// `efforts` are the finder's estimates of the work that each side's mate needs.
    pub(super) fn charge(&mut self, index: usize, nodes: u64, efforts: [f32; N]) {
        let least = efforts.into_iter().fold(f32::INFINITY, f32::min);
        let price = match (self.by_signs, index) {
            (false, 0) => 1.0,
            (false, _) => (SIDELINE_SHARE - 1) as f32,
            (true, _) if efforts[index] <= least => 1.0,
            (true, _) => (efforts[index] / least).powi(2).min(MOST_LEAD),
        };
        self.paid[index] += (nodes as f32 * price) as u64;
    }
}
