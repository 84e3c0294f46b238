//! Why a position has no kernel, in words.

use core::fmt;

use arrayvec::ArrayVec;

use super::Demand;
use crate::board::retro::captures::fewest_captures;
use crate::board::retro::flaw::{counted, name};
use crate::board::retro::home::unmoved;
use crate::board::retro::{COLORS, RetroPosition};

/// What the pawns need at least, and what there is to meet it. Pairs are by colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::board::retro) struct Shortfall {
    captures: [u8; 2],
    promotions: [u8; 2],
    lost: [u8; 2],
    /// Whether some captures would do if order and ranks did not matter.
    by_ranks: bool,
}

impl Shortfall {
    pub(super) fn new(position: &RetroPosition, demand: &Demand, by_ranks: bool) -> Self {
        let (board, unmoved) = (&position.board, unmoved(&position.board, position.chess960));
        let captures = |color| fewest_captures(board, color, unmoved, &[], 0).unwrap_or(0) as u8;
        Self {
            captures: COLORS.map(captures),
            promotions: demand.sides.map(|side| side.promotions()),
            lost: demand.sides.map(|side| side.lost),
            by_ranks,
        }
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut has_needs = false;
        for color in COLORS {
            let counts = [(self.captures, "capture"), (self.promotions, "promotion")];
            let needs = counts.into_iter().map(|(both, noun)| (both[color as usize].into(), noun));
            let needs: ArrayVec<_, 2> = needs.filter(|&(count, _)| count > 0).collect();
            for (index, &(count, noun)) in needs.iter().enumerate() {
                match index {
                    0 => write!(f, "{}'s pawns need {}", name(color), counted(count, noun)),
                    _ => write!(f, " and {}", counted(count, noun)),
                }?;
            }
            has_needs |= !needs.is_empty();
            f.write_str(if needs.is_empty() { "" } else { ", " })?;
        }
        let [white, black] = self.lost.map(|lost| counted(lost.into(), "piece"));
        write!(
            f,
            "{}with {white} lost by White and {black} by Black, no order of captures has victims \
             on the right {} and lets the pawns past each other",
            if has_needs { "but " } else { "" },
            if self.by_ranks { "squares" } else { "files" }
        )
    }
}
