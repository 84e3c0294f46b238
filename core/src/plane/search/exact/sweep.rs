//! Shows that every slide of a kind fails: all of a ray, or those that end on a given line.

use crate::Slot;
use crate::plane::geometry::{self, MAX_COORDINATE, Vector};
use crate::plane::guard::{Bound, Form, Overflow, Point, Ray, Stretch};
use crate::plane::search::board::{Kind, Step};
use crate::plane::search::{Failure, Node, Search};

/// A stack of the stretches that sweeps have yet to cover.
pub(in crate::plane::search) struct Pending<'a> {
    entries: &'a mut [[Slot; 3]],
    len: usize,
}

impl<'a> Pending<'a> {
    pub(in crate::plane::search) fn new(slots: &'a mut [Slot]) -> Self {
        Self { entries: slots.as_chunks_mut().0, len: 0 }
    }

    fn push(&mut self, stretch: Stretch) -> Result<(), Overflow> {
        let Stretch { steps, period, cursor, limit, blocked } = stretch;
        let limit = limit.unwrap_or(Bound { k: 0, ..cursor });
        let pack = |Bound { form: Form([a, b, c]), slack, .. }| Slot([a, b, c, slack as u64]);
        let class = u64::from(period) | u64::from(blocked) << 32;
        let rest = Slot([steps as u64, class, cursor.k as u64, limit.k as u64]);
        *self.entries.get_mut(self.len).ok_or(Overflow)? = [pack(cursor), pack(limit), rest];
        self.len += 1;
        Ok(())
    }

    /// The stretch whose sample is being searched.
    #[cfg(feature = "goals")]
    pub(in crate::plane::search) fn top(&mut self) -> Option<Stretch> {
        self.pop_above(0).inspect(|_| self.len += 1)
    }

