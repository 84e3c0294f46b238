//! `matein split`, `work` and `merge`.

use std::io::Write;

use crate::harness::*;

const GOLDEN_PROBLEMS: &str = include_str!("../golden/problems.epd");
const GOLDEN_JOBS: &str = include_str!("../golden/jobs-1.jsonl");
const GOLDEN_RESULTS: &str = include_str!("../golden/results-1.jsonl");

fn split(problems: &str, flags: &str) -> String {
    run(&format!("split - {flags}").split_whitespace().collect::<Vec<_>>(), problems).stdout
}

fn work(jobs: &str) -> String {
    run(&["work", "-", "--hash", "4"], jobs).stdout
}

fn merge(jobs: &str, results: &str) -> Run {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(jobs.as_bytes()).unwrap();
    run(&["merge", file.path().to_str().unwrap(), "-", "--json"], results)
}

fn without_line(text: &str, index: usize) -> String {
    let kept = text.split_inclusive('\n').enumerate().filter(|&(own, _)| own != index);
    kept.map(|(_, line)| line).collect()
}

#[test]
fn the_golden_files_are_still_written_and_read() {
    assert_eq!(split(GOLDEN_PROBLEMS, "--plies 1"), GOLDEN_JOBS);
    let verdicts = ["win white 2", "error", "none white 1", "win white 1"];
    assert_eq!(merge(GOLDEN_JOBS, GOLDEN_RESULTS).verdicts(), verdicts);
    // Nodes and lines may change with the search, but new results must agree with the old.
    let (old, new) = (GOLDEN_RESULTS, work(GOLDEN_JOBS));
    assert_eq!(merge(GOLDEN_JOBS, &format!("{new}{old}")).verdicts(), verdicts);
    let fields = |text: &str| -> Vec<_> {
        text.lines().map(|line| line.split_once(",\"pv\":[").unwrap().0.to_owned()).collect()
    };
    assert_eq!(fields(&new), fields(old));
}

#[test]
fn merged_verdicts_equal_those_of_solve_at_every_split() {
    let rows = matein_tests::cases::rows::<7>(include_str!("../../../tests/cases/history.tsv"));
    let short = rows.iter().filter(|row| row[2] == "w" && row[3].len() == 1 && row[3] <= "3");
    let histories = short.map(|row| format!("{} moves {}\n", row[0], row[1].trim_matches('-')));
    let problems = format!("{}{TWO_KEYS}\n{DOOMED}\n{BACK_RANK}\n", histories.collect::<String>());
    for n in ["1", "2"] {
        let expected = solve(&["--in", n, "--attacker", "white"], &problems).verdicts();
        assert!(!expected.contains(&"error".to_owned()));
        for plies in 0..=3 {
            let jobs = split(&problems, &format!("--in {n} --attacker white --plies {plies}"));
            let results: String = work(&jobs).split_inclusive('\n').rev().collect();
            assert_eq!(merge(&jobs, &results).verdicts(), expected, "{n} moves, {plies} plies");
        }
    }
}

#[test]
fn a_merged_mate_has_its_line_and_a_merged_defence_its_move() {
    let jobs = split(EVERGREEN, "--in 4 --plies 1");
    let merged = merge(&jobs, &work(&jobs));
    assert_eq!((merged.verdicts(), merged.status), (vec!["win white 4".into()], 0));
    assert!(mates(EVERGREEN, &words(&merged.json()[0]["pv"])));
    let jobs = split(DOOMED, "--in 1 --attacker white --plies 2");
    assert_eq!(words(&merge(&jobs, &work(&jobs)).json()[0]["pv"]), ["b8c8"]);
}

#[test]
fn one_defence_suffices_to_refute_but_never_to_win() {
    let jobs = split("startpos", "--in 3 --plies 3 --refute");
    assert!((400..700).contains(&jobs.lines().count()));
    assert_eq!(merge(&jobs, &work(&jobs)).verdicts(), ["none white 3"]);

    let jobs = split(DOOMED, "--in 2 --attacker white --plies 1");
    let jobs = without_line(&jobs, 0).replace("\"number\":2", "\"number\":1");
    let merged = merge(&jobs, &work(&jobs));
    assert_eq!((merged.verdicts(), merged.status), (vec!["unknown white 1".into()], 3));
    assert!(merged.stderr.contains("leave out moves"));
}

#[test]
fn any_missing_or_cut_result_makes_the_verdict_unknown() {
    let jobs = split(MORPHY, "--in 2 --plies 1");
    let results = work(&jobs);
    let cut = results[..results.len() - 9].to_owned();
    for results in (0..jobs.lines().count()).map(|index| without_line(&results, index)).chain([cut])
    {
        let merged = merge(&jobs, &results);
        assert_eq!((merged.verdicts(), merged.status), (vec!["unknown white null".into()], 3));
        assert!(merged.stderr.contains("no result for 1 of"), "{merged:?}");
    }
}

#[test]
fn a_job_out_of_time_fails_and_leaves_the_verdict_unknown() {
    let jobs = split("startpos", "--in 40 --plies 1");
    let worked = run(&["work", "-", "--hash", "1", "--time", "0"], &jobs);
    let merged = merge(&jobs, &worked.stdout);
    assert_eq!((worked.status, merged.status), (3, 3));
    assert_eq!(merged.json()[0]["reason"], "time");
}

#[test]
fn a_second_attempt_completes_an_undecided_job() {
    let jobs = split("startpos", "--in 5 --plies 0");
    let first = run(&["work", jobs.trim(), "--hash", "1", "--time", "0"], "");
    assert_eq!(first.status, 3);
    assert_eq!(merge(&jobs, &(work(&jobs) + &first.stdout)).verdicts(), ["none white 5"]);
}

#[test]
fn results_that_cannot_be_trusted_are_refused() {
    let jobs = split(MORPHY, "--in 2 --plies 1");
    let results = work(&jobs);
    let key = results.lines().find(|line| line.contains("\"mate\":2")).unwrap();
    let denial = key.replace("\"refuted\":1,\"mate\":2", "\"refuted\":2,\"mate\":null");
    for (extra, cause) in [
        (work(&split(MORPHY, "--in 1 --plies 1")), "from another list of jobs"),
        (denial, "contradicts an earlier one"),
        (key.replace("\"refuted\":1", "\"refuted\":2"), "both finds and excludes"),
        (key.replace("\"refuted\":1,\"mate\":2", "\"refuted\":0,\"mate\":1"), "not its mate in 1"),
        (key.replace("\"pv\":[\"a1a6\"", "\"pv\":[\"a1h8\""), "bad move 1"),
        (key.replace("\"matein_result\":1", "\"matein_result\":2"), "has version 2"),
        (jobs.clone(), "not a result"),
    ] {
        let merged = merge(&jobs, &format!("{results}{extra}"));
        assert!(merged.status == 2 && merged.stdout.is_empty(), "{cause}: {merged:?}");
        assert!(merged.stderr.contains(cause), "{cause}: {merged:?}");
    }
    let last = jobs.lines().count() - 1;
    for (jobs, cause) in
        [(without_line(&jobs, 3), "job 4 should"), (without_line(&jobs, last), "cut short")]
    {
        let merged = merge(&jobs, &results);
        assert!(merged.status == 2 && merged.stderr.contains(cause), "{merged:?}");
    }
}

#[test]
fn split_tells_the_warnings_that_a_job_does_not_keep() {
    let split = run(&["split", "-"], format!("FEN,dm\n{MORPHY},2,stray"));
    assert!(split.status == 0 && split.stderr.contains("line 2: the row has 3 cells"), "{split:?}");
}
