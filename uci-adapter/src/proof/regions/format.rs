//! What a proof by regions holds. Squares are offsets from the defender's king.

use matein_core::proof::Fault;
use serde::{Deserialize, Serialize};

use crate::proof::envelope::take;

/// The most men that are free in one region.
pub(super) const MAX_FREE: usize = 7;
/// These limits keep the building of formulas from overflowing.
const MAX_MODULUS: u16 = 720;
const MAX_CONSTANT: u128 = 1 << 80;
/// Decoding takes at most 16 times as much memory.
pub(super) const MAX_BODY: usize = 32 << 20;

/// A set of positions for which the claim holds, and why it does.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::proof) struct Region {
    pub(super) frame: Frame,
    pub(super) rows: Vec<Row>,
    /// In a *fork*, the regions that every move leads to.
    pub(super) answers: Option<Vec<(Turn, u32)>>,
    /// Moves of which one serves in each position.
    pub(super) plays: Vec<Play>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Frame {
    pub(super) attacker_to_move: bool,
    /// Those that the attacker has left.
    pub(super) moves: u8,
    /// In the order of the claim's ICN.
    pub(super) men: Vec<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Place {
    Gone,
    At(i64, i64),
    Free,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Sum {
    /// A free man, and the factors of its x and its y.
    pub(super) terms: Vec<(u8, i8, i8)>,
    pub(super) constant: i128,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Row {
    pub(super) sum: Sum,
    /// The sum is a multiple of this, or if this is 0, at least 0.
    pub(super) modulus: u16,
}

/// A kind of move: that of one man in one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Turn {
    pub(super) man: u8,
    pub(super) way: Way,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Way {
    /// To an empty square.
    Leap(i8, i8),
    /// To an empty square, by any number of these steps.
    Slide(i8, i8),
    /// Of this man.
    Capture(u8),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Play {
    pub(super) turn: Turn,
    /// A slide has `length / divisor` steps, and exists only where that is a whole number.
    pub(super) length: Sum,
    pub(super) divisor: u8,
    /// The region that it leads to.
    pub(super) link: Option<u32>,
}

impl Play {
    pub(super) fn of_length(turn: Turn, constant: i128, link: Option<u32>) -> Self {
        Self { turn, length: Sum { terms: Vec::new(), constant }, divisor: 1, link }
    }
}

impl Region {
    pub(super) fn is_well_formed(&self, men: usize) -> bool {
        let places = &self.frame.men;
        let fits = |sum: &Sum| {
            sum.terms.len() <= MAX_FREE
                && sum
                    .terms
                    .iter()
                    .all(|term| places.get(usize::from(term.0)) == Some(&Place::Free))
                && sum.constant.unsigned_abs() <= MAX_CONSTANT
        };
        places.len() == men
            && places.iter().filter(|&&place| place == Place::Free).count() <= MAX_FREE
            && self.rows.iter().all(|row| fits(&row.sum) && row.modulus <= MAX_MODULUS)
            && self.plays.iter().all(|play| fits(&play.length) && (1..=60).contains(&play.divisor))
    }
}

/// The regions of a body, for a game of so many `men`.
pub(in crate::proof) fn read(mut body: &[u8], men: usize) -> Result<Vec<Region>, Fault> {
    if body.len() > MAX_BODY {
        return Err(Fault::Unsupported("more than 32 MiB of regions"));
    }
    let mut regions = Vec::new();
    while !body.is_empty() {
        let region: Region = take(&mut body)?;
        regions.push(region.is_well_formed(men).then_some(region).ok_or(Fault::Malformed)?);
    }
    Ok(regions)
}
