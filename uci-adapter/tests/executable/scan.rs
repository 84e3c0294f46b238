//! `matein scan`.

use serde_json::json;

use crate::harness::*;

/// Black misses Qh4#. White misses Qxf7# once, and plays it.
const GAMES: &str = "[Event \"=1+1\"]\n[Annotator \"X\"]\n\n\
    {Before} 1. f3?! e5 {one} 2. g4 $4 (2. e4 {inner} Bc5 (2... d5)) 2... d5 {two} *\n\n\
    1. e4 e5 2. Bc4 Nc6 3. Qh5 a6 4. a3 a5 5. Qxf7# 1-0\n";

fn scan(flags: &[&str], games: &str) -> Run {
    run(&[&["scan", "-", "--hash", "2"], flags].concat(), games)
}

#[test]
fn each_mate_is_found_with_what_was_played() {
    for threads in ["1", "2"] {
        let run = scan(&["--in", "1", "--json", "--threads", threads], GAMES);
        let fields = ["game", "ply", "played", "missed", "fair", "moves"];
        let found: Vec<_> =
            run.json().iter().map(|it| json!(fields.map(|name| &it[name]))).collect();
        let expected = [
            json!([1, 3, "d7d5", true, true, 1]),
            json!([2, 6, "a2a3", true, true, 1]),
            json!([2, 8, "h5f7", false, true, 1]),
        ];
        assert_eq!((found, run.status), (expected.into(), 0), "{run:?}");
    }
}

#[test]
fn a_slower_mate_is_missed_and_two_keys_are_not_fair() {
    let run = scan(
        &["--in", "3", "--json"],
        &format!("[FEN \"{TWO_KEYS}\"]\n1. Rh7 *\n[FEN \"{MORPHY}\"]\n*"),
    );
    let [slower, unplayed] = &run.json()[..] else { panic!("{run:?}") };
    assert_eq!((&slower["missed"], &slower["fair"]), (&json!(true), &json!(false)));
    assert_eq!((&unplayed["played"], &unplayed["missed"]), (&json!(null), &json!(false)));
    assert_eq!(unplayed["fair"], true);
}

#[test]
fn the_table_reads_back_as_the_same_mates() {
    let icn =
        "w 0/100 1 k0,0|R-1,5|R1,6|R9,20|K30,30 9,20>8,20|0,0>0,1\nw K2,-1|k0,0|R2,-3|R-3,4|R1,1";
    let repeated = format!("[FEN \"{MORPHY}\"]\n1. Ra2 Bh2 2. Ra1 Bb8 *\n");
    let table = scan(&["--in", "2"], &format!("{GAMES}\n{repeated}\n{icn}")).stdout;
    let rows = table.lines().count() - 1;
    assert!(rows >= 5 && table.contains("history") && !table.contains(",="), "{table}");
    let run = solve(&[], &table);
    assert!(
        run.stderr.contains(&format!("{rows} confirmed")) && !run.stderr.contains("warning"),
        "{run:?}"
    );
}

#[test]
fn games_on_the_plane_are_scanned() {
    let run = scan(
        &["--in", "1", "--json"],
        "w 0/100 1 k0,0|R-1,5|R1,6|R9,20|K30,30 9,20>8,20|0,0>0,1|8,20>0,20",
    );
    let found: Vec<_> = run.json().iter().map(|it| json!([it["ply"], it["missed"]])).collect();
    assert_eq!(found, [json!([0, true]), json!([2, false])], "{run:?}");
}

#[test]
fn annotated_games_keep_all_that_they_said() {
    let output = scan(&["--in", "1", "--pgn"], GAMES).stdout;
    let text = output.split_whitespace().collect::<Vec<_>>().join(" ");
    let first = "{Before} 1. f3 $6 1... e5 {one} 2. g4 $4 ( 2. e4 {inner} Bc5 ( 2... d5 ) ) 2... d5 \
        {two} {Misses mate in 1.} (2... Qh4#) *";
    assert!(text.contains(first) && text.contains("[Annotator \"X\"]"), "{text}");
    assert!(text.ends_with("5. Qxf7# {Mate in 1.} 1-0") && !text.contains("FEN"), "{text}");
    let plies = |games| {
        Vec::from_iter(
            scan(&["--in", "1", "--json"], games).json().iter().map(|it| it["ply"].clone()),
        )
    };
    assert_eq!(plies(&output), plies(GAMES));
}

#[test]
fn a_bad_game_costs_only_itself() {
    let run = scan(
        &["--in", "1", "--json"],
        &format!("[FEN \"8/8 w\"]\n*\n\n1. f3 e5 2. g4 Ke3 *\n\n{GAMES}"),
    );
    assert_eq!((run.verdicts().len(), run.status), (5, 2), "{run:?}");
    assert!(run.stderr.contains("not read to its end"), "{run:?}");
}
