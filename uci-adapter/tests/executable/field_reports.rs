//! Faults that users have met in other programs. Each row of the table supplies its own input.

use matein_tests::cases;

use crate::harness::*;

/// The input of the row whose fault starts with `fault`.
fn input(fault: &str) -> &'static str {
    let rows = cases::rows::<3>(include_str!("../../../tests/cases/field-reports.tsv"));
    let [_, input, _] = rows.into_iter().find(|[own, ..]| own.starts_with(fault)).expect(fault);
    input
}

#[test]
fn threaded_go_mate_always_ends_on_the_mate() {
    let mut engine = Engine::start();
    engine.send("setoption name Threads value 4");
    for _ in 0..50 {
        let answer = engine.go(&format!("ucinewgame; {}", input("threaded go mate")));
        assert_eq!((answer.top().score.as_str(), answer.best()), ("mate 2", "d3b3"));
    }
}

#[test]
fn go_mate_is_understood() {
    let answer = Engine::start().go(input("go mate, which"));
    assert_eq!((answer.top().score.as_str(), answer.best()), ("mate 1", "a1a8"));
}

#[test]
fn go_mate_without_a_number_says_so() {
    let answer = Engine::start().go(input("go mate without"));
    assert_eq!(answer.0[0], "info string error a number is missing after 'mate'");
}

#[test]
fn every_mate_line_is_whole_under_multipv() {
    let answer = Engine::start().go(input("mate score arrives")).replayed(TWO_KEYS);
    assert_eq!(answer.scores(), ["mate 2", "mate 2"]);
    let mut keys: Vec<_> = answer.variations().into_iter().map(|line| line.pv[0].clone()).collect();
    keys.sort();
    assert_eq!(keys, ["c6b6", "c6c7"]);
}

#[test]
fn a_mated_root_has_no_move() {
    let answer = Engine::start().go(input("engine answers a1a1"));
    assert!(answer.has("score mate 0 ") && answer.best() == "(none)");
}

#[test]
fn go_infinite_waits_for_stop() {
    let (before, after) = input("go infinite and").split_once("; (wait); ").unwrap();
    let mut engine = Engine::start();
    engine.send(before);
    engine.until("score mate 1");
    assert!(!Answer(engine.ask("")).has("bestmove"));
    assert_eq!(engine.go(after).best(), "a1a8");
    assert_eq!(engine.finish(), [""; 0]);
}

#[test]
fn isready_is_answered_during_a_search() {
    let mut engine = Engine::start();
    engine.send(input("isready unanswered"));
    assert!(!Answer(engine.until("readyok")).has("bestmove"));
    // Reports may skip a depth.
    let mut depth = 0;
    while depth < 7 {
        let lines = engine.until("info depth ");
        depth = lines.last().unwrap().split(' ').nth(2).unwrap().parse().unwrap();
        assert!(!Answer(lines).has("bestmove"));
    }
}

#[test]
fn the_process_ends_with_its_input() {
    let mut engine = Engine::start();
    engine.send(input("Rust input thread").strip_suffix("; (close stdin)").unwrap());
    assert_eq!(engine.finish().last().unwrap(), "uciok");
}

#[test]
fn impossible_castling_flags_are_dropped_with_a_warning() {
    let answer = Engine::start().go(input("Scid passes"));
    assert!(answer.0[0].starts_with("info string warning") && answer.0[0].ends_with(" Kkq"));
    assert_eq!((answer.top().score.as_str(), answer.best()), ("mate 1", "a1a8"));

    let run = solve(&["--in", "1"], input("board editor"));
    assert!(run.stderr.contains("warning: line 1: dropped impossible castling"), "{run:?}");
    assert_eq!((run.status, words(&run.json()[0]["pv"])), (0, vec!["a1a8".into()]));
}

#[test]
fn a_missing_king_is_named() {
    let mut engine = Engine::start();
    engine.send(input("FEN lacking"));
    let error = "info string error bad FEN: the white king is missing";
    assert_eq!(engine.until("readyok"), [error, "readyok"]);
}

#[test]
fn nine_pawns_are_flagged_and_solved() {
    let run = solve(&["--in", "1"], input("more material"));
    assert!(run.stderr.contains("White has more than 8 pawns"), "{run:?}");
    assert_eq!((run.status, words(&run.json()[0]["pv"])), (0, vec!["a7a8".into()]));
}

#[test]
fn six_fields_in_an_epd_file_are_a_fen() {
    let fen = input("six-field FEN");
    assert_eq!(solve(&["--in", "1"], fen).json()[0]["position"], fen);
}

#[test]
fn pgn_may_start_with_a_byte_order_mark() {
    let pgn = input("PGN reader").replace("<BOM>", "\u{feff}").replace("<CRLF>", "\r\n");
    let objects = solve(&[], &pgn).json();
    assert_eq!((objects.len(), &objects[0]["position"]), (1, &BACK_RANK.into()));
    assert_eq!(objects[0]["check"], "confirmed");
    assert_eq!(solve(&["--at", "end"], &pgn).verdicts(), ["win white 0"]);
}

#[test]
fn a_puzzle_starts_after_its_first_move_and_may_have_two_keys() {
    let (fen, moves) = input("puzzle CSV")["FEN ".len()..].split_once(", Moves ").unwrap();
    let run = solve(&["--keys"], format!("PuzzleId,FEN,Moves\nx,{fen},{moves}\n"));
    assert_eq!((run.verdicts(), run.status), (vec!["win black 1".into()], 0));
    let mut keys = words(&run.json()[0]["keys"]);
    keys.sort();
    assert_eq!(keys, ["f3g2", "g3g2"]);
}

#[test]
fn every_mate_in_one_is_shown() {
    let fen = input("puzzle trainer");
    let lines = search(fen, "setoption name MultiPV value 9; go mate 1").variations();
    let mates = lines.iter().filter(|line| line.score == "mate 1");
    let mut keys: Vec<_> = mates.map(|line| &line.pv[0]).collect();
    keys.sort();
    assert_eq!(keys, ["c3b2", "c4a3", "c4d2"]);
}
