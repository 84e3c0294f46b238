//! Proof games: every game of an exact length from the initial position to a diagram.
//!
//! A *strategy* tells where each man ends, who castles, and perhaps where some men are captured.
//! Every game follows exactly one, and each that fits the moves is played out. `docs/legality.md`
//! has the method.
//!
//! ```
//! use matein_core::Slot;
//! use matein_core::board::proof_games;
//!
//! let diagram = "rnbqkbnr/pp3ppp/2p1p3/8/4P3/8/PPPP1PPP/RNBQK1NR w - -".parse()?;
//! let (mut memory, mut games) = ([Slot::EMPTY; 4096], 0);
//! let mut found = |_game: &[_]| {
//!     games += 1;
//!     None
//! };
//! proof_games::solve(&diagram, 8, &mut memory, &mut |_| None, &mut found).unwrap();
//! assert_eq!(games, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod army;
mod chart;
mod ground;
mod knots;
mod notes;
mod outlook;
mod play;
mod route;
mod solo;
mod strategy;

use arrayvec::ArrayVec;

use super::{Move, Position};
use crate::{Monitor, Reason, Slot};
use chart::{Chart, Start};
use notes::Notes;
use play::{Halt, Play};
use strategy::Strategy;

/// The longest game that is sought. The search recurses twice for each ply.
pub const MAX_PLIES: u32 = 200;

/// The nodes for which a strategy with no named capture is tried, before one is named.
const TRIAL_NODES: u64 = 2000;

/// Gives `found` every game of exactly `plies` that ends with the men of `diagram` on their squares.
/// Nothing else of the diagram counts, and no game is drawn by rule.
///
/// `memory` may hold anything, and any amount will do. The monitor is polled at the end too.
///
/// # Errors
/// The reason that the monitor or `found` gives, or [`Reason::Capacity`] beyond [`MAX_PLIES`].
pub fn solve(
    diagram: &Position,
    plies: u32,
    memory: &mut [Slot],
    monitor: &mut dyn Monitor<Move>,
    found: &mut dyn FnMut(&[Move]) -> Option<Reason>,
) -> Result<(), Reason> {
    let plies = Some(plies).filter(|&plies| plies <= MAX_PLIES).ok_or(Reason::Capacity)? as u8;
    let (mut tally, mut notes) =
        (Tally { monitor, found, nodes: 0, next_poll: 0 }, Notes::new(memory));
    Strategy::each(&diagram.board, plies, &mut |strategy| offer(strategy, &mut notes, &mut tally))?;
    // The work is done, whatever the monitor says.
    _ = tally.monitor.poll(tally.nodes);
    Ok(())
}

/// The caller's side of a search.
struct Tally<'a> {
    monitor: &'a mut dyn Monitor<Move>,
    found: &'a mut dyn FnMut(&[Move]) -> Option<Reason>,
    nodes: u64,
    next_poll: u64,
}

impl Tally<'_> {
    /// Counts a node, and returns the count.
    fn visit(&mut self) -> Result<u64, Reason> {
        if self.nodes >= self.next_poll {
            self.monitor.poll(self.nodes).map_or(Ok(()), Err)?;
            self.next_poll = self.nodes.saturating_add(self.monitor.stride(self.nodes));
        }
        self.nodes += 1;
        Ok(self.nodes)
    }
}

/// Plays a strategy out. If that takes long, it is split by where and by whom a victim is captured.
fn offer(
    strategy: Option<&Strategy>,
    notes: &mut Notes<'_>,
    tally: &mut Tally<'_>,
) -> Result<(), Reason> {
    let nodes = tally.visit()?;
    let Some(strategy) = strategy else { return Ok(()) };
    let Some(mut start) = Start::new(strategy) else { return Ok(()) };
    let victim = strategy.next_victim();
    let last_node = victim.map(|_| nodes + (TRIAL_NODES << (4 * strategy.stops)));
    let mut knots = Default::default();
    let result = loop {
        let chart = Chart::new(strategy, start);
        notes.clear();
        let mut play = Play {
            chart: &chart,
            notes,
            knots: &mut knots,
            tally,
            last_node,
            line: ArrayVec::new(),
        };
        match play.survey() {
            Ok(Some(next)) if next.ground.walls != start.ground.walls => start = next,
            Ok(Some(_)) => {
                // A trial reports nothing, as the parts of a split would report the same again.
                let result = play.all();
                let is_repeated = matches!(result, Ok(true)) && play.last_node.take().is_some();
                break if is_repeated { play.all() } else { result };
            }
            other => break other.map(|_| false),
        }
    };
    match (result, victim) {
        (Err(Halt::Stopped(reason)), _) => Err(reason),
        (Err(Halt::Spent), Some(victim)) => {
            let spare = start.armies.map(|army| army.spare);
            strategy.split(victim, &start.ground, spare, &mut |next| offer(next, notes, tally))
        }
        _ => Ok(()),
    }
}
