//! The cache that the plane keeps from one question to the next.

use fastrand::Rng;
use matein::{Color, Game, Goal, Limits, Query, Solver};
use matein_tests::cases::rows;

fn solve(solver: &mut Solver, game: &Game, query: Query) -> (String, u64) {
    let answer = solver.solve(game, query, Limits::default().nodes(20_000)).unwrap();
    (answer.verdict().to_string(), answer.nodes())
}

#[test]
fn it_saves_nodes_and_changes_no_verdict_along_seeded_games() {
    let (mut rng, mut nodes, mut wins) = (Rng::with_seed(1), [0; 2], 0);
    let [mut kept, mut fresh] = [8, 8].map(|megabytes| Solver::new(megabytes).unwrap());
    for [icn, ..] in rows::<6>(include_str!("../../../tests/cases/plane.tsv")) {
        let mut game: Game = icn.parse().unwrap();
        for _ in 0..6 {
            // The other attacker and the other goal must not meet entries that are not theirs.
            let attacker = if rng.u8(..6) == 0 { Color::Black } else { Color::White };
            let goal = if rng.u8(..12) == 0 { Goal::Stalemate } else { Goal::Mate };
            for moves in [3, 2, 3].into_iter().filter(|&moves| moves == 2 || goal == Goal::Mate) {
                let query = Query::least(attacker, moves).with_goal(goal);
                fresh.clear();
                let (with, without) =
                    (solve(&mut kept, &game, query), solve(&mut fresh, &game, query));
                if [&with, &without]
                    .iter()
                    .any(|it| it.0.starts_with("unknown") || it.0.contains("within"))
                {
                    continue;
                }
                assert_eq!(with.0, without.0, "{game}");
                nodes = [nodes[0] + with.1, nodes[1] + without.1];
                wins += u32::from(with.0.starts_with("win"));
            }
            let moves = Vec::from_iter(game.as_plane().unwrap().notable_moves());
            rng.choice(moves).into_iter().for_each(|mv| game.play(mv.into()).unwrap());
        }
    }
    assert!(wins > 100 && 4 * nodes[0] < 3 * nodes[1], "{wins} {nodes:?}");
}
