//! Whatever can outgrow memory ends in `capacity`, in a process whose memory and stack are capped.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::thread;

use serde_json::Value;

const LOCKED: &str = "k7/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/K7 w - -";

/// The executable within 200 MB of address space, with 1 MiB of stack for each thread.
fn capped(arguments: &[&str]) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", r#"ulimit -v 200000 && ulimit -s 1024 && exec "$0" "$@""#]);
    command.arg(env!("CARGO_BIN_EXE_matein")).args(arguments).env("RUST_MIN_STACK", "1048576");
    command
}

/// The exit status, and the first object.
fn json(arguments: &[&str]) -> (Option<i32>, Value) {
    let output = capped(arguments).arg("--json").output().unwrap();
    let first = output.stdout.lines().next().unwrap_or_else(|| panic!("{output:?}")).unwrap();
    (output.status.code(), serde_json::from_str(&first).unwrap())
}

#[test]
fn a_tree_that_outgrows_the_hash_keeps_its_verdict_and_keys() {
    let problem = "8/8/8/8/8/2k5/8/K6R w - - dm 14;";
    let (status, answer) = json(&["solve", problem, "--tree", "--keys", "--hash", "16"]);
    assert_eq!((status, &answer["unfinished"]), (Some(3), &"capacity".into()), "{answer}");
    assert!(answer["check"] == "confirmed" && answer["keys"][0].is_string(), "{answer}");
}

#[test]
fn a_proof_of_hundreds_of_moves_fits_the_stack() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("deep.proof");
    let path = path.to_str().unwrap();
    let flags = ["--in", "220", "--no-draw-claims", "--hash", "16", "--proof", path];
    let (status, answer) = json(&[&["solve", LOCKED], &flags[..]].concat());
    assert_eq!((status, &answer["verdict"]), (Some(0), &"none".into()), "{answer}");
    assert!(capped(&["verify", path]).output().unwrap().status.success());
}

#[test]
fn a_proof_that_outgrows_the_hash_keeps_its_verdict() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large.proof");
    let flags = ["--in", "8", "--hash", "16", "--proof", path.to_str().unwrap()];
    let (status, answer) = json(&[&["solve", "startpos"], &flags[..]].concat());
    assert_eq!((status, &answer["unfinished"]), (Some(3), &"capacity".into()), "{answer}");
    assert!(answer["verdict"] == "none" && !path.exists());
}

#[test]
fn the_reference_run_obeys_its_memory_and_its_time() {
    for (flag, value, reason) in [("--hash", "2", "capacity"), ("--time", "0", "time")] {
        let (status, row) = json(&["horizon", "--plies", "30", "--reference", flag, value]);
        assert_eq!((status, &row["mate"], &row["reason"]), (Some(3), &Value::Null, &reason.into()));
    }
}

#[test]
fn a_flood_of_commands_ends_an_endless_search_and_none_is_lost() {
    let mut engine = capped(&[]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = engine.stdin.take().unwrap();
    let flood = move || {
        input.write_all(b"setoption name Hash value 4\ngo matein 40 infinite\n")?;
        let line = format!("position startpos{}\n", " ".repeat(8000));
        (0..3000).try_for_each(|_| input.write_all(line.as_bytes()))?;
        input.write_all(b"position fen 6k1/5ppp/8/8/8/8/8/R5K1 w - -\ngo matein 1\n")
    };
    let writer = thread::spawn(flood);
    let lines = BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap);
    let verdicts: Vec<_> = lines.filter(|line| line.contains("verdict")).collect();
    writer.join().unwrap().unwrap();
    assert!(engine.wait().unwrap().success());
    assert!(
        verdicts[0].ends_with("capacity") && verdicts[1].ends_with("win white 1"),
        "{verdicts:?}"
    );
}
