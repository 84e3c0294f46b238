//! Depth, goals, keys and threads on the infinite board.

use serde_json::json;

use crate::harness::{Engine, run, words};

const FIGURE_1: &str = "w K20,4|Q2,2|R5,3|k6,4";
const NEARER: &str = "w K14,4|Q2,2|R5,3|k6,4";

#[test]
fn the_engine_finds_each_goal_of_figure_1() {
    let mut engine = Engine::start();
    let mate = engine.go(&format!("position icn {FIGURE_1}; go mate 13"));
    assert_eq!(mate.verdict(), "win-within white 13");
    assert_eq!((mate.top().score.as_str(), mate.top().pv.len()), ("mate 13", 25));
    let draw = engine.go("go drawin 3 repetition 4");
    assert_eq!(draw.verdict(), "win white 1");
    assert!(draw.has("family"), "{draw:#?}");
    let stalemate = engine.go(&format!("position icn {NEARER}; go stalematein 9"));
    assert_eq!(stalemate.verdict(), "win white 6");
    assert_eq!((stalemate.top().depth, stalemate.top().pv.len()), (11, 11));
}

#[test]
fn a_deep_mate_has_a_proof_that_verifies() {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("mate.proof").display().to_string();
    assert_eq!(
        run(&["solve", NEARER, "--in", "7", "--json", "--proof", &file], "").json()[0]["moves"],
        7
    );
    assert_eq!(run(&["verify", &file], "").status, 0);
}

#[test]
fn threads_change_no_verdict() {
    for threads in ["1", "3"] {
        let answer = &run(
            &["solve", FIGURE_1, "--in", "11", "--json", "--hash", "32", "--threads", threads],
            "",
        )
        .json()[0];
        assert_eq!((&answer["verdict"], &answer["moves"]), (&json!("none"), &json!(11)));
    }
    let mut engine = Engine::start();
    let limited = engine.go(&format!(
        "setoption name Threads value 2; position icn {FIGURE_1}; go matein 12 nodes 120000"
    ));
    // What the first thread had refuted alone is not lost when the team starts afresh.
    assert_eq!(limited.verdict(), "unknown white 10 nodes");
}

#[test]
fn keys_come_as_ranges_and_a_draw_with_its_family() {
    let battery = "w k0,0|R-1,5|R1,6|B0,8|R0,20|P4,12";
    let answer =
        &run(&["solve", battery, "--in", "1", "--keys", "--json", "--hash", "1"], "").json()[0];
    assert_eq!(words(&answer["keys"])[..4], ["0,8>1,9", "0,8>2,10", "0,8>3,11", "0,8>-1,7"]);
    assert_eq!(
        answer["key_details"][3],
        json!({"move": "0,8>-1,7", "distance": 1, "step": [-1, -1]})
    );
    let flags = ["--in", "3", "--goal", "draw", "--json", "--hash", "4", "--repetition"];
    let draw = |icn, size| run(&[&["solve", icn], &flags[..], &[size]].concat(), "");
    let family = words(&draw(FIGURE_1, "4").json()[0]["family"]);
    assert_eq!((family.len(), family[0].as_str()), (4, "b K20,4|Q5,5|R5,3|k6,4"));
    for (refused, cause) in
        [(draw(FIGURE_1, "33"), "at most 32"), (draw("w 1,8,1,8 K1,1|k5,5", "4"), "paper's rules")]
    {
        assert!(
            refused.status == 2 && (refused.stdout + &refused.stderr).contains(cause),
            "{cause}"
        );
    }
}
