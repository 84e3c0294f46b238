//! Where problems come from.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::error::{Error, ErrorKind, Result};
use super::lines::{Line, Lines};
use super::options::Options;
use super::position;
use super::records::{Problems, Record};

/// Where problems come from. It displays as its name in messages.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Source {
    /// Standard input.
    Stdin,
    /// A file.
    File(PathBuf),
    /// The text itself.
    Text(String),
}

impl Source {
    /// Takes an argument for a file if there is one, and else for a position.
    pub fn recognise(argument: &Path) -> Self {
        match argument.to_str() {
            Some(text) if !argument.exists() && position::is_position_not_path(text) => {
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
    ///
    /// # Errors
    /// If the source cannot be opened.
    pub fn lines(&self) -> Result<impl Iterator<Item = Result<Line>> + Send + use<>> {
        let lines = self.named(Lines::new(self.open()?));
        Ok(lines.filter(|line| !line.as_ref().is_ok_and(|line| line.start().trim().is_empty())))
    }

    /// Each record, whatever its format.
    ///
    /// # Errors
    /// If the source cannot be opened, or is not text.
    pub fn problems(
        &self,
        options: Options,
    ) -> Result<impl Iterator<Item = Result<Record>> + Send + use<>> {
        let problems =
            Problems::new(self.open()?, options).map_err(|it| failed("read", self, &it))?;
        Ok(self.named(if self.is_stored() { problems.stored() } else { problems }))
    }

    fn open(&self) -> Result<Box<dyn Read + Send>> {
        Ok(match self {
            Self::Stdin => Box::new(io::stdin()),
            Self::Text(text) => Box::new(io::Cursor::new(text.clone())),
            Self::File(path) if path.is_dir() => {
                let kind = ErrorKind::Io(io::ErrorKind::IsADirectory);
                return Err(Error::new(kind, format_args!("'{self}' is a directory")));
            }
            Self::File(path) => {
                Box::new(File::open(path).map_err(|it| failed("open", self, &it.into()))?)
            }
        })
    }

    /// Names the source in the errors of reading it.
    fn named<T, I>(&self, items: I) -> impl Iterator<Item = Result<T>> + use<T, I>
    where
        I: Iterator<Item = Result<T>>,
    {
        let source = self.clone();
        items.map(move |item| item.map_err(|error| failed("read", &source, &error)))
    }
}

fn failed(verb: &str, source: &Source, cause: &Error) -> Error {
    Error::new(cause.kind(), format_args!("cannot {verb} '{source}': {cause}"))
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stdin => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
            Self::Text(text) => f.write_str(text),
        }
    }
}
