//! The solution of a problem as problemists read it.

mod finite;
mod grow;
mod pgn;
mod text;

use serde::Serialize;

use super::range::Range;
pub(super) use finite::refuse_sliders;
pub(super) use grow::grow;
pub(crate) use pgn::pgn;

#[derive(Serialize)]
pub(crate) struct Tree {
    /// What would win if the defender had to move first.
    set_play: Vec<Defence>,
    /// The first moves that have just one refutation, unless first moves are too many to list.
    #[serde(skip_serializing_if = "Option::is_none")]
    tries: Option<Vec<Attack>>,
    keys: Vec<Attack>,
    /// The play if the defender is to move.
    defences: Vec<Defence>,
}

#[derive(Serialize)]
struct Played {
    #[serde(rename = "move")]
    text: String,
    /// As people write it: SAN, or the long form of ICN.
    san: String,
}

/// A move of the attacker, and the play after it.
#[derive(Serialize)]
struct Attack {
    #[serde(flatten)]
    played: Played,
    /// The moves that the attacker needs with it, itself included. A try has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<u32>,
    /// The longer slides that share this move's distance, but not always its play.
    #[serde(flatten)]
    range: Option<Range>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    zugzwang: bool,
    /// The fastest wins if the defender could pass.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    threats: Vec<Attack>,
    /// Those that hold out longest come first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    defences: Vec<Defence>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refutation: Option<Played>,
}

/// The number of moves that these stand for, unless it is infinite.
fn count(all: &[Attack]) -> Option<u128> {
    all.iter().map(|own| own.range.map_or(Some(1), Range::count).map(u128::from)).sum()
}

/// A move of the defender that loses.
#[derive(Serialize)]
struct Defence {
    #[serde(flatten)]
    played: Played,
    /// The fastest wins. More than one are duals.
    continuations: Vec<Attack>,
}
