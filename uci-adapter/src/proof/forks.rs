//! The forks of a proof that is being written, numbered in their order and found by identity.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

/// All identities of one proof are equally long, so they lie end to end.
#[derive(Default)]
pub(super) struct Forks {
    words: Vec<u64>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Forks {
    pub(super) fn count(&self) -> u32 {
        self.numbers.len() as u32
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.words) + self.numbers.allocation_size()
    }

    pub(super) fn number(&self, identity: &[u64]) -> Option<u32> {
        let is_it = |&number: &u32| stored(&self.words, number, identity.len()) == identity;
        self.numbers.find(self.hasher.hash_one(identity), is_it).copied()
    }

    /// Adds a new fork, unless the system refuses the memory.
    pub(super) fn add(&mut self, identity: &[u64]) -> Option<()> {
        let number = self.count();
        self.words.try_reserve(identity.len()).ok()?;
        self.words.extend(identity);
        let hash =
            |&number: &u32| self.hasher.hash_one(stored(&self.words, number, identity.len()));
        self.numbers.try_reserve(1, hash).ok()?;
        self.numbers.insert_unique(hash(&number), number, hash);
        Some(())
    }
}

fn stored(words: &[u64], number: u32, length: usize) -> &[u64] {
    &words[number as usize * length..][..length]
}
