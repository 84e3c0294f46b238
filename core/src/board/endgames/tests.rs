//! Tables against the rules: each distance must follow from those after the legal moves. Only the
//! true distances do so, as every chain of them ends in a mate.

use std::vec;
use std::vec::Vec;

use fastrand::Rng;

use super::{Endgames, Plan};
use crate::board::bits::Squares;
use crate::board::cpu::Portable;
use crate::board::{Position, attacks};
use crate::{Color, Reason, Slot};

fn plan(fen: &str) -> Plan {
    Plan::new(&fen.parse::<Position>().unwrap(), Color::White, 5).unwrap()
}

/// Leaves each pass after every step, and spoils the memory that is lent on meanwhile.
fn build(endgames: &mut Endgames<'_>, plan: &Plan) -> Result<(), Reason> {
    while let Some(pass) = endgames.next_pass(plan)? {
        pass.work();
        let free = endgames.split().1;
        let ends = [0, free.len().saturating_sub(1)];
        ends.into_iter()
            .for_each(|end| free.get_mut(end).into_iter().for_each(|it| it.0 = [!0; 4]));
    }
    Ok(())
}

/// Checks so many placements of each table, and returns the attacker's longest mate among them.
fn check(fen: &str, placements: usize) -> u8 {
    let (plan, mut rng, mut longest) = (plan(fen), Rng::with_seed(1), 0);
    let mut slots = vec![Slot([!0; 4]); plan.slots()];
    let mut endgames = Endgames::new(&mut slots);
    build(&mut endgames, &plan).unwrap();
    let tables = endgames.split().0;
    for material in &plan.materials {
        let mut indices: Vec<_> = (0..material.len()).collect();
        rng.shuffle(&mut indices);
        for &index in indices.iter().take(placements) {
            let placement = material.placement(index).0;
            let occupied = placement.squares(|_| true);
            let kings = Squares(!(occupied | attacks::king(placement.king())));
            let boards = kings.flat_map(|king| {
                [Color::White, Color::Black].map(|turn| placement.board(king, turn))
            });
            let is_valid = occupied.count_ones() as usize == placement.men().len();
            for board in boards.filter(|board| is_valid && board.passed().checkers(Portable) == 0) {
                let position = Position { board, fullmove: 1 };
                let mated = (board.turn == Color::Black && position.is_checkmate()).then_some(0);
                let expected =
                    tables.best(Portable, &board, Color::White).map_or(mated, |best| best.0);
                assert_eq!(tables.distance(&board, Color::White), Some(expected), "{position}");
                longest = longest.max(expected.unwrap_or(0));
            }
        }
    }
    longest
}

#[test]
fn three_men_follow_from_the_rules_everywhere() {
    assert_eq!(check("8/8/8/8/8/2k5/8/K6R w - -", usize::MAX), 16);
    assert_eq!(check("8/8/8/8/8/2k5/6P1/K7 w - -", usize::MAX), 28);
}

#[test]
fn pawns_on_both_sides_follow_from_the_rules_with_en_passant() {
    assert!(check("7k/3p4/8/8/8/8/4P3/K7 w - -", 128) > 30);
}

#[test]
fn two_attacking_men_follow_from_the_rules() {
    assert!(check("7k/8/8/8/8/2P5/1P6/K7 w - -", 64) > 25);
}

#[test]
fn too_little_memory_keeps_what_is_finished() {
    let (small, large) = (plan("8/8/8/8/8/2k5/8/K6R w - -"), plan("7n/8/8/8/8/2k5/8/K6R w - -"));
    let mut slots = vec![Slot::EMPTY; small.slots()];
    let mut endgames = Endgames::new(&mut slots);
    assert!(endgames.has_room(&small) && !endgames.has_room(&large));
    assert_eq!(build(&mut endgames, &large), Err(Reason::Capacity));
    assert_eq!(small.without(endgames.split().0).nodes(), 0);
    assert_eq!(build(&mut Endgames::new(&mut []), &large), Err(Reason::Capacity));
}
