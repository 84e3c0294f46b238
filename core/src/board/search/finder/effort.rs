//! Estimates of the work that a win still needs, and the choice that follows from them.

use arrayvec::ArrayVec;

use super::weights::Defence;
use crate::board::Move;

/// How a node stands.
#[derive(Clone, Copy)]
pub(super) enum Outlook {
    /// Mate in at most so many moves is proven.
    Won(u8),
    /// The work left. It is infinite once the finder has given the node up.
    Open(f32),
}

pub(super) const FAILED: Outlook = Outlook::Open(f32::INFINITY);

/// 2 to the power of `sixteenths` / 16, roughly, and the same on every processor.
#[inline(always)]
pub(super) fn power(sixteenths: i32) -> f32 {
    f32::from_bits((sixteenths.clamp(-512, 1024) + (127 << 4)).cast_unsigned() << 19)
}

/// The inverse of [`power`].
#[inline(always)]
pub(super) fn logarithm(value: f32) -> i32 {
    (value.to_bits() >> 19).cast_signed() - (127 << 4)
}

/// A move, with the outlook of the node that it leads to.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    /// The work left, or 0 for a win.
    pub(super) effort: f32,
    /// The distance of a win.
    distance: u8,
    pub(super) mv: Move,
}

/// The finder gives up on a position with more moves.
pub(super) const MOST_MOVES: usize = 255;
pub(super) type Branches = ArrayVec<Branch, MOST_MOVES>;

impl Branch {
    #[inline(always)]
    pub(super) fn new(mv: Move, outlook: Outlook) -> Self {
        match outlook {
            Outlook::Won(distance) => Self { effort: 0.0, distance, mv },
            Outlook::Open(effort) => Self { effort, distance: 0, mv },
        }
    }

    #[inline(always)]
    pub(super) fn pack(self) -> u64 {
        u64::from(self.effort.to_bits())
            | u64::from(self.distance) << 32
            | u64::from(self.mv.0) << 48
    }

    #[inline(always)]
    pub(super) fn unpack(word: u64) -> Self {
        Self {
            effort: f32::from_bits(word as u32),
            distance: (word >> 32) as u8,
            mv: Move((word >> 48) as u16),
        }
    }
}

/// A node's outlook, the branch to follow, and how far that one's effort may grow.
pub(super) struct Choice {
    pub(super) outlook: Outlook,
    pub(super) branch: usize,
    pub(super) limit: f32,
}

/// An attack is followed until it looks this much harder than the runner-up.
const PATIENCE: f32 = 1.2;
/// Limits are widened by this, so that rounding never sends the search down a branch in vain.
const SLACK: f32 = 1.001;

/// The attacker needs one win, and follows the cheapest.
#[inline(always)]
pub(super) fn choose_attack(branches: &[Branch], limit: f32) -> Choice {
    let (mut least, mut second, mut branch) = (f32::INFINITY, f32::INFINITY, 0);
    for (index, &Branch { effort, .. }) in branches.iter().enumerate() {
        if effort < least {
            (second, least, branch) = (least, effort, index);
        } else if effort < second {
            second = effort;
        }
    }
    let outlook = if least == 0.0 {
        Outlook::Won(branches[branch].distance + 1)
    } else {
        Outlook::Open(least)
    };
    Choice { outlook, branch, limit: limit.min(second * PATIENCE) }
}

/// Every reply must be beaten. The hardest comes first, since it is the likeliest to hold.
#[inline(always)]
pub(super) fn choose_defence(branches: &[Branch], weights: &Defence, limit: f32) -> Choice {
    let (mut sum, mut most, mut branch) = (0.0, 0.0, 0);
    for (index, &Branch { effort, .. }) in branches.iter().enumerate() {
        sum += effort;
        if effort > most {
            (most, branch) = (effort, index);
        }
    }
    if sum == 0.0 {
        let distance = branches.iter().map(|branch| branch.distance).max().unwrap_or(0);
        return Choice { outlook: Outlook::Won(distance), branch, limit };
    } else if most == f32::INFINITY {
        return Choice { outlook: FAILED, branch, limit };
    }
    let others = (sum - most) * f32::from(weights.others) / 16.0;
    Choice { outlook: Outlook::Open(most + others), branch, limit: limit * SLACK - others }
}

/// Takes in that one reply has been beaten, which often shows how to beat the others.
#[inline(always)]
pub(super) fn encourage(replies: &mut [Branch]) {
    for reply in replies.iter_mut().filter(|reply| reply.effort > 1.0) {
        reply.effort *= 0.75;
    }
}
