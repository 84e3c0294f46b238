//! The commands that a GUI sends.

use super::error::{Error, Fault};
use super::go::Go;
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

impl<'a> Command<'a> {
    /// Reads a line. One that asks for nothing (blank, `debug`, `register`) gives `None`.
    ///
    /// # Errors
    /// If the first word is no command, or `setoption` has no name.
    pub fn parse(line: &'a str) -> Result<Option<Self>, Error<'a>> {
        // Windows shells put a byte-order mark before piped text.
        let mut words = Words(line.strip_prefix('\u{feff}').unwrap_or(line));
        Ok(Some(match words.next() {
            None | Some("debug" | "register") => return Ok(None),
            Some("uci") => Self::Uci,
            Some("isready") => Self::IsReady,
            Some("setoption") => set_option(words)?,
            Some("ucinewgame") => Self::NewGame,
            Some("position") => Self::Position(position(words)),
            Some("go") => Self::Go(Go::parse(words)),
            Some("stop") => Self::Stop,
            Some("ponderhit") => Self::PonderHit,
            Some("quit") => Self::Quit,
            Some(word) => return Err(Error(Fault::Unknown { what: "command", word })),
        }))
    }
}

fn set_option(mut words: Words<'_>) -> Result<Command<'_>, Error<'_>> {
    match (words.next(), words.around("value")) {
        (Some("name"), ("", _)) => Err(Error::wanted("name", "the option's name", None)),
        (Some("name"), (name, value)) => Ok(Command::SetOption { name, value }),
        (found, _) => Err(Error::wanted("setoption", "'name'", found)),
    }
}

fn position(mut words: Words<'_>) -> Result<(Start<'_>, &str), Error<'_>> {
    let form = words.next();
    // The word may also stand in a tag or a comment of ICN.
    let is_closing = |byte| cfg!(feature = "site-rules") && matches!(byte, b']' | b'}');
    let skipped = words.0.bytes().rposition(is_closing).unwrap_or(0);
    let mut ahead = Words(words.0.get(skipped..).unwrap_or_default());
    ahead.until(|word| word == "moves");
    let text = words.0.get(..words.0.len() - ahead.0.len()).unwrap_or_default().trim_ascii();
    let (_, moves) = ahead.around("moves");
    let start = match (form, text) {
        (Some("startpos"), "") => Start::Initial,
        (Some("startpos"), _) => {
            return Err(Error::wanted("startpos", "'moves'", Words(text).next()));
        }
        (Some(form @ ("fen" | "icn")), "") => return Err(Error::wanted(form, "a position", None)),
        (Some("fen"), _) => Start::Fen(text),
        (Some("icn"), _) => Start::Icn(text),
        _ => return Err(Error::wanted("position", "'startpos', 'fen' or 'icn'", form)),
    };
    Ok((start, moves))
}

#[cfg(test)]
mod tests {
    use std::string::ToString;

    use super::*;

    fn parse(line: &str) -> Command<'_> {
        Command::parse(line).unwrap().unwrap()
    }

    #[test]
    fn white_space_and_a_byte_order_mark_change_nothing() {
        assert_eq!(parse("\u{feff} \tisready \r\n"), Command::IsReady);
        assert_eq!(Command::parse(" \r\n"), Ok(None));
        assert_eq!(Command::parse("debug on"), Ok(None));
    }

    #[test]
    fn a_position_is_cut_from_its_moves() {
        for (line, start, moves) in [
            ("position startpos", Start::Initial, ""),
            ("position startpos moves", Start::Initial, ""),
            ("position  startpos\tmoves e2e4 e7e5\n", Start::Initial, "e2e4 e7e5"),
            ("position fen 8/8 w - - moves a1a2", Start::Fen("8/8 w - -"), "a1a2"),
            ("position icn w K0,0|k5,5 moves 0,0>1,1", Start::Icn("w K0,0|k5,5"), "0,0>1,1"),
            ("position icn 0,0>1,1 {3 moves left}", Start::Icn("0,0>1,1 {3 moves left}"), ""),
            ("position icn [A \"b moves c\"] moves d", Start::Icn("[A \"b moves c\"]"), "d"),
        ] {
            assert_eq!(parse(line), Command::Position(Ok((start, moves))), "{line}");
        }
    }

    #[test]
    fn option_names_may_hold_spaces() {
        let option = |name, value| Command::SetOption { name, value };
        assert_eq!(parse("setoption name Clear Hash"), option("Clear Hash", ""));
        assert_eq!(parse("setoption name Hash value 16 "), option("Hash", "16"));
    }

    #[test]
    fn errors_name_the_word_at_fault() {
        for (line, message) in [
            ("jump", "unknown command 'jump'"),
            ("setoption Hash", "'setoption' needs 'name', not 'Hash'"),
            ("setoption name value 1", "the option's name is missing after 'name'"),
            ("position", "'startpos', 'fen' or 'icn' is missing after 'position'"),
            ("position fen moves e2e4", "a position is missing after 'fen'"),
            ("position startpos e2e4", "'startpos' needs 'moves', not 'e2e4'"),
            ("go mate", "a number is missing after 'mate'"),
            ("go matein -1", "'matein' needs a number from 0 to 4294967295, not '-1'"),
            ("go movetime soon", "'movetime' needs a whole number, not 'soon'"),
            ("go matein 2 attacker red", "'attacker' needs 'white' or 'black', not 'red'"),
            ("go attacker white", "'attacker' does not go with the rest of this 'go'"),
            ("go mate 2 perft 3", "'perft' does not go with the rest of this 'go'"),
            #[cfg(not(feature = "goals"))]
            ("go stalematein 2", "'go stalematein' is not supported by this version"),
            #[cfg(feature = "goals")]
            ("go drawin 2", "'repetition K' is missing after 'drawin'"),
            #[cfg(feature = "goals")]
            ("go matein 2 repetition 4", "'repetition' does not go with the rest of this 'go'"),
            ("go fast", "unknown search parameter 'fast'"),
        ] {
            let (Err(error) | Ok(Some(Command::Position(Err(error)) | Command::Go(Err(error))))) =
                Command::parse(line)
            else {
                panic!("{line} was accepted");
            };
            assert_eq!(error.to_string(), message);
        }
    }

    #[test]
    fn words_in_any_order_never_panic_and_keep_go_a_go() {
        let words = "go position setoption name value fen startpos moves mate searchmoves wtime \
                     attacker white 3 -1 99999999999999999999999 é \u{a0} \u{feff}";
        let words: std::vec::Vec<_> = words.split(' ').collect();
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let line: std::vec::Vec<_> =
                (0..rng.usize(1..7)).map(|_| *rng.choice(&words).unwrap()).collect();
            let text = line.join(" ");
            let is_go = matches!(Command::parse(&text), Ok(Some(Command::Go(_))));
            assert!(is_go || line[0] != "go", "{text}");
        }
    }
}
