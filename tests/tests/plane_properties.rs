//! Seeded properties of the decision on the infinite board.

use fastrand::Rng;
use matein_core::Color::{Black, White};
use matein_core::plane::{MAX_PIECES, Move, Position, Square};
use matein_core::{Role, Verdict};
use matein_tests::cases;
use matein_tests::plane::random::{scatter, skirmish, sliders, spread};
use matein_tests::plane::{brute, check_play, mapped, memory, position, solve};

const MILLION: i64 = 1_000_000;
const TRILLION: i64 = MILLION * MILLION;

fn small(rng: &mut Rng) -> Position {
    let (attackers, defenders, radius) = (rng.usize(2..=6), rng.usize(0..=3), rng.i64(2..=5));
    skirmish(rng, attackers, defenders, radius)
}

/// The least number of moves, where the search must not give up.
fn decided(verdict: Verdict) -> Option<u32> {
    assert!(!matches!(verdict, Verdict::Unknown { .. }), "{verdict}");
    verdict.mate()
}

#[test]
fn brute_force_agrees_on_small_positions() {
    let (mut rng, mut memory) = (Rng::with_seed(1), memory(1024));
    let mut by_length = [0; 4];
    for round in 0..1_500 {
        let (position, moves) = (small(&mut rng), if round % 25 == 0 { 3 } else { 2 });
        let solution = solve(&position, White, moves, &mut memory);
        let exact = decided(solution.verdict());
        // A narrow window is quick but now and then wrong; then the wide one has to agree.
        let agrees = |margin| brute::least_mate(&position, White, moves, margin) == exact;
        assert!(agrees(2) || agrees(16), "{position} in {moves}: {}", solution.verdict());
        check_play(&position, &solution, &mut memory);
        by_length[exact.unwrap_or(0) as usize] += 1;
    }
    assert!(by_length.iter().all(|&count| count >= 5), "{by_length:?}");
}

#[test]
fn translation_mirror_and_colour_swap_keep_the_verdict() {
    let (mut rng, mut memory) = (Rng::with_seed(2), memory(1024));
    for round in 0..300 {
        let start = spread(&small(&mut rng), rng.u64(..), [40, TRILLION][round % 2]);
        let moves = if round % 5 == 0 { 3 } else { 2 };
        let expected = decided(solve(&start, White, moves, &mut memory).verdict());
        let mut far = || rng.i64(-9_000 * TRILLION..9_000 * TRILLION);
        let (right, up) = (far(), far());
        let mut images = vec![
            (mapped(&start, false, |x, y| (x + right, y + up)), White),
            (mapped(&start, false, |x, y| (-x, y)), White),
            (mapped(&start, true, |x, y| (x, -y)), Black),
        ];
        if start.pieces().all(|(_, piece)| piece.role != Role::Pawn) {
            images.push((mapped(&start, false, |x, y| (y, x)), White));
        }
        for (image, attacker) in images {
            let verdict = solve(&image, attacker, moves, &mut memory).verdict();
            assert_eq!(decided(verdict), expected, "{start} against {image}");
        }
    }
}

#[test]
fn work_does_not_depend_on_distance() {
    let mut rng = Rng::with_seed(3);
    for kib in [32, 4096] {
        let mut memory = memory(kib);
        for round in 0..100 {
            let (start, seed, moves) = (small(&mut rng), rng.u64(..), 2 + round % 2);
            let [near, far, farthest] = [MILLION, TRILLION, 10_000 * TRILLION].map(|gap| {
                let solution = solve(&spread(&start, seed, gap), White, moves, &mut memory);
                (decided(solution.verdict()), solution.nodes())
            });
            assert_eq!([near, near], [far, farthest], "{}", spread(&start, seed, MILLION));
        }
    }
}

