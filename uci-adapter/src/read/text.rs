//! Text as people and their programs leave it.

/// Whether a line is blank, a comment, a rule or fence of Markdown, or a spreadsheet's empty row.
pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    ["#", "%", ";", "//", "```"].iter().any(|mark| line.starts_with(mark))
        && !is_numbered_board(line)
        || is_blank(line)
}

/// Whether a line holds no more than rules and empty cells.
pub(super) fn is_blank(line: &str) -> bool {
    line.chars().all(|sign| sign.is_whitespace() || ",;\"|:-=".contains(sign))
}

/// Whether `#2` stands before a board, where it may be a number as well as a stipulation.
pub(super) fn is_numbered_board(line: &str) -> bool {
    let number = line.strip_prefix('#').and_then(|line| line.split_once(char::is_whitespace));
    number.is_some_and(|(number, rest)| number.parse::<u32>().is_ok() && starts_with_board(rest))
}

/// Whether a text starts with all the ranks of a FEN.
pub(super) fn starts_with_board(text: &str) -> bool {
    let text = text.trim_start_matches(|sign: char| sign == '"' || sign.is_whitespace());
    let board = text.chars().take_while(|&sign| sign.is_ascii_alphanumeric() || sign == '/');
    board.filter(|&sign| sign == '/').nth(6).is_some()
}

fn plain_sign(sign: char) -> Option<char> {
    match sign {
        '‐'..='—' | '−' => Some('-'),
        '“' | '”' | '„' => Some('"'),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' => None,
        _ if sign.is_whitespace() => Some(' '),
        _ => Some(sign),
    }
}

/// Undoes what word processors and web pages do to dashes, quotes and spaces.
pub(super) fn plain(text: &str) -> String {
    text.chars().filter_map(plain_sign).collect()
}

/// As [`plain`], but a string in straight quotes keeps its characters.
pub(super) fn plain_outside_strings(text: &str) -> String {
    let signs = signs(text).filter_map(|(_, sign, quoted)| match quoted {
        true if sign != '\t' => Some(sign),
        _ => plain_sign(sign),
    });
    signs.collect()
}

/// Each character with its offset, and whether it belongs to a string in quotes. A quote that is
/// never closed opens none, as it would hide all that follows.
pub(super) fn signs(text: &str) -> impl Iterator<Item = (usize, char, bool)> {
    let mut end = 0;
    text.char_indices().map(move |(at, sign)| {
        if at >= end && sign == '"' {
            let rest = &text[at + 1..];
            end = closing_quote(rest).or_else(|| rest.rfind('"')).map_or(0, |close| at + close + 2);
        }
        (at, sign, at < end)
    })
}

/// The first quote that no backslash escapes.
pub(super) fn closing_quote(text: &str) -> Option<usize> {
    let mut escaped = false;
    text.bytes().position(|byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    })
}

/// The value of a string of EPD or PGN. Only `\"` and `\\` are escapes, so paths stay as they are.
pub(super) fn unescaped(text: &str) -> String {
    text.split(r"\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}

/// A text as a string of EPD or PGN, on one line.
pub(crate) fn quoted(text: &str) -> String {
    let text = text.replace(['\n', '\r', '\t', '\u{2028}', '\u{2029}'], " ");
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}

/// Takes a line out of its quotes, and drops the empty cells that a spreadsheet puts after it.
pub(super) fn unquoted(line: &str) -> String {
    let line = line.trim().trim_end_matches(',');
    let cell = line.trim_end_matches(';');
    let within = |quote| cell.strip_prefix(quote)?.strip_suffix(quote);
    let quoted = ['"', '\'', '`'].into_iter().find_map(within);
    quoted.map_or_else(|| line.to_owned(), |line| line.trim().replace("\"\"", "\""))
}

/// A heading or a name in lower case, without its spaces and marks.
pub(super) fn letters(text: &str) -> String {
    text.chars().filter(|sign| sign.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The start of a text, fit for a message.
pub(super) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let start = text.chars().take(LENGTH).map(|sign| if sign.is_control() { '?' } else { sign });
    start.chain(text.chars().nth(LENGTH).map(|_| '…')).collect()
}
