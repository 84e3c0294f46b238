//! Values with their guards, found again for any position that a guard admits, up to translation.
//!
//! The entries form a ring, so that the oldest are overwritten. A table of chains leads to them. An
//! entry is a header, one slot for each man that differs from the root, and the guard's rows. A hit
//! compares all of these: the hash only chooses a chain.

use super::board::{Board, Man, Side};
use crate::Slot;
use crate::plane::Position;
use crate::plane::geometry::{self, Vector};
use crate::plane::guard::{Form, Guards, Row, Test, VARIABLES, Variable};

const FIRST_TABLE: usize = 256;

/// How a man differs from the root, in the low bits of its slot's first word.
const CAPTURED: u64 = 0;
const MOVED: u64 = 1;
const FREE: u64 = 2;

pub(super) struct Cache<'a> {
    root: &'a Position,
    /// Four chains to a slot, each the address of its newest entry, or 0.
    table: &'a mut [Slot],
    /// The slots of the table that are in use, a power of two. It doubles as the ring fills.
    table_len: usize,
    ring: &'a mut [Slot],
    /// The address of the ring's first slot in this lap. Addresses never repeat.
    lap: u64,
    /// Where in the ring the next entry goes.
    end: usize,
    entries: usize,
}

/// The first slot of an entry.
#[derive(Clone, Copy)]
struct Header {
    next: u64,
    hash: u64,
    /// The side to move, the moves left, and the number of men that follow.
    question: [u8; 3],
    value: bool,
    rows: usize,
}

impl Header {
    fn load(&Slot([next, hash, rest, rows]): &Slot) -> Self {
        let [side, moves, men, value, ..] = rest.to_le_bytes();
        Self { next, hash, question: [side, moves, men], value: value != 0, rows: rows as usize }
    }

    fn store(self) -> Slot {
        let [side, moves, men] = self.question;
        let rest = u32::from_le_bytes([side, moves, men, self.value.into()]);
        Slot([self.next, self.hash, rest.into(), self.rows as u64])
    }

    fn men(self) -> usize {
        self.question[2].into()
    }
}

/// The slots that tell a board from the root: captured men, free men with their samples, and fixed
/// men that have moved. Squares are relative to an anchor, a fixed man chosen by its index alone.
fn differences<'a>(root: &'a Position, board: &'a Board) -> impl Iterator<Item = Slot> + 'a {
    let shift = |man: &Man| man.at - root.square(man.home.into()).vector();
    // The attacker's weakest man seldom moves, which keeps the list short.
    let attackers = &board.all()[board.indices(Side::Attacker)];
    let anchor = attackers.iter().rev().find(|man| man.alive && man.variable.is_none());
    let anchor = anchor.or(board.king(Side::Defender).map(|king| &board[king]));
    let (origin, drift) = (board.target(), anchor.map_or(Vector::new(0, 0), shift));
    (0..).zip(board.all()).filter_map(move |(index, man)| {
        let (state, Vector { x, y }) = match man.variable {
            _ if !man.alive => (CAPTURED, Vector::new(0, 0)),
            Some(_) => (FREE, man.at - origin),
            None if shift(man) == drift => return None,
            None => (MOVED, shift(man) - drift),
        };
        Some(Slot([index << 2 | state, x as u64, y as u64, 0]))
    })
}

