//! The standard forms of `go`, as in a game.

use cozy_chess::GameStatus;

use crate::harness::*;

#[test]
fn every_standard_go_gives_a_line_and_a_legal_move() {
    let mut engine = Engine::start();
    for go in [
        "wtime 300 btime 300 winc 10 binc 10",
        "wtime 300",
        "btime 300",
        "wtime 0 btime 0",
        "wtime -40 btime 100",
        "wtime 200 btime 200 movestogo 1",
        "movetime 0",
        "movetime 20",
        "nodes 0",
        "nodes 1",
        "nodes 30000",
        "depth 0",
        "depth 6",
        "infinite; stop",
        "; stop",
        "ponder wtime 300 btime 300; ponderhit",
        "ponder; stop",
    ] {
        let answer = engine.go(&format!("go {go}")).replayed(INITIAL);
        assert!(answer.top().score.starts_with("cp") && !answer.has("string"), "{go}: {answer:#?}");
    }
    assert_eq!(engine.go("go depth 5").top().depth, 5);
    assert_eq!(engine.go("go depth 2 searchmoves a2a3").best(), "a2a3");
}

#[test]
fn it_plays_a_proven_mate_and_stops_thinking() {
    assert_eq!(search(EVERGREEN, "go depth 7").top().score, "mate 4");
    assert_eq!(search(EVERGREEN, "go").top().score, "mate 4");
    assert_eq!(search(BACK_RANK, "go wtime 0").best(), "a1a8");
}

#[test]
fn it_holds_out_longest_when_lost() {
    let answer = search(DOOMED, "go");
    assert_eq!((answer.best(), answer.top().score.as_str()), ("b8c8", "mate -2"));
}

#[test]
fn it_takes_material_unless_that_is_mated() {
    assert_eq!(search("r5k1/5pp1/7p/8/8/8/N4PPP/6K1 b - - 0 1", "go depth 4").best(), "a8a2");
    let poisoned = "r5k1/5ppp/8/8/8/8/Q4PPP/4R1K1 b - - 0 1";
    assert_ne!(search(poisoned, "go depth 2").best(), "a8a2");
}

#[test]
fn it_wins_a_won_ending_against_itself() {
    let (fen, mut moves) = ("8/8/8/8/8/2k5/8/Q3K3 b - - 0 1", Vec::new());
    let mut engine = Engine::start();
    while replay(fen, &moves).status() == GameStatus::Ongoing {
        let go = format!("position fen {fen} moves {}; go nodes 200000", moves.join(" "));
        moves.push(engine.go(&go).best().to_owned());
    }
    assert!(mates(fen, &moves), "{moves:?}");
}

#[test]
fn a_solved_search_is_held_until_it_is_released() {
    let mut engine = Engine::start();
    engine.send(&format!("position fen {MORPHY}"));
    for (go, release) in [
        ("go infinite", "stop"),
        ("go ponder wtime 1000", "ponderhit"),
        ("go ponder", "stop"),
        ("go matein 2 infinite", "stop"),
    ] {
        engine.send(go);
        let mut lines = engine.until("score mate 2");
        lines.extend(engine.ask(""));
        assert!(!lines.iter().any(|line| line.starts_with("bestmove")), "{go}");
        assert_eq!(engine.go(release).replayed(MORPHY).best(), "a1a6");
    }
}

#[test]
fn a_line_ends_where_it_repeats_for_the_third_time() {
    let position = "position startpos moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1";
    let line = Engine::start().go(&format!("{position}; go depth 3 searchmoves f6g8")).top();
    assert_eq!((line.score.as_str(), line.pv), ("cp 0", vec!["f6g8".to_owned()]));
}

#[test]
fn analysis_finds_mates_beyond_its_depth() {
    assert_eq!(search(EVERGREEN, "go nodes 20000").top().score, "mate 4");
}
