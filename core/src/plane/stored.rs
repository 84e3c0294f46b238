//! A position of the infinite board under `serde`.

use serde::ser::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Position;
use crate::serde_text::parse;

/// As ICN, which leaves out the plies played. It fails if they hold a repetition, since the text
/// could then have another verdict: store such a game as ICN with its moves.
impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.history.has_repetition() || self.history.is_incomplete() {
            return Err(S::Error::custom("the ICN of this position would lose its repetitions"));
        }
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parse(deserializer, "a position in ICN")
    }
}
