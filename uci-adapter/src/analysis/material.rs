//! A small alpha-beta search for material. It orders moves where no mate is proven, and nothing
//! that it finds is ever reported as a mate.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use matein_core::uci::Score;
use matein_core::{Role, board, plane, space};

use super::judged::Judged;
use crate::game::{Game, Move};
use crate::limits::{Limits, Line, Meter};
use crate::search::Supervisor;

const MATED: i32 = -1_000_000;
/// Some GUIs read larger scores as mates.
pub(super) const MAX_SCORE: i32 = 9_999;
/// The plies of captures that are followed beyond the depth.
const CAPTURE_PLIES: i32 = 4;
/// A glance may take one part in so many of the nodes searched before it, or else the least nodes.
const GLANCE_SHARE: u64 = 16;
const GLANCE_NODES: RangeInclusive<u64> = 256..=16_384;
/// The nodes that may go into keeping pieces safe, however short the search was.
const CAUTION_NODES: u64 = 16_384;

/// Rates `moves` by looking `depth` plies ahead, best first, unless the supervisor ends it.
///
/// Each move listed counts as a node, since on a crowded plane one list holds thousands.
pub(super) fn rank(
    game: &Game,
    moves: &[Move],
    depth: u32,
    supervisor: &mut dyn Supervisor,
) -> Option<Vec<Line>> {
    order(game, moves, Some((depth, Search { supervisor })))
}

/// Rates `moves`, best first, without delaying the answer to a search of so many `nodes`.
pub(super) fn glance(game: &Game, moves: &[Move], nodes: u64) -> Vec<Line> {
    let effort = (nodes / GLANCE_SHARE).clamp(*GLANCE_NODES.start(), *GLANCE_NODES.end());
    rank(game, moves, 1, &mut Meter::new(Limits::default().nodes(effort)))
        .or_else(|| match game {
            Game::Board(_) => cautious_order::<board::Position>(game, moves),
            Game::Space(_) => cautious_order::<space::Position>(game, moves),
            Game::Plane(_) => cautious_order::<plane::Position>(game, moves),
        })
        .unwrap_or_default()
}

/// Rates `moves` by what they gain, less what the opponent then wins in an exchange.
///
/// That takes lists of moves, so it is done only for those that may yet be the best. Where even
/// they are too many, the rest is put behind the best so far.
fn cautious_order<P: Judged>(game: &Game, moves: &[Move]) -> Option<Vec<Line>> {
    let mut lines = order(game, moves, None)?;
    let mut search = Search { supervisor: &mut Meter::new(Limits::default().nodes(CAUTION_NODES)) };
    // The captures that have won something, and how much. Most moves leave them as they are.
    let (mut best, mut threats) = (None, Vec::new());
    for line in &mut lines {
        let Score::Cp(standing) = line.score else { continue };
        let floor = best.unwrap_or(2 * MATED);
        if standing <= floor {
            break;
        }
        let after = game.followed_by(line.moves[0]);
        let next = P::inside(&after)?;
        let stands = |&&(capture, loss): &&(P::Move, i32)| {
            standing - loss <= floor
                && after.is_legal(capture.into())
                && gain(next, capture).material
        };
        let score = if let Some((_, loss)) = threats.iter().find(stands) {
            standing - loss
        } else if let Some((score, reply)) = search.search(next, -standing, 0, 2 * MATED, -floor) {
            threats.extend(reply.filter(|_| -score < standing).map(|mv| (mv, standing + score)));
            -score
        } else {
            best.unwrap_or(standing)
        };
        best = best.max(Some(score));
        line.score = Score::Cp(score.clamp(-MAX_SCORE, MAX_SCORE));
    }
    sort(&mut lines);
    Some(lines)
}

/// Puts the best first: quick wins, then estimates, then slow losses.
pub(super) fn sort(lines: &mut [Line]) {
    lines.sort_by_key(|line| match line.score {
        Score::Mate(moves) => (Reverse(if moves > 0 { 1 } else { -1 }), moves),
        Score::Cp(centipawns) => (Reverse(0), -centipawns),
    });
}

