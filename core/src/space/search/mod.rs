//! The search on K axes: each node returns its value and leaves a guard within which that value holds.
//!
//! A guard speaks only of positions in which the men stand on distinct squares and the side that
//! is not to move is not in check. Guards, their facts and the sweep are the plane's.
//! `docs/infinite.md` has the argument, and `docs/dimensions.md` what differs here.
//!
//! | Module | Job |
//! | --- | --- |
//! | `root`, `keys` | What `solve` asks of a search |
//! | `node`, `moves`, `facts` | The search of a node. It decides every question alone. |
//! | `evasions`, `last_move`, `material` | Rules that skip moves |
//! | `order` | Which moves come first |
//! | `board`, `cache`, `zone` | The sample position, stored values, and the squares round the king |
//! | `audit` | Tests of the guards |

#[cfg(any(test, fuzzing))]
pub(super) mod audit;
mod board;
mod cache;
mod evasions;
mod facts;
mod keys;
mod last_move;
mod material;
mod moves;
mod node;
mod order;
mod root;
mod zone;

use board::{Board, Side, Step};
use cache::Cache;
pub use keys::Key;
use material::Coverage;
pub(super) use root::Root;

use super::vector::Vector;
use super::{Move, Position};
use crate::plane::guard::{Overflow, Pending, stack};
use crate::{Goal, Monitor, Query, Reason, Slot};

type Guards<'a, const K: usize> = stack::Guards<'a, Vector<K>>;
type Point<const K: usize> = stack::Point<Vector<K>>;

/// The deepest that any search goes, in moves of the attacker.
pub const MAX_MOVES: u32 = 250;

/// The slots that have to be lent for each move of depth.
const SLOTS_PER_MOVE: usize = 512;

/// The fewest slots with which [`solve`](super::solve) goes `moves` deep: 16 KiB a move, up to
/// [`MAX_MOVES`]. More make it faster.
pub const fn slots_needed(moves: u32) -> usize {
    SLOTS_PER_MOVE * if moves < MAX_MOVES { moves } else { MAX_MOVES } as usize
}

/// The moves that a search in this memory can go deep.
pub(super) fn deepest(memory: &[Slot]) -> u32 {
    (memory.len() / SLOTS_PER_MOVE).min(MAX_MOVES as usize) as u32
}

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

/// A position whose moves are being searched.
struct Node<const K: usize> {
    /// The moves that the attacker has left.
    moves: u32,
    /// A legal move: after [`Exit::Success`], the one that succeeded.
    legal: Option<Step<K>>,
}

impl<const K: usize> Node<K> {
    const fn new(moves: u32) -> Self {
        Self { moves, legal: None }
    }
}

/// The rules that skip moves. Only tests turn them off, to compare verdicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Shortcuts {
    evasions: bool,
    last_move: bool,
    material: bool,
    always_moves: bool,
}

pub(super) struct Search<'a, const K: usize> {
    board: Board<K>,
    /// For each side, the guards of the nodes at which it is to move.
    guards: [Guards<'a, K>; 2],
    pending: Pending<'a>,
    cache: Cache<'a>,
    coverage: Coverage,
    /// Whether the goal is mate, or else stalemate.
    is_mating: bool,
    shortcuts: Shortcuts,
    monitor: &'a mut dyn Monitor<Move>,
    nodes: u64,
}

impl<'a, const K: usize> Search<'a, K> {
    /// The side that is not to move must not be in check.
    pub(super) fn new(
        root: &Position,
        query: Query,
        memory: &'a mut [Slot],
        monitor: &'a mut dyn Monitor<Move>,
    ) -> Self {
        let share = (memory.len() / 10).min(1 << 15);
        let (guards, rest) = memory.split_at_mut(4 * share);
        let (attacker, defender) = guards.split_at_mut(2 * share);
        let (pending, cache) = rest.split_at_mut(share);
        let board = Board::new(root, query.attacker);
        Self {
            coverage: Coverage::of(&board),
            board,
            guards: [Guards::new(attacker), Guards::new(defender)],
            pending: Pending::new(pending),
            cache: Cache::new(cache),
            is_mating: query.goal == Goal::Mate,
            shortcuts: Shortcuts {
                evasions: true,
                last_move: true,
                material: true,
                always_moves: true,
            },
            monitor,
            nodes: 0,
        }
    }

    /// The guard of the node being searched, and the guard of its child.
    fn guards(&mut self) -> (&mut Guards<'a, K>, &mut Guards<'a, K>, &Board<K>) {
        let [attacker, defender] = &mut self.guards;
        let (own, other) = if self.board.turn == Side::Attacker {
            (attacker, defender)
        } else {
            (defender, attacker)
        };
        (own, other, &self.board)
    }

    fn count_node(&mut self) -> Result<(), Reason> {
        self.monitor.poll(self.nodes).map_or(Ok(()), Err)?;
        self.nodes += 1;
        Ok(())
    }
}
