//! Reading problems: from an argument, a file or standard input.

mod lines;
mod problem;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

pub(crate) use lines::{Line, Lines};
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
            Some(text) if !argument.exists() && problem::is_position_not_path(text) => {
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
        let name = self.to_string();
        let reader: Box<dyn Read + Send> = match self {
            Self::Stdin => Box::new(io::stdin()),
            Self::Text(text) => Box::new(io::Cursor::new(text.clone())),
            Self::File(path) if path.is_dir() => bail!("'{name}' is a directory"),
            Self::File(path) => {
                Box::new(File::open(path).with_context(|| format!("cannot open '{name}'"))?)
            }
        };
        let lines = Lines::new(reader).with_context(|| format!("cannot read '{name}'"))?;
        Ok(lines
            .map(move |line| line.with_context(|| format!("cannot read '{name}'")))
            .filter(|line| !line.as_ref().is_ok_and(|line| line.text.trim().is_empty())))
    }

    /// The lines that should each hold a problem: all but comments and a title.
    pub(crate) fn records(&self) -> Result<impl Iterator<Item = Result<Line>> + Send + use<>> {
        let skipped = |line: &Result<Line>, kind: fn(&str) -> bool| {
            line.as_ref().is_ok_and(|line| kind(&line.text))
        };
        let lines = self.lines()?.filter(move |line| !skipped(line, problem::is_comment));
        let mut lines = lines.peekable();
        // A title heads something. A line of words with nothing under it is a mistake.
        let title = lines.next_if(|line| skipped(line, problem::is_prose));
        let mistake = title.filter(|_| lines.peek().is_none());
        Ok(mistake.into_iter().chain(lines))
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
