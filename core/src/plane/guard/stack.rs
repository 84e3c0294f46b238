//! Rows, and the stack of guards that holds them.

use core::marker::PhantomData;

use super::Lattice;
use super::form::{self, Form, Variable};
use crate::Slot;

/// A buffer is full or a number has left its range.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overflow;

/// A square that moves with a variable, or is fixed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point<V> {
    pub at: V,
    pub variable: Option<Variable>,
}

impl<V: Lattice> Point<V> {
    pub(crate) const fn fixed(at: V) -> Self {
        Self { at, variable: None }
    }
}

/// One condition on δ.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row<V> {
    pub form: Form<V>,
    pub test: Test,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    /// `form · δ + slack ≥ 0`, with a slack of at least 0.
    Slack(i64),
    /// `form · δ` is a multiple of the modulus.
    Modulus(u32),
}

impl<V: Lattice> Row<V> {
    pub(crate) fn load(&Slot([a, b, c, test]): &Slot) -> Self {
        let test = match test as i64 {
            slack @ 0.. => Test::Slack(slack),
            _ => Test::Modulus(test as u32),
        };
        Self { form: Form::new([a, b, c]), test }
    }

    pub(crate) fn store(self) -> Slot {
        let [a, b, c] = self.form.0;
        match self.test {
            Test::Slack(slack) => Slot([a, b, c, slack as u64]),
            Test::Modulus(modulus) => Slot([a, b, c, 1 << 63 | u64::from(modulus)]),
        }
    }
}

/// A stack of guards in lent memory, of which the top one is being written.
///
/// A row that cannot be recorded spoils the stack for good. [`check`](Self::check) tells, and is
/// asked before any guard is relied on.
pub(crate) struct Guards<'a, V> {
    pub(super) slots: &'a mut [Slot],
    pub(super) start: usize,
    pub(super) end: usize,
    spoiled: bool,
    lattice: PhantomData<V>,
    /// Makes guards wrong on purpose, to show that the audit notices.
    #[cfg(test)]
    pub drop_congruences: bool,
}

impl<'a, V: Lattice> Guards<'a, V> {
    pub(crate) fn new(slots: &'a mut [Slot]) -> Self {
        Self {
            slots,
            start: 0,
            end: 0,
            spoiled: false,
            lattice: PhantomData,
            #[cfg(test)]
            drop_congruences: false,
        }
    }

    /// Starts an empty guard on top, and returns what [`close`](Self::close) needs to drop it.
    pub(crate) fn open(&mut self) -> usize {
        core::mem::replace(&mut self.start, self.end)
    }

    pub(crate) fn close(&mut self, outer: usize) {
        self.end = core::mem::replace(&mut self.start, outer);
    }

    /// Like [`close`](Self::close), but the guard below receives the rows.
    pub(crate) fn merge(&mut self, outer: usize) {
        let rows = self.start..self.end;
        self.close(outer);
        rows.for_each(|index| self.add(Row::load(&self.slots[index])));
    }

    pub(crate) fn clear(&mut self) {
        self.end = self.start;
    }

    pub(crate) fn check(&self) -> Result<(), Overflow> {
        if self.spoiled { Err(Overflow) } else { Ok(()) }
    }

    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = Row<V>> + Clone + '_ {
        self.slots[self.start..self.end].iter().map(Row::load)
    }

    /// Adds a row whose form and kind no other row has.
    #[inline]
    pub(crate) fn push(&mut self, row: Row<V>) {
        match self.slots.get_mut(self.end) {
            Some(slot) => {
                *slot = row.store();
                self.end += 1;
            }
            None => self.spoiled = true,
        }
    }

    /// Adds a row in lowest terms, or tightens the row that has its form and kind.
    pub(crate) fn add(&mut self, row: Row<V>) {
        let Slot([a, b, c, test]) = row.store();
        let alike = |Slot(old): &&mut Slot| {
            old[0] == a && (old[1] ^ b) | (old[2] ^ c) | (old[3] ^ test) >> 63 == 0
        };
        let Some(slot) = self.slots[self.start..self.end].iter_mut().find(alike) else {
            return self.push(row);
        };
        match row.test {
            Test::Slack(_) => slot.0[3] = slot.0[3].min(test),
            Test::Modulus(new) => match form::lcm(slot.0[3] as u32, new) {
                Some(both) => *slot = Row { test: Test::Modulus(both), ..row }.store(),
                None => self.spoiled = true,
            },
        }
    }

    pub(crate) fn add_all(&mut self, other: &Self) {
        if self.start == self.end {
            other.rows().for_each(|row| self.push(row));
        } else {
            other.rows().for_each(|row| self.add(row));
        }
    }

    /// Requires `form · δ + slack ≥ 0`.
    #[inline]
    pub(super) fn inequality(&mut self, form: Form<V>, slack: i128) -> Result<(), Overflow> {
        debug_assert!(slack >= 0, "the sample violates its own guard");
        if form == Form::ZERO {
            return Ok(());
        }
        let slack = i64::try_from(slack).map_err(|_| Overflow)?;
        self.add(match form.divisor(0) as i32 {
            1 => Row { form, test: Test::Slack(slack) },
            divisor => Row {
                form: form.map(|coefficient| coefficient / divisor),
                test: Test::Slack(slack / i64::from(divisor)),
            },
        });
        Ok(())
    }

    /// Requires that `form · δ` is a multiple of `modulus`.
    pub(crate) fn congruence(&mut self, form: Form<V>, modulus: u32) {
        #[cfg(test)]
        if self.drop_congruences {
            return;
        }
        let divisor = form.divisor(modulus);
        if divisor == modulus {
            return;
        }
        let Ok(reduced) = i16::try_from(modulus / divisor).map(i32::from) else {
            self.spoiled = true;
            return;
        };
        // The least residues, so that equivalent rows merge.
        let form = form.map(|coefficient| {
            let residue = (coefficient / divisor as i32).rem_euclid(reduced);
            if 2 * residue > reduced { residue - reduced } else { residue }
        });
        self.add(Row { form, test: Test::Modulus(reduced as u32) });
    }
}
