//! Soundness, and solutions for print.

use crate::harness::*;

fn printed(problem: &str, flags: &[&str]) -> String {
    run(&[&["solve", problem], flags].concat(), "").stdout
}

#[test]
fn each_problem_gets_its_soundness_and_unique_makes_it_the_status() {
    for (problem, soundness, status) in [
        (format!("{MORPHY} dm 2;"), "sound", 0),
        (format!("{TWO_KEYS} dm 2;"), "cooked", 1),
        (format!("{TWO_KEYS} dm 2; Duals(2);"), "sound", 0),
        (format!("{TWO_KEYS} dm 2; bm Kb6 Kc7;"), "sound", 0),
        (format!("{TWO_KEYS} dm 2; c0 \"two solutions\";"), "sound", 0),
        (format!("{BACK_RANK} dm 2;"), "short", 1),
        (format!("{MORPHY} within 1;"), "unsolvable", 1),
        (format!("{DOOMED} dm -2;"), "sound", 0),
        ("8/3K2Q1/q7/1k6/8/8/8/8 h#2".to_owned(), "sound", 0),
        ("k7/8/2K5/8/8/8/8/7R h#2".to_owned(), "cooked", 1),
    ] {
        let run = solve(&["--unique"], &problem);
        assert_eq!(
            (run.json()[0]["soundness"].as_str(), run.status),
            (Some(soundness), status),
            "{run:?}"
        );
        assert!(run.stderr.contains(&format!(" 1 {soundness}")), "{run:?}");
    }
    assert_eq!(solve(&["--keys"], format!("{TWO_KEYS} dm 2;")).status, 0);
}

#[test]
fn duals_are_those_of_the_brief_solution() {
    let problem = "8/8/8/8/8/1K6/7Q/k5b1 #2";
    let tree = printed(problem, &["--solution", "--brief", "--json"]);
    let duals = solve(&["--unique"], problem).json()[0]["duals"].as_u64().unwrap();
    let tree: serde_json::Value = serde_json::from_str(&tree).unwrap();
    let defences = tree["tree"]["keys"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|key| key["defences"].as_array());
    let doubled = defences.flatten().filter(|it| it["continuations"].as_array().unwrap().len() > 1);
    assert!(duals > 0 && duals == doubled.count() as u64, "{duals}");
}

#[test]
fn a_tree_can_be_cut_for_print() {
    let morphy = format!("{MORPHY} dm 2;");
    let alone = printed(&morphy, &["--solution"]);
    assert!(
        alone.contains("1... Bc7 2. Rxa7#")
            && !alone.contains("Tries")
            && !alone.contains("Set play")
    );
    assert!(
        printed(&morphy, &["--solution", "--brief"])
            .contains("1... Bc7, Bd6, Be5, Bf4, Bg3, Bh2 2. Rxa7#")
    );
    assert!(
        printed(&morphy, &["--solution", "--depth", "1"]).ends_with("Solution\n  1. Ra6! etc.\n")
    );
    let waiting =
        |flags: &[&str]| printed("k7/8/1K6/8/8/8/p7/N5R1 #3", flags).matches("1...").count();
    assert!(waiting(&["--solution", "--brief"]) < waiting(&["--solution"]));
    let knight = printed("6rk/6pp/8/6N1/8/8/8/n5K1 #1", &["--tree", "--knight", "S"]);
    let (_, body) = knight.split_once('\n').unwrap();
    assert!(
        body.contains("1. Sf7#!") && body.contains("1  s  .") && !body.contains('N'),
        "{knight}"
    );
}

#[test]
fn a_tree_that_meets_a_limit_keeps_what_is_finished() {
    use matein::{Color, Limits, Query, Question, Reason, Solver};
    let mut question = Question::new(Query::least(Color::White, 4));
    question.tree = true;
    let ask = |limits| {
        Solver::new(1)
            .unwrap()
            .solve(&EVERGREEN.parse().unwrap(), question.clone(), limits)
            .unwrap()
    };
    let whole = ask(Limits::default());
    let cut = ask(Limits::default().nodes(whole.nodes() - 1000));
    assert_eq!((cut.unfinished(), whole.unfinished()), (Some(Reason::Nodes), None));
    assert_eq!(
        format!("{:?}", cut.tree().unwrap().keys),
        format!("{:?}", whole.tree().unwrap().keys)
    );
}

#[test]
fn a_page_holds_every_problem_and_users_text_stays_text() {
    let input = format!(
        "{MORPHY} dm 2; id \"</h2><script>\"; author \"A & B\";\n8/8/<i> w\n{TWO_KEYS} dm 2;"
    );
    let page = run(&["solve", "-", "--html"], input).stdout;
    assert!(page.starts_with("<!DOCTYPE html>") && page.ends_with("</html>\n"), "{page}");
    assert_eq!((page.matches("<svg").count(), page.matches("<aside>").count()), (2, 2));
    assert!(page.contains("A &amp; B") && !page.contains("<script") && !page.contains("<i>"));
    assert!(page.contains("1 sound, 1 cooked"), "{page}");
}
