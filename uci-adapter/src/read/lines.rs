//! Lines of text, whatever their encoding and line ends, in bounded memory.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{Result, require};

/// The most bytes in a line. The longest possible game takes a tenth of it.
pub(super) const MAX_LINE: usize = 1 << 20;
/// As much as a pipe holds.
pub(super) const BUFFER: usize = 1 << 16;
/// What is kept of a line that is too long.
const STUB: usize = 64;

/// A line of input.
#[derive(Clone, Debug)]
pub struct Line {
    /// Counted from 1.
    pub number: u64,
    text: String,
    is_whole: bool,
}

impl Line {
    /// The whole line.
    ///
    /// # Errors
    /// If it is longer than 1 MiB.
    pub fn text(&self) -> Result<&str> {
        require!(self.is_whole, Limit, "the line is longer than {MAX_LINE} bytes");
        Ok(&self.text)
    }

    /// As much of the line as was kept.
    pub fn start(&self) -> &str {
        &self.text
    }

    /// What is left of the line after a record that ends within it.
    pub(super) fn rest(&self, text: &str) -> Self {
        Self { number: self.number, text: text.to_owned(), is_whole: self.is_whole }
    }
}

/// The lines of UTF-8, of UTF-16 with its mark, or of Windows-1252, ended by LF, CRLF or CR.
///
/// A line is given as soon as its end has come. There are none after an error.
pub struct Lines<'a> {
    reader: BufReader<Box<dyn Read + Send + 'a>>,
    number: u64,
    after_return: bool,
}

impl<'a> Lines<'a> {
    /// Reads nothing until a line is asked for.
    pub fn new(reader: impl Read + Send + 'a) -> Self {
        let reader = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(reader);
        let reader = BufReader::with_capacity(BUFFER, Box::new(reader) as _);
        Self { reader, number: 0, after_return: false }
    }

    /// Whether more than a few blanks have already arrived.
    pub(super) fn has_more(&self) -> bool {
        let buffer = self.reader.buffer();
        buffer.len() > STUB || !buffer.trim_ascii().is_empty()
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

impl Iterator for Lines<'_> {
    type Item = Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        let bytes = match self.read_line() {
            Ok(bytes) => bytes?,
            Err(error) => {
                *self.reader.get_mut() = Box::new(io::empty());
                return Some(Err(error.into()));
            }
        };
        let is_whole = bytes.len() <= MAX_LINE;
        let mut text = decode(if is_whole { &bytes } else { &bytes[..STUB] });
        // Byte-order marks also turn up where files were joined; DOS ends a file with Ctrl-Z.
        text.retain(|sign| !matches!(sign, '\u{feff}' | '\u{1a}'));
        self.number += 1;
        Some(Ok(Line { number: self.number, text, is_whole }))
    }
}

/// A line is little evidence, so the detector is told to expect Western Europe.
fn decode(line: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(line, true);
    let encoding = detector.guess(Some(b"fr"), Utf8Detection::Allow);
    encoding.decode_without_bom_handling(line).0.into_owned()
}
