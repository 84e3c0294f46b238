//! The decision of mate-in-n, by deepening one move at a time.

#[cfg(feature = "deep")]
mod hunt;
#[cfg(feature = "deep")]
pub(super) mod team;

use arrayvec::ArrayVec;

#[cfg(feature = "deep")]
use super::search::Seat;
use super::search::{Lent, MAX_MOVES, Search, deepest};
use super::{Monitor, Move, Position};
use crate::{Goal, Query, Reason, Slot, Verdict};

/// What [`solve`] has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Solution {
    verdict: Verdict,
    nodes: u64,
    #[cfg_attr(feature = "serde", serde(serialize_with = "crate::serde_text::list"))]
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
    /// - For a win, the whole line to checkmate: the attacker mates fastest and the defender holds
    ///   out longest. It is empty for a win in 0.
    ///   For [`Verdict::WinWithin`] both play best against each other with the attacker restricted.
    ///   With another goal, it ends at the first position in the goal.
    /// - Otherwise, if the defender is to move and has a legal move, one move after which there is
    ///   still no mate within the moves that the verdict refutes.
    /// - Otherwise empty.
    pub fn line(&self) -> &[Move] {
        &self.line
    }
}

/// Decides whether `query.attacker` can force its goal within `query.moves`.
///
/// A win comes with a complete line. It is [`Verdict::WinWithin`] only if the finder of the feature
/// `deep` has proven it, and the query asks for any win or the search ends early.
///
/// If `root_moves` holds any legal move, the side to move may start only with those, and the verdict
/// is about that game. [`Position::notable_moves`] offers a finite list.
///
/// `memory` holds the cache and all guards. It may hold anything on entry and is left with
/// unspecified contents. A search goes one move deep for every 256 slots (8 KiB), and at most
/// [`MAX_MOVES`]; past that the verdict is [`Reason::Capacity`]. This also bounds the stack, as
/// `docs/infinite.md` details.
///
/// ```
/// use matein_core::{Color, Query, Slot, plane};
///
/// let position = "w k0,0|R-1,-1|Q999999,-1000002|Q1000004,-1000003".parse()?;
/// let mut memory = [Slot::EMPTY; 1024];
/// let query = Query::least(Color::White, 2);
/// let solution = plane::solve(&position, query, &[], &mut memory, &mut |_| None);
/// assert_eq!(solution.verdict().to_string(), "win white 1");
/// assert_eq!(solution.line()[0].to_string(), "999999,-1000002>999999,999999");
/// # Ok::<(), plane::IcnError>(())
/// ```
pub fn solve(
    position: &Position,
    query: Query,
    root_moves: &[Move],
    memory: &mut [Slot],
    monitor: &mut dyn Monitor,
) -> Solution {
    solve_in(position, query, root_moves, memory.into(), monitor)
}

pub(super) fn solve_in(
    position: &Position,
    query: Query,
    root_moves: &[Move],
    memory: Lent,
    monitor: &mut dyn Monitor,
) -> Solution {
    if position.has_paper_rules() {
        solve_as_is(position, query, root_moves, memory, monitor)
    } else {
        solve_by_site_rules(position, query, root_moves, memory, monitor)
    }
}

/// Its own frame holds the copy, which the paper's rules do without.
#[inline(never)]
fn solve_by_site_rules(
    position: &Position,
    query: Query,
    root_moves: &[Move],
    memory: Lent,
    monitor: &mut dyn Monitor,
) -> Solution {
    let Query { attacker, moves, .. } = query;
    let unknown = |refuted| Verdict::Unknown { attacker, refuted, reason: Reason::Capacity };
    let mut projected = position.clone();
    projected.project(query);
    #[cfg(feature = "goals")]
    if matches!(query.goal, Goal::Draw { .. }) && !projected.has_paper_rules() {
        return Solution { verdict: unknown(None), nodes: 0, line: ArrayVec::new() };
    }
    // A stalemate outranks the move rule.
    let is_drawn = position.is_drawn() && position.can_move();
    // Without the whole history, a mate might run into a draw that is not known.
    let blind = position.history.is_incomplete();
    let query = Query { moves: if is_drawn || blind { 0 } else { moves }, ..query };
    let mut solution = solve_as_is(&projected, query, root_moves, memory, monitor);
    if is_drawn {
        solution.verdict = Verdict::None { attacker, moves };
    } else if blind && moves > 0 && matches!(solution.verdict, Verdict::None { .. }) {
        solution.verdict = unknown(Some(0));
    }
    solution
}

