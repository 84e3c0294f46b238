//! The stipulations of problemists, beyond the direct mate. `docs/stipulations.md` defines them.
//!
//! ```
//! use matein_core::Slot;
//! use matein_core::board::stipulations;
//!
//! let position = "8/3K2Q1/q7/1k6/8/8/8/8 b - -".parse()?;
//! let (mut memory, mut count) = ([Slot::EMPTY; 1024], 0);
//! let mut found = |_line: &[_]| count += 1;
//! stipulations::solve(&position, "h#2".parse()?, &mut memory, &mut |_| None, &mut found).unwrap();
//! assert_eq!(count, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod forced;
mod gallery;
mod help;
mod last_move;
mod picture;
mod reach;
mod search;
mod stipulation;
#[cfg(test)]
mod tests;
mod worker;

pub use gallery::Gallery;
pub use search::{MAX_PLIES, Memory, Search, solve};
pub use stipulation::{Aim, Play, Stipulation};
