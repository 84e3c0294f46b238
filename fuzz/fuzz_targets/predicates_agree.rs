//! On both geometries, the search gives the verdict of the plain definition, whatever memory it has.
//! Where the definition is too slow, differently set up searches agree with each other.

#![no_main]

use libfuzzer_sys::fuzz_target;
use matein_core::Color::{Black, White};
use matein_core::Query;
use matein_core::board::Game;
use matein_fuzz::solver::{agree, search, search_plane};
use matein_fuzz::{Choices, board, net, plane};
use matein_tests::oracle::Oracle;
use matein_tests::plane::brute;

fuzz_target!(|input: &[u8]| {
    let choices = &mut Choices(input);
    _ = if choices.below(3) == 2 { on_plane(choices) } else { on_board(choices) };
});

fn on_board(choices: &mut Choices<'_>) -> Option<()> {
    let attacker = choices.pick(&[White, Black]);
    // The plain definition is affordable for 2 moves, and for 3 with next to no pieces.
    let (most, plain, moves) =
        choices.pick(&[(30, 1, 1), (14, 2, 2), (8, 2, 3), (2, 3, 4), (5, 2, 6)]);
    let (slots, scratch) = (choices.pick(&[0, 3, 64]), choices.pick(&[512, 0]));
    let is_net = choices.flag();
    let start = if is_net {
        net::woven(choices, attacker, most, true)
    } else {
        board::composed(choices, most)
    }?;
    let (mut game, mut history) = (Game::new(start), vec![start]);
    for ply in if is_net { Vec::new() } else { board::game(choices, start) } {
        game.play(ply.mv).unwrap();
        history.push(ply.after);
    }
    let mut oracle = Oracle::new(&history, attacker);
    let answers = [
        search(&game, Query::least(attacker, moves), 1024, 0, false),
        search(&game, Query::any(attacker, moves), slots, scratch, true),
    ];
    for (verdict, line) in &answers {
        verdict.mate().inspect(|&moves| oracle.assert_mating_line(line, moves));
    }
    let (verdicts, distance) = (answers.map(|answer| answer.0), oracle.distance(plain));
    assert!(agree(verdicts, distance, plain), "{history:?}: {verdicts:?}, plainly {distance:?}");
    Some(())
}

fn on_plane(choices: &mut Choices<'_>) -> Option<()> {
    let (most, plain, moves) = choices.pick(&[(12, 1, 1), (6, 2, 2), (4, 2, 4)]);
    let kib = choices.pick(&[512, 64]);
    let (mut position, mut game) = plane::with_rules(choices, most)?;
    for _ in 0..choices.below(12) {
        plane::play(choices, &mut position, &mut game);
    }
    let solutions = [
        search_plane(&position, Query::least(White, moves), 256),
        search_plane(&position, Query::any(White, moves), kib),
    ];
    for solution in solutions.iter().filter(|solution| solution.verdict().mate().is_some()) {
        let mut end = position.clone();
        for &mv in solution.line() {
            assert!(!end.is_drawn() && end.play(mv).is_ok(), "{game}: {solution:?}");
        }
        assert_eq!(end.winner(), Some(White), "{game}: {solution:?}");
    }
    let verdicts = solutions.map(|solution| solution.verdict());
    // A narrow window is quick but now and then wrong; then a wider one has to agree.
    let mut distances =
        [2, 16, 64].into_iter().map(|it| brute::least_mate_in(&game, White, plain, it));
    assert!(distances.any(|distance| agree(verdicts, distance, plain)), "{game}: {verdicts:?}");
    Some(())
}
