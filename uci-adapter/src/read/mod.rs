//! Reads problems from EPD, FEN, ICN, PGN, tables, and the files of Popeye and Olive.
//!
//! [`Source::problems`] reads a file or standard input, [`Problems`] any reader, and a [`Problem`]
//! parses from one line. Every part of a record is used, or is known to be harmless, or gets a
//! warning; a record that is ambiguous gets an [`Error`] that names the cause.

// `records` tells the format. Each format fills in a `draft`, of which `setup` makes the problem.
mod composition;
mod convention;
mod draft;
mod epd;
mod error;
mod foreign;
mod icn;
mod input;
mod lines;
mod list;
mod moves;
mod options;
mod pgn;
mod position;
mod problem;
mod records;
mod score;
mod setup;
mod source;
mod stipulation;
mod table;
mod tag;
mod text;

pub use convention::Case;
pub use error::{CheckOutOfTurn, Error, ErrorKind};
pub use lines::{Line, Lines};
pub use moves::Language;
pub use options::{At, Options};
pub use problem::{Problem, StatedKey, StoredSolution, Tags, Unstated};
pub use records::{Problems, Record};
pub use score::Score;
pub use setup::retro_position;
pub use source::Source;
pub use stipulation::Stated;
pub(crate) use text::quoted;
