//! Each record of a file is read, or refused with a message. A problem reads back
//! from its line, and the way in which the text was saved changes nothing.

#![no_main]

use libfuzzer_sys::fuzz_target;
use matein::read::{At, Error, ErrorKind, Options, Problem, Problems};

fuzz_target!(|file: &[u8]| {
    let mut options = Options::default();
    options.at = [At::Problem, At::Problem, At::After(1), At::Before(2)][file.len() % 4];
    let records = match read(file, options) {
        Ok(records) => records,
        Err(refusal) => return assert_eq!(refusal.kind(), ErrorKind::Format),
    };
    let lines = 1 + file.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64;
    for (number, record) in &records {
        assert!((1..=lines).contains(number), "line {number} of {lines}");
        assert!(record.as_ref().err().is_none_or(|error| !error.to_string().is_empty()));
    }
    // A mark with nothing after it is not taken for one.
    let is_plain = |text: &&str| !text.is_empty() && !text.contains('\r');
    if let Some(text) = str::from_utf8(file).ok().filter(is_plain) {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let wide: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read(&wide, options), Ok(records));
    }
});

/// A record's line number, and its problem as a line or its fault.
type Outcome = (u64, Result<String, Error>);

fn read(file: &[u8], options: Options) -> Result<Vec<Outcome>, Error> {
    let records = Problems::new(file, options)?.stored();
    records.map(|record| record.map(|it| (it.line, it.problem.map(|it| written(&it))))).collect()
}

fn written(problem: &Problem) -> String {
    let line = problem.to_line();
    let again: Problem = line.parse().expect(&line);
    let essence =
        |it: &Problem| (it.game.to_string(), it.stated, it.stipulation, it.query(None, None).ok());
    assert_eq!(essence(&again), essence(problem), "{line}");
    line
}
