//! The ordinary files in `tests/inputs`. Their right results are model-labelled.

use crate::harness::*;

fn path(name: &str) -> String {
    format!("{}/tests/inputs/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// Each record's verdict and check, or `error`.
pub(crate) fn outcomes(run: &Run) -> String {
    let checked = run.verdicts().into_iter().zip(run.json()).map(|(verdict, object)| {
        object["check"].as_str().map_or(verdict.clone(), |check| format!("{verdict} {check}"))
    });
    checked.collect::<Vec<_>>().join(", ")
}

const IN_1: &str = "win white 1";
const IN_2: &str = "win white 2 confirmed";
const BLACK: &str = "win black 1 confirmed";

/// A file, its flags, its outcomes, the exit status, and a part of the output.
const FILES: [(&str, &str, &[&str], i32, &str); 24] = [
    ("tab-row-lost.tsv", "", &[IN_2, IN_2, IN_2], 0, r#"{"line":3,"position""#),
    ("tab-empty-first.tsv", "--in 1", &[IN_1, IN_1], 0, ""),
    ("side-col.csv", "", &[BLACK], 0, ""),
    ("black-words.epd", "", &[BLACK, BLACK, BLACK], 0, ""),
    ("stip-column.csv", "--in 2", &[IN_2, "win white 2 confirmed"], 0, r#""stipulation":"h#2""#),
    ("helpmate.pgn", "", &["win white 2 confirmed"], 0, r#""stipulation":"h#2""#),
    ("nosemi.epd", "--in 2", &["error"; 3], 2, "a second position"),
    ("wrong-solution.csv", "", &["win white 2 refuted"], 1, "it does not mate"),
    ("old-tags.icn", "--in 1", &[IN_1], 0, r#""id":"A - B""#),
    ("untagged.icn", "--in 1", &["none black 1"], 0, ""),
    ("null-main.pgn", "--in 1", &[IN_1], 0, "h5f7"),
    ("null-threat.pgn", "", &[IN_2], 0, ""),
    ("german.pgn", "--in 1", &["error"], 2, "German, with --language de"),
    ("german.pgn", "--in 1 --language de", &[IN_1], 0, "h5f7"),
    ("german-stip.pgn", "", &[IN_2], 0, "--language de"),
    ("glyph.pgn", "--in 1", &[IN_1], 0, "h5f7"),
    ("xlalg.pgn", "--in 1", &["none black 1"], 0, "RNBQ1RK1"),
    ("bracketcomment.pgn", "--in 1", &[IN_1], 0, ""),
    ("escaped-tag.pgn", "", &["win white 1 confirmed"], 0, r#""id":"a \"b\"] c""#),
    ("name-newline.csv", "", &[IN_2], 0, r#""id":"Loyd, Sam""#),
    ("pandas-float.csv", "--in 2", &["win white 1 confirmed", "win white 2"], 0, ""),
    ("three-lines.txt", "", &[IN_2, "win black 2 confirmed"], 0, r#""id":"A vs B, Town, 1901""#),
    ("attribution.pgn", "", &[IN_2], 0, ""),
    ("pieces.inp", "", &[IN_2], 0, r#""soundness":"cooked""#),
];

#[test]
fn each_file_gives_its_result_by_name_and_on_a_pipe() {
    for (name, flags, expected, status, part) in FILES {
        let (path, flags) = (path(name), Vec::from_iter(flags.split_whitespace()));
        let named = run(&[&["solve", &path, "--json", "--hash", "1"], &flags[..]].concat(), "");
        assert_eq!(
            (outcomes(&named), named.status),
            (expected.join(", "), status),
            "{name}: {named:?}"
        );
        assert!(named.stdout.contains(part), "{name}: {named:?}");
        assert_eq!(
            outcomes(&solve(&flags, std::fs::read(path).unwrap())),
            outcomes(&named),
            "{name}"
        );
    }
}

#[test]
fn pgn_keeps_the_tags_of_its_input() {
    let written = run(&["solve", &path("attribution.pgn"), "--pgn", "--hash", "1"], "").stdout;
    let input = std::fs::read_to_string(path("attribution.pgn")).unwrap();
    for tag in input.lines().filter(|line| line.starts_with('[')) {
        assert_eq!(written.matches(tag).count(), 1, "{tag} in {written}");
    }
    assert_eq!(outcomes(&solve(&[], &written)), IN_2);
}

#[test]
fn a_record_reads_back_from_its_line() {
    use matein::read::{Options, Problem, Source};
    let essence = |problem: &Problem| {
        let solution = problem.solution.as_ref().map(|it| (it.moves.clone(), it.fault.is_some()));
        let keys = Vec::from_iter(problem.keys.iter().map(|key| key.mv));
        let asked = (problem.stated, problem.query(None, None).ok(), problem.unstated);
        (problem.game.to_string(), asked, keys, solution, problem.id.clone())
    };
    let mut count = 0;
    for (name, ..) in FILES {
        let records = Source::File(path(name).into()).problems(Options::default()).unwrap();
        for problem in records.filter_map(|record| record.unwrap().problem.ok()) {
            let line = problem.to_line();
            assert_eq!(essence(&line.parse().expect(&line)), essence(&problem), "{line}");
            count += 1;
        }
    }
    assert_eq!(count, 29);
}
