//! `solve --keys` and `--tree`.

use fastrand::Rng;
use matein_core::board::Position;
use matein_tests::oracle::Oracle;
use matein_tests::random::composed;
use serde_json::{Value, json};

use crate::harness::{DOOMED, EVERGREEN, MORPHY, TWO_KEYS, run, search, solve, words};

/// Each first move with the attacker's distance after it, and the replies that hold.
fn first_moves(start: Position, left: u32) -> Vec<(String, Option<u32>, Vec<String>)> {
    let distance = |history: &[Position]| Oracle::new(history, start.side_to_move()).distance(left);
    let rate = |mv| {
        let next = start.play(mv).unwrap();
        let holds = |&reply: &_| distance(&[start, next, next.play(reply).unwrap()]).is_none();
        let holding = next.legal_moves().filter(holds).map(|reply| format!("{reply:?}"));
        (format!("{mv:?}"), distance(&[start, next]), holding.collect())
    };
    let mut moves: Vec<_> = start.legal_moves().map(rate).collect();
    moves.sort();
    moves
}

#[test]
fn keys_and_tries_are_those_of_the_plain_predicate() {
    let mut rng = Rng::with_seed(6);
    let material = ["QRnp", "RRBpp", "QPPrp", "RBNPb"];
    let starts = (0..1000).map(|round| composed(&mut rng, material[round % 4]));
    let starts: Vec<_> =
        starts.filter(|start| start.side_to_move().to_string() == "white").take(300).collect();
    let input: String = starts.iter().map(|start| format!("{start}\n")).collect();
    let answers = solve(&["--in", "2", "--keys", "--tree"], input).json();
    assert_eq!(answers.len(), starts.len());
    let (mut all_keys, mut all_tries) = (0, 0);
    for (&start, answer) in starts.iter().zip(answers) {
        let mut moves = first_moves(start, 1);
        let tries = moves.iter().filter(|(.., holding)| holding.len() == 1);
        let tries: Vec<_> = tries.map(|(mv, _, holding)| json!([mv, holding[0]])).collect();
        let shown = answer["tree"]["tries"].as_array().unwrap().iter();
        let shown: Vec<_> =
            shown.map(|own| json!([own["move"], own["refutation"]["move"]])).collect();
        assert_eq!(shown, tries, "{start}");

        moves.sort_by_key(|&(_, distance, _)| distance);
        let key = |(mv, distance, _): &(_, Option<u32>, _)| {
            Some(json!({ "move": mv, "distance": (*distance)? + 1 }))
        };
        let keys: Vec<_> = moves.iter().filter_map(key).collect();
        (all_keys, all_tries) = (all_keys + keys.len(), all_tries + tries.len());
        assert_eq!(answer["key_details"], Value::from(keys), "{start}");
    }
    assert!(all_keys > 100 && all_tries > 100, "{all_keys} keys, {all_tries} tries");
}

#[test]
fn multipv_shows_the_keys_with_their_distances() {
    let answer = solve(&["--in", "3", "--keys"], TWO_KEYS).json().remove(0);
    let key = |key: &Value| (format!("mate {}", key["distance"]), key["move"].to_string());
    let keys: Vec<_> = answer["key_details"].as_array().unwrap().iter().map(key).collect();
    let lines = search(TWO_KEYS, "setoption name MultiPV value 99; go matein 3").variations();
    let mates = lines.into_iter().filter(|line| line.score.starts_with("mate"));
    let mut mates: Vec<_> = mates.map(|line| (line.score, format!("{:?}", line.pv[0]))).collect();
    mates.sort();
    assert!(keys.len() > 2);
    assert_eq!(mates, keys);
}

#[test]
fn there_are_no_keys_without_a_win_or_without_the_move() {
    for (fen, moves) in [(MORPHY, "1"), (MORPHY, "0"), (DOOMED, "2")] {
        let answer = solve(&["--in", moves, "--attacker", "white", "--keys"], fen).json().remove(0);
        assert!(words(&answer["keys"]).is_empty(), "{answer}");
    }
}

#[test]
fn the_tree_reads_as_the_golden_file() {
    let problems = format!("{MORPHY} dm 2;\n{TWO_KEYS} dm 2;\n{EVERGREEN} dm 4;\n{DOOMED} dm -2;");
    let shown = run(&["solve", "-", "--keys", "--tree", "--hash", "4"], problems).stdout;
    // The main line is the search's choice among equals, and the diagram is tested elsewhere.
    let (shown, summary) = shown.split_once("Soundness: ").unwrap();
    assert_eq!(summary, "3 sound, 1 cooked, 0 short, 0 unsolvable.\n");
    let solutions =
        shown.split("\nKeys:").skip(1).map(|rest| rest.split("\nline ").next().unwrap());
    assert_eq!(solutions.collect::<String>(), include_str!("../golden/trees.txt"));
}

#[test]
fn a_limit_keeps_the_verdict_and_says_what_is_missing() {
    let fen = "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5Q2/PPPP1PPP/RNB1K1NR w KQkq - 4 4";
    let stopped = solve(&["--in", "30", "--keys", "--time", "0"], fen);
    assert_eq!((stopped.status, stopped.verdicts()), (3, vec!["win white 1".to_owned()]));
    let answer = stopped.json().remove(0);
    assert!(answer["unfinished"] == "time" && answer.get("keys").is_none(), "{answer}");
}
