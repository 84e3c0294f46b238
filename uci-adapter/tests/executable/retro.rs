//! `matein retro`, `go retro`, and the warning of `solve`.

use matein_tests::cases::rows;
use serde_json::json;

use crate::harness::{Engine, MORPHY, run, solve, words};

const CLASSIC: &str = "k1K5/8/8/8/8/8/7P/6B1 w - -";
/// With all 32 pieces and only knights free, no search finds a forced ply or a game.
const KNIGHTS: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq -";
/// It has so many last moves that deep histories for all take more than the first slice of nodes.
const OPEN: &str = "r3k2r/8/2n2b2/3q4/8/8/8/1N2K1N1 w - -";

#[test]
fn every_column_of_the_table_is_printed() {
    let table = rows::<6>(include_str!("../../../tests/cases/retro.tsv"));
    let input: String = table.iter().map(|row| format!("{}\n", row[0])).collect();
    for plies in 1..=4 {
        let run = run(&["retro", "-", "--json", "--plies", &plies.to_string()], &input);
        let found: Vec<_> = run.json().iter().map(|o| words(&o["retractions"]).join(" ")).collect();
        let expected: Vec<_> = table.iter().map(|row| row[plies].trim_matches('-')).collect();
        assert_eq!(found, expected);
        assert_eq!(run.status, 0);
    }
}

#[test]
fn the_classic_is_explained() {
    let run = run(&["retro", "k1K5/8/8/8/8/8/7P/6B1 w", "--plies", "3"], "");
    assert_eq!((run.status, &*run.stderr), (0, ""));
    assert_eq!(run.stdout, include_str!("../golden/retro-classic.txt"));
}

#[test]
fn json_tells_what_must_have_been_played() {
    let object = &run(&["retro", CLASSIC, "--plies", "2", "--json"], "").json()[0];
    let last = json!({
        "side": "black", "could": ["a7a8xN"], "move": "a7a8",
        "piece": "king", "capture": true, "captured": "knight",
    });
    assert_eq!((&object["verdict"], &object["plies"][0]), (&json!("open"), &last));
    assert_eq!(object["plies"][1]["move"], "b6a8");
    let why = "in the position before it, White's bishop on g1 could not have given this check";
    assert_eq!(object["rejected"][0], json!({"retraction": "a7a8", "why": why}));
}

