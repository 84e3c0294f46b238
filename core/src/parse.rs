//! Reading the small types back from the text that they display as.

use core::fmt::{self, Display, Write};
use core::str::FromStr;

use arrayvec::ArrayString;

use crate::{Color, Piece, Reason, Role, Verdict};

/// A text is not the side, piece, square or verdict that it was read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseError {
    expected: &'static str,
}

impl ParseError {
    pub(crate) const fn expected(expected: &'static str) -> Self {
        Self { expected }
    }
}

impl Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}", self.expected)
    }
}

impl core::error::Error for ParseError {}

/// The value that displays as `text`, in either case.
fn named<T: Display>(values: impl IntoIterator<Item = T>, text: &str) -> Option<T> {
    values.into_iter().find(|value| {
        let mut name = ArrayString::<32>::new();
        write!(name, "{value}").is_ok() && name.eq_ignore_ascii_case(text)
    })
}

impl FromStr for Color {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        named([Self::White, Self::Black], text).ok_or(ParseError::expected("white or black"))
    }
}

impl FromStr for Role {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        named(Self::EVERY, text).ok_or(ParseError::expected("a kind of piece, such as rook"))
    }
}

impl FromStr for Piece {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let read = |(color, role): (&str, &str)| {
            Some(Self { color: color.parse().ok()?, role: role.parse().ok()? })
        };
        let piece = text.split_once(' ').and_then(read);
        let piece = piece.or(read(("black", text)).filter(|piece| piece.role.is_neutral()));
        piece.ok_or(ParseError::expected("a piece, such as white rook"))
    }
}

impl FromStr for Reason {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        named([Self::Time, Self::Nodes, Self::Stop, Self::Capacity], text)
            .ok_or(ParseError::expected("time, nodes, stop or capacity"))
    }
}

impl FromStr for Verdict {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read_verdict(text).ok_or(ParseError::expected("a verdict, such as win white 3"))
    }
}

fn read_verdict(text: &str) -> Option<Verdict> {
    let mut words = text.split_ascii_whitespace();
    let (kind, attacker) = (words.next()?, words.next()?.parse().ok()?);
    let moves = match words.next()? {
        "-" => None,
        number => Some(number.parse().ok()?),
    };
    let verdict = match kind {
        "win" => Verdict::Win { attacker, moves: moves? },
        "win-within" => Verdict::WinWithin { attacker, moves: moves? },
        "none" => Verdict::None { attacker, moves: moves? },
        "unknown" => {
            Verdict::Unknown { attacker, refuted: moves, reason: words.next()?.parse().ok()? }
        }
        _ => return None,
    };
    words.next().is_none().then_some(verdict)
}

#[cfg(feature = "board")]
impl FromStr for crate::board::Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text.as_bytes()).ok_or(ParseError::expected("a square from a1 to h8"))
    }
}

#[cfg(feature = "plane")]
impl FromStr for crate::plane::Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        use crate::plane::MAX_COORDINATE;
        let coordinate = |text: &str| {
            text.parse().ok().filter(|at| (-MAX_COORDINATE..=MAX_COORDINATE).contains(at))
        };
        let square =
            text.split_once(',').and_then(|(x, y)| Some(Self::new(coordinate(x)?, coordinate(y)?)));
        square.ok_or(ParseError::expected("a square such as 3,-4, with coordinates up to 10^18"))
    }
}
