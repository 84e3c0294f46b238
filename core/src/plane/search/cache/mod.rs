//! Values with their guards, found again for any position that a guard admits, up to translation.
//!
//! An entry is a link and a body, each in a ring of its own, so that the oldest are overwritten.
//! The links are small and form hash chains. A body holds the key, the value and the guard's rows.
//! A hit compares all of the body: the hash and the outline only pass over entries.

mod key;

pub(super) use key::ONE_MAN;
use key::{Key, Outline};

use super::board::Board;
use crate::Slot;
use crate::plane::Position;
use crate::plane::geometry::Vector;
use crate::plane::guard::{Form, Guards, Row, Test, VARIABLES, Variable};

const FIRST_TABLE: usize = 64;

/// Slots that are handed out in a circle. Addresses start at 1 and never repeat.
struct Ring<'a> {
    slots: &'a mut [Slot],
    /// The address of the first slot in this lap.
    lap: u64,
    /// The slots handed out in this lap.
    end: usize,
}

impl<'a> Ring<'a> {
    fn new(slots: &'a mut [Slot]) -> Self {
        Self { slots, lap: 1, end: 0 }
    }

    /// The address and the slots of a new piece, if it fits in the ring at all.
    fn take(&mut self, len: usize) -> Option<(u64, &mut [Slot])> {
        self.slots.len().checked_sub(len)?;
        if self.end + len > self.slots.len() {
            self.lap += self.slots.len() as u64;
            self.end = 0;
        }
        self.end += len;
        Some((self.lap + (self.end - len) as u64, &mut self.slots[self.end - len..self.end]))
    }

    /// The slots from an address on, unless they may have been overwritten.
    #[inline]
    fn get(&self, address: u64) -> Option<&[Slot]> {
        if address >= self.lap {
            return Some(&self.slots[(address - self.lap) as usize..]);
        }
        let index = (address + self.slots.len() as u64).checked_sub(self.lap)? as usize;
        (address != 0 && index >= self.end).then(|| &self.slots[index..])
    }
}

#[derive(Clone, Copy)]
struct Link {
    hash: u32,
    /// How far back the chain's next link is, or 0.
    back: u32,
    outline: Outline,
    body: u64,
}

impl Link {
    const fn load(&Slot([first, least, most, body]): &Slot) -> Self {
        Self {
            hash: first as u32,
            back: (first >> 32) as u32,
            outline: Outline { least, most },
            body,
        }
    }

    const fn store(self) -> Slot {
        let first = self.hash as u64 | (self.back as u64) << 32;
        Slot([first, self.outline.least, self.outline.most, self.body])
    }
}

pub(super) struct Cache<'a> {
    key: Key<'a>,
    /// Four chains to a slot, each the address of its newest link, or 0.
    table: &'a mut [Slot],
    /// The slots of the table that are in use: 0 or a power of two, which grows with the entries.
    table_len: usize,
    links: Ring<'a>,
    bodies: Ring<'a>,
}

impl<'a> Cache<'a> {
    /// Takes over `slots`, whatever they hold. Only what is about to be read is cleared.
    pub(super) fn new(root: &'a Position, slots: &'a mut [Slot]) -> Self {
        let (key, rest) = slots.split_at_mut(root.pieces().len().min(slots.len()));
        let largest = (rest.len() / 32).checked_ilog2().map_or(0, |bits| 1 << bits.min(28));
        let (table, rest) = rest.split_at_mut(largest);
        let (links, bodies) = rest.split_at_mut(rest.len() / 10);
        let table_len = largest.min(FIRST_TABLE);
        table[..table_len].fill(Slot::EMPTY);
        let (links, bodies) = (Ring::new(links), Ring::new(bodies));
        Self { key: Key::new(root, key), table, table_len, links, bodies }
    }

    fn chain(&mut self, hash: u32) -> &mut u64 {
        let index = hash as usize & (4 * self.table_len - 1);
        &mut self.table[index / 4].0[index % 4]
    }

