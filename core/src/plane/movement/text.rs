//! The leapers and riders that a program defines, and their text.

use core::fmt;
use core::str::FromStr;

use super::patterns::{
    DIAGONAL, LONGEST, OBLIQUE, PAWN_CAPTURES, Patterns, SHAPES, STRAIGHT, pattern,
};
use super::{Movement, leaper, rider};

/// Why there is no such [`Movement`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MovementError {
    /// A leap is 0,0, or longer than 6 in a coordinate.
    Leap,
    /// A rider's step is longer than 4 in a coordinate, or is no shortest step on its line.
    Ride,
    /// The text is no list of leaps and rides.
    Syntax,
}

impl MovementError {
    /// What should have stood there.
    pub(in crate::plane) const fn expected(self) -> &'static str {
        match self {
            Self::Leap => "a leap other than 0,0, of at most 6 in each coordinate",
            Self::Ride => "a rider's step of at most 4 in each coordinate, with no common factor",
            Self::Syntax => "leaps and rides, as in \"leap 3,1 ride 1,0\"",
        }
    }
}

impl fmt::Display for MovementError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}", self.expected())
    }
}

impl core::error::Error for MovementError {}

fn shape(a: u32, b: u32) -> (i64, i64) {
    (a.max(b).into(), a.min(b).into())
}

impl Movement {
    /// The piece that leaps by `a` in one coordinate and by `b` in the other, in every direction.
    ///
    /// # Errors
    /// If both are 0, or one is above 6.
    pub fn leaper(a: u32, b: u32) -> Result<Self, MovementError> {
        let (long, short) = shape(a, b);
        (1..=LONGEST).contains(&long).then(|| leaper(long, short)).ok_or(MovementError::Leap)
    }

    /// The piece that repeats one such leap for as long as it lands on empty squares.
    ///
    /// # Errors
    /// If `a` and `b` have a common factor, as 2 and 0 do, or one is above 4.
    pub fn rider(a: u32, b: u32) -> Result<Self, MovementError> {
        let (long, short) = shape(a, b);
        let can_be_ridden = pattern(long, short) & (STRAIGHT | DIAGONAL | OBLIQUE) != 0;
        can_be_ridden.then(|| rider(long, short)).ok_or(MovementError::Ride)
    }

    /// Whether it is made of leapers and riders, as a pawn and a rose are not.
    pub(in crate::plane) const fn is_plain(self) -> bool {
        self.leaps & PAWN_CAPTURES == 0 && !self.curves
    }
}

impl fmt::Display for Movement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut space = "";
        for (word, patterns) in [("leap", self.leaps), ("ride", Patterns::from(self.rides))] {
            for (long, short) in SHAPES {
                if patterns & pattern(long, short) != 0 {
                    write!(f, "{}{word} {long},{short}", core::mem::replace(&mut space, " "))?;
                }
            }
        }
        Ok(())
    }
}

impl FromStr for Movement {
    type Err = MovementError;

    fn from_str(text: &str) -> Result<Self, MovementError> {
        let (mut words, mut movement) = (text.split_whitespace(), Self::NONE);
        while let Some(word) = words.next() {
            let numbers = words.next().and_then(|step| step.split_once(','));
            let numbers = numbers.and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
            movement = movement
                | match (word, numbers) {
                    ("leap", Some((a, b))) => Self::leaper(a, b)?,
                    ("ride", Some((a, b))) => Self::rider(a, b)?,
                    _ => return Err(MovementError::Syntax),
                };
        }
        Some(movement).filter(|&it| it != Self::NONE).ok_or(MovementError::Syntax)
    }
}
