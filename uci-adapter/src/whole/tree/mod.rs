//! The solution of an 8×8 problem as problemists read it.

mod grow;
mod pgn;
mod text;

use serde::Serialize;

pub(super) use grow::grow;
pub(crate) use pgn::pgn;

#[derive(Default, Serialize)]
pub(crate) struct Tree {
    /// What would win if the defender had to move first.
    set_play: Vec<Defence>,
    /// The first moves that have just one refutation.
    tries: Vec<Attack>,
    keys: Vec<Attack>,
    /// The play if the defender is to move.
    defences: Vec<Defence>,
}

#[derive(Serialize)]
struct Played {
    #[serde(rename = "move")]
    text: String,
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

/// A move of the defender that loses.
#[derive(Serialize)]
struct Defence {
    #[serde(flatten)]
    played: Played,
    /// The fastest wins. More than one are duals.
    continuations: Vec<Attack>,
}
