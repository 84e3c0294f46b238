//! Games in ICN. Like those in PGN they may start with tags and take many lines, so tags are held
//! back until the line under them tells which of the two it is.

use std::collections::VecDeque;
use std::mem::take;

use anyhow::{Result, bail, ensure};
use matein_core::Color;
use matein_core::plane::Position;

use super::game::At;
use super::lines::{Line, MAX_LINE};
use super::position::{self, Form};
use super::stated::Stated;
use super::{pgn, text};

/// The most lines that are held back. A game of the site has 17 tags at most.
const MAX_HELD: usize = 64;

/// What becomes of the input, in its order.
pub(super) enum Sorted {
    /// The problem line of a game in ICN.
    Game(Line),
    /// A line of any other kind.
    Other(Line),
}

pub(super) struct Icn {
    at: At,
    /// Lines of tags, and the blank lines among them.
    held: Vec<Line>,
    /// The first line and the text of a game that may go on.
    open: Option<(u64, Result<String>)>,
    pub(super) sorted: VecDeque<Sorted>,
}

impl Icn {
    pub(super) fn new(at: At) -> Self {
        Self { at, held: Vec::new(), open: None, sorted: VecDeque::new() }
    }

    pub(super) fn take(&mut self, line: Line) {
        let plain = text::plain(line.start());
        if self.continues(&line, plain.trim()) {
            return;
        }
        let body = without_tags(&plain);
        let has_tags = body.len() < plain.trim_start().len();
        if body.is_empty() && (has_tags || !self.held.is_empty()) && self.held.len() < MAX_HELD {
            self.held.push(line);
        } else if !opens_game(body) || !has_tags && self.held.is_empty() && !lists_moves(body) {
            self.release();
            self.sorted.push_back(Sorted::Other(line));
        } else {
            // A game that starts on this line ends on it, so that its answer need not wait.
            let is_whole = self.held.is_empty();
            self.held.push(line);
            self.open_held();
            if is_whole {
                self.close();
            }
        }
    }

    pub(super) fn finish(&mut self) {
        let tags = || self.held.iter().map(Line::start).collect::<String>();
        if !tags().contains("[FEN") && tags().parse::<Position>().is_ok() {
            self.open_held();
        }
        self.close();
        self.release();
    }

    /// Takes a line if it belongs to the open game, and otherwise ends that.
    fn continues(&mut self, line: &Line, text: &str) -> bool {
        let Some((_, game)) = &mut self.open else { return false };
        let so_far = game.as_deref().unwrap_or_default().trim_end();
        let is_in_comment =
            || so_far.rfind(['{', '}']).is_some_and(|at| so_far[at..].starts_with('{'));
        let goes_on = text.is_empty()
            || text.starts_with(['{', '|'])
            || text.starts_with("bm ")
            || starts_with_move(text)
            || !pgn::starts_with_tag(text) && (is_in_comment() || so_far.ends_with('|'))
            || starts_with_piece(text) && !without_tags(so_far).split(' ').any(starts_with_piece);
        if !goes_on {
            self.close();
        } else if let Ok(so_far) = game
            && let Err(error) = append(so_far, line)
        {
            *game = Err(error);
        }
        goes_on
    }

    fn open_held(&mut self) {
        let (lines, mut text) = (take(&mut self.held), String::new());
        let joined = lines.iter().try_for_each(|line| append(&mut text, line));
        self.open = lines.first().map(|first| (first.number, joined.map(|()| text)));
    }

    fn close(&mut self) {
        if let Some((number, text)) = self.open.take() {
            let problem = text.and_then(|text| problem(text.trim(), self.at));
            self.sorted.push_back(Sorted::Game(Line::new(number, problem)));
        }
    }

    fn release(&mut self) {
        self.sorted.extend(self.held.drain(..).map(Sorted::Other));
    }
}

fn append(game: &mut String, line: &Line) -> Result<()> {
    // A piece follows its bar without a space.
    let glue = if game.is_empty() || game.ends_with('|') { "" } else { " " };
    let text = text::plain(line.text()?);
    if !text.trim().is_empty() {
        game.extend([glue, text.trim()]);
    }
    ensure!(game.len() <= MAX_LINE, "the game is longer than {MAX_LINE} bytes");
    Ok(())
}

