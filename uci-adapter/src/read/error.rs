//! Why a source or a record cannot be read.

/// Why a source or one of its records cannot be read. It displays as a message for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    check: Option<Box<CheckOutOfTurn>>,
}

/// A position whose waiting side is in check. It is no problem to solve, but it is known to be illegal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckOutOfTurn {
    /// The position, with all six fields.
    pub fen: String,
    /// The name of its record.
    pub id: Option<String>,
    /// The side in check.
    pub side: matein_core::Color,
}

/// The cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The source cannot be opened or read.
    Io(std::io::ErrorKind),
    /// The source is in a format that is not read.
    Format,
    /// The record breaks the rules of its format.
    Syntax,
    /// The position is missing, or is none.
    Position,
    /// A move that leads to the position is illegal, or cannot be read.
    Move,
    /// The number of moves is missing, or cannot be read.
    Stipulation,
    /// The record says two things that exclude each other.
    Contradiction,
    /// The record asks for a variant, a piece or a stipulation that is not solved.
    Unsupported,
    /// The record is beyond a stated limit.
    Limit,
}

pub(super) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(super) fn new(kind: ErrorKind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string(), check: None }
    }

    pub(super) fn with_check(self, check: Option<CheckOutOfTurn>) -> Self {
        Self { check: check.map(Box::new), ..self }
    }

    /// The record's position, if it was refused because the side that waits is in check.
    pub fn check_out_of_turn(&self) -> Option<&CheckOutOfTurn> {
        self.check.as_deref()
    }

    /// The cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), error)
    }
}

/// An [`Error`] of a kind, with a formatted message.
macro_rules! error {
    ($kind:ident, $($message:tt)+) => {
        $crate::read::Error::new($crate::read::ErrorKind::$kind, format_args!($($message)+))
    };
}

/// Returns an [`Error`] unless a condition holds.
macro_rules! require {
    ($condition:expr, $($error:tt)+) => {
        if !$condition {
            return Err($crate::read::error::error!($($error)+));
        }
    };
}
pub(super) use {error, require};
