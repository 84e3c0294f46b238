//! On both geometries, the search gives the verdict of the plain definition, whatever memory it has.

#![no_main]

use libfuzzer_sys::fuzz_target;
use matein_core::board::Game;
use matein_core::{Color, Query, Reason, Verdict};
use matein_fuzz::solver::{needed, search};
use matein_fuzz::{Choices, board, plane};
use matein_tests::oracle::Oracle;
use matein_tests::plane::{brute, check_play, memory, solve};

fuzz_target!(|input: &[u8]| {
    let choices = &mut Choices(input);
    _ = if choices.below(3) == 2 { on_plane(choices) } else { on_board(choices) };
});

fn on_board(choices: &mut Choices<'_>) -> Option<()> {
    let attacker = choices.pick(&[Color::White, Color::Black]);
    // The plain definition is affordable for 2 moves, and for 3 with next to no pieces.
    let (most, plain, moves) =
        choices.pick(&[(30, 1, 1), (14, 2, 2), (8, 2, 3), (2, 3, 4), (5, 2, 6)]);
    let (slots, scratch) = (choices.pick(&[0, 3, 64]), choices.pick(&[512, 0]));
    let start = board::composed(choices, most)?;
    let (mut game, mut history) = (Game::new(start), vec![start]);
    for ply in board::game(choices, start) {
        game.play(ply.mv).unwrap();
        history.push(ply.after);
    }
    let mut oracle = Oracle::new(&history, attacker);
    let distance = oracle.distance(plain);

    let answers = [
        search(&game, Query::least(attacker, moves), 1024, 0, false),
        search(&game, Query::any(attacker, moves), slots, scratch, true),
    ];
    // Each source puts the distance to mate between two bounds, and one distance must suit them all.
    let (mut lower, mut upper) = distance.map_or((plain + 1, u32::MAX), |moves| (moves, moves));
    for (verdict, line) in &answers {
        lower = lower.max(needed(*verdict));
        if let Some(moves) = verdict.mate() {
            upper = upper.min(moves);
            oracle.assert_mating_line(line, moves);
        }
        assert!(
            !matches!(verdict, Verdict::Unknown { reason: Reason::Capacity, .. }),
            "{history:?}"
        );
    }
    assert!(lower <= upper, "{history:?}: {answers:?}, but plainly {distance:?} within {plain}");
    Some(())
}

fn on_plane(choices: &mut Choices<'_>) -> Option<()> {
    let (moves, most) = choices.pick(&[(1, 12), (2, 6)]);
    let mut memory = memory(choices.pick(&[256, 32]));
    let (mut position, mut game) = plane::with_rules(choices, most)?;
    for _ in 0..choices.below(12) {
        plane::play(choices, &mut position, &mut game);
    }
    let solution = solve(&position, Color::White, moves, &mut memory);
    let verdict = solution.verdict();
    assert!(!matches!(verdict, Verdict::Unknown { .. }), "{game}: {verdict}");
    // A narrow window is quick but now and then wrong; then a wider one has to agree.
    let agrees =
        |margin| brute::least_mate_in(&game, Color::White, moves, margin) == verdict.mate();
    assert!([2, 16, 64].into_iter().any(agrees), "{game} in {moves}: {verdict}");
    if !position.is_drawn() {
        check_play(&position, &solution, &mut memory);
    }
    Some(())
}
