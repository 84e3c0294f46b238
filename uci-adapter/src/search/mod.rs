//! Drives the core's searches under limits and on threads, with one face for all boards.

mod board;
mod examiner;
mod finding;
mod memory;
mod plane;
mod proof_games;
mod solutions;
mod stipulated;
mod workspace;

use matein_core::{Color, Goal, Query, Verdict};

use crate::error::Error;
use crate::game::{Game, Move};
pub(crate) use board::Closure;
pub(crate) use examiner::{Examiner, Halt, Unfinished};
pub(crate) use finding::{Finding, Supervisor};
pub(crate) use memory::{MAX_MEGABYTES, MAX_THREADS, affordable, allocate};
pub(crate) use plane::Relay;
pub use solutions::Solutions;
pub(crate) use stipulated::Outcome;
pub(crate) use workspace::Workspace;

/// While two questions are open, the second gets one part in so many of nodes and scratch memory.
const SIDELINE_SHARE: usize = 8;

/// Answers questions about one game. `first_moves` are the only ones to consider, if not all.
pub(crate) trait Searcher {
    fn prove(
        &mut self,
        query: Query,
        first_moves: Option<&[Move]>,
        supervisor: &mut dyn Supervisor,
    ) -> Finding;

    /// Works on the queries of both sides, mostly on the first, until one ends in a mate or both
    /// are refuted.
    fn prove_either(
        &mut self,
        queries: [Query; 2],
        first_moves: Option<&[Move]>,
        supervisor: &mut dyn Supervisor,
    ) -> [Finding; 2];

    /// Works on a query whose moves are only a bound, and if `either`, on the other side's too. The
    /// finding is that of the side that mates, or else of the first that may.
    fn seek(
        &mut self,
        query: Query,
        either: bool,
        first_moves: Option<&[Move]>,
        supervisor: &mut dyn Supervisor,
    ) -> Finding {
        if !either {
            return self.prove(query, first_moves, supervisor);
        }
        mating(self.prove_either(both_sides(query), first_moves, supervisor))
    }
}

fn both_sides(query: Query) -> [Query; 2] {
    let mut other = query;
    other.attacker = !query.attacker;
    [query, other]
}

fn mating([first, second]: [Finding; 2]) -> Finding {
    let is_open = matches!(first.verdict, Verdict::None { .. }) && !second.is_exact();
    if second.verdict.mate().is_some() || is_open { second } else { first }
}

/// The question for a mate of any length that a search can hope to prove.
pub(crate) fn open_query(game: &Game, attacker: Color) -> Query {
    Query::least(attacker, if game.as_board().is_some() { 127 } else { 250 })
}

/// Refuses a goal that the search cannot pursue in this game.
pub(crate) fn check_goal(game: &Game, query: Query) -> Result<(), Error> {
    let Goal::Draw { repetition } = query.goal else { return Ok(()) };
    let (board, plane) = (matein_core::board::MAX_REPETITION, matein_core::plane::MAX_REPETITION);
    Err(Error::unsupported(match game {
        Game::Board(_) if repetition > board => {
            format!("a family on the 8×8 board has at most {board} positions")
        }
        Game::Plane(_) if repetition > plane => {
            format!("on the infinite board a family has at most {plane} positions")
        }
        Game::Plane(game) if game.under_paper_rules(query).is_none() => {
            "on the infinite board the \
             goal draw needs the paper's rules, and a rule of infinitechess.org can matter here"
                .to_owned()
        }
        Game::Space(_) => "the goal draw is not supported in more than two dimensions".to_owned(),
        _ => return Ok(()),
    }))
}
