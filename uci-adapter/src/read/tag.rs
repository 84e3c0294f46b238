//! The tags that head a game in PGN or ICN.

use super::text;

const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// The name and the written value of the tag that a text starts with, and the text after it.
///
/// `[Name: value]`, the form of older games in ICN, is a tag too.
pub(super) fn split(text: &str) -> Option<(&str, &str, &str)> {
    let text = text.trim_start().strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    if name.is_empty() {
        return None;
    }
    if let Some(rest) = rest.strip_prefix(':') {
        let (value, rest) = rest.split_once(']')?;
        return Some((name, value.trim().trim_matches('"'), rest));
    }
    let rest = rest.trim_start().strip_prefix(QUOTES)?;
    // Quotes within a value are often not escaped, so only one before a bracket can end it, and
    // not even that if another such follows before the next tag or comment.
    let mut ends = rest.match_indices(QUOTES).filter_map(|(end, quote)| {
        Some((name, &rest[..end], rest[end + quote.len()..].trim_start().strip_prefix(']')?))
    });
    let first = ends.next()?;
    let is_last = |&(_, value, rest): &(&str, &str, &str)| {
        let backslashes = value.len() - value.trim_end_matches('\\').len();
        let next = rest.find(['[', '{', ';', '"']);
        backslashes.is_multiple_of(2) && next.is_none_or(|at| !rest[at..].starts_with('"'))
    };
    Some([first].into_iter().chain(ends).take(16).find(is_last).unwrap_or(first))
}

pub(super) fn starts(line: &str) -> bool {
    split(line).is_some()
}

/// The tags that a text starts with, and the text after them.
pub(super) fn split_all(mut text: &str) -> (Vec<(&str, String)>, &str) {
    let mut tags = Vec::new();
    while let Some((name, value, rest)) = split(text) {
        tags.push((name, text::unescaped(value.trim())));
        text = rest;
    }
    (tags, text.trim_start())
}
