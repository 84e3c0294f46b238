//! Fairy pieces, obstacles and voids, from the command line and in UCI.

use crate::harness::{Engine, run, words};

const CONTACT: &str = "w K0,2|AM7,1|ob3,3|vo-2,0|k0,0";

#[test]
fn the_diagram_and_the_line_have_the_codes() {
    let shown = run(&["solve", CONTACT, "--in", "1", "--tree"], "").stdout;
    for part in [" AM\n", " ob ", " vo ", "AM7,1>0,1#"] {
        assert!(shown.contains(part), "{part} in {shown}");
    }
}

#[test]
fn a_knightrider_has_keys_far_out() {
    let walls = "vo-1,1|vo0,1|vo1,1|vo-1,0|vo1,0|vo-1,-1|vo0,-1|vo1,-1";
    let icn = format!("w NR9000001,13000002|k0,0|{walls}");
    let answer = &run(&["solve", &icn, "--in", "1", "--keys", "--json"], "").json()[0];
    assert!(
        words(&answer["keys"]).contains(&"9000001,13000002>7750001,15500002".to_owned()),
        "{answer}"
    );
}

#[test]
fn the_engine_plays_a_variant_by_name() {
    let mut engine = Engine::start();
    let answer = engine.go("position icn [Variant \"CoaIP_RO\"] moves -2,-6>-3,-4; go matein 1");
    assert_eq!(answer.verdict(), "none black 1");
    assert_eq!(engine.go(&format!("position icn {CONTACT}; go nodes 5000")).top().score, "mate 1");
}

#[test]
fn a_tree_against_a_rider_is_refused() {
    let tree = run(&["solve", "w K0,2|AM7,1|k0,0|nr9,9", "--in", "1", "--tree"], "");
    assert!(
        tree.status == 2 && tree.stderr.contains("black knightrider on 9,9"),
        "{}",
        tree.stderr
    );
}

#[test]
fn a_variant_that_stays_outside_is_refused_with_the_reason() {
    let refused = run(&["solve", "[Variant \"CoaIP_HO\"]", "--in", "1"], "");
    assert!(refused.status == 2 && refused.stderr.contains("by primes"), "{}", refused.stderr);
}

#[test]
fn the_lone_side_does_not_hold_up_the_search_for_either_mate() {
    let border = "-1000000000,1000000000,-1000000000,1000000000";
    let go = format!("position icn w 1 {border} K5,1|AM4,-2|k12,-9; go mate 250 nodes 5000000");
    let answer = crate::harness::Engine::start().go(&format!("setoption name Hash value 64; {go}"));
    assert!(answer.verdict().starts_with("win-within white"), "{answer:?}");
}
