//! What goes with a verdict: every key, and the family in which a draw ends.

use super::search::{Key, Lent, Search, deepest};
use super::{Monitor, Position};
use crate::{Color, Goal, Query, Reason, Slot};

/// Reports every first move with which the attacker reaches its goal within `query.moves`, once.
/// There is none unless the attacker is to move. `memory` serves as in [`solve`](super::solve).
///
/// ```
/// use matein_core::{Color, Query, Slot, plane};
///
/// let position = "w k0,0|R-1,5|R1,6|B0,8|R0,20".parse()?;
/// let (query, mut keys) = (Query::least(Color::White, 1), Vec::new());
/// let mut memory = [Slot::EMPTY; 1024];
/// plane::keys(&position, query, &mut memory, &mut |_| None, &mut |key| keys.push(key)).unwrap();
/// // Any move of the bishop discovers mate.
/// assert_eq!(keys[0].first.to_string(), "0,8>1,9");
/// assert_eq!((keys[0].step, keys[0].last), ((1, 1), None));
/// # Ok::<(), plane::IcnError>(())
/// ```
///
/// # Errors
/// If the search ends early. The keys reported until then are right, but not all.
pub fn keys(
    position: &Position,
    query: Query,
    memory: &mut [Slot],
    monitor: &mut dyn Monitor,
    report: &mut dyn FnMut(Key),
) -> Result<(), Reason> {
    if position.side_to_move() != query.attacker {
        return Ok(());
    }
    good_moves(position, query, memory.into(), monitor, report)
}

/// The keys, or the defender's moves that prevent the mate.
pub(super) fn good_moves(
    position: &Position,
    query: Query,
    memory: Lent<'_>,
    monitor: &mut dyn Monitor,
    report: &mut dyn FnMut(Key),
) -> Result<(), Reason> {
    let Query { attacker, moves, goal, .. } = query;
    let (attacks, has_no_target) = (
        position.side_to_move() == attacker,
        goal == Goal::Mate && position.king(!attacker).is_none(),
    );
    if position.winner().is_some()
        || position.is_drawn()
        || attacks && (moves == 0 || has_no_target)
    {
        return Ok(());
    } else if !attacks && (has_no_target || goal != Goal::Mate) {
        return Err(Reason::Capacity);
    }
    let is_cramped = position.can_leave_range() || position.exceeds_search_range();
    if moves > deepest(memory.slots) || position.history.is_incomplete() || is_cramped {
        return Err(Reason::Capacity);
    }
    let plain;
    let position = if let Goal::Draw { .. } = goal {
        plain = position.under_paper_rules(query).ok_or(Reason::Capacity)?;
        &plain
    } else {
        position
    };
    let mut search = Search::new(position, query, memory, monitor);
    search.set_up(position, attacker);
    for mv in position.notable_moves().filter(|&mv| !position.is_quiet_slide(mv)) {
        if let Some(distance) = search.distance_with(mv, moves)? {
            report(Key { first: mv, step: (0, 0), last: Some(mv.to), distance });
        }
    }
    search.sliding_keys(moves, report)
}

/// Whether `position` belongs to a family of at most `repetition` positions, in which `attacker`
/// can keep the play for ever. If so, it reports the members of one, `position` first.
///
/// # Errors
/// If the search ends early. A rule of the site that can matter gives [`Reason::Capacity`].
pub fn family(
    position: &Position,
    attacker: Color,
    repetition: u32,
    memory: &mut [Slot],
    monitor: &mut dyn Monitor,
    report: &mut dyn FnMut(Position),
) -> Result<bool, Reason> {
    if position.winner().is_some() {
        return Ok(false);
    }
    if position.exceeds_search_range() {
        return Err(Reason::Capacity);
    }
    let query = Query::least(attacker, 0).with_goal(Goal::Draw { repetition });
    // A family is a set of positions, whatever led to them.
    let mut position = position.clone();
    position.history.clear();
    position.project(query);
    let mut search = Search::new(&position, query, memory, monitor);
    search.set_up(&position, attacker);
    search.list_family(repetition, report)
}
