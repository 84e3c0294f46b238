//! `go mate`, `go matein` and `go perft`.

use matein_tests::cases;

use crate::harness::*;

#[test]
fn matein_proves_the_least_distance_or_none() {
    let answer = search(EVERGREEN, "go matein 6");
    assert_eq!((answer.verdict(), answer.best()), ("win white 4", "a4d7"));
    assert_eq!(answer.top().score, "mate 4");
    let answer = search(EVERGREEN, "go matein 3");
    assert_eq!(answer.verdict(), "none white 3");
    assert!(!answer.has("score mate"));
    assert_eq!(search(EVERGREEN, "go matein 0").verdict(), "none white 0");
}

#[test]
fn the_attacker_need_not_be_to_move() {
    let answer = search(DOOMED, "go matein 3 attacker white");
    assert_eq!((answer.verdict(), answer.best()), ("win white 2", "b8c8"));
    assert_eq!(answer.top().score, "mate -2");
    let answer = search(DOOMED, "go matein 1 attacker white");
    assert_eq!((answer.verdict(), answer.best()), ("none white 1", "b8c8"));
    assert_eq!(search(DOOMED, "go matein 3").verdict(), "none black 3");
}

#[test]
fn mate_looks_at_both_sides() {
    assert_eq!(search(MORPHY, "go mate 2").top().score, "mate 2");
    let answer = search(DOOMED, "go mate 2");
    assert_eq!(answer.top().score, "mate -2");
    assert!(answer.verdict().starts_with("win") && answer.verdict().ends_with(" white 2"));
    let answer = search(DOOMED, "go mate 1");
    assert_eq!((answer.verdict(), answer.best()), ("none black 1", "b8c8"));
    assert_eq!(search(DOOMED, "go mate 2 attacker black").verdict(), "none black 2");
}

#[test]
fn a_short_mate_of_the_opponent_does_not_wait_for_a_deep_refutation() {
    let fen = "r1b1k1nr/p2p1ppp/n2B4/1p1NPN1P/6P1/3P1Q2/P1P1K3/q5b1 b kq - 0 1";
    let answer = search(fen, "go mate 30 searchmoves h7h6");
    assert!(answer.top().score.starts_with("mate -"), "{answer:#?}");
}

/// Refuting Black by search takes millions of nodes.
#[test]
fn a_longer_mate_of_the_mover_refutes_the_opponent_and_gives_the_move() {
    let fen = "8/3p4/5N2/5pp1/8/2p2p2/p7/k1K5 w - - 0 1";
    let answer = search(fen, "go mate 8 nodes 1000000");
    assert_eq!((answer.verdict(), answer.best()), ("none white 8", "f6d5"));
    assert!(answer.top().nodes < 500_000 && !answer.has("score mate"), "{answer:#?}");
    let alone = search(fen, "go mate 8 attacker black nodes 500000");
    assert!(alone.verdict().starts_with("unknown"));
}

#[test]
fn searchmoves_restrict_the_first_move() {
    assert_eq!(search(TWO_KEYS, "go matein 2 searchmoves c6c7 h1h2 c6c7").best(), "c6c7");
    let answer = search(TWO_KEYS, "go searchmoves h1h2 matein 2");
    assert_eq!((answer.verdict(), answer.best()), ("none white 2", "h1h2"));
    let answer = search(DOOMED, "go matein 2 attacker white searchmoves b8a8");
    assert_eq!(answer.verdict(), "win white 1");
}

#[test]
fn limits_give_unknown_with_their_reason() {
    for (limit, reason) in [("nodes 5000", "nodes"), ("movetime 20", "time"), ("wtime 200", "time")]
    {
        for form in ["mate", "matein"] {
            let answer = search(INITIAL, &format!("go {form} 30 {limit}"));
            let verdict = answer.verdict();
            assert!(
                verdict.starts_with("unknown white ") && verdict.ends_with(reason),
                "{verdict}"
            );
        }
    }
    assert!(search(INITIAL, "go matein 30; stop").verdict().ends_with(" stop"));
    assert!(search(INITIAL, "go matein 30 nodes 5000").top().nodes < 7000);
    assert_eq!(search(EVERGREEN, "go matein 9 depth 5").verdict(), "none white 3");
}

#[test]
fn multipv_puts_mates_then_estimates_then_losses_in_order() {
    let answer = search(TWO_KEYS, "setoption name MultiPV value 500; go matein 2");
    let scores = answer.scores();
    assert_eq!((scores.len(), &scores[..2]), (21, &["mate 2".to_owned(), "mate 2".into()][..]));
    let estimates: Vec<i32> = scores[2..].iter().map(|cp| cp[3..].parse().unwrap()).collect();
    assert!(estimates.is_sorted_by(|better, worse| better >= worse));

    for go in ["go mate 2", "go matein 4 attacker white", "go depth 6"] {
        let answer = search(DOOMED, &format!("setoption name MultiPV value 5; {go}"));
        assert_eq!(answer.scores(), ["mate -2", "mate -1"], "{go}");
    }
    let scores = search(DOOMED, "setoption name MultiPV value 2; go mate 1").scores();
    assert!(scores[0].starts_with("cp") && scores[1] == "mate -1", "{scores:?}");
    let scores = search(BACK_RANK, "setoption name MultiPV value 3; go depth 3").scores();
    assert!(scores.len() == 3 && scores[0] == "mate 1" && scores[1].starts_with("cp"));
}

