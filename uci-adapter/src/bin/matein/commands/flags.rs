//! The flags that several commands have.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;
use matein::read::{At, Language, Options};
use matein::{Color, Solver};

use crate::arguments::DEFAULT_MEGABYTES;

/// Why some commands refuse a diagram with several cases.
pub(super) const ONE_CASE: &str = "needs one position, but this diagram's rights exclude each \
    other; state castling and en passant in the FEN";

/// Which problems, and what is asked about them.
#[derive(clap::Args)]
pub(super) struct Input {
    /// A FEN, an ICN, a file (EPD, FEN, ICN, PGN, CSV, Popeye or Olive), or - for standard input
    #[arg(value_name = "INPUT")]
    pub(super) source: PathBuf,
    /// The most moves that the attacker may make [default: as stated; else `solve` seeks any mate for 10 seconds]
    #[arg(long = "in", value_name = "N")]
    pub(super) moves: Option<u32>,
    /// The side that tries to mate, white or black [default: as stated, or the side to move]
    #[arg(long, value_name = "SIDE", value_parser = color)]
    pub(super) attacker: Option<Color>,
    /// Where in a game: start, end, after P plies, or -P before the end [default: the start of
    /// a problem with its solution, and the end of any other game]
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    pub(super) at: Option<At>,
    #[command(flatten)]
    notation: Notation,
}

impl Input {
    pub(super) fn options(&self) -> Options {
        let mut options = self.notation.options();
        options.at = self.at.unwrap_or_default();
        options
    }
}

/// How a file writes its moves.
#[derive(clap::Args)]
pub(super) struct Notation {
    /// The language of the letters for pieces in the input's moves, such as de, fr or es
    #[arg(long, value_name = "CODE", default_value = "en")]
    language: Language,
}

impl Notation {
    pub(super) fn options(&self) -> Options {
        let mut options = Options::default();
        options.language = self.language;
        options
    }
}

/// What the user grants a command.
#[derive(clap::Args, Clone, Copy)]
pub(super) struct Resources {
    /// Give up on a problem after so many seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(super) time: Option<Duration>,
    /// Threads: all on one problem, or one problem each if there are several
    #[arg(long, value_name = "T", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(Solver::MAX_THREADS)))]
    pub(super) threads: u32,
    /// Memory for the search, in MiB, for all threads together
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_MEGABYTES)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(Solver::MAX_MEGABYTES)))]
    pub(super) hash: u32,
}

impl Resources {
    /// A solver with all threads on one question.
    pub(super) fn solver(self) -> Result<Solver> {
        Ok(Solver::with_threads(self.hash, self.threads)?)
    }
}

pub(super) fn color(text: &str) -> Result<Color> {
    match text.to_ascii_lowercase().as_str() {
        "white" | "w" => Ok(Color::White),
        "black" | "b" => Ok(Color::Black),
        _ => anyhow::bail!("expected white or black"),
    }
}

pub(super) fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().context("expected a number of seconds, such as 10 or 0.5")?;
    Duration::try_from_secs_f64(seconds).context("the time is negative or too long")
}
