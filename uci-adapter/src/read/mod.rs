//! Reading problems: from an argument, a file or standard input.

#![allow(missing_docs)]

mod formats;
mod key;
mod problem;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use formats::Records;
pub use formats::{At, Line, Lines, Stated};
pub use key::StatedKey;
pub use problem::{Problem, retro_position};

/// What a line, a game or a table's row holds.
pub struct Record {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The problem, or why there is none.
    pub problem: Result<Problem>,
}

/// Where problems come from.
pub enum Source {
    Stdin,
    File(PathBuf),
    Text(String),
}

impl Source {
    /// Takes an argument for a file if there is one, and else for a position.
    pub fn recognise(argument: &Path) -> Self {
        match argument.to_str() {
            Some(text) if !argument.exists() && formats::is_position_not_path(text) => {
                Self::Text(text.to_owned())
            }
            _ => Self::file(argument),
        }
    }

    /// A file, or standard input for `-`.
    pub fn file(argument: &Path) -> Self {
        if argument == Path::new("-") { Self::Stdin } else { Self::File(argument.to_owned()) }
    }

    /// Whether it can be read twice, and never keeps a reader waiting.
    pub fn is_stored(&self) -> bool {
        match self {
            Self::Stdin => false,
            Self::File(path) => path.is_file(),
            Self::Text(_) => true,
        }
    }

    /// The lines that are not blank.
    pub fn lines(&self) -> Result<impl Iterator<Item = Result<Line>> + Send + use<>> {
        let lines = self.named(self.open()?);
        Ok(lines.filter(|line| !line.as_ref().is_ok_and(|line| line.start().trim().is_empty())))
    }

    /// One problem line for each record, whatever its format.
    pub fn records(&self, at: At) -> Result<impl Iterator<Item = Result<Line>> + Send + use<>> {
        Ok(self.named(Records::new(self.open()?, at)))
    }

    /// The problems, as they are solved.
    pub fn problems(&self, at: At) -> Result<impl Iterator<Item = Result<Record>> + Send + use<>> {
        let read =
            |line: Line| Record { line: line.number, problem: line.text().and_then(Problem::read) };
        Ok(self.records(at)?.map(move |line| line.map(read)))
    }

    /// The problems for retrograde analysis, which presumes no castling right.
    pub fn positions(
        &self,
        chess960: bool,
    ) -> Result<impl Iterator<Item = Result<Record>> + Send + use<>> {
        let read = move |line: Line| Record {
            line: line.number,
            problem: line.text().and_then(|text| Problem::read_as(text, chess960)),
        };
        Ok(self.records(At::Problem)?.map(move |line| line.map(read)))
    }

    fn open(&self) -> Result<Lines<'static>> {
        let reader: Box<dyn Read + Send> = match self {
            Self::Stdin => Box::new(io::stdin()),
            Self::Text(text) => Box::new(io::Cursor::new(text.clone())),
            Self::File(path) if path.is_dir() => bail!("'{self}' is a directory"),
            Self::File(path) => {
                Box::new(File::open(path).with_context(|| format!("cannot open '{self}'"))?)
            }
        };
        Lines::new(reader).with_context(|| format!("cannot read '{self}'"))
    }

    /// Names the source in the errors of reading it.
    fn named<I>(&self, lines: I) -> impl Iterator<Item = Result<Line>> + use<I>
    where
        I: Iterator<Item = io::Result<Line>>,
    {
        let name = self.to_string();
        lines.map(move |line| line.with_context(|| format!("cannot read '{name}'")))
    }
}

impl std::fmt::Display for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Stdin => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
            Self::Text(text) => f.write_str(text),
        }
    }
}
