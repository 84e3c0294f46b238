//! One line of input: a FEN or an ICN, then EPD operations.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use matein_core::board::retro::RetroPosition;
use matein_core::uci::Start;
use matein_core::{Color, Query};

use crate::geometry::AnyGame;
use crate::retro;

/// A position, and what its line says about it.
pub(crate) struct Problem {
    pub(crate) game: AnyGame,
    pub(crate) retro: Option<RetroPosition>,
    pub(crate) stated: Option<Stated>,
    pub(crate) id: Option<String>,
    pub(crate) warnings: Vec<String>,
}

/// A stated mate in so many moves; if not positive, the side to move is mated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stated(pub(crate) i32);

impl Stated {
    pub(crate) fn attacker(self, mover: Color) -> Color {
        if self.0 > 0 { mover } else { !mover }
    }

    pub(crate) fn moves(self) -> u32 {
        self.0.unsigned_abs()
    }
}

impl fmt::Display for Stated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

impl Problem {
    pub(crate) fn read(line: &str) -> Result<Self> {
        let mut problem = Self::read_as(line, false)?;
        problem.warnings.extend(problem.retro.and_then(retro::warning));
        Ok(problem)
    }

    /// Reads without asking whether a game can reach the position.
    pub(crate) fn read_as(line: &str, chess960: bool) -> Result<Self> {
        let line = tidy(line);
        let (position, rest) = split_position(&line);
        let operations = Operations::read(rest)?;
        let fen;
        let start = match form(position) {
            Some(Form::Initial) => Start::Initial,
            Some(Form::Fen) => {
                fen = operations.with_counters(position);
                Start::Fen(&fen)
            }
            Some(Form::Icn) => Start::Icn(position),
            None => bail!("'{}' is neither a FEN nor an ICN", excerpt(&line)),
        };
        let (game, dropped) = AnyGame::read(start, operations.moves, chess960)?;
        let retro = retro::subject(&game, start, operations.moves, chess960);
        let (stated, id) = (operations.stated, operations.id.map(str::to_owned));
        Ok(Self { game, retro, stated, id, warnings: dropped.into_iter().collect() })
    }

    /// The question to ask. What the user gives outranks what the line states.
    pub(crate) fn query(&self, moves: Option<u32>, attacker: Option<Color>) -> Result<Query> {
        let mover = self.game.mover();
        let attacker = attacker.or(self.stated.map(|stated| stated.attacker(mover)));
        let moves = moves.or(self.stated.map(Stated::moves));
        let moves = moves.context("no number of moves: give --in N, or state it as 'bm #N;'")?;
        Ok(Query::least(attacker.unwrap_or(mover), moves))
    }
}

enum Form {
    Initial,
    Fen,
    Icn,
}

fn form(line: &str) -> Option<Form> {
    let first = line.split_whitespace().next()?;
    let is_square = |text: &[u8]| matches!(text, [b'0'..=b'9', b',', b'0'..=b'9' | b'-']);
    let slashes = first.matches('/').count();
    if first == "startpos" {
        Some(Form::Initial)
    } else if slashes < 2 && (line.as_bytes().windows(3).any(is_square) || line.contains('|')) {
        Some(Form::Icn)
    } else {
        (slashes > 0).then_some(Form::Fen)
    }
}

/// Whether an argument that names no file was meant as a position.
pub(super) fn is_position_not_path(text: &str) -> bool {
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| {
        end.starts_with(char::is_alphabetic) && end.chars().all(char::is_alphanumeric)
    });
    let is_word = !text.contains(char::is_whitespace);
    match form(text) {
        _ if has_extension => false,
        Some(Form::Initial | Form::Icn) => true,
        Some(Form::Fen) | None => !is_word || text.matches('/').count() >= 7,
    }
}

/// Whether a line is a comment, or the empty row of a spreadsheet.
pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    ["#", "%", ";", "//"].iter().any(|mark| line.starts_with(mark))
        || line.chars().all(|sign| sign.is_whitespace() || ",;\"".contains(sign))
}

