//! The decision of mate-in-n, by deepening one move at a time, and the keys that go with it.

use arrayvec::ArrayVec;

use super::search::{Key, MAX_MOVES, Root, Search, deepest};
use super::{Move, Position};
use crate::{Goal, Monitor, Query, Reason, Slot, Verdict};

/// The line to a stalemate may both start and end with a move of the defender.
type Line = ArrayVec<Move, { 2 * MAX_MOVES as usize + 1 }>;

/// What [`solve`] has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    verdict: Verdict,
    nodes: u64,
    line: Line,
}

impl Solution {
    /// What is proven.
    pub const fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The number of legal positions that were entered, with those found in the cache.
    pub const fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The best play that goes with the verdict.
    ///
    /// - For a win, the whole line to the goal: the attacker gets there fastest and the defender holds
    ///   out longest. It is empty if the position is in the goal.
    /// - Otherwise, if the defender is to move and has a legal move, one move after which there is
    ///   still no win within the moves that the verdict refutes.
    /// - Otherwise empty.
    pub fn line(&self) -> &[Move] {
        &self.line
    }
}

/// Decides whether `query.attacker` can force mate or stalemate within `query.moves`. A win always
/// has the least number of moves. The goal draw is not implemented, and gives [`Reason::Capacity`].
///
/// If `root_moves` holds any legal move, the side to move may start only with those, and the verdict
/// is about that game. [`Position::notable_moves`] offers a finite list.
///
/// `memory` holds the cache and all guards. It may hold anything on entry and is left with
/// unspecified contents. A search goes as deep as [`slots_needed`](super::slots_needed) says, and
/// past that the verdict is [`Reason::Capacity`]. This also bounds the stack, as
/// `docs/dimensions.md` details.
pub fn solve(
    position: &Position,
    query: Query,
    root_moves: &[Move],
    memory: &mut [Slot],
    monitor: &mut dyn Monitor<Move>,
) -> Solution {
    let Query { attacker, moves, goal, .. } = query;
    let unknown = |refuted| Verdict::Unknown { attacker, refuted, reason: Reason::Capacity };
    let (mut line, mut nodes, winner) = (Line::new(), 0, position.winner());
    let restricted = root_moves.iter().copied().find(|&mv| position.is_legal(mv));
    let verdict = match restricted.or_else(|| position.notable_moves().next()) {
        _ if winner == Some(attacker) => Verdict::Win { attacker, moves: 0 },
        _ if matches!(goal, Goal::Draw { .. }) => unknown(None),
        None if position.can_leave_range() && (goal, moves) != (Goal::Mate, 0) => {
            unknown((goal == Goal::Mate).then_some(0))
        }
        None if goal == Goal::Stalemate && winner.is_none() => Verdict::Win { attacker, moves: 0 },
        None => Verdict::None { attacker, moves },
        Some(first) => {
            line.extend((position.side_to_move() != attacker).then_some(first));
            let (root_moves, deepest) = (restricted.map(|_| root_moves), deepest(memory));
            with_search(position, query, memory, monitor, &mut |search| {
                let mut deepening =
                    Deepening { search, position, root_moves, query, refuted: None };
                let verdict = deepening.run(deepest, &mut line).unwrap_or_else(|reason| {
                    Verdict::Unknown { attacker, refuted: deepening.refuted, reason }
                });
                nodes = search.nodes();
                verdict
            })
        }
    };
    Solution { verdict, nodes, line }
}

