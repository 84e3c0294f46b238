//! Fairy pieces, obstacles and voids: known answers, the model, symmetries and notation.

use std::collections::HashSet;

use fastrand::Rng;
use matein_core::Color::{Black, White};
use matein_core::plane::{self, Move, Movement, Position, SetupError, Square};
use matein_core::{Goal, Piece, Query, Role, Slot, Verdict, board};
use matein_tests::cases;
use matein_tests::plane::goals::Oracle;
use matein_tests::plane::model::Game;
use matein_tests::plane::{brute, check_play, fairy, games, memory, position, random, solve};

/// `FAIRY_ROUNDS=100` makes the random tests that much longer.
fn scaled(rounds: usize) -> usize {
    rounds * std::env::var("FAIRY_ROUNDS").map_or(1, |factor| factor.parse().unwrap())
}

fn drawn(rng: &mut Rng, orthodox: impl Fn(&mut Rng) -> Game) -> Game {
    loop {
        let game = orthodox(rng);
        if let Some(game) = fairy::enchanted(rng, game) {
            return game;
        }
    }
}

fn closed(rng: &mut Rng) -> Game {
    drawn(rng, |rng| games::start(rng, true))
}

fn open(rng: &mut Rng) -> Game {
    drawn(rng, |rng| {
        let (attackers, defenders) = (rng.usize(2..=4), rng.usize(0..=2));
        Game::of(&random::skirmish(rng, attackers, defenders, 4))
    })
}

/// A game that White wins within two moves, or one that differs from such a game in one man.
fn near_a_mate(rng: &mut Rng, draw: fn(&mut Rng) -> Game, memory: &mut [Slot]) -> Game {
    loop {
        let mut game = draw(rng);
        if solve(&position(&game.to_string()), White, 2, memory).verdict().mate().is_none() {
            continue;
        }
        let (man, step) = (rng.usize(1..game.now.men.len()), (rng.i64(-1..=1), rng.i64(-1..=1)));
        let to = (game.now.men[man].at.0 + step.0, game.now.men[man].at.1 + step.1);
        if game.is_inside(to) && game.man(to).is_none() && game.now.en_passant.is_none() {
            game.now.men[man].at = to;
        }
        if !game.in_check(!game.now.turn) {
            return game;
        }
    }
}

/// Whether a rider is so steep that guards often outgrow their coefficients.
fn is_steep(game: &Game) -> bool {
    let text = game.to_string().replace(fairy::DEFINITIONS, "").to_uppercase();
    text.contains("XB") || text.contains("XC")
}

fn decided(verdict: Verdict, game: &Game) -> Option<u32> {
    assert!(!matches!(verdict, Verdict::Unknown { .. }), "{game}: {verdict}");
    verdict.mate()
}

#[test]
fn every_known_case_is_decided_with_best_play() {
    let mut memory = memory(4096);
    for [icn, moves, side, answer, ..] in cases::rows::<6>(include_str!("../cases/fairy.tsv")) {
        let (attacker, moves) = (if side == "w" { White } else { Black }, moves.parse().unwrap());
        let solution = solve(&position(icn), attacker, moves, &mut memory);
        let expected = match answer.parse() {
            Ok(moves) => Verdict::Win { attacker, moves },
            Err(_) => Verdict::None { attacker, moves },
        };
        assert_eq!(solution.verdict(), expected, "{icn}");
        check_play(&position(icn), &solution, &mut memory);
    }
}

#[test]
fn moves_are_those_of_the_model() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..scaled(1_000) {
        let (mut game, plies) = (closed(&mut rng), rng.usize(0..6));
        games::shuffle(&mut rng, &mut game, plies);
        let read = position(&game.to_string());
        let expected: HashSet<Move> =
            game.continuations(&game.window(0)).iter().map(|&(mv, _)| mv).collect();
        let listed: Vec<_> = read.legal_moves().collect();
        assert_eq!(listed.len(), expected.len(), "{game}");
        assert_eq!(listed.into_iter().collect::<HashSet<_>>(), expected, "{game}");
        assert_eq!(read.notable_moves().next().is_none(), expected.is_empty(), "{game}");
        assert_eq!(position(&read.to_string()).to_string(), read.to_string(), "{game}");
    }
}

