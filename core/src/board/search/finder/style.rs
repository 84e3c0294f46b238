//! The portfolio: ways of hunting that take turns, and share what they prove.
//!
//! The time that one style needs has a long tail, and a mate that is hard for one is often easy
//! for another. The constants are tuned by trial. All but the first two are in sixteenths.

pub(super) struct Style {
    /// The length of its turns.
    pub(super) share: u64,
    /// The attacker is denied moves that leave more replies.
    pub(super) most_replies: u32,
    /// The logarithm of the effort after an attack: a constant, and the weights of the effort that
    /// its node was expected to take, of how unlikely the move is, and of the replies that it leaves.
    pub(super) base: i32,
    pub(super) inherited: i32,
    pub(super) surprise: i32,
    pub(super) replies: i32,
    /// The weight of the guide's guess in the logarithm of the effort after a reply.
    pub(super) resistance: i32,
    /// What the replies other than the hardest count, since their proofs have much in common.
    pub(super) others: u8,
}

/// Goes where the defender has few moves.
const CONFINING: Style = Style {
    share: 4,
    most_replies: u32::MAX,
    base: 40,
    inherited: 0,
    surprise: 3,
    replies: 16,
    resistance: 4,
    others: 16,
};

/// Goes where the guide expects a mate.
const GUIDED: Style = Style {
    share: 3,
    most_replies: u32::MAX,
    base: -8,
    inherited: 14,
    surprise: 8,
    replies: 6,
    resistance: 18,
    others: 8,
};

/// Tries only moves that leave the defender little choice.
const FORCING: Style = Style { share: 1, most_replies: 6, ..CONFINING };

pub(super) static STYLES: [Style; 3] = [CONFINING, GUIDED, FORCING];
