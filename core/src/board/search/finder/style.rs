//! The portfolio: ways of hunting that take turns, and share what they prove.
//!
//! The time that one style needs has a long tail, and a mate that is hard for one is often easy
//! for another.

use super::weights::{CONFINING, GUIDED, HOLDING, THREATENING, Weights};

/// The moves that a style allows the attacker.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attacks {
    All,
    /// Those that check, threaten mate within two moves, or leave at most three replies.
    Threats,
    /// Those that leave the king at most one flight.
    FewFlights,
}

/// After so many of the finder's nodes a mate counts as hard, and gets a wider portfolio.
const HARD: u64 = 115_000;

pub(super) struct Style {
    /// The length of its turns.
    pub(super) share: u64,
    /// It takes turns once the finder has spent so many nodes.
    pub(super) joins: u64,
    pub(super) attacks: Attacks,
    pub(super) weights: Weights,
}

pub(super) static STYLES: [Style; 4] = [
    Style { share: 16, joins: 0, attacks: Attacks::All, weights: CONFINING },
    Style { share: 2, joins: 0, attacks: Attacks::All, weights: GUIDED },
    Style { share: 6, joins: HARD, attacks: Attacks::Threats, weights: THREATENING },
    Style { share: 5, joins: HARD, attacks: Attacks::FewFlights, weights: HOLDING },
];
