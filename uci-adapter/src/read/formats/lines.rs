//! Lines of text, whatever their encoding and line ends, in bounded memory.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use anyhow::{Result, bail};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The most bytes in a line. The longest possible game takes a tenth of it.
pub(super) const MAX_LINE: usize = 1 << 20;
/// What is kept of a line that is too long.
const STUB: usize = 64;

/// A line of input, or the problem line that stands for a game or a table's row.
pub struct Line {
    /// Counted from 1.
    pub number: u64,
    text: String,
    /// Why the text is not whole, if it is not.
    fault: Option<String>,
}

impl Line {
    pub(super) fn new(number: u64, text: Result<String>) -> Self {
        match text {
            Ok(text) => Self { number, text, fault: None },
            Err(error) => Self { number, text: String::new(), fault: Some(format!("{error:#}")) },
        }
    }

    /// The whole line.
    pub fn text(&self) -> Result<&str> {
        match &self.fault {
            None => Ok(&self.text),
            Some(fault) => bail!("{fault}"),
        }
    }

    /// As much of the line as was kept.
    pub fn start(&self) -> &str {
        &self.text
    }
}

/// Reads UTF-8, UTF-16 or Windows-1252, with LF, CRLF or CR. It ends after an error.
pub struct Lines<'a> {
    reader: Box<dyn BufRead + Send + 'a>,
    number: u64,
    after_return: bool,
}

impl<'a> Lines<'a> {
    /// Waits for the first bytes, which tell the encoding.
    pub fn new(reader: impl Read + Send + 'a) -> io::Result<Self> {
        let mut reader = BufReader::new(reader);
        let start = reader.fill_buf()?;
        if let Some(advice) = not_text(start) {
            return Err(io::Error::new(ErrorKind::InvalidData, advice));
        }
        let reader: Box<dyn BufRead + Send> = match utf16(start) {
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

impl Iterator for Lines<'_> {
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
        let fault = too_long.then(|| format!("the line is longer than {MAX_LINE} bytes"));
        Some(Ok(Line { number: self.number, text, fault }))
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

/// What to do with the kinds of binary file in which problems tend to come.
fn not_text(start: &[u8]) -> Option<&'static str> {
    Some(match start {
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            "it is compressed; pipe it in with `zstd -dc FILE | matein solve -`"
        }
        [0x1f, 0x8b, ..] => "it is compressed; pipe it in with `gzip -dc FILE | matein solve -`",
        [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] => {
            "it is compressed; pipe it in with `bzip2 -dc FILE | matein solve -`"
        }
        [0xfd, b'7', b'z', b'X', b'Z', ..] => {
            "it is compressed; pipe it in with `xz -dc FILE | matein solve -`"
        }
        [b'P', b'K', 3, 4, ..] => "it is a zip archive or a workbook; unpack it, or save it as CSV",
        [0xd0, 0xcf, 0x11, 0xe0, ..] => "it is an Office document; save it as CSV or plain text",
        [b'{', b'\\', b'r', b't', b'f', ..] => "it is rich text; save it as plain text",
        _ => return None,
    })
}
