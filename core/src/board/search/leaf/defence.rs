//! The defence to a mate in two.

use core::ops::ControlFlow::{self, Break, Continue};

use super::{checks_by, is_checkmate};
use crate::board::bits::{BACK_RANKS, Squares, only_if};
use crate::board::cpu::{Cpu, outlined};
use crate::board::movegen::Sink;
use crate::board::moves::Kind;
use crate::board::search::bounds::{Bounds, NEVER};
use crate::board::search::context::{Context, Node};
use crate::board::state::Board;
use crate::board::{Move, Square};

impl Context<'_> {
    /// The value of a board with the defender to move, and two moves left to the attacker.
    ///
    /// Checks come first, since they leave the attacker few moves to refute. Then come the moves
    /// that have held elsewhere, and then the rest.
    #[inline(always)]
    pub(in crate::board::search) fn defend_two_moves(
        &mut self,
        cpu: impl Cpu,
        board: &Board,
    ) -> Bounds {
        outlined!(cpu, {
            let killers = self.lessons.killers;
            let mut trial = Trial::new(self, cpu, board);
            let limits = board.limits(cpu);
            if board.generate_rest(cpu, limits, &mut trial).is_break() {
                return trial.longest;
            }
            trial.checking = false;
            for killer in killers {
                if !trial.checks_directly(killer)
                    && board.is_legal_ordinary(cpu, killer)
                    && trial.play(killer).is_break()
                {
                    return trial.longest;
                }
            }
            trial.tried = killers;
            let held = board.generate(cpu, &mut trial).is_break();
            let (value, kind) = (trial.longest, trial.longest.best.kind());
            if held && !kind.special() && !kind.promotes() && limits.checkers == 0 {
                self.lessons.killers = [value.best, killers[0]];
            }
            if value.best == Move::NONE && !is_checkmate(cpu, board) {
                return Bounds::at_least(NEVER);
            }
            value
        })
    }
}

/// Tries either the direct checks among the moves that it gets, or the others.
struct Trial<'s, 'a, C> {
    context: &'s mut Context<'a>,
    cpu: C,
    board: &'s Board,
    /// The squares from which a bishop and a rook check.
    checks: [u64; 2],
    checking: bool,
    tried: [Move; 2],
    /// The value after the reply that has held out longest.
    longest: Bounds,
}

impl<'s, 'a, C: Cpu> Trial<'s, 'a, C> {
    #[inline(always)]
    fn new(context: &'s mut Context<'a>, cpu: C, board: &'s Board) -> Self {
        let (king, occupied) = (board.their_king, board.occupied());
        let checks = [cpu.bishop(king, occupied), cpu.rook(king, occupied)];
        let (tried, longest) = ([Move::NONE; 2], Bounds::exactly(0));
        Self { context, cpu, board, checks, checking: true, tried, longest }
    }

    #[inline(always)]
    fn checks_by(&self, kind: Kind) -> u64 {
        checks_by(kind, self.board, self.checks)
    }

    #[inline(always)]
    fn checks_directly(&self, mv: Move) -> bool {
        self.checks_by(mv.kind()) & mv.to().bit() != 0
    }

    /// The squares to which `kind` is to be tried now.
    #[inline(always)]
    fn wanted(&self, kind: Kind) -> u64 {
        self.checks_by(kind) ^ only_if(!self.checking, !0)
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) -> ControlFlow<()> {
        let cpu = self.cpu;
        outlined!(cpu, {
            if self.tried.contains(&mv) {
                return Continue(());
            }
            self.context.nodes += 1;
            let next = Node { board: self.board.after(cpu, mv), attacking: true, depth: 2 };
            let value = if self.context.prover.is_draw(&next.board) {
                Bounds::at_least(NEVER)
            } else {
                self.context.attack(cpu, &next)
            };
            if value.needed > self.longest.needed {
                self.longest = value.by(mv);
            }
            if value.wins(2) { Continue(()) } else { Break(()) }
        })
    }
}

impl<C: Cpu> Sink for Trial<'_, '_, C> {
    #[inline(always)]
    fn one(&mut self, mv: Move) -> ControlFlow<()> {
        if self.checks_directly(mv) == self.checking { self.play(mv) } else { Continue(()) }
    }

    #[inline(always)]
    fn piece(&mut self, kind: Kind, from: Square, targets: u64) -> ControlFlow<()> {
        for to in Squares(targets & self.wanted(kind)) {
            self.play(Move::new(kind, from, to))?;
        }
        Continue(())
    }

    #[inline(always)]
    fn pawns(&mut self, step: u32, targets: u64) -> ControlFlow<()> {
        for to in Squares(targets & !BACK_RANKS & self.wanted(Kind::PAWN)) {
            self.play(Move::new(Kind::PAWN, to.minus(step), to))?;
        }
        self.promotions(step, targets)
    }
}
