//! Endgame tables and "never", as users meet them.

use crate::harness::{Engine, mates, run, solve, words};

const BISHOP_AND_KNIGHT: &str = "8/8/2B3k1/8/2K5/8/8/6N1 w - -";
pub(crate) const LOCKED: &str = "k7/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/K7 w - -";

#[test]
fn a_long_ending_is_exact_with_its_keys() {
    let answer =
        run(&["solve", "-", "--json", "--in", "40", "--keys"], BISHOP_AND_KNIGHT).json().remove(0);
    assert_eq!((answer["verdict"].as_str(), answer["moves"].as_u64()), (Some("win"), Some(27)));
    assert!(mates(&format!("{BISHOP_AND_KNIGHT} 0 1"), &words(&answer["pv"])));
    assert!(words(&answer["keys"]).contains(&words(&answer["pv"])[0]));
}

#[test]
fn the_clock_keeps_its_meaning() {
    let verdicts = |clock: u32| {
        solve(&["--in", "14"], format!("8/8/8/8/8/2k5/8/K6R w - - {clock} 90")).verdicts()
    };
    assert_eq!([verdicts(73), verdicts(74)].concat(), ["win white 14", "none white 14"]);
}

#[test]
fn the_engine_keeps_its_tables_and_resumes_a_build() {
    let mut engine = Engine::start();
    engine.send(&format!("setoption name Hash value 64; position fen {BISHOP_AND_KNIGHT} 0 1"));
    let is_solved = |_: &u32| engine.go("go matein 40 nodes 200000").verdict() == "win white 27";
    assert!((0..40).find(is_solved).is_some_and(|tries| tries > 0));
    let other =
        "position fen 8/1k6/8/8/1B2K3/2N5/8/8 b - - 0 1; go matein 40 attacker white nodes 5000";
    assert_eq!(engine.go(other).verdict(), "win white 26");
}

#[test]
fn a_locked_position_is_never_mate_whatever_the_depth() {
    for moves in ["3", "220", "100000"] {
        let answer = solve(&["--in", moves, "--no-draw-claims"], LOCKED).json().remove(0);
        assert!(answer["verdict"] == "none" && answer["never"] == true, "{answer}");
        assert!(answer["nodes"].as_u64().unwrap() < 200_000, "{answer}");
    }
}

#[test]
fn two_rooks_never_mate_on_the_plane_but_with_their_king_they_may() {
    let never = |icn| solve(&["--in", "3"], icn).json()[0].get("never").is_some();
    assert!(never("w R1,7|R2,1|k8,8") && !never("w K90,90|R1,7|R2,1|k8,8"));
    assert!(!never("w (8|1) R1,7|R2,1|P5,-90|k8,8"));
}

#[test]
fn a_longer_mate_is_not_called_never() {
    for position in ["k7/8/8/8/8/8/6P1/K7 w - -", "8/8/8/8/8/2k5/8/K6R w - -", "startpos"] {
        let answer = solve(&["--in", "3"], position).json().remove(0);
        assert!(answer["verdict"] == "none" && answer.get("never").is_none(), "{answer}");
    }
}
