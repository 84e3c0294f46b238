//! Long wins against a lone king. `docs/chase.md` has the method.

mod army;
mod ledger;
mod network;
mod play;
mod practice;
mod proof;

use core::fmt;

use army::{Army, Covers, Placement, SIGHT, Spot};
use ledger::{Extent, Ledger, Turn};
use network::{Network, Row};
use play::{CHOICE_NODES, Player};
use practice::Stock;

use super::{MAX_MOVES, Monitor, Move, Position};
use crate::board::cpu::{Cpu, Portable, Tuned};
use crate::dice::Dice;
use crate::{Color, Query, Reason, Slot, words};

/// The nodes of the first round of practice. Each round is an eighth longer than the last.
const FIRST_ROUND: u64 = 20_000 * CHOICE_NODES;
/// A proof goes on at length while it gains a position in so many nodes.
const FRUITFUL: u64 = 40 * CHOICE_NODES;
/// Less memory than this for the proof is not worth taking.
const LEAST_LEDGER: usize = 1 << 16;

/// No square of a win is farther than this from where the king starts.
const REACH: i64 = 2 * MAX_MOVES as i64 + 8 + SIGHT as i64;

/// What the present chase keeps outside its slots, for as long as the material stays the same.
#[derive(Default)]
pub(super) struct Chases(Option<State>);

/// A finder of long wins against a lone king.
///
/// ```
/// use matein_core::Slot;
/// use matein_core::plane::{Memory, Position};
///
/// let position: Position = "w K4,4|R-2,0|R4,2|k12,3".parse()?;
/// let mut slots = vec![Slot::EMPTY; 1 << 20];
/// let mut memory = Memory::new(&mut slots);
/// let mut chase = memory.take_up(&position).0.unwrap();
/// let moves = chase.run(&position, 100, &mut |_| None).unwrap();
/// assert_eq!(chase.attack(&position).unwrap().1, moves);
/// # Ok::<(), matein_core::plane::IcnError>(())
/// ```
pub struct Chase<'a> {
    slots: &'a mut [Slot],
    state: &'a mut State,
}

/// All that is kept outside the slots.
struct State {
    army: Army,
    extent: Extent,
    stock: Stock,
    dice: Dice,
    lessons: u32,
    is_fresh: bool,
    /// The nodes of this round's practice, and those that it and the proof after it still get.
    length: u64,
    practice: u64,
    proof: u64,
    /// The positions that this round has proven, and its nodes for that.
    gain: [u64; 2],
    /// The stamps for this round's estimates and for exact distances. Neither is ever 0.
    round: u8,
    exact: u8,
}

/// A position as the chase sees it.
struct View {
    army: Army,
    placement: Placement,
    turn: Turn,
}

impl View {
    fn of(position: &Position, attacker: Color) -> Option<Self> {
        let (army, placement, _) = Army::of(position, attacker)?;
        let turn = if position.side_to_move() == attacker { Turn::Army } else { Turn::King };
        Some(Self { army, placement, turn })
    }
}

impl Chases {
    /// Takes up the material of `position`, if a chase of so many `slots` serves it.
    pub(super) fn turn_to(&mut self, position: &Position, slots: usize) {
        let army =
            [Color::White, Color::Black].into_iter().find_map(|color| Army::of(position, color));
        let army = army
            .map(|it| it.0)
            .filter(|army| Parts::sizes(army).iter().sum::<usize>() + LEAST_LEDGER <= slots);
        if self.0.as_ref().map(|state| &state.army) != army.as_ref() {
            self.0 = army.map(State::new);
        }
    }

    pub(super) const fn is_on(&self) -> bool {
        self.0.is_some()
    }

    /// Its part of so many slots.
    pub(super) const fn share(&self, slots: usize) -> usize {
        if self.is_on() { slots / 2 } else { 0 }
    }

    pub(super) fn get<'a>(&'a mut self, slots: &'a mut [Slot]) -> Option<Chase<'a>> {
        self.0.as_mut().map(|state| Chase { slots, state })
    }
}

