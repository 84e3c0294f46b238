//! Covers a ray with the guards of finitely many samples.

use super::Lattice;
use super::form::Form;
use super::ray::{Bound, Ray, Stretch};
use super::stack::{Guards, Overflow, Point};
use crate::Slot;

/// A stack of the stretches that sweeps have yet to cover.
pub(crate) struct Pending<'a> {
    entries: &'a mut [[Slot; 3]],
    pub len: usize,
}

impl<'a> Pending<'a> {
    pub(crate) fn new(slots: &'a mut [Slot]) -> Self {
        Self { entries: slots.as_chunks_mut().0, len: 0 }
    }

    /// Starts the sweep of a ray, up to the man that blocks it.
    #[inline(always)]
    pub(crate) fn begin<V: Lattice>(
        &mut self,
        ray: Ray<V>,
        blocker: Option<Point<V>>,
    ) -> Result<Sweep<V>, Overflow> {
        let floor = self.len;
        self.push(Stretch::of(&ray, blocker)).map(|()| Sweep { ray, blocker, floor })
    }

    fn push<V: Lattice>(&mut self, stretch: Stretch<V>) -> Result<(), Overflow> {
        let Stretch { steps, period, cursor, limit, blocked } = stretch;
        let limit = limit.unwrap_or(Bound { k: 0, ..cursor });
        let pack = |Bound::<V> { form, slack, .. }| {
            let [a, b, c] = form.0;
            Slot([a, b, c, slack as u64])
        };
        let class = u64::from(period) | u64::from(blocked) << 32;
        let rest = Slot([steps as u64, class, cursor.k as u64, limit.k as u64]);
        *self.entries.get_mut(self.len).ok_or(Overflow)? = [pack(cursor), pack(limit), rest];
        self.len += 1;
        Ok(())
    }

    /// The stretch whose sample is being searched.
    #[cfg(feature = "goals")]
    pub(crate) fn top<V: Lattice>(&mut self) -> Option<Stretch<V>> {
        self.pop_above(0).inspect(|_| self.len += 1)
    }

    fn pop_above<V: Lattice>(&mut self, floor: usize) -> Option<Stretch<V>> {
        self.len = self.len.checked_sub(1).filter(|&len| len >= floor)?;
        let [cursor, limit, Slot([steps, class, cursor_k, limit_k])] = self.entries[self.len];
        let unpack = |Slot([a, b, c, slack]), k| Bound {
            k: k as i32,
            form: Form::new([a, b, c]),
            slack: slack as i64,
        };
        Some(Stretch {
            steps: steps as i64,
            period: class as u32,
            cursor: unpack(cursor, cursor_k),
            limit: (limit_k != 0).then(|| unpack(limit, limit_k)),
            blocked: class >> 32 != 0,
        })
    }
}

/// The sweep of one ray. Its stretches are the pending ones above `floor`.
pub(crate) struct Sweep<V> {
    ray: Ray<V>,
    blocker: Option<Point<V>>,
    floor: usize,
}

impl<V: Lattice> Sweep<V> {
    /// The steps of the next slide to search. Drops the stretches that are empty, and leaves on top
    /// the one that starts with this slide.
    #[inline(never)]
    pub(crate) fn next_sample(
        &self,
        pending: &mut Pending,
        guard: &mut Guards<V>,
    ) -> Result<Option<i64>, Overflow> {
        while let Some(stretch) = pending.pop_above(self.floor) {
            let stretch = stretch.at_cursor()?;
            let Some(limit) = stretch.limit.filter(|limit| limit.slack < 0) else {
                return pending.push(stretch).map(|()| Some(stretch.steps));
            };
            guard.separate(stretch.cursor, limit, stretch.period)?;
            if let Some(blocker) = self.blocker.filter(|_| stretch.blocked) {
                guard.on_ray(self.ray.from, self.ray.direction, blocker);
            }
        }
        Ok(None)
    }

    /// Replaces the stretch on top by the parts of it that the child's guard does not cover. Of the
    /// two `guards`, that of `mover` is the node's and the other is the child's.
    #[inline(never)]
    pub(crate) fn advance(
        &self,
        pending: &mut Pending,
        guards: &mut [Guards<V>; 2],
        mover: usize,
    ) -> Result<(), Overflow> {
        let [first, second] = guards;
        let (guard, child) = if mover == 0 { (first, second) } else { (second, first) };
        let stretch = pending.pop_above(self.floor).ok_or(Overflow)?;
        let covered = guard.cover(&self.ray, child, &stretch)?;
        if let Some(blocker) = self.blocker.filter(|_| stretch.blocked && covered.needs_limit) {
            guard.on_ray(self.ray.from, self.ray.direction, blocker);
        }
        let mut skipped = Stretch { period: covered.period, ..stretch };
        if let Some((end, cursor)) = covered.end {
            pending.push(Stretch { cursor, ..stretch })?;
            (skipped.limit, skipped.blocked) = (Some(end), false);
        }
        // The other residue classes, as far as the guard goes.
        for class in (1..covered.period / stretch.period).rev() {
            pending.push(skipped.moved((class * stretch.period).into())?)?;
        }
        Ok(())
    }
}
