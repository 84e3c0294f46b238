//! The solution of a problem as problemists read it.

mod finite;
mod grow;

use super::Range;
use crate::game::Move;
pub(crate) use finite::refuse_sliders;
pub(crate) use grow::grow;

/// What a tree leaves out, so that it is fit to print. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cut {
    /// No set play and no tries.
    pub solution_only: bool,
    /// No defence that allows a threat.
    pub brief: bool,
    /// No play after so many moves of the attacker.
    pub depth: Option<u32>,
}

/// The solution of a problem.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tree {
    /// What would win if the defender had to move first.
    pub set_play: Box<[Defence]>,
    /// The first moves that have just one refutation, unless first moves are too many to list.
    pub tries: Option<Box<[Attack]>>,
    /// The first moves that win.
    pub keys: Box<[Attack]>,
    /// The play if the defender is to move.
    pub defences: Box<[Defence]>,
}

impl Tree {
    /// The defences in the solution that have more than one fastest answer, unless play is left out.
    pub fn duals(&self) -> Option<u64> {
        fn after_attacks(all: &[Attack]) -> Option<u64> {
            all.iter().map(|own| after_defences(&own.defences).filter(|_| !own.is_cut)).sum()
        }
        fn after_defences(all: &[Defence]) -> Option<u64> {
            let within =
                |own: &Defence| Some(after_attacks(&own.continuations)? + u64::from(own.is_dual()));
            all.iter().map(within).sum()
        }
        Some(after_attacks(&self.keys)? + after_defences(&self.defences)?)
    }
}

/// A move of the attacker, and the play after it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attack {
    /// The move.
    pub mv: Move,
    /// The moves that the attacker needs with it, itself included. A try has none.
    pub distance: Option<u32>,
    /// The longer slides that share this move's distance, but not always its play.
    pub range: Option<Box<Range>>,
    /// Whether the defender would hold if it could pass.
    pub zugzwang: bool,
    /// Whether play after it is left out, by [`Cut::depth`] or because a limit was reached.
    pub is_cut: bool,
    /// The fastest wins if the defender could pass.
    pub threats: Box<[Attack]>,
    /// Those that hold out longest come first.
    pub defences: Box<[Defence]>,
    /// The one defence against a try.
    pub refutation: Option<Box<Move>>,
}

impl Attack {
    /// The number of moves that these stand for, unless it is infinite.
    pub(crate) fn count(all: &[Self]) -> Option<u128> {
        let count = |own: &Self| own.range.as_ref().map_or(Some(1), |range| range.count());
        all.iter().map(|own| count(own).map(u128::from)).sum()
    }
}

/// A move of the defender that loses.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Defence {
    /// The move.
    pub mv: Move,
    /// The fastest wins. More than one are duals.
    pub continuations: Box<[Attack]>,
}

impl Defence {
    pub(crate) fn is_dual(&self) -> bool {
        Attack::count(&self.continuations).is_none_or(|moves| moves > 1)
    }
}