/// Whether a line is words, with no attempt at a position.
pub(super) fn is_prose(line: &str) -> bool {
    form(line).is_none() && line.matches('/').count() < 4
}

/// Undoes what word processors and spreadsheets do to a line.
fn tidy(line: &str) -> String {
    let line = line.trim();
    let quoted = line.strip_prefix('"').and_then(|line| line.strip_suffix('"'));
    let line = quoted.map_or_else(|| line.to_owned(), |line| line.trim().replace("\"\"", "\""));
    let plain = |sign: char| match sign {
        '–' | '−' => '-',
        '“' | '”' => '"',
        _ if sign.is_whitespace() => ' ',
        _ => sign,
    };
    line.chars().map(plain).collect()
}

/// Cuts a line where its operations begin.
fn split_position(line: &str) -> (&str, &str) {
    let form = form(line);
    let (mut end, mut fields) = (0, 0);
    for chunk in line.split_inclusive(' ') {
        let word = chunk.trim_end();
        let (field, _) = word.split_once(';').unwrap_or((word, ""));
        let is_number = field.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_numeric())
            && !field.contains(':');
        let is_opcode =
            matches!(field, "bm" | "dm" | "id" | "c0" | "moves") || word.starts_with('#');
        let belongs = match form {
            _ if word.is_empty() => true,
            Some(Form::Initial) => fields == 0,
            Some(Form::Fen) => !is_opcode && (fields < 4 || is_number),
            _ => !is_opcode,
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
    (position.trim_end(), rest)
}

/// The operations that matter here. Others are passed over, as EPD asks.
#[derive(Default)]
struct Operations<'a> {
    stated: Option<Stated>,
    id: Option<&'a str>,
    moves: &'a str,
    clock: Option<&'a str>,
    move_number: Option<&'a str>,
}

impl<'a> Operations<'a> {
    fn read(text: &'a str) -> Result<Self> {
        let mut operations = Self::default();
        let mut quoted = false;
        let ends_operation = |sign| {
            quoted ^= sign == '"';
            sign == ';' && !quoted
        };
        for operation in text.split(ends_operation).map(str::trim) {
            let (opcode, operand) = operation.split_once(' ').unwrap_or((operation, ""));
            let operand = operand.trim_start();
            match opcode {
                "bm" if operand.starts_with('#') => operations.state(operand)?,
                "dm" => operations.state(operand)?,
                "id" => operations.id = Some(operand.trim_matches('"')),
                "moves" => operations.moves = operand,
                "hmvc" => operations.clock = Some(operand),
                "fmvn" => operations.move_number = Some(operand),
                "" | "bm" | "#" => {}
                _ if opcode.starts_with('#') => operations.state(operation)?,
                // Without its semicolon it is more likely a slip in the position.
                _ => ensure!(text.contains(';'), "'{}' follows the position", excerpt(operation)),
            }
        }
        Ok(operations)
    }

    fn state(&mut self, text: &str) -> Result<()> {
        let number = text.trim_start_matches(['#', ' ']).parse();
        let bad = || format!("the stated mate '{}' is not a whole number of moves", excerpt(text));
        let stated = Stated(number.ok().with_context(bad)?);
        match self.stated.replace(stated) {
            Some(other) if other != stated => bail!("the line states both {other} and {stated}"),
            _ => Ok(()),
        }
    }

    /// Completes the four fields of EPD with the counters that its operations give.
    fn with_counters(&self, fen: &str) -> String {
        if fen.split_whitespace().count() != 4 {
            return fen.to_owned();
        }
        format!("{fen} {} {}", self.clock.unwrap_or("0"), self.move_number.unwrap_or("1"))
    }
}

/// The start of a text, fit for a message.
fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let start = text.chars().take(LENGTH).map(|sign| if sign.is_control() { '?' } else { sign });
    start.chain(text.chars().nth(LENGTH).map(|_| '…')).collect()
}