/// The hash, and the question for [`Header`].
///
/// The hash also takes in roughly where each free man stands, which keeps chains short at the price
/// of finding a wide guard anew in each region. It ignores how far away far men are, so that
/// distance does not change what a search finds.
fn address(root: &Position, board: &Board, moves: u32) -> (u64, [u8; 3]) {
    let mix =
        |hash: u64, word: u64| (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let (mut hash, mut men) = (u64::from(moves) << 1 | board.turn as u64, 0);
    for Slot([tag, x, y, _]) in differences(root, board) {
        let at = Vector::new(x as i64, y as i64);
        let rough = |value: i64, radius: i64| (value.clamp(-radius, radius) + radius) as u64;
        let place = if tag & 3 == FREE {
            let lines = geometry::lines(board[(tag >> 2) as usize].piece.role).iter();
            lines.fold(0, |place, line| place << 8 | rough(line.across().dot(at), 1))
        } else {
            rough(at.x, 64) << 8 | rough(at.y, 64)
        };
        hash = mix(hash, place << 16 | tag);
        men += 1;
    }
    (hash, [board.turn as u8, moves as u8, men])
}

/// The variables of the free men in the order of the men. Stored rows number them in that order.
fn variables(board: &Board) -> impl Iterator<Item = (Variable, Variable)> {
    (0..).map(Variable).zip(board.men().filter_map(|man| man.variable))
}

fn renamed(form: Form, names: &[(Variable, Variable)]) -> Form {
    let term = |&(old, new)| Form::of(Some(new), form.coefficients(old));
    names.iter().map(term).fold(Form::ZERO, Form::join)
}

/// A stored row as seen from a sample that lies `shifts` away, if that sample satisfies it.
#[inline]
fn recentred(slot: &Slot, shifts: &[Vector]) -> Option<Row> {
    let Row { form, test } = Row::load(slot);
    let mut change = 0;
    for (index, shift) in (0..).zip(shifts) {
        let Vector { x, y } = form.coefficients(Variable(index));
        change += i128::from(x) * i128::from(shift.x) + i128::from(y) * i128::from(shift.y);
    }
    let change = i64::try_from(change).ok()?;
    match test {
        Test::Slack(slack) => {
            let slack = slack.checked_add(change).filter(|&slack| slack >= 0)?;
            Some(Row { form, test: Test::Slack(slack) })
        }
        Test::Modulus(modulus) => (change % i64::from(modulus) == 0).then_some(Row { form, test }),
    }
}

impl<'a> Cache<'a> {
    /// Takes over `slots`, whatever they hold. Only what is about to be read is cleared.
    pub(super) fn new(root: &'a Position, slots: &'a mut [Slot]) -> Self {
        let largest = (slots.len() / 32).checked_ilog2().map_or(0, |bits| 1 << bits);
        let (table, ring) = slots.split_at_mut(largest);
        let table_len = largest.min(FIRST_TABLE);
        table[..table_len].fill(Slot::EMPTY);
        Self { root, table, table_len, ring, lap: 1, end: 0, entries: 0 }
    }

    fn chain(&mut self, hash: u64) -> Option<&mut u64> {
        let index = (hash >> 32) as usize & (4 * self.table_len).checked_sub(1)?;
        Some(&mut self.table[index / 4].0[index % 4])
    }

    /// Where an entry starts in the ring, unless it may have been overwritten.
    fn locate(&self, address: u64) -> Option<usize> {
        if address >= self.lap {
            return Some((address - self.lap) as usize);
        }
        let index = (address + self.ring.len() as u64).checked_sub(self.lap)? as usize;
        (address != 0 && index >= self.end).then_some(index)
    }

    /// The value of the position, if a stored guard admits it. That guard is written to `guard`.
    #[inline(never)]
    pub(super) fn find(&mut self, board: &Board, moves: u32, guard: &mut Guards) -> Option<bool> {
        let (hash, question) = address(self.root, board, moves);
        let mut next = *self.chain(hash)?;
        let mut shifts = [Vector::new(0, 0); VARIABLES];
        'chain: loop {
            let start = self.locate(next)?;
            let header = Header::load(&self.ring[start]);
            next = header.next;
            if header.hash != hash || header.question != question {
                continue;
            }
            let (men, rows) = self.ring[start + 1..].split_at(header.men());
            let mut free = 0;
            for (Slot(stored), Slot(actual)) in men.iter().zip(differences(self.root, board)) {
                if stored[0] == actual[0] && actual[0] & 3 == FREE {
                    let shift = |word: usize| actual[word].wrapping_sub(stored[word]) as i64;
                    shifts[free] = Vector::new(shift(1), shift(2));
                    free += 1;
                } else if *stored != actual {
                    continue 'chain;
                }
            }
            let rows = rows[..header.rows].iter().map(|slot| recentred(slot, &shifts[..free]));
            if rows.clone().all(|row| row.is_some()) {
                let names: arrayvec::ArrayVec<_, VARIABLES> = variables(board).collect();
                for row in rows.flatten() {
                    guard.push(Row { form: renamed(row.form, &names), ..row });
                }
                return Some(header.value);
            }
        }
    }

    #[inline(never)]
    pub(super) fn insert(&mut self, board: &Board, moves: u32, value: bool, guard: &Guards) {
        let (hash, question) = address(self.root, board, moves);
        let header = Header { next: 0, hash, question, value, rows: guard.rows().len() };
        let len = 1 + header.men() + header.rows;
        if len > self.ring.len() {
            return;
        }
        if self.end + len > self.ring.len() {
            self.lap += self.ring.len() as u64;
            self.end = 0;
        }
        let names: arrayvec::ArrayVec<_, VARIABLES> =
            variables(board).map(|(stored, actual)| (actual, stored)).collect();
        let rows = guard.rows().map(|row| Row { form: renamed(row.form, &names), ..row }.store());
        let body = differences(self.root, board).chain(rows);
        self.ring[self.end + 1..].iter_mut().zip(body).for_each(|(slot, content)| *slot = content);
        self.link(self.end, header);
        self.end += len;
        self.entries += 1;
        if self.lap == 1 && self.entries > 2 * self.table_len && self.table_len < self.table.len() {
            self.grow_table();
        }
    }

    fn link(&mut self, start: usize, header: Header) {
        let address = self.lap + start as u64;
        let next = self.chain(header.hash).map_or(0, |head| core::mem::replace(head, address));
        self.ring[start] = Header { next, ..header }.store();
    }

    fn grow_table(&mut self) {
        self.table_len *= 2;
        self.table[..self.table_len].fill(Slot::EMPTY);
        let mut start = 0;
        while start < self.end {
            let header = Header::load(&self.ring[start]);
            self.link(start, header);
            start += 1 + header.men() + header.rows;
        }
    }
}
