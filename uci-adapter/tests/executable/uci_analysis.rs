//! Analysis as a GUI asks for it: with neither the side that mates nor the number of moves.

use crate::harness::*;

/// With more men than an endgame table holds. White mates in 7.
const CHASE: &str = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 0 1";

fn depths(answer: &Answer) -> Vec<u32> {
    let depth = |line: &String| line.strip_prefix("info depth ")?.split(' ').next()?.parse().ok();
    answer.0.iter().filter_map(depth).collect()
}

#[test]
fn it_finds_the_mate_of_either_side() {
    for threads in [1, 2] {
        let go = format!("setoption name Threads value {threads}; go nodes 400000");
        assert_eq!(search(CHASE, &go).top().score, "mate 7");
        let after = "rn3r2/pbppq1p1/1p2pN1k/4N3/3P4/3B4/PPP2PPP/R3K2R w KQ - 1 3";
        assert_eq!(search(after, &go).top().score, "mate 5");
        let lost = "rn3rk1/pbppq1pQ/1p2pb2/4N3/3PN3/3B4/PPP2PPP/R3K2R b KQ - 0 1";
        assert_eq!(search(lost, &go).top().score, "mate -6");
    }
}

#[test]
fn the_depth_does_not_fall_when_a_mate_is_shortened() {
    let answer = search("8/8/8/8/7p/2k4P/8/KQ4R1 b - - 0 1", "go nodes 400000");
    let mut scores: Vec<_> = answer.0.iter().filter_map(|it| it.split(" mate ").nth(1)).collect();
    scores.dedup_by_key(|rest| rest.split(' ').next());
    assert!(scores.len() > 1 && depths(&answer).is_sorted(), "{answer:#?}");
}

#[test]
fn a_lost_position_shows_every_line_before_any_is_exact() {
    let go = "setoption name MultiPV value 3; go nodes 400000";
    let answer = search("8/8/8/8/7p/2k4P/8/KQ4R1 b - - 0 1", go);
    let moves = |score: &String| score.strip_prefix("mate ").unwrap().parse::<i32>().unwrap();
    let scores: Vec<_> = answer.scores().iter().map(moves).collect();
    assert!(scores.len() == 3 && scores.is_sorted() && scores[2] < 0, "{answer:#?}");
}

#[test]
fn a_refutation_shows_before_stop() {
    let mut engine = Engine::start();
    engine.send("go matein 2 infinite");
    engine.until("verdict none white 2");
    assert_eq!(engine.go("stop").verdict(), "none white 2");
    let answer = search("8/8/8/4k3/8/8/8/KQ6 b - - 0 1", "go mate 20");
    assert!(answer.has("string proven none black 20"), "{answer:#?}");
}

#[test]
fn a_side_that_cannot_mate_is_not_ahead() {
    for mover in ["w", "b"] {
        let fen = format!("8/8/8/8/8/2k5/8/K6B {mover} - - 0 1");
        assert_eq!(search(&fen, "setoption name MultiPV value 2; go").scores(), ["cp 0"; 2]);
    }
}

#[test]
fn a_long_search_tells_how_full_the_cache_is() {
    let answer = search(INITIAL, "setoption name Hash value 1; go nodes 400000");
    let last = answer.0.iter().rfind(|line| line.contains(" pv ")).unwrap();
    let permille = last.split(' ').skip_while(|&word| word != "hashfull").nth(1).expect(last);
    assert!((1..=1000).contains(&permille.parse::<u32>().unwrap()), "{last}");
}

#[test]
fn the_side_that_is_ahead_does_not_repeat() {
    let start = "position fen 1nb1kb2/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1";
    let mut engine = Engine::start();
    let first = engine.go(&format!("{start}; go depth 1"));
    let (out, back) = (first.best(), [&first.best()[2..], &first.best()[..2]].concat());
    let again = engine.go(&format!("{start} moves {out} b8a6 {back} a6b8; go depth 1"));
    assert_ne!(again.best(), out);
    assert_ne!(again.top().score, "cp 0");
}
