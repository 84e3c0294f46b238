//! The types of the 8×8 board under `serde`.

use core::fmt;
use core::str::FromStr;

use arrayvec::ArrayString;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::game::HISTORY;
use super::{Game, Move, Position, Square};
use crate::serde_text::parse;

impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Square {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parse(deserializer, "a square")
    }
}

/// As UCI text. To read that back takes its position: see [`Position::parse_uci`].
impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// As FEN.
impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parse(deserializer, "a FEN")
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct Record<M> {
    start: Position,
    moves: M,
    draw_claims: bool,
}

/// Moves with spaces between them.
struct Written<'a>(&'a [Move]);

impl Serialize for Written<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&fmt::from_fn(|f| {
            let mut moves = self.0.iter();
            moves.next().map_or(Ok(()), |first| write!(f, "{first}"))?;
            moves.try_for_each(|mv| write!(f, " {mv}"))
        }))
    }
}

/// The same text, which may come before the position that gives it a meaning.
struct Unplayed(ArrayString<{ HISTORY * "a7a8q ".len() }>);

impl<'de> Deserialize<'de> for Unplayed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parse(deserializer, "moves in UCI")
    }
}

impl FromStr for Unplayed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        ArrayString::from(text).map(Self).or(Err("a stored game has at most 150 moves"))
    }
}

/// As its [`history`](Game::history): `{"start": FEN, "moves": "g1f3 g8f6", "draw_claims": true}`.
impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ((start, moves), draw_claims) = (self.history(), self.has_draw_claims());
        Record { start, moves: Written(moves), draw_claims }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Record { start, moves: Unplayed(moves), draw_claims } =
            Record::deserialize(deserializer)?;
        let mut game = Self::new(start);
        game.set_draw_claims(draw_claims);
        for word in moves.split_ascii_whitespace() {
            let played = game.position().parse_uci(word).and_then(|mv| game.play(mv));
            played.map_err(|error| D::Error::custom(format_args!("move {word}: {error}")))?;
        }
        Ok(game)
    }
}
