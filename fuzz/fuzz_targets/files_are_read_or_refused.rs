//! Each record of an EPD, PGN or CSV file is read, or refused with a message, and the way in which
//! the text was saved changes nothing.

#![no_main]

#[path = "../../uci-adapter/src/read/formats/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the executable uses the rest")]
mod formats;

use formats::{At, Lines, Records, Statement};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|file: &[u8]| {
    let at = [At::Problem, At::Problem, At::After(1), At::Before(2)][file.len() % 4];
    let records = read(file, at);
    let lines = 1 + file.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64;
    for (number, record) in &records {
        assert!((1..=lines).contains(number), "line {number} of {lines}");
        match record.as_deref().map(Statement::read) {
            Ok(Ok(mut statement)) => drop(statement.grant_castling()),
            Ok(Err(error)) => assert!(!error.to_string().is_empty()),
            Err(message) => assert!(!message.is_empty()),
        }
    }
    // A zero byte would make the original look like UTF-16.
    if let Some(text) = str::from_utf8(file).ok().filter(|text| !text.contains(['\0', '\r'])) {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let wide: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read(&wide, at), records);
    }
});

/// The line number of each record, and its problem line or its fault.
fn read(file: &[u8], at: At) -> Vec<(u64, Result<String, String>)> {
    let records = Records::new(Lines::new(file).unwrap(), at).map(Result::unwrap);
    let text = |line: &formats::Line| line.text().map(String::from).map_err(|e| e.to_string());
    records.map(|line| (line.number, text(&line))).collect()
}
