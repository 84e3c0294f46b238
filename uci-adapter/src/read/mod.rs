//! Reading problems: from an argument, a file or standard input.

mod formats;
mod key;
mod problem;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use formats::Records;
pub(crate) use formats::{At, Line, Lines, Stated};
pub(crate) use key::StatedKey;
pub(crate) use problem::Problem;

/// Where problems come from.
pub(crate) enum Source {
    Stdin,
    File(PathBuf),
    Text(String),
}

impl Source {
    /// Takes an argument for a file if there is one, and else for a position.
    pub(crate) fn recognise(argument: &Path) -> Self {
        match argument.to_str() {
            Some(text) if !argument.exists() && formats::is_position_not_path(text) => {
                Self::Text(text.to_owned())
            }
            _ => Self::file(argument),
        }
    }

    /// A file, or standard input for `-`.
    pub(crate) fn file(argument: &Path) -> Self {
        if argument == Path::new("-") { Self::Stdin } else { Self::File(argument.to_owned()) }
    }

    /// Whether it can be read twice, and never keeps a reader waiting.
    pub(crate) fn is_stored(&self) -> bool {
        match self {
            Self::Stdin => false,
            Self::File(path) => path.is_file(),
            Self::Text(_) => true,
        }
    }

    /// The lines that are not blank.
    pub(crate) fn lines(&self) -> Result<impl Iterator<Item = Result<Line>> + Send + use<>> {
        let lines = self.named(self.open()?);
        Ok(lines.filter(|line| !line.as_ref().is_ok_and(|line| line.start().trim().is_empty())))
    }

    /// One problem line for each record, whatever its format.
    pub(crate) fn records(
        &self,
        at: At,
    ) -> Result<impl Iterator<Item = Result<Line>> + Send + use<>> {
        Ok(self.named(Records::new(self.open()?, at)))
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
