//! Three and four dimensions, from the command line and in UCI.

use crate::harness::{Engine, run, solve, words};

const MATE_IN_ONE: &str = "w k0,0,0|K2,0,0|Q1,9,9|Q-2,0,1|Q-2,0,-1|u5,6,1";

#[test]
fn the_diagram_shows_a_plane_at_a_time() {
    let shown = run(&["solve", MATE_IN_ONE, "--in", "2"], "").stdout;
    assert_eq!(shown.matches("The plane x,y,").count(), 4, "{shown}");
    assert!(shown.contains(" u") && shown.contains("Q1,9,9>1,0,0#"), "{shown}");
}

#[test]
fn keys_and_ranges_have_all_coordinates() {
    // Any move of the bishop lets the rook mate.
    let battery = "w k0,0,0|Q-2,1,0|Q-2,-1,0|K2,0,0|Q2,1,1|Q2,-1,1|B0,0,7|R0,0,9";
    let answer = solve(&["--in", "1", "--keys"], battery).json().remove(0);
    assert!(words(&answer["keys"]).contains(&"0,0,7>1,1,7".to_owned()), "{answer}");
    let steps: Vec<_> = answer["key_details"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|key| key["step"].as_array())
        .collect();
    assert!(!steps.is_empty() && steps.iter().all(|step| step.len() == 3), "{answer}");
}

#[test]
fn the_engine_solves_and_plays() {
    let mut engine = Engine::start();
    assert_eq!(
        engine.go(&format!("position icn {MATE_IN_ONE}; go matein 2")).verdict(),
        "win white 1"
    );
    let answer = engine
        .go("position icn w K0,0,0,0|Q1,5,3,1|k3,3,3,0 moves 1,5,3,1>3,5,3,1; go nodes 20000");
    assert!(answer.best().starts_with("3,3,3,0>"));
}

#[test]
fn what_is_not_supported_is_named() {
    for (flags, icn, cause) in [
        (&[][..], "w K0,0,0|Q1,5|k3,3,3", "mixed numbers of coordinates"),
        (&[], "w K0,0|Q1,5,1|k3,3", "mixed numbers of coordinates"),
        (&["--goal", "draw", "--repetition", "4"], MATE_IN_ONE, "more than two dimensions"),
        (&["--tree"], MATE_IN_ONE, "unicorn"),
    ] {
        let refused = solve(&[&["--in", "1"], flags].concat(), icn);
        assert!(refused.status == 2 && refused.stdout.contains(cause), "{refused:?}");
    }
}
