//! The parts of an answer as text and as JSON fields.

use std::fmt::{self, Formatter};

use matein_core::Goal;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Key, Whole};

/// Each part starts a new line, and the last line is left open.
impl fmt::Display for Whole {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if !self.family.is_empty() {
            write!(f, "\nThe play stays within these {} positions:", self.family.len())?;
            self.family.iter().try_for_each(|member| write!(f, "\n  {member}"))?;
        }
        if let Some(keys) = &self.keys {
            f.write_str(if keys.is_empty() { "\nKeys: none" } else { "\nKeys:" })?;
            keys.iter().try_for_each(|key| write!(f, "\n  {key}"))?;
        }
        self.tree.iter().try_for_each(|tree| tree.fmt(f))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {}", self.name, self.distance)?;
        self.range.iter().try_for_each(|range| write!(f, ", and {range}"))
    }
}

impl Serialize for Whole {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        match self.goal {
            Goal::Stalemate => fields.serialize_entry("goal", "stalemate")?,
            Goal::Draw { repetition } => {
                fields.serialize_entry("goal", "draw")?;
                fields.serialize_entry("repetition", &repetition)?;
                fields.serialize_entry("family", &self.family)?;
            }
            _ => {}
        }
        if let Some(keys) = &self.keys {
            fields.serialize_entry("keys", &Vec::from_iter(keys.iter().map(|key| &key.text)))?;
            fields.serialize_entry("key_details", keys)?;
        }
        if let Some(tree) = &self.tree {
            fields.serialize_entry("tree", tree)?;
        }
        if let Some(reason) = self.unfinished {
            fields.serialize_entry("unfinished", &reason.to_string())?;
        }
        fields.end()
    }
}
