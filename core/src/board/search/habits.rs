//! How often each reply has lately refuted an attack.
//!
//! A reply that is often enough is likely to be enough again. And where the defender answers alike
//! in many lines, the attacker's moves transpose, so that the cache decides more of them.

use crate::board::Move;

/// Counts by the kind of the piece and its target.
pub(super) struct Habits([[u8; 64]; 16]);

impl Habits {
    pub(super) const NONE: Self = Self([[0; 64]; 16]);

    pub(super) fn reinforce(&mut self, reply: Move) {
        let count = &mut self.0[reply.kind().index()][reply.to().index()];
        *count += 1;
        if *count == u8::MAX {
            self.0.as_flattened_mut().iter_mut().for_each(|count| *count /= 2);
        }
    }

    /// From 0 to 15: two for each doubling of the count.
    #[inline(always)]
    pub(super) fn strength(&self, reply: Move) -> i16 {
        let count = u32::from(self.0[reply.kind().index()][reply.to().index()]);
        (count + 1).pow(2).ilog2() as i16
    }
}
