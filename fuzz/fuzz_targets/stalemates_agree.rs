//! On both geometries, the search for the goal stalemate gives the verdict of the plain definition.

#![no_main]

use libfuzzer_sys::fuzz_target;
use matein_core::Color::{self, Black, White};
use matein_core::board::{Game, Position};
use matein_core::{Goal, Query};
use matein_fuzz::solver::{agree, search, search_plane};
use matein_fuzz::{Choices, board, net, plane};
use matein_tests::oracle::has_reached;
use matein_tests::plane::goals::Oracle;

fuzz_target!(|input: &[u8]| {
    let choices = &mut Choices(input);
    _ = if choices.below(3) == 2 { on_plane(choices) } else { on_board(choices) };
});

fn queries(attacker: Color, moves: u32) -> [Query; 2] {
    [Query::least, Query::any].map(|query| query(attacker, moves).with_goal(Goal::Stalemate))
}

fn on_board(choices: &mut Choices<'_>) -> Option<()> {
    let attacker = choices.pick(&[White, Black]);
    let (most, plain, moves) = choices.pick(&[(14, 1, 1), (6, 2, 2), (3, 2, 3)]);
    let (slots, plays) = (choices.pick(&[0, 3, 64]), choices.flag());
    let start = if choices.flag() {
        net::woven(choices, attacker, most, false)
    } else {
        board::composed(choices, most)
    }?;
    let (mut game, mut history) = (Game::new(start), vec![start]);
    for ply in if plays { board::game(choices, start) } else { Vec::new() } {
        game.play(ply.mv).unwrap();
        history.push(ply.after);
    }
    let [least, any] = queries(attacker, moves);
    let answers = [search(&game, least, 1024, 0, false), search(&game, any, slots, 0, true)];
    for (verdict, line) in answers.iter().filter(|(verdict, _)| verdict.mate().is_some()) {
        let end = line.iter().fold(*game.position(), |now, &mv| now.play(mv).unwrap());
        assert!(is_goal(&end, attacker), "{history:?}: {verdict} by {line:?}");
    }
    let distance = (0..=plain).find(|&moves| wins(&mut history, attacker, moves));
    let verdicts = answers.map(|answer| answer.0);
    assert!(agree(verdicts, distance, plain), "{history:?}: {verdicts:?}, plainly {distance:?}");
    Some(())
}

fn is_goal(position: &Position, attacker: Color) -> bool {
    position.legal_moves().next().is_none()
        && !(position.side_to_move() == attacker && position.is_check())
}

/// The definition, with the game's whole history.
fn wins(history: &mut Vec<Position>, attacker: Color, moves: u32) -> bool {
    let now = history[history.len() - 1];
    let attacking = now.side_to_move() == attacker;
    if now.legal_moves().next().is_none() {
        return is_goal(&now, attacker);
    }
    if has_reached(history, 5, 150) || !attacking && has_reached(history, 3, 100) {
        return false;
    }
    let goes_on = |mv| {
        history.push(now.play(mv).unwrap());
        // The defender may also claim by the move that it intends.
        let claimed = !attacking && has_reached(history, 3, 100);
        let won = !claimed && wins(history, attacker, moves - u32::from(attacking));
        history.pop();
        won
    };
    let mut all = now.legal_moves();
    if attacking { moves > 0 && all.any(goes_on) } else { all.all(goes_on) }
}

fn on_plane(choices: &mut Choices<'_>) -> Option<()> {
    let (most, plain, moves) = choices.pick(&[(8, 1, 1), (5, 1, 2), (3, 2, 2)]);
    let kib = choices.pick(&[512, 64]);
    let (mut position, mut game) = plane::with_rules(choices, most)?;
    for _ in 0..choices.below(12) {
        plane::play(choices, &mut position, &mut game);
    }
    let [least, any] = queries(White, moves);
    let verdicts = [search_plane(&position, least, 256), search_plane(&position, any, kib)]
        .map(|it| it.verdict());
    // A narrow window is quick but now and then wrong; then a wider one has to agree.
    let oracle = |margin| Oracle { goal: Goal::Stalemate, window: game.window(margin) };
    let mut distances = [2, 16, 64].into_iter().map(|it| oracle(it).distance(&game, plain));
    assert!(distances.any(|distance| agree(verdicts, distance, plain)), "{game}: {verdicts:?}");
    Some(())
}
