//! Slides along one ray of the plane that win alike.

use std::fmt::{self, Formatter};

use matein_core::plane::{self, Square};
use serde::Serialize;

use crate::game::Point;

/// The evenly spaced destinations of two or more slides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Range {
    /// The destination of the shortest slide, which stands for them all.
    #[serde(skip)]
    pub first: (i64, i64),
    /// From one destination to the next.
    pub step: (i64, i64),
    /// The last destination, unless the range is endless.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last: Option<(i64, i64)>,
}

impl Range {
    /// The slides of a key, unless it is a single move.
    pub(super) fn of(key: plane::Key) -> Option<Self> {
        let point = |at: Square| (at.x, at.y);
        let (first, last) = (point(key.first.to), key.last.map(point));
        (last != Some(first)).then_some(Self { first, step: key.step, last })
    }

    /// The number of slides, unless the range is endless.
    pub fn count(self) -> Option<u64> {
        let length = |from: Point, to: Point| from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
        Some(length(self.first, self.last?) / length((0, 0), self.step) + 1)
    }
}

/// How the range goes on after its first slide.
impl fmt::Display for Range {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "on by steps of {},{}", self.step.0, self.step.1)?;
        match self.last {
            Some((x, y)) => write!(f, " up to {x},{y}"),
            None => f.write_str(" without end"),
        }
    }
}
