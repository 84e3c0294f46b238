//! First guesses at the work that a move leaves. Their constants are tuned by trial.

use core::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use super::effort::{Branch, Branches, FAILED, MOST_MOVES, Outlook, logarithm, power};
use super::hints::Hints;
use super::style::{Attacks, STYLES};
use crate::board::bits::several;
use crate::board::cpu::{Cpu, outlined};
use crate::board::search::context::{Context, Node};
use crate::board::search::guide::{Guess, ONE};
use crate::board::state::Board;
use crate::board::{Move, attacks};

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
        for &mv in &moves {
            let next = board.after(cpu, mv);
            let outlook = if context.prover.is_draw(&next) {
                return Some(FAILED);
            } else if context.mate_in_one(cpu, &next).is_some() {
                Outlook::Won(1)
            } else {
                let guess = Guess::Resistance.of(cpu, node, mv, &next);
                let planned = i32::from(hints.plan(&next).is_some());
                Outlook::Open(power(
                    guess * STYLES[hints.style].resistance / 16 - planned * ONE * 5 / 4,
                ))
            };
            branches.push(Branch::new(mv, outlook));
        }
        None
    })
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
    let mut allowed = ArrayVec::<(Move, i32, u32), MOST_MOVES>::new();
    for &mv in moves {
        let next = node.board.after(cpu, mv);
        let replies = next.count_moves(cpu);
        if allows(cpu, context, style.attacks, &next, replies) {
            let guess = Guess::Attack.of(cpu, node, mv, &next);
            let odds = guess + 5 * ONE * i32::from(plan == Some(mv)) + whim(context.worker, mv);
            allowed.push((mv, odds, replies));
        }
    }
    let best = allowed.iter().map(|&(_, odds, _)| odds).max().unwrap_or(0);
    let all = best + logarithm(allowed.iter().map(|&(_, odds, _)| power(odds - best)).sum());
    let base = style.base + logarithm(expected) * style.inherited / 16;
    for &(mv, odds, replies) in &allowed {
        let next = node.board.after(cpu, mv);
        let threatens =
            next.checkers(cpu) == 0 && context.mate_in_one(cpu, &next.passed()).is_some();
        let weighted =
            (all - odds) * style.surprise + logarithm(replies as f32 + 0.5) * style.replies;
        let mut effort = power(base + weighted / 16 - i32::from(threatens) * ONE * 3 / 4);
        // With no more moves to spare, a position is no easier than it was.
        if let Some((before, depth)) = hints.effort(&next).filter(|hint| hint.1 >= node.depth - 1) {
            effort = effort.max(before * if depth >= node.depth { 2.0 } else { 1.0 });
        }
        branches.push(Branch::new(mv, Outlook::Open(effort)));
    }
}

/// Whether the move that leads to `next`, and leaves so many `replies`, is one of `allowed`.
#[inline(always)]
fn allows(
    cpu: impl Cpu,
    context: &mut Context<'_>,
    allowed: Attacks,
    next: &Board,
    replies: u32,
) -> bool {
    match allowed {
        Attacks::All => true,
        Attacks::FewReplies => replies <= 6,
        Attacks::Threats => {
            replies <= 2
                || next.checkers(cpu) != 0
                || context.mate_within(cpu, &next.passed(), 2).wins(2)
        }
        Attacks::FewFlights => {
            !several(attacks::king(next.our_king) & !next.us & !next.danger(cpu))
        }
    }
}

/// A bias that sends each further thread its own way.
#[inline(always)]
fn whim(worker: u32, mv: Move) -> i32 {
    (worker.wrapping_mul(0x9e37_79b9).wrapping_mul(u32::from(mv.0) * 2 + 1) >> 27).cast_signed()
}
