//! Proof games against a plain enumeration.

use std::collections::HashMap;

use fastrand::Rng;
use matein_core::board::{Move, Position, proof_games};
use matein_core::{Reason, Slot};
use matein_tests::random;

fn placement(position: &Position) -> String {
    position.to_string().split(' ').next().unwrap().to_owned()
}

fn games(diagram: &Position, plies: usize, slots: usize) -> Vec<Vec<Move>> {
    let (mut games, mut memory) = (Vec::new(), vec![Slot::EMPTY; slots]);
    let mut found = |game: &[Move]| {
        games.push(game.to_vec());
        None
    };
    proof_games::solve(diagram, plies as u32, &mut memory, &mut |_| None, &mut found).unwrap();
    for game in &games {
        let end = game.iter().fold(Position::initial(), |now, &mv| now.play(mv).unwrap());
        assert_eq!((placement(&end), game.len()), (placement(diagram), plies));
    }
    let distinct: std::collections::HashSet<_> = games.iter().collect();
    assert_eq!(distinct.len(), games.len(), "{diagram}");
    games
}

/// Counts by trying every move. A side's move fills at most one square with a man of its own, or two
/// by castling, so a position that lacks more is left.
fn count(
    now: &Position,
    diagram: &Position,
    plies: usize,
    known: &mut HashMap<(matein_core::board::Key, usize), usize>,
) -> usize {
    let mut missing = [0, 0];
    for (at, piece) in diagram.pieces().filter(|&(at, piece)| now.piece_at(at) != Some(piece)) {
        let may_castle = matches!(at.file(), 3 | 5) && at.rank() % 7 == 0;
        missing[usize::from(piece.color != now.side_to_move())] += usize::from(!may_castle);
    }
    if plies == 0 || missing[0] > plies.div_ceil(2) || missing[1] > plies / 2 {
        return usize::from(plies == 0 && now.pieces().eq(diagram.pieces()));
    } else if let Some(&count) = known.get(&(now.key(), plies)) {
        return count;
    }
    let sum =
        now.legal_moves().map(|mv| count(&now.play(mv).unwrap(), diagram, plies - 1, known)).sum();
    known.insert((now.key(), plies), sum);
    sum
}

fn agree(diagram: &Position, plies: usize) -> usize {
    let expected = count(&Position::initial(), diagram, plies, &mut HashMap::new());
    assert_eq!(games(diagram, plies, 1 << 14).len(), expected, "{diagram} in {plies}");
    expected
}

fn played(moves: &str) -> Position {
    let play = |now: Position, text| now.play(now.parse_uci(text).unwrap()).unwrap();
    moves.split(' ').fold(Position::initial(), play)
}

#[test]
fn seeded_short_games_are_all_found() {
    let (mut rng, mut captures) = (Rng::with_seed(20), 0);
    for round in 0..40 {
        let (plies, mut now) = (4 + round % 3, Position::initial());
        for _ in 0..plies {
            let capture = now.legal_moves().find(|&mv| now.captured(mv).is_some());
            now = now.play(capture.or(random::legal_move(&mut rng, &now)).unwrap()).unwrap();
        }
        captures += usize::from(now.pieces().count() < 32);
        assert!(agree(&now, plies) > 0);
        agree(&now, plies - 1);
    }
    assert!(captures > 8, "{captures}");
}

#[test]
fn castling_en_passant_and_promotion_are_found() {
    for moves in [
        "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1g1",
        "e2e4 a7a6 e4e5 d7d5 e5d6",
        "a2a4 h7h5 a4a5 h5h4 a5a6 h4h3 a6b7 h3g2 b7a8n",
    ] {
        assert!(agree(&played(moves), moves.split(' ').count()) > 0);
    }
}

/// Tibor Orbán's game, of which there is one in 4 moves, though 3 suffice.
#[test]
fn the_length_is_exact_and_memory_only_saves_time() {
    let diagram = played("e2e4 e7e6 f1b5 e8e7 b5d7 c7c6 d7e8 e7e8");
    for slots in [0, 7, 1 << 14] {
        assert_eq!(games(&diagram, 8, slots).len(), 1);
    }
    assert!(!games(&diagram, 7, 1 << 14).is_empty());
}

#[test]
fn a_limit_ends_the_search() {
    let (start, memory) = (Position::initial(), &mut [Slot::EMPTY; 64]);
    let mut monitor = |nodes| (nodes > 5000).then_some(Reason::Nodes);
    assert_eq!(
        proof_games::solve(&start, 40, memory, &mut monitor, &mut |_| None),
        Err(Reason::Nodes)
    );
    assert_eq!(
        proof_games::solve(&start, 201, memory, &mut |_| None, &mut |_| None),
        Err(Reason::Capacity)
    );
}
