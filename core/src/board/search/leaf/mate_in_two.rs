//! Mate in two, and the defence to a last move.

use core::ops::ControlFlow::{self, Break, Continue};

use super::is_checkmate;
use super::sieve::{Candidates, sift};
use crate::board::Move;
use crate::board::Square;
use crate::board::bits::{BACK_RANKS, Squares};
use crate::board::cpu::{Cpu, outlined};
use crate::board::movegen::Sink;
use crate::board::moves::Kind;
use crate::board::search::bounds::{Bounds, NEVER};
use crate::board::search::context::{Context, Pruning};
use crate::board::state::Board;

impl Context<'_> {
    /// A move that forces mate on the next, given that none mates at once.
    #[inline(always)]
    pub(super) fn mate_in_two(&mut self, cpu: impl Cpu, board: &Board) -> Option<Move> {
        outlined!(cpu, {
            let mut sorter =
                Sorter { candidates: Candidates::NONE, context: self, cpu, board, key: None };
            if board.generate(cpu, &mut sorter).is_break() {
                return sorter.key;
            }
            let Sorter { candidates, context, .. } = &mut sorter;
            let (mut reply, mut sifted) = (context.lessons.sifter, Move::NONE);
            let mut quiet = candidates.count(!board.them);
            let mut tries = if context.uses(Pruning::Sieve) { 3 } else { 0 };
            loop {
                if tries > 0 && quiet >= 6 && reply != sifted && sift(cpu, board, reply, candidates)
                {
                    let left = candidates.count(!board.them);
                    if 2 * left <= quiet {
                        context.lessons.sifter = reply;
                    }
                    context.nodes += 1;
                    (sifted, quiet, tries) = (reply, left, tries - 1);
                }
                let mv = candidates.take(board)?;
                quiet -= u32::from(mv.to().bit() & board.them == 0);
                let outcome = context.after_second_last(cpu, board, mv);
                if outcome.wins(1) {
                    return Some(mv);
                }
                reply = outcome.best;
            }
        })
    }

    #[inline(always)]
    fn after_second_last(&mut self, cpu: impl Cpu, board: &Board, mv: Move) -> Bounds {
        self.nodes += 1;
        outlined!(cpu, {
            let next = board.after(cpu, mv);
            if self.prover.is_draw(&next) {
                return Bounds::at_least(NEVER);
            }
            self.defend_last_move(cpu, &next)
        })
    }

    /// The value of a board with the defender to move, and one move left to the attacker.
    #[inline(always)]
    pub(super) fn defend_last_move(&mut self, cpu: impl Cpu, board: &Board) -> Bounds {
        outlined!(cpu, {
            let tried = self.lessons.last_defence;
            if board.is_legal_ordinary(cpu, tried) && self.holds(cpu, board, tried) {
                return Bounds::at_least(2).by(tried);
            }
            let mut last = Move::NONE;
            let search = board.generate(cpu, &mut |mv| {
                last = mv;
                if mv != tried && self.holds(cpu, board, mv) { Break(()) } else { Continue(()) }
            });
            if search.is_break() {
                if !last.kind().special() && !last.kind().promotes() && board.checkers(cpu) == 0 {
                    self.lessons.last_defence = last;
                }
                Bounds::at_least(2).by(last)
            } else if last != Move::NONE {
                Bounds::exactly(1)
            } else if is_checkmate(cpu, board) {
                Bounds::exactly(0)
            } else {
                Bounds::at_least(NEVER)
            }
        })
    }

    /// Whether the defender's `reply` avoids mate in one.
    #[inline(always)]
    pub(in crate::board::search) fn holds(
        &mut self,
        cpu: impl Cpu,
        board: &Board,
        reply: Move,
    ) -> bool {
        self.nodes += 1;
        outlined!(cpu, {
            let next = board.after(cpu, reply);
            self.prover.is_draw(&next) || self.mate_in_one(cpu, &next).is_none()
        })
    }
}

/// Puts ordinary moves aside for the sieve, and tries the others at once.
struct Sorter<'s, 'a, C> {
    candidates: Candidates,
    context: &'s mut Context<'a>,
    cpu: C,
    board: &'s Board,
    key: Option<Move>,
}

impl<C: Cpu> Sink for Sorter<'_, '_, C> {
    #[inline(always)]
    fn one(&mut self, mv: Move) -> ControlFlow<()> {
        let wins = self.context.after_second_last(self.cpu, self.board, mv).wins(1);
        self.key = wins.then_some(mv);
        if wins { Break(()) } else { Continue(()) }
    }

    #[inline(always)]
    fn piece(&mut self, _: Kind, from: Square, targets: u64) -> ControlFlow<()> {
        self.candidates.add(from, targets);
        Continue(())
    }

    #[inline(always)]
    fn pawns(&mut self, step: u32, targets: u64) -> ControlFlow<()> {
        for to in Squares(targets & !BACK_RANKS) {
            self.candidates.add(to.minus(step), to.bit());
        }
        self.promotions(step, targets)
    }
}
