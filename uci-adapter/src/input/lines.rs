//! Lines of text, whatever their encoding and line ends, in bounded memory.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use anyhow::{Result, ensure};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The most bytes in a line. The longest possible game takes a tenth of it.
const MAX_LINE: usize = 1 << 20;
/// What is kept of a line that is too long.
const STUB: usize = 64;

pub(crate) struct Line {
    /// Counted from 1.
    pub(crate) number: u64,
    /// Only its start if the line is too long.
    pub(super) text: String,
    too_long: bool,
}

impl Line {
    /// The whole line.
    pub(crate) fn text(&self) -> Result<&str> {
        ensure!(!self.too_long, "the line is longer than {MAX_LINE} bytes");
        Ok(&self.text)
    }

    /// As much of the line as was kept.
    pub(crate) fn start(&self) -> &str {
        &self.text
    }
}

/// Reads UTF-8, UTF-16 or Windows-1252, with LF, CRLF or CR. It ends after an error.
pub(crate) struct Lines {
    reader: Box<dyn BufRead + Send>,
    number: u64,
    after_return: bool,
}

impl Lines {
    /// Waits for the first bytes, which tell the encoding.
    pub(crate) fn new(reader: impl Read + Send + 'static) -> io::Result<Self> {
        let mut reader = BufReader::new(reader);
        let reader: Box<dyn BufRead + Send> = match utf16(reader.fill_buf()?) {
            None => Box::new(reader),
            encoding => Box::new(BufReader::new(
                DecodeReaderBytesBuilder::new().encoding(encoding).build(reader),
            )),
        };
        Ok(Self { reader, number: 0, after_return: false })
    }

    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        loop {
            let buffer = match self.reader.fill_buf() {
                Ok([]) => return Ok(Some(bytes).filter(|bytes| !bytes.is_empty())),
                Ok(buffer) => buffer,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            // The LF of a CRLF is skipped late, as waiting for it would stall a lone CR.
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            bytes.extend_from_slice(&buffer[..length.min(MAX_LINE + 1 - bytes.len())]);
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(bytes));
            }
        }
    }
}

impl Iterator for Lines {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut bytes = match self.read_line() {
            Ok(bytes) => bytes?,
            Err(error) => {
                self.reader = Box::new(io::empty());
                return Some(Err(error));
            }
        };
        let too_long = bytes.len() > MAX_LINE;
        if too_long {
            bytes = bytes[..STUB].to_vec();
        }
        let mut text = String::from_utf8(bytes)
            .unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned());
        // Byte-order marks also turn up where files were joined; DOS ends a file with Ctrl-Z.
        text.retain(|sign| !matches!(sign, '\u{feff}' | '\u{1a}'));
        self.number += 1;
        Some(Ok(Line { number: self.number, text, too_long }))
    }
}

/// Recognises UTF-16 by its byte-order mark, or by the zero half of an ASCII character.
fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..] => Some(UTF_16BE),
        _ => None,
    }
}
