//! A small alpha-beta search for material. It orders moves where no mate is proven, and nothing
//! that it finds is ever reported as a mate.

use std::cmp::Reverse;

use matein_core::Role;
use matein_core::uci::Score;

use super::report::{Variation, sort};
use crate::geometry::{Game, Position};
use crate::limits::Meter;
use crate::solver::Supervisor;

const MATED: i32 = -1_000_000;
/// Some GUIs read larger scores as mates.
const MAX_SCORE: i32 = 9_999;
/// The plies of captures that are followed beyond the depth.
const CAPTURE_PLIES: i32 = 4;
/// The nodes after which a glance no longer follows captures.
const GLANCE_NODES: u64 = 1024;
/// The nodes between two reports to the supervisor.
const BATCH: u64 = 64;

/// Rates `moves` by looking `depth` plies ahead, best first, unless the supervisor ends it.
pub(super) fn rank<G: Game>(
    game: &G,
    moves: &[G::Move],
    depth: u32,
    supervisor: &mut dyn Supervisor<G::Move>,
) -> Option<Vec<Variation<G::Move>>> {
    let mut search = Search { supervisor, nodes: 0 };
    let rated = moves.iter().map(|&mv| search.rate(game, mv, depth as i32));
    let mut order = rated.collect::<Option<Vec<_>>>()?;
    sort(&mut order);
    Some(order)
}

/// Rates `moves` within microseconds, best first.
pub(super) fn glance<G: Game>(game: &G, moves: &[G::Move]) -> Vec<Variation<G::Move>> {
    let rate = |depth| rank(game, moves, depth, &mut Meter::new(None, Some(GLANCE_NODES)));
    let without_replies = || {
        let rated = moves.iter().map(|&mv| {
            let score = balance(game.position()) + gain(game.position(), mv).total;
            Variation { score: Score::Cp(score.clamp(-MAX_SCORE, MAX_SCORE)), pv: vec![mv] }
        });
        let mut order: Vec<_> = rated.collect();
        sort(&mut order);
        order
    };
    rate(1).unwrap_or_else(without_replies)
}

struct Search<'a, M> {
    supervisor: &'a mut dyn Supervisor<M>,
    nodes: u64,
}

impl<M: Copy> Search<'_, M> {
    fn rate<G: Game<Move = M>>(&mut self, game: &G, mv: M, depth: i32) -> Option<Variation<M>> {
        let position = game.position();
        let standing = balance(position) + gain(position, mv).total;
        let mut next = game.clone();
        next.advance(mv);
        let (score, reply) =
            self.search(next.position(), -standing, depth - 1, 2 * MATED, -2 * MATED)?;
        let drawn = next.is_drawable() && next.position().winner().is_none();
        let score = if drawn { 0 } else { (-score).clamp(-MAX_SCORE, MAX_SCORE) };
        Some(Variation { score: Score::Cp(score), pv: [mv].into_iter().chain(reply).collect() })
    }

    /// The worth of a position whose material stands at `standing`, and its best move.
    fn search<P: Position<Move = M>>(
        &mut self,
        position: &P,
        standing: i32,
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Option<(i32, Option<M>)> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(BATCH) {
            self.supervisor.allow(BATCH).ok()?;
        }
        let may_rest = depth <= 0 && !position.is_check();
        if depth <= -CAPTURE_PLIES || (may_rest && standing >= beta) {
            return Some((standing, None));
        }
        let moves = position.candidates(0);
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
