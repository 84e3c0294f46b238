//! The search: each node returns its value and leaves a guard within which that value holds.
//!
//! A guard speaks only of positions in which the men stand on distinct squares and the side that
//! is not to move is not in check. `docs/infinite.md` has the argument.
//!
//! | Module | Job |
//! | --- | --- |
//! | `root`, `memory` | What `solve` asks of a search, and lends it |
//! | `exact` | The search of a node. It decides every question alone. |
//! | `deep` | Bounds and a finder that only make it faster |
//! | `goals` | Stalemate, draws and keys |
//! | `board`, `cache`, `cover` | The sample position, stored values, and the king's 3×3 |
//! | `survey` | Guards for those who write proofs |
//! | `audit` | Tests of the guards |

#[cfg(any(test, fuzzing))]
pub(super) mod audit;
mod board;
mod cache;
mod cover;
#[cfg(feature = "deep")]
mod deep;
mod exact;
#[cfg(feature = "goals")]
mod goals;
mod memory;
mod root;
#[cfg(feature = "survey")]
mod survey;

use board::{Board, Side, Step};
use cache::Cache;
#[cfg(feature = "chase")]
pub(super) use cache::Kept;
#[cfg(feature = "deep")]
use deep::Deep;
#[cfg(feature = "deep")]
pub(super) use deep::{Seat, WIDTHS, abstraction};
use exact::Hopes;
#[cfg(feature = "goals")]
pub use goals::{Key, MAX_REPETITION};
pub(super) use memory::{Lent, deepest};
pub use memory::{MAX_MOVES, slots_needed};
#[cfg(feature = "survey")]
pub use survey::{Condition, Stand, Surveyor};

use super::geometry::Vector;
use super::guard::{Guards, Overflow, Pending};
use super::{Monitor, Position};
use crate::{Goal, Reason};

/// Why a node stops looking at moves.
enum Exit {
    /// This move reaches the mover's aim. The child's guard is on top of the opponent's stack.
    Success,
    Halt(Reason),
}

impl From<Overflow> for Exit {
    fn from(_: Overflow) -> Self {
        Self::Halt(Reason::Capacity)
    }
}

/// `Ok` if the moves that were looked at all fail.
type Failure = Result<(), Exit>;

/// Stands in for the search of the position that a step has led to, guard and all.
type Judge<'j> = &'j dyn Fn(&mut Search, Step) -> Result<bool, Reason>;

/// A position whose moves are being searched.
struct Node<'j> {
    /// The moves that the attacker has left.
    moves: u32,
    /// Which moves count. Only a root is restricted.
    only: Option<root::Restriction>,
    /// A legal move: after [`Exit::Success`], the one that succeeded.
    legal: Option<Step>,
    judge: Option<Judge<'j>>,
}

impl Node<'_> {
    const fn new(moves: u32) -> Self {
        Self { moves, only: None, legal: None, judge: None }
    }
}

/// The rules that skip moves, so that tests can compare verdicts without them.
#[cfg(test)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Disabled {
    last_move: bool,
    evasions: bool,
    one_man: bool,
}

pub(super) struct Search<'a> {
    root: &'a Position,
    board: Board,
    /// For each side, the guards of the nodes at which it is to move.
    guards: [Guards<'a>; 2],
    pending: Pending<'a>,
    goal: Goal,
    #[cfg(feature = "deep")]
    deep: Deep<'a>,
    cache: Cache<'a>,
    hopes: Hopes,
    /// The man and the square of the mate that ended the latest search of a last move.
    last_mate: Option<(usize, Vector)>,
    monitor: &'a mut dyn Monitor,
    pub nodes: u64,
    /// The node count at which optional work is given up.
    budget: u64,
    #[cfg(test)]
    disabled: Disabled,
}

impl<'a> Search<'a> {
    /// The guard of the node being searched, and the guard of its child.
    fn guards(&mut self) -> (&mut Guards<'a>, &mut Guards<'a>, &Board) {
        let [attacker, defender] = &mut self.guards;
        match self.board.turn {
            Side::Attacker => (attacker, defender, &self.board),
            Side::Defender => (defender, attacker, &self.board),
        }
    }

    pub(super) fn is_mating(&self) -> bool {
        self.goal == Goal::Mate
    }

    fn count_node(&mut self) -> Result<(), Reason> {
        count_node(&mut self.nodes, &mut self.budget, self.monitor)
    }
}

/// A monitor that ends the search sets the budget to 0.
fn count_node(nodes: &mut u64, budget: &mut u64, monitor: &mut dyn Monitor) -> Result<(), Reason> {
    if *nodes >= *budget {
        return Err(Reason::Nodes);
    }
    if let Some(reason) = monitor.poll(*nodes) {
        *budget = 0;
        return Err(reason);
    }
    *nodes += 1;
    Ok(())
}
