//! The 8×8 prover against the plain predicate, and against itself under other settings.

use fastrand::Rng;
use matein_core::board::{Cache, Frame, Game, Move, Position, Prover, Search, Step};
use matein_core::{Color, Query, Reason, Slot, Verdict};
use matein_tests::cases::rows;
use matein_tests::oracle::Oracle;
use matein_tests::random::{any_material, composed, position, shuffling_game};

#[derive(Debug, PartialEq)]
struct Answer {
    verdict: Verdict,
    line: Vec<Move>,
    nodes: u64,
}

fn finish(mut search: Search<'_>, budget: u64) -> Answer {
    while search.step(budget) != Step::Done {}
    let verdict = search.verdict(Reason::Stop);
    Answer { verdict, line: search.line().collect(), nodes: search.nodes() }
}

/// Solves with a new cache and, if `scratch` is not 0, with the finder.
fn solve(game: &Game, query: Query, slots: usize, scratch: usize) -> Answer {
    let (mut slots, mut scratch) = (vec![Slot::EMPTY; slots], vec![Slot::EMPTY; scratch]);
    let (mut cache, mut frames) = (Cache::new(&mut slots), frames(query.moves));
    finish(Prover::new(&mut cache, game).search(query, &mut frames).finder(&mut scratch), 1 << 20)
}

fn frames(moves: u32) -> Vec<Frame> {
    vec![Frame::EMPTY; Frame::needed(moves)]
}

fn least(query: Query, distance: Option<u32>) -> Verdict {
    let Query { attacker, moves, .. } = query;
    distance.map_or(Verdict::None { attacker, moves }, |moves| Verdict::Win { attacker, moves })
}

fn side(rng: &mut Rng) -> Color {
    if rng.bool() { Color::White } else { Color::Black }
}

#[test]
fn history_cases() {
    for [fen, moves, attacker, plies, value, value_alone, note] in
        rows(include_str!("../cases/history.tsv"))
    {
        let (mut game, mut history) = (Game::new(position(fen)), vec![position(fen)]);
        for text in moves.split(' ').filter(|&text| text != "-") {
            game.play(game.position().parse_uci(text).unwrap()).unwrap();
            history.push(*game.position());
        }
        let attacker = if attacker == "w" { Color::White } else { Color::Black };
        let attacking = game.position().side_to_move() == attacker;
        let query =
            Query::least(attacker, (plies.parse::<u32>().unwrap() + u32::from(attacking)) / 2);
        let alone = position(game.position().to_string().rsplitn(3, ' ').last().unwrap());
        for (slots, scratch) in [(64, 0), (1 << 14, 0), (1 << 14, 1 << 14)] {
            let answer = solve(&game, query, slots, scratch);
            assert_eq!(answer.verdict.mate().is_some(), value == "1", "{note}");
            assert_eq!(answer.verdict, least(query, answer.verdict.mate()), "{note}");
            if let Some(moves) = answer.verdict.mate() {
                Oracle::new(&history, attacker).assert_mating_line(&answer.line, moves);
            }
            let answer = solve(&Game::new(alone), query, slots, scratch);
            assert_eq!(answer.verdict.mate().is_some(), value_alone == "1", "{note}");
        }
    }
}

/// One cache of each size serves all games in turn, so stale entries would show.
#[test]
fn the_plain_predicate_agrees_whatever_the_cache() {
    let mut rng = Rng::with_seed(4);
    let mut memories = [0, 3, 9, 200, 1 << 14].map(|slots| vec![Slot::EMPTY; slots]);
    let mut caches = memories.each_mut().map(|slots| Cache::new(slots));
    let (mut wins, mut changed_by_history) = (0, 0);
    for round in 0..900 {
        let (start, moves) = match round % 6 {
            0 => (any_material(&mut rng, 8), 2),
            1 => (composed(&mut rng, "RPp"), 3),
            2 => (composed(&mut rng, "R"), 3),
            _ => (composed(&mut rng, "QR"), 2),
        };
        let (game, history) = shuffling_game(&mut rng, &start);
        let attacker = if round % 6 == 0 { side(&mut rng) } else { Color::White };
        let (query, now) = (Query::least(attacker, moves), *game.position());
        let mut oracle = Oracle::new(&history, attacker);
        let distance = oracle.distance(moves);
        let alone = Game::new(position(now.to_string().rsplitn(3, ' ').last().unwrap()));
        for cache in &mut caches {
            let other = finish(Prover::new(cache, &alone).search(query, &mut frames(moves)), 1000);
            let answer = finish(Prover::new(cache, &game).search(query, &mut frames(moves)), 1000);
            assert_eq!(answer.verdict, least(query, distance), "{history:?}");
            changed_by_history += u32::from(other.verdict != answer.verdict);
            if let Some(distance) = distance {
                oracle.assert_mating_line(&answer.line, distance);
                wins += 1;
            } else if let [holding] = answer.line[..] {
                let next = [&history[..], &[now.play(holding).unwrap()]].concat();
                let claims = next[history.len()].halfmove_clock() >= 100
                    || next.iter().filter(|p| p.key() == next[history.len()].key()).count() >= 3;
                assert!(
                    claims || Oracle::new(&next, attacker).distance(moves).is_none(),
                    "{next:?}"
                );
            }
        }
    }
    assert!(wins > 500 && changed_by_history > 100, "{wins} wins, {changed_by_history} changed");
}

