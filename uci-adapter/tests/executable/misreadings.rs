//! Every part of a record is used, or is harmless, or gets a warning.

use crate::harness::*;
use crate::inputs::outcomes;

/// Black to move mates in 1, and White to move does not.
const BARE: &str = "r5k1/5ppp/8/8/8/8/5PPP/6K1";

fn game(fen: &str, tags: &str, moves: &str) -> String {
    format!("{tags}[FEN \"{fen}\"]\n\n{moves}\n")
}

#[test]
fn the_side_to_move_is_heeded_wherever_it_stands() {
    for text in [
        format!("{BARE} black #1"),
        format!("{BARE}, Black to play and mate in one"),
        format!("{BARE} (Black to move) #1"),
        format!("{BARE} #1, Black to move"),
        format!("{BARE} #1; c0 \"Black to move\";"),
        format!("{BARE}; stm b; dm 1;"),
        format!("{BARE}\nBlack to move, mate in 1"),
        format!("Black to move\n\n{BARE} #1"),
        format!("Black mates in 1\n{BARE}"),
        format!("{BARE}\n1... Ra1#"),
        format!("To move;FEN;Mate\nb;{BARE};1,0"),
        format!("FEN\tNote\tColor\n{BARE}\tmate in 1\tblack"),
        format!("FEN,Task\n{BARE},Black mates in 1"),
        game(BARE, "[Event \"Black to move\"]\n", "{#1} *"),
    ] {
        let run = solve(&[], &text);
        assert_eq!(outcomes(&run), "win black 1 confirmed", "{text}: {run:?}");
    }
}

