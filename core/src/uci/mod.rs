//! The text of the Universal Chess Interface, without I/O, for hosts and firmware alike.
//!
//! [`Command::parse`] reads a line. Positions and moves stay text, borrowed from the line, for
//! the geometry in use to read. [`Info`] and [`Reply`] display as lines without their line end.
//!
//! ```
//! use matein_core::uci::{Command, Mode};
//!
//! let Ok(Some(Command::Go(Ok(go)))) = Command::parse("go matein 3 movetime 500") else {
//!     panic!("a valid command");
//! };
//! assert_eq!((go.mode, go.movetime), (Mode::MateIn(3), Some(500)));
//! ```

mod command;
mod error;
mod go;
mod reply;
mod skipped;
mod words;

pub use command::{Command, Start};
pub use error::Error;
pub use go::{Go, Mode};
pub use reply::{Info, Reply, Score};
pub use skipped::Skipped;
