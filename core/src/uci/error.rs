//! What can be wrong with a command.

use core::fmt;

/// Why a line is not a valid command. It displays as a sentence that names the word at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error<'a>(pub(super) Fault<'a>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault<'a> {
    /// The first word of a line that holds no command.
    Unknown(&'a str),
    /// The word `after` is followed by `found`, or by nothing, where `wanted` belongs.
    Wanted { after: &'a str, wanted: &'static str, found: Option<&'a str> },
    /// A form of `go` that this version does not search.
    Unsupported(&'a str),
    /// A word of `go` that contradicts the others.
    Misplaced(&'a str),
}

impl<'a> Error<'a> {
    pub(super) fn wanted(after: &'a str, wanted: &'static str, found: Option<&'a str>) -> Self {
        Self(Fault::Wanted { after, wanted, found })
    }
}

impl fmt::Display for Error<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Fault::Unknown(word) => write!(f, "unknown command '{word}'"),
            Fault::Wanted { after, wanted, found: None } => {
                write!(f, "{wanted} is missing after '{after}'")
            }
            Fault::Wanted { after, wanted, found: Some(found) } => {
                write!(f, "'{after}' needs {wanted}, not '{found}'")
            }
            Fault::Unsupported(word) => write!(f, "'go {word}' is not supported by this version"),
            Fault::Misplaced(word) => write!(f, "'{word}' does not go with the rest of this 'go'"),
        }
    }
}

impl core::error::Error for Error<'_> {}