/// The game, followed by the operations that pick its position and name it.
fn problem(text: &str, at: At) -> Result<String> {
    let (game, operations) = position::split(text, Form::Icn);
    if starts_with_move(game) {
        bail!("these moves have no position: put them on its line, or a tag above both");
    }
    let ply = match at {
        At::After(plies) if lists_moves(game) => Some(i32::from(plies)),
        At::Before(plies @ 1..) if lists_moves(game) => Some(-i32::from(plies)),
        _ => None,
    };
    let mut added = ply.map(|ply| format!(" ply {ply};")).unwrap_or_default();
    if operations.is_empty() {
        added.extend(
            ply.and_then(|ply| mate_after(game, ply)).map(|it| format!(" within {};", it.0)),
        );
        let players: Vec<_> =
            ["White", "Black"].iter().filter_map(|name| tag(game, name)).collect();
        added += &text::id_operation(&players.join(" - "));
    }
    let text = text.trim_end_matches(';');
    Ok(if added.is_empty() && operations.is_empty() {
        text.to_owned()
    } else {
        format!("{text};{added}")
    })
}

/// The mate in which the game ends, counted from a ply.
fn mate_after(game: &str, ply: i32) -> Option<Stated> {
    let (start, end) = (Position::at_ply(game, ply).ok()?, game.parse::<Position>().ok()?);
    let count = |at: &Position| {
        2 * u64::from(at.move_number()) + u64::from(at.side_to_move() == Color::Black)
    };
    end.winner()
        .and(u16::try_from(count(&end).saturating_sub(count(&start))).ok())
        .map(Stated::after)
}

fn tag<'t>(mut text: &'t str, wanted: &str) -> Option<&'t str> {
    loop {
        let (name, value, rest) = pgn::split_tag(text)?;
        if name == wanted {
            return Some(value);
        }
        text = rest;
    }
}

fn without_tags(mut text: &str) -> &str {
    while let Some((.., rest)) = pgn::split_tag(text) {
        text = rest;
    }
    text.trim_start()
}

/// Whether what stands under some tags is ICN, and not the moves of PGN or a FEN.
fn opens_game(body: &str) -> bool {
    let mut words = body.split(' ');
    let is_field = |word: &str| word.chars().all(|sign| "0123456789,/_-(|)".contains(sign));
    matches!(words.clone().next(), Some("w" | "b" | "w:b" | "b:w"))
        || starts_with_move(body)
        || words.find(|word| !is_field(word)).is_some_and(starts_with_piece)
}

fn lists_moves(text: &str) -> bool {
    let mut words = text.match_indices(' ').map(|(at, _)| &text[at + 1..]);
    starts_with_move(text) || words.any(starts_with_move)
}

/// What follows a square at the start of a text.
fn after_square(text: &str) -> Option<&str> {
    fn after_number(text: &str) -> Option<&str> {
        let digits = text.strip_prefix('-').unwrap_or(text);
        let rest = digits.trim_start_matches(|sign: char| sign.is_ascii_digit());
        (rest.len() < digits.len()).then_some(rest)
    }
    after_number(after_number(text)?.strip_prefix(',')?)
}

fn without_letters(text: &str) -> &str {
    text.trim_start_matches(|sign: char| sign.is_ascii_alphabetic())
}

fn starts_with_piece(text: &str) -> bool {
    let square = without_letters(text);
    (1..=2).contains(&(text.len() - square.len())) && after_square(square).is_some()
}

fn starts_with_move(text: &str) -> bool {
    let numbered = text.trim_start_matches(|sign: char| sign.is_ascii_digit()).strip_prefix('.');
    let text = numbered.map_or(text, |rest| rest.trim_start_matches(['.', ' ']));
    after_square(without_letters(text))
        .is_some_and(|rest| rest.trim_start().starts_with(['>', 'x']))
}

/// The line with `_` for each byte of ICN that could be taken for the start of its operations: those
/// in tags and comments, and the mark of a mate.
pub(super) fn masked(line: &str) -> String {
    let (mut closer, mut has_moves, mut masked) = (None, false, String::new());
    for (at, sign) in line.char_indices() {
        has_moves |= closer.is_none() && matches!(sign, '>' | 'x');
        let is_mark = || !line[at + 1..].starts_with(|it: char| it.is_ascii_digit() || it == '-');
        if closer.is_some() || sign == '#' && has_moves && is_mark() {
            masked.extend(std::iter::repeat_n('_', sign.len_utf8()));
        } else {
            masked.push(sign);
        }
        closer = match (closer, sign) {
            (None, '{') => Some('}'),
            (None, '"') => Some('"'),
            _ => closer.filter(|&closer| closer != sign),
        };
    }
    masked
}
