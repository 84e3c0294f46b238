//! Formats that are not read. A file in one of them gets a single message, which names it.

use super::error::{Error, error};
use super::input::Input;

/// What to do with a file that starts with these bytes, if it is not plain text.
pub(super) fn advice(start: &[u8]) -> Option<&'static str> {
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
        [b'%', b'P', b'D', b'F', b'-', ..] => "it is a PDF; copy its positions into plain text",
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] | [b'G', b'I', b'F', b'8', ..] => {
            "it is a picture; give the position as FEN"
        }
        _ => return None,
    })
}

/// If `line` opens a text in another format, passes over that text and names the format.
/// `is_first` tells that no record came before it.
pub(super) fn skip(line: &str, is_first: bool, input: &mut Input<'_>) -> Option<Error> {
    let line = line.trim();
    if has_keyword(line, &["anfangproblem", "debutprobleme"]) {
        let is_last = |line: &str| has_keyword(line, &["endeproblem", "finprobleme"]);
        if !is_last(line) {
            input.skip_through(is_last);
        }
        return Some(unread("Popeye's input language in German or French"));
    }
    let error = is_first.then(|| whole_file(line))??;
    input.skip_through(|_| false);
    Some(error)
}

fn whole_file(line: &str) -> Option<Error> {
    let after = |sign| line.strip_prefix(sign).map(str::trim_start);
    let is_json = after('{').is_some_and(|rest| rest.is_empty() || rest.starts_with('"'))
        || after('[').is_some_and(|rest| rest.is_empty() || rest.starts_with(['{', '"', '[']));
    Some(match line {
        _ if line.contains('\0') => error!(
            Format,
            "this is binary data, or UTF-16 without its mark; save it as PGN, EPD or CSV in UTF-8"
        ),
        _ if is_json => unread("JSON"),
        _ if line.starts_with('<') && line.contains('>') => unread("HTML or XML"),
        _ if line.starts_with("\\documentclass") || line.starts_with("\\begin{") => unread("LaTeX"),
        _ => return None,
    })
}

fn has_keyword(line: &str, keywords: &[&str]) -> bool {
    let mut words = line.split_whitespace();
    words.any(|word| keywords.iter().any(|keyword| word.eq_ignore_ascii_case(keyword)))
}

fn unread(format: &str) -> Error {
    error!(
        Format,
        "this is {format}, which is not read; give FEN, EPD, ICN, PGN, CSV, or a file of Popeye (in English) or Olive"
    )
}