#[test]
fn brute_force_agrees_within_a_border_and_on_the_open_plane() {
    let (mut rng, mut memory) = (Rng::with_seed(2), memory(1024));
    let mut by_length = [0; 3];
    for round in 0..scaled(150) {
        let game = near_a_mate(&mut rng, if round % 3 == 0 { open } else { closed }, &mut memory);
        let (start, moves) = (position(&game.to_string()), 2);
        let solution = solve(&start, White, moves, &mut memory);
        let exact = decided(solution.verdict(), &game);
        // A narrow window is quick but now and then wrong; then a wide one has to agree.
        let agrees = |margin| brute::least_mate_in(&game, White, moves, margin) == exact;
        assert!([4, 24, 120].into_iter().any(agrees), "{game}: {}", solution.verdict());
        if !start.is_drawn() {
            check_play(&start, &solution, &mut memory);
        }
        by_length[exact.unwrap_or(0) as usize] += 1;
    }
    assert!(by_length.iter().all(|&count| count >= 20), "{by_length:?}");
}

#[test]
fn stalemate_agrees_with_its_definition() {
    let (mut rng, mut memory, mut wins) = (Rng::with_seed(3), memory(1024), 0);
    for round in 0..scaled(200) {
        let game = closed(&mut rng);
        let moves = if round % 4 == 0 && !is_steep(&game) { 2 } else { 1 };
        let query = Query::least(White, moves).with_goal(Goal::Stalemate);
        let start = position(&game.to_string());
        let verdict = plane::solve(&start, query, &[], &mut memory, &mut |_| None).verdict();
        let oracle = Oracle { goal: Goal::Stalemate, window: game.window(0) };
        assert_eq!(decided(verdict, &game), oracle.distance(&game, moves), "{game}");
        wins += usize::from(verdict.mate().is_some());
    }
    assert!(wins > 8, "only {wins} wins");
}

#[test]
fn keys_are_the_moves_that_win_each_once() {
    let (mut rng, mut memory, mut found) = (Rng::with_seed(4), memory(1024), 0);
    let is_near = |mv: &Move| mv.to.x.abs().max(mv.to.y.abs()) <= 14;
    for round in 0..scaled(30) {
        let game = near_a_mate(&mut rng, if round % 2 == 0 { open } else { closed }, &mut memory);
        let (start, mut keys) = (position(&game.to_string()), Vec::new());
        if game.now.turn == Black || start.is_drawn() {
            continue;
        }
        let report = &mut |key: plane::Key| {
            let mut mv = key.first;
            while is_near(&mv) {
                keys.push((mv.to_string(), key.distance));
                if key.last == Some(mv.to) {
                    break;
                }
                mv.to = Square::new(mv.to.x + key.step.0, mv.to.y + key.step.1);
            }
        };
        plane::keys(&start, Query::least(White, 2), &mut memory, &mut |_| None, report).unwrap();
        let mut expected = Vec::new();
        for (mv, next) in game.continuations(&[-14..=14, -14..=14]) {
            let verdict = solve(&position(&next.to_string()), White, 1, &mut memory).verdict();
            let wins = verdict.mate().filter(|_| is_near(&mv));
            expected.extend(wins.map(|moves| (mv.to_string(), moves + 1)));
        }
        keys.sort_unstable();
        expected.sort_unstable();
        assert_eq!(keys, expected, "{game}");
        found += keys.len();
    }
    assert!(found > 30, "only {found} keys");
}