#[test]
fn no_other_stipulation_is_answered_as_a_direct_mate() {
    for (kind, shown) in [
        ("h#2", r#""stipulation":"h#2""#),
        ("H#2.5", r#""stipulation":"h#1.5""#),
        ("s#3", r#""stipulation":"s#2""#),
        ("ser-h=8", r#""stipulation":"ser-h=2""#),
        ("dia12.5", "dia1.5"),
        ("Helpmate in 2", r#""stipulation":"h#2""#),
        ("self-mate in two", r#""stipulation":"s#2""#),
        ("hs#3", "is not supported"),
        ("ser-#5", "is not supported"),
        ("Series selfmate in 2", "is not supported"),
    ] {
        for text in [
            format!("{TWO_KEYS} {kind}"),
            format!("{TWO_KEYS} c0 \"{kind}\";"),
            format!("{kind}\n{TWO_KEYS}"),
            format!("FEN,Stipulation\n{TWO_KEYS},{kind}"),
            format!("FEN,Genre\n{TWO_KEYS},{kind}"),
            game(TWO_KEYS, &format!("[Black \"{kind}\"]\n"), "*"),
            game(TWO_KEYS, "", &format!("{{{kind}}} *")),
        ] {
            let run = solve(&["--in", "2"], &text);
            assert!(run.stdout.contains(shown), "{text}: {run:?}");
        }
    }
}

#[test]
fn moves_are_read_as_programs_write_them() {
    let promotion = "8/4P3/8/8/k7/8/8/4K2R w K - 0 1";
    let (castled, promoted) = ("k7/8/8/5RK1 b", "4Q3/8/8/8/k7");
    for (fen, moves, part) in [
        (promotion, "1. Ke1-g1", castled),
        (promotion, "1. o-o!? +-", castled),
        (promotion, "1. e7-e8=Q+", promoted),
        (promotion, "1. e8(Q)", promoted),
        (promotion, "1. e8=q", promoted),
        (promotion, "1. Pe7-e8Q⩲ N", promoted),
        (promotion, "1. 0000 Z0 2. --! @@@@", "4K2R w K - 4 3"),
        (INITIAL, "1. e4↑ d5 Δ 2. ed⇄ Qd8xPd5 [%clk 0:01]", "ppp1pppp/8/3q4"),
        (INITIAL, "1. e4 a6 2. e5 d5 3. e5:d6ep", "p2P4"),
    ] {
        let run = solve(&["--in", "1"], game(fen, "", moves));
        assert!(run.status == 0 && run.stdout.contains(part), "{moves}: {run:?}");
    }
    for (code, moves) in [("fr", "Fc4 Cc6 3. Dh5 Cf6"), ("ru", "Сc4 Кc6 3. Фh5 Кf6")] {
        let game = format!("1. e4 e5 2. {moves} *");
        assert!(solve(&["--in", "1"], &game).stdout.contains(&format!("--language {code}")));
        assert_eq!(outcomes(&solve(&["--in", "1", "--language", code], &game)), "win white 1");
    }
    let passed = "startpos moves e2e4 e7e5 f1c4 0000 d1h5 b8c6";
    assert_eq!(outcomes(&solve(&["--in", "1"], passed)), "win white 1");
    assert_eq!(Engine::start().go(&format!("position {passed}; go matein 1")).best(), "h5f7");
}

#[test]
fn a_stored_solution_is_checked_in_every_format() {
    for (fen, mate, moves, expected) in [
        (MORPHY, 2, "1. Ra6 bxa6 2. b7#", "confirmed"),
        (MORPHY, 2, "1. Ra6", "confirmed"),
        (MORPHY, 2, "1. Ta6 bxa6 2. b7#", "confirmed"),
        (TWO_KEYS, 2, "1. Kb6 2. Rh8#", "confirmed"),
        (MORPHY, 2, "1. Ra5", "refuted"),
        (MORPHY, 2, "1. Ra6 bxa6 2. Kd7", "refuted"),
        (MORPHY, 2, "1. Ra6 Kh1 2. b7#", "refuted"),
        (MORPHY, 2, "1. Ra5 Bc7 2. Rxa7#", "refuted"),
        (TWO_KEYS, 2, "1. Kb6 Kb8 2. Rh2 Ka8 3. Rh8#", "refuted"),
        (EVERGREEN, 4, "1. Qxd7+ Kxd7 2. Bf5+ Ke8 3. Bd7+ Kf8 4. Bxe7#", "confirmed"),
        (EVERGREEN, 4, "1. Qxd7+ Kxd7 2. h3", "refuted"),
    ] {
        for text in [
            game(fen, &format!("[Stipulation \"#{mate}\"]\n"), moves),
            format!("FEN,Mate in,Solution\n{fen},{mate},{moves}"),
            format!("{fen} dm {mate}; pv {moves};"),
            format!("{fen} #{mate}\n{moves}"),
        ] {
            let run = solve(&[], &text);
            assert_eq!(outcomes(&run), format!("win white {mate} {expected}"), "{text}: {run:?}");
            assert_eq!(run.status, i32::from(expected == "refuted"));
        }
    }
}

#[test]
fn what_is_not_used_is_named() {
    for (text, warning) in [
        (format!("{MORPHY} dm 2; frob 3;"), "'frob 3' is not used"),
        (format!("{MORPHY} dm 2; c0 \"Black to move\";"), "the record says black"),
        (format!("FEN,dm\n{MORPHY},2,x"), "has 3 cells"),
        (format!("FEN,dm,Aim\n{MORPHY},2,#3"), "'#3' under 'Aim' is not used"),
        (format!("FEN,dm,Twins\n{MORPHY},2,b) Ra1-a2"), "the twin"),
    ] {
        let run = solve(&[], &text);
        assert!(run.status == 0 && run.stderr.contains(warning), "{text}: {run:?}");
    }
}

#[test]
fn what_is_ambiguous_or_foreign_gets_one_message() {
    for (text, cause) in [
        (format!("FEN,Side\n{MORPHY},Black"), "the record says black"),
        (format!("FEN,Side\n{BARE},1"), "white or black"),
        (format!("FEN,Condition\n{MORPHY},Circe"), "'Circe' is not supported"),
        (format!("{BARE} w - -\t1500"), "a header"),
        (format!("{MORPHY} acd 5 dm 2;"), "';' is missing"),
        (format!("{MORPHY} id \"a\" #2;"), "';' is missing"),
        (format!("[\n  {{\"fen\": \"{MORPHY}\"}},\n  {{\"fen\": \"{MORPHY}\"}}\n]"), "JSON"),
        (format!("<?xml version=\"1.0\"?>\n<a>{MORPHY}</a>\n<b/>"), "XML"),
        ("Dear reader,\n\nthis is\na letter.\n".repeat(20), "there is no FEN"),
        ("k\0b\0K\0\n\0a\0\n\0".to_owned(), "binary"),
    ] {
        let run = solve(&["--in", "2"], &text);
        assert!(outcomes(&run) == "error" && run.stdout.contains(cause), "{text}: {run:?}");
    }
}

#[test]
fn windows_1252_is_not_taken_for_another_encoding() {
    for name in ["é", "Ø", "Åke Lindström", "Muñoz", "Þór ð", "São João", "Weiß ½", "à", "Réti"]
    {
        let line = format!("{BACK_RANK} dm 1; id \"{name}\";");
        let bytes = Vec::from_iter(line.chars().map(|sign| sign as u8));
        assert_eq!(solve(&[], bytes).json()[0]["id"], name);
    }
    let typeset = b"6k1/5ppp/8/8/8/8/8/R5K1\xa0w \x96 \x97 dm\xa01; id \x93x\x94;";
    assert_eq!(solve(&[], typeset).json()[0]["id"], "x");
}

#[test]
fn a_line_on_a_pipe_is_answered_before_the_next_comes() {
    use std::io::{BufRead, BufReader, Write};
    let mut child = matein(&["solve", "-", "--json", "--in", "1", "--hash", "1"]).spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(stdout).lines();
    for record in
        [BACK_RANK, "w 0/100 1 K0,0|k5,5", "[Event \"x\"]\n\n1. e4 *", "id,fen\r\nx,startpos"]
    {
        stdin.write_all(format!("{record}\r\n").as_bytes()).unwrap();
        assert!(answers.next().unwrap().unwrap().contains("verdict"), "{record}");
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}
