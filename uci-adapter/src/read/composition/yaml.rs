//! A document of YAML as a flat list. No tree is built and no alias is followed, so neither depth
//! nor repetition can cost more than the text itself.

use yaml_rust2::parser::{Event, Parser};

use crate::read::error::{Result, error, require};
use crate::read::text::excerpt;

/// Olive goes three deep.
const MAX_DEPTH: usize = 8;

/// Each value that is not empty, under the keys that lead to it, as in `source.date.year`. The
/// items of a list share their keys.
pub(super) struct Document(pub(super) Vec<(String, String)>);

enum Level {
    List,
    /// The key whose value is being read.
    Map(Option<String>),
}

impl Document {
    /// `first_line` is the number that the text's first line has in its file.
    pub(super) fn read(text: &str, first_line: u64) -> Result<Self> {
        let mut parser = Parser::new_from_str(text);
        let (mut values, mut levels, mut top_keys) =
            (Vec::new(), Vec::new(), hashbrown::HashSet::new());
        loop {
            let (event, _) = parser.next_token().map_err(|fault| {
                let line = first_line + fault.marker().line().saturating_sub(1) as u64;
                error!(Syntax, "bad YAML on line {line}: {}", fault.info())
            })?;
            let is_top = levels.len() == 1;
            match (event, levels.last_mut()) {
                (Event::StreamEnd, _) => return Ok(Self(values)),
                (Event::Alias(_), _) => {
                    return Err(error!(
                        Unsupported,
                        "YAML's aliases are not read: write the value out"
                    ));
                }
                (Event::Scalar(key, ..), Some(Level::Map(open @ None))) => {
                    let key = excerpt(&key);
                    let is_new = !is_top || top_keys.insert(key.clone());
                    require!(is_new, Syntax, "'{key}' stands twice: put '---' between problems");
                    *open = Some(key);
                    continue;
                }
                (Event::SequenceStart(..) | Event::MappingStart(..), Some(Level::Map(None))) => {
                    return Err(error!(Syntax, "a key of the YAML is not a word"));
                }
                (event @ (Event::SequenceStart(..) | Event::MappingStart(..)), _) => {
                    require!(levels.len() < MAX_DEPTH, Limit, "the YAML is nested too deeply");
                    let is_list = matches!(event, Event::SequenceStart(..));
                    levels.push(if is_list { Level::List } else { Level::Map(None) });
                    continue;
                }
                (Event::Scalar(value, ..), _) => {
                    let value = value.split_whitespace().collect::<Vec<_>>().join(" ");
                    if !matches!(value.as_str(), "" | "~" | "null") {
                        values.push((path(&levels), value));
                    }
                }
                (Event::SequenceEnd | Event::MappingEnd, _) => drop(levels.pop()),
                _ => continue,
            }
            if let Some(Level::Map(key)) = levels.last_mut() {
                *key = None;
            }
        }
    }

    pub(super) fn all<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(own, _)| own == path).map(|(_, value)| value.as_str())
    }

    pub(super) fn get<'a>(&'a self, path: &'a str) -> Option<&'a str> {
        self.all(path).next()
    }
}

fn path(levels: &[Level]) -> String {
    let keys = levels.iter().filter_map(|level| match level {
        Level::Map(key) => key.as_deref(),
        Level::List => None,
    });
    keys.collect::<Vec<_>>().join(".")
}
