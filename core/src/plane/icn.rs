//! ICN, the notation of infinitechess.org: `w K20,4|Q2,2|R5,3|k6,4` and `2,2>5,5`.

use core::fmt;
use core::str::FromStr;

use super::geometry::{Move, Square};
use super::position::{Position, SetupError};
use crate::{Color, Piece};

/// Why and where a text is not a position or a move in ICN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IcnError {
    /// The cause.
    pub kind: IcnErrorKind,
    /// The place, in bytes from the start of the text. It displays as a column, counted from 1.
    pub offset: usize,
}

/// The cause of an [`IcnError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IcnErrorKind {
    /// Something else stands where the named thing should.
    Expected(&'static str),
    /// The named part of ICN is beyond the rules that are implemented.
    Unsupported(&'static str),
    /// The pieces do not make a position.
    Setup(SetupError),
}

impl fmt::Display for IcnError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            IcnErrorKind::Expected(what) => write!(f, "expected {what}"),
            IcnErrorKind::Unsupported(what) => write!(f, "{what} is not supported"),
            IcnErrorKind::Setup(error) => error.fmt(f),
        }?;
        write!(f, " (column {})", self.offset + 1)
    }
}

impl core::error::Error for IcnError {}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, rest: text.trim_start() }
    }

    fn error(&self, kind: IcnErrorKind) -> IcnError {
        IcnError { kind, offset: self.text.len() - self.rest.len() }
    }

    fn peek_while(&self, wanted: fn(char) -> bool) -> &'a str {
        self.rest.split(|next| !wanted(next)).next().unwrap_or_default()
    }

    fn field(&self) -> &'a str {
        self.peek_while(|next| !next.is_whitespace())
    }

    fn skip_field(&mut self) {
        self.rest = self.rest[self.field().len()..].trim_start();
    }

    fn eat(&mut self, sign: char) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, sign: char, what: &'static str) -> Result<(), IcnError> {
        if self.eat(sign) { Ok(()) } else { Err(self.error(IcnErrorKind::Expected(what))) }
    }

    fn finish(&mut self, what: &'static str) -> Result<(), IcnError> {
        self.rest = self.rest.trim_start();
        if self.rest.is_empty() { Ok(()) } else { Err(self.error(IcnErrorKind::Expected(what))) }
    }

    fn coordinate(&mut self) -> Result<i64, IcnError> {
        let out_of_range = self.error(IcnErrorKind::Setup(SetupError::OutOfRange));
        let sign = if self.eat('-') { -1 } else { 1 };
        let digits = self.peek_while(|next| next.is_ascii_digit());
        if digits.is_empty() {
            return Err(self.error(IcnErrorKind::Expected("a coordinate")));
        }
        self.rest = &self.rest[digits.len()..];
        let value = digits.parse().ok().filter(|&value| Square::new(value, 0).in_range());
        value.map(|value| sign * value).ok_or(out_of_range)
    }

    fn square(&mut self) -> Result<Square, IcnError> {
        let x = self.coordinate()?;
        self.expect(',', "a comma between the coordinates")?;
        Ok(Square::new(x, self.coordinate()?))
    }

    fn piece(&mut self) -> Result<Piece, IcnError> {
        let name = self.peek_while(|next| next.is_ascii_alphabetic());
        let orthodox = name.parse().ok().and_then(Piece::from_letter);
        let piece = orthodox.ok_or_else(|| self.error(unknown_piece(name)))?;
        self.rest = &self.rest[name.len()..];
        Ok(piece)
    }

    fn refuse_rule_field(&self) -> Result<(), IcnError> {
        rule_field(self.field())
            .map_or(Ok(()), |name| Err(self.error(IcnErrorKind::Unsupported(name))))
    }
}

