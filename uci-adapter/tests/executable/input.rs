//! Problem files as people and their programs save them.

use crate::harness::*;

const EPD: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";

#[test]
fn encodings_and_line_ends_change_nothing() {
    let text = format!("{EPD} bm #2; id \"Bühne\";\n\n{DOOMED} bm #-2;\n");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let expected = solve(&[], &text);
    assert!(expected.status == 0 && expected.stdout.contains("Bühne"), "{expected:?}");
    for variant in [
        marked.clone().into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.trim_end().into(),
        format!("{text}\u{1a}").into_bytes(),
        text.chars().map(|sign| sign as u8).collect(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ] {
        assert_eq!(solve(&[], &variant).stdout, expected.stdout, "{variant:?}");
    }
}

#[test]
fn a_problem_may_be_stated_in_many_ways() {
    let lines = [
        format!("{EPD} bm #2"),
        format!("{EPD} #2"),
        format!("{EPD}; dm 2"),
        format!("{EPD} 0 1; bm #+2;"),
        format!("  {}\tbm  # 2 ;", EPD.replace(' ', " \u{a0}")),
        format!("{} dm 2;", EPD.replace('-', "–")),
        format!("{EPD} bm Ra6; ce 32764; c0 \"bm #5; 1,2\"; dm 2; Duals(4); 00:00;"),
        format!("{EPD} 00:00; bm #2;"),
        format!("\"{EPD} dm 2; id \"\"x\"\";\""),
        format!("{EPD} ce +32764;"),
        format!("'{EPD} bm M2; // note',,"),
        format!("https://example.org/analysis/{}?color=white #2", MORPHY.replace(' ', "_")),
        format!("https://example.org/a?fen={} #2", EPD.replace('/', "%2F").replace(' ', "+")),
        "kbK5/pp6/1P6/8/8/8/8/R7 (3+4) #2".to_owned(),
        format!("{EPD} ce 32760; dm 2;"),
        format!("{EPD} id \"open; bm#2;"),
        format!("12. FEN: {EPD} Mate in two"),
        format!("position fen {MORPHY} within 3;"),
        "kbK5/pp6/1P6/8/8/8/8/R7 W bm #2;".to_owned(),
        "kbK5/pp6/1P6/8/8/8/8/R7/ #2*".to_owned(),
        "2S2B2/2S1r3/8/3sQ2R/1k6/8/2B5/R3K3 2#".to_owned(),
        "k1K5/ppb5/RP6/8/8/8/8/8 w - - moves a6a1 c7b8; dm 2;".to_owned(),
    ];
    let run = solve(&[], format!("My problems, 1850/51\n# one\n\n% two\n,,\n{}", lines.join("\n")));
    assert_eq!(
        (run.verdicts(), run.status),
        (vec!["win white 2".into(); lines.len()], 0),
        "{run:?}"
    );
    assert_eq!(run.json()[0]["line"], 6);
}

#[test]
fn a_board_alone_castles_by_convention() {
    let board = "8/8/8/8/8/8/5R2/k3K2R";
    let run = solve(&["--in", "1"], format!("{board}\n{board} w -"));
    assert_eq!(run.json()[0]["position"], format!("{board} w K - 0 1"));
    assert_eq!(run.json()[1]["position"], format!("{board} w - - 0 1"));
    assert_eq!(run.stderr.matches("by convention the rights are K").count(), 1, "{run:?}");
}

#[test]
fn only_a_score_of_the_standard_scale_states_a_mate() {
    let scores = ["-32763", "-32764", "31999", "-250"].map(|ce| format!("{DOOMED} ce {ce};\n"));
    let objects = solve(&["--in", "2"], scores.concat()).json();
    let stated: Vec<_> = objects.iter().map(|object| object["stated"].as_i64()).collect();
    assert_eq!(stated, [Some(-2), None, None, None]);
}

#[test]
fn a_file_that_is_not_text_gets_one_message() {
    for (start, advice) in [(&b"\x28\xb5\x2f\xfd"[..], "zstd -dc"), (b"PK\x03\x04", "as CSV")] {
        let run = solve(&[], [start, b"\n\xff/\n\x00"].concat());
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(advice), "{run:?}");
    }
}

#[test]
fn clock_and_history_count() {
    let repeated = format!("{EPD} moves{}", " a1a6 b8c7 a6a1 c7b8".repeat(2));
    let input = format!("{EPD} 98 100\n{EPD} hmvc 98; fmvn 100;\n{repeated}\n{EPD} 97 100;");
    let verdicts = solve(&["--in", "2"], input).verdicts();
    assert_eq!(verdicts, ["none white 2", "none white 2", "none white 2", "win white 2"]);
}

#[test]
fn a_doubtful_line_is_refused_and_the_rest_go_on() {
    for (line, cause) in [
        (format!("{EPD} x 1"), "'x 1' follows the position"),
        (format!("{EPD} -3 1"), "halfmove clock"),
        (format!("{EPD} 0 1 7"), "not 7"),
        (format!("{EPD} bm #two;"), "'#two'"),
        (format!("{EPD} bm #99999999999;"), "whole number"),
        (format!("{EPD} bm #2; dm 3;"), "both #2 and #3"),
        (format!("{EPD} moves a1b2;"), "move 1 'a1b2'"),
        (format!("{EPD} 0 1 a1a6 b7a6"), "follows the position"),
        (format!("#2 {EPD}"), "put a stipulation after"),
        (format!("{EPD} bm Ra6 dm 3;"), "';' is missing"),
        (format!("{EPD} hs#2; id x;"), "'hs#2' is not supported"),
        (format!("{EPD} variant atomic;"), "'atomic' is not supported"),
        ("kbK5/pp6/1P6/8/8/8/8/RSN5 #2".to_owned(), "nightrider"),
        ("kbK5/pp6/1P6/8/8/8/8/R7 x".to_owned(), "side to move"),
        ("some words".to_owned(), "neither a FEN nor an ICN"),
        ("8/".repeat(600_000), "longer than"),
    ] {
        let run = solve(&["--in", "2"], format!("{EPD}\n{line}\n{EPD}"));
        assert_eq!(run.verdicts(), ["win white 2", "error", "win white 2"], "{cause}");
        let error = &run.json()[1];
        assert!(error["line"] == 2 && error["error"].as_str().unwrap().contains(cause), "{error}");
    }
    assert_eq!(solve(&["--in", "2"], "a title over nothing").verdicts(), ["error"]);
}

#[test]
fn damaged_lines_never_panic() {
    let mut rng = fastrand::Rng::with_seed(5);
    let samples =
        [format!("{MORPHY} bm #2; id \"é\";"), "b K0,0|Q-3,2|k5,-5 moves 5,-5>5,-4".into()];
    let mut input = Vec::new();
    for _ in 0..3000 {
        let mut line = rng.choice(&samples).unwrap().clone().into_bytes();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..line.len());
            line[at] = if rng.bool() { rng.u8(..) } else { *rng.choice(b" ;#/,|-\"19").unwrap() };
        }
        input.extend(line.into_iter().chain([b'\n']));
    }
    let run = solve(&["--in", "1"], input);
    assert!(run.status == 2 && run.json().len() > 2800);
}
