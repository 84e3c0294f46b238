//! Stalemate and draw on the 8×8 board, against plain computations over the graph of positions.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use matein_core::board::{Cache, Frame, Game, Key, MAX_REPETITION, Move, Position, Prover, Step};
use matein_core::{Color, Goal, Query, Reason, Slot, Verdict};
use matein_tests::goals::{self, is_in_goal, successors};
use matein_tests::oracle::Oracle;
use matein_tests::random::{composed, position, shuffling_game};

/// White's queen checks from e8 and h5 for ever.
const PERPETUAL: &str = "6k1/6p1/8/7Q/8/2q5/r7/7K w - - 0 1";

#[derive(Debug, PartialEq)]
struct Answer {
    verdict: Verdict,
    line: Vec<Move>,
    family: Vec<Position>,
    nodes: u64,
}

fn search(cache: &mut Cache<'_>, game: &Game, query: Query, only: &[Move], budget: u64) -> Answer {
    let mut frames = vec![Frame::EMPTY; Frame::needed(query.moves)];
    let mut search = Prover::new(cache, game).search(query, &mut frames).root_moves(only);
    while search.step(budget) != Step::Done {}
    let (line, family) = (search.line().collect(), search.family().collect());
    Answer { verdict: search.verdict(Reason::Stop), line, family, nodes: search.nodes() }
}

/// The positions within so many plies.
fn reachable(start: Position, plies: u32) -> BTreeMap<Key, Position> {
    let (mut all, mut layer) = (BTreeMap::from([(start.key(), start)]), vec![start]);
    for _ in 0..plies {
        let next = layer.iter().flat_map(successors);
        layer = next.filter(|&next| all.insert(next.key(), next).is_none()).collect();
    }
    all
}

/// The greatest fixed point: all among `positions` in which the attacker can keep the play.
fn keepable(mut positions: BTreeMap<Key, Position>, attacker: Color) -> BTreeSet<Key> {
    loop {
        let inside: BTreeSet<_> = positions.keys().copied().collect();
        positions.retain(|_, position| {
            let next = successors(position);
            let staying = next.iter().filter(|next| inside.contains(&next.key())).count();
            staying > 0 && (position.side_to_move() == attacker || staying == next.len())
        });
        if positions.len() == inside.len() {
            return inside;
        }
    }
}

/// The least fixed point: the distance of each position that has one, by play among `positions`.
fn distances(
    positions: &BTreeMap<Key, Position>,
    attacker: Color,
    in_goal: impl Fn(&Position) -> bool,
) -> BTreeMap<Key, u32> {
    let (goal, rest): (Vec<&Position>, Vec<_>) =
        positions.values().partition(|position| in_goal(position));
    let mut known: BTreeMap<_, _> = goal.iter().map(|position| (position.key(), 0)).collect();
    let keys = |position| successors(position).iter().map(Position::key).collect::<Vec<_>>();
    let rest: Vec<_> = rest.into_iter().map(|position| (position, keys(position))).collect();
    loop {
        let mut changed = false;
        for (position, next) in &rest {
            let next = next.iter().map(|key| known.get(key).copied());
            let distance = if position.side_to_move() == attacker {
                next.flatten().min().map(|distance| distance + 1)
            } else {
                next.collect::<Option<Vec<_>>>().and_then(|all| all.into_iter().max())
            };
            changed |= distance.is_some_and(|own| known.insert(position.key(), own) != distance);
        }
        if !changed {
            return known;
        }
    }
}

/// Checks the verdict, that both sides play best, that the line ends as soon as it is in the
/// goal, and that the family is one. Returns the distance.
fn check(
    start: Position,
    query: Query,
    answer: &Answer,
    distances: &BTreeMap<Key, u32>,
    in_goal: impl Fn(&Position) -> bool,
) -> Option<u32> {
    let (Query { attacker, moves, .. }, case) = (query, format!("{start} {query:?} {answer:?}"));
    let distance = |position: &Position| distances.get(&position.key()).copied();
    let Some(mut left) = distance(&start).filter(|&own| own <= moves) else {
        assert_eq!(answer.verdict, Verdict::None { attacker, moves }, "{case}");
        let holds = |&mv: &Move| distance(&start.play(mv).unwrap()).is_none_or(|own| own > moves);
        assert!(answer.line.iter().all(holds) && answer.family.is_empty(), "{case}");
        return None;
    };
    assert_eq!(answer.verdict, Verdict::Win { attacker, moves: left }, "{case}");
    let mut now = start;
    for &mv in &answer.line {
        assert!(!in_goal(&now), "{case}");
        left -= u32::from(now.side_to_move() == attacker);
        now = now.play(mv).unwrap();
        assert_eq!(distance(&now), Some(left), "{case}");
    }
    assert!(in_goal(&now), "{case}");
    match query.goal {
        Goal::Draw { repetition } if !now.is_checkmate() => {
            let members = answer.family.iter().map(|member| (member.key(), *member)).collect();
            assert_eq!(keepable(members, attacker).len(), answer.family.len(), "{case}");
            assert!(answer.family.len() <= repetition as usize, "{case}");
            assert_eq!(answer.family[0].key(), now.key(), "{case}");
        }
        _ => assert!(answer.family.is_empty(), "{case}"),
    }
    distance(&start)
}

