//! The order in which the refuter tries moves. Order changes the work, never a verdict.

#[cfg(feature = "finder")]
mod guided;
#[cfg(feature = "finder")]
mod habits;
#[cfg(feature = "finder")]
mod weights;

use arrayvec::ArrayVec;

use super::context::{Context, Node};
use super::refuter::MAX_MOVES;
use crate::board::Move;
use crate::board::cpu::{Cpu, outlined};
use crate::board::moves::Kind;
#[cfg(feature = "finder")]
use habits::Habits;

type Merits = ArrayVec<i16, MAX_MOVES>;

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
            self.habits.reinforce(node, mv);
        }
    }

    #[inline(always)]
    fn recall(&self, node: &Node) -> Move {
        (if node.attacking { &self.attacks } else { &self.defences })[usize::from(node.depth) % 16]
    }
}

/// What a move gains in merit for each thing that a glance at it shows.
struct Glance {
    check: i16,
    capture: i16,
    /// These two add to `capture`, and a queen counts as both.
    minor_victim: i16,
    rook_victim: i16,
    queening: i16,
    /// It last decided a node of this depth.
    killer: i16,
    /// It held in this position at a lower depth.
    hint: i16,
}

const ATTACK: Glance = Glance {
    check: 2,
    capture: 1,
    minor_victim: 0,
    rook_victim: 0,
    queening: 0,
    killer: 4,
    hint: 0,
};
/// For a build without the guide, and the last two moves.
const REPLY: Glance = Glance {
    check: 20,
    capture: 8,
    minor_victim: 8,
    rook_victim: 16,
    queening: 8,
    killer: 6,
    hint: 8,
};

impl Context<'_> {
    /// Sorts `moves`, most promising first. `hint` worked here at a lower depth.
    #[inline(always)]
    pub(super) fn order(&mut self, cpu: impl Cpu, node: &Node, hint: Move, moves: &mut [Move]) {
        outlined!(cpu, {
            #[cfg(feature = "finder")]
            if moves.len() < 2 || self.order_by_guide(cpu, node, hint, moves) {
                return;
            }
            let weights = if node.attacking { &ATTACK } else { &REPLY };
            self.glance(cpu, node, hint, weights, moves, |_| 0);
        });
    }

    /// Sorts `moves` by `weights` and `bonus`, and returns their merits.
    #[inline(always)]
    fn glance(
        &self,
        cpu: impl Cpu,
        node: &Node,
        hint: Move,
        weights: &Glance,
        moves: &mut [Move],
        bonus: impl Fn(Move) -> i16,
    ) -> Merits {
        let (board, killer) = (&node.board, self.lessons.recall(node));
        let mut merits = Merits::new();
        for index in 0..moves.len() {
            let mv = moves[index];
            let (kind, victim) = (mv.kind(), mv.to().bit() & board.them);
            let checks = !kind.special()
                && kind.attacks(cpu, board.turn, mv.to(), board.occupied())
                    & board.their_king.bit()
                    != 0;
            let merit = weights.check * i16::from(checks)
                + weights.capture * i16::from(victim != 0)
                + weights.minor_victim * i16::from(victim & (board.knights | board.diagonal) != 0)
                + weights.rook_victim * i16::from(victim & board.straight != 0)
                + weights.queening * i16::from(kind == Kind::PROMOTIONS[0])
                + weights.killer * i16::from(mv == killer)
                + weights.hint * i16::from(mv == hint);
            insert(&mut merits, moves, merit + bonus(mv));
        }
        merits
    }
}

/// Sorts in the move after those that `merits` holds.
#[inline(always)]
fn insert(merits: &mut Merits, moves: &mut [Move], merit: i16) {
    let mut at = merits.len();
    let mv = moves[at];
    merits.push(merit);
    while at > 0 && merits[at - 1] < merit {
        (merits[at], moves[at]) = (merits[at - 1], moves[at - 1]);
        at -= 1;
    }
    (merits[at], moves[at]) = (merit, mv);
}
