//! Helpplay, selfmates and the other stipulations, from the command line.

use serde_json::json;

use crate::harness::*;
use crate::inputs::outcomes;

/// With Black to move, Kb8 and Ka7 both lead to helpmates.
const ROOK: &str = "k7/8/2K5/8/8/8/8/7R";
/// If White only waits, Black has nothing but b2 mate.
const CORNERED: &str = "8/8/8/7P/pp6/kp6/p7/K7";

#[test]
fn helpplay_lists_every_line_and_the_shorter_ones_first() {
    let run = solve(&["--stipulation", "h#1.5"], "k7/8/1K6/8/8/8/8/7R");
    let object = &run.json()[0];
    assert_eq!((outcomes(&run).as_str(), run.status), ("win white 1", 0), "{run:?}");
    assert_eq!((&object["stipulation"], &object["pv"]), (&json!("h#1.5"), &json!(["h1h8"])));
    let lines: Vec<_> = object["solutions"].as_array().unwrap().iter().map(words).collect();
    assert!(lines.len() > 1 && lines.is_sorted_by_key(|line| (line.len(), line.clone())));
    assert!(lines.iter().all(|line| mates(object["position"].as_str().unwrap(), line)));
}

#[test]
fn a_bare_diagram_gets_the_conventional_side_to_move() {
    for (stipulation, side) in [("h#1", "b"), ("h=1.5", "w"), ("ser-h#2", "b"), ("s#1", "w")] {
        for run in [
            solve(&["--stipulation", stipulation], ROOK),
            solve(&[], format!("{ROOK} {stipulation}")),
        ] {
            assert!(run.stdout.contains(&format!("{ROOK} {side} ")), "{run:?}");
        }
    }
    let run = solve(&["--stipulation", "h#1"], format!("{ROOK} w - -"));
    assert_eq!(outcomes(&run), "none black 1");
}

#[test]
fn only_a_record_claims_its_stipulation() {
    for (flags, record, outcome, status) in [
        (&[][..], "h#2", "win white 2 confirmed", 0),
        (&[], "h#3", "win white 2 shorter", 1),
        (&[], "h#1", "none white 1 refuted", 1),
        (&["--stipulation", "h#1"], "", "none white 1", 0),
        (&["--stipulation", "h#1"], "#2", "none white 1", 0),
        (&["--stipulation", "#2"], "h#2", "win white 2", 0),
        (&["--in", "1"], "h#2", "none white 1 undecided", 0),
        (&["--attacker", "black"], "h#2", "error", 2),
        (&["--goal", "stalemate"], "h#2", "error", 2),
    ] {
        let run = solve(flags, format!("{ROOK} {record}"));
        assert_eq!((outcomes(&run).as_str(), run.status), (outcome, status), "{run:?}");
    }
}

#[test]
fn a_selfmate_has_keys_and_a_stated_key_is_checked() {
    let run = solve(&["--keys"], format!("{CORNERED} s#1"));
    let object = &run.json()[0];
    assert_eq!((&object["keys"], &object["pv"]), (&json!(["h5h6"]), &json!(["h5h6", "b3b2"])));
    assert!(object.get("solutions").is_none());
    for (key, outcome) in [("h6", "win white 1 confirmed"), ("h7", "win white 1 refuted")] {
        let run = solve(&[], format!("{CORNERED} w - - stip s#1; bm {key};"));
        assert_eq!(outcomes(&run), outcome);
    }
}

#[test]
fn a_mate_is_no_stalemate() {
    let fen = "k7/8/1K6/8/8/8/8/7R w - -";
    assert_eq!(outcomes(&solve(&["--stipulation", "=1"], fen)), "none white 1");
    assert_eq!(outcomes(&solve(&["--goal", "stalemate", "--in", "1"], fen)), "win white 1");
}

#[test]
fn text_numbers_the_lines_as_problemists_do() {
    for (problem, shown) in [
        (format!("{ROOK} h#2"), "Helpmate in 2.\n"),
        (format!("{ROOK} h#2"), "\n  1. Kb8 Kb6 2. Ka8 Rh8#\n"),
        (format!("{ROOK} h#1.5"), "\n  1... Kb6 2. Kb8 Rh8#\n"),
        (format!("{ROOK} h#0.5"), "There is no helpmate within 0.5."),
        ("8/2k5/8/1K6/8/8/7R/7R ser-h#2".to_owned(), "There is no series helpmate within 2."),
        ("k7/8/1K6/8/8/8/8/7R ser-h#2".to_owned(), "\n  1. Kb8 2. Ka8 Rh8#\n"),
        (format!("{CORNERED} s#1"), "Selfmate in 1.\n1. h6 b2#\nStated s#1: confirmed."),
    ] {
        let run = run(&["solve", &problem], "");
        assert!(run.stdout.contains(shown), "{run:?}");
    }
}

#[test]
fn a_list_that_is_cut_short_says_so() {
    let run = solve(&["--stipulation", "h#9", "--time", "0"], ROOK);
    assert_eq!((&run.json()[0]["unfinished"], run.status), (&json!("time"), 3), "{run:?}");
}

#[test]
fn what_cannot_be_given_is_refused_by_name() {
    for (flags, input, cause) in [
        (&["--stipulation", "h#2"][..], "w k0,0|K2,-1|R2,-3", "needs the 8×8 board"),
        (&["--stipulation", "hs#2"], ROOK, "expected a stipulation"),
        (&["--stipulation", "s#1.5"], ROOK, "expected a stipulation"),
        (&["--stipulation", "h#0"], ROOK, "expected a stipulation"),
    ] {
        let run = solve(flags, input);
        assert!(run.status == 2 && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn a_gui_gets_the_solutions_as_lines() {
    let mut engine = Engine::start();
    engine.send("setoption name Stipulation value h#2\nsetoption name MultiPV value 3");
    engine.send(&format!("position fen {ROOK} b - -\ngo"));
    let said = engine.until("bestmove");
    let lines: Vec<_> = said.iter().filter_map(|line| line.split_once(" pv ")).collect();
    assert!(
        lines.len() == 3 && said.contains(&"info string verdict win white 2".to_owned()),
        "{said:?}"
    );
    for (_, line) in lines {
        assert!(mates(
            &format!("{ROOK} b - - 0 1"),
            &Vec::from_iter(line.split(' ').map(str::to_owned))
        ));
    }
}

#[test]
fn a_proof_game_has_its_exact_length_and_shows_its_cooks() {
    let orban = "rnbqkbnr/pp3ppp/2p1p3/8/4P3/8/PPPP1PPP/RNBQK1NR";
    let solutions = |length| {
        let run = solve(&["--stipulation", length, "--unique"], orban);
        (
            run.json()[0]["solutions"].as_array().unwrap().iter().map(words).collect::<Vec<_>>(),
            run.status,
        )
    };
    let (games, status) = solutions("dia4");
    assert_eq!(
        (games[0].join(" "), games.len(), status),
        ("e2e4 e7e6 f1b5 e8e7 b5d7 c7c6 d7e8 e7e8".into(), 1, 0)
    );
    let (games, status) = solutions("dia3.5");
    assert!(games.len() > 1 && status == 1, "{games:?}");
    assert_eq!(solutions("dia2"), (Vec::new(), 1));
}
