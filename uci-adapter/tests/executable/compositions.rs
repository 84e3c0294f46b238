//! The files of Popeye and Olive. The problems are made for these tests.

use serde_json::{Value, json};

use crate::harness::*;
use crate::inputs::outcomes;

const ROOK: &str = "pieces white Kc6 Rh1 black Ka8";

fn popeye(body: &str) -> Run {
    solve(&[], format!("BeginProblem\n{body}\nEndProblem\n"))
}

fn field(run: &Run, name: &str) -> Vec<Value> {
    run.json().iter().map(|object| object[name].clone()).collect()
}

fn boards(run: &Run) -> Vec<String> {
    let fens = field(run, "position");
    fens.iter().map(|fen| fen.as_str().unwrap().split(" - ").next().unwrap().to_owned()).collect()
}

#[test]
fn keywords_may_be_short_in_any_case_and_on_any_line() {
    let plain = popeye(&format!("Stipulation h#2\n{ROOK}"));
    assert_eq!(outcomes(&plain), "win white 2 confirmed");
    for body in [
        "STIP h#2 pie WHI kc6 rh1 bla ka8",
        "opti nobo intel\nfors k7/8/2K5/8/8/8/8/7R\nstip H#2\nrema anything at all",
        "pieces black ka8\nwhite\nkc6\nrh1 stip h# 2",
    ] {
        assert_eq!(field(&popeye(body), "solutions"), field(&plain, "solutions"), "{body}");
    }
}

#[test]
fn each_twin_is_a_problem_of_its_own() {
    let twins = "twin move h1 g2\ntwin continued add black pa7\ntwin rotate 180\ntwin mirror a1<-->h1\n\
        twin exchange c6 h1\ntwin substitute r q\ntwin polish\ntwin shift b2 b1\ntwin remove h1";
    let run = popeye(&format!("stip #1\n{ROOK}\n{twins}"));
    let expected = [
        "k7/8/2K5/8/8/8/8/7R w",
        "k7/8/2K5/8/8/8/6R1/8 w",
        "k7/p7/2K5/8/8/8/6R1/8 w",
        "R7/8/8/8/8/5K2/8/7k w",
        "7k/8/5K2/8/8/8/8/R7 w",
        "k7/8/2R5/8/8/8/8/7K w",
        "k7/8/2K5/8/8/8/8/7Q w",
        "K7/8/2k5/8/8/8/8/7r w",
    ];
    let objects = run.json();
    let shown = objects.iter().filter_map(|object| object["position"].as_str());
    assert_eq!(Vec::from_iter(shown.map(|fen| fen.split(" - ").next().unwrap()).take(8)), expected);
    assert!(objects[8]["error"].as_str().unwrap().contains("h1 leaves the board"), "{run:?}");
    assert_eq!((&objects[9]["twin"], run.status), (&json!("j) remove h1"), 2));
}

#[test]
fn options_change_the_question() {
    let castles = "pieces white Ke1 Rh1 Pe5 black Ke8 Pd5";
    for (body, expected) in [
        (
            format!("stip h#1 opti duplex {ROOK}"),
            &["k7/8/2K5/8/8/8/8/7R b", "k7/8/2K5/8/8/8/8/7R w"][..],
        ),
        (format!("stip h#2 opti whitetoplay {ROOK}"), &["k7/8/2K5/8/8/8/8/7R w"]),
        (format!("stip #1 {castles}"), &["4k3/8/8/3pP3/8/8/8/4K2R w K"]),
        (format!("stip #1 opti nocastling h1 {castles}"), &["4k3/8/8/3pP3/8/8/8/4K2R w"]),
        (
            format!("stip #1 opti enpassant d7d6d5 {castles}"),
            &["4k3/8/8/3pP3/8/8/8/4K2R w K d6 0 1"],
        ),
    ] {
        assert_eq!(boards(&popeye(&body)), expected, "{body}");
    }
}

#[test]
fn an_unsupported_problem_costs_one_message() {
    let good = format!("stip #2 {ROOK}");
    for (bad, cause) in [
        (format!("cond circe stip #2 {ROOK} twin move h1 h2"), "fairy condition 'circe'"),
        (format!("stip #2 {ROOK} white Ga1"), "fairy piece 'G'"),
        (format!("stip #2 {ROOK} white Na1"), "nightrider"),
        (format!("stip hs#2 {ROOK}"), "'hs#2' is not supported"),
        (format!("{ROOK} stip a=>b2 {ROOK}"), "'a=>b2' is not supported"),
    ] {
        let run = popeye(&format!("{bad}\nNextProblem\n{good}"));
        assert_eq!(outcomes(&run), "error, win white 2 confirmed", "{run:?}");
        assert!(run.stderr.contains(cause), "{run:?}");
    }
}

const OLIVE: &str = "---
authors:
  - Doe, <b>Jane</b>
source: The Column
date: 1999
algebraic:
  white: [Kc6, Rh1]
  black: [Ka8]
stipulation: \"#2\"
intended-solutions: 2
twins:
  b: Stipulation h#1.5
---
algebraic:
  white: [Kc6, Rh1]
  black: [Ka8]
stipulation: #2
options:
  - Circe
";

#[test]
fn olive_s_problems_keep_their_credits_in_every_output() {
    let run = solve(&[], OLIVE);
    assert_eq!(outcomes(&run), "win white 2 confirmed, win white 2 confirmed, error", "{run:?}");
    assert_eq!(field(&run, "soundness")[0], "sound");
    assert_eq!(field(&run, "source")[1], "The Column, 1999");
    for format in ["--json", "--epd", "--pgn", "--unique", "--html"] {
        let output = crate::harness::run(&["solve", "-", format], OLIVE).stdout;
        let author = if format == "--html" { "Doe, &lt;b&gt;Jane" } else { "Doe, <b>Jane" };
        assert!(output.matches(author).count() == 2 && output.contains("The Column"), "{output}");
    }
}
