//! Every first move that wins.

use matein_core::{Query, board, plane};
use serde::Serialize;

use super::range::Range;
use super::{Examiner, Unfinished, within};
use crate::geometry::{Board, Game, Plane, Position};

/// A range of no more slides than this is given as single moves.
const LONGEST_LIST: u64 = 8;

/// A move that wins, or on the plane a range of such slides along one ray.
#[derive(Clone, Copy)]
pub(crate) struct Win<M> {
    /// The move, or the shortest slide of the range.
    pub(super) mv: M,
    /// The moves that the attacker needs with it, itself included.
    pub(super) distance: u32,
    pub(super) range: Option<Range>,
}

/// A first move that wins, as it is shown.
#[derive(Serialize)]
pub(crate) struct Key {
    /// In UCI or ICN form.
    #[serde(rename = "move")]
    pub(super) text: String,
    /// As people write it.
    #[serde(skip)]
    pub(super) name: String,
    pub(super) distance: u32,
    #[serde(flatten)]
    pub(super) range: Option<Range>,
}

impl Key {
    pub(super) fn new<P: Position>(
        position: &P,
        Win { mv, distance, range }: Win<P::Move>,
    ) -> Self {
        Self { text: P::write_move(mv, false), name: position.name_move(mv), distance, range }
    }
}

pub(super) fn on_board(
    game: &Board,
    query: Query,
    examiner: &mut Examiner<'_, '_, Board>,
) -> Result<Vec<Win<board::Move>>, Unfinished> {
    let Some(left) = query.moves.checked_sub(1) else { return Ok(Vec::new()) };
    let mut wins = Vec::new();
    for mv in sorted_moves(game).unwrap_or_default() {
        let distance = examiner.distance(&game.followed_by(mv), within(query, left))?;
        wins.extend(distance.map(|distance| Win { mv, distance: distance + 1, range: None }));
    }
    wins.sort_by_key(|win| win.distance);
    Ok(wins)
}

pub(super) fn on_plane(
    game: &Plane,
    query: Query,
    examiner: &mut Examiner<'_, '_, Plane>,
) -> Result<Vec<Win<plane::Move>>, Unfinished> {
    let mut wins = Vec::new();
    for key in examiner.workspace.keys(game, query, examiner.supervisor).map_err(Unfinished)? {
        let plane::Key { first, step: (x, y), distance, .. } = key;
        let range = Range::of(key);
        let slide = |index: u64| {
            let (mut mv, index) = (first, index as i64);
            mv.to = plane::Square::new(first.to.x + index * x, first.to.y + index * y);
            Win { mv, distance, range: None }
        };
        // Before a far border, the last slides may end where no move can be played.
        let is_short = |&count: &u64| count <= LONGEST_LIST && game.is_legal(slide(count - 1).mv);
        match range.and_then(Range::count).filter(is_short) {
            Some(count) => wins.extend((0..count).map(slide)),
            None => wins.push(Win { mv: first, distance, range }),
        }
    }
    wins.sort_by_key(|win| win.distance);
    Ok(wins)
}

/// The legal moves in ASCII order, so that the output does not depend on the generator, or `None`
/// if they are too many to list.
pub(super) fn sorted_moves<G: Game>(game: &G) -> Option<Vec<G::Move>> {
    let mut moves = game.position().legal_moves()?;
    moves.sort_by_cached_key(|&mv| G::Position::write_move(mv, false));
    Some(moves)
}
