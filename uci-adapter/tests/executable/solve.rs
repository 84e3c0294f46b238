//! `matein solve` and `matein bench`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::harness::*;

#[test]
fn people_get_a_diagram_words_and_san() {
    let run =
        run(&["solve", "k7/8/1K6/8/8/8/8/7R b - - 0 40", "--in", "3", "--attacker", "white"], "");
    let expected = "k7/8/1K6/8/8/8/8/7R b - - 0 40

  8  k  .  .  .  .  .  .  .
  7  .  .  .  .  .  .  .  .
  6  .  K  .  .  .  .  .  .
  5  .  .  .  .  .  .  .  .
  4  .  .  .  .  .  .  .  .
  3  .  .  .  .  .  .  .  .
  2  .  .  .  .  .  .  .  .
  1  .  .  .  .  .  .  .  R
     a  b  c  d  e  f  g  h

Black to move. White mates in 1.
40... Kb8 41. Rh8#
";
    assert_eq!((run.status, run.stdout.as_str(), run.stderr.as_str()), (0, expected, ""));
}

#[test]
fn programs_get_one_object_a_problem() {
    let run = solve(&[], format!("{BACK_RANK} bm #1; id \"a; b\";\nx/y\n{INITIAL} dm 2;"));
    let mut objects = run.json();
    assert!(objects[0].as_object_mut().unwrap().remove("nodes").unwrap().is_u64());
    let expected = json!({
        "line": 1, "id": "a; b", "position": BACK_RANK, "verdict": "win", "attacker": "white",
        "moves": 1, "pv": ["a1a8"], "stated": 1, "check": "confirmed",
    });
    assert_eq!(objects[0], expected);
    assert_eq!(objects[1], json!({"line": 2, "error": "bad FEN: the board has 2 ranks, not 8"}));
    assert_eq!(run.verdicts()[2], "none white 2");
    assert!(run.stderr.ends_with(
        "3 problems: 1 with mate, 1 without, 0 undecided, 1 unreadable.\n\
         Stated answers: 1 confirmed, 0 shorter, 1 refuted, 0 undecided.\n"
    ));
}

#[test]
fn stated_answers_are_checked() {
    for (fen, stated, flags, check, status) in [
        (MORPHY, "bm #2;", "", "confirmed", 0),
        (MORPHY, "dm 3;", "", "shorter", 1),
        (MORPHY, "bm #1;", "", "refuted", 1),
        (MORPHY, "bm #1;", "--in 2", "refuted", 1),
        (MORPHY, "bm #2;", "--in 5", "confirmed", 0),
        (MORPHY, "bm #2;", "--in 1", "undecided", 0),
        (MORPHY, "bm #2;", "--attacker black", "undecided", 0),
        (MORPHY, "bm #-2;", "--attacker white", "refuted", 1),
        (DOOMED, "bm #-2;", "", "confirmed", 0),
        (INITIAL, "bm #40;", "--time 0.01", "undecided", 3),
    ] {
        let run = solve(&flags.split_whitespace().collect::<Vec<_>>(), format!("{fen} {stated}"));
        assert_eq!(
            (&run.json()[0]["check"], run.status),
            (&json!(check), status),
            "{stated} {flags}"
        );
    }
}

#[test]
fn bad_input_outranks_a_contradiction_which_outranks_undecided() {
    let (open, wrong) = (format!("{INITIAL} bm #40;\n"), format!("{MORPHY} bm #1;\n"));
    let status = |input: String| solve(&["--time", "0.01"], input).status;
    assert_eq!(status(format!("{open}{MORPHY} bm #2;")), 3);
    assert_eq!(status(format!("{open}{wrong}{open}")), 1);
    assert_eq!(status(format!("{wrong}8/8\n{open}")), 2);
}

#[test]
fn bad_usage_names_its_cause() {
    for (arguments, cause) in [
        (&["solve", MORPHY, "--goal", "stalemate"][..], "give --in N"),
        (&["solve", "no/such/file.epd"], "cannot open 'no/such/file.epd'"),
        (&["solve", "my problems, 1,2.epd"], "cannot open"),
        (&["solve", "mate in two"], "neither a FEN nor an ICN"),
        (&["solve", "."], "is a directory"),
        (&["solve", "-"], "no problem in standard input"),
        (&["solve", "k7/8/8/8/8/8/8/9 w - -", "--in", "1"], "rank 1"),
        (&["solve", MORPHY, "--in", "two"], "'two'"),
        (&["solve", MORPHY, "--attacker", "red"], "white or black"),
        (&["solve", MORPHY, "--time", "nan"], "--time"),
        (&["solve", MORPHY, "--threads", "0"], "--threads"),
        (&["horizon", "--plies", "3", "8/8 w - -"], "2 ranks"),
    ] {
        let run = run(arguments, "");
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn batches_keep_their_order_on_several_threads() {
    let cases = [
        (format!("{INITIAL} dm 3;\n"), "none white 3"),
        (format!("{BACK_RANK} dm 1;\n"), "win white 1"),
        ("a/b\n".to_owned(), "error"),
        (format!("{DOOMED} dm -2;\n"), "win white 2"),
        ("w k0,0|K-1,3|R3,5|B0,1|Q-2,-1|p3,-4 dm 2;\n".to_owned(), "win white 2"),
    ];
    let mut rng = fastrand::Rng::with_seed(3);
    let picked = (0..700).map(|_| rng.choice(&cases).unwrap().clone());
    let (input, verdicts): (String, Vec<_>) = picked.unzip();
    let run = solve(&["--threads", "3"], input);
    assert_eq!(run.verdicts(), verdicts);
    assert!(run.json().iter().zip(1..).all(|(object, line)| object["line"] == line));
}

#[test]
fn one_problem_may_have_all_threads() {
    let run =
        run(&["solve", EVERGREEN, "--in", "5", "--json", "--threads", "3", "--hash", "4"], "");
    assert_eq!(run.verdicts(), ["win white 4"]);
    assert!(mates(EVERGREEN, &words(&run.json()[0]["pv"])));
}

#[test]
fn answers_stream_and_a_closed_pipe_ends_the_run_quietly() {
    let mut command =
        matein(&["solve", "-", "--json", "--in", "1", "--threads", "2", "--hash", "1"]);
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    writeln!(stdin, "{BACK_RANK}").unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.contains("a1a8"));
    while writeln!(stdin, "{BACK_RANK}").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn bench_counts_the_pinned_nodes_on_both_paths() {
    let (tuned, portable) = (run(&["bench"], ""), run(&["bench", "--portable"], ""));
    // The count signs the search: only a change that is meant to alter it may.
    assert_eq!((tuned.stdout.trim_end(), tuned.status), ("Nodes searched: 753705", 0));
    assert!(!tuned.stderr.contains("unknown"), "{tuned:?}");
    assert_eq!(tuned.stdout, portable.stdout);
}

#[test]
fn without_a_number_either_side_s_shortest_mate_is_found() {
    for (flags, fen, verdict) in [
        (&["--keys"][..], TWO_KEYS, "win white 2"),
        (&[], DOOMED, "win white 2"),
        (&["--attacker", "black"], TWO_KEYS, "none black 127"),
    ] {
        let run = solve(flags, fen);
        assert_eq!((run.verdicts(), run.status), (vec![verdict.to_owned()], 0), "{run:?}");
        assert!(run.json()[0]["keys"].as_array().is_none_or(|keys| keys.len() == 2));
    }
    assert_eq!(solve(&["--time", "0"], INITIAL).status, 3);
}
