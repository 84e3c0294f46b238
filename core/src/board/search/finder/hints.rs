//! What the finder has met in positions like this one. A false match only misleads its order.

use crate::Slot;
use crate::board::Move;
use crate::board::state::Board;

/// Words by digest. The high half of a word is the hint, and the low half a mark of the digest.
pub(super) struct Hints<'a> {
    slots: &'a mut [Slot],
    /// The style at work. Efforts are kept apart by style, since each has its own scale.
    pub(super) style: usize,
}

impl<'a> Hints<'a> {
    /// The most slots that are worth having.
    pub(super) const SLOTS: usize = 1 << 12;

    pub(super) fn new(slots: &'a mut [Slot]) -> Self {
        Self { slots, style: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.slots.fill(Slot::EMPTY);
    }

    #[inline(always)]
    fn index(&self, digest: u64) -> (usize, usize) {
        ((((digest >> 32) * self.slots.len() as u64) >> 32) as usize, (digest >> 32) as usize % 4)
    }

    #[inline(always)]
    fn set(&mut self, digest: u64, hint: u32) {
        let (slot, word) = self.index(digest);
        self.slots[slot].0[word] = u64::from(hint) << 32 | u64::from(digest as u32);
    }

    #[inline(always)]
    fn get(&self, digest: u64) -> Option<u32> {
        let (slot, word) = self.index(digest);
        let word = self.slots[slot].0[word];
        (word as u32 == digest as u32).then_some((word >> 32) as u32)
    }

    /// Notes a win, by where the attacker's pieces and the defender's king stood.
    pub(super) fn learn_plan(&mut self, board: &Board, mv: Move) {
        self.set(formation(board), mv.0.into());
    }

    #[inline(always)]
    pub(super) fn plan(&self, board: &Board) -> Option<Move> {
        self.get(formation(board)).map(|hint| Move(hint as u16))
    }

    /// Notes the work that was left in a position with the defender to move, at `depth`.
    #[inline(always)]
    pub(super) fn learn_effort(&mut self, board: &Board, depth: u8, effort: f32) {
        let digest = placement(board, self.style);
        if self.get(digest).is_none_or(|hint| hint as u8 <= depth) {
            // A position given up may have failed by returning to the path, so it keeps a chance.
            self.set(digest, effort.min(1e12).to_bits() & !0xff | u32::from(depth));
        }
    }

    /// The work that was left in this position, and the depth at which it was.
    #[inline(always)]
    pub(super) fn effort(&self, board: &Board) -> Option<(f32, u8)> {
        self.get(placement(board, self.style))
            .map(|hint| (f32::from_bits(hint & !0xff), hint as u8))
    }
}

#[inline(always)]
fn mix(sets: [u64; 3]) -> u64 {
    crate::board::Key(sets).digest()
}

#[inline(always)]
fn formation(board: &Board) -> u64 {
    mix([board.us, board.us & board.diagonal | board.their_king.bit(), board.us & board.straight])
}

#[inline(always)]
fn placement(board: &Board, style: usize) -> u64 {
    let pieces = board.straight ^ board.knights.rotate_left(21) ^ board.diagonal.rotate_left(43);
    mix([board.them, board.us.rotate_left(style as u32), pieces ^ board.pawns.rotate_left(11)])
}
