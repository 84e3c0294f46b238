//! The position at the start of a problem line: its form, its end, and what people leave out of it.

use matein_core::Color;

use super::error::{Result, error, require};
use super::problem::Unstated;
use super::stipulation::{self, Demand};
use super::tag;
use super::text::{self, starts_with_board};

/// A record's first position, not yet checked.
pub(super) enum Start {
    Initial,
    Fen(Fen),
    Icn(String),
}

impl Start {
    /// The text that reads as the same start, and the counters for which it has no room.
    pub(super) fn written(self) -> (String, [Option<String>; 2]) {
        match self {
            Self::Initial => ("startpos".to_owned(), [None, None]),
            Self::Icn(icn) => (icn, [None, None]),
            Self::Fen(Fen { mut fields }) => {
                if fields[3].is_some() && fields[2].is_none() {
                    fields[2] = Some("?".to_owned());
                }
                if fields[2].is_some() {
                    fields[1].get_or_insert_with(|| "w".to_owned());
                }
                let stated: Vec<_> = fields.iter_mut().map_while(Option::take).collect();
                let [.., clock, number] = fields;
                (stated.join(" "), [clock, number])
            }
        }
    }
}

/// The six fields of a FEN, of which a record may state as little as the board.
#[derive(Clone)]
pub(super) struct Fen {
    pub(super) fields: [Option<String>; 6],
}

impl Fen {
    /// Reads a FEN or a board in Forsyth notation. `?` leaves a field open.
    pub(super) fn read(text: &str) -> Result<Self> {
        let count = text.split_whitespace().count();
        require!(count <= 6, Position, "bad FEN: a FEN has 4 to 6 fields, not {count}");
        let mut words = text.split_whitespace();
        let mut fields = [(); 6].map(|()| words.next().filter(|&it| it != "?").map(str::to_owned));
        let board = fields[0].as_mut().ok_or_else(|| error!(Position, "the FEN is empty"))?;
        if board.contains(['S', 's']) {
            require!(
                !board.contains(['N', 'n']),
                Unsupported,
                "the board has both S and N; beside S, N is a nightrider, which is not supported"
            );
            *board = board.replace('S', "N").replace('s', "n");
        }
        board.truncate(board.trim_end_matches('/').len());
        let named = fields[1].as_deref().filter(|side| !matches!(*side, "w" | "b"));
        if let Some(side) = named.and_then(stipulation::side) {
            fields[1] = Some(letter(side));
        }
        Ok(Self { fields })
    }

    /// Names the side to move, unless the FEN does.
    pub(super) fn state_side(&mut self, side: Option<Color>) {
        self.fields[1] = self.fields[1].take().or(side.map(letter));
    }

    pub(super) fn unstated(&self) -> Unstated {
        let [side_to_move, castling, en_passant] = [1, 2, 3].map(|at| self.fields[at].is_none());
        Unstated { side_to_move, castling, en_passant }
    }

    /// All six fields. Where they are open, White is to move and has no special right.
    pub(super) fn complete(&self) -> String {
        let fields = self.fields.iter().zip(["8", "w", "-", "-", "0", "1"]);
        fields.map(|(field, usual)| field.as_deref().unwrap_or(usual)).collect::<Vec<_>>().join(" ")
    }
}

fn letter(side: Color) -> String {
    if side == Color::White { "w" } else { "b" }.to_owned()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Initial,
    Fen,
    Icn,
}

/// The form that a line attempts, however badly.
pub(super) fn form(line: &str) -> Option<Form> {
    let first = line.split_whitespace().next()?;
    let is_square = |text: &[u8]| matches!(text, [b'0'..=b'9', b',', b'0'..=b'9' | b'-']);
    let slashes = first.matches('/').count();
    if first.trim_end_matches(';') == "startpos" {
        Some(Form::Initial)
    } else if tag::starts(line)
        || slashes < 2 && (line.as_bytes().windows(3).any(is_square) || line.contains('|'))
    {
        Some(Form::Icn)
    } else {
        (slashes > 0).then_some(Form::Fen)
    }
}

/// Whether a line is words, with no attempt at a position.
pub(super) fn is_prose(line: &str) -> bool {
    let line = text::plain(line);
    let line = unlinked(&line).unwrap_or(line);
    let is_piece = |word: &str| {
        let square = word.trim_start_matches(|sign: char| sign.is_ascii_alphabetic());
        let is_number =
            |text: &str| text.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
        (1..=2).contains(&(word.len() - square.len()))
            && square.split_once(',').is_some_and(|(x, y)| is_number(x) && is_number(y))
    };
    let has_side = matches!(line.split_whitespace().nth(1), Some("w" | "b"));
    let line = without_label(&line);
    let is_date = |word: &str| word.contains('0') && !word.contains(char::is_alphabetic);
    match form(line) {
        _ if line
            .split(' ')
            .any(|word| word.matches('/').count() >= 4 && !word.contains("://")) =>
        {
            false
        }
        Some(Form::Initial) => false,
        Some(Form::Fen) => !has_side && line.split(' ').next().is_some_and(is_date),
        Some(Form::Icn) => !line.split([' ', '|', '"']).any(is_piece),
        None => true,
    }
}

