//! PGN, read line by line. Only a game's main line is kept, so comments and variations may be of
//! any length and depth.

use std::collections::VecDeque;

use anyhow::anyhow;

use super::game::{At, Game};
use super::lines::Line;
use super::sequence::Sequence;
use super::{position, text};

pub(super) fn starts_with_tag(line: &str) -> bool {
    split_tag(&text::plain(line)).is_some()
}

/// Whether a line opens a game that has no tags.
pub(super) fn starts_with_moves(line: &str) -> bool {
    let first =
        line.trim_start().strip_prefix("1.").and_then(|rest| rest.split_whitespace().next());
    let plays = |word| {
        let game = Sequence::new("startpos", false);
        game.is_ok_and(|mut game| game.take(word).is_ok() && game.plies() == 1)
    };
    first.is_some_and(plays)
}

/// The name and value of the tag that a text starts with, and the text after it.
pub(super) fn split_tag(text: &str) -> Option<(&str, &str, &str)> {
    let text = text.trim_start().strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    let rest = rest.trim_start().strip_prefix('"').filter(|_| !name.is_empty())?;
    // Quotes within a value are often not escaped, so only one before the bracket ends it.
    rest.match_indices('"').find_map(|(end, _)| {
        Some((name, &rest[..end], rest[end + 1..].trim_start().strip_prefix(']')?))
    })
}

pub(super) struct Pgn {
    at: At,
    game: Option<Game>,
    /// The line on which the comment that is still open began.
    comment: Option<u64>,
    after_blank: bool,
}

impl Pgn {
    pub(super) fn new(at: At) -> Self {
        Self { at, game: None, comment: None, after_blank: false }
    }

    /// Takes a line if it belongs to a game that is under way.
    pub(super) fn continues(&mut self, line: &Line, ready: &mut VecDeque<Line>) -> bool {
        let Some(game) = &self.game else { return false };
        let text = line.start();
        if self.comment.is_none() {
            // Only a comment that follows the result is still part of the game.
            let is_over = game.is_over && !text.trim_start().starts_with('{');
            if is_over || game.depth == 0 && position::starts_with_board(text) {
                ready.extend(self.finish());
                return false;
            }
        } else if split_tag(text).is_some_and(|(name, ..)| matches!(name, "Event" | "FEN")) {
            // A comment that lacks its end would otherwise swallow the games after it.
            ready.extend(self.finish());
        }
        self.begin(line, ready);
        true
    }

    /// Takes a line that starts a game, or goes on with one.
    pub(super) fn begin(&mut self, line: &Line, ready: &mut VecDeque<Line>) {
        let number = line.number;
        let text = line.text().map(text::plain).unwrap_or_else(|error| {
            self.game(number).fail(number, error);
            String::new()
        });
        let mut rest = text.trim();
        let after_blank = std::mem::replace(&mut self.after_blank, rest.is_empty());
        if self.comment.is_none() && text::is_comment(rest) {
            return;
        }
        while !rest.is_empty() {
            rest = self.scan(rest, number, after_blank, ready).trim_start();
        }
        if let Some(game) = self.game.as_mut().filter(|game| game.is_over) {
            // The answer need not wait for the next line.
            ready.extend(game.record(self.at));
        }
    }

    /// Takes the first token of a text, and gives the rest.
    fn scan<'t>(
        &mut self,
        text: &'t str,
        line: u64,
        after_blank: bool,
        ready: &mut VecDeque<Line>,
    ) -> &'t str {
        if self.comment.is_some() {
            let (comment, rest) = text.split_once('}').unzip();
            self.game(line).remark(comment.unwrap_or(text));
            self.comment = self.comment.filter(|_| rest.is_none());
            return rest.unwrap_or_default();
        }
        if let Some((name, value, rest)) = split_tag(text) {
            let name = name.to_ascii_lowercase();
            if self.game.as_ref().is_some_and(|game| !game.wants(&name, after_blank)) {
                ready.extend(self.finish());
            }
            self.game(line).tag(&name, value);
            return rest;
        }
        let length = text.find([' ', '{', '}', '(', ')', ';', '[', '$']).unwrap_or(text.len());
        let (word, rest) = text.split_at(length.max(1));
        match word {
            "{" => self.comment = Some(line),
            ";" => return "",
            "$" => return rest.trim_start_matches(|sign: char| sign.is_ascii_digit()),
            "[" => {
                let error = anyhow!("'{}' is not a whole tag", text::excerpt(text));
                if self.game.as_ref().is_some_and(|game| game.has_moves) {
                    ready.extend(self.finish());
                }
                self.game(line).fail(line, error);
                return "";
            }
            _ => {
                if self.game.as_ref().is_some_and(|game| game.is_over) {
                    ready.extend(self.finish());
                }
                let game = self.game(line);
                game.word(word).unwrap_or_else(|error| game.fail(line, error));
            }
        }
        rest
    }

    fn game(&mut self, line: u64) -> &mut Game {
        self.game.get_or_insert_with(|| Game::new(line))
    }

    /// Ends the game that is under way, and gives its record if that is still due.
    pub(super) fn finish(&mut self) -> Option<Line> {
        let (mut game, comment) = (self.game.take()?, self.comment.take());
        if let Some(line) = comment {
            // It may have swallowed moves, or whole games, even after a result.
            game.is_recorded = false;
            game.fail(line, anyhow!("the comment that starts here has no '}}'"));
        } else if game.depth > 0 {
            game.fail(game.line, anyhow!("a variation in this game has no ')'"));
        }
        game.record(self.at)
    }
}
