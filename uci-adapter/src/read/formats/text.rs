//! Text as people and their programs leave it.

use super::position::starts_with_board;

/// Whether a line is blank, a comment, a rule or fence of Markdown, or a spreadsheet's empty row.
pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    ["#", "%", ";", "//", "```"].iter().any(|mark| line.starts_with(mark))
        && !is_numbered_board(line)
        || line.chars().all(|sign| sign.is_whitespace() || ",;\"|:-=".contains(sign))
}

/// Whether `#2` stands before a board, where it may be a number as well as a stipulation.
pub(super) fn is_numbered_board(line: &str) -> bool {
    let number = line.strip_prefix('#').and_then(|line| line.split_once(char::is_whitespace));
    number.is_some_and(|(number, rest)| number.parse::<u32>().is_ok() && starts_with_board(rest))
}

/// Undoes what word processors and web pages do to dashes, quotes and spaces.
pub(super) fn plain(text: &str) -> String {
    let plain = |sign: char| match sign {
        '‐'..='—' | '−' => Some('-'),
        '“' | '”' | '„' => Some('"'),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' => None,
        _ if sign.is_whitespace() => Some(' '),
        _ => Some(sign),
    };
    text.chars().filter_map(plain).collect()
}

/// Takes a line out of its quotes, and drops the empty cells that a spreadsheet puts after it.
pub(super) fn unquoted(line: &str) -> String {
    let line = line.trim().trim_end_matches(',');
    let cell = line.trim_end_matches(';');
    let within = |quote| cell.strip_prefix(quote)?.strip_suffix(quote);
    let quoted = ['"', '\'', '`'].into_iter().find_map(within);
    quoted.map_or_else(|| line.to_owned(), |line| line.trim().replace("\"\"", "\""))
}

/// The operation that gives a problem its name, if it has one.
pub(super) fn id_operation(name: &str) -> String {
    let name = plain(name).replace('"', "'");
    if name.trim().is_empty() { String::new() } else { format!(" id \"{}\";", name.trim()) }
}

/// The start of a text, fit for a message.
pub(super) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let start = text.chars().take(LENGTH).map(|sign| if sign.is_control() { '?' } else { sign });
    start.chain(text.chars().nth(LENGTH).map(|_| '…')).collect()
}
