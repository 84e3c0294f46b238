//! PGN, read game by game. Only the main line is played, so variations may be of any length and depth.

mod transcript;

use super::error::{Error, error};
use super::input::Input;
use super::lines::{Line, MAX_LINE};
use super::moves::{self, Language};
use super::{tag, text};
use crate::game::Game;
pub(super) use transcript::Transcript;

/// The most tags that are kept of a game.
const MAX_TAGS: usize = 256;
/// The most bytes that are kept of what stands between a game's moves.
const MAX_NOTES: usize = 4 << 20;
/// One of these that comes again starts the next game.
const SINGLE_TAGS: [&str; 12] = [
    "event",
    "site",
    "date",
    "round",
    "white",
    "black",
    "result",
    "fen",
    "setup",
    "variant",
    "stipulation",
    "timecontrol",
];

/// In the order of their glyphs, from `$1`.
const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// Whether a line opens a game that has no tags.
pub(super) fn starts_with_moves(line: &str) -> bool {
    let first =
        line.trim_start().strip_prefix("1.").and_then(|rest| rest.split_whitespace().next());
    first.and_then(moves::bare).is_some_and(|first| {
        let start = Game::default();
        Language::all().any(|language| moves::read(&start, first, language).is_ok())
    })
}

/// Reads the game that starts on `first`. It ends with the line of its result, so that an answer
/// need not wait for the next.
pub(super) fn read(first: Line, input: &mut Input<'_>, keeps_notes: bool) -> Transcript {
    let mut scanner =
        Scanner { game: Transcript::new(first.number), keeps_notes, ..Scanner::default() };
    let mut next = Some(first);
    while let Some(line) = next {
        if !scanner.take_line(line, input) || scanner.is_over {
            break;
        }
        next = input.next();
    }
    if scanner.depth > 0 {
        scanner.fail(scanner.game.line, error!(Syntax, "a variation in this game has no ')'"));
    }
    scanner.game
}

/// Passes over a comment that starts on `line`, after a game's result.
pub(super) fn skip_comment(line: Line, input: &mut Input<'_>) -> Result<(), Error> {
    let rest = line.rest(line.start().trim_start().trim_start_matches('{'));
    let (_, after) = comment(rest, input)?;
    input.put_back(after);
    Ok(())
}

/// The comment that starts with `first`, as far as it is kept, and what follows it on its last line.
///
/// A comment may quote tags. But one that lacks its end would swallow the games after it, so it ends
/// before a tag after which a `{` comes sooner than a `}`.
fn comment(first: Line, input: &mut Input<'_>) -> Result<(String, Line), Error> {
    let (mut text, mut held, mut held_bytes) = (String::new(), Vec::new(), 0);
    let mut next = Some(first);
    while let Some(line) = next {
        let (inside, after) = line.start().split_once('}').unzip();
        let inside = inside.unwrap_or(line.start());
        let is_doubtful = !held.is_empty() || !text.is_empty() && tag::starts(inside);
        let is_lost = is_doubtful && (inside.contains('{') || held_bytes > MAX_LINE);
        if text.len() < MAX_LINE {
            text.extend([inside, " "]);
        }
        if let Some(after) = after.filter(|_| !is_lost) {
            return Ok((text.trim().to_owned(), line.rest(after)));
        }
        if is_doubtful {
            held_bytes += line.start().len() + size_of::<Line>();
            held.push(line);
        }
        next = if is_lost { None } else { input.next() };
    }
    input.put_all_back(held);
    Err(error!(Syntax, "the comment that starts here has no '}}'"))
}

#[derive(Default)]
struct Scanner {
    game: Transcript,
    /// The variations that are open.
    depth: u64,
    keeps_notes: bool,
    has_moves: bool,
    is_over: bool,
    after_blank: bool,
    /// The bytes of comments and tags so far.
    kept: usize,
    /// Those of the notes.
    noted: usize,
}

impl Scanner {
    /// Tells whether the game may go on after the line. What is not its own is put back.
    fn take_line(&mut self, mut line: Line, input: &mut Input<'_>) -> bool {
        let after_blank = std::mem::replace(&mut self.after_blank, line.start().trim().is_empty());
        if let Err(error) = line.text() {
            self.has_moves |= !line.start().starts_with('[');
            self.fail(line.number, error);
            return true;
        } else if self.depth == 0 && text::starts_with_board(line.start()) {
            input.put_back(line);
            return false;
        } else if text::is_comment(line.start()) && !line.start().trim_start().starts_with("--") {
            return true;
        }
        let mut at = 0;
        loop {
            let rest = line.start()[at..].trim_start();
            let rest = if let Some(inside) = rest.strip_prefix('{') {
                if let Some((text, rest)) = inside.split_once('}') {
                    self.take_comment(text);
                    rest
                } else {
                    match comment(line.rest(inside), input) {
                        Ok((text, after)) => {
                            self.take_comment(&text);
                            (line, at) = (after, 0);
                            continue;
                        }
                        Err(error) => {
                            self.fail(line.number, error);
                            return false;
                        }
                    }
                }
            } else if let Some(text) = rest.strip_prefix(';') {
                self.take_comment(text);
                return true;
            } else if rest.is_empty() {
                return true;
            } else if let Some(rest) = self.take_token(rest, line.number, after_blank) {
                rest
            } else {
                input.put_back(line.rest(rest));
                return false;
            };
            at = line.start().len() - rest.len();
        }
    }

