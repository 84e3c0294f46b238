//! Facts about the sample's points and lines, recorded as rows so that they hold throughout a guard.
//!
//! A line is where its normals are constant: one form in the plane, and k − 1 in k dimensions.

use super::Lattice;
use super::form::Form;
use super::stack::{Guards, Point, Row, Test};

/// Whether `offset` runs along the line that has these normals.
#[inline(always)]
fn is_along<V: Lattice>(normals: &[V], offset: V) -> bool {
    normals.iter().all(|normal| normal.dot(offset) == 0)
}

impl<V: Lattice> Guards<'_, V> {
    /// Requires `axis · (a − b) ≥ least`, for an axis that is a line's normal or counts its steps.
    #[inline]
    pub(crate) fn at_least(&mut self, axis: V, a: Point<V>, b: Point<V>, least: i64) {
        let slack = axis.dot(a.at - b.at) - least;
        debug_assert!(slack >= 0, "the sample violates its own guard");
        if a.variable != b.variable {
            let form = Form::of(a.variable, axis).join(Form::of(b.variable, -axis));
            self.add(Row { form, test: Test::Slack(slack) });
        }
    }

    /// Requires `axis · a ≠ axis · b`, with the sign that the sample has.
    pub(crate) fn apart(&mut self, axis: V, a: Point<V>, b: Point<V>) {
        self.at_least(axis * axis.dot(a.at - b.at).signum(), a, b, 1);
    }

    /// Requires `axis · a = axis · b`.
    pub(crate) fn level(&mut self, axis: V, a: Point<V>, b: Point<V>) {
        self.at_least(axis, a, b, 0);
        self.at_least(axis, b, a, 0);
    }

    /// Requires that two points are at least `steps` king's steps apart.
    pub(crate) fn distant(&mut self, a: Point<V>, b: Point<V>, steps: i64) {
        self.at_least((a.at - b.at).major(), a, b, steps);
    }

    /// Requires that a point stays on its square.
    pub(crate) fn pin(&mut self, point: Point<V>) {
        for axis in 0..V::AXES {
            self.level(V::by_axis(|other| (other == axis).into()), point, Point::fixed(point.at));
        }
    }

    /// `point` lies in `direction` from `from`.
    pub(crate) fn on_ray(&mut self, from: Point<V>, direction: V, point: Point<V>) {
        for &normal in direction.normals().as_ref() {
            self.level(normal, from, point);
        }
        self.at_least(direction.along(), point, from, 1);
    }

    /// Those of `men` that are off the line through `point` stay off it.
    #[inline(always)]
    pub(crate) fn keep_off_line<Men: Iterator<Item = Point<V>>>(
        &mut self,
        men: impl Fn() -> Men,
        normals: &[V],
        point: Point<V>,
    ) {
        for &normal in normals {
            // Of the fixed men, the nearest on each side speaks for the rest.
            let mut nearest = [(i64::MAX, point); 2];
            for man in men() {
                let offset = man.at - point.at;
                // One normal is enough to part a man from the line: the one with the most room.
                let widest = || normals.iter().max_by_key(|normal| normal.dot(offset).abs());
                let gap = normal.dot(offset);
                if gap == 0 || V::AXES > 2 && widest() != Some(&normal) {
                    continue;
                }
                let nearest = &mut nearest[usize::from(gap > 0)];
                if man.variable.is_some() {
                    self.apart(normal, man, point);
                } else if gap.abs() < nearest.0 {
                    *nearest = (gap.abs(), man);
                }
            }
            for (_, man) in nearest.into_iter().filter(|&(gap, _)| gap != i64::MAX) {
                self.apart(normal, man, point);
            }
        }
    }

    /// `to` lies in `direction` from `from`, with none of `men` between them, nor on `to`.
    ///
    /// Two men cannot share a square, but a man could stand on an `empty` one: that is ruled out.
    /// `off_line` has to [`keep_off_line`](Self::keep_off_line) through the point that it is given.
    #[inline(always)]
    pub(crate) fn keep_path_clear(
        &mut self,
        men: impl Iterator<Item = Point<V>>,
        [from, to]: [Point<V>; 2],
        direction: V,
        empty: bool,
        off_line: impl FnOnce(&mut Self, Point<V>),
    ) {
        let (normals, along) = (direction.normals(), direction.along());
        for &normal in normals.as_ref() {
            self.level(normal, from, to);
        }
        off_line(self, if to.variable.is_none() { to } else { from });
        let mut order_matters = empty;
        let on_line = |man: &Point<V>| is_along(normals.as_ref(), man.at - from.at);
        for man in men.filter(on_line).filter(|man| man.at != from.at && man.at != to.at) {
            order_matters = true;
            if along.dot(man.at - from.at) < 0 {
                self.at_least(along, from, man, 1);
            } else {
                self.at_least(along, man, to, 1);
            }
        }
        if order_matters {
            self.at_least(along, to, from, 1);
        }
    }

    /// Those of `men` on the line of a slide stay behind its start, or in `child` past its end `to`.
    #[inline(always)]
    pub(crate) fn keep_slide_clear(
        &mut self,
        child: &mut Self,
        men: impl Iterator<Item = Point<V>>,
        [from, to]: [Point<V>; 2],
        direction: V,
    ) {
        let (normals, along) = (direction.normals(), direction.along());
        for man in men.filter(|man| is_along(normals.as_ref(), man.at - from.at)) {
            match along.dot(man.at - from.at) {
                0 => {}
                1.. => child.at_least(along, man, to, 1),
                _ => self.at_least(along, from, man, 1),
            }
        }
    }

    /// The direction and the steps of the quiet slide along `line`, either way, that ends where
    /// `axis · (square − target)` is 0. If there is none, the guard keeps it so.
    ///
    /// `from` is not there yet, `axis` varies along `line`, and `blocker` gives the nearest man.
    #[inline(always)]
    pub(crate) fn crossing(
        &mut self,
        from: Point<V>,
        line: V,
        target: V,
        axis: V,
        blocker: impl FnOnce(V) -> Option<Point<V>>,
    ) -> Option<(V, i64)> {
        let axis = axis * axis.dot(target - from.at).signum();
        let direction = line * axis.dot(line).signum();
        let (gap, rate) = (axis.dot(target - from.at), axis.dot(direction));
        if let Some(blocker) = blocker(direction).filter(|man| axis.dot(target - man.at) >= 0) {
            self.on_ray(from, direction, blocker);
            self.at_least(axis, Point::fixed(target), blocker, 0);
            return None;
        }
        let steps = if rate == 1 { gap } else { gap.div_euclid(rate) };
        // Lines may cross between squares, as two diagonals of different colours do.
        if steps * rate != gap {
            self.congruence(Form::of(from.variable, axis), rate as u32);
            return None;
        }
        Some((direction, steps))
    }
}
