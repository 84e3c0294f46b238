//! How good a stated key is.

use matein_core::Query;

use crate::game::{Game, Move};
use crate::search::{Examiner, Unfinished};

/// A first move of a game that is won, beside the best one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Merit {
    /// It mates as fast as any, or holds out as long.
    Best,
    /// It mates within the moves that are allowed, but another is faster.
    Slower,
    /// Neither.
    Wrong,
}

/// Rates a legal `key`. `won` has the least distance, and a key may take up to `allowed` moves.
pub(crate) fn rate(
    game: &Game,
    key: Move,
    won: Query,
    allowed: u32,
    examiner: &mut Examiner<'_>,
) -> Result<Merit, Unfinished> {
    let mut mates_within = |moves| {
        let finding = examiner.decide_among(game, Query::any(won.attacker, moves), Some(&[key]))?;
        Ok(finding.verdict.mate().is_some())
    };
    Ok(if game.side_to_move() != won.attacker {
        if mates_within(won.moves.saturating_sub(1))? { Merit::Wrong } else { Merit::Best }
    } else if mates_within(won.moves)? {
        Merit::Best
    } else if allowed > won.moves && mates_within(allowed)? {
        Merit::Slower
    } else {
        Merit::Wrong
    })
}
