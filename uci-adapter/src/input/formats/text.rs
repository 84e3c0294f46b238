//! Text as people and their programs leave it.

/// Whether a line is blank, a comment, a rule or fence of Markdown, or a spreadsheet's empty row.
pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    ["#", "%", ";", "//", "```"].iter().any(|mark| line.starts_with(mark))
        || line.chars().all(|sign| sign.is_whitespace() || ",;\"|:-=".contains(sign))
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

/// Takes a line out of the quotes in which a spreadsheet saves a single column.
pub(super) fn unquoted(line: &str) -> String {
    let line = line.trim();
    let cell = line.trim_end_matches([',', ';']);
    let quoted = cell.strip_prefix('"').and_then(|line| line.strip_suffix('"'));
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
