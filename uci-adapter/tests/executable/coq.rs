//! What `--coq` writes, leaves out and refuses. `.ci/coq` has Coq check the files.

use std::fs;

use crate::harness::*;

const CLASSIC: &str = "k1K5/8/8/8/8/8/7P/6B1 w - -";

/// The run, and the file afterwards, which held `old`.
fn coq(arguments: &[&str], input: &str) -> (Run, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("found.v");
    fs::write(&path, "old").unwrap();
    let run = run(&[arguments, &["--hash", "16", "--coq", path.to_str().unwrap()]].concat(), input);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    (run, fs::read_to_string(path).unwrap())
}

#[test]
fn a_file_holds_the_rules_and_its_theorems() {
    let (run, file) = coq(&["retro", CLASSIC, "--plies", "2"], "");
    assert_eq!((run.status, &*run.stderr), (0, ""));
    assert!(file.contains("Must 2 problem 1 (fun m => m = Takes King a7 a8 Knight)."));
    assert!(file.contains("Definition legal ") && !file.contains("From Matein"));
    let (_, file) = coq(&["solve", MORPHY, "--in", "1"], "");
    assert!(file.contains("~ Forces White 1 problem."));
}

#[test]
fn findings_of_static_tests_are_left_out() {
    let (run, file) = coq(&["retro", "4k3/8/8/8/8/8/1P6/B3K3 w - -", "--deduce"], "");
    assert_eq!(run.status, 0);
    assert!(run.stderr.contains("left out of the Coq file: The position is illegal"), "{run:?}");
    assert!(file.contains("(* Left out: The position is illegal"));
    assert!(file.contains("Theorem last_moves") && !file.contains("Theorem illegal"));
}

#[test]
fn a_further_finding_that_is_too_large_is_left_out() {
    let knights = "r1bqkb1r/pppppppp/8/2N2N2/2n2n2/8/PPPPPPPP/R1BQKB1R w KQkq -";
    let (run, file) = coq(&["retro", knights, "--plies", "6"], "");
    assert!(run.status == 0 && run.stderr.contains("moved a knight (too large"), "{run:?}");
    assert!(file.contains("Theorem ply_3_forced") && !file.contains("Theorem ply_6_forced"));
}

#[test]
fn a_refusal_names_its_cause_and_keeps_the_old_file() {
    let (late, two) = (MORPHY.replace("0 1", "98 90"), format!("{MORPHY}\n{TWO_KEYS}"));
    let (repeated, queens) = ("1. Nf3 Nf6 2. Ng1 Ng8 *", "7k/8/4Q3/2Q5/5Q2/3Q4/6Q1/1K6 b - -");
    let cases: [(&[&str], &str, &str); 11] = [
        (&["retro", "R3k3/8/8/8/8/8/8/4K3 w - -"], "", "the side that waits"),
        (&["retro", queens, "--plies", "255"], "", " retractions, and the limit is 1000000"),
        (&["solve", &late, "--in", "2"], "", "the fifty-move rule could change"),
        (&["solve", "-", "--in", "1"], repeated, "repetition could change"),
        (&["solve", "w k0,0|K2,-1|R2,-3|R-3,4|R1,1", "--in", "4"], "", "the infinite board"),
        (&["solve", "8/8/8/8/8/8/p7/k4K1R w H -", "--in", "1"], "", "not of Chess960"),
        (&["retro", CLASSIC, "--chess960"], "", "not of Chess960"),
        (&["retro", "-"], &two, "--coq takes one problem"),
        (&["solve", "4k2r/8/5B1P/3R1KpP/8/8/8/8 #2"], "", "--coq needs one position"),
        (&["solve", MORPHY, "--in", "2", "--goal", "stalemate"], "", "stalemate"),
        (&["solve", "startpos", "--in", "6"], "", " moves, and the limit is 50000"),
    ];
    for (arguments, input, cause) in cases {
        let (run, file) = coq(arguments, input);
        assert!(run.status == 2 && run.stderr.contains(cause), "{arguments:?}: {run:?}");
        assert_eq!(file, "old");
    }
}

#[test]
fn draw_claims_that_cannot_matter_are_no_obstacle() {
    let (in_time, late) = (MORPHY.replace("0 1", "97 90"), MORPHY.replace("0 1", "98 90"));
    for arguments in [&[&*in_time][..], &[&late, "--no-draw-claims"]] {
        let (_, file) = coq(&[&["solve", "--in", "2"], arguments].concat(), "");
        assert!(file.contains("  Forces White 2 problem."), "{arguments:?}");
    }
}

#[test]
fn a_name_that_coqc_refuses_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my-proof.v");
    let run = run(&["retro", CLASSIC, "--coq", path.to_str().unwrap()], "");
    assert!(run.status == 0 && run.stderr.contains("coqc takes only a name like"), "{run:?}");
}
