//! Diagrams that leave castling and en passant to the conventions of composition.

use serde_json::{Value, json};

use crate::harness::{run, solve, words};
use crate::inputs::outcomes;

const FILE: &str = include_str!("../inputs/conventions.epd");
const LANGSTAFF: &str = "4k2r/8/5B1P/3R1KpP/8/8/8/8";

fn keys(object: &Value) -> String {
    words(&object["keys"]).join(" ")
}

#[test]
fn the_three_classics_are_sound() {
    let run = solve(&["--keys"], FILE);
    assert_eq!((run.status, outcomes(&run)), (0, ["win white 2 confirmed"; 3].join(", ")));
    let [loyd, langstaff, amelung] = &run.json()[..] else { panic!("{run:?}") };
    assert_eq!((keys(loyd), keys(amelung)), ("a6a1".into(), "h5g6".into()));
    assert!(words(&loyd["warnings"])[0].ends_with("Black provably may not castle queenside"));
    assert!(words(&amelung["warnings"])[0].ends_with("it is provably allowed on g6"));
    let [first, second] = [0, 1].map(|index| &langstaff["cases"][index]);
    assert_eq!((keys(first), keys(second)), ("f5e6".into(), "h5g6".into()));
    assert_eq!(second["assumption"], "Black may castle kingside and en passant is allowed on g6");
    assert_eq!(langstaff["assumption"], first["assumption"]);
    assert!(!run.stderr.contains("no game reaches"), "{run:?}");
}

#[test]
fn every_format_shows_each_case() {
    let output = |flags: &[&str]| run(&[&["solve", LANGSTAFF, "--in=2"], flags].concat(), "");
    let text = output(&[]).stdout;
    for part in ["one of 2 cases must hold", "If Black may not castle", "1. Ke6", "1. hxg6"] {
        assert!(text.contains(part), "{text}");
    }
    assert_eq!(output(&["--pgn"]).stdout.matches("[FEN ").count(), 2);
    let again = solve(&[], output(&["--epd"]).stdout);
    assert_eq!(outcomes(&again), ["win white 2 confirmed"; 2].join(", "));
    let split = run(&["split", LANGSTAFF, "--in=2"], "");
    assert!(split.status == 2 && split.stderr.contains("exclude each other"), "{split:?}");
}

#[test]
fn a_stated_key_must_serve_in_some_case() {
    let check = |keys: &str| outcomes(&solve(&[], format!("{LANGSTAFF} #2; bm {keys};")));
    for right in ["Ke6", "hxg6", "Ke6 hxg6"] {
        assert_eq!(check(right), "win white 2 confirmed", "{right}");
    }
    assert_eq!(check("Ke6 Rd1"), "win white 2 refuted");
}

#[test]
fn a_mate_must_hold_in_every_case() {
    // Black's last move spoilt one castling, but either may be left.
    let object = &solve(&["--in=2"], "r3k2r/p1p4p/Q3K3/8/8/8/8/8 w ? - 7 30").json()[0];
    let cases = object["cases"].as_array().unwrap();
    let verdicts: Vec<_> = cases.iter().map(|case| &case["verdict"]).collect();
    assert!(verdicts.contains(&&json!("none")) && verdicts.len() == 2, "{object}");
    assert_eq!(object["verdict"], "none");
    assert!(object["position"].as_str().unwrap().ends_with(" - 7 30"));
}

#[test]
fn stated_rights_are_kept_and_unproven_en_passant_is_not_allowed() {
    let input = "r3k3/p1p5/Q3K3/8/8/8/8/8 w q - #2\n7R/7p/5P1k/4PKpP/8/8/8/8 w - - #2\n\
                 7R/7p/5P1k/5KpP/8/8/8/8 #2";
    let run = solve(&[], input);
    assert_eq!(outcomes(&run), ["none white 2 refuted"; 3].join(", "));
    assert!(run.stderr.contains("line 3: en passant is not stated or proven"), "{run:?}");
}

#[test]
fn retro_takes_en_passant_for_unknown_on_a_bare_diagram() {
    let last_moves = |fields: &str| {
        let fen = format!("7R/7p/5P1k/4PKpP/8/8/8/8 {fields}");
        words(&run(&["retro", &fen, "--plies=2", "--json"], "").json()[0]["retractions"]).join(" ")
    };
    assert_eq!([last_moves("w"), last_moves("w - -")], ["g7g5", ""]);
}
