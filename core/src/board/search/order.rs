//! The order in which the refuter tries moves. Order changes the work, never a verdict.

use arrayvec::ArrayVec;

use super::context::{Context, Node};
#[cfg(feature = "finder")]
use super::habits::Habits;
use super::refuter::{MAX_MOVES, MoveList};
use crate::board::Move;
use crate::board::cpu::{Cpu, outlined};
use crate::board::moves::Kind;
use crate::board::state::Board;

/// Moves that have worked elsewhere in the search.
pub(super) struct Lessons {
    /// The ordinary move that last escaped a mate in one.
    pub(super) last_defence: Move,
    /// The reply that last sifted well.
    pub(super) sifter: Move,
    /// The two ordinary moves that last escaped a mate in two.
    pub(super) killers: [Move; 2],
    /// By depth, the last move that decided a node.
    defences: [Move; 16],
    attacks: [Move; 16],
    #[cfg(feature = "finder")]
    habits: Habits,
}

impl Lessons {
    pub(super) const NONE: Self = Self {
        last_defence: Move::NONE,
        sifter: Move::NONE,
        killers: [Move::NONE; 2],
        defences: [Move::NONE; 16],
        attacks: [Move::NONE; 16],
        #[cfg(feature = "finder")]
        habits: Habits::NONE,
    };

    pub(super) fn learn(&mut self, node: &Node, mv: Move) {
        let list = if node.attacking { &mut self.attacks } else { &mut self.defences };
        list[usize::from(node.depth) % 16] = mv;
        #[cfg(feature = "finder")]
        if !node.attacking {
            self.habits.reinforce(mv);
        }
    }

    #[inline(always)]
    fn recall(&self, node: &Node) -> Move {
        (if node.attacking { &self.attacks } else { &self.defences })[usize::from(node.depth) % 16]
    }
}

#[inline(always)]
fn checks_directly(cpu: impl Cpu, board: &Board, mv: Move) -> bool {
    !mv.kind().special()
        && mv.kind().attacks(cpu, board.turn, mv.to(), board.occupied()) & board.their_king.bit()
            != 0
}

impl Context<'_> {
    /// Sorts `moves`, most promising first. `hint` worked here at a lower depth.
    #[inline(always)]
    pub(super) fn order(&mut self, cpu: impl Cpu, node: &Node, hint: Move, moves: &mut MoveList) {
        outlined!(cpu, {
            let (board, killer) = (&node.board, self.lessons.recall(node));
            #[cfg(feature = "finder")]
            if !node.attacking && node.depth >= 4 && moves.len() > 1 {
                return self.order_by_guide(cpu, node, [hint, killer], moves);
            }
            let mut merits = ArrayVec::<i16, MAX_MOVES>::new();
            for index in 0..moves.len() {
                let mv = moves[index];
                let check = i16::from(checks_directly(cpu, board, mv));
                let victim = mv.to().bit() & board.them;
                let merit = if node.attacking {
                    4 * i16::from(mv == killer) + 2 * check + i16::from(victim != 0)
                } else {
                    let size = i16::from(victim != 0)
                        + i16::from(victim & (board.knights | board.diagonal) != 0)
                        + 2 * i16::from(victim & board.straight != 0);
                    #[cfg(feature = "finder")]
                    let proven = self.lessons.habits.strength(mv) + 2 * i16::from(mv == killer);
                    #[cfg(not(feature = "finder"))]
                    let proven = 6 * i16::from(mv == killer);
                    20 * check
                        + 8 * size
                        + proven
                        + 8 * i16::from(mv == hint)
                        + 8 * i16::from(mv.kind() == Kind::PROMOTIONS[0])
                };
                insert(&mut merits, moves, merit);
            }
            // Small subtrees repay a close look only at the replies that are nearly as good.
            #[cfg(feature = "finder")]
            if !node.attacking && node.depth == 3 {
                let close = merits.iter().take(6).filter(|&&merit| merit + 16 >= merits[0]).count();
                if close > 1 {
                    self.order_by_guide(cpu, node, [hint, killer], &mut moves[..close]);
                }
            }
        });
    }

    /// Deep subtrees repay a close look at each reply. One that the cache already knows comes
    /// first or last. Replies that have worked get a bonus, since they lead to transpositions.
    #[cfg(feature = "finder")]
    #[inline(always)]
    fn order_by_guide(
        &mut self,
        cpu: impl Cpu,
        node: &Node,
        [hint, killer]: [Move; 2],
        moves: &mut [Move],
    ) {
        use super::guide::Guess;

        let (prover, depth) = (self.prover, node.depth);
        for &mv in moves.iter() {
            prover.cache.prefetch(&prover.place(cpu, &node.board.after(cpu, mv), true, depth));
        }
        // Habits form in small subtrees. In large ones it says more that a reply has held here.
        let (trust, habit) = (3 * i16::from(depth.clamp(4, 12) - 4), if depth < 6 { 5 } else { 3 });
        let mut merits = ArrayVec::new();
        for index in 0..moves.len() {
            let mv = moves[index];
            let next = node.board.after(cpu, mv);
            self.nodes += 1;
            let known = prover.cache.probe(&prover.place(cpu, &next, true, depth));
            let merit = if known.wins(depth) {
                i16::MIN
            } else if known.decides(depth) {
                return moves.swap(0, index);
            } else {
                let bonus = trust * i16::from(mv == hint)
                    + 6 * i16::from(mv == killer)
                    + habit * self.lessons.habits.strength(mv) / 2;
                (Guess::Refutation.of(cpu, node, mv, &next) + i32::from(bonus)) as i16
            };
            insert(&mut merits, moves, merit);
        }
    }
}

/// Sorts in the move after those that `merits` holds.
#[inline(always)]
fn insert(merits: &mut ArrayVec<i16, MAX_MOVES>, moves: &mut [Move], merit: i16) {
    let mut at = merits.len();
    let mv = moves[at];
    merits.push(merit);
    while at > 0 && merits[at - 1] < merit {
        (merits[at], moves[at]) = (merits[at - 1], moves[at - 1]);
        at -= 1;
    }
    (merits[at], moves[at]) = (merit, mv);
}
