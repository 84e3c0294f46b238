//! A small alpha-beta search for material. It orders moves where no mate is proven, and nothing
//! that it finds is ever reported as a mate.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use matein_core::Role;
use matein_core::uci::Score;

use super::report::{Variation, sort};
use crate::geometry::{Game, Position};
use crate::limits::Meter;
use crate::solver::Supervisor;

const MATED: i32 = -1_000_000;
/// Some GUIs read larger scores as mates.
pub(super) const MAX_SCORE: i32 = 9_999;
/// The plies of captures that are followed beyond the depth.
const CAPTURE_PLIES: i32 = 4;
/// A glance may take one part in so many of the nodes searched before it, or else the least nodes.
const GLANCE_SHARE: u64 = 16;
const GLANCE_NODES: RangeInclusive<u64> = 256..=16_384;

/// Rates `moves` by looking `depth` plies ahead, best first, unless the supervisor ends it.
///
/// Each move listed counts as a node, since on a crowded plane one list holds thousands.
pub(super) fn rank<G: Game>(
    game: &G,
    moves: &[G::Move],
    depth: u32,
    supervisor: &mut dyn Supervisor<G::Move>,
) -> Option<Vec<Variation<G::Move>>> {
    let mut search = Search { supervisor };
    order(game, moves, |mv, standing| {
        let mut next = game.clone();
        next.advance(mv);
        let (score, reply) =
            search.search(next.position(), -standing, depth as i32 - 1, 2 * MATED, -2 * MATED)?;
        let drawn = next.is_drawable() && next.position().winner().is_none();
        Some(if drawn { (0, None) } else { (-score, reply) })
    })
}

/// Rates `moves`, best first, without delaying the answer to a search of so many `nodes`.
pub(super) fn glance<G: Game>(game: &G, moves: &[G::Move], nodes: u64) -> Vec<Variation<G::Move>> {
    let effort = (nodes / GLANCE_SHARE).clamp(*GLANCE_NODES.start(), *GLANCE_NODES.end());
    rank(game, moves, 1, &mut Meter::new(None, Some(effort)))
        .or_else(|| order(game, moves, |_, standing| Some((standing, None))))
        .unwrap_or_default()
}

/// Sorts `moves` by the score and reply that `rate` gives from the material after each.
fn order<G: Game>(
    game: &G,
    moves: &[G::Move],
    mut rate: impl FnMut(G::Move, i32) -> Option<(i32, Option<G::Move>)>,
) -> Option<Vec<Variation<G::Move>>> {
    let balance = balance(game.position());
    let rated = moves.iter().map(|&mv| {
        let (score, reply) = rate(mv, balance + gain(game.position(), mv).total)?;
        let score = Score::Cp(score.clamp(-MAX_SCORE, MAX_SCORE));
        Some(Variation { score, pv: [mv].into_iter().chain(reply).collect() })
    });
    let mut order = rated.collect::<Option<Vec<_>>>()?;
    sort(&mut order);
    Some(order)
}

struct Search<'a, M> {
    supervisor: &'a mut dyn Supervisor<M>,
}

impl<M: Copy> Search<'_, M> {
    /// The worth of a position whose material stands at `standing`, and its best move.
    fn search<P: Position<Move = M>>(
        &mut self,
        position: &P,
        standing: i32,
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Option<(i32, Option<M>)> {
        let may_rest = depth <= 0 && !position.is_check();
        if depth <= -CAPTURE_PLIES || (may_rest && standing >= beta) {
            return Some((standing, None));
        }
        let moves = position.candidates(0);
        self.supervisor.allow(moves.len() as u64).ok()?;
        if moves.is_empty() {
            return Some((if position.is_check() { MATED - depth } else { 0 }, None));
        }
        let gains = moves.into_iter().map(|mv| (mv, gain(position, mv)));
        let mut moves: Vec<_> = gains.filter(|(_, gain)| gain.material || !may_rest).collect();
        moves.sort_by_key(|(_, gain)| Reverse(gain.total));
        let mut best = (if may_rest { standing } else { 2 * MATED }, None);
        for (mv, gain) in moves {
            alpha = alpha.max(best.0);
            if alpha >= beta {
                break;
            }
            let after = -(standing + gain.total);
            let score = -self.search(&position.after(mv), after, depth - 1, -beta, -alpha)?.0;
            if score > best.0 {
                best = (score, Some(mv));
            }
        }
        Some(best)
    }
}

struct Gain {
    total: i32,
    /// Whether the move captures or promotes.
    material: bool,
}

fn gain<P: Position>(position: &P, mv: P::Move) -> Gain {
    let (victim, promotion) = position.exchange(mv);
    let material =
        victim.map_or(0, worth) + promotion.map_or(0, |role| worth(role) - worth(Role::Pawn));
    Gain { total: material + position.development(mv), material: material > 0 }
}

/// The mover's material less its opponent's.
fn balance(position: &impl Position) -> i32 {
    let sign = |color| if color == position.mover() { 1 } else { -1 };
    position.pieces().map(|(_, piece)| sign(piece.color) * worth(piece.role)).sum()
}

fn worth(role: Role) -> i32 {
    match role {
        Role::King => 0,
        Role::Pawn => 100,
        Role::Rook => 500,
        Role::Queen => 900,
        _ => 310,
    }
}
