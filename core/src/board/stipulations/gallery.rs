//! The list of final pictures, and those of them that the play so far has left within reach.

use core::fmt;
use core::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;

use super::reach::{Army, Goal, Goals, HUNTER, MAX_MEN, PREY, spreads};
use super::{Aim, Play};
use crate::board::bits::{BACK_RANKS, Squares, forward};
use crate::board::moves::Kind;
use crate::board::state::Board;
use crate::board::{Move, Square};
use crate::words::{self, Word};
use crate::{Color, Slot};

/// A row has a byte for each goal: the moves that it takes.
const ROW_WORDS: usize = Goal::CAPTURED.0 as usize / 8 + 1;
/// A side has a row for each kind on each square.
const SIDE_ROWS: usize = Goal::FREE.0 as usize;
/// Two more rows tell the captures that a goal takes, before a man is captured and after.
const ALIVE: usize = 2 * SIDE_ROWS;
const CAPTURED: usize = ALIVE + 1;
const TABLE_WORDS: usize = (CAPTURED + 1) * ROW_WORDS;
const FAR: u64 = 255;

/// A debt is a picture's number in the high half, and in the low half three fields of ten bits: the
/// moves that it still takes of the hunter and of the prey, and the captures.
const FIELD: u32 = 10;
const CAPTURES: usize = 2;
/// The top bit of each field, which no debt reaches.
const GUARDS: u64 = (1 | 1 << FIELD | 1 << (2 * FIELD)) << (FIELD - 1);

/// One thread's room for the final pictures of helpplay. Too little only costs time: with less than
/// 300 KiB there are none, and a hard problem fills tens of MiB.
pub struct Gallery<'m> {
    table: &'m [Word],
    /// A debt for each picture, and then for each man a column of goals, four to a word.
    words: &'m [Word],
    capacity: usize,
    count: usize,
    /// The position whose play the table is for.
    charted: Option<(Board, Color)>,
    /// The question that was asked last at the diagram, and whether its list is whole and untouched.
    pub(super) kept: Option<((Board, Play, Aim, u8), bool)>,
    hunter: Color,
    /// By square, the column of the man on it.
    men: [u8; 64],
    columns: [core::ops::Range<usize>; 2],
    homes: Goals,
}

/// What a move does to one man.
#[derive(Clone, Copy)]
struct Shift {
    column: usize,
    rows: [usize; 2],
    field: u32,
}

/// What a move does to the debts and to the men's squares.
pub(super) struct Step {
    shifts: ArrayVec<Shift, 2>,
    /// Squares, and the men that were on them.
    displaced: ArrayVec<(Square, u8), 2>,
    /// The pictures that are still within reach. They are the first of the list.
    pub(super) live: usize,
}

impl<'m> Gallery<'m> {
    /// The slots need no clearing.
    pub fn new(slots: &'m mut [Slot]) -> Self {
        let words = words::share(slots).as_flattened();
        let (table, words) = words.split_at_checked(TABLE_WORDS).unwrap_or_default();
        Self {
            table,
            words,
            capacity: 0,
            count: 0,
            charted: None,
            kept: None,
            hunter: Color::White,
            men: [0; 64],
            columns: [0..0, 0..0],
            homes: [[Goal::FREE; MAX_MEN]; 2],
        }
    }

    pub(super) const fn has_room(&self) -> bool {
        !self.words.is_empty()
    }

    pub(super) const fn len(&self) -> usize {
        self.count
    }

    /// Fills the table, for all play from `board`.
    pub(super) fn chart(&mut self, board: &Board, hunter: Color) {
        if self.charted.replace((*board, hunter)) == Some((*board, hunter)) {
            return;
        }
        self.hunter = hunter;
        let write = |row: usize, costs: &[u8; 8 * ROW_WORDS]| {
            let words = self.table[row * ROW_WORDS..].iter().zip(costs.as_chunks().0);
            words.for_each(|(word, &bytes)| word.set(u64::from_le_bytes(bytes)));
        };
        let mut blank = [FAR as u8; 8 * ROW_WORDS];
        blank[SIDE_ROWS..].fill(0);
        write(CAPTURED, &blank);
        write(ALIVE, &core::array::from_fn(|goal| (goal == Goal::CAPTURED.0.into()).into()));
        for (side, color) in [(HUNTER, hunter), (PREY, !hunter)] {
            for kind in Goal::KINDS {
                for at in Squares(if kind == Kind::PAWN { !BACK_RANKS } else { !0 }) {
                    let mut costs = blank;
                    spreads(board, color, kind, at, |kind, spread| {
                        for (to, cost) in spread.nearest(!0, u8::MAX) {
                            costs[usize::from(Goal::on(kind, to).0)] = cost;
                        }
                    });
                    write(row(side, Goal::on(kind, at)), &costs);
                }
            }
        }
    }