#[test]
fn deep_verdicts_depend_on_neither_finder_nor_memory() {
    let (mut rng, mut deep_wins, mut not_least) = (Rng::with_seed(5), 0, 0);
    for round in 0..150 {
        let start = composed(&mut rng, ["Q", "RRp", "QNbp", "RBPpp", "BBNp"][round % 5]);
        let (game, history) = shuffling_game(&mut rng, &start);
        let (query, mut oracle) =
            (Query::least(Color::White, 5), Oracle::new(&history, Color::White));
        let expected = solve(&game, query, 1 << 16, 0).verdict;
        deep_wins += u32::from(expected.mate() > Some(3));
        for (slots, scratch) in [(1 << 16, 1 << 14), (2000, 512)] {
            for query in [query, Query::any(Color::White, 5)] {
                let Answer { verdict, line, .. } = solve(&game, query, slots, scratch);
                if let Verdict::WinWithin { moves, .. } = verdict {
                    assert!(!query.least && (expected.mate().unwrap()..=5).contains(&moves));
                    not_least += 1;
                } else {
                    assert_eq!(verdict, expected, "{history:?}");
                }
                verdict.mate().inspect(|&moves| oracle.assert_mating_line(&line, moves));
            }
        }
    }
    assert!(deep_wins > 15 && not_least > 10, "{deep_wins} deep wins, {not_least} not least");
}

#[test]
fn loose_lines_are_whole_and_offer_no_claim() {
    let (mut rng, mut wins) = (Rng::with_seed(6), 0);
    for round in 0..60 {
        let start = composed(&mut rng, ["QQ", "QRp", "QRBnp"][round % 3]);
        let (game, history) = shuffling_game(&mut rng, &start);
        let Answer { verdict, line, .. } =
            solve(&game, Query::any(Color::White, 7), 1 << 16, 1 << 16);
        if let Some(moves) = verdict.mate() {
            Oracle::new(&history, Color::White).assert_mating_line(&line, moves);
            wins += 1;
        }
    }
    assert!(wins > 15, "{wins} wins");
}

#[test]
fn the_defender_holds_out_longest() {
    let (mut rng, mut checked) = (Rng::with_seed(7), 0);
    for _ in 0..60 {
        let mut now = composed(&mut rng, "QRpp");
        let answer = solve(&Game::new(now), Query::least(Color::White, 4), 1 << 14, 1 << 14);
        let Some(mut left) = answer.verdict.mate() else { continue };
        for mv in answer.line {
            left -= u32::from(now.side_to_move() == Color::White);
            now = now.play(mv).unwrap();
            let rest = solve(&Game::new(now), Query::least(Color::White, 4), 1 << 12, 0);
            assert_eq!(rest.verdict.mate(), Some(left), "{now}");
            checked += 1;
        }
    }
    assert!(checked > 100, "{checked} positions");
}

#[test]
fn root_moves_get_their_own_distances() {
    let mut rng = Rng::with_seed(8);
    let mut slots = vec![Slot::EMPTY; 1 << 14];
    let (mut cache, mut scratch) = (Cache::new(&mut slots), vec![Slot::EMPTY; 1 << 12]);
    for _ in 0..25 {
        let start = composed(&mut rng, "QRp");
        let (game, own) = (Game::new(start), u32::from(start.side_to_move() == Color::White));
        let query = Query::least(Color::White, 4);
        for mv in start.legal_moves() {
            let mut next = game.clone();
            next.play(mv).unwrap();
            let after = solve(&next, Query::least(Color::White, 4 - own), 1 << 12, 0).verdict;
            let (only, mut frames) = ([mv], frames(4));
            let search = Prover::new(&mut cache, &game).search(query, &mut frames);
            let answer = finish(search.finder(&mut scratch).root_moves(&only), 1000);
            assert_eq!(
                answer.verdict,
                least(query, after.mate().map(|m| m + own)),
                "{start} {mv:?}"
            );
            assert!(answer.line.first().is_none_or(|&first| first == mv));
        }
        let whole = finish(Prover::new(&mut cache, &game).search(query, &mut frames(4)), 1000);
        assert_eq!(whole.verdict, solve(&game, query, 1 << 12, 0).verdict, "{start}");
    }
}