/// The game with some riders moved by `gap` times one of eight steps, which `seed` chooses.
fn spread(game: &Game, seed: u64, gap: i64) -> Game {
    let (mut rng, mut image) = (Rng::with_seed(seed), game.clone());
    let start = position(&game.to_string());
    for man in &mut image.now.men {
        let rays: Vec<_> = start.rays(man.piece.role).collect();
        if let Some((x, y)) = rng.choice(rays).filter(|_| rng.bool()) {
            man.at = (man.at.0 + gap * x, man.at.1 + gap * y);
        }
    }
    image
}

#[test]
fn the_symmetries_of_the_board_keep_the_verdict() {
    let (mut rng, mut memory) = (Rng::with_seed(5), memory(1024));
    for round in 0..scaled(40) {
        let game = near_a_mate(&mut rng, open, &mut memory);
        let game = spread(&game, rng.u64(..), [41, 1_000_000_000_000][round % 2]);
        let mut distance = |swap: bool, map: &dyn Fn(i64, i64) -> (i64, i64)| {
            let (mut image, side) =
                (game.clone(), |color: matein_core::Color| if swap { !color } else { color });
            image.now.turn = side(image.now.turn);
            for man in &mut image.now.men {
                (man.at, man.piece.color) = (map(man.at.0, man.at.1), side(man.piece.color));
            }
            let start = position(&image.to_string());
            decided(solve(&start, side(White), 2, &mut memory).verdict(), &image)
        };
        let expected = distance(false, &|x, y| (x, y));
        let (right, up) = (rng.i64(-(1 << 50)..1 << 50), rng.i64(-(1 << 50)..1 << 50));
        assert_eq!(distance(false, &|x, y| (right - x, up + y)), expected, "{game}");
        assert_eq!(distance(true, &|x, y| (x, -y)), expected, "{game}");
        if game.now.men.iter().all(|man| man.piece.role != Role::Pawn) {
            assert_eq!(distance(false, &|x, y| (y, x)), expected, "{game}");
        }
    }
}

/// A knightrider's lines cross others only in some residue classes, so the two gaps share theirs.
#[test]
fn work_does_not_depend_on_distance() {
    const PERIOD: i64 = 2 * 2 * 2 * 2 * 3 * 3 * 5 * 5;
    let (mut rng, mut memory, mut riders) = (Rng::with_seed(6), memory(1024), 0);
    while riders < scaled(60) {
        let (game, seed) = (open(&mut rng), rng.u64(..));
        if is_steep(&game) || game.now.men.iter().all(|man| man.piece.role != Role::Knightrider) {
            continue;
        }
        let [near, far] = [1_000_000, 1_000_000_000_000].map(|gap| {
            let game = spread(&game, seed, gap - gap % PERIOD);
            let solution = solve(&position(&game.to_string()), White, 2, &mut memory);
            (decided(solution.verdict(), &game), solution.nodes())
        });
        assert_eq!(near, far, "{}", spread(&game, seed, 1_000_000 - 1_000_000 % PERIOD));
        riders += 1;
    }
}

#[test]
fn the_practice_mates_are_read_but_for_huygens_and_two_kings() {
    let mut refused = Vec::new();
    for [material, icn] in cases::rows(include_str!("../cases/practice.tsv")) {
        match icn.parse::<Position>() {
            Ok(start) => assert_eq!(start.to_string(), icn),
            Err(_) => refused.push(material),
        }
    }
    assert_eq!(refused, ["2K1R-1k", "5HU-1k"]);
}

