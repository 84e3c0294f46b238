//! Each stipulation against its definition, searched plainly.

use std::collections::BTreeSet;

use fastrand::Rng;
use matein_core::Slot;
use matein_core::board::stipulations::{self, Aim, Play, Stipulation};
use matein_core::board::{Move, Position};
use matein_tests::random::{any_material, composed, legal_move, position};

fn is_reached(position: &Position, aim: Aim) -> bool {
    if aim == Aim::Mate { position.is_checkmate() } else { position.is_stalemate() }
}

fn children(position: Position) -> impl Iterator<Item = (Move, Position)> {
    let moves: Vec<_> = position.legal_moves().collect();
    moves.into_iter().map(move |mv| (mv, position.play(mv).unwrap()))
}

/// The lines of just `plies` that reach the aim.
fn helped(position: Position, asked: Stipulation, plies: u32) -> Vec<String> {
    if plies == 0 {
        return Vec::from_iter(is_reached(&position, asked.aim()).then(String::new));
    }
    let lines = children(position).flat_map(|(mv, next)| {
        let goes_on = asked.play() == Play::SeriesHelp && plies > 2;
        let next = if goes_on { next.passed() } else { Some(next) };
        let rests = next.map(|next| helped(next, asked, plies - 1)).unwrap_or_default();
        rests.into_iter().map(move |rest| format!("{mv} {rest}"))
    });
    lines.collect()
}

fn must_end(position: Position, asked: Stipulation) -> bool {
    asked.play() == Play::Reflex
        && children(position).any(|(_, next)| is_reached(&next, asked.aim()))
}

/// The attacker's moves that force the aim within `moves`.
fn keys(position: Position, asked: Stipulation, moves: u32) -> impl Iterator<Item = Move> {
    let may_move = moves > 0 && !must_end(position, asked);
    let is_direct = asked.play() == Play::Direct;
    let forces = move |&(_, next): &(Move, Position)| {
        let loses = |(_, after): (Move, Position)| {
            !is_direct && is_reached(&after, asked.aim())
                || moves > 1 && keys(after, asked, moves - 1).next().is_some()
        };
        is_direct && is_reached(&next, asked.aim())
            || must_end(next, asked)
            || next.legal_moves().next().is_some() && children(next).all(loses)
    };
    children(position).filter(move |_| may_move).filter(forces).map(|(mv, _)| mv)
}

/// Tells whether there is a solution.
fn agrees(start: Position, asked: Stipulation) -> bool {
    let mut lines = Vec::new();
    let mut keep = |line: &[Move]| lines.push(line.to_vec());
    let mut memory = vec![Slot::EMPTY; 1 << 16];
    stipulations::solve(&start, asked, &mut memory, &mut |_| None, &mut keep).unwrap();
    let (found, expected): (Vec<_>, BTreeSet<_>) = if asked.is_cooperative() {
        let lengths = (1..=asked.moves()).map(|moves| asked.with_moves(moves).unwrap().plies());
        let spelled = |line: &Vec<Move>| line.iter().map(|mv| format!("{mv} ")).collect();
        (
            lines.iter().map(spelled).collect(),
            lengths.flat_map(|it| helped(start, asked, it)).collect(),
        )
    } else {
        for line in &lines {
            let end = line.iter().fold(start, |at, &mv| at.play(mv).unwrap());
            assert!(is_reached(&end, asked.aim()), "{start} {asked}: {line:?}");
        }
        let expected = keys(start, asked, asked.moves()).map(|mv| mv.to_string()).collect();
        (lines.iter().map(|line| line[0].to_string()).collect(), expected)
    };
    assert_eq!(found.len(), expected.len(), "{start} {asked}");
    assert_eq!(BTreeSet::from_iter(found), expected, "{start} {asked}");
    !expected.is_empty()
}

#[test]
fn helpplay_has_just_the_lines_of_its_definition() {
    let mut rng = Rng::with_seed(21);
    for (asked, rounds) in
        [("h#1.5", 120), ("h=1.5", 120), ("h#2", 25), ("h=2", 25), ("ser-h#3", 40), ("ser-h=3", 40)]
    {
        let solved =
            (0..rounds).filter(|_| agrees(any_material(&mut rng, 4), asked.parse().unwrap()));
        assert!(solved.count() > 0, "{asked}");
    }
}

#[test]
fn a_stalemate_has_just_the_keys_of_its_definition() {
    let mut rng = Rng::with_seed(22);
    let solved = (0..150).filter(|_| agrees(composed(&mut rng, "QRNp"), "=2".parse().unwrap()));
    assert!(solved.count() > 5);
}

#[test]
fn selfmates_and_reflexmates_have_just_the_keys_of_their_definitions() {
    let mut rng = Rng::with_seed(23);
    // They are too rare among random positions, so these are a few moves from a cornered king.
    let starts = [
        "8/8/2R5/7P/pp6/k7/p7/K7 w - -",
        "8/8/8/5B2/1p4Q1/k7/p7/K7 w - -",
        "8/6p1/8/2N4P/p7/kp6/p7/K7 w - -",
    ];
    for asked in ["s#1", "s#2", "r#1", "r#2"] {
        let mut draw = |round: usize| {
            let (mut at, plies) = (position(starts[round % 3]), [1, 0][round % 2] * 2);
            for _ in 0..plies {
                at = legal_move(&mut rng, &at).map_or(at, |mv| at.play(mv).unwrap());
            }
            at
        };
        let solved = (0..40).filter(|&round| agrees(draw(round), asked.parse().unwrap())).count();
        assert!((1..40).contains(&solved), "{asked}: {solved}");
    }
}