/// Whether an argument that names no file was meant as a position.
pub(super) fn is_position_not_path(text: &str) -> bool {
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| {
        end.starts_with(char::is_alphabetic) && end.chars().all(char::is_alphanumeric)
    });
    let is_word = !text.contains(char::is_whitespace);
    match form(text) {
        _ if has_extension && !starts_with_board(text) => false,
        Some(Form::Initial | Form::Icn) => true,
        Some(Form::Fen) | None => !is_word || text.matches('/').count() >= 7,
    }
}

/// Leaves out what stands before a position in lists and logs: `12.`, `FEN:` or `position fen`.
pub(super) fn without_label(line: &str) -> &str {
    let is_label = |word: &str| {
        let name = word.trim_end_matches(':');
        ["position", "fen", "icn"].iter().any(|label| name.eq_ignore_ascii_case(label))
            || word.strip_suffix(['.', ')', ':']).is_some_and(|n| n.parse::<u32>().is_ok())
    };
    let mut rest = line.trim_start();
    while let Some((_, after)) = rest.split_once(' ').filter(|&(word, _)| is_label(word)) {
        rest = after.trim_start();
    }
    rest
}

/// The FEN in a link to an analysis board, or in the form that such links give it.
pub(super) fn unlinked(line: &str) -> Option<String> {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    if !word.starts_with("http") && !word.contains('_') {
        return None;
    }
    let word = word.replace("%2F", "/").replace("%20", " ").replace(['_', '+'], " ");
    let link = word.split(['?', '=', '&']).rfind(|part| part.matches('/').count() >= 7)?;
    let start = link.rmatch_indices('/').nth(7).map_or(0, |(at, _)| at + 1);
    starts_with_board(&link[start..]).then(|| format!("{} {rest}", &link[start..]))
}

/// Parts `Black to move: FEN` into its words and the rest.
pub(super) fn split_caption(line: &str) -> Option<(&str, &str)> {
    let mut colons = line.match_indices(':').take(4).map(|(at, _)| (&line[..at], &line[at + 1..]));
    colons.find(|(_, rest)| starts_with_board(rest)).filter(|_| !starts_with_board(line))
}

/// Cuts a line where its operations begin.
pub(super) fn split(line: &str, form: Form) -> (&str, &str) {
    const OPCODES: [&str; 10] =
        ["bm", "dm", "ce", "id", "c0", "pv", "moves", "within", "mate", "Mate"];
    let (mut end, mut fields) = (0, 0);
    let masked = (form == Form::Icn).then(|| masked(line));
    for chunk in masked.as_deref().unwrap_or(line).split_inclusive(' ') {
        let word = chunk.trim_end();
        let (field, _) = word.split_once(';').unwrap_or((word, ""));
        let field = if form == Form::Fen { field.trim_end_matches(',') } else { field };
        let is_number = field.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_numeric())
            && !field.contains(':');
        let is_opcode = OPCODES.contains(&field) || word.starts_with('#');
        let belongs = match form {
            _ if word.is_empty() => true,
            Form::Initial => fields == 0,
            Form::Fen if is_opcode || field.contains(['#', '(']) => false,
            Form::Fen if fields == 0 => true,
            Form::Fen if Demand::is_one(field) => false,
            Form::Fen if fields < 4 => !starts_words(field, &line[end..]),
            Form::Fen => is_number,
            Form::Icn => !is_opcode,
        };
        if !belongs {
            break;
        }
        // ICN has semicolons of its own, within brackets.
        if field != word && !word.starts_with('(') {
            end += field.len();
            break;
        }
        end += chunk.len();
        fields += usize::from(!word.is_empty());
    }
    let (position, rest) = line.split_at(end);
    (position.trim_end(), rest.trim_start_matches(','))
}

/// Whether words such as "Black to move" start at `field`, where a field of a FEN could stand.
fn starts_words(field: &str, rest: &str) -> bool {
    let is_flags = |word: &str| word.chars().all(|sign| "KQkqABCDEFGHabcdefgh-".contains(sign));
    let is_word = |word: &str| word.len() > 1 && word.chars().all(char::is_alphabetic);
    if !is_word(field) || is_flags(field) {
        return false;
    }
    let next = rest.split_whitespace().nth(1).unwrap_or_default();
    stipulation::color(&field.to_lowercase()).is_none() || is_word(next) && !is_flags(next)
}

/// The line with `_` for each byte of ICN that could be taken for the start of its operations: those
/// in tags and comments, and the mark of a mate.
fn masked(line: &str) -> String {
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