#[test]
fn what_stays_outside_is_refused_with_its_reason() {
    for (icn, words) in [
        ("w HU0,0|k5,5", "huygen is not supported: it moves by primes"),
        ("w RQ0,0|k5,5", "royal queen is not supported: the search needs a king"),
        ("w K0,0|RC2,2|k5,5", "white has more than one king: only the mate of a single one"),
        ("w royalcapture K0,0|k5,5", "royalcapture is not supported: only checkmate"),
        (r#"[Variant "5D Chess"] w K0,0|k5,5"#, "imitates four dimensions"),
        (r#"[Variant "CoaIP_HO"]"#, "huygen"),
        (r#"[Variant "Obstocean"]"#, "more than 128 pieces"),
        ("w XA0,0|k5,5", "the moves of the custom piece XA are not defined"),
        ("w (8;xb|1) P0,0|k5,5", "the moves of the custom piece XB are not defined"),
        (r#"[XA "ride 2,0"] w XA0,0|k5,5"#, "no common factor"),
        (r#"[XA "leap 7,0"] w XA0,0|k5,5"#, "at most 6"),
        (r#"[XA "hop 1,0"] w XA0,0|k5,5"#, "expected leaps and rides"),
        ("w Am0,0|k5,5", "all in one case"),
    ] {
        let error = icn.parse::<Position>().expect_err(icn).to_string();
        assert!(error.contains(words), "{icn}: {error}");
    }
}

#[test]
fn a_program_defines_its_own_pieces() {
    let mut start = position("w k0,0|vo-1,1|vo0,1|vo1,1|vo-1,0|vo1,0|vo-1,-1|vo0,-1|vo1,-1");
    let (square, piece) = (Square::new(8, 1), Piece { color: White, role: Role::CustomA });
    assert_eq!(start.put(square, piece), Err(SetupError::Undefined(Role::CustomA)));
    let rider = Movement::rider(2, 3).unwrap();
    assert_eq!(start.define(Role::Rook, rider), Err(SetupError::NotCustom(Role::Rook)));
    start.define(Role::CustomA, rider | Movement::leaper(5, 1).unwrap()).unwrap();
    start.put(square, piece).unwrap();
    assert_eq!(position(&start.to_string()), start);
    assert_eq!(solve(&start, White, 1, &mut memory(64)).verdict().mate(), Some(1));

    let on_board = board::Position::from_pieces(White, [("a1".parse().unwrap(), piece)]);
    assert_eq!(on_board.unwrap_err(), board::SetupError::Fairy(Role::CustomA));
}

#[test]
fn a_variant_starts_as_it_did_on_the_day_of_the_game() {
    let at = |date: &str, x| {
        let start = position(&format!(r#"[Variant "Knighted Chess"] {date}"#));
        start.piece_at(Square::new(x, 1)).map(|piece| piece.role)
    };
    assert_eq!(at("", 2), Some(Role::Knightrider));
    assert_eq!(at(r#"[UTCDate "2024.08.01"]"#, 2), Some(Role::Knightrider));
    assert_eq!(at(r#"[UTCDate "2024.07.31"] [UTCTime "23:59:59"]"#, 2), Some(Role::Knight));
}

/// `.ci/suites` runs this on the starts as the site writes them, with the name and the ICN of each.
#[test]
#[ignore = "needs a table of variants in $SUITE"]
fn the_variants_of_a_table_load_by_name_and_are_decided() {
    let table = std::fs::read_to_string(std::env::var("SUITE").unwrap()).unwrap();
    let (mut memory, mut decided) = (memory(4096), 0);
    for [code, icn] in cases::rows(&table) {
        let named = format!(r#"[Variant "{code}"] [UTCDate "2026.06.12"]"#).parse::<Position>();
        let Ok(listed) = icn.parse::<Position>() else {
            assert!(named.is_err(), "{code}");
            continue;
        };
        let parts = |start: &Position| {
            start.to_string().split([' ', '|']).map(str::to_owned).collect::<HashSet<_>>()
        };
        assert_eq!(parts(&named.expect(code)), parts(&listed), "{code}");
        let tags = &icn[..=icn.rfind(']').unwrap()];
        assert_eq!(parts(&position(tags)), parts(&listed), "{tags}");
        let verdict = solve(&listed, White, 2, &mut memory).verdict();
        decided += usize::from(!matches!(verdict, Verdict::Unknown { .. }));
    }
    assert!(decided >= 17, "only {decided} starts were decided");
}
