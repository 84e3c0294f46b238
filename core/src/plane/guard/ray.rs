//! Eliminates the length of a slide from the guard of the position after it.
//!
//! τ counts the steps by which the destination lies beyond the sample's, measured on one axis.
//! Each row of the child's guard becomes a condition on τ and the parent's δ.

use super::Lattice;
use super::form::{Form, Variable, gcd, lcm};
use super::stack::{Guards, Overflow, Point, Row, Test};

/// `k·τ + form · δ + slack ≥ 0`: a lower bound on τ if k > 0, an upper bound if k < 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bound<V> {
    pub k: i32,
    pub form: Form<V>,
    pub slack: i64,
}

impl<V: Lattice> Bound<V> {
    /// The bound that holds exactly where this one does not.
    #[inline]
    fn negated(self) -> Result<Self, Overflow> {
        Ok(Self { k: -self.k, form: self.form.times(-1).ok_or(Overflow)?, slack: !self.slack })
    }

    /// The bound that makes an equality of this one, if its slack is 0.
    #[inline]
    fn opposite(self) -> Result<Self, Overflow> {
        Ok(Self { slack: 0, ..self.negated()? })
    }

    /// The same bound for a sample that lies `steps` farther.
    #[inline]
    fn moved(self, steps: i64) -> Result<Self, Overflow> {
        let slack = steps.checked_mul(self.k.into()).and_then(|gain| gain.checked_add(self.slack));
        Ok(Self { slack: slack.ok_or(Overflow)?, ..self })
    }

    /// What `k·τ` is a multiple of, when τ is one of `period`.
    #[inline]
    fn stride(self, period: u32) -> Result<u32, Overflow> {
        self.k.unsigned_abs().checked_mul(period).ok_or(Overflow)
    }

    /// An equivalent bound, given that `k·τ + form · δ` is a multiple of `unit`.
    #[inline]
    fn rounded(self, unit: u32) -> Self {
        let excess = self.slack.rem_euclid(unit.into());
        Self { slack: self.slack.saturating_sub(excess), ..self }
    }

    /// An equivalent bound, given that τ is a multiple of `period`.
    #[inline]
    fn tightened(self, period: u32) -> Result<Self, Overflow> {
        Ok(match self.stride(period)? {
            1 => self,
            stride => self.rounded(self.form.divisor(stride)),
        })
    }

    /// One Fourier–Motzkin step: the positive combination of two opposed bounds in which τ cancels.
    #[inline]
    fn against(self, other: Self) -> Result<(Form<V>, i128), Overflow> {
        let (mine, theirs) = (i64::from(other.k.abs()), i64::from(self.k.abs()));
        let form = || self.form.times(mine)?.plus(other.form.times(theirs)?);
        let slack = i128::from(self.slack) * i128::from(mine)
            + i128::from(other.slack) * i128::from(theirs);
        Ok((form().ok_or(Overflow)?, slack))
    }

    /// Of two upper bounds, whether this one is the lower at the sample, over the reals.
    fn is_below(self, other: Self) -> bool {
        i128::from(self.slack) * i128::from(-other.k)
            < i128::from(other.slack) * i128::from(-self.k)
    }
}

/// The slides of one piece in one direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray<V> {
    pub from: Point<V>,
    pub direction: V,
    /// The variable of the piece after the slide.
    pub variable: Variable,
}

impl<V: Lattice> Ray<V> {
    /// The rate at which a form of the child changes along the ray.
    #[inline]
    fn rate(&self, form: Form<V>) -> i32 {
        form.coefficients(self.variable).dot(self.direction) as i32
    }

    /// Rewrites `form · δ′ + slack ≥ 0` of the child by δ′ = δ + (τ − along · δ) · direction.
    #[inline]
    fn bound(&self, form: Form<V>, slack: i64) -> Result<Bound<V>, Overflow> {
        let k = self.rate(form);
        if self.from.variable.is_none() {
            return Ok(Bound { k, form: form.without(self.variable), slack });
        }
        let across = form.coefficients(self.variable) - self.direction.along() * k.into();
        if across.length() > i8::MAX.into() {
            return Err(Overflow);
        }
        let form = form.without(self.variable).plus(Form::of(self.from.variable, across));
        Ok(Bound { k, form: form.ok_or(Overflow)?, slack })
    }

    /// The piece moves at least one step, when the sample is a slide of `steps`.
    fn start(&self, steps: i64) -> Bound<V> {
        Bound {
            k: 1,
            form: Form::of(self.from.variable, -self.direction.along()),
            slack: steps - 1,
        }
    }