/// Sorts `moves` by a search of some depth, or else by the material after each.
fn order(game: &Game, moves: &[Move], search: Option<(u32, Search<'_>)>) -> Option<Vec<Line>> {
    let mut lines = match game {
        Game::Board(_) => rate::<board::Position>(game, moves, search),
        Game::Space(_) => rate::<space::Position>(game, moves, search),
        Game::Plane(_) => rate::<plane::Position>(game, moves, search),
    }?;
    sort(&mut lines);
    Some(lines)
}

fn rate<P: Judged>(
    game: &Game,
    moves: &[Move],
    mut search: Option<(u32, Search<'_>)>,
) -> Option<Vec<Line>> {
    let position = P::inside(game)?;
    let balance = balance(position);
    let rate = |&mv: &Move| {
        let (mut score, mut moves) = (balance + gain(position, P::own_move(mv)?).total, vec![mv]);
        if let Some((depth, search)) = &mut search {
            let (next, depth) = (game.followed_by(mv), *depth as i32 - 1);
            let (worth, reply) =
                search.search(P::inside(&next)?, -score, depth, 2 * MATED, -2 * MATED)?;
            let drawn = next.is_drawable() && next.winner().is_none();
            score = if drawn { 0 } else { -worth };
            moves.extend(reply.filter(|_| !drawn).map(Into::into));
        }
        if score > 0 && invites_repetition(game, mv) {
            score = 0;
        }
        Some(Line { score: Score::Cp(score.clamp(-MAX_SCORE, MAX_SCORE)), moves })
    };
    moves.iter().map(rate).collect()
}

/// Whether `mv` returns to a position of the game, or lets the opponent claim a draw by a move.
fn invites_repetition(game: &Game, mv: Move) -> bool {
    // No position can recur within fewer plies.
    if game.as_board().is_none_or(|game| game.position().halfmove_clock() < 3) {
        return false;
    }
    let next = game.followed_by(mv);
    let draws = |&reply: &Move| next.followed_by(reply).is_drawable();
    next.as_board().is_some_and(|game| game.has_draw_claims() && game.occurrences() > 1)
        || next.legal_moves().unwrap_or_default().iter().any(draws)
}

struct Search<'a> {
    supervisor: &'a mut dyn Supervisor,
}

impl Search<'_> {
    /// The worth of a position whose material stands at `standing`, and its best move.
    fn search<P: Judged>(
        &mut self,
        position: &P,
        standing: i32,
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Option<(i32, Option<P::Move>)> {
        let may_rest = depth <= 0 && !position.is_check();
        if depth <= -CAPTURE_PLIES || (may_rest && standing >= beta) {
            return Some((standing, None));
        }
        let moves = position.candidates();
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

fn gain<P: Judged>(position: &P, mv: P::Move) -> Gain {
    let (victim, promotion) = position.exchange(mv);
    let material =
        victim.map_or(0, worth) + promotion.map_or(0, |role| worth(role) - worth(Role::Pawn));
    Gain { total: material + position.development(mv), material: material > 0 }
}

/// The mover's material less its opponent's.
fn balance(position: &impl Judged) -> i32 {
    let sign = |color| if color == position.mover() { 1 } else { -1 };
    position.men().map(|piece| sign(piece.color) * worth(piece.role)).sum()
}

fn worth(role: Role) -> i32 {
    match role {
        Role::King | Role::RoyalCentaur | Role::Obstacle | Role::Void => 0,
        Role::Pawn => 100,
        Role::Rook | Role::Centaur | Role::Hawk | Role::Knightrider | Role::Rose => 500,
        Role::Archbishop | Role::Chancellor => 800,
        Role::Queen => 900,
        Role::Amazon => 1200,
        _ => 310,
    }
}
