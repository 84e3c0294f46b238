//! Where a cache keeps its guards.
//!
//! An entry is a link and a body, each in a ring of its own, so that the oldest are overwritten.
//! The links are small and form hash chains. The hash and the outline only pass over entries: the
//! reader of a body has to compare all of it.

use super::Lattice;
use super::form::{Form, Variable};
use super::stack::{Guards, Row, Test};
use crate::Slot;

const LANE_SIGNS: u64 = 0x0842_1084_2108_4210;

/// A value, clamped to one of the twelve lanes of five bits that a word has.
pub(crate) fn lane(value: i64) -> u64 {
    (value.clamp(-7, 7) + 7) as u64
}

/// A region that contains a guard and takes two subtractions to test: in each [`lane`], bounds on
/// one form of one free man.
#[derive(Clone, Copy)]
pub(crate) struct Outline {
    pub least: u64,
    pub most: u64,
}

impl Outline {
    pub(crate) const ALL: Self = Self { least: 0, most: LANE_SIGNS - (LANE_SIGNS >> 4) };

    const fn admits(self, lanes: u64) -> bool {
        let within = ((lanes | LANE_SIGNS) - self.least) & ((self.most | LANE_SIGNS) - lanes);
        within & LANE_SIGNS == LANE_SIGNS
    }
}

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

pub(crate) struct Store<'a> {
    /// Four chains to a slot, each the address of its newest link, or 0.
    table: &'a mut [Slot],
    /// The slots of the table that are in use: 0 or a power of two, which grows with the entries.
    table_len: usize,
    links: Ring<'a>,
    bodies: Ring<'a>,
}

/// Where a store lay, and how full it was.
#[cfg(feature = "chase")]
#[derive(Clone, Copy)]
pub(crate) struct Bookmark {
    place: (usize, usize),
    table_len: usize,
    rings: [(u64, usize); 2],
}

#[cfg(feature = "chase")]
impl<'a> Store<'a> {
    /// Goes on with the store of `bookmark`, if that lay in these very slots. Nothing else may have
    /// written to them since.
    pub(crate) fn resume(slots: &'a mut [Slot], bookmark: Option<Bookmark>) -> Self {
        let place = (slots.as_ptr().addr(), slots.len());
        let Some(Bookmark { table_len, rings, .. }) = bookmark.filter(|it| it.place == place)
        else {
            return Self::new(slots);
        };
        let mut store = Self { table_len, ..Self::over(slots) };
        [(store.links.lap, store.links.end), (store.bodies.lap, store.bodies.end)] = rings;
        store
    }

    pub(crate) fn bookmark(&self) -> Bookmark {
        let Self { table, table_len, links, bodies } = self;
        Bookmark {
            place: (table.as_ptr().addr(), table.len() + links.slots.len() + bodies.slots.len()),
            table_len: *table_len,
            rings: [links, bodies].map(|ring| (ring.lap, ring.end)),
        }
    }
}

impl<'a> Store<'a> {
    /// Takes over `slots`, whatever they hold. Only what is about to be read is cleared.
    pub(crate) fn new(slots: &'a mut [Slot]) -> Self {
        let store = Self::over(slots);
        store.table[..store.table_len].fill(Slot::EMPTY);
        store
    }

    #[inline(always)]
    fn over(slots: &'a mut [Slot]) -> Self {
        let largest = (slots.len() / 32).checked_ilog2().map_or(0, |bits| 1 << bits.min(28));
        let (table, rest) = slots.split_at_mut(largest);
        let (links, bodies) = rest.split_at_mut(rest.len() / 10);
        let table_len = largest.min(FIRST_TABLE);
        Self { table, table_len, links: Ring::new(links), bodies: Ring::new(bodies) }
    }

    /// Whether entries can be looked for and inserted at all.
    pub(crate) const fn has_room(&self) -> bool {
        self.table_len != 0
    }

    fn chain(&mut self, hash: u32) -> &mut u64 {
        let index = hash as usize & (4 * self.table_len - 1);
        &mut self.table[index / 4].0[index % 4]
    }

    /// The value that `read` finds in the newest body that it accepts.
    #[inline]
    pub(crate) fn find(
        &mut self,
        hash: u32,
        lanes: u64,
        mut read: impl FnMut(&[Slot]) -> Option<bool>,
    ) -> Option<bool> {
        let mut address = *self.chain(hash);
        loop {
            let link = Link::load(self.links.get(address)?.first()?);
            if link.hash == hash
                && link.outline.admits(lanes)
                && let Some(value) = read(self.bodies.get(link.body)?)
            {
                return Some(value);
            }
            address -= u64::from(Some(link.back).filter(|&back| back != 0)?);
        }
    }

    /// Lets `write` fill a body of `len` slots, if one fits.
    #[inline]
    pub(crate) fn insert(
        &mut self,
        hash: u32,
        outline: Outline,
        len: usize,
        write: impl FnOnce(&mut [Slot]),
    ) {
        let Some((body, slots)) = self.bodies.take(len) else { return };
        write(slots);
        if self.links.take(1).is_some() {
            self.attach(self.links.end - 1, Link { hash, back: 0, outline, body });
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

impl<V: Lattice> Guards<'_, V> {
    /// Writes the rows with the variables numbered as in `free`, whatever the order of the moves.
    #[inline]
    pub(crate) fn record(&self, slots: &mut [Slot], free: &[(Variable, V)]) {
        for (slot, row) in slots.iter_mut().zip(self.rows()) {
            let terms = (0..).zip(free);
            let terms = terms
                .map(|(rank, free)| Form::of(Some(Variable(rank)), row.form.coefficients(free.0)));
            *slot = Row { form: terms.fold(Form::ZERO, Form::join), ..row }.store();
        }
    }

    /// Fills an empty guard with recorded rows, as seen from a sample whose free men stand `shifts`
    /// from the recorded one's. If that sample violates them, the guard stays empty.
    #[inline]
    pub(crate) fn recall(&mut self, rows: &[Slot], free: &[(Variable, V)], shifts: &[V]) -> bool {
        let recalled = rows.iter().map(Row::<V>::load).try_for_each(|stored| {
            let (mut form, mut change) = (Form::ZERO, 0_i64);
            for (Variable(rank), coefficients) in stored.form.terms() {
                let shift = shifts[usize::from(rank)];
                for axis in 0..V::AXES {
                    change =
                        change.checked_add(coefficients.on(axis).checked_mul(shift.on(axis))?)?;
                }
                form = form.join(Form::of(Some(free[usize::from(rank)].0), coefficients));
            }
            let test = match stored.test {
                Test::Slack(slack) => {
                    Test::Slack(slack.checked_add(change).filter(|&new| new >= 0)?)
                }
                Test::Modulus(modulus) if change % i64::from(modulus) == 0 => stored.test,
                Test::Modulus(_) => return None,
            };
            self.push(Row { form, test });
            Some(())
        });
        if recalled.is_none() {
            self.clear();
        }
        recalled.is_some()
    }
}