    fn pop_above(&mut self, floor: usize) -> Option<Stretch> {
        self.len = self.len.checked_sub(1).filter(|&len| len >= floor)?;
        let [cursor, limit, Slot([steps, class, cursor_k, limit_k])] = self.entries[self.len];
        let unpack = |Slot([a, b, c, slack]), k| Bound {
            k: k as i32,
            form: Form([a, b, c]),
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

impl Search<'_> {
    /// Every quiet move of a man.
    pub(super) fn quiet_moves(&mut self, node: &mut Node, man: usize) -> Failure {
        let piece = self.board[man].piece;
        for &leap in geometry::quiet_leaps(piece) {
            self.leap(node, man, self.board[man].at + leap)?;
        }
        for &direction in geometry::rays(piece.role) {
            let floor = self.pending.len;
            let outcome = self.sweep(node, man, direction);
            self.pending.len = floor;
            outcome?;
        }
        Ok(())
    }

    /// The quiet move of a leaper to one of the squares that it reaches.
    pub(super) fn leap(&mut self, node: &mut Node, man: usize, to: Vector) -> Failure {
        let Some(occupant) = self.board.occupant(to) else {
            return self.refute(node, Step { man, to, kind: Kind::Place });
        };
        let (guard, _, board) = self.guards();
        guard.pin(board[occupant].point());
        Ok(())
    }

    /// The capture of one man by another, or the fact that there is none.
    pub(super) fn capture(&mut self, node: &mut Node, man: usize, victim: usize) -> Failure {
        let (guard, _, board) = self.guards();
        let target = board[victim].point();
        if board.attacks(&board[man], target.at) {
            return self
                .refute(node, Step { man, to: target.at, kind: Kind::Capture(victim as u8) });
        }
        guard.misses(board, &board[man], target);
        Ok(())
    }

    /// Covers a ray with the guards of finitely many samples.
    pub(in crate::plane::search) fn sweep(
        &mut self,
        node: &mut Node,
        man: usize,
        direction: Vector,
    ) -> Failure {
        let variable = self.board.variable_for(man)?;
        let ray = Ray { from: self.board[man].point(), direction, variable };
        let blocker = self.board.blocker(ray.from.at, direction).map(|(blocker, _)| blocker);
        let floor = self.pending.len;
        self.pending.push(Stretch::of(&ray, blocker))?;
        while let Some(steps) = self.next_sample(&ray, blocker, floor)? {
            let to = ray.from.at + direction * steps;
            self.attempt(node, Step { man, to, kind: Kind::Slide(variable) })?;
            self.advance(&ray, blocker, floor)?;
        }
        Ok(())
    }

    /// Drops the stretches that are empty, and leaves on top one whose sample is its first slide.
    #[inline(never)]
    fn next_sample(
        &mut self,
        ray: &Ray,
        blocker: Option<Point>,
        floor: usize,
    ) -> Result<Option<i64>, Overflow> {
        while let Some(stretch) = self.pending.pop_above(floor) {
            let stretch = stretch.at_cursor()?;
            let Some(limit) = stretch.limit.filter(|limit| limit.slack < 0) else {
                self.pending.push(stretch)?;
                let in_range = stretch.steps <= 2 * MAX_COORDINATE;
                return in_range.then_some(Some(stretch.steps)).ok_or(Overflow);
            };
            let guard = self.guards().0;
            guard.separate(stretch.cursor, limit, stretch.period)?;
            if let Some(blocker) = blocker.filter(|_| stretch.blocked) {
                guard.on_ray(ray.from, ray.direction, blocker);
            }
        }
        Ok(None)
    }

    /// Replaces the stretch on top by the parts of it that the child's guard does not cover.
    #[inline(never)]
    fn advance(&mut self, ray: &Ray, blocker: Option<Point>, floor: usize) -> Result<(), Overflow> {
        let stretch = self.pending.pop_above(floor).ok_or(Overflow)?;
        let (guard, child, _) = self.guards();
        let covered = guard.cover(ray, child, &stretch)?;
        if let Some(blocker) = blocker.filter(|_| stretch.blocked && covered.needs_limit) {
            guard.on_ray(ray.from, ray.direction, blocker);
        }
        let mut skipped = Stretch { period: covered.period, ..stretch };
        if let Some((end, cursor)) = covered.end {
            self.pending.push(Stretch { cursor, ..stretch })?;
            (skipped.limit, skipped.blocked) = (Some(end), false);
        }
        // The other residue classes, as far as the guard goes.
        for class in (1..covered.period / stretch.period).rev() {
            self.pending.push(skipped.moved((class * stretch.period).into())?)?;
        }
        Ok(())
    }

    /// The quiet slide along `line`, either way, that ends where `axis · (square − target)` is 0.
    /// The man is not there yet, and `axis` varies along `line`.
    pub(super) fn crossing(
        &mut self,
        node: &mut Node,
        man: usize,
        line: Vector,
        target: Vector,
        axis: Vector,
    ) -> Failure {
        let (guard, _, board) = self.guards();
        let from = board[man].point();
        let axis = axis * axis.dot(target - from.at).signum();
        let direction = line * axis.dot(line).signum();
        let (gap, rate) = (axis.dot(target - from.at), axis.dot(direction));
        let blocker = board.blocker(from.at, direction).map(|(blocker, _)| blocker);
        if let Some(blocker) = blocker.filter(|blocker| axis.dot(target - blocker.at) >= 0) {
            guard.on_ray(from, direction, blocker);
            guard.at_least(axis, Point::fixed(target), blocker, 0);
            return Ok(());
        }
        // Two diagonals of different colours cross between squares.
        if rate == 2 && gap % 2 != 0 {
            guard.congruence(Form::of(from.variable, axis), 2);
            return Ok(());
        }
        let variable = board.variable_for(man)?;
        let to = from.at + direction * if rate == 2 { gap / 2 } else { gap };
        self.attempt(node, Step { man, to, kind: Kind::Slide(variable) })?;
        let (guard, child, _) = self.guards();
        Ok(guard.slide_onto_line(&Ray { from, direction, variable }, child, axis)?)
    }
}
