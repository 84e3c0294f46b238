//! Sixty-four distances, stored by their bits, so that all are compared at once.

use crate::board::bits::only_if;

/// Word k holds bit k of each distance plus one. Where all are clear there is no distance.
#[derive(Clone, Copy)]
pub(super) struct Row(pub(super) [u64; 8]);

impl Row {
    pub(super) const NONE: Self = Self([0; 8]);

    /// The places that have a distance.
    #[inline(always)]
    pub(super) fn finite(&self) -> u64 {
        self.0.iter().fold(0, |set, word| set | word)
    }

    /// The places whose distance is at most `distance`.
    #[inline(always)]
    pub(super) fn within(&self, distance: u8) -> u64 {
        let mut at_most = !0;
        for (bit, word) in self.0.iter().enumerate() {
            at_most =
                if (distance + 1) >> bit & 1 == 1 { at_most | !word } else { at_most & !word };
        }
        at_most & self.finite()
    }

    /// The least distance among `places`, if any has one.
    #[inline(always)]
    pub(super) fn least(&self, places: u64) -> Option<u8> {
        let (mut places, mut value) = (Some(places & self.finite()).filter(|&set| set != 0)?, 0);
        for word in self.0.iter().rev() {
            let clear = places & !word;
            (places, value) =
                if clear == 0 { (places, value << 1 | 1) } else { (clear, value << 1) };
        }
        Some(value - 1)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, places: u64, distance: Option<u8>) {
        let value = distance.map_or(0, |distance| distance + 1);
        for (bit, word) in self.0.iter_mut().enumerate() {
            *word = *word & !places | only_if(value >> bit & 1 == 1, places);
        }
    }
}