    /// The value of the position, if a stored guard admits it. That guard is then in `guard`, which
    /// is otherwise left empty.
    #[inline(never)]
    pub(super) fn find(&mut self, board: &Board, moves: u32, guard: &mut Guards) -> Option<bool> {
        if self.table_len == 0 {
            return None;
        }
        self.key.set(board, moves);
        let (hash, lanes) = (self.key.hash, self.key.lanes());
        let mut address = *self.chain(hash);
        loop {
            let link = Link::load(self.links.get(address)?.first()?);
            if link.hash == hash && link.outline.admits(lanes) {
                match self.read(self.bodies.get(link.body)?, guard) {
                    Some(value) => return Some(value),
                    None => guard.clear(),
                }
            }
            address -= u64::from(Some(link.back).filter(|&back| back != 0)?);
        }
    }

    /// Copies a body's rows, as seen from the position of the key, while that position meets them.
    fn read(&self, body: &[Slot], guard: &mut Guards) -> Option<bool> {
        let (&Slot([summary, value, rows, _]), body) = body.split_first()?;
        let (men, body) = body.split_at_checked(self.key.men().len())?;
        let mut shifts = [Vector::new(0, 0); VARIABLES];
        if summary != self.key.summary() || !self.key.matches(men, &mut shifts) {
            return None;
        }
        for stored in body[..rows as usize].iter().map(Row::load) {
            let (mut form, mut change) = (Form::ZERO, 0_i64);
            for (Variable(rank), coefficients) in stored.form.terms() {
                let shift = shifts[usize::from(rank)];
                change = change.checked_add(coefficients.x.checked_mul(shift.x)?)?;
                change = change.checked_add(coefficients.y.checked_mul(shift.y)?)?;
                form = form.join(Form::of(Some(self.key.free[usize::from(rank)].0), coefficients));
            }
            let test = match stored.test {
                Test::Slack(slack) => {
                    Test::Slack(slack.checked_add(change).filter(|&new| new >= 0)?)
                }
                Test::Modulus(modulus) if change % i64::from(modulus) == 0 => stored.test,
                Test::Modulus(_) => return None,
            };
            guard.push(Row { form, test });
        }
        Some(value != 0)
    }

    #[inline(never)]
    pub(super) fn insert(&mut self, board: &Board, moves: u32, value: bool, guard: &Guards) {
        if self.table_len == 0 {
            return;
        }
        self.key.set(board, moves);
        let (key, rows) = (&self.key, guard.rows());
        let Some((body, slots)) = self.bodies.take(1 + key.men().len() + rows.len()) else {
            return;
        };
        // Stored rows number the variables in the order of the men, whatever the order of the moves.
        let ranked = |form: Form| {
            let terms = (0..).zip(&key.free);
            let terms =
                terms.map(|(rank, free)| Form::of(Some(Variable(rank)), form.coefficients(free.0)));
            terms.fold(Form::ZERO, Form::join)
        };
        slots[0] = Slot([key.summary(), value.into(), rows.len() as u64, 0]);
        let (men, rest) = slots[1..].split_at_mut(key.men().len());
        men.copy_from_slice(key.men());
        for (slot, row) in rest.iter_mut().zip(rows) {
            *slot = Row { form: ranked(row.form), ..row }.store();
        }
        let link = Link { hash: key.hash, back: 0, outline: key.outline(guard), body };
        if self.links.take(1).is_some() {
            self.attach(self.links.end - 1, link);
        }
        let crowded = self.links.lap == 1 && self.links.end > 2 * self.table_len;
        if crowded && self.table_len < self.table.len() {
            self.grow_table();
        }
    }

    /// Writes a link of this lap and puts it at the head of its chain.
    fn attach(&mut self, index: usize, link: Link) {
        let address = self.links.lap + index as u64;
        let head = core::mem::replace(self.chain(link.hash), address);
        let back = if head == 0 { 0 } else { u32::try_from(address - head).unwrap_or(0) };
        self.links.slots[index] = Link { back, ..link }.store();
    }

    fn grow_table(&mut self) {
        self.table_len *= 2;
        self.table[..self.table_len].fill(Slot::EMPTY);
        for index in 0..self.links.end {
            self.attach(index, Link::load(&self.links.slots[index]));
        }
    }
}