    /// Takes the first token of a text and gives the rest, unless it starts the next game.
    fn take_token<'t>(&mut self, text: &'t str, line: u64, after_blank: bool) -> Option<&'t str> {
        if let Some((name, value, rest)) = tag::split(text) {
            return self.take_tag(name, value, after_blank).then_some(rest);
        }
        if let Some(inside) = text.strip_prefix('[') {
            // Some programs write their commands, such as `[%clk 0:01]`, outside a comment.
            if let Some((command, rest)) =
                inside.strip_prefix('%').and_then(|it| it.split_once(']'))
            {
                self.note(|| format!("{{[%{command}]}}"));
                return Some(rest);
            } else if self.has_moves {
                return None;
            }
            self.fail(line, error!(Syntax, "'{}' is not a whole tag", text::excerpt(text)));
            return Some("");
        }
        let (word, rest) = text.split_at(token_length(text));
        let plain = (!word.is_ascii()).then(|| text::plain(word));
        let word = plain.as_deref().unwrap_or(word);
        if self.is_over {
            return (moves::is_result(word) || moves::bare(word).is_none() && word != "1.")
                .then_some(rest);
        }
        self.has_moves = true;
        if self.depth > 0 || word == "(" || word.starts_with('$') {
            self.note(|| word.to_owned());
        }
        match word {
            "(" => self.depth += 1,
            ")" if self.depth == 0 => self.fail(line, error!(Syntax, "this ')' ends no variation")),
            ")" => self.depth -= 1,
            "}" => self.fail(line, error!(Syntax, "this '}}' ends no comment")),
            _ if self.depth > 0 => {}
            _ if moves::is_result(word) => {
                self.is_over = true;
                if self.keeps_notes && self.game.tags.iter().all(|(name, _)| name != "Result") {
                    self.game.tags.push("Result", word);
                }
            }
            _ => {
                self.is_over = word.ends_with('*');
                self.game.moves.push(word, line).unwrap_or_else(|error| self.fail(line, error));
                let marks = &word[word.trim_end_matches(['!', '?']).len()..];
                if let Some(index) = MARKS.iter().position(|&mark| mark == marks) {
                    self.note(|| format!("${}", index + 1));
                }
            }
        }
        Some(rest)
    }

    /// Tells whether a tag is this game's, and not the next one's.
    fn take_tag(&mut self, name: &str, value: &str, after_blank: bool) -> bool {
        let is = |other: &str| name.eq_ignore_ascii_case(other);
        let repeats =
            SINGLE_TAGS.into_iter().any(is) && self.game.tags.iter().any(|(old, _)| is(old));
        let count = self.game.tags.iter().count();
        if self.has_moves || repeats || after_blank && is("event") && count > 0 {
            return false;
        }
        self.kept += value.len();
        if count < MAX_TAGS && self.kept < MAX_LINE || SINGLE_TAGS.into_iter().any(is) {
            self.game.tags.push(name, text::unescaped(value.trim()));
        }
        true
    }

    fn note(&mut self, text: impl FnOnce() -> String) {
        if !self.keeps_notes || self.game.is_abridged {
            return;
        }
        let (text, plies) = (text(), self.game.moves.len());
        self.noted += text.len() + size_of::<(usize, String)>();
        self.game.notes.push((plies, text));
        if self.noted > MAX_NOTES {
            // What follows one move goes as a whole, so that no variation is left open.
            self.game.notes.retain(|&(before, _)| before < plies);
            self.game.is_abridged = true;
        }
    }

    fn take_comment(&mut self, text: &str) {
        self.note(|| format!("{{{}}}", text.trim().replace('}', ")")));
        self.kept += text.len() + size_of::<String>();
        if self.depth == 0 && self.kept < MAX_LINE {
            self.game.comments.push((self.game.moves.len(), text.trim().to_owned()));
        }
    }

    fn fail(&mut self, line: u64, error: Error) {
        self.game.fault.get_or_insert((line, error));
    }
}

/// The length of the word or the bracket that a text starts with.
fn token_length(text: &str) -> usize {
    if text.starts_with(['(', ')', '}']) {
        return 1;
    }
    let ends =
        |&(at, sign): &(usize, char)| at > 0 && (sign.is_whitespace() || "{}();[$".contains(sign));
    let length = text.char_indices().find(ends).map_or(text.len(), |(at, _)| at);
    // A promotion in brackets, as in `e8(Q)`, is no variation.
    match &text.as_bytes()[length - 1..] {
        [b'1' | b'8', b'(', b'A'..=b'Z', b')', ..] => length + 3,
        _ => length,
    }
}
