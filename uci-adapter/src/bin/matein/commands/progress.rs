//! Shows on a terminal how far a long search has come.

use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};
use matein::{Limits, Observer, Progress, Reason, Verdict};

const REDRAW: Duration = Duration::from_millis(100);

/// A bar on standard error, or a spinner if the `length` is not known. It shows only on a terminal.
pub(super) fn bar(length: impl FnOnce() -> Option<u64>) -> ProgressBar {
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

/// Writes one search's nodes and findings beside a bar.
pub(super) struct Watch<'a> {
    bar: &'a ProgressBar,
    /// Names the problem, if the bar does not count them.
    place: &'a str,
    proven: String,
    tables_percent: Option<u32>,
    redraw: Instant,
}

impl<'a> Watch<'a> {
    pub(super) fn new(bar: &'a ProgressBar, place: &'a str) -> Self {
        Self {
            bar,
            place,
            proven: String::new(),
            tables_percent: None,
            redraw: Instant::now() + REDRAW,
        }
    }

    pub(super) fn within(&mut self, time: Option<Duration>) -> Limits<'_> {
        Limits::default().time(time).observer(self)
    }
}

impl Observer for Watch<'_> {
    fn poll(&mut self, nodes: u64) -> Option<Reason> {
        if Instant::now() >= self.redraw {
            self.redraw = Instant::now() + REDRAW;
            let tables = self.tables_percent.map(|done| format!(", endgame tables {done}%"));
            self.bar.set_message(format!(
                "{}{} nodes{}{}",
                self.place,
                HumanCount(nodes),
                self.proven,
                tables.unwrap_or_default()
            ));
            self.bar.tick();
        }
        None
    }

    fn progress(&mut self, progress: Progress<'_>, _nodes: u64) {
        if let Progress::Status(status) = progress {
            self.tables_percent = status.tables_percent;
        }
        let Progress::Proven(verdict, _) = progress else { return };
        self.proven = match verdict {
            Verdict::WinWithin { moves, .. } => format!(", mate in at most {moves}"),
            Verdict::Unknown { refuted: Some(moves), .. } => format!(", no mate in {moves}"),
            _ => String::new(),
        };
    }
}