    /// A lower bound that the guard also has as an upper bound: the slide has one length.
    fn equality(&self, child: &Guards<V>) -> Result<Option<Bound<V>>, Overflow> {
        let tight = child.rows().filter(|row| row.test == Test::Slack(0));
        for Row { form, .. } in tight.clone().filter(|row| self.rate(row.form) > 0) {
            if tight.clone().any(|other| form.plus(other.form) == Some(Form::ZERO)) {
                return self.bound(form, 0).map(Some);
            }
        }
        Ok(None)
    }
}

/// The slides of a ray that lie between two bounds and in one residue class.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch<V> {
    /// The length of the sample slide. The class is that of τ ≡ 0.
    pub steps: i64,
    pub period: u32,
    pub cursor: Bound<V>,
    pub limit: Option<Bound<V>>,
    /// Whether the limit stands for the piece that blocks the ray.
    pub blocked: bool,
}

impl<V: Lattice> Stretch<V> {
    /// A whole ray, up to the piece that blocks it.
    pub(crate) fn of(ray: &Ray<V>, blocker: Option<Point<V>>) -> Self {
        let along = ray.direction.along();
        let limit = blocker.map(|Point { at, variable }| Bound {
            k: -1,
            form: Form::of(variable, along),
            slack: along.dot(at - ray.from.at) - 2,
        });
        Self { steps: 1, period: 1, cursor: ray.start(1), limit, blocked: limit.is_some() }
    }

    /// The same bounds on the class of a sample that lies `steps` farther.
    pub(crate) fn moved(self, steps: i64) -> Result<Self, Overflow> {
        Ok(Self {
            steps: self.steps.checked_add(steps).ok_or(Overflow)?,
            cursor: self.cursor.moved(steps)?,
            limit: self.limit.map(|limit| limit.moved(steps)).transpose()?,
            ..self
        })
    }

    /// The same stretch, with the first slide of its class at or past the cursor as the sample.
    pub(crate) fn at_cursor(self) -> Result<Self, Overflow> {
        let strides = match self.cursor.stride(self.period)? {
            1 => self.cursor.slack,
            stride => self.cursor.slack.div_euclid(stride.into()),
        };
        self.moved(strides.checked_mul(-i64::from(self.period)).ok_or(Overflow)?)
    }
}

/// How much of a stretch one child's guard covers.
pub(crate) struct Covered<V> {
    /// It covers the multiples of this period, which is a multiple of the stretch's.
    pub period: u32,
    /// Where it ends and the cursor past that end, unless it reaches the stretch's limit.
    pub end: Option<(Bound<V>, Bound<V>)>,
    /// Whether it has upper bounds that were checked against the limit.
    pub needs_limit: bool,
}

