//! The moves of EPD's `bm`.

use crate::harness::*;

/// The exit status, the check, and the keys at fault.
fn checked(flags: &[&str], line: &str) -> String {
    let solved = solve(flags, line);
    let object = &solved.json()[0];
    let wrong = object.get("wrong_keys").map(words).unwrap_or_default();
    let check = object["check"].as_str().unwrap_or("-");
    format!("{} {check} {}", solved.status, wrong.join(" ")).trim_end().to_owned()
}

#[test]
fn each_key_must_keep_the_stated_mate() {
    const PLANE: &str = "w k0,0|K2,-1|R2,-3|R-3,4|R1,1";
    for (position, operations, outcome) in [
        (MORPHY, "bm Ra6; dm 2;", "0 confirmed"),
        (MORPHY, "bm 1.♖a6!; ce 32764;", "0 confirmed"),
        (MORPHY, "bm Rxa7+; dm 2;", "1 refuted Rxa7"),
        (MORPHY, "BM a1a5; bm #2;", "1 refuted a1a5"),
        (MORPHY, "bm Qh5; dm 2;", "1 refuted Qh5"),
        (MORPHY, "bm Ra6; dm 3;", "1 shorter"),
        (TWO_KEYS, "bm Kb6, Kc7; dm 2;", "0 confirmed"),
        (TWO_KEYS, "bm Kb6 Rh2 Kc7; dm 2;", "1 refuted Rh2"),
        (BACK_RANK, "bm Ra7#;", "1 refuted Ra7"),
        (DOOMED, "bm Kc8; dm -2;", "0 confirmed"),
        (DOOMED, "bm Ka8; dm -2;", "1 refuted Ka8"),
        (PLANE, "bm R1,1>2,1 2,-3>0,-3; dm 4;", "0 confirmed"),
        (PLANE, "bm 2,-3>2,-900 1,1>2,2; dm 4;", "1 refuted 2,-3>2,-900 1,1>2,2"),
    ] {
        assert_eq!(checked(&[], &format!("{position} {operations}")), outcome, "{operations}");
    }
    // The statement sets the moves that a key may take, whatever is asked.
    let slow = format!("{TWO_KEYS} bm Rh2; dm 2;");
    assert_eq!(checked(&["--in", "5"], &slow), "1 refuted Rh2");
    assert_eq!(checked(&["--in", "1"], &slow), "0 undecided");
    assert_eq!(checked(&["--goal", "stalemate"], &slow), "0 -");
}

#[test]
fn a_key_alone_claims_no_mate_but_must_not_miss_one() {
    for (position, key, moves, outcome) in [
        (INITIAL, "e4", "2", "0 -"),
        (TWO_KEYS, "Rh2", "1", "0 -"),
        (TWO_KEYS, "Rh2", "2", "1 refuted Rh2"),
        (TWO_KEYS, "Rh2", "3", "0 confirmed"),
    ] {
        assert_eq!(checked(&["--in", moves], &format!("{position} bm {key};")), outcome, "{key}");
    }
}

#[test]
fn a_key_is_named_when_it_is_wrong_or_cannot_be_read() {
    let wrong = run(&["solve", &format!("{MORPHY} bm Ra5; dm 2;"), "--hash", "1"], "");
    assert!(wrong.stdout.contains("Stated #2 by Ra5: refuted."), "{wrong:?}");
    let foreign = solve(&[], format!("{MORPHY} bm Ta6; dm 2;"));
    assert!(foreign.status == 0 && foreign.stderr.contains("'Ta6' is not checked"), "{foreign:?}");
    let endless = solve(&[], format!("{MORPHY} bm{}; dm 2;", " Ra6".repeat(1001)));
    assert!(endless.status == 2 && endless.stderr.contains("more than 1000"), "{endless:?}");
}

#[test]
fn a_key_that_outlasts_the_time_is_undecided() {
    let line = "6k1/5ppp/8/8/8/8/r4PPP/1R4K1 w - - bm h3;";
    assert_eq!(checked(&["--in", "60", "--time", "0"], line), "3 undecided");
}