    /// Begins an empty list for the men of `armies`, who stand on `board`.
    pub(super) fn open(&mut self, board: &Board, armies: &[Army; 2]) {
        let [hunters, prey] = armies.each_ref().map(|army| army.homes.len());
        self.columns = [0..hunters, hunters..hunters + prey];
        (self.capacity, self.count) =
            ((self.words.len() / (4 + hunters + prey)).min(1 << 28) * 4, 0);
        for (side, army) in armies.iter().enumerate() {
            for (man, (&at, column)) in
                army.homes.iter().zip(self.columns[side].clone()).enumerate()
            {
                self.men[at.index()] = column as u8;
                self.homes[side][man] = Goal::on(board.kind_on(at), at);
            }
        }
    }

    /// Adds a picture, if there is room.
    pub(super) fn hang(&mut self, goals: &Goals) -> ControlFlow<()> {
        let number = self.count;
        if number == self.capacity {
            return Break(());
        }
        let mut debt = (number as u64) << 32;
        for side in [HUNTER, PREY] {
            for (man, column) in self.columns[side].clone().enumerate() {
                let (goal, word) =
                    (goals[side][man], &self.words[self.column(column) + number / 4]);
                word.set(
                    word.get() & !(0xffff << (number % 4 * 16))
                        | u64::from(goal.0) << (number % 4 * 16),
                );
                debt += self.cost(row(side, self.homes[side][man]), goal) << (side as u32 * FIELD);
                debt += u64::from(goal == Goal::CAPTURED) << (CAPTURES as u32 * FIELD);
            }
        }
        self.words[number].set(debt);
        self.count += 1;
        Continue(())
    }

    /// Takes `mv` into the first `live` pictures. After it the sides have so many `moves` left.
    #[inline(always)]
    pub(super) fn play(&mut self, board: &Board, mv: Move, live: usize, moves: [u8; 2]) -> Step {
        let mut step = self.displace(board, mv);
        let [hunter, prey] = moves.map(u64::from);
        let limit = GUARDS | hunter | prey << FIELD | hunter << (CAPTURES as u32 * FIELD);
        let debts = &self.words[..live];
        for word in debts {
            let debt = word.get();
            let next = debt.wrapping_add(self.change(&step, debt));
            if limit.wrapping_sub(next) & GUARDS == GUARDS {
                word.set(debts[step.live].get());
                debts[step.live].set(next);
                step.live += 1;
            }
        }
        step
    }

    #[inline(always)]
    pub(super) fn take_back(&mut self, step: &Step) {
        for word in &self.words[..step.live] {
            word.set(word.get().wrapping_sub(self.change(step, word.get())));
        }
        for &(square, man) in step.displaced.iter().rev() {
            self.men[square.index()] = man;
        }
    }

    #[inline(always)]
    fn displace(&mut self, board: &Board, mv: Move) -> Step {
        let (from, to, side) = (mv.from(), mv.to(), usize::from(board.turn != self.hunter));
        let mut step = Step { shifts: ArrayVec::new(), displaced: ArrayVec::new(), live: 0 };
        let mut walks = ArrayVec::<_, 2>::new();
        if mv.is_castling() {
            let (king, rook) = mv.castled_squares();
            walks.extend([(from, king, Kind::KING), (to, rook, Kind::ROOK)]);
        } else {
            walks.push((from, to, mv.kind()));
            let victim = if mv.is_en_passant() { to.minus(forward(board.turn)) } else { to };
            if board.them & victim.bit() != 0 {
                let column = self.column(self.men[victim.index()].into());
                step.shifts.push(Shift {
                    column,
                    rows: [ALIVE, CAPTURED],
                    field: CAPTURES as u32 * FIELD,
                });
            }
        }
        let men = [from, to].map(|at| self.men[at.index()]);
        for ((from, to, kind), man) in walks.into_iter().zip(men) {
            let rows =
                [Goal::on(board.kind_on(from), from), Goal::on(kind, to)].map(|it| row(side, it));
            step.shifts.push(Shift {
                column: self.column(man.into()),
                rows,
                field: side as u32 * FIELD,
            });
            step.displaced.push((to, self.men[to.index()]));
            self.men[to.index()] = man;
        }
        step
    }

    #[inline(always)]
    fn change(&self, step: &Step, debt: u64) -> u64 {
        let number = (debt >> 32) as usize;
        step.shifts.iter().fold(0, |sum: u64, &Shift { column, rows: [old, new], field }| {
            let goal = Goal((self.words[column + number / 4].get() >> (number % 4 * 16)) as u16);
            sum.wrapping_add(self.cost(new, goal).wrapping_sub(self.cost(old, goal)) << field)
        })
    }

    #[inline(always)]
    const fn column(&self, man: usize) -> usize {
        self.capacity + man * (self.capacity / 4)
    }

    #[inline(always)]
    fn cost(&self, row: usize, goal: Goal) -> u64 {
        // A victim walks like any other man, and nothing is lost when it is captured.
        let free = if row < ALIVE || goal.0 < Goal::VICTIM { goal } else { Goal::FREE };
        let goal = usize::from(free.0 & !Goal::VICTIM);
        self.table[row * ROW_WORDS + goal / 8].get() >> (goal % 8 * 8) & FAR
    }
}

#[inline(always)]
const fn row(side: usize, man: Goal) -> usize {
    side * SIDE_ROWS + man.0 as usize
}

impl fmt::Debug for Gallery<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gallery").field("pictures", &self.count).finish_non_exhaustive()
    }
}
