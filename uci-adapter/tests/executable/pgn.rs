//! Games and problem collections in PGN.

use serde_json::json;

use crate::harness::*;

const SCHOLAR: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6";

fn problem(tags: &str, moves: &str) -> String {
    format!("{tags}[FEN \"{MORPHY}\"]\n\n{moves}\n\n")
}

#[test]
fn a_problem_is_solved_from_its_start_however_it_is_written() {
    let nested = format!("1. Ra6 {}{} bxa6 2. b7#", "(1. Ra2 ".repeat(9999), ")".repeat(9999));
    let games = [
        problem("[Event \"a \"b\" [c]\"]\n[SetUp \"1\"]\n", "1. Ra6 bxa6 2. b7# 1-0"),
        problem(
            "",
            "1.Ra6!$1 {a (\n[%clk 0:01] 1-0\n\n} 1...bxa6 (1...Bc7 {)} 2.Rxa7#) ; (\n2.b7#*",
        ),
        problem("% escaped\n", "1. ♖a6!! +− 1… b×a6 2. b7++ 1–0 {Morphy}\n{again}"),
        problem("", &nested),
        problem("[Event \"?\"]\n[Stipulation \"#2\"]\n", "*"),
        problem("[White \"Mate in two\"]\n", "1. Ra6 *"),
        problem("", "{#2} *"),
        format!("[Event \"x\"] [FEN \"{MORPHY}\"] 1. a1a6 b7a6 2. b6b7 * [FEN \"{MORPHY}\"]\n"),
        "{ White mates in 2 } *\n".to_owned(),
        "[FEN \"k1K5/ppb5/1P6/8/8/8/8/R7 b - - 0 1\"]\n1... Bb8 2. Ra6 bxa6 3. b7#\n".to_owned(),
    ];
    let run = solve(&[], format!("My collection\n\n{}", games.concat()));
    assert_eq!((run.verdicts(), run.status), (vec!["win white 2".into(); 10], 0), "{run:?}");
    let objects = run.json();
    assert!(objects.iter().all(|object| object["check"] == "confirmed"), "{run:?}");
    assert_eq!((&objects[0]["line"], &objects[0]["id"]), (&json!(3), &json!("a \"b\" [c]")));
}

#[test]
fn a_game_is_solved_where_it_ends_or_where_the_user_says() {
    let finished = format!("[White \"A\"]\n[Black \"B\"]\n\n{SCHOLAR} 4. Qxf7# 1-0\n");
    for (flags, game, verdict) in [
        ("--in 1", SCHOLAR, "win white 1"),
        ("", &finished, "win white 0"),
        ("--at -1", &finished, "win white 1"),
        ("--at 5", &finished, "none white 1"),
        ("--at start --in 2", &finished, "none white 2"),
        ("--at 8", &finished, "error"),
        ("--at -8", &finished, "error"),
        ("", &problem("[TimeControl \"60\"]\n", "1. Ra6 bxa6 2. b7#"), "win white 0"),
        ("", &problem("[Event \"Help mate in 2\"]\n", "*"), "none black 2"),
        ("", &format!("[FEN \"{DOOMED}\"] {{White mates in 2}} *"), "win white 2"),
    ] {
        let run = solve(&flags.split_whitespace().collect::<Vec<_>>(), game);
        assert_eq!(run.verdicts(), [verdict], "{flags} {game}");
    }
    assert_eq!(solve(&[], &finished).json()[0]["id"], "A - B");
}

#[test]
fn the_history_of_a_game_counts_for_repetition() {
    let round = "Ra6 Bc7 Ra1 Bb8 ";
    let games = [problem("", &format!("{round}*")), problem("", &format!("{round}{round}*"))];
    assert_eq!(solve(&["--in", "2"], games.concat()).verdicts(), ["win white 2", "none white 2"]);
}

#[test]
fn chess960_castles_by_its_own_rules() {
    let game = "[Variant \"Chess960\"]\n[FEN \"4k3/8/8/8/8/8/8/5KR1 w K - 0 1\"]\n1. O-O *";
    assert_eq!(solve(&["--in", "1"], game).json()[0]["position"], "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
}

#[test]
fn a_bad_game_is_named_and_the_next_is_read() {
    let good = problem("[Event \"good\"]\n", "1. Ra6 bxa6 2. b7# *");
    let endless = format!("[Event \"x\"]\n{}*\n", "Nf3 Nf6 Ng1 Ng8 ".repeat(5001));
    for (game, line, cause) in [
        (problem("", "1. Ra6\nKh1 2. b7 *"), 4, "bad move '1... Kh1'"),
        (problem("", "1. Rxa7+ -- *"), 3, "bad move '1... --'"),
        (problem("", "1. Ra6 {never ends"), 3, "has no '}'"),
        (problem("", "1. Ra6 (1. Ra2 *"), 1, "has no ')'"),
        (problem("", "1. Ra6 ) *"), 3, "ends no variation"),
        (problem("[Variant \"Atomic\"]\n", "1. Ra6 *"), 1, "'Atomic' is not supported"),
        (problem("[Stipulation \"hs#2\"]\n", "*"), 1, "'hs#2' is not supported"),
        ("[Event \"x\"]\n[FEN \"8/8 w - -\"]\n1. e4 *\n".to_owned(), 1, "2 ranks"),
        ("[Event \"x\"]\n[FEN \"kbK5/pp6\n1. e4 *\n".to_owned(), 2, "not a whole tag"),
        ("[SetUp \"1\"]\n1. e4 *\n".to_owned(), 1, "no FEN tag"),
        (endless, 2, "longer than 20000 plies"),
        (problem("", &"Ra6 ".repeat(300_000)), 3, "the line is longer"),
    ] {
        let run = solve(&["--in", "2"], format!("{game}{good}"));
        assert_eq!(run.verdicts(), ["error", "win white 2"], "{cause}: {run:?}");
        let error = &run.json()[0];
        assert!(
            error["line"] == line && error["error"].as_str().unwrap().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn formats_may_follow_each_other() {
    let game = problem("", "1. Ra6 bxa6 2. b7#");
    let table = format!("FEN,Mate in\n{BACK_RANK},1\n");
    let run = solve(&[], format!("{game}{DOOMED} dm -2;\n{table}{game}{BACK_RANK} #1\n1. e4 *"));
    let verdicts = ["2", "2", "1", "2", "1"].map(|moves| format!("win white {moves}"));
    assert_eq!(run.verdicts(), [&verdicts[..], &["error".into()]].concat());
}

#[test]
fn a_solution_written_as_pgn_reads_back() {
    let written = run(&["solve", MORPHY, "--in", "2", "--pgn", "--hash", "4"], "").stdout;
    assert_eq!(solve(&[], &written).json()[0]["check"], "confirmed", "{written}");
}
