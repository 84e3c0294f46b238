//! The goals stalemate and draw on the 8×8 board, and the switch for draw claims.

use serde_json::json;

use crate::harness::{Engine, MORPHY, TWO_KEYS, run, search, solve, words};

/// Qe8+ Kh7 Qh5+ Kg8 goes on for ever.
const PERPETUAL: &str = "6k1/6p1/8/7Q/8/2q5/r7/7K w - - 0 1";
/// Kb6 stalemates.
const PAWN: &str = "k7/P7/2K5/8/8/8/8/8 w - - 0 1";
/// Black's only move stalemates White.
const CORNERED: &str = "6bk/p4p1p/5P1P/P7/8/5p1p/5P1P/6BK b - - 0 1";

#[test]
fn stalemate_is_solved_on_the_command_line_and_in_uci() {
    let answer = solve(&["--goal", "stalemate", "--in", "4", "--keys"], format!("{PAWN} dm 9;"));
    assert_eq!((answer.status, answer.verdicts()), (0, vec!["win white 1".to_owned()]));
    let answer = answer.json().remove(0);
    assert!(answer["goal"] == "stalemate" && answer.get("check").is_none(), "{answer}");

    let uci = search(PAWN, "go stalematein 4");
    assert_eq!((uci.verdict(), uci.top().score.as_str()), ("win white 1", "cp 0"));
    assert!(words(&answer["keys"]).contains(&uci.top().pv[0]));
    assert_eq!(search(PAWN, "go stalematein 0").verdict(), "none white 0");
}

#[test]
fn a_line_may_end_with_the_defenders_move() {
    let answer = search(CORNERED, "go stalematein 0 attacker white");
    assert_eq!((answer.verdict(), answer.best()), ("win white 0", "a7a6"));
}

#[test]
fn a_mate_counts_for_the_other_goals_but_gets_no_mate_score() {
    let answer = search(MORPHY, "go stalematein 2");
    assert!(answer.verdict() == "win white 2" && !answer.has("score mate"), "{answer:?}");
    assert_eq!(search(MORPHY, "go drawin 2 repetition 0").verdict(), "win white 2");
}

#[test]
fn a_draw_shows_its_family_and_a_move_that_stays_in_it() {
    let flags = ["--goal", "draw", "--repetition", "4", "--in", "2"];
    let answer = solve(&flags, PERPETUAL).json().remove(0);
    assert_eq!((&answer["moves"], &answer["repetition"]), (&json!(0), &json!(4)));
    let family = words(&answer["family"]);
    assert!(family.len() == 4 && family[0] == PERPETUAL, "{family:?}");
    let text = run(&[&["solve", PERPETUAL, "--hash", "1"], &flags[..]].concat(), "").stdout;
    assert!(family.iter().all(|member| text.contains(&format!("\n  {member}"))), "{text}");

    let uci = search(PERPETUAL, "setoption name Threads value 2; go drawin 2 repetition 4");
    assert_eq!((uci.verdict(), uci.best()), ("win white 0", "h5e8"));
    assert!(family.iter().all(|member| uci.has(&format!("info string family {member}"))));
}

#[test]
fn a_huge_family_is_refused_and_a_large_one_obeys_the_limits() {
    let lone = "8/8/8/3k4/8/8/8/KQ6 w - - 0 1";
    assert!(search(lone, "go drawin 1 repetition 65").has("at most 64 positions"));
    let stopped = search(lone, "go drawin 9 repetition 40 nodes 10000");
    assert_eq!(stopped.verdict(), "unknown white - nodes");
    for flags in
        [&["--goal", "draw"][..], &["--repetition", "4"], &["--goal", "draw", "--repetition", "65"]]
    {
        assert_eq!(solve(&[flags, &["--in", "1"]].concat(), lone).status, 2);
    }
}

#[test]
fn draw_claims_can_be_turned_off() {
    let late = MORPHY.replace(" 0 1", " 98 100");
    let repeated = format!("{MORPHY} moves a1a6 b8c7 a6a1 c7b8 a1a6 b8c7 a6a1 c7b8");
    let (mut engine, folder) = (Engine::start(), tempfile::tempdir().unwrap());
    let path = folder.path().join("proof");
    for game in [late, repeated] {
        assert_eq!(solve(&["--in", "2"], &game).verdicts(), ["none white 2"]);
        let flags = ["--in", "2", "--no-draw-claims", "--tree", "--proof", path.to_str().unwrap()];
        let answer = solve(&flags, &game).json().remove(0);
        assert_eq!(answer["tree"], solve(&["--in", "2", "--tree"], MORPHY).json()[0]["tree"]);
        let verified = run(&["verify", path.to_str().unwrap()], "").stdout;
        assert!(
            verified.contains("forces mate within 2 moves, with draw claims off"),
            "{verified}"
        );

        engine.send(&format!("position fen {game}"));
        for (value, verdict) in [("false", "win white 2"), ("true", "none white 2")] {
            let answer =
                engine.go(&format!("setoption name DrawClaims value {value}; go matein 2"));
            assert_eq!(answer.verdict(), verdict);
        }
    }
}

#[test]
fn under_its_goal_a_named_stalemate_gives_the_length() {
    for record in [
        format!("{TWO_KEYS} id \"No. 7: stalemate in 2\";"),
        format!("{TWO_KEYS} stipulation \"=2\";"),
        format!("White stalemates in two\n{TWO_KEYS}"),
    ] {
        let run = solve(&["--goal", "stalemate"], &record);
        let answer = run.json().remove(0);
        assert!(run.status == 0 && answer["goal"] == "stalemate", "{run:?}");
        assert!(answer["verdict"] == "win" && answer.get("stated").is_none(), "{run:?}");
    }
    let helpplay = format!("{TWO_KEYS} id \"helpstalemate in 2\";");
    assert_eq!(solve(&["--goal", "stalemate"], helpplay).status, 2);
}
