//! What all calls about a problem have in common.

use core::ffi::c_int;
use core::fmt;
use core::mem::MaybeUninit;

use crate::failure::Failure;
use crate::memory::Bytes;
use crate::panic::contain;
use crate::task::{Header, Task};
use crate::text::Text;
use crate::types::{FullOutcome, Outcome, Problem};

/// What a call writes as it goes.
pub(crate) struct Output<'a> {
    pub(crate) text: Text<'a>,
    pub(crate) warning: Text<'a>,
    pub(crate) count: u64,
}

impl Output<'_> {
    /// Adds an item to a list.
    pub(crate) fn item(&mut self, item: fmt::Arguments<'_>) {
        self.text.line(item);
        self.count += 1;
    }
}

/// Reads `problem`, lets `work` answer it, and writes `result` and `text`. It returns the status.
///
/// # Safety
/// As for [`Task::read`], and `result` is null or points to a `matein_result` of the same header.
pub(crate) unsafe fn answer<'a>(
    problem: *const Problem,
    result: *mut Outcome,
    text: &mut Bytes,
    work: impl FnOnce(Task<'a>, &mut Output<'_>) -> Result<Outcome, Failure<'a>>,
) -> c_int {
    let mut warning = [MaybeUninit::zeroed(); _];
    let mut output = Output { text: Text::new(text), warning: Text::new(&mut warning), count: 0 };
    // SAFETY: as the caller promises.
    let (header, task) = unsafe { (Header::of(problem), Task::read(problem)) };
    let answered = if result.is_null() {
        Err(Failure::Argument("result is null"))
    } else {
        task.and_then(|task| contain(|| work(task, &mut output)))
    };
    let count = if answered.is_ok() { output.count } else { 0 };
    output.warning.finish();
    let (status, text_length) = conclude(answered.as_ref().err(), output.text);
    let first = Outcome { text_length, ..answered.unwrap_or(Outcome::NOTHING) };
    // SAFETY: it is not null, and is the longer struct only if the problem is.
    unsafe {
        match header {
            _ if result.is_null() => {}
            Ok(Header::Current) => {
                result.cast::<FullOutcome>().write(FullOutcome { first, count, warning });
            }
            Ok(Header::First) | Err(_) => result.write(first),
        }
    }
    status
}

/// Ends the text, which after a failure is its message. It returns the status and the text's length.
pub(crate) fn conclude(failure: Option<&Failure<'_>>, mut text: Text<'_>) -> (c_int, usize) {
    if let Some(failure) = failure {
        text.replace(failure);
    }
    (failure.map_or(0, Failure::status), text.finish())
}