#[test]
fn multipv_is_in_order_with_another_goal_and_under_a_limit() {
    let worth = |score: &String| match score.split_once(' ').unwrap() {
        ("mate", moves) => -100_000 - moves.parse::<i32>().unwrap(),
        (_, centipawns) => centipawns.parse().unwrap(),
    };
    let mut engine = Engine::start();
    engine.send("setoption name MultiPV value 5");
    for (position, go) in [
        ("fen 5k2/1Q5q/8/8/8/8/3K4/8 w - -", "stalematein 0 attacker black"),
        ("icn w 1 -4,4,-4,4 k0,0|K0,-3", "mate 2"),
        ("icn b 1 -4,4,-4,4 k-3,-3|R2,-3|R1,-2|R2,-2|K1,3", "mate 2"),
    ] {
        // Wherever the limit falls, the side to move has no mate.
        for nodes in (0..200).step_by(5) {
            let scores = engine.go(&format!("position {position}; go {go} nodes {nodes}")).scores();
            assert!(scores.iter().rev().map(worth).is_sorted(), "{position}, {nodes}: {scores:?}");
        }
    }
}

#[test]
fn the_matein_option_makes_a_plain_go_solve() {
    let mut engine = Engine::start();
    engine.send(&format!("setoption name MateIn value 2; position fen {MORPHY}"));
    for go in ["go", "go wtime 600000 btime 600000"] {
        assert_eq!(engine.go(go).verdict(), "win white 2");
    }
    assert_eq!(engine.go("go matein 1").verdict(), "none white 1");
    assert!(!engine.go("setoption name matein value 0; go depth 1").has("verdict"));
}

#[test]
fn a_finished_game_has_no_move() {
    let mut engine = Engine::start();
    for (position, go, score, verdict) in [
        ("k6R/8/1K6/8/8/8/8/8 b - -", "go mate 3", "mate 0", Some(" white 0")),
        ("k6R/8/1K6/8/8/8/8/8 b - -", "go matein 0 attacker white", "mate 0", Some("win white 0")),
        ("k6R/8/1K6/8/8/8/8/8 b - -", "go matein 3", "mate 0", Some("none black 3")),
        ("k6R/8/1K6/8/8/8/8/8 b - -", "go movetime 5", "mate 0", None),
        ("k7/2Q5/1K6/8/8/8/8/8 b - -", "go mate 3", "cp 0", Some("none black 3")),
        ("k7/2Q5/1K6/8/8/8/8/8 b - -", "go", "cp 0", None),
    ] {
        let answer = engine.go(&format!("position fen {position}; {go}"));
        assert!(answer.has(&format!("score {score} ")) && answer.best() == "(none)", "{answer:?}");
        assert!(verdict.is_none_or(|verdict| answer.verdict().ends_with(verdict)), "{answer:?}");
    }
}

#[test]
fn history_and_clock_cases_hold_in_one_session() {
    let mut engine = Engine::start();
    for [fen, moves, attacker, plies, value, _, note] in
        cases::rows(include_str!("../../../tests/cases/history.tsv"))
    {
        let moves = moves.trim_start_matches('-');
        let white_moves = fen.contains(" w ") == (moves.split_whitespace().count() % 2 == 0);
        let plies = plies.parse::<u32>().unwrap() + u32::from(white_moves == (attacker == "w"));
        let side = if attacker == "w" { "white" } else { "black" };
        let go = format!("go matein {} attacker {side}", plies / 2);
        let answer = engine.go(&format!("position fen {fen} moves {moves}; {go}"));
        assert!(answer.verdict().starts_with(if value == "1" { "win " } else { "none" }), "{note}");
    }
}

#[test]
fn verdicts_depend_on_neither_threads_nor_hash() {
    let mut engine = Engine::start();
    for (threads, hash) in [(1, 1), (2, 1), (3, 8), (16, 2)] {
        engine.send(&format!("setoption name Threads value {threads}"));
        engine.send(&format!("setoption name Hash value {hash}"));
        for (fen, go, verdict) in [
            (EVERGREEN, "matein 4", "win white 4"),
            ("8/8/8/8/8/2k5/8/Q3K3 b - - 0 1", "matein 4 attacker white", "none white 4"),
            ("k7/8/8/3K4/8/8/8/7R w - - 0 1", "matein 6", "win white 3"),
            (INITIAL, "mate 4", "none white 4"),
        ] {
            let answer = engine.go(&format!("position fen {fen}; go {go}")).replayed(fen);
            assert_eq!(answer.verdict(), verdict, "{threads} threads");
        }
    }
}

#[test]
fn castling_follows_the_chess960_option() {
    let mut engine = Engine::start();
    let position = "position fen 4rkr1/4p1p1/8/8/8/8/8/4K2R w K -; go matein 1 searchmoves";
    assert_eq!(engine.go(&format!("{position} e1g1")).best(), "e1g1");
    engine.send("setoption name UCI_Chess960 value true");
    let answer = engine.go(&format!("{position} e1h1"));
    assert_eq!((answer.verdict(), answer.best()), ("win white 1", "e1h1"));
    let position = "position fen 4rkr1/4p1p1/8/8/8/8/8/1K4R1 w K -; go matein 1 searchmoves b1g1";
    assert_eq!(engine.go(position).verdict(), "win white 1");
}

#[test]
fn perft_divides_and_sums() {
    let mut engine = Engine::start();
    for (go, moves, total) in [("0", 0, 1), ("1", 20, 20), ("5", 20, 4_865_609)] {
        engine.send(&format!("go perft {go}"));
        let lines = engine.until("Nodes searched");
        assert_eq!(lines.len(), moves + 2);
        assert_eq!(lines[moves + 1], format!("Nodes searched: {total}"));
    }
    engine.send("go perft 3 searchmoves e2e4");
    assert_eq!(engine.until("Nodes searched"), ["e2e4: 600", "", "Nodes searched: 600"]);
    assert_eq!(engine.ask("go perft 12"), [""; 0]);
    engine.send("stop");
    assert_eq!(engine.until("error"), ["info string error perft was cut short (stop)"]);
}
