//! The commands that a GUI sends.

use super::error::{Error, Fault};
use super::go::Go;
use super::skipped::{Skipped, Warn, skip};
use super::words::Words;

/// One line from the GUI.
///
/// A bad `position` or `go` is still that command, since the engine must then forget its old
/// position, or answer with a `bestmove`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command<'a> {
    /// `uci`
    Uci,
    /// `isready`
    IsReady,
    /// `setoption name NAME [value VALUE]`
    SetOption {
        /// The option's name, which may hold spaces. Its case does not matter.
        name: &'a str,
        /// Empty if there is none.
        value: &'a str,
    },
    /// `ucinewgame`
    NewGame,
    /// `position`: where the game starts, and its moves, parted by white space.
    Position(Result<(Start<'a>, &'a str), Error<'a>>),
    /// `go`
    Go(Result<Go<'a>, Error<'a>>),
    /// `stop`
    Stop,
    /// `ponderhit`
    PonderHit,
    /// `quit`
    Quit,
}

/// The first position of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Start<'a> {
    /// `startpos`
    Initial,
    /// `fen FEN`, on the 8×8 board.
    Fen(&'a str),
    /// `icn ICN`, on the infinite board.
    Icn(&'a str),
}

const COMMANDS: &str =
    "uci isready setoption ucinewgame position go stop ponderhit quit debug register";

impl<'a> Command<'a> {
    /// Reads a line. One that asks for nothing (blank, `debug`, `register`) gives `None`.
    ///
    /// As UCI demands, unknown words are skipped. [`parse_with`](Self::parse_with) tells which.
    ///
    /// # Errors
    /// If no word is a command, or `setoption` has no name.
    pub fn parse(line: &'a str) -> Result<Option<Self>, Error<'a>> {
        Self::parse_with(line, &mut |_| {})
    }

    /// As [`parse`](Self::parse), and calls `warn` with each run of words that is skipped. A
    /// misspelt keyword changes the question, so an engine should pass that on.
    ///
    /// Words are skipped only where a keyword may stand. In the place of a value, or in a position
    /// or a list of moves, an unknown word is an error.
    ///
    /// ```
    /// use matein_core::uci::Command;
    ///
    /// let mut warnings = Vec::new();
    /// let command = Command::parse_with("joho isready", &mut |words| warnings.push(words.to_string()));
    /// assert_eq!(command, Ok(Some(Command::IsReady)));
    /// assert_eq!(warnings, ["skipped unknown 'joho'"]);
    /// ```
    ///
    /// # Errors
    /// If no word is a command, or `setoption` has no name.
    pub fn parse_with(
        line: &'a str,
        warn: &mut dyn FnMut(Skipped<'a>),
    ) -> Result<Option<Self>, Error<'a>> {
        // Windows shells put a byte-order mark before piped text.
        let mut words = Words(line.strip_prefix('\u{feff}').unwrap_or(line));
        let bare = match words.seek(COMMANDS, warn) {
            None | Some("debug" | "register") => return Ok(None),
            Some("setoption") => return set_option(words, warn).map(Some),
            Some("position") => return Ok(Some(Self::Position(position(words, warn)))),
            Some("go") => return Ok(Some(Self::Go(Go::parse(words, warn)))),
            Some("uci") => Self::Uci,
            Some("isready") => Self::IsReady,
            Some("ucinewgame") => Self::NewGame,
            Some("stop") => Self::Stop,
            Some("ponderhit") => Self::PonderHit,
            Some("quit") => Self::Quit,
            Some(word) => return Err(Error(Fault::Unknown(word))),
        };
        skip(words.0.trim_ascii(), warn);
        Ok(Some(bare))
    }
}

fn set_option<'a>(mut words: Words<'a>, warn: Warn<'_, 'a>) -> Result<Command<'a>, Error<'a>> {
    match (words.seek("name", warn), words.around("value")) {
        (Some("name"), ("", _)) => Err(Error::wanted("name", "the option's name", None)),
        (Some("name"), (name, value)) => Ok(Command::SetOption { name, value }),
        (found, _) => Err(Error::wanted("setoption", "'name'", found)),
    }
}

fn position<'a>(
    mut words: Words<'a>,
    warn: Warn<'_, 'a>,
) -> Result<(Start<'a>, &'a str), Error<'a>> {
    // The search ends at `moves` too, so that no move is skipped.
    let form = words.seek("startpos fen icn moves", warn);
    // The word may also stand in a tag or a comment of ICN.
    let is_closing = |byte| cfg!(feature = "site-rules") && matches!(byte, b']' | b'}');
    let closed = words.0.bytes().rposition(is_closing).unwrap_or(0);
    let mut ahead = Words(words.0.get(closed..).unwrap_or_default());
    ahead.until("moves");
    let text = words.0.get(..words.0.len() - ahead.0.len()).unwrap_or_default().trim_ascii();
    let (_, moves) = ahead.around("moves");
    let start = match (form, text) {
        // A word with a digit may be a move, without which the position would be another.
        (Some("startpos"), _) if text.bytes().any(|byte| byte.is_ascii_digit()) => {
            return Err(Error::wanted("startpos", "'moves'", Words(text).next()));
        }
        (Some("startpos"), _) => {
            skip(text, warn);
            Start::Initial
        }
        (Some(form @ ("fen" | "icn")), "") => return Err(Error::wanted(form, "a position", None)),
        (Some("fen"), _) => Start::Fen(text),
        (Some("icn"), _) => Start::Icn(text),
        _ => return Err(Error::wanted("position", "'startpos', 'fen' or 'icn'", form)),
    };
    Ok((start, moves))
}

#[cfg(test)]
mod tests;
