//! Answers as people and programs read them: text, JSON, EPD, PGN, SVG and HTML.
//!
//! What can be long is given as a value that displays or serialises, so that it can be streamed.
//!
//! ```
//! use matein::read::Problem;
//! use matein::{Limits, Solver, render};
//!
//! let problem: Problem = "kbK5/pp6/1P6/8/8/8/8/R7 #2".parse()?;
//! let query = problem.query(None, None)?;
//! let answer = Solver::new(1)?.solve(&problem.game, query, Limits::default())?;
//! assert!(render::text(&problem, &answer).to_string().ends_with("Stated #2: confirmed."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cases;
mod check;
mod diagram;
mod epd;
pub mod html;
mod json;
mod pgn;
mod replay;
pub mod retro;
pub mod scan;
mod soundness;
mod stipulated;
mod stored;
mod svg;
mod text;
mod tree;
mod words;

pub use cases::Cases;
pub use check::{Check, Fate};
pub use diagram::diagram;
pub use epd::epd;
pub use json::json;
pub use pgn::pgn;
pub use soundness::{Review, Soundness};
pub use stored::examine_solution;
pub use svg::svg;
pub use text::{Style, text};
pub use words::{claim, counted, is_unprintable, line, printable, sentence, side};
