//! Every first move that wins.

use matein_core::{Query, space};

use super::{Range, within};
use crate::game::{Game, Move};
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

/// The moves that win within the query, the fastest first. If the defender is to move, which it
/// may be only on the plane, those that hold.
pub(crate) fn keys(
    game: &Game,
    query: Query,
    examiner: &mut Examiner<'_>,
) -> Result<Vec<Key>, Unfinished> {
    let mut keys = match game {
        Game::Board(_) => one_by_one(game, query, examiner)?,
        Game::Plane(_) | Game::Space(_) => in_ranges(game, query, examiner)?,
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

fn in_ranges(
    game: &Game,
    query: Query,
    examiner: &mut Examiner<'_>,
) -> Result<Vec<Key>, Unfinished> {
    let mut found = Vec::new();
    examiner.sweep(
        |memory, relay| match game {
            Game::Plane(position) => memory.good_moves(position, query, relay, &mut |key| {
                found.push(Key {
                    mv: key.first.into(),
                    distance: key.distance,
                    range: Range::on_plane(key),
                });
            }),
            Game::Space(position) => {
                space::keys(position, query, memory.slots(), relay, &mut |key| {
                    found.push(Key {
                        mv: key.first.into(),
                        distance: key.distance,
                        range: Range::in_space(key),
                    });
                })
            }
            Game::Board(_) => Ok(()),
        },
        query,
    )?;
    Ok(found.into_iter().flat_map(|key| singles(game, key).unwrap_or_else(|| vec![key])).collect())
}

/// The slides of a short range. Before a far border, the last may end where no move can be played.
fn singles(game: &Game, key: Key) -> Option<Vec<Key>> {
    let (range, count) =
        key.range.zip(key.range?.count().filter(|&count| count <= LONGEST_LIST))?;
    let single = |index| {
        let mv = key.mv.redirected(range.nth(index).as_slice()).filter(|&mv| game.is_legal(mv))?;
        Some(Key { mv, range: None, ..key })
    };
    (0..count).map(single).collect()
}