/// Reports every first move with which the attacker reaches its goal within `query.moves`, once.
/// There is none unless the attacker is to move. `memory` serves as in [`solve`].
///
/// # Errors
/// If the search ends early. The keys reported until then are right, but not all.
pub fn keys(
    position: &Position,
    query: Query,
    memory: &mut [Slot],
    monitor: &mut dyn Monitor<Move>,
    report: &mut dyn FnMut(Key),
) -> Result<(), Reason> {
    let Query { attacker, moves, goal, .. } = query;
    if position.side_to_move() != attacker || moves == 0 || position.winner().is_some() {
        return Ok(());
    }
    let is_too_deep = moves > deepest(memory);
    if matches!(goal, Goal::Draw { .. }) || position.can_leave_range() {
        return Err(Reason::Capacity);
    }
    let is_quiet_slide = |mv: &Move| {
        position.piece_at(mv.from).is_some_and(|piece| piece.role.is_slider())
            && position.piece_at(mv.to).is_none()
    };
    with_search(position, query, memory, monitor, &mut |search| {
        if search.is_futile(moves) {
            return Ok(());
        }
        if is_too_deep {
            return Err(Reason::Capacity);
        }
        for mv in position.notable_moves().filter(|mv| !is_quiet_slide(mv)) {
            for distance in 1..=moves {
                if search.is_good(mv, distance)? {
                    report(Key::single(mv, distance));
                    break;
                }
            }
        }
        search.sliding_keys(moves, report)
    })
}

/// Lends `work` the search for the position's number of dimensions.
fn with_search<T>(
    position: &Position,
    query: Query,
    memory: &mut [Slot],
    monitor: &mut dyn Monitor<Move>,
    work: &mut dyn FnMut(&mut dyn Root) -> T,
) -> T {
    match position.dimensions() {
        2 => work(&mut Search::<2>::new(position, query, memory, monitor)),
        3 => work(&mut Search::<3>::new(position, query, memory, monitor)),
        _ => work(&mut Search::<4>::new(position, query, memory, monitor)),
    }
}

/// The search of a position in which the side to move has a legal move.
struct Deepening<'a> {
    search: &'a mut dyn Root,
    position: &'a Position,
    root_moves: Option<&'a [Move]>,
    query: Query,
    refuted: Option<u32>,
}

impl Deepening<'_> {
    /// `line` holds the defender's best move so far, if the defender is to move.
    fn run(&mut self, deepest: u32, line: &mut Line) -> Result<Verdict, Reason> {
        let Query { attacker, moves: limit, goal, .. } = self.query;
        let attacking = self.position.side_to_move() == attacker;
        if self.search.is_futile(limit) {
            return Ok(Verdict::None { attacker, moves: limit });
        }
        for moves in 0..=limit {
            if moves > deepest {
                return Err(Reason::Capacity);
            }
            // With no move left, only a defender that has to stalemate the attacker has lost.
            if moves > 0 || !attacking && goal == Goal::Stalemate {
                match (self.good_move(moves)?, attacking) {
                    (Some(defence), false) => line[0] = defence,
                    (None, true) => {}
                    (key, _) => {
                        line.extend(key);
                        let completed = self.complete(moves, line);
                        completed.inspect_err(|_| line.truncate(usize::from(!attacking)))?;
                        return Ok(Verdict::Win { attacker, moves });
                    }
                }
            }
            self.refuted = Some(moves);
            self.search.report_refuted(moves);
        }
        Ok(Verdict::None { attacker, moves: limit })
    }

    fn good_move(&mut self, moves: u32) -> Result<Option<Move>, Reason> {
        let Some(root_moves) = self.root_moves else { return self.search.good_move(moves) };
        for &mv in root_moves.iter().filter(|&&mv| self.position.is_legal(mv)) {
            if self.search.is_good(mv, moves)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// Plays out a win in exactly `moves`, whose first move is in `line`.
    ///
    /// A good move for the attacker wins in the moves left, and one for the defender refutes one
    /// move fewer. Since the value is exact, there always is one and it is optimal.
    #[inline(never)]
    fn complete(&mut self, mut moves: u32, line: &mut Line) -> Result<(), Reason> {
        let mut position = self.position.clone();
        while let Some(&mv) = line.last() {
            let was_attack = position.side_to_move() == self.query.attacker;
            position.play(mv).or(Err(Reason::Capacity))?;
            self.search.play(mv);
            moves -= u32::from(was_attack);
            if moves == 0 {
                // Any move that the defender still has stalemates the attacker.
                line.extend(position.notable_moves().next());
                break;
            }
            let next = self.search.good_move(moves - u32::from(was_attack))?;
            line.push(next.ok_or(Reason::Capacity)?);
        }
        Ok(())
    }
}
