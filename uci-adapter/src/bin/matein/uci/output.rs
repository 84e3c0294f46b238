//! Lines to the GUI.

use std::fmt::Display;
use std::io::{self, Write};
use std::process;

use matein::render::printable;
use matein::uci::Reply;

/// Sends lines in one write. Once nobody listens, there is nothing left to do.
pub(super) fn say(lines: impl Display) {
    if io::stdout().write_all(format!("{lines}\n").as_bytes()).is_err() {
        process::exit(0);
    }
}

pub(super) fn complain(error: &dyn Display) {
    say(Reply::Error(&printable(&format!("{error:#}"))));
}

pub(super) fn warn(warning: &dyn Display) {
    say(Reply::Warning(&printable(&warning.to_string())));
}
