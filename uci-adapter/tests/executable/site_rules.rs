//! Games of infinitechess.org whose rules matter in rare ways, or not at all.

use crate::harness::{Engine, run};

fn verdict(icn: &str, flags: &[&str]) -> Vec<String> {
    run(&[&["solve", icn, "--json", "--hash", "4"], flags].concat(), "").verdicts()
}

#[test]
fn repetition_saves_a_defender_without_a_king() {
    let icn = "w 1,2,1,4 R2,4|b2,2 2,4>1,4|2,2>1,1|1,4>2,4|1,1>2,2|2,4>1,4|2,2>1,1|1,4>2,4";
    let flags = ["--goal", "stalemate", "--attacker", "white", "--in", "2"];
    assert_eq!(verdict(icn, &flags), ["none white 2"]);
}

#[test]
fn a_fairy_promotion_without_a_pawn_is_no_obstacle() {
    let icn = "w 0/100 1 (8;q,hu|1;q,hu) k0,0|R-1,5|R1,5|R7,9";
    assert_eq!(verdict(icn, &["--in", "2"]), ["win white 1"]);
}

#[test]
fn an_ambiguous_list_of_promotions_gets_a_warning() {
    let icn = "w (8|1;n) 1,8,1,8 K2,6|P3,7|k1,8 2,6>1,6";
    for flags in [&[][..], &["--at", "0"]] {
        let solved = run(&[&["solve", icn, "--in", "1"], flags].concat(), "");
        assert!((solved.stdout + &solved.stderr).contains("Black alone"), "{flags:?}");
    }
    assert!(Engine::start().go(&format!("position icn {icn}; go matein 1")).has("Black alone"));
}

#[test]
fn a_list_of_moves_does_not_bar_the_goal_draw() {
    let icn = "w 0/100 1 (8|1) K20,4|Q2,2|R5,3|k7,4 20,4>21,4|7,4>6,4";
    let flags = ["--goal", "draw", "--repetition", "4", "--in", "1", "--keys", "--tree"];
    assert_eq!(verdict(icn, &flags), ["win white 1"]);
    let answer = Engine::start().go(&format!("position icn {icn}; go drawin 1 repetition 4"));
    assert!(answer.verdict() == "win white 1" && answer.has("family"), "{answer:#?}");
}

#[test]
fn an_undecided_go_gives_no_piece_away() {
    let mut engine = Engine::start();
    for (icn, blunder) in [
        ("w K0,0|Q1,1|k10,10|r12,5|p9,9", "1,1>9,9"),
        ("[Variant \"Classical\"] 5,2>5,4|5,7>5,5|7,1>6,3|2,8>3,6", "6,3>5,5"),
        ("w K-5,0|k5,-6|R-1,3|b4,-5|p6,-7|N-6,-1|P2,-7|Q1,-4|R1,-1|R-2,-7|r3,7|R-6,4", "-1,3>-1,0"),
    ] {
        for nodes in [1, 3000] {
            let answer = engine.go(&format!("position icn {icn}; go nodes {nodes}"));
            assert_ne!(answer.best(), blunder, "{icn} after {nodes} nodes");
        }
    }
}
