//! Three and four dimensions: known answers, a plain model, symmetries and distances.

use fastrand::Rng;
use matein_core::Color::{Black, White};
use matein_core::space::{self, Move, Position, Solution};
use matein_core::{Color, Goal, Query, Verdict};
use matein_tests::cases;
use matein_tests::plane::memory;
use matein_tests::space::{count_moves, mates_in_one, men, position, variation};

const CASES: &str = include_str!("../cases/dimensions.tsv");

fn solve(position: &Position, query: Query) -> Solution {
    space::solve(position, query, &[], &mut memory(4096), &mut |_| None)
}

/// Checks the verdict, and that the line of a win ends in its mate.
fn check_case(icn: &str, side: &str, moves: &str, answer: &str) {
    let (attacker, moves) = (if side == "w" { White } else { Black }, moves.parse().unwrap());
    let mut game: Position = icn.parse().unwrap();
    let solution = solve(&game, Query::least(attacker, moves));
    let expected = answer
        .parse()
        .map_or(Verdict::None { attacker, moves }, |moves| Verdict::Win { attacker, moves });
    assert_eq!(solution.verdict(), expected, "{icn}");
    solution.line().iter().for_each(|&mv| game.play(mv).unwrap());
    assert_eq!(game.winner() == Some(attacker), expected.mate().is_some(), "{icn}");
}

/// Seeded positions near the known mates in so many `moves`.
fn near_mates(seed: u64, moves: &str, each: usize) -> Vec<Position> {
    let (mut rng, rows) = (Rng::with_seed(seed), cases::rows::<6>(CASES));
    let models = rows.iter().filter(|row| row[3] == moves && row[0].starts_with('w'));
    let models = models.map(|row| row[0].parse::<Position>().unwrap());
    let is_small = |it: &Position| men(it).iter().all(|man| man.1.iter().all(|at| at.abs() <= 5));
    models
        .filter(is_small)
        .flat_map(|model| Vec::from_iter((0..each).map(|_| variation(&mut rng, &model))))
        .collect()
}

#[test]
fn every_known_case_is_decided() {
    for [icn, moves, side, answer, ..] in cases::rows::<6>(CASES) {
        check_case(icn, side, moves, answer);
    }
}

#[test]
fn two_dimensions_give_the_verdicts_of_the_plane() {
    for [icn, side, moves, answer, ..] in cases::rows::<6>(include_str!("../cases/plane.tsv")) {
        check_case(icn, side, moves, answer);
    }
}

#[test]
fn moves_and_mates_agree_with_a_plain_model() {
    let mut outcomes = [0; 2];
    for game in near_mates(1, "1", 5) {
        let is_near = |mv: &Move| mv.to.coordinates().iter().all(|at| at.abs() <= 7);
        let listed = game.legal_moves().take(10_000).filter(is_near).count();
        assert_eq!(listed, count_moves(&men(&game), White, 7), "{game}");
        let solution = solve(&game, Query::least(White, 1));
        let reach =
            solution.line().iter().flat_map(|mv| mv.to.coordinates()).map(|at| at.abs()).max();
        let mates = mates_in_one(&men(&game), reach.unwrap_or(0).max(9));
        assert_eq!(solution.verdict().mate().is_some(), mates, "{game}");
        outcomes[usize::from(mates)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count >= 10), "{outcomes:?}");
}

#[test]
fn the_symmetries_of_the_board_keep_the_verdict() {
    let (mut rng, mut wins) = (Rng::with_seed(2), 0);
    for game in near_mates(2, "2", 3).into_iter().filter(|game| game.dimensions() == 3) {
        let (shift, goal) =
            (rng.i64(-1000..1000), rng.choice([Goal::Mate, Goal::Stalemate]).unwrap());
        // The pawns keep their axis, and turn round with the colours.
        let swap = |letter: char| {
            if letter.is_ascii_uppercase() {
                letter.to_ascii_lowercase()
            } else {
                letter.to_ascii_uppercase()
            }
        };
        let image = men(&game)
            .into_iter()
            .map(|(letter, at)| (swap(letter), vec![shift - at[2], 7 - at[1], at[0]]));
        let image = position(!game.side_to_move(), &image.collect()).unwrap();
        let mate = |game, attacker: Color| {
            let mut query = Query::least(attacker, 2);
            query.goal = goal;
            let verdict = solve(game, query).verdict();
            assert!(!matches!(verdict, Verdict::Unknown { .. }), "{game}");
            verdict.mate()
        };
        let own = mate(&game, White);
        assert_eq!(own, mate(&image, Black), "{game}");
        wins += u32::from(own == Some(2));
    }
    assert!(wins > 2, "{wins}");
}

#[test]
fn the_work_does_not_depend_on_distance() {
    let solved = |gap: i64| {
        let icn = format!("w k0,0,0|K2,0,0|Q-2,1,{gap}|Q-2,-1,0|Q{},3,1|b{gap},{gap},2", -gap);
        let solution = solve(&icn.parse().unwrap(), Query::least(White, 2));
        (solution.verdict(), solution.nodes())
    };
    assert_eq!(solved(1_000_000), solved(1_000_000_000_000));
    assert!(solved(1_000_000).1 > 100);
}

#[test]
fn the_keys_are_the_moves_that_win() {
    let (query, mut count) = (Query::least(White, 1), 0);
    for game in near_mates(3, "1", 2) {
        let mut keys = Vec::new();
        space::keys(&game, query, &mut memory(4096), &mut |_| None, &mut |key| keys.push(key))
            .unwrap();
        let is_listed = |mv: Move| {
            keys.iter().filter(|key| key.first.from == mv.from).any(|key| {
                let at = |steps: i64| {
                    Vec::from_iter(
                        key.first
                            .to
                            .coordinates()
                            .iter()
                            .zip(key.step)
                            .map(|(at, step)| at + steps * step),
                    )
                };
                let last = (0..100)
                    .position(|steps| key.last.is_some_and(|last| at(steps) == last.coordinates()));
                (0..=last.unwrap_or(100) as i64).any(|steps| at(steps) == mv.to.coordinates())
            })
        };
        for mv in game.legal_moves().take(1500) {
            let mut next = game.clone();
            next.play(mv).unwrap();
            assert_eq!(is_listed(mv), next.winner() == Some(White), "{game}: {mv}");
        }
        count += keys.len();
    }
    assert!(count > 10, "{count}");
}
