//! Slides along one ray of an infinite board that win alike.

use std::fmt::{self, Formatter};

use matein_core::{plane, space};
use serde::{Serialize, Serializer};

/// A square or a step of an infinite board. It displays as `3,-2`, with two to four numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coordinates {
    values: [i64; space::MAX_DIMENSIONS],
    dimensions: usize,
}

impl Coordinates {
    fn new(given: &[i64]) -> Self {
        let mut values = [0; _];
        values[..given.len()].copy_from_slice(given);
        Self { values, dimensions: given.len() }
    }

    /// The numbers.
    pub fn as_slice(&self) -> &[i64] {
        &self.values[..self.dimensions]
    }
}

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.as_slice().iter().map(i64::to_string)).join(","))
    }
}

impl Serialize for Coordinates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_slice().serialize(serializer)
    }
}

/// The evenly spaced destinations of two or more slides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Range {
    /// The destination of the shortest slide, which stands for them all.
    #[serde(skip)]
    pub first: Coordinates,
    /// From one destination to the next.
    pub step: Coordinates,
    /// The last destination, unless the range is endless.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last: Option<Coordinates>,
}

impl Range {
    /// The slides of a key, unless it is a single move.
    pub(crate) fn on_plane(key: plane::Key) -> Option<Self> {
        let point = |at: plane::Square| Coordinates::new(&[at.x, at.y]);
        Self::new(point(key.first.to), &[key.step.0, key.step.1], key.last.map(point))
    }

    /// The same with more dimensions.
    pub(crate) fn in_space(key: space::Key) -> Option<Self> {
        let point = |at: space::Square| Coordinates::new(at.coordinates());
        Self::new(point(key.first.to), &key.step, key.last.map(point))
    }

    fn new(first: Coordinates, step: &[i64], last: Option<Coordinates>) -> Option<Self> {
        let step = Coordinates::new(&step[..first.dimensions]);
        (last != Some(first)).then_some(Self { first, step, last })
    }

    /// The number of slides, unless the range is endless.
    pub fn count(self) -> Option<u64> {
        let axis = self.step.values.iter().position(|&step| step != 0)?;
        let length = self.first.values[axis].abs_diff(self.last?.values[axis]);
        Some(length / self.step.values[axis].unsigned_abs() + 1)
    }

    /// The destination after so many steps, which are fewer than the count.
    pub(super) fn nth(self, index: u64) -> Coordinates {
        let values = std::array::from_fn(|axis| {
            self.first.values[axis] + index as i64 * self.step.values[axis]
        });
        Coordinates { values, ..self.first }
    }
}

/// How the range goes on after its first slide.
impl fmt::Display for Range {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "on by steps of {}", self.step)?;
        match self.last {
            Some(last) => write!(f, " up to {last}"),
            None => f.write_str(" without end"),
        }
    }
}
