//! Every first move that wins.

use matein_core::board::Move;
use matein_core::{Query, plane};
use serde::Serialize;

use super::{Examiner, Unfinished, within};
use crate::geometry::{Board, Game, Plane, Point, Position};

/// A range of no more slides than this is given as single keys.
const LONGEST_LIST: i64 = 8;

/// A first move that wins, or on the plane a range of such slides along one ray.
#[derive(Serialize)]
pub(crate) struct Key {
    /// The move, or the shortest slide of the range, in UCI or ICN form.
    #[serde(rename = "move")]
    pub(crate) text: String,
    /// As people write it.
    #[serde(skip)]
    pub(crate) name: String,
    /// The moves that the attacker needs with it, itself included.
    pub(crate) distance: u32,
    /// In a range: from one destination to the next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) step: Option<Point>,
    /// The last destination of a range that ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) last: Option<Point>,
}

/// The keys of a game that is won, with the attacker to move.
pub(crate) fn on_board(
    game: &Board,
    query: Query,
    examiner: &mut Examiner<'_, '_, Board>,
) -> Result<Vec<Key>, Unfinished> {
    let key = |(mv, distance): (Move, u32)| Key {
        text: mv.uci(false).to_string(),
        name: game.position().name_move(mv),
        distance,
        step: None,
        last: None,
    };
    Ok(winning_moves(game, query, examiner)?.into_iter().map(key).collect())
}

/// The keys of a game that is won, with the attacker to move, the fastest first.
pub(crate) fn on_plane(
    game: &Plane,
    query: Query,
    examiner: &mut Examiner<'_, '_, Plane>,
) -> Result<Vec<Key>, Unfinished> {
    let mut keys = Vec::new();
    for range in examiner.workspace.keys(game, query, examiner.supervisor).map_err(Unfinished)? {
        let plane::Key { first, step: (x, y), last, distance, .. } = range;
        let key = |mv: plane::Move| Key {
            text: mv.to_string(),
            name: game.name_move(mv),
            distance,
            step: None,
            last: None,
        };
        let square = |index| plane::Square::new(first.to.x + index * x, first.to.y + index * y);
        match (0..LONGEST_LIST).find(|&index| Some(square(index)) == last) {
            Some(end) => keys.extend((0..=end).map(|index| {
                let mut mv = first;
                mv.to = square(index);
                key(mv)
            })),
            None => keys.push(Key {
                step: Some((x, y)),
                last: last.map(|at| (at.x, at.y)),
                ..key(first)
            }),
        }
    }
    keys.sort_by_key(|key| key.distance);
    Ok(keys)
}

/// The attacker's moves that win within the query, each with its distance, the fastest first.
pub(super) fn winning_moves(
    game: &Board,
    query: Query,
    examiner: &mut Examiner<'_, '_, Board>,
) -> Result<Vec<(Move, u32)>, Unfinished> {
    let Some(left) = query.moves.checked_sub(1) else { return Ok(Vec::new()) };
    let mut winning = Vec::new();
    for mv in sorted_moves(game) {
        let distance = examiner.distance(&game.followed_by(mv), within(query, left))?;
        winning.extend(distance.map(|distance| (mv, distance + 1)));
    }
    winning.sort_by_key(|&(_, distance)| distance);
    Ok(winning)
}

/// The legal moves in ASCII order, so that the output does not depend on the generator.
pub(super) fn sorted_moves(game: &Board) -> Vec<Move> {
    let mut moves: Vec<_> = game.position().legal_moves().collect();
    moves.sort_by_cached_key(|mv| mv.uci(false).to_string());
    moves
}