#[test]
fn the_known_far_cases_take_the_same_nodes_at_either_scale() {
    let mut memory = memory(4096);
    let mut scaled = 0;
    for [icn, side, moves, ..] in cases::rows::<6>(include_str!("../cases/plane.tsv")) {
        let start = position(icn);
        let unit = |at: Square| at.x.abs().max(at.y.abs()) / (MILLION / 2);
        if !start.pieces().map(|(at, _)| unit(at)).max().is_some_and(|far| (1..99).contains(&far)) {
            continue;
        }
        let stretch = |at: i64| at + (at + MILLION / 2).div_euclid(MILLION) * (TRILLION - MILLION);
        let [near, far] =
            [mapped(&start, false, |x, y| (stretch(x), stretch(y))), start].map(|at| {
                let attacker = if side == "w" { White } else { Black };
                let solution = solve(&at, attacker, moves.parse().unwrap(), &mut memory);
                (solution.verdict(), solution.nodes())
            });
        assert_eq!(near, far, "{icn}");
        scaled += 1;
    }
    assert!(scaled >= 20, "only {scaled} cases were scaled");
}

#[test]
fn the_size_of_the_cache_changes_no_verdict() {
    let (mut rng, mut large, mut tiny) = (Rng::with_seed(4), memory(4096), memory(24));
    for _ in 0..100 {
        let position = spread(&small(&mut rng), rng.u64(..), 50);
        let expected = decided(solve(&position, White, 3, &mut large).verdict());
        assert_eq!(
            decided(solve(&position, White, 3, &mut tiny).verdict()),
            expected,
            "{position}"
        );
    }
}

#[test]
fn crowds_of_sliders_are_decided() {
    let (mut rng, mut memory) = (Rng::with_seed(5), memory(4096));
    for count in [30, 94, MAX_PIECES - 2] {
        for gap in [1_000, 10_000 * TRILLION] {
            let position = sliders(&mut rng, count, gap);
            let solution = solve(&position, White, 2, &mut memory);
            let mirrored = solve(&mapped(&position, true, |x, y| (-x, -y)), Black, 2, &mut memory);
            assert_eq!(decided(solution.verdict()), decided(mirrored.verdict()), "{position}");
            check_play(&position, &solution, &mut memory);
        }
    }
}

#[test]
fn brute_force_agrees_on_crowded_positions() {
    let (mut rng, mut memory) = (Rng::with_seed(6), memory(4096));
    let mut mates = 0;
    for round in 0..60 {
        let (count, radius) = [(20, 5), (40, 6), (95, 8)][round % 3];
        let mut start = skirmish(&mut rng, 1, 1, radius);
        while start.pieces().len() <= count {
            let mut more = start.clone();
            scatter(&mut rng, &mut more, "QRRBBNKPPqrbbnppp", 1, radius);
            if more.winner().is_none() {
                start = more;
            }
        }
        let exact = decided(solve(&start, White, 2, &mut memory).verdict());
        let agrees = |margin| brute::least_mate(&start, White, 2, margin) == exact;
        assert!(agrees(1) || agrees(16), "{start}");
        mates += usize::from(exact.is_some());
    }
    assert!((10..50).contains(&mates), "{mates} mates");
}

#[test]
fn legal_moves_lists_each_legal_move_once() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..100 {
        let start = skirmish(&mut rng, 4, 4, 3);
        let within = |mv: &Move| (mv.to.x - mv.from.x).abs().max((mv.to.y - mv.from.y).abs()) <= 9;
        let key = |mv: Move| (mv.from, mv.to);
        let mut listed: Vec<_> = start.legal_moves().take(999).filter(within).map(key).collect();
        let squares = || (-12..=12).flat_map(|x| (-12..=12).map(move |y| Square::new(x, y)));
        let all = start.pieces().flat_map(|(from, _)| squares().map(move |to| Move::new(from, to)));
        let mut legal: Vec<_> =
            all.filter(|mv| within(mv) && start.is_legal(*mv)).map(key).collect();
        listed.sort_unstable();
        legal.sort_unstable();
        assert_eq!(listed, legal, "{start}");
    }
}