#[test]
fn nodes_depend_on_neither_path_nor_step_size() {
    let mut rng = Rng::with_seed(9);
    for _ in 0..40 {
        let game = Game::new(any_material(&mut rng, 9));
        let query = Query::least(side(&mut rng), 4);
        let [tuned, portable] = [(false, u64::MAX), (true, 1)].map(|(portable, budget)| {
            let [mut slots, mut scratch] = [(); 2].map(|()| vec![Slot::EMPTY; 1 << 12]);
            let (mut cache, mut frames) = (Cache::new(&mut slots), frames(4));
            let prover = Prover::new(&mut cache, &game);
            let prover = if portable { prover.portable() } else { prover };
            finish(prover.search(query, &mut frames).finder(&mut scratch), budget)
        });
        assert_eq!(tuned, portable, "{}", game.position());
    }
}

/// With a few slots, the threads fight over every one.
#[test]
fn threads_change_no_verdict() {
    let mut rng = Rng::with_seed(10);
    for round in 0..40 {
        let game = Game::new(composed(&mut rng, ["QRp", "RRbp"][round % 2]));
        let query = Query::least(Color::White, 4);
        let expected = solve(&game, query, 1 << 14, 0).verdict;
        let mut slots = vec![Slot::EMPTY; [5, 1 << 14][round / 2 % 2]];
        let mut cache = Cache::new(&mut slots);
        let prover = Prover::new(&mut cache, &game);
        std::thread::scope(|scope| {
            for index in 0..3 {
                scope.spawn(move || {
                    let (mut frames, mut scratch) = (frames(4), vec![Slot::EMPTY; 1 << 10]);
                    let search = prover.search(query, &mut frames).finder(&mut scratch);
                    assert_eq!(finish(search.worker(index, 3), 1000).verdict, expected);
                });
            }
        });
    }
}

#[test]
fn an_unfinished_search_claims_only_what_it_has_proven() {
    let (game, attacker) = (Game::new(position("8/8/8/8/8/2k5/8/K6Q w - -")), Color::White);
    let query = Query::least(attacker, 12);
    let distance = solve(&game, query, 1 << 16, 0).verdict.mate().unwrap();
    let [mut slots, mut scratch] = [(); 2].map(|()| vec![Slot::EMPTY; 1 << 16]);
    let (mut cache, mut frames) = (Cache::new(&mut slots), frames(12));
    let mut search = Prover::new(&mut cache, &game).search(query, &mut frames).finder(&mut scratch);
    assert_eq!(search.verdict(Reason::Time).to_string(), "unknown white - time");
    while search.step(500) != Step::Done {
        match search.verdict(Reason::Time) {
            Verdict::Unknown { refuted, reason: Reason::Time, .. } => {
                assert!(refuted < Some(distance))
            }
            Verdict::WinWithin { moves, .. } => {
                assert!(moves >= distance && search.line().len() as u32 == 2 * moves - 1);
            }
            verdict => panic!("{verdict} before the end"),
        }
    }
    assert_eq!(search.verdict(Reason::Time), Verdict::Win { attacker, moves: distance });
}

#[test]
fn too_few_frames_give_unknown_capacity() {
    let verdict = |position: Position, moves, room| {
        let (game, mut cache) = (Game::new(position), Cache::new(&mut []));
        let query = Query::least(Color::White, moves);
        finish(Prover::new(&mut cache, &game).search(query, &mut frames(room)), 1000)
            .verdict
            .to_string()
    };
    assert_eq!(verdict(Position::initial(), 5, 3), "unknown white 3 capacity");
    assert_eq!(verdict(Position::initial(), 1, 0), "unknown white 0 capacity");
    assert_eq!(verdict(Position::initial(), 0, 0), "none white 0");
    assert_eq!(verdict(position("k7/8/2K5/8/8/8/8/7R w - -"), u32::MAX, 3), "win white 2");
    assert_eq!(verdict(position("k7/8/2K5/8/8/8/8/6B1 w - -"), 1000, 3), "none white 1000");
}
