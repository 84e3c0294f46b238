//! Retractions against brute force over forward moves.

use std::collections::BTreeSet;

use fastrand::Rng;
use matein_core::board::retro::RetroPosition;
use matein_core::board::{Move, Position, Square};
use matein_core::{Color, Piece, Role};
use matein_tests::random::any_material;

use crate::games::positions;

/// FEN letters by square, with `1` for none.
type Placement = [char; 64];

fn square(index: usize) -> Square {
    Square::new(index as u8 % 8, index as u8 / 8).unwrap()
}

fn material_is_valid(placement: &Placement) -> bool {
    ["PNBRQ", "pnbrq"].into_iter().all(|letters| {
        let count = |kind: usize, colours: &[usize]| {
            let letter = char::from(letters.as_bytes()[kind]);
            (0..64)
                .filter(|at| placement[*at] == letter && colours.contains(&((at + at / 8) % 2)))
                .count()
        };
        let beyond = |kind, colours, at_start| count(kind, colours).saturating_sub(at_start);
        let promoted = beyond(1, &[0, 1], 2) + beyond(2, &[0], 1) + beyond(2, &[1], 1);
        count(0, &[0, 1]) + promoted + beyond(3, &[0, 1], 2) + beyond(4, &[0, 1], 1) <= 8
    })
}

/// Every placement that one move of `mover` might turn into `after`, with any right that it needs.
fn guesses(after: &Position, chess960: bool) -> Vec<(Placement, String, String)> {
    let mover = !after.side_to_move();
    let letter = |color, role| Piece { color, role }.letter();
    let now: Placement =
        std::array::from_fn(|at| after.piece_at(square(at)).map_or('1', Piece::letter));
    let edit = |changes: &[(usize, char)]| {
        let mut placement = now;
        changes.iter().for_each(|&(at, letter)| placement[at] = letter);
        placement
    };
    let [pawn, rook, king] = [Role::Pawn, Role::Rook, Role::King].map(|role| letter(mover, role));
    let victims = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
    let victims = victims.map(|role| letter(!mover, role));
    let mut guesses = Vec::new();
    for to in (0..64).filter(|&at| after.piece_at(square(at)).is_some_and(|p| p.color == mover)) {
        for from in (0..64).filter(|&at| now[at] == '1') {
            for victim in victims.into_iter().chain(['1']) {
                for was in BTreeSet::from([now[to], if to / 8 % 7 == 0 { pawn } else { now[to] }]) {
                    guesses.push((edit(&[(from, was), (to, victim)]), String::new(), "-".into()));
                }
            }
            let passed = from / 8 * 8 + to % 8;
            if now[to] == pawn && now[passed] == '1' {
                let placement = edit(&[(from, pawn), (to, '1'), (passed, victims[0])]);
                guesses.push((placement, String::new(), square(to).to_string()));
            }
        }
    }
    let rank = if mover == Color::White { 0 } else { 56 };
    for (king_to, rook_to) in [(rank + 6, rank + 5), (rank + 2, rank + 3)] {
        let cleared = edit(&[(king_to, '1'), (rook_to, '1')]);
        for (king_file, rook_file) in (0..64).map(|pair| (pair / 8, pair % 8)) {
            let allowed =
                if chess960 { king_file % 7 != 0 } else { king_file == 4 && rook_file % 7 == 0 };
            let mut placement = cleared;
            let vacant = [king_file, rook_file].iter().all(|file| cleared[rank + file] == '1');
            if allowed && vacant && (now[king_to], now[rook_to]) == (king, rook) {
                (placement[rank + king_file], placement[rank + rook_file]) = (king, rook);
                let flag = char::from(if rank == 0 { b'A' } else { b'a' } + rook_file as u8);
                guesses.push((placement, flag.into(), "-".into()));
            }
        }
    }
    guesses
}

/// Each last move as the earlier position and the move in UCI.
fn brute_force(after: &Position, chess960: bool) -> BTreeSet<String> {
    let fen = after.to_string();
    let rights = fen.split(' ').nth(2).unwrap().replace('-', "");
    let rights = [("K", "H"), ("Q", "A"), ("k", "h"), ("q", "a")]
        .into_iter()
        .fold(rights, |rights, (wing, file)| rights.replace(wing, file));
    let turn = if after.side_to_move() == Color::White { 'b' } else { 'w' };
    let mut found = BTreeSet::new();
    for (placement, right, en_passant) in guesses(after, chess960) {
        let rows: Vec<String> = placement.chunks(8).rev().map(String::from_iter).collect();
        let rights = Some(format!("{rights}{right}")).filter(|rights| !rights.is_empty());
        let fen =
            format!("{} {turn} {} {en_passant}", rows.join("/"), rights.unwrap_or("-".into()));
        let Ok((before, dropped)) = Position::from_fen_chess960(&fen) else { continue };
        let uses_its_right = |mv: &Move| mv.is_castling() != right.is_empty();
        for mv in before.legal_moves().filter(|mv| dropped.is_empty() && uses_its_right(mv)) {
            if before.play(mv).unwrap().key() == after.key() && material_is_valid(&placement) {
                found.insert(format!("{before} {}", mv.uci(true)));
            }
        }
    }
    found
}

fn agrees(after: &Position, position: RetroPosition, chess960: bool) {
    let mut listed: Vec<_> = position
        .retractions()
        .map(|last| {
            let before = position.retract(last).unwrap().position();
            format!("{before} {}", last.played().uci(true))
        })
        .collect();
    listed.sort();
    assert_eq!(listed, Vec::from_iter(brute_force(after, chess960)), "{after}");
    assert_eq!(position.perft(1), Some(listed.len() as u64));
    let below = position.retractions().map(|last| position.retract(last)?.perft(1));
    assert_eq!(position.perft(2), below.sum());
}

#[test]
fn composed_positions_have_just_the_retractions_of_brute_force() {
    let mut rng = Rng::with_seed(71);
    for round in 0..900 {
        let after = any_material(&mut rng, if round % 6 == 0 { 30 } else { 9 });
        agrees(&after, RetroPosition::new(after), false);
    }
}

#[test]
fn positions_after_special_moves_have_just_the_retractions_of_brute_force() {
    for chess960 in [false, true] {
        let special = positions(72, 40, chess960).filter(|played| played.is_special());
        for played in special.take(150) {
            agrees(&played.after, played.retro(), chess960);
        }
    }
}
