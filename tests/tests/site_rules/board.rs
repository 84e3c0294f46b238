//! Orthodox positions restated on the plane, against the solver of the 8×8 board.

use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs};

use fastrand::Rng;
use matein_core::board::{self, Cache, Frame, Game, Prover, Step};
use matein_core::{Color, Query, Reason, Slot, Verdict, plane};
use matein_tests::plane::{memory, position};
use matein_tests::random::any_material;

fn point(square: &[u8]) -> String {
    format!("{},{}", square[0] - b'a' + 1, square[1] - b'0')
}

/// The ICN of a FEN.
fn restated(fen: &str) -> String {
    let fields: Vec<_> = fen.split(' ').collect();
    let may = |flags: &str| fields[2].contains(|flag| flags.contains(flag));
    let mut pieces = Vec::new();
    for (y, row) in (1..=8).rev().zip(fields[0].split('/')) {
        let mut x = 1;
        for sign in row.chars() {
            let right = match (sign, x, y) {
                ('P', _, 2) | ('p', _, 7) => true,
                ('K', ..) => may("KQ"),
                ('k', ..) => may("kq"),
                ('R', 1, 1) => may("Q"),
                ('R', 8, 1) => may("K"),
                ('r', 1, 8) => may("q"),
                ('r', 8, 8) => may("k"),
                _ => false,
            };
            if sign.is_alphabetic() {
                pieces.push(format!("{sign}{x},{y}{}", if right { "+" } else { "" }));
            }
            x += sign.to_digit(10).unwrap_or(1);
        }
    }
    let passed = if fields[3] == "-" { String::new() } else { point(fields[3].as_bytes()) };
    format!("{} {passed} (8|1) 1,8,1,8 {}", fields[1], pieces.join("|"))
}

/// The ICN of a move in UCI form.
fn restated_move(uci: &str) -> plane::Move {
    let promotion = uci.get(4..5).map_or(String::new(), |letter| format!("={letter}"));
    let (from, to) = (point(uci.as_bytes()), point(&uci.as_bytes()[2..]));
    format!("{from}>{to}{promotion}").parse().expect(uci)
}

fn on_board(position: board::Position, query: Query, memory: &mut [Slot]) -> Verdict {
    let (game, mut cache) = (Game::new(position), Cache::new(&mut memory[..1 << 10]));
    let mut frames = vec![Frame::EMPTY; Frame::needed(query.moves)];
    let mut search = Prover::new(&mut cache, &game).search(query, &mut frames);
    while search.step(1 << 20) != Step::Done {}
    search.verdict(Reason::Stop)
}

/// Asserts equal moves, verdicts and keys, and returns the length of the mate.
fn compare(start: board::Position, query: Query, memory: &mut [Slot]) -> Option<u32> {
    let icn = restated(&start.to_string());
    let image = position(&icn);
    let moves: Vec<_> =
        start.legal_moves().map(|mv| (mv, restated_move(&mv.uci(false).to_string()))).collect();
    let texts = |moves: &mut dyn Iterator<Item = plane::Move>| {
        moves.map(|mv| mv.to_string()).collect::<BTreeSet<_>>()
    };
    assert_eq!(texts(&mut image.legal_moves()), texts(&mut moves.iter().map(|it| it.1)), "{icn}");

    let verdict = on_board(start, query, memory);
    let mut on_plane = |first: &[_]| plane::solve(&image, query, first, memory, &mut |_| None);
    assert_eq!(on_plane(&[]).verdict(), verdict, "{start} as {icn}");
    if verdict.mate().is_some() && start.side_to_move() == query.attacker {
        let rest = Query::least(query.attacker, query.moves - 1);
        let found: Vec<_> = moves.iter().map(|&(_, mv)| on_plane(&[mv]).verdict().mate()).collect();
        let mut keys = BTreeMap::new();
        let mut list = |key: plane::Key| {
            let mut mv = key.first;
            assert_eq!(keys.insert(mv.to_string(), key.distance), None, "{icn}");
            while mv.to != key.last.expect("the border ends each ray") {
                mv.to = plane::Square::new(mv.to.x + key.step.0, mv.to.y + key.step.1);
                assert_eq!(keys.insert(mv.to_string(), key.distance), None, "{icn}");
            }
        };
        plane::keys(&image, query, memory, &mut |_| None, &mut list).expect(&icn);
        assert_eq!(keys.len(), found.iter().flatten().count(), "{icn}");
        for ((mv, image), found) in moves.into_iter().zip(found) {
            assert_eq!(keys.get(&image.to_string()).copied(), found, "{image} in {icn}");
            let after = on_board(start.play(mv).expect("it is legal"), rest, memory).mate();
            assert_eq!(found, after.map(|moves| moves + 1), "{mv:?} in {start} as {icn}");
        }
    }
    verdict.mate()
}

#[test]
fn random_positions_have_the_same_verdicts_and_keys() {
    let (mut rng, mut memory) = (Rng::with_seed(1), memory(1024));
    let mut by_length = [0; 4];
    for round in 0..2_000 {
        let attacker = if rng.bool() { Color::White } else { Color::Black };
        let query = Query::least(attacker, if round % 8 == 0 { 3 } else { 2 });
        let mate = compare(any_material(&mut rng, 12), query, &mut memory);
        by_length[mate.unwrap_or(0) as usize] += 1;
    }
    assert!(by_length.iter().all(|&count| count >= 10), "{by_length:?}");
}

#[test]
#[ignore = "reads the file that SUITE names; .ci/suites runs it"]
fn a_suite_has_the_same_verdicts_and_keys() {
    let suite = fs::read_to_string(env::var("SUITE").expect("SUITE is set")).expect("it is a file");
    let (mut memory, mut problems) = (memory(1 << 16), 0);
    for line in suite.lines() {
        let (fen, stated) = line.split_once(" bm #").expect(line);
        let stated: i32 = stated.split(';').next().and_then(|it| it.parse().ok()).expect(line);
        if stated.abs() <= 4 {
            let (start, _) = board::Position::from_fen(fen).expect(line);
            let attacker = if stated > 0 { start.side_to_move() } else { !start.side_to_move() };
            let query = Query::least(attacker, stated.unsigned_abs());
            assert!(compare(start, query, &mut memory).is_some(), "{line}");
            problems += 1;
        }
    }
    println!("{problems} problems have the same verdicts and keys on the plane");
    assert!(problems > 0);
}
