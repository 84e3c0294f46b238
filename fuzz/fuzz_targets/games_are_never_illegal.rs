//! No position of a game is called illegal, in games that favour promotions, castling and en passant.

#![no_main]

use libfuzzer_sys::fuzz_target;
use matein_core::board::retro::{RetroPosition, Search, Tests};
use matein_core::board::{Move, Position};
use matein_core::{Reason, Role, Slot};
use matein_fuzz::{Choices, board};

const NODES: u64 = 1 << 14;

fuzz_target!(|input: &[u8]| {
    let choices = &mut Choices(input);
    let chess960 = choices.below(4) == 0;
    let mut now = board::game_start(choices, chess960);
    let mut slots = [Slot::EMPTY; 1 << 10];
    let mut search = Search::new(&mut slots, Tests::Deduction);
    while !choices.is_empty() {
        // Games with few captures come closest to what the deductions allow.
        let least = choices.pick(&[0, 1, 1, 1, 2, 2, 2, 2]);
        let mut favoured = (0..=least).rev().map(|least| {
            now.legal_moves().filter(|&mv| liking(&now, mv) >= least).collect::<Vec<_>>()
        });
        let special: Vec<_> = now.legal_moves().filter(|&mv| liking(&now, mv) == 3).collect();
        let moves = if special.is_empty() || least == 0 {
            favoured.find(|it| !it.is_empty())
        } else {
            Some(special)
        };
        let Some(moves) = moves else { return };
        let mv = choices.pick(&moves);
        let is_telling = liking(&now, mv) != 1;
        now = now.play(mv).expect("the move was listed as legal");
        if is_telling || now.is_check() {
            let position = RetroPosition::new(now);
            let position = if chess960 { position.in_chess960() } else { position };
            let end = search.nodes() + NODES;
            let refuted =
                search.refute(&position, 1, &mut |nodes| (nodes >= end).then_some(Reason::Nodes));
            assert!(!matches!(refuted, Ok(Some(_))), "{now}: {refuted:?}");
        }
    }
});

/// 3 for the special moves, 2 for a pawn's other moves, 1 for quiet moves and 0 for the rest.
fn liking(position: &Position, mv: Move) -> u8 {
    let captures = position.captured(mv).is_some();
    let is_en_passant = captures && position.piece_at(mv.to()).is_none();
    if mv.is_castling() || mv.promotion().is_some() || is_en_passant {
        3
    } else if position.piece_at(mv.from()).is_some_and(|piece| piece.role == Role::Pawn) {
        2
    } else {
        u8::from(!captures)
    }
}