#[test]
fn only_a_game_makes_a_position_legal() {
    let input = format!("startpos moves e2e4 d7d5 e4d5\n{KNIGHTS}\n7k/8/8/8/8/8/PPP5/KB6 b - -\n");
    let verdicts = |flags: &[&str]| {
        let run = run(&[&["retro", "-", "--json", "--plies", "3"], flags].concat(), &input);
        assert_eq!(
            (run.status, words(&run.json()[0]["game"]).join(" ")),
            (0, "e2e4 d7d5 e4d5xP".into())
        );
        run.json().iter().map(|object| object["verdict"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(verdicts(&[]), ["legal", "open", "illegal"]);
    assert_eq!(verdicts(&["--deduce"]), ["legal", "illegal", "illegal"]);
}

#[test]
fn a_capture_without_a_victim_and_a_check_out_of_turn_are_illegal() {
    let input = "rnbqkbnr/pppp1ppp/5p2/8/8/8/1PPPPPPP/RNBQKBNR w\n4k3/8/8/8/8/8/8/4RK2 w\n\
                 4k3/8/8/8/8/8/8/4RK2\n4k3/8/8/8/8/8/8/4RK2 w - - moves f1f2\n";
    let objects = run(&["retro", "-", "--json", "--deduce"], input).json();
    let verdicts: Vec<_> = objects.iter().map(|object| object["verdict"].as_str()).collect();
    assert_eq!(verdicts, [Some("illegal"), Some("illegal"), Some("open"), None]);
    assert!(objects[0]["flaw"].as_str().unwrap().starts_with("Black's pawns need 1 capture"));
    let run = run(&["retro", "4k3/8/8/8/8/8/8/4RK2 w"], "");
    assert_eq!(run.status, 0);
    assert!(run.stdout.ends_with("Illegal: Black is in check but not to move.\n"), "{run:?}");
}

#[test]
fn a_proving_game_reads_back_from_pgn() {
    let fewer_rights = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b Kq -";
    for fen in [CLASSIC, fewer_rights] {
        let proof = run(&["retro", fen, "--prove", "--pgn"], "");
        assert!(proof.status == 0 && !proof.stdout.contains("[FEN"), "{proof:?}");
        let again = run(&["retro", "-", "--json"], &proof.stdout).json();
        assert!(again[0]["position"].as_str().unwrap().starts_with(fen), "{again:?}");
        let object = &run(&["retro", fen, "--prove", "--json"], "").json()[0];
        assert_eq!(
            (&object["verdict"], &object["pgn"]),
            (&json!("legal"), &json!(proof.stdout.trim()))
        );
    }
    let illegal = run(&["retro", KNIGHTS, "--prove", "--pgn"], "");
    assert!(illegal.stdout.is_empty() && illegal.stderr.contains("Illegal: "), "{illegal:?}");
}

#[test]
fn without_a_game_proving_is_undecided() {
    let corner_bishop = "4k3/8/8/8/8/8/1P6/B3K3 w - -";
    let shuffled = run(&["retro", corner_bishop, "--prove", "--chess960", "--json"], "");
    assert_eq!((shuffled.status, &shuffled.json()[0]["verdict"]), (3, &json!("open")));
    let hurried = run(&["retro", CLASSIC, "--prove", "--time", "0", "--json"], "");
    assert_eq!((hurried.status, &hurried.json()[0]["reason"]), (3, &json!("time")));
}

#[test]
fn solve_gains_from_the_deductions() {
    let run = solve(&["--in", "1"], "2bq2r1/r1ppp2p/2p2k1b/6R1/pPn1P1n1/N6N/P2P1PPP/R1B1KB2 w\n");
    assert!(run.stderr.contains("White provably may not castle queenside"), "{run:?}");
}

#[test]
fn a_game_that_starts_without_some_rights_says_so() {
    let start = |rights: &str| {
        let fen = format!("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b {rights} -");
        run(&["retro", &fen, "--json"], "").json()[0]["start"].clone()
    };
    assert_eq!(start("KQkq"), json!(null));
    assert_eq!(start("Kq"), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w Kq - 0 1");
}

#[test]
fn deductions_are_reported() {
    let input = "r3k3/p1p5/Q3K3/8/8/8/8/8 w\n6bk/5p1p/5P1P/5PpK/8/8/8/8 w\n7k/8/8/8/8/8/PPP5/KB6 w";
    let objects = run(&["retro", "-", "--json", "--plies", "2"], input).json();
    assert_eq!(objects[0]["castling"], json!({"a8": false}));
    assert_eq!(objects[1]["en_passant"], json!({"g6": true}));
    assert_eq!(objects[2]["to_move"], json!({"white": true, "black": false}));
    let text = run(&["retro", "-", "--plies", "2"], input).stdout;
    for sentence in ["on a8 is provably lost.", "g6 is provably allowed.", "White must be to move."]
    {
        assert!(text.contains(sentence), "{text}");
    }
}

#[test]
fn chess960_may_have_castled_from_elsewhere() {
    let castlings = |flags: &[&str]| {
        let fen = "4k3/8/8/8/8/8/8/2N2RK1 b - -";
        let all =
            words(&run(&[&["retro", fen, "--json"], flags].concat(), "").json()[0]["retractions"]);
        all.into_iter().filter(|text| text.ends_with("oo")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(castlings(&[]), "e1g1oo");
    assert_eq!(
        castlings(&["--chess960"]),
        "d1f1oo d1g1oo d1h1oo e1f1oo e1g1oo e1h1oo f1g1oo f1h1oo g1h1oo"
    );
}

#[test]
fn bad_input_is_named_and_the_rest_goes_on() {
    let run = run(&["retro", "-", "--json"], format!("8/8 w - -\nw k0,0|K2,2\n{CLASSIC}\n"));
    let objects = run.json();
    assert_eq!((run.status, &objects[0]["line"], objects.len()), (2, &json!(1), 3));
    assert!(run.stderr.contains("line 2: retrograde analysis needs a position on the 8×8 board"));
    assert_eq!(words(&objects[2]["retractions"]).len(), 5);
    for arguments in [
        ["retro", CLASSIC, "--plies=0"],
        ["retro", CLASSIC, "--plies=256"],
        ["retro", "-", "--json"],
    ] {
        assert_eq!(crate::harness::run(&arguments, "").status, 2, "{arguments:?}");
    }
}

#[test]
fn a_limit_leaves_last_moves_undecided() {
    let run = run(&["retro", OPEN, "--plies", "255", "--time", "0", "--json"], "");
    let object = &run.json()[0];
    assert_eq!(
        (run.status, &object["verdict"], &object["reason"]),
        (3, &json!("unknown"), &json!("time"))
    );
    assert!(!words(&object["undecided"]).is_empty());
}

#[test]
fn further_questions_end_by_themselves() {
    let run = run(&["retro", KNIGHTS, "--plies", "30"], "");
    assert_eq!(run.status, 0);
    assert!(run.stdout.contains(" to 30: Not settled"), "{}", run.stdout);
}

#[test]
fn go_retro_answers_and_obeys_limits() {
    let mut engine = Engine::start();
    let answer = engine
        .go(&format!("position fen {CLASSIC}; go retro 2"))
        .replayed(&format!("{CLASSIC} 0 1"));
    assert!(answer.0.contains(&"info string retractions a7a8xN".into()), "{answer:#?}");
    assert!(answer.has("White's bishop on g1 could not have given this check"));
    let answer = engine.go("position fen 4k3/8/8/3pP3/8/8/r3K3/8 w - d6; go retro 1");
    assert!(answer.0.contains(&"info string retractions".into()), "{answer:#?}");
    let answer = engine.go(&format!("position fen {OPEN}; go retro 255 nodes 100"));
    assert!(answer.has("info string undecided ") && answer.top().nodes == 100, "{answer:#?}");
    assert!(
        engine
            .go(&format!("position fen {KNIGHTS}; go retro 99 infinite; stop"))
            .has("retractions")
    );
    for bad in ["go retro 0", "go retro 256", "go retro", "position icn w k0,0|K2,2; go retro 1"] {
        assert!(engine.go(bad).has("info string error"), "{bad}");
    }
}

#[test]
fn solve_warns_of_an_illegal_position_and_solves_it_all_the_same() {
    let illegal = "6k1/5ppp/8/8/8/P7/PP6/1R4K1 w - -";
    let run = solve(&["--in", "2"], format!("{illegal}\n{MORPHY}\n4k3/8/8/8/8/8/1P6/B3K3 w - -\n"));
    assert_eq!((run.status, run.verdicts()[1].as_str()), (0, "win white 2"));
    let warnings: Vec<_> = run.stderr.lines().filter(|line| line.starts_with("warning")).collect();
    assert_eq!(warnings.len(), 2, "{run:?}");
    assert!(warnings[0].contains("line 1: no game reaches this position: White's pawns"));
    assert!(warnings[1].contains("line 3: no game reaches this position (Chess960 apart)"));
    assert_eq!(run.json()[0]["warnings"].as_array().map(Vec::len), Some(1));
}
