//! What the commands share of output: lines, messages, progress and the exit status.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::{Context, Error, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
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

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Decided => 0,
            Status::Contradicted => 1,
            Status::BadInput => 2,
            Status::Undecided => 3,
        })
    }
}

/// Writes whole lines to standard output at once, so that an interrupt cuts none of them.
pub(crate) fn print(lines: impl Display) -> Result<()> {
    io::stdout().write_all(format!("{lines}\n").as_bytes()).context("cannot write the output")
}

pub(crate) fn print_json(value: &impl Serialize) -> Result<()> {
    print(serde_json::to_string(value)?)
}

/// Writes a line to standard error, if anyone listens.
pub(crate) fn tell(message: impl Display) {
    _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// Text from the input without the control characters that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, "?")
}

/// Reports the error that ended a command. A reader that has seen enough is no error.
pub(crate) fn fail(error: &Error) -> Status {
    if error.downcast_ref::<io::Error>().is_some_and(|io| io.kind() == ErrorKind::BrokenPipe) {
        return Status::Decided;
    }
    tell(format_args!("error: {error:#}"));
    Status::BadInput
}

/// A bar on standard error, or a spinner if the `length` is not known. It shows only on a terminal.
pub(crate) fn progress(length: impl FnOnce() -> Option<u64>) -> ProgressBar {
    let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
    let length = if bar.is_hidden() { None } else { length() };
    let template = match length {
        Some(length) => {
            bar.set_length(length);
            "{elapsed_precise} [{bar:30}] {pos}/{len} {wide_msg}"
        }
        None => "{elapsed_precise} {spinner} {wide_msg}",
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    bar.with_style(style.progress_chars("=> "))
}
