//! `matein horizon`.

use matein_tests::cases;
use serde_json::{Value, json};

use crate::harness::*;

fn horizon(plies: &str, flags: &[&str]) -> Vec<Value> {
    let run = run(&[&["horizon", "--json", "--plies", plies], flags].concat(), "");
    assert_eq!(run.status, 0, "{run:?}");
    run.json()
}

fn mate(rows: &[Value]) -> Vec<&Value> {
    rows.iter().map(|row| &row["mate"]).collect()
}

#[test]
fn the_reference_gives_the_published_counts_at_seven_plies() {
    let rows = horizon("7", &["--reference"]);
    let counts: Vec<_> = rows.iter().map(|row| json!([row["calls"], row["edges"]])).collect();
    assert_eq!(counts, [json!([95_718, 172_970]), json!([10_551, 69_667])]);
    assert_eq!(mate(&rows), [false, false]);
}

#[test]
fn the_reference_gives_the_published_counts_at_nine_plies() {
    let white = json!({
        "attacker": "white", "mate": false,
        "calls": 2_951_587, "edges": 5_259_337, "cache_hits": 1_437_821, "horizon_nodes": 1_308_014,
    });
    let black = json!({
        "attacker": "black", "mate": false,
        "calls": 127_991, "edges": 736_248, "cache_hits": 59_263, "horizon_nodes": 30_841,
    });
    assert_eq!(horizon("9", &["--reference"]), [white, black]);
}

#[test]
fn the_prover_gives_the_same_verdicts() {
    for plies in ["7", "9"] {
        assert_eq!(mate(&horizon(plies, &["--hash", "4"])), [false, false]);
    }
    for flags in [&["--reference", DOOMED][..], &["--hash", "1", DOOMED]] {
        assert_eq!(mate(&horizon("3", flags)), [false, false]);
        assert_eq!(mate(&horizon("4", flags)), [true, false]);
    }
}

#[test]
fn both_paths_respect_the_fifty_move_rule() {
    let rows = cases::rows(include_str!("../../../tests/cases/history.tsv"));
    for [fen, _, attacker, plies, value, _, note] in rows.into_iter().filter(|row| row[1] == "-") {
        for flags in [&["--reference", fen][..], &["--hash", "1", fen]] {
            let rows = horizon(plies, flags);
            assert_eq!(rows[usize::from(attacker == "b")]["mate"], value == "1", "{note}");
        }
    }
}

#[test]
fn a_time_limit_leaves_it_undecided() {
    let run = run(&["horizon", "--plies", "60", "--time", "0.01", "--hash", "1", "--json"], "");
    assert_eq!((run.status, mate(&run.json())), (3, vec![&Value::Null; 2]));
}