impl<V: Lattice> Guards<'_, V> {
    /// Requires that no multiple of `period` meets both bounds, as is so at the sample.
    pub(crate) fn separate(
        &mut self,
        lower: Bound<V>,
        upper: Bound<V>,
        period: u32,
    ) -> Result<(), Overflow> {
        if lower.form == Form::ZERO && upper.form == Form::ZERO {
            return Ok(());
        }
        let (lower, upper) = (lower.tightened(period)?, upper.tightened(period)?);
        let (mut form, mut slack) = lower.against(upper)?;
        if slack >= 0 {
            // Real numbers lie between the bounds, so the residue matters.
            (form, slack) = self.fix_residue(lower, period)?.against(upper)?;
        }
        self.inequality(form.times(-1).ok_or(Overflow)?, !slack)
    }

    /// Requires that the least multiple of `period` that meets `lower` also meets `upper`.
    pub(super) fn overlap(
        &mut self,
        lower: Bound<V>,
        upper: Bound<V>,
        period: u32,
    ) -> Result<(), Overflow> {
        let (lower, upper) = (lower.tightened(period)?, upper.tightened(period)?);
        let stride = lower.stride(period)?;
        // The room that is enough whatever the residue, by the most that rounding up can add.
        let overshoot = i128::from(stride - lower.form.divisor(stride));
        let room = overshoot * i128::from(-upper.k) - i128::from(lower.k - 1);
        match lower.against(upper)? {
            (form, slack) if slack >= room => self.inequality(form, slack - room),
            _ => {
                let (form, slack) = self.fix_residue(lower, period)?.against(upper)?;
                self.inequality(form, slack)
            }
        }
    }

    /// Adds the congruence under which a bound's edge is a multiple of `period`, and moves it there.
    fn fix_residue(&mut self, bound: Bound<V>, period: u32) -> Result<Bound<V>, Overflow> {
        let stride = bound.stride(period)?;
        self.congruence(bound.form, stride);
        Ok(bound.rounded(stride))
    }

    /// Requires the child's guard at the one τ for which `exact` is an equality.
    fn substitute(&mut self, ray: &Ray<V>, child: &Self, exact: Bound<V>) -> Result<(), Overflow> {
        let opposite = exact.opposite()?;
        for Row { form, test } in child.rows() {
            let bound = ray.bound(form, if let Test::Slack(slack) = test { slack } else { 0 })?;
            let (scale, (form, slack)) = match bound.k {
                0 => (1, (bound.form, bound.slack.into())),
                1.. => (exact.k, bound.against(opposite)?),
                _ => (exact.k, bound.against(exact)?),
            };
            match test {
                Test::Slack(_) => self.inequality(form, slack)?,
                Test::Modulus(modulus) => {
                    self.congruence(
                        form,
                        modulus.checked_mul(scale.unsigned_abs()).ok_or(Overflow)?,
                    );
                }
            }
        }
        Ok(())
    }

    /// Requires the child's guard for the slide, if any, that ends on the sample's line across `axis`.
    pub(crate) fn slide_onto_line(
        &mut self,
        ray: &Ray<V>,
        child: &Self,
        axis: V,
    ) -> Result<(), Overflow> {
        let rising = axis * axis.dot(ray.direction).signum();
        self.substitute(ray, child, ray.bound(Form::of(Some(ray.variable), rising), 0)?)
    }

    /// Requires the child's congruences and its rows that do not depend on τ. Returns the period
    /// whose multiples keep the congruences.
    fn keep_invariants(&mut self, ray: &Ray<V>, child: &Self) -> Result<u32, Overflow> {
        let mut period = 1;
        for Row { form, test } in child.rows() {
            match test {
                Test::Slack(slack) if ray.rate(form) == 0 => {
                    if ray.from.variable == Some(ray.variable) || form.without(ray.variable) == form
                    {
                        self.add(Row { form, test });
                    } else {
                        self.inequality(ray.bound(form, slack)?.form, slack.into())?;
                    }
                }
                Test::Slack(_) => {}
                Test::Modulus(modulus) => {
                    let Bound { k, form, .. } = ray.bound(form, 0)?;
                    self.congruence(form, modulus);
                    period =
                        lcm(period, modulus / gcd(modulus, k.unsigned_abs())).ok_or(Overflow)?;
                }
            }
        }
        Ok(period)
    }

    /// The rows that bound τ from below (`sign` 1) or from above (`sign` −1).
    fn bounds(&self, ray: &Ray<V>, sign: i32) -> impl Iterator<Item = Result<Bound<V>, Overflow>> {
        self.rows().filter_map(move |Row { form, test }| match test {
            Test::Slack(slack) if ray.rate(form) * sign > 0 => Some(ray.bound(form, slack)),
            _ => None,
        })
    }

    /// Requires that some slide lands in the child's guard, as the one of `steps` does.
    pub(crate) fn some_slide(
        &mut self,
        ray: &Ray<V>,
        child: &Self,
        steps: i64,
    ) -> Result<(), Overflow> {
        let start = ray.start(steps);
        if let Some(exact) = ray.equality(child)? {
            self.congruence(exact.form, exact.k.unsigned_abs());
            let (form, slack) = start.against(exact.opposite()?)?;
            self.inequality(form, slack)?;
            return self.substitute(ray, child, exact);
        }
        let period = self.keep_invariants(ray, child)?;
        for upper in child.bounds(ray, -1) {
            let upper = upper?;
            self.overlap(start, upper, period)?;
            child.bounds(ray, 1).try_for_each(|lower| self.overlap(lower?, upper, period))?;
        }
        Ok(())
    }

    /// Requires that the child's guard covers the start of a stretch, and says how far it goes.
    pub(crate) fn cover(
        &mut self,
        ray: &Ray<V>,
        child: &Self,
        stretch: &Stretch<V>,
    ) -> Result<Covered<V>, Overflow> {
        let Stretch { cursor, period, limit, .. } = *stretch;
        if let Some(exact) = ray.equality(child)? {
            self.substitute(ray, child, exact)?;
            self.separate(cursor, exact.negated()?, period)?;
            let end = exact.opposite()?;
            return Ok(Covered { period, end: Some((end, end.negated()?)), needs_limit: false });
        }
        let finer = lcm(period, self.keep_invariants(ray, child)?).ok_or(Overflow)?;
        for lower in child.bounds(ray, 1) {
            self.separate(cursor, lower?.negated()?, period)?;
        }
        let (mut end, mut uppers) = (None, 0);
        for upper in child.bounds(ray, -1) {
            let upper = upper?;
            uppers += 1;
            if end.or(limit).is_none_or(|least| upper.is_below(least)) {
                end = Some(upper);
            }
        }
        let needs_limit = uppers > 0 && end.is_none();
        if let Some(least) = end.or(limit).filter(|_| uppers > 1 || needs_limit) {
            for upper in child.bounds(ray, -1) {
                self.separate(upper?.negated()?, least, 1)?;
            }
        }
        let end = end.map(|end| end.negated().map(|cursor| (end, cursor))).transpose()?;
        Ok(Covered { period: finer, end, needs_limit })
    }
}
