//! The portfolio: ways of hunting that take turns, and share what they prove.
//!
//! The time that one style needs has a long tail, and a mate that is hard for one is often easy
//! for another. The constants are tuned by trial. The weights are in sixteenths.

use core::ops::Range;

/// The moves that a style allows the attacker.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attacks {
    All,
    /// Those that leave at most six replies.
    FewReplies,
    /// Those that check, threaten mate within two moves, or leave at most two replies.
    Threats,
    /// Those that leave the king at most one flight.
    FewFlights,
}

/// After so many of the finder's nodes a mate counts as hard, and gets a wider portfolio.
const HARD: u64 = 200_000;

pub(super) struct Style {
    /// The length of its turns.
    pub(super) share: u64,
    /// It takes turns while the finder's nodes are in this range.
    pub(super) period: Range<u64>,
    pub(super) attacks: Attacks,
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
    share: 3,
    period: 0..u64::MAX,
    attacks: Attacks::All,
    base: 40,
    inherited: 0,
    surprise: 3,
    replies: 16,
    resistance: 4,
    others: 16,
};

/// Goes where the guide expects a mate.
const GUIDED: Style = Style {
    share: 2,
    period: 0..u64::MAX,
    attacks: Attacks::All,
    base: -8,
    inherited: 14,
    surprise: 8,
    replies: 6,
    resistance: 18,
    others: 8,
};

pub(super) static STYLES: [Style; 5] = [
    CONFINING,
    GUIDED,
    Style { share: 1, period: 0..HARD, attacks: Attacks::FewReplies, ..CONFINING },
    Style { period: HARD..u64::MAX, attacks: Attacks::Threats, ..GUIDED },
    Style { period: HARD..u64::MAX, attacks: Attacks::FewFlights, ..GUIDED },
];
