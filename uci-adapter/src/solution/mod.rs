//! What can be added to a verdict: all keys, the merit of a stated key, and the solution tree.

mod keys;
mod merit;
mod range;
mod tree;

use matein_core::Query;

pub use crate::search::Solutions;
pub use keys::Key;
pub(crate) use keys::keys;
pub use merit::Merit;
pub(crate) use merit::rate;
pub use range::{Coordinates, Range};
pub use tree::{Attack, Cut, Defence, Tree};
pub(crate) use tree::{grow, refuse_sliders};

/// The question for the least distance to the same goal within other `moves`.
fn within(query: Query, moves: u32) -> Query {
    Query::least(query.attacker, moves).with_goal(query.goal)
}