fn solve_as_is(
    position: &Position,
    query: Query,
    root_moves: &[Move],
    memory: Lent,
    monitor: &mut dyn Monitor,
) -> Solution {
    let Query { attacker, moves, .. } = query;
    let none = Verdict::None { attacker, moves };
    let mut solution = Solution { verdict: none, nodes: 0, line: ArrayVec::new() };
    if position.winner() == Some(attacker) {
        solution.verdict = Verdict::Win { attacker, moves: 0 };
        return solution;
    }
    let restricted = root_moves.iter().copied().find(|&mv| position.is_legal(mv));
    let Some(first) = restricted.or_else(|| position.notable_moves().next()) else {
        if position.can_leave_range() {
            let refuted = (query.goal == Goal::Mate).then_some(0);
            if refuted != Some(moves) {
                solution.verdict = Verdict::Unknown { attacker, refuted, reason: Reason::Capacity };
            }
            return solution;
        }
        #[cfg(feature = "goals")]
        if query.goal == Goal::Stalemate && position.winner().is_none() {
            solution.verdict = Verdict::Win { attacker, moves: 0 };
        }
        return solution;
    };
    if position.side_to_move() != attacker {
        solution.line.push(first);
    }
    if position.king(!attacker).is_none() && query.goal == Goal::Mate {
        return solution;
    }
    if position.exceeds_search_range() {
        solution.verdict = Verdict::Unknown { attacker, refuted: None, reason: Reason::Capacity };
        return solution;
    }
    let deepest = deepest(memory.slots);
    #[cfg(feature = "deep")]
    let seat = memory.seat;
    let mut search = Search::new(position, query, memory, monitor);
    search.set_up(position, attacker);
    #[cfg(feature = "deep")]
    if search.is_futile() {
        return solution;
    }
    #[cfg(feature = "deep")]
    let is_helper = seat.is_some_and(|seat| seat.worker > 0);
    #[cfg(feature = "deep")]
    let mut found = Line::new();
    let mut deepening = Deepening {
        search: &mut search,
        position,
        root_moves: restricted.map(|_| root_moves),
        query,
        refuted: None,
        #[cfg(feature = "deep")]
        hunt: hunt::Hunt::new(if is_helper { 0 } else { moves.min(deepest) }, &mut found),
        #[cfg(feature = "deep")]
        seat,
        #[cfg(feature = "deep")]
        widths: [None; 2],
    };
    solution.verdict = deepening.run(deepest, &mut solution.line).unwrap_or_else(|reason| {
        #[cfg(feature = "deep")]
        if let Some(verdict) = deepening.settle_for_find(&mut solution.line) {
            return verdict;
        }
        Verdict::Unknown { attacker, refuted: deepening.refuted, reason }
    });
    solution.nodes = search.nodes;
    solution
}

/// The line to a goal other than mate may both start and end with a move of the defender.
type Line = ArrayVec<Move, { 2 * MAX_MOVES as usize + cfg!(feature = "goals") as usize }>;

/// The search of a position in which the side to move has a legal move.
struct Deepening<'a, 'b> {
    search: &'a mut Search<'b>,
    position: &'a Position,
    root_moves: Option<&'a [Move]>,
    query: Query,
    refuted: Option<u32>,
    #[cfg(feature = "deep")]
    hunt: hunt::Hunt<'a>,
    #[cfg(feature = "deep")]
    seat: Option<Seat<'b>>,
    /// The finder's width under which the attacker's and the defender's moves of a line are chosen.
    #[cfg(feature = "deep")]
    widths: [Option<u8>; 2],
}

impl Deepening<'_, '_> {
    /// `line` holds the defender's best move so far, if the defender is to move.
    fn run(&mut self, deepest: u32, line: &mut Line) -> Result<Verdict, Reason> {
        let Query { attacker, moves: limit, .. } = self.query;
        let (attacking, mating) = (self.search.is_attacking(), self.search.is_mating());
        if mating {
            self.note_refuted(0);
        }
        for moves in u32::from(mating)..=limit {
            if moves > deepest {
                return Err(Reason::Capacity);
            }
            #[cfg(feature = "goals")]
            if moves == 0 && attacking {
                if self.search.has_arrived()? {
                    return Ok(Verdict::Win { attacker, moves });
                }
                self.note_refuted(0);
                continue;
            }
            #[cfg(feature = "deep")]
            let Some(good) = self.good_move_or_find(moves)? else { return self.confirm_find(line) };
            #[cfg(not(feature = "deep"))]
            let good = self.good_move(moves)?;
            match (good, attacking) {
                (Some(defence), false) => line[0] = defence,
                (None, true) => {}
                (key, _) => {
                    let completed = self.complete(key.or(line.first().copied()), moves, line);
                    completed.inspect_err(|_| line.truncate(usize::from(!attacking)))?;
                    return Ok(Verdict::Win { attacker, moves });
                }
            }
            self.note_refuted(moves);
        }
        if let (Some(defence), None, 1..) = (line.first_mut(), self.root_moves, limit) {
            // The verdict stands, and the move is good, even if this is cut short.
            self.search.shorten_defence(defence, limit).ok();
        }
        Ok(Verdict::None { attacker, moves: limit })
    }

    fn note_refuted(&mut self, moves: u32) {
        self.refuted = Some(moves);
        self.search.report_refuted(moves);
    }

    fn good_move(&mut self, moves: u32) -> Result<Option<Move>, Reason> {
        let Some(root_moves) = self.root_moves else { return self.search.good_move(moves) };
        for &mv in root_moves {
            if self.position.is_legal(mv) && self.search.is_good(mv, moves)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// Plays out a win in exactly `moves`, from its first move if that is known.
    ///
    /// A good move for the attacker wins in the moves left, and one for the defender refutes one
    /// move fewer. Since the value is exact, there always is one and it is optimal.
    fn complete(
        &mut self,
        mut known: Option<Move>,
        mut moves: u32,
        line: &mut Line,
    ) -> Result<(), Reason> {
        let mut ply = 0;
        while moves > 0 {
            let attacking = self.search.is_attacking();
            #[cfg(feature = "deep")]
            self.search.restrict(self.widths[usize::from(!attacking)]);
            let depth = moves - u32::from(!attacking);
            let good = match known.take() {
                None if ply == 0 => self.good_move(depth)?,
                None => self.search.good_move(depth)?,
                known => known,
            };
            let mut mv = good.ok_or(Reason::Capacity)?;
            if ply > 0 || self.root_moves.is_none() {
                self.search.shorten(&mut mv, depth)?;
            }
            line.truncate(ply);
            line.push(mv);
            self.search.play(mv);
            moves -= u32::from(attacking);
            ply += 1;
        }
        #[cfg(feature = "goals")]
        if !self.search.is_mating() {
            let last = self.search.move_into_goal()?;
            line.truncate(ply);
            line.extend(last.map(|last| known.unwrap_or(last)));
        }
        Ok(())
    }
}
