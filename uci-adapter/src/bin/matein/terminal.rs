//! What the commands share of output: lines, messages and the exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::sync::{LazyLock, Mutex, PoisonError};

use anyhow::{Context, Error, Result};
use matein::render::printable;
use serde::Serialize;

/// How a command ended. Of several problems, the greatest status counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    #[default]
    Decided,
    Undecided,
    Contradicted,
    BadInput,
}

impl From<Status> for u8 {
    fn from(status: Status) -> Self {
        match status {
            Status::Decided => 0,
            Status::Contradicted => 1,
            Status::BadInput => 2,
            Status::Undecided => 3,
        }
    }
}

/// Output up to this size goes out in one write, so that an interrupt cuts no line.
const BUFFER: usize = 1 << 20;

fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    static OUT: LazyLock<Mutex<BufWriter<io::Stdout>>> =
        LazyLock::new(|| Mutex::new(BufWriter::with_capacity(BUFFER, io::stdout())));
    let mut out = OUT.lock().unwrap_or_else(PoisonError::into_inner);
    let written = write(&mut *out).and_then(|()| out.write_all(b"\n")).and_then(|()| out.flush());
    written.context("cannot write the output")
}

/// Writes whole lines to standard output.
pub(crate) fn print(lines: impl Display) -> Result<()> {
    stream(|out| write!(out, "{lines}"))
}

pub(crate) fn print_json(value: &impl Serialize) -> Result<()> {
    stream(|out| Ok(value.serialize(&mut serde_json::Serializer::with_formatter(out, Escaping))?))
}

/// Also escapes those characters that JSON allows and a terminal would obey.
struct Escaping;

impl serde_json::ser::Formatter for Escaping {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        text.split_inclusive(matein::render::is_unprintable).try_for_each(|part| {
            match part.char_indices().next_back().filter(|it| matein::render::is_unprintable(it.1))
            {
                Some((at, sign)) => write!(out, "{}\\u{:04x}", &part[..at], u32::from(sign)),
                None => out.write_all(part.as_bytes()),
            }
        })
    }
}

/// Stands in for the answer to a `line` that cannot be read.
pub(crate) fn print_error_json(line: u64, error: &Error) -> Result<()> {
    #[derive(Serialize)]
    struct Unread {
        line: u64,
        error: String,
    }
    print_json(&Unread { line, error: format!("{error:#}") })
}

/// Writes a line to standard error, if anyone listens.
pub(crate) fn tell(message: impl Display) {
    _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// Reports the error that ended a command. A reader that has seen enough is no error.
pub(crate) fn fail(error: &Error) -> Status {
    if error.downcast_ref::<io::Error>().is_some_and(|io| io.kind() == ErrorKind::BrokenPipe) {
        return Status::Decided;
    }
    tell(format_args!("error: {error:#}"));
    Status::BadInput
}