/// A position in which Black has few moves now or soon, as the goals need it.
fn cramped(rng: &mut Rng, material: &str) -> Position {
    loop {
        let start = composed(rng, material);
        let black =
            if start.side_to_move() == Color::Black { vec![start] } else { successors(&start) };
        if black.iter().any(|position| position.legal_moves().count() <= 1) {
            return start;
        }
    }
}

/// Compares random positions under one cache, and counts those that are won in 0, 1 and so on.
fn compare(goals: &[Goal], materials: &[&str], moves: u32, rounds: usize) -> Vec<u32> {
    let (mut rng, mut slots) = (Rng::with_seed(moves.into()), vec![Slot::EMPTY; 1 << 14]);
    let (mut cache, mut wins) = (Cache::new(&mut slots), vec![0; moves as usize + 1]);
    for round in 0..rounds {
        let (start, graph) =
            (cramped(&mut rng, materials[round % materials.len()]), RefCell::default());
        let attacker = if rng.u8(0..8) > 0 { Color::White } else { Color::Black };
        let positions = reachable(start, 2 * moves + u32::from(start.side_to_move() != attacker));
        for &goal in goals {
            let query = Query::least(attacker, moves).with_goal(goal);
            let in_goal = |position: &Position| is_in_goal(&graph, position, query);
            let answer = search(&mut cache, &Game::new(start), query, &[], u64::MAX);
            let distance =
                check(start, query, &answer, &distances(&positions, attacker, in_goal), in_goal);
            distance.inspect(|&distance| wins[distance as usize] += 1);
        }
        // The other goals' entries must not pass for those of mate.
        let mate =
            search(&mut cache, &Game::new(start), Query::least(attacker, moves), &[], u64::MAX);
        assert_eq!(mate.verdict.mate(), Oracle::new(&[start], attacker).distance(moves), "{start}");
    }
    wins
}

#[test]
fn stalemates_are_those_of_the_fixed_point() {
    let wins = compare(&[Goal::Stalemate], &["Q", "Pp", "RP", "BNp", "PPpp", "Rn"], 2, 100);
    assert!(wins[0] > 0 && wins[1] > 5 && wins[2] > 5, "{wins:?}");
    let wins = compare(&[Goal::Stalemate], &["P", "PP", "BP", "R"], 3, 24);
    assert!(wins[3] > 0, "{wins:?}");
}

#[test]
fn draws_are_those_of_the_fixed_point() {
    let goals = [3, 4, 6].map(|repetition| Goal::Draw { repetition });
    let wins = compare(&goals, &["R", "Pp", "BP", "Q", "NN", "NPp"], 1, 60);
    assert!(wins[0] > 5 && wins[1] > 5, "{wins:?}");
    let goals = [4, 7, 8].map(|repetition| Goal::Draw { repetition });
    let wins = compare(&goals, &["P", "B", "PP", "N"], 2, 16);
    assert!(wins[2] > 0, "{wins:?}");
}

/// Behind locked pawns the whole game has few positions. With room for all of them, the families
/// are the greatest fixed point.
#[test]
fn locked_games_are_solved_from_each_of_their_positions() {
    let (mut slots, mut seen) = (vec![Slot::EMPTY; 1 << 10], BTreeSet::new());
    let mut cache = Cache::new(&mut slots);
    for fen in [
        "5b1k/4p1p1/4P1P1/p7/8/4p1p1/P3P1P1/5B1K w - - 0 1",
        "5b1k/p3p1p1/4P1P1/8/8/5p1p/P4P1P/6BK w - - 0 1",
        "6bk/p4p1p/5P1P/8/8/5p1p/P4P1P/6BK b - - 0 1",
    ] {
        let (positions, graph) = (reachable(position(fen), 99), RefCell::default());
        assert!(positions.len() <= MAX_REPETITION as usize, "{}", positions.len());
        let draws = [4, 5, 7, MAX_REPETITION].map(|repetition| Goal::Draw { repetition });
        for (attacker, goal) in [Color::White, Color::Black].into_iter().flat_map(|side| {
            draws.into_iter().chain([Goal::Stalemate]).map(move |goal| (side, goal))
        }) {
            let query = Query::least(attacker, 9).with_goal(goal);
            let kept = keepable(positions.clone(), attacker);
            let in_goal = |position: &Position| match goal {
                Goal::Draw { repetition: MAX_REPETITION } => kept.contains(&position.key()),
                _ => is_in_goal(&graph, position, query),
            };
            let distances = distances(&positions, attacker, in_goal);
            for &start in positions.values() {
                let mut game = Game::new(start);
                game.set_draw_claims(false);
                let answer = search(&mut cache, &game, query, &[], u64::MAX);
                seen.insert(check(start, query, &answer, &distances, in_goal));
            }
        }
    }
    assert!(seen.contains(&None) && seen.contains(&Some(3)), "{seen:?}");
}

