//! Linear forms in the displacements of the free sliders.

use crate::plane::geometry::Vector;

/// The most sliders that are free at once.
pub(in crate::plane) const VARIABLES: usize = 12;

const LOW_BITS: u64 = 0x0101_0101_0101_0101;
const SIGN_BITS: u64 = LOW_BITS << 7;

/// Names the displacement of one free slider from its sample square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::plane) struct Variable(pub u8);

/// Two signed 8-bit coefficients for each variable, packed so that forms add and compare as words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::plane) struct Form(pub [u64; 3]);

impl Form {
    pub(in crate::plane) const ZERO: Self = Self([0; 3]);

    #[inline(always)]
    fn by_word(mut word: impl FnMut(usize) -> u64) -> Self {
        Self([word(0), word(1), word(2)])
    }

    /// The form `coefficients · δ`, where δ is zero for a fixed piece.
    pub(in crate::plane) fn of(variable: Option<Variable>, coefficients: Vector) -> Self {
        let Some(Variable(index)) = variable else { return Self::ZERO };
        let pair = u64::from(coefficients.x as u8) | u64::from(coefficients.y as u8) << 8;
        let bits = pair << (index % 4 * 16);
        Self::by_word(|word| if word == usize::from(index / 4) { bits } else { 0 })
    }

    pub(in crate::plane) fn coefficients(self, Variable(index): Variable) -> Vector {
        unpack(self.0[usize::from(index / 4)] >> (index % 4 * 16))
    }

    /// The variables that occur, with their coefficients.
    pub(in crate::plane) fn terms(self) -> impl Iterator<Item = (Variable, Vector)> {
        let (mut index, mut rest) = (0, self.0[0]);
        core::iter::from_fn(move || {
            while rest == 0 {
                index += 1;
                rest = *self.0.get(index)?;
            }
            let shift = rest.trailing_zeros() & !15;
            let pair = rest >> shift;
            rest &= !(0xffff << shift);
            Some((Variable(4 * index as u8 + shift as u8 / 16), unpack(pair)))
        })
    }

    pub(in crate::plane) fn without(self, variable: Variable) -> Self {
        let mask = Self::of(Some(variable), Vector::new(-1, -1));
        Self::by_word(|word| self.0[word] & !mask.0[word])
    }

    /// The sum of two forms that share no variable.
    pub(in crate::plane) fn join(self, other: Self) -> Self {
        Self::by_word(|word| self.0[word] | other.0[word])
    }

    /// The sum, unless a coefficient overflows.
    pub(in crate::plane) fn plus(self, other: Self) -> Option<Self> {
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
    pub(in crate::plane) fn times(self, factor: i64) -> Option<Self> {
        match factor {
            1 => Some(self),
            -1 => Self::by_word(|word| !self.0[word]).plus(Self([LOW_BITS; 3])),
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
    pub(in crate::plane) fn map(self, mut change: impl FnMut(i32) -> i32) -> Self {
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
    pub(in crate::plane) fn divisor(self, number: u32) -> u32 {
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

fn unpack(pair: u64) -> Vector {
    Vector::new((pair as i8).into(), ((pair >> 8) as i8).into())
}

pub(in crate::plane) fn gcd(mut a: u32, mut b: u32) -> u32 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

pub(in crate::plane) fn lcm(a: u32, b: u32) -> Option<u32> {
    (a / gcd(a, b)).checked_mul(b)
}

#[cfg(test)]
mod tests {
    use super::*;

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
