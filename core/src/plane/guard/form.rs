//! Linear forms in the displacements of the free sliders.

use core::marker::PhantomData;

use super::Lattice;

const LOW_BITS: u64 = 0x0101_0101_0101_0101;
const SIGN_BITS: u64 = LOW_BITS << 7;

/// Names the displacement of one free slider from its sample square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Variable(pub u8);

/// A signed 8-bit coefficient for each axis of each variable, packed so that forms add and compare
/// as words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Form<V>(pub [u64; 3], PhantomData<V>);

impl<V: Lattice> Form<V> {
    pub(crate) const ZERO: Self = Self::new([0; 3]);
    const PER_WORD: u8 = (u64::BITS / V::BITS) as u8;

    pub(super) const fn new(words: [u64; 3]) -> Self {
        Self(words, PhantomData)
    }

    #[inline(always)]
    fn by_word(mut word: impl FnMut(usize) -> u64) -> Self {
        Self::new([word(0), word(1), word(2)])
    }

    /// The form `coefficients · δ`, where δ is zero for a fixed piece.
    pub(crate) fn of(variable: Option<Variable>, coefficients: V) -> Self {
        let Some(Variable(index)) = variable else { return Self::ZERO };
        let bits = coefficients.pack() << (index % Self::PER_WORD * V::BITS as u8);
        Self::by_word(|word| if word == usize::from(index / Self::PER_WORD) { bits } else { 0 })
    }

    pub(crate) fn coefficients(self, Variable(index): Variable) -> V {
        let word = self.0[usize::from(index / Self::PER_WORD)];
        V::unpack(word >> (index % Self::PER_WORD * V::BITS as u8))
    }

    /// The variables that occur, with their coefficients.
    pub(crate) fn terms(self) -> impl Iterator<Item = (Variable, V)> {
        let (mut index, mut rest) = (0, self.0[0]);
        core::iter::from_fn(move || {
            while rest == 0 {
                index += 1;
                rest = *self.0.get(index)?;
            }
            let shift = rest.trailing_zeros() & !(V::BITS - 1);
            let bytes = rest >> shift;
            rest &= !(((1 << V::BITS) - 1) << shift);
            let variable = Self::PER_WORD * index as u8 + (shift / V::BITS) as u8;
            Some((Variable(variable), V::unpack(bytes)))
        })
    }

    pub(crate) fn without(self, variable: Variable) -> Self {
        let mask = Self::of(Some(variable), V::by_axis(|_| -1));
        Self::by_word(|word| self.0[word] & !mask.0[word])
    }

    /// The sum of two forms that share no variable.
    pub(crate) fn join(self, other: Self) -> Self {
        Self::by_word(|word| self.0[word] | other.0[word])
    }

    /// The sum, unless a coefficient overflows.
    pub(crate) fn plus(self, other: Self) -> Option<Self> {
        let mut overflow = 0;
        let sum = Self::by_word(|word| {
            let (a, b) = (self.0[word], other.0[word]);
            let sum = ((a & !SIGN_BITS) + (b & !SIGN_BITS)) ^ ((a ^ b) & SIGN_BITS);
            overflow |= !(a ^ b) & (a ^ sum);
            sum
        });
        (overflow & SIGN_BITS == 0).then_some(sum)
    }

    /// The product, unless a coefficient overflows.
    #[inline]
    pub(crate) fn times(self, factor: i64) -> Option<Self> {
        match factor {
            1 => Some(self),
            -1 => Self::by_word(|word| !self.0[word]).plus(Self::new([LOW_BITS; 3])),
            _ => self.times_any(factor),
        }
    }

    fn times_any(self, factor: i64) -> Option<Self> {
        let factor = i32::from(i16::try_from(factor).ok()?);
        let mut fits = true;
        let product = self.map(|coefficient| {
            fits &= i8::try_from(coefficient * factor).is_ok();
            coefficient * factor
        });
        fits.then_some(product)
    }

    /// Replaces each coefficient that is not zero.
    pub(crate) fn map(self, mut change: impl FnMut(i32) -> i32) -> Self {
        let mut changed = Self::ZERO;
        for (word, changed) in self.0.into_iter().zip(&mut changed.0) {
            let mut rest = word;
            while rest != 0 {
                let shift = rest.trailing_zeros() & !7;
                *changed |= u64::from(change(((rest >> shift) as i8).into()) as u8) << shift;
                rest &= !(0xff << shift);
            }
        }
        changed
    }

    /// The greatest common divisor of the coefficients and `number`.
    #[inline]
    pub(crate) fn divisor(self, number: u32) -> u32 {
        let has_zero_byte = |word: u64| word.wrapping_sub(LOW_BITS) & !word & SIGN_BITS != 0;
        let has_unit = |&word: &u64| has_zero_byte(word ^ LOW_BITS) | has_zero_byte(!word);
        if number == 1 || self.0.iter().any(has_unit) {
            return 1;
        }
        let mut divisor = number;
        self.map(|coefficient| {
            divisor = gcd(divisor, coefficient.unsigned_abs());
            0
        });
        divisor
    }
}

pub(crate) fn gcd(mut a: u32, mut b: u32) -> u32 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

pub(crate) fn lcm(a: u32, b: u32) -> Option<u32> {
    (a / gcd(a, b)).checked_mul(b)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plane::geometry::Vector;

    #[test]
    fn packed_arithmetic_is_that_of_each_coefficient() {
        let form = |value: i64| Form::of(Some(Variable(7)), Vector::new(value, 0));
        let neighbours = Form::of(Some(Variable(6)), Vector::new(0, -6));
        let fitting = |value: i64| i8::try_from(value).is_ok().then(|| form(value));
        for a in -128..128 {
            assert_eq!(form(a).coefficients(Variable(7)), Vector::new(a, 0));
            assert_eq!(form(a).join(neighbours).divisor(0), gcd(a.unsigned_abs() as u32, 6));
            for b in -128..128 {
                let sum = form(a).join(neighbours).plus(form(b));
                assert_eq!(sum, fitting(a + b).map(|sum| sum.join(neighbours)));
                assert_eq!(form(a).times(b), fitting(a * b));
            }
        }
    }
}