impl Chase<'_> {
    /// The side that chases.
    pub const fn attacker(&self) -> Color {
        self.state.army.color
    }

    /// Whether a win within `moves` is proven already, so that [`run`](Self::run) needs no search.
    pub fn knows(&mut self, position: &Position, moves: u32) -> bool {
        if position.side_to_move() == self.attacker() {
            return self.attack(position).is_some_and(|(_, needed)| needed <= moves);
        }
        let mut replies = position.notable_moves().peekable();
        replies.peek().is_some()
            && replies.all(|mv| {
                let mut next = position.clone();
                next.play(mv).is_ok() && self.knows(&next, moves)
            })
    }

    /// Works until it has proven a win within `moves`, and returns the length of its longest play.
    /// A later call goes on where this one ended, and one with fewer moves shortens the win.
    ///
    /// # Errors
    /// The monitor's reason. [`Reason::Capacity`] if the memory is full, the material is another,
    /// or a rule of infinitechess.org other than a far border could matter. None of these refutes.
    pub fn run(
        &mut self,
        position: &Position,
        moves: u32,
        monitor: &mut dyn Monitor,
    ) -> Result<u32, Reason> {
        let state = &mut *self.state;
        let view = View::of(position, state.army.color)
            .filter(|view| view.army == state.army && position.winner().is_none());
        let is_plain =
            |&moves: &u32| position.unbounded(Query::any(state.army.color, moves), REACH).is_some();
        let left = (1..=moves.min(MAX_MOVES)).rev().find(is_plain);
        let (view, left) = view.zip(left).ok_or(Reason::Capacity)?;
        let parts = Parts::new(&state.army, self.slots);
        let distance = match Tuned::detect() {
            Some(cpu) => state.run(cpu, parts, &view, left as u8, monitor),
            None => state.run(Portable, parts, &view, left as u8, monitor),
        };
        distance.map(u32::from)
    }

    /// The attacker's move in a position on the way of a win, and the most moves that it then needs,
    /// this one included. Right after [`run`](Self::run), some defence takes that many.
    pub fn attack(&mut self, position: &Position) -> Option<(Move, u32)> {
        let state = &mut *self.state;
        let (army, placement, king) =
            Army::of(position, position.side_to_move()).filter(|it| it.0 == state.army)?;
        let ledger =
            Ledger { slots: Parts::new(&army, self.slots).ledger, extent: &mut state.extent };
        let (image, symmetry) = army.canonical(&placement);
        let entry = ledger.get(ledger::key(&image, Turn::Army))?;
        let [from, to] =
            entry.mv.map(|at: Spot| (king.vector() + at.original(symmetry).vector()).square());
        Some((Move::new(from, to), entry.distance?.into()))
    }
}

/// The lent memory, by use.
struct Parts<'a> {
    covers: &'a mut [[u32; 1 << 16]],
    rows: &'a mut [Row],
    shelves: &'a mut [Slot],
    ledger: &'a mut [Slot],
}

impl<'a> Parts<'a> {
    fn sizes(army: &Army) -> [usize; 3] {
        let bytes = [
            army.kinds.len() * size_of::<[u32; 1 << 16]>(),
            Network::rows(army) * size_of::<Row>(),
        ];
        [bytes[0] / size_of::<Slot>(), bytes[1] / size_of::<Slot>(), practice::SLOTS]
    }

    fn new(army: &Army, mut slots: &'a mut [Slot]) -> Self {
        let [covers, rows, shelves] =
            Self::sizes(army).map(|size| slots.split_off_mut(..size).unwrap_or_default());
        Self {
            covers: words::numbers(covers).as_chunks_mut().0,
            rows: words::numbers(rows).as_chunks_mut().0,
            shelves,
            ledger: slots,
        }
    }
}

impl State {
    fn new(army: Army) -> Self {
        Self {
            army,
            extent: Extent::default(),
            stock: Stock::EMPTY,
            dice: Dice::new(1),
            lessons: 0,
            is_fresh: true,
            length: FIRST_ROUND,
            practice: FIRST_ROUND,
            proof: FIRST_ROUND,
            gain: [0; 2],
            round: 1,
            exact: 1,
        }
    }

    fn run(
        &mut self,
        cpu: impl Cpu,
        parts: Parts<'_>,
        view: &View,
        left: u8,
        monitor: &mut dyn Monitor,
    ) -> Result<u8, Reason> {
        if self.is_fresh {
            Covers::fill(&self.army, parts.covers);
        }
        let covers = Covers { army: &self.army, sets: parts.covers };
        let mut network = Network::new(covers, parts.rows, &mut self.lessons);
        if core::mem::take(&mut self.is_fresh) {
            network.reset(&mut self.dice);
        }
        let ledger = Ledger { slots: parts.ledger, extent: &mut self.extent };
        let mut player = Player {
            cpu,
            covers,
            network,
            ledger,
            dice: &mut self.dice,
            monitor,
            nodes: 0,
            round: self.round,
            proofs: 0,
        };
        // What is known already takes no round.
        let mut outcome = player.prove(&view.placement, view.turn, left, 0);
        while outcome == Ok(false) {
            let (before, proofs) = (player.nodes, player.proofs);
            if self.practice > 0 {
                outcome =
                    player.practise(&view.placement, &mut self.stock, parts.shelves).and(Ok(false));
                self.practice = self.practice.saturating_sub(player.nodes - before);
            } else if self.proof > 0 {
                outcome = player.prove(&view.placement, view.turn, left, before + self.proof);
                let spent = player.nodes - before;
                self.gain = [self.gain[0] + player.proofs - proofs, self.gain[1] + spent];
                self.proof =
                    if outcome == Ok(false) { 0 } else { self.proof.saturating_sub(spent) };
            } else {
                let [gained, spent] = core::mem::take(&mut self.gain);
                self.length += self.length / 8;
                (self.practice, self.proof) = (
                    self.length,
                    if gained * FRUITFUL > spent { 2 * self.length } else { self.length / 10 },
                );
                self.round = self.round % u8::MAX + 1;
                player.round = self.round;
            }
        }
        if player.proofs > 0 {
            if self.exact == u8::MAX {
                player.ledger.unstamp();
            }
            self.exact = self.exact % u8::MAX + 1;
        }
        outcome.and_then(|_| player.measure(&view.placement, view.turn, self.exact))
    }
}

impl fmt::Debug for Chase<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chase").field("attacker", &self.attacker()).finish_non_exhaustive()
    }
}
