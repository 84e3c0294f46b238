//! On the infinite board, the legal moves and what they lead to are those of a model that works
//! square by square.

#![no_main]

use std::collections::HashSet;

use libfuzzer_sys::fuzz_target;
use matein_core::Role;
use matein_core::plane::{Move, Position, Square};
use matein_fuzz::Choices;
use matein_fuzz::plane::{self, RADIUS, is_near, near_moves};
use matein_tests::plane::fairy;
use matein_tests::plane::model::Game;

const PLIES: usize = 24;
/// Of any rider.
const LONGEST_STEP: i64 = 3;

fuzz_target!(|input: &[u8]| {
    let choices = &mut Choices(input);
    let Some((mut position, mut game)) = plane::with_any_pieces(choices, 12) else { return };
    compare(&position, &mut game);
    while game.past.len() < PLIES && plane::play(choices, &mut position, &mut game).is_some() {
        compare(&position, &mut game);
    }
    // The position's own text must keep every right.
    let again: Position = position.to_string().parse().unwrap_or_else(|e| panic!("{game}: {e}"));
    assert_eq!(accepted(&again), HashSet::from_iter(near_moves(&mut game)), "{game}");
});

fn compare(position: &Position, game: &mut Game) {
    let pieces: HashSet<_> = position.pieces().map(|(at, piece)| ((at.x, at.y), piece)).collect();
    assert_eq!(pieces, game.now.men.iter().map(|man| (man.at, man.piece)).collect(), "{game}");
    assert_eq!(position.in_check(position.side_to_move()), game.in_check(game.now.turn), "{game}");
    assert_eq!(position.is_drawn(), game.is_drawn() && position.winner().is_none(), "{game}");

    // After the notable moves, the slides come by their number of steps.
    let notable = position.notable_moves().count();
    let length = |mv: &Move| (mv.to.x - mv.from.x).abs().max((mv.to.y - mv.from.y).abs());
    let is_near_enough = |mv: &Move| length(mv) <= 2 * RADIUS * LONGEST_STEP;
    let listed = position.legal_moves().enumerate();
    let listed = listed.take_while(|(index, mv)| *index < notable || is_near_enough(mv));
    let listed: Vec<_> = listed.map(|(_, mv)| mv).filter(is_near).collect();
    let expected: HashSet<_> = near_moves(game).into_iter().collect();
    assert_eq!((listed.len(), HashSet::from_iter(listed)), (expected.len(), expected), "{game}");
}

/// Of all that could be written as a move nearby, what the position takes for legal.
fn accepted(position: &Position) -> HashSet<Move> {
    let mut moves = HashSet::new();
    for (from, piece) in
        position.pieces().filter(|(_, piece)| piece.color == position.side_to_move())
    {
        let orthodox = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::King];
        let roles = [&orthodox[..], &fairy::ROLES].concat();
        let roles = &roles[..if piece.role == Role::Pawn { roles.len() } else { 0 }];
        for (x, y) in (-RADIUS..=RADIUS).flat_map(|x| (-RADIUS..=RADIUS).map(move |y| (x, y))) {
            for promotion in roles.iter().copied().map(Some).chain([None]) {
                let mut mv = Move::new(from, Square::new(x, y));
                mv.promotion = promotion;
                moves.extend(position.is_legal(mv).then_some(mv));
            }
        }
    }
    moves
}
