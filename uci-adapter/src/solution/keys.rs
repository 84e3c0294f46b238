//! Every first move that wins.

use matein_core::{Query, plane};

use super::{Range, within};
use crate::game::{Game, Move, Plane};
use crate::search::{Examiner, Unfinished};

/// A range of no more slides than this is given as single moves.
const LONGEST_LIST: u64 = 8;

/// A first move that wins, or on the plane a range of such slides along one ray.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Key {
    /// The move, or the shortest slide of the range.
    pub mv: Move,
    /// The moves that the attacker needs with it, itself included.
    pub distance: u32,
    /// The further slides.
    pub range: Option<Range>,
}

/// The moves that win within the query, the fastest first. The attacker is to move.
pub(crate) fn keys(
    game: &Game,
    query: Query,
    examiner: &mut Examiner<'_>,
) -> Result<Vec<Key>, Unfinished> {
    let mut keys = match game {
        Game::Board(_) => one_by_one(game, query, examiner)?,
        Game::Plane(game) => on_plane(game, query, examiner)?,
    };
    keys.sort_by_key(|key| key.distance);
    Ok(keys)
}

fn one_by_one(
    game: &Game,
    query: Query,
    examiner: &mut Examiner<'_>,
) -> Result<Vec<Key>, Unfinished> {
    let Some(left) = query.moves.checked_sub(1) else { return Ok(Vec::new()) };
    let mut keys = Vec::new();
    for mv in game.sorted_moves().unwrap_or_default() {
        let distance = examiner.distance(&game.followed_by(mv), within(query, left))?;
        keys.extend(distance.map(|distance| Key { mv, distance: distance + 1, range: None }));
    }
    Ok(keys)
}

fn on_plane(
    game: &Plane,
    query: Query,
    examiner: &mut Examiner<'_>,
) -> Result<Vec<Key>, Unfinished> {
    let mut keys = Vec::new();
    for key in examiner.plane_keys(game, query)? {
        let plane::Key { first, step: (x, y), distance, .. } = key;
        let range = Range::of(key);
        let slide = |index: u64| {
            let (mut mv, index) = (first, index as i64);
            mv.to = plane::Square::new(first.to.x + index * x, first.to.y + index * y);
            mv
        };
        let single = |index| Key { mv: slide(index).into(), distance, range: None };
        // Before a far border, the last slides may end where no move can be played.
        let is_short = |&count: &u64| count <= LONGEST_LIST && game.is_legal(slide(count - 1));
        match range.and_then(Range::count).filter(is_short) {
            Some(count) => keys.extend((0..count).map(single)),
            None => keys.push(Key { mv: first.into(), distance, range }),
        }
    }
    Ok(keys)
}