fn unknown_piece(name: &str) -> IcnErrorKind {
    const OTHERS: [(&str, &str); 16] = [
        ("am", "the fairy piece amazon"),
        ("ar", "the fairy piece archbishop"),
        ("ca", "the fairy piece camel"),
        ("ce", "the fairy piece centaur"),
        ("ch", "the fairy piece chancellor"),
        ("gi", "the fairy piece giraffe"),
        ("gu", "the fairy piece guard"),
        ("ha", "the fairy piece hawk"),
        ("hu", "the fairy piece huygen"),
        ("nr", "the fairy piece knightrider"),
        ("rc", "the fairy piece royal centaur"),
        ("ro", "the fairy piece rose"),
        ("rq", "the fairy piece royal queen"),
        ("ze", "the fairy piece zebra"),
        ("ob", "an obstacle"),
        ("vo", "a void"),
    ];
    match OTHERS.iter().find(|(short, _)| short.eq_ignore_ascii_case(name)) {
        Some((_, long)) => IcnErrorKind::Unsupported(long),
        None => IcnErrorKind::Expected("a piece: one of KQRBNP or kqrbnp, then its square"),
    }
}

/// The name of a field of ICN other than the turn, the move number and the pieces.
fn rule_field(field: &str) -> Option<&'static str> {
    const WIN_CONDITIONS: [&str; 4] = ["checkmate", "capture", "koth", "threecheck"];
    let made_of = |signs: &str| field.chars().all(|c| c.is_ascii_digit() || signs.contains(c));
    let mentions =
        |name: &str| field.as_bytes().windows(name.len()).any(|part| part == name.as_bytes());
    let commas = field.bytes().filter(|&byte| byte == b',').count();
    Some(match field.chars().next()? {
        '[' => "a tag",
        '{' => "a comment or a block of extra rules",
        _ if WIN_CONDITIONS.iter().any(|name| mentions(name)) => "a win condition",
        '(' => "a promotion rank",
        _ if field.starts_with("Squares:") || field.starts_with("Rays:") => "an annotation",
        _ if field.contains('>') || (field.ends_with('.') && made_of(".")) => "a list of moves",
        _ if field.contains('/') && made_of("/") => "the move rule",
        _ if field.contains(':') && field.chars().all(|c| c == ':' || c.is_ascii_alphabetic()) => {
            "a turn order"
        }
        _ if commas == 1 && made_of(",-") => "an en passant square",
        _ if commas == 3 && made_of(",-_") => "a world border",
        _ => return None,
    })
}

/// Reads the turn (`w` if left out), a move number (optional, ignored) and the pieces.
impl FromStr for Position {
    type Err = IcnError;

    fn from_str(text: &str) -> Result<Self, IcnError> {
        let mut reader = Reader::new(text);
        let turn = if reader.field() == "b" { Color::Black } else { Color::White };
        if matches!(reader.field(), "w" | "b") {
            reader.skip_field();
        }
        if reader.field().bytes().all(|byte| byte.is_ascii_digit()) {
            reader.skip_field();
        }
        reader.refuse_rule_field()?;
        let mut position = Self::empty(turn);
        loop {
            let start = reader.error(IcnErrorKind::Expected("a piece"));
            let (piece, square) = (reader.piece()?, reader.square()?);
            let refused = |error| IcnError { kind: IcnErrorKind::Setup(error), ..start };
            position.put(square, piece).map_err(refused)?;
            if reader.rest.starts_with('+') {
                let name = "the special right `+` (castling or double step)";
                return Err(reader.error(IcnErrorKind::Unsupported(name)));
            }
            if !reader.eat('|') {
                break;
            }
        }
        if reader.field().is_empty() {
            reader.skip_field();
            reader.refuse_rule_field()?;
        }
        reader.finish("`|` or the end of the position")?;
        Ok(position)
    }
}

impl FromStr for Move {
    type Err = IcnError;

    fn from_str(text: &str) -> Result<Self, IcnError> {
        let mut reader = Reader::new(text);
        let from = reader.square()?;
        reader.expect('>', "`>` between the squares")?;
        let to = reader.square()?;
        if reader.rest.starts_with('=') {
            return Err(reader.error(IcnErrorKind::Unsupported("promotion")));
        }
        reader.finish("the end of the move")?;
        Ok(Self::new(from, to))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}>{}", self.from, self.to)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.turn() == Color::White { "w" } else { "b" })?;
        self.pieces().enumerate().try_for_each(|(index, (square, piece))| {
            write!(f, "{}{}{square}", if index == 0 { ' ' } else { '|' }, piece.letter())
        })
    }
}
