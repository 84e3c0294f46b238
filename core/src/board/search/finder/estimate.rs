//! First guesses at the work that a move leaves. Their constants are tuned by trial.

use core::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use super::effort::{Branch, Branches, FAILED, MOST_MOVES, Outlook, logarithm, power};
use super::hints::Hints;
use super::replies::Replies;
use super::style::{Attacks, STYLES};
use crate::board::Move;
use crate::board::cpu::{Cpu, outlined};
use crate::board::search::context::{Context, Node};
use crate::board::search::guide::{Guess, ONE};
use crate::board::state::Board;

/// What these add to the logarithm of the effort, in every style.
const CAPTURING_ATTACK: i32 = -10;
const CAPTURING_REPLY: i32 = 28;
const REPLY_MET_BY_PLAN: i32 = -21;
/// What a move that won in a like position adds to the logarithm of its odds.
const PLAN: i32 = 38;

/// Lists the moves of `node` with their outlooks, or returns the node's if it has no use for a
/// list. `expected` is the work that its parent expects of it.
#[inline(always)]
pub(super) fn expand(
    cpu: impl Cpu,
    context: &mut Context<'_>,
    hints: &Hints<'_>,
    node: &Node,
    expected: f32,
    restricted: bool,
    branches: &mut Branches,
) -> Option<Outlook> {
    outlined!(cpu, {
        let board = &node.board;
        let mut moves = ArrayVec::<Move, MOST_MOVES>::new();
        let listing = board.generate(cpu, &mut |mv| match moves.try_push(mv) {
            Ok(()) => Continue(()),
            Err(_) => Break(()),
        });
        if restricted {
            moves.retain(|mv| context.root_moves.contains(mv));
        }
        if listing.is_break() || moves.is_empty() {
            let mated = moves.is_empty() && !node.attacking && board.checkers(cpu) != 0;
            return Some(if mated { Outlook::Won(0) } else { FAILED });
        }
        branches.clear();

        context.nodes += moves.len() as u64;
        if node.attacking {
            attacks(cpu, context, hints, node, expected, &moves, branches);
            return branches.is_empty().then_some(FAILED);
        }
        defences(cpu, context, hints, node, &moves, branches)
    })
}

/// A reply costs what the guide expects. One that draws ends the node.
#[inline(always)]
fn defences(
    cpu: impl Cpu,
    context: &mut Context<'_>,
    hints: &Hints<'_>,
    node: &Node,
    moves: &[Move],
    branches: &mut Branches,
) -> Option<Outlook> {
    let (board, weights) = (&node.board, &STYLES[hints.style].weights.defence);
    let shared = weights.in_check * ONE * i32::from(board.checkers(cpu) != 0)
        + weights.replies * logarithm(moves.len() as f32);
    for &mv in moves {
        let next = board.after(cpu, mv);
        let outlook = if context.prover.is_draw(&next) {
            return Some(FAILED);
        } else if context.mate_in_one(cpu, &next).is_some() {
            Outlook::Won(1)
        } else {
            let (guess, sum) = Guess::Resistance.with_sum(cpu, node, mv, &next, &weights.features);
            Outlook::Open(power(
                weights.base
                    + (shared + sum + weights.resistance * guess) / 64
                    + CAPTURING_REPLY * i32::from(board.them & mv.to().bit() != 0)
                    + REPLY_MET_BY_PLAN * i32::from(hints.plan(&next).is_some()),
            ))
        };
        branches.push(Branch::new(mv, outlook));
    }
    None
}

/// A move costs what is expected of its node, and more if it is unlikely or leaves many replies.
#[inline(always)]
fn attacks(
    cpu: impl Cpu,
    context: &mut Context<'_>,
    hints: &Hints<'_>,
    node: &Node,
    expected: f32,
    moves: &[Move],
    branches: &mut Branches,
) {
    let (style, plan) = (&STYLES[hints.style], hints.plan(&node.board));
    let weights = &style.weights.attack;
    let mut allowed = ArrayVec::<(Move, i32, i32), MOST_MOVES>::new();
    for &mv in moves {
        let next = node.board.after(cpu, mv);
        let replies = Replies::of(cpu, &next);
        if allows(cpu, context, style.attacks, &next, replies) {
            let (guess, sum) = Guess::Attack.with_sum(cpu, node, mv, &next, &weights.features);
            // The hunt gains from trusting the guide more than its training does.
            let odds =
                guess * 21 / 16 + PLAN * i32::from(plan == Some(mv)) + whim(context.worker, mv);
            let freedom = weights.replies * logarithm(replies.all as f32 + 0.5)
                + weights.flights * ONE * replies.by_king.cast_signed()
                + weights.movers * logarithm(replies.movers as f32 + 1.0)
                + weights.pawn_moves * logarithm(replies.by_pawns as f32 + 1.0);
            allowed.push((mv, odds, sum + freedom));
        }
    }
    let best = allowed.iter().map(|&(_, odds, _)| odds).max().unwrap_or(0);
    let all = best + logarithm(allowed.iter().map(|&(_, odds, _)| power(odds - best)).sum());
    let shared =
        weights.inherited * logarithm(expected) + weights.depth * logarithm(node.depth.into());
    for &(mv, odds, sum) in &allowed {
        let next = node.board.after(cpu, mv);
        let threatens =
            next.checkers(cpu) == 0 && context.mate_in_one(cpu, &next.passed()).is_some();
        let weighted = shared
            + sum
            + weights.surprise * (all - odds)
            + weights.threat * ONE * i32::from(threatens);
        let captures = node.board.them & mv.to().bit() != 0;
        let mut effort =
            power(weights.base + weighted / 64 + CAPTURING_ATTACK * i32::from(captures));
        // With no more moves to spare, a position is not much easier than it was.
        if let Some((before, depth)) = hints.effort(&next).filter(|hint| hint.1 >= node.depth - 1) {
            effort = effort.max(before * if depth >= node.depth { 1.5 } else { 0.4375 });
        }
        branches.push(Branch::new(mv, Outlook::Open(effort)));
    }
}

/// Whether the move that leads to `next`, and leaves `replies`, is one of `allowed`.
#[inline(always)]
fn allows(
    cpu: impl Cpu,
    context: &mut Context<'_>,
    allowed: Attacks,
    next: &Board,
    replies: Replies,
) -> bool {
    match allowed {
        Attacks::All => true,
        Attacks::Threats => {
            replies.all <= 3
                || next.checkers(cpu) != 0
                || context.mate_within(cpu, &next.passed(), 2).wins(2)
        }
        Attacks::FewFlights => replies.by_king <= 1,
    }
}

/// A bias that sends each further thread its own way.
#[inline(always)]
fn whim(worker: u32, mv: Move) -> i32 {
    (worker.wrapping_mul(0x9e37_79b9).wrapping_mul(u32::from(mv.0) * 2 + 1) >> 27).cast_signed()
}
