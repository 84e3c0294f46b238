//! Formulas of linear integer arithmetic. Those without a variable fold to `TRUE` or `FALSE`.

use std::array;
use std::ops::{Add, Mul, Not, Sub};

/// Two for each free man, the length of a slide, and one that a decision needs for itself.
pub(super) const VARIABLES: usize = 16;

pub(super) type Values = [i128; VARIABLES];

/// A sum of multiples of the variables, and a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub(super) factors: [i16; VARIABLES],
    pub(super) constant: i128,
}

impl Term {
    pub(super) const fn of(constant: i128) -> Self {
        Self { factors: [0; VARIABLES], constant }
    }

    pub(super) fn variable(index: usize) -> Self {
        Self { factors: array::from_fn(|it| (it == index).into()), constant: 0 }
    }

    #[inline]
    pub(super) fn is_constant(&self) -> bool {
        self.factors == [0; VARIABLES]
    }

    /// `a·x + b·y`, unless a number grows too large.
    #[inline]
    pub(super) fn combine(a: i16, x: &Self, b: i16, y: &Self) -> Option<Self> {
        let mut sum = Self::of(i128::from(a) * x.constant + i128::from(b) * y.constant);
        let mut bits = 0;
        for (own, (&x, &y)) in sum.factors.iter_mut().zip(x.factors.iter().zip(&y.factors)) {
            let wide = (i32::from(a) * i32::from(x)).wrapping_add(i32::from(b) * i32::from(y));
            (*own, bits) = (wide as i16, bits | wide.unsigned_abs());
        }
        (bits < 1 << 14 && sum.constant.unsigned_abs() < 1 << 100).then_some(sum)
    }

    /// No value may exceed 2¹⁰⁸.
    #[inline]
    pub(super) fn at(&self, values: &Values) -> i128 {
        let terms = self.factors.iter().zip(values).filter(|(factor, _)| **factor != 0);
        terms.fold(self.constant, |sum, (&factor, value)| sum + i128::from(factor) * value)
    }
}

// These serve the rules, whose numbers the format keeps small.
impl Add for Term {
    type Output = Self;

    #[inline]
    fn add(mut self, other: Self) -> Self {
        self.factors.iter_mut().zip(other.factors).for_each(|(own, other)| *own += other);
        Self { constant: self.constant + other.constant, ..self }
    }
}

impl Mul<i8> for Term {
    type Output = Self;

    #[inline]
    fn mul(mut self, by: i8) -> Self {
        self.factors.iter_mut().for_each(|own| *own *= i16::from(by));
        Self { constant: self.constant * i128::from(by), ..self }
    }
}

impl Sub for Term {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + other * -1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Test {
    NotNegative,
    Zero,
    NotZero,
    Multiple(u16),
    NoMultiple(u16),
}

impl Test {
    pub(super) fn passes(self, value: i128) -> bool {
        match self {
            Self::NotNegative => value >= 0,
            Self::Zero => value == 0,
            Self::NotZero => value != 0,
            Self::Multiple(modulus) => value % i128::from(modulus) == 0,
            Self::NoMultiple(modulus) => value % i128::from(modulus) != 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Formula {
    Atom(Test, Term),
    All(Vec<Self>),
    Any(Vec<Self>),
}

pub(super) const TRUE: Formula = Formula::All(Vec::new());
pub(super) const FALSE: Formula = Formula::Any(Vec::new());

#[inline]
pub(super) fn atom(test: Test, term: Term) -> Formula {
    if term.is_constant() { test.passes(term.constant).into() } else { Formula::Atom(test, term) }
}

#[inline]
pub(super) fn zero(term: Term) -> Formula {
    atom(Test::Zero, term)
}

#[inline]
pub(super) fn positive(term: Term) -> Formula {
    atom(Test::NotNegative, term - Term::of(1))
}

pub(super) fn all(parts: impl IntoIterator<Item = Formula>) -> Formula {
    let mut kept = Vec::new();
    for part in parts {
        match part {
            Formula::Any(cases) if cases.is_empty() => return FALSE,
            Formula::All(parts) => kept.extend(parts),
            part => kept.push(part),
        }
    }
    if kept.len() == 1 { kept.remove(0) } else { Formula::All(kept) }
}

pub(super) fn any(cases: impl IntoIterator<Item = Formula>) -> Formula {
    let mut kept = Vec::new();
    for case in cases {
        match case {
            Formula::All(parts) if parts.is_empty() => return TRUE,
            Formula::Any(cases) => kept.extend(cases),
            case => kept.push(case),
        }
    }
    if kept.len() == 1 { kept.remove(0) } else { Formula::Any(kept) }
}

impl Formula {
    /// The conjunction, whose second part is built only if it can matter.
    #[inline]
    pub(super) fn and(self, other: impl FnOnce() -> Self) -> Self {
        match self {
            Self::Any(ref cases) if cases.is_empty() => self,
            Self::All(ref parts) if parts.is_empty() => other(),
            _ => all([self, other()]),
        }
    }

    fn negate(&mut self) {
        match self {
            Self::Atom(Test::NotNegative, term) => *term = Term::of(-1) - *term,
            Self::Atom(test @ Test::Zero, _) => *test = Test::NotZero,
            Self::Atom(test @ Test::NotZero, _) => *test = Test::Zero,
            &mut Self::Atom(Test::Multiple(it), term) => {
                *self = Self::Atom(Test::NoMultiple(it), term)
            }
            &mut Self::Atom(Test::NoMultiple(it), term) => {
                *self = Self::Atom(Test::Multiple(it), term)
            }
            Self::All(parts) | Self::Any(parts) => {
                let mut parts = std::mem::take(parts);
                parts.iter_mut().for_each(Self::negate);
                *self = if let Self::All(_) = self { Self::Any(parts) } else { Self::All(parts) };
            }
        }
    }

    pub(super) fn holds(&self, values: &Values) -> bool {
        match self {
            Self::Atom(test, term) => test.passes(term.at(values)),
            Self::All(parts) => parts.iter().all(|part| part.holds(values)),
            Self::Any(cases) => cases.iter().any(|case| case.holds(values)),
        }
    }

    /// With `value / divisor` for a variable, where that is a whole number.
    pub(super) fn with(&self, variable: usize, value: &Term, divisor: u8) -> Option<Self> {
        let each = |parts: &[Self]| -> Option<Vec<_>> {
            parts.iter().map(|part| part.with(variable, value, divisor)).collect()
        };
        Some(match *self {
            Self::Atom(_, term) if term.factors[variable] == 0 => self.clone(),
            Self::Atom(test, mut term) => {
                let factor = std::mem::take(&mut term.factors[variable]);
                let test = match test {
                    Test::Multiple(it) => Test::Multiple(it.checked_mul(divisor.into())?),
                    Test::NoMultiple(it) => Test::NoMultiple(it.checked_mul(divisor.into())?),
                    Test::NotNegative | Test::Zero | Test::NotZero => test,
                };
                atom(test, Term::combine(divisor.into(), &term, factor, value)?)
            }
            Self::All(ref parts) => all(each(parts)?),
            Self::Any(ref cases) => any(each(cases)?),
        })
    }
}

impl From<bool> for Formula {
    fn from(truth: bool) -> Self {
        if truth { TRUE } else { FALSE }
    }
}

impl Not for Formula {
    type Output = Self;

    #[inline]
    fn not(mut self) -> Self {
        self.negate();
        self
    }
}
