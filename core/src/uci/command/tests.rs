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
fn unknown_words_are_skipped_and_reported() {
    for (line, clean, expected) in [
        ("joho isready", "isready", &["joho"][..]),
        ("joho debug on", "", &["joho"]),
        ("a  b stop now\r\n", "stop", &["a  b", "now"]),
        ("go mate 2 foo", "go mate 2", &["foo"]),
        ("x go fast 3 matein 2 y nodes 9", "go matein 2 nodes 9", &["x", "fast 3", "y"]),
        ("go matein 2 attaker black", "go matein 2", &["attaker black"]),
        ("position x startpos y moves e2e4", "position startpos moves e2e4", &["x", "y"]),
        ("position x fen 8/8 w", "position fen 8/8 w", &["x"]),
        ("setoption x name go value stop", "setoption name go value stop", &["x"]),
    ] {
        let mut skipped = std::vec::Vec::new();
        let command = Command::parse_with(line, &mut |words| skipped.push(words.text()));
        assert_eq!(skipped, expected, "{line}");
        assert_eq!(command, Command::parse_with(clean, &mut |words| panic!("{words}")), "{line}");
        assert!(command.is_ok() && command == Command::parse(line), "{line}");
    }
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
        ("jump high", "unknown command 'jump'"),
        ("go mate foo 2", "'mate' needs a number from 0 to 4294967295, not 'foo'"),
        ("position startpos move e2e4", "'startpos' needs 'moves', not 'move'"),
        (
            "position moves e2e4 startpos",
            "'position' needs 'startpos', 'fen' or 'icn', not 'moves'",
        ),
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
