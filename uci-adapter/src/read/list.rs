//! Positions on lines of their own, with the titles above them and the solutions under them.

use matein_core::Color;

use super::draft::{Draft, Opening};
use super::error::{Result, error};
use super::input::Input;
use super::lines::{Line, MAX_LINE};
use super::moves::{self, Movetext};
use super::options::Options;
use super::problem::Problem;
use super::stipulation::{self, Demand};
use super::{epd, pgn, position, text};

/// Lines in a row that hold no position.
pub(super) struct Words {
    pub(super) first: Line,
    last: Line,
    count: u64,
}

impl Words {
    /// The one error for them all, where they head nothing.
    pub(super) fn error(&self) -> super::Error {
        let start = text::excerpt(self.first.start().trim());
        match self.count {
            1 => error!(Position, "'{start}' is neither a FEN nor an ICN"),
            _ => error!(
                Format,
                "there is no FEN, ICN, game or table from '{start}' to line {}", self.last.number
            ),
        }
    }
}

/// What is known of the list so far.
#[derive(Default)]
pub(super) struct List {
    /// The words since the last record.
    pub(super) words: Option<Words>,
    /// The side that the file's heading says is to move.
    side: Option<Color>,
    /// Whether the last position had words above it, as each has in a list with titles.
    has_titles: bool,
}

/// The most lines of words that may head a file or a position.
const MAX_TITLE: u64 = 16;

impl List {
    pub(super) fn take_words(&mut self, line: Line, is_first: bool) {
        if is_first {
            self.side = self.side.or(stipulation::mover_among(line.start()));
        }
        match &mut self.words {
            Some(words) => (words.last, words.count) = (line, words.count + 1),
            None => self.words = Some(Words { first: line.clone(), last: line, count: 1 }),
        }
    }

    /// The words that a record other than a position leaves unexplained.
    pub(super) fn stray_words(&mut self, is_first: bool) -> Option<Words> {
        self.words.take().filter(|words| !is_first || words.count > MAX_TITLE)
    }

    /// Reads the position on `line` with what belongs to it. Words above it that are no title stay
    /// in `words`. It also tells whether the line alone is the whole record.
    pub(super) fn read(
        &mut self,
        line: &Line,
        is_first: bool,
        input: &mut Input<'_>,
        options: Options,
    ) -> (Result<Problem>, bool) {
        let mut draft = line.text().and_then(epd::draft);
        let may_be_title = self.words.as_ref().is_some_and(|words| words.count <= MAX_TITLE);
        let caption = draft.as_ref().ok().filter(|_| !may_be_title || is_first);
        let caption = caption.and_then(|draft| caption_under(line, draft, input));
        let (solution, words_follow) = solution_under(input);
        let is_titled = may_be_title && (is_first || self.has_titles || !solution.is_empty());
        let title = self.words.take_if(|_| is_titled);
        // Words above the first position alone head the file, and do not name that position.
        let names = !is_first || words_follow || !solution.is_empty();
        self.has_titles = is_titled;
        input.is_patient |= caption.is_some() || !solution.is_empty() || is_titled && !is_first;
        let is_alone =
            title.is_none() && caption.is_none() && solution.is_empty() && self.side.is_none();
        if let Ok(draft) = &mut draft {
            draft.remarks.extend(caption);
            if let Some(Words { first, last, count }) = title {
                let is_adjacent = last.number + 1 == line.number;
                // Of a name and a stipulation, the name stands first.
                let name = if count == 2 && !is_first { &first } else { &last };
                if names && (is_adjacent || !is_first) {
                    draft.id.get_or_insert_with(|| name.start().trim().to_owned());
                }
                if names || is_adjacent {
                    draft.remarks.extend([&last, name].map(|line| line.start().to_owned()));
                }
            }
            if let (Some(side), position::Start::Fen(fen)) = (self.side, &draft.start)
                && fen.unstated().side_to_move
            {
                draft.remarks.push(format!("{side} to move"));
            }
        }
        let problem = draft.and_then(|mut draft| {
            if !solution.is_empty() {
                draft.solution = Some((Movetext::of(&solution)?, Opening::Either));
            }
            draft.into_problem(options)
        });
        (problem, is_alone)
    }
}

/// Words such as "Black to move" right under a position that asks nothing itself.
fn caption_under(line: &Line, draft: &Draft, input: &mut Input<'_>) -> Option<String> {
    if !draft.stipulations.is_empty() || draft.within.is_some() {
        return None;
    }
    let next = input.following()?;
    let text = next.start();
    let asks = || stipulation::mover_among(text).is_some() || Demand::among(text) != Ok(None);
    if next.number == line.number + 1 && is_words(text) && !is_solution(text) && asks() {
        return Some(text.to_owned());
    }
    input.put_back(next);
    None
}

/// The numbered moves on the next lines, and whether words come after them.
fn solution_under(input: &mut Input<'_>) -> (String, bool) {
    let mut solution = String::new();
    while let Some(line) = input.following() {
        let text = line.start().trim();
        // A game with its result, from the usual start, is no solution of another position.
        let is_game = || {
            text.rsplit(' ').next().is_some_and(moves::is_result) && pgn::starts_with_moves(text)
        };
        if !is_solution(text) || is_game() || solution.len() > MAX_LINE || line.text().is_err() {
            let words_follow = is_words(text);
            input.put_back(line);
            return (solution, words_follow);
        }
        solution.extend([" ", without_label(text)]);
    }
    (solution, false)
}

fn is_words(line: &str) -> bool {
    !text::starts_with_board(line)
        && !text::is_comment(line)
        && !line.starts_with('[')
        && position::is_prose(line)
}

fn without_label(line: &str) -> &str {
    let label = line.split_once(':').filter(|(label, _)| label.eq_ignore_ascii_case("solution"));
    label.map_or(line, |(_, moves)| moves.trim_start())
}

/// Whether a line starts with a numbered move, and not with a numbered title or position.
pub(super) fn is_solution(line: &str) -> bool {
    let text = without_label(line.trim());
    let rest = text.trim_start_matches(|sign: char| sign.is_ascii_digit());
    let is_numbered = rest.len() < text.len() && rest.starts_with(['.', '…']);
    let is_move = |word: &str| {
        let mut pairs = word.as_bytes().windows(2);
        word.len() < 12
            && (pairs.any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']))
                || word.starts_with(['O', '0']) && word.contains('-'))
    };
    (is_numbered || text.len() < line.trim().len())
        && text.split_whitespace().find_map(moves::bare).is_some_and(is_move)
}
