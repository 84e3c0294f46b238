//! The infinite board, through UCI and the command line.

use matein_core::plane::Position;
use matein_tests::cases;

use crate::harness::*;

const FIGURE_1: &str = "w K20,4|Q2,2|R5,3|k6,4";
/// The rook holds out as many moves as it slides.
const OMEGA: &str = "b k0,0|r1,0|Q-1,3|R-1,-1|p1,2|p1,-1";
/// Mate in 1, far from every piece.
const FAR_KEY: &str = "w k0,0|B1,-2|Q-999999999998,999999999999|R1,1";

fn after(icn: &str, moves: &[String]) -> Position {
    let mut position: Position = icn.parse().unwrap();
    moves.iter().for_each(|text| position.play(text.parse().unwrap()).expect(text));
    position
}

fn go(icn: &str, commands: &str) -> Answer {
    let answer = Engine::start().go(&format!("position icn {icn}; {commands}"));
    for line in answer.variations() {
        assert!(after(icn, &line.pv).winner().is_some() || line.score.starts_with("cp"));
    }
    answer
}

#[test]
fn the_short_cases_hold_over_uci_and_in_a_file() {
    let mut engine = Engine::start();
    let (mut file, mut verdicts) = (String::new(), Vec::new());
    for [icn, attacker, n, least, ..] in
        cases::rows::<6>(include_str!("../../../tests/cases/plane.tsv"))
    {
        if attacker != "w" || n > "2" {
            continue;
        }
        let verdict =
            if least == "-" { format!("none white {n}") } else { format!("win white {least}") };
        let answer = engine.go(&format!("position icn {icn}; go matein {n} attacker white"));
        assert_eq!(answer.verdict(), verdict, "{icn}");
        let can_move = after(icn, &[]).notable_moves().next().is_some();
        assert_eq!(answer.best() != "(none)", can_move, "{icn}");
        if n == "2" {
            file += &format!("{icn}\n");
            verdicts.push(verdict);
        }
    }
    assert_eq!(solve(&["--in", "2", "--attacker", "white"], file).verdicts(), verdicts);
}

#[test]
fn every_go_works() {
    for limit in
        ["depth 3", "nodes 0", "movetime 10", "wtime 300", "infinite; stop", "mate 30; stop"]
    {
        assert!(go(FIGURE_1, &format!("go {limit}")).top().score.starts_with("cp"), "{limit}");
    }
    for form in ["go", "go mate 5", "go matein 5"] {
        assert_eq!(
            go(FAR_KEY, form).best(),
            "-999999999998,999999999999>-999999999998,-999999999998"
        );
    }
    assert_eq!(go(FIGURE_1, "go matein 2 searchmoves 2,2>2,-70000").best(), "2,2>2,-70000");
    assert!(go(FIGURE_1, "go matein 20 nodes 3000").verdict().ends_with(" nodes"));
    assert_eq!(go(FIGURE_1, "setoption name MultiPV value 99; go mate 1").scores().len(), 99);
}

#[test]
fn the_defender_finds_the_slide_that_holds() {
    for command in ["go matein 3 attacker white", "go mate 3", "go depth 6"] {
        let answer = go(OMEGA, command);
        let distance = answer.best().strip_prefix("1,0>").and_then(|to| to.strip_suffix(",0"));
        assert!(distance.expect(command).parse::<i64>().unwrap() >= 4, "{answer:#?}");
    }
    let lost = "b k0,0|K-2,0|R-1,-1|R1,6";
    for command in ["go mate 3", "go mate 30", "go"] {
        assert_eq!(go(lost, command).top().score, "mate -3");
    }
}

#[test]
fn a_search_cut_short_never_claims_a_mate_that_a_far_slide_avoids() {
    let mut engine = Engine::start();
    engine.send(&format!("position icn {OMEGA}"));
    for nodes in (0..30_000).step_by(100) {
        assert!(!engine.go(&format!("go nodes {nodes}")).has("score mate"), "{nodes} nodes");
    }
}

#[test]
fn moves_are_played_and_geometries_alternate() {
    let mut engine = Engine::start();
    for _ in 0..2 {
        let answer = engine.go(&format!("position icn {OMEGA} moves 1,0>2,0; go matein 3"));
        assert_eq!(answer.verdict(), "win white 2");
        let answer = engine.go(&format!("position fen {EVERGREEN}; go matein 4"));
        assert_eq!(answer.verdict(), "win white 4");
    }
    let answer = engine.go(&format!("position icn {OMEGA} moves 1,0>2,1; go matein 3"));
    assert!(answer.has("bad move 1 '1,0>2,1'") && answer.best() == "(none)");
}

#[test]
fn perft_counts_only_finite_trees() {
    let mut engine = Engine::start();
    engine.send("position icn w K0,0|N9,9|k50,50; go perft 2");
    assert_eq!(engine.until("Nodes searched").last().unwrap(), "Nodes searched: 128");
    engine.send(&format!("position icn {FIGURE_1}; go perft 1"));
    assert!(engine.until("error")[0].contains("slider"));
}

#[test]
fn the_diagram_folds_huge_gaps() {
    let expected = "w k0,0|B1,-2|Q-999999999998,999999999999|R1,1

  999999999999  Q  ~  .  .  .
                ~  ~  ~  ~  ~
             1  .  ~  .  .  R
             0  .  ~  .  k  .
            -1  .  ~  .  .  .
            -2  .  ~  .  .  B
                |        |  1
                |        0
                -999999999998

White to move. White mates in 1.
1. Q-999999999998,999999999999>-999999999998,-999999999998#
";
    assert_eq!(run(&["solve", FAR_KEY, "--in", "1", "--hash", "1"], "").stdout, expected);
}

#[test]
fn a_crowded_diagram_keeps_the_pieces_near_the_king() {
    let pawns: String = (1..=90_i64).map(|n| format!("|P{},{}", n << 40, -n << 30)).collect();
    let run = run(&["solve", &format!("w k0,0{pawns}"), "--in", "1", "--hash", "1"], "");
    let (diagram, omitted) =
        run.stdout.split_once('\n').unwrap().1.split_once("Not drawn:").unwrap();
    assert!(diagram.lines().all(|line| line.len() <= 120) && diagram.contains('k'), "{diagram}");
    assert_eq!(diagram.matches('P').count() + omitted.matches('P').count(), 90);
}

#[test]
fn the_moves_that_hold_come_as_ranges() {
    // The rook lasts as many moves as it goes squares away, and any other move is mated at once.
    let omega = "b k0,0|r1,0|Q-1,3|R-1,-1|p1,2|p1,-1";
    for moves in 2..=4 {
        let flags = ["--attacker", "white", "--keys", "--in", &moves.to_string()];
        let answer = crate::harness::solve(&flags, omega).json().remove(0);
        let first = format!("1,0>{},0", moves + 1);
        let expected = serde_json::json!([{ "move": first, "distance": moves, "step": [1, 0] }]);
        assert_eq!(answer["defences"], expected);
    }
}
