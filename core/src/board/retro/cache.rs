//! Notes on positions, in lent slots. A note is found only by its whole key.

use super::on_best_cpu;
use super::position::{Past, RetroPosition};
use crate::Slot;
use crate::board::Key;

/// What a note is about.
#[derive(Clone, Copy)]
pub(super) enum Topic {
    /// Bounds on the number of plies that can be taken back.
    Survival,
    /// The most plies in which no starting position is reached.
    NoProofGame,
    /// The last survey that came here with this many plies to go.
    Surveyed(u32),
    /// As `Survival`, where the forced moves before a history count too.
    ForcedSurvival,
    /// Whether it is doomed within this many plies.
    #[cfg(feature = "legality")]
    Doomed(u32),
    /// The greatest allowance for which a kernel has no routes from here.
    #[cfg(feature = "legality")]
    Routes,
    /// The last routes that could not be given ranks from here.
    #[cfg(feature = "legality")]
    Ranks,
}

/// Names one note. Its tag is never 0, so an empty slot matches none.
pub(super) struct Address {
    key: Key,
    tag: u32,
}

impl Address {
    pub(super) fn of(position: &RetroPosition, topic: Topic) -> Self {
        let past = match position.past {
            Past::DoubleStep(skipped) => skipped.index() as u32,
            Past::Open => 64,
            Past::NoEnPassant => 65,
        };
        let key = on_best_cpu!(cpu => Key::of(cpu, &position.board));
        let Self { key, tag } = Self::new(key.0, topic);
        Self { key, tag: tag | u32::from(position.chess960) << 7 | past }
    }

    /// Names a note on something other than a position.
    pub(super) fn new(words: [u64; 3], topic: Topic) -> Self {
        let (topic, plies) = match topic {
            Topic::Survival => (1, 0),
            Topic::NoProofGame => (2, 0),
            Topic::Surveyed(plies) => (3, plies),
            Topic::ForcedSurvival => (4, 0),
            #[cfg(feature = "legality")]
            Topic::Doomed(plies) => (5, plies),
            #[cfg(feature = "legality")]
            Topic::Routes => (6, 0),
            #[cfg(feature = "legality")]
            Topic::Ranks => (7, 0),
        };
        Self { key: Key(words), tag: plies << 16 | topic << 8 }
    }

    fn index(&self, slots: usize) -> usize {
        let digest = self.key.digest() ^ u64::from(self.tag).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(digest) * slots as u128) >> 64) as usize
    }
}

/// A newer note replaces an older one, which costs time only.
pub(super) struct Cache<'a>(&'a mut [Slot]);

impl<'a> Cache<'a> {
    pub(super) fn new(slots: &'a mut [Slot]) -> Self {
        let mut cache = Self(slots);
        cache.clear();
        cache
    }

    pub(super) fn clear(&mut self) {
        self.0.fill(Slot::EMPTY);
    }

    pub(super) fn read(&self, address: &Address) -> Option<u32> {
        let &Slot([a, b, c, note]) = self.0.get(address.index(self.0.len()))?;
        ([a, b, c] == address.key.0 && (note >> 32) as u32 == address.tag).then_some(note as u32)
    }

    pub(super) fn write(&mut self, address: &Address, note: u32) {
        let ([a, b, c], index) = (address.key.0, address.index(self.0.len()));
        if let Some(slot) = self.0.get_mut(index) {
            *slot = Slot([a, b, c, u64::from(address.tag) << 32 | u64::from(note)]);
        }
    }
}