/// The distance to stalemate or mate, by the rules with whole history.
fn by_the_rules(history: &[Position], moves: u32, only: &[Move]) -> Option<u32> {
    let query = Query::least(Color::White, moves).with_goal(Goal::Stalemate);
    goals::Oracle { query, claims: true, graph: RefCell::default() }.distance(history, only)
}

#[test]
fn claims_count_against_stalemate_unless_they_are_off_and_never_against_a_draw() {
    let (mut rng, mut slots, mut changed) = (Rng::with_seed(3), vec![Slot::EMPTY; 1 << 14], 0);
    let mut cache = Cache::new(&mut slots);
    for round in 0..1500 {
        let start = cramped(&mut rng, ["Q", "R", "BP", "Qp", "RN"][round % 5]);
        let (mut game, mut history) = shuffling_game(&mut rng, &start);
        if round % 2 == 0 {
            let clock = format!(" {} 1", rng.u32(94..101));
            history = vec![position(&start.to_string().replace(" 0 1", &clock))];
            game = Game::new(history[0]);
        }
        let fen = game.position().to_string();
        let fresh = Game::new(position(&fen.split(' ').take(4).collect::<Vec<_>>().join(" ")));
        let mut free = game.clone();
        free.set_draw_claims(false);
        let mut distance = |game: &Game, goal| {
            let query = Query::least(Color::White, 2).with_goal(goal);
            search(&mut cache, game, query, &[], u64::MAX).verdict.mate()
        };
        let unclaimed = distance(&fresh, Goal::Stalemate);
        let expected = by_the_rules(&history, 2, &[]);
        assert_eq!(distance(&game, Goal::Stalemate), expected, "{history:?}");
        assert_eq!(distance(&free, Goal::Stalemate), unclaimed, "{history:?}");
        distance(&game, Goal::Mate);
        assert_eq!(distance(&free, Goal::Mate), distance(&fresh, Goal::Mate), "{history:?}");
        let draw = Goal::Draw { repetition: 4 };
        assert_eq!(distance(&game, draw), distance(&fresh, draw), "{history:?}");
        changed += u32::from(expected != unclaimed);
    }
    assert!(changed > 50, "claims changed {changed} verdicts");
}

#[test]
fn root_moves_restrict_either_side() {
    let (mut rng, mut cache, mut wins) = (Rng::with_seed(4), Cache::new(&mut []), 0);
    for round in 0..60 {
        let start = cramped(&mut rng, ["Q", "R", "Qp"][round % 3]);
        let query = Query::least(Color::White, 1).with_goal(Goal::Stalemate);
        for mv in start.legal_moves() {
            let expected = by_the_rules(&[start], 1, &[mv]);
            let answer = search(&mut cache, &Game::new(start), query, &[mv], u64::MAX);
            assert_eq!(answer.verdict.mate(), expected, "{start} {mv:?}");
            assert!(answer.line.first().is_none_or(|&first| first == mv), "{start} {mv:?}");
            wins += u32::from(expected.is_some());
        }
    }
    assert!(wins > 10, "{wins} wins");
}

#[test]
fn a_long_look_for_a_family_pauses_and_loses_nothing() {
    let goal = Goal::Draw { repetition: 12 };
    for fen in [PERPETUAL, "8/8/8/8/k7/8/2K5/7R b - - 0 1", "8/8/8/k7/8/2K5/8/6QR w - - 0 1"] {
        let (game, query) =
            (Game::new(position(fen)), Query::least(Color::White, 1).with_goal(goal));
        let [whole, cut] =
            [u64::MAX, 1].map(|budget| search(&mut Cache::new(&mut []), &game, query, &[], budget));
        assert_eq!(whole, cut);
    }
    let (game, mut cache) =
        (Game::new(position("8/8/8/3k4/8/8/8/KQ6 w - - 0 1")), Cache::new(&mut []));
    let query = Query::least(Color::White, 0).with_goal(Goal::Draw { repetition: 40 });
    let mut search = Prover::new(&mut cache, &game).search(query, &mut []);
    assert_eq!(search.step(5000), Step::Working);
    assert!(search.nodes() < 7000, "{} nodes", search.nodes());
}

#[test]
fn a_family_beyond_the_limit_is_not_denied() {
    let query =
        Query::least(Color::White, 1).with_goal(Goal::Draw { repetition: MAX_REPETITION + 1 });
    let answer = search(&mut Cache::new(&mut []), &Game::new(position(PERPETUAL)), query, &[], 9);
    assert_eq!(answer.verdict.to_string(), "unknown white - capacity");
}
