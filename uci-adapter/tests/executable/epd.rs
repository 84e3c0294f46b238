//! Answers written back as EPD.

use crate::harness::*;

fn written(flags: &[&str], input: &str) -> String {
    run(&[&["solve", "-", "--epd", "--hash", "4"], flags].concat(), input).stdout
}

#[test]
fn the_answer_replaces_what_it_outdates_and_nothing_else() {
    let input = format!(
        "{BACK_RANK} bm #3; c0 \"a; b\"; ce 40; pv Ra7; Duals(2); id x;\n8/8\n{INITIAL} bm e4; dm 1;"
    );
    let expected = "\
6k1/5ppp/8/8/8/8/8/R5K1 w - - bm Ra8#; ce 32766; dm 1; pv Ra8#; verdict \"win white 1\"; \
stated \"#3 shorter\"; id \"x\"; c0 \"a; b\"; c1 \"Duals(2)\";
# line 2: bad FEN: the board has 2 ranks, not 8
rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - within 1; verdict \"none white 1\"; \
stated \"#1 refuted\"; bm e4;
";
    assert_eq!(written(&[], &input), expected);
}

#[test]
fn what_is_not_valid_epd_moves_into_a_comment() {
    let ending = |operations: &str| {
        let output = written(&[], &format!("{BACK_RANK} dm 1; {operations}"));
        let ending = output.split_once("\"win white 1\"; ").unwrap().1;
        assert!(written(&[], &output).ends_with(ending), "{output}");
        ending.trim_end().to_owned()
    };
    assert_eq!(ending("O-O-O; acd 5; 00:00; ep;"), r#"acd 5; ep; c0 "O-O-O; 00:00";"#);
    assert_eq!(ending("c0 two words; frob it;"), r#"c0 "two words"; c1 "frob it";"#);
    let comments: String = (0..10).map(|digit| format!("c{digit} \"x\"; ")).collect();
    assert!(ending(&format!("{comments}O-O;")).ends_with(r#"c8 "x"; c9 "x; O-O";"#));
}

#[test]
fn what_is_written_reads_back_as_the_same_problems() {
    let input = [
        format!("{MORPHY} dm 2; id \"a; b\";"),
        format!("{DOOMED} bm #-2;"),
        format!("{} within 2;", MORPHY.replace("0 1", "98 100")),
        format!("{MORPHY} moves{}; within 2;", " a1a6 b8c7 a6a1 c7b8".repeat(2)),
        format!("{BACK_RANK} moves a1a8; within 0;"),
        "4k3/8/8/8/8/8/8/5KR1 w K - variant chess960; within 1;".to_owned(),
        "w k0,0|K-1,3|R3,5|B0,1|Q-2,-1|p3,-4 dm 2;".to_owned(),
    ]
    .join("\n");
    let output = written(&[], &input);
    let (before, after) = (solve(&[], &input), solve(&[], &output));
    assert_eq!((after.verdicts(), after.status), (before.verdicts(), 0), "{output}");
    for (before, after) in before.json().iter().zip(after.json()) {
        assert_eq!((&before["position"], &before["id"]), (&after["position"], &after["id"]));
    }
    assert_eq!(output.matches("history").count(), 1);

    let moved = solve(&[], output.replace("hmvc 8;", "hmvc 9;"));
    assert!(moved.stderr.contains("line 4: the history leads to"), "{moved:?}");
}

#[test]
fn a_statement_that_is_not_settled_is_kept() {
    let output = written(&["--time", "0"], &format!("{INITIAL} bm #40;"));
    assert!(output.contains(" dm 40; verdict \"unknown white "), "{output}");
    // Within the nodes that need no time, a longer mate by checks is found, and the stated one stays open.
    let problem = "rn3r2/pbppq1pk/1p2pb2/4N3/3PN3/3B4/PPP2PPP/R3K2R w KQ - dm 5;";
    let output = written(&["--in", "20", "--time", "0"], problem);
    assert!(output.contains("win-within") && output.contains(" KQ - dm 5; pv "), "{output}");
}

#[test]
fn a_key_is_kept_only_if_it_is_a_best_one() {
    let input = ["bm Kc7 Kb6; dm 2;", "bm Rh2; dm 2;", "bm Rh2; within 3;"]
        .map(|operations| format!("{TWO_KEYS} {operations}\n"));
    let output = written(&[], &input.concat());
    let lines: Vec<_> = output.lines().collect();
    assert!(lines[0].ends_with("bm Kc7 Kb6;") && lines[0].matches("bm ").count() == 1, "{output}");
    assert!(lines[1].ends_with("stated \"#2 by Rh2 refuted\";"), "{output}");
    assert!(lines[1..].iter().all(|line| line.contains(" bm K") && !line.contains("bm R")));
    assert_eq!(solve(&[], &output).status, 0, "{output}");
}

#[test]
fn no_opcode_stands_twice_and_dm_is_never_negative() {
    let doomed = format!("{} ce 5; ce 6; bm #-40;", INITIAL.replace(" w ", " b "));
    let output = written(&["--time", "0"], &doomed);
    assert!(output.contains(" ce -32687; ") && !output.contains("dm"), "{output}");
    assert_eq!(solve(&["--time", "0"], &output).json()[0]["stated"], -40);
    let mated = written(&[], &format!("{BACK_RANK} moves a1a8; ce -32767;"));
    for output in [output, mated] {
        assert_eq!(output.matches(" ce ").count(), 1, "{output}");
    }
}

#[test]
fn an_id_keeps_its_characters_but_cannot_steer_a_terminal() {
    let id = "a \"b\"; c\\ – “d”\\";
    let output = written(&[], &format!("id,FEN,dm\n\"{}\",{BACK_RANK},1", id.replace('"', "\"\"")));
    assert!(output.contains(r#"id "a \"b\"; c\\ – “d”\\";"#), "{output}");
    assert_eq!(solve(&[], &output).json()[0]["id"], id);

    let id = "a\u{1b}[0m\u{9b}\u{202e}b\u{2066}";
    let line = format!("{BACK_RANK} dm 1; id \"{id}\";");
    assert_eq!(solve(&[], &line).json()[0]["id"], id);
    for format in ["--epd", "--json", "--pgn", "--keys"] {
        let output = run(&["solve", "-", format, "--hash", "1"], &line).stdout;
        assert!(!output.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\u{2066}']), "{output}");
    }
}
