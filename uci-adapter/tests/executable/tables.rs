//! Puzzle tables, as Lichess publishes them and as spreadsheets save them.

use crate::harness::*;

const HEADER: &str = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl";
/// A mate in 2, a mate in 1 for Black, and a puzzle without a mate.
const ROWS: &str = "\
00001,k1K5/ppb5/1P6/8/8/8/8/R7 b - - 0 1,c7b8 a1a6 b7a6 b6b7,1500,75,90,10,mate mateIn2,url
#NAME?,r5k1/8/8/8/8/8/5PPP/6K1 w - - 0 1,g1h1 a8a1,600,75,90,10,mateIn1,url
00003,r3k3/8/8/1N6/8/8/8/4K3 b - - 0 1,e8e7 b5c7,900,75,90,10,fork,url
";

fn answers(text: &str) -> Vec<String> {
    let run = solve(&[], text);
    let fields = |object: &serde_json::Value| {
        ["id", "verdict", "attacker", "moves", "check"]
            .map(|name| object[name].to_string())
            .join(" ")
    };
    run.json().iter().map(|object| fields(object).replace('"', "")).collect()
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let table = format!("{HEADER}\n{ROWS}");
    let each_line = |change: fn(&str) -> String| table.lines().map(change).collect::<String>();
    for variant in [
        table.clone(),
        ROWS.to_owned(),
        format!("sep=;\n{}", table.replace(',', ";")),
        table.replace(',', "\t"),
        table.replace(',', " , "),
        table.replace("PuzzleId,FEN", "puzzle_id,Fen"),
        table.replace("url\n", "\"two\n\nlines, \"\"quoted\"\"\"\n"),
        format!("Puzzles,,\n\"Saved 01/02/2024, 1,000 rows\",,\n,,\n{HEADER}\n,,\n{table}"),
        each_line(|line| format!("\"{}\"\r\n", line.replace(',', "\",\""))),
        format!("```csv\n{table}```\n"),
        each_line(|line| format!("| {} |\n|:--|--|\n", line.replace(',', " | "))),
        each_line(|line| format!("\"{line}\"\n")),
        each_line(|line| format!(";{};;\n", line.replace(',', ";"))),
        each_line(|line| line.rsplit(',').collect::<Vec<_>>().join(",") + "\n"),
    ] {
        let expected = [
            "00001 win white 2 confirmed",
            "#NAME? win black 1 confirmed",
            "00003 none white 1 null",
        ];
        assert_eq!(answers(&variant), expected, "{variant}");
    }
}

#[test]
fn other_tables_state_their_mates_in_their_own_ways() {
    for table in [
        format!("Name,FEN,Mate in\nx,{MORPHY},2"),
        format!("Stipulation;Position;Id\n#2;{MORPHY};x"),
        format!("id,fen,moves\nx,{MORPHY},2"),
        format!("id,fen,moves\nx,{MORPHY},1. Ra6! bxa6 2. b7#"),
        format!("id,EPD\nx,\"{MORPHY} c0 \"\"a, b\"\"; bm #2;\""),
        "id,FEN,Moves\nx,k1K5/ppb5/1P6/8/8/8/8/R7 b - -,c7b8 a1a6 b7a6 b6b7".to_owned(),
        "id,ICN,dm\nx,\"w k0,0|K-1,3|R3,5|B0,1|Q-2,-1|p3,-4\",2".to_owned(),
    ] {
        assert_eq!(answers(&table), ["x win white 2 confirmed"], "{table}");
    }
}

#[test]
fn a_wrong_theme_is_contradicted() {
    let run = solve(&[], ROWS.replace("mateIn2", "mateIn3"));
    assert_eq!((run.status, &run.json()[0]["check"]), (1, &"shorter".into()));
}

#[test]
fn a_bad_row_is_named_and_the_rest_go_on() {
    for (row, cause) in [
        (format!("x,{MORPHY},a1b2 b8c7"), "bad move '1. a1b2'"),
        (format!("x,{MORPHY}"), "no moves"),
        (format!("x,\"{MORPHY},a1a6"), "never closed"),
        (format!("x,y,{MORPHY},a1a6"), "'y' is neither"),
        ("x,,a1a6".to_owned(), "no position"),
        ("x,8/8 w - -,a1a6".to_owned(), "2 ranks"),
    ] {
        let objects = solve(&[], format!("{HEADER}\n{row}\n{ROWS}")).json();
        assert_eq!((objects.len(), &objects[0]["line"]), (4, &2.into()), "{row}");
        assert!(objects[0]["error"].as_str().unwrap().contains(cause), "{}", objects[0]);
        assert!(objects[1..].iter().all(|object| object["error"].is_null()), "{row}");
    }
}

#[test]
fn a_number_under_turn_is_no_side() {
    let run = solve(&[], format!("FEN,Turn,dm\n{MORPHY},23,2\nkbK5/pp6/1P6/8/8/8/8/R7,0,2"));
    assert_eq!((run.status, run.verdicts()), (0, vec!["win white 2".to_owned(); 2]));
    assert_eq!(run.stderr.matches("warning").count(), 1, "{run:?}");
    assert!(run.stderr.contains("line 3: the turn '0' names no side to move"), "{run:?}");
}
