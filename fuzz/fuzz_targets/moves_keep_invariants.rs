//! A move on the 8×8 board leads to a valid position, changes only what it must, and is counted
//! rightly in the game's history.

#![no_main]

use libfuzzer_sys::fuzz_target;
use matein_core::board::{Game, Position, Square};
use matein_core::{Color, Piece, Role};
use matein_fuzz::Choices;
use matein_fuzz::board::{self, Ply};

/// The plies that a game remembers.
const HISTORY: usize = 150;

fuzz_target!(|input: &[u8]| {
    let choices = &mut Choices(input);
    let Some(start) = board::any_start(choices) else { return };
    let (mut game, mut history) = (Game::new(start), vec![(start.key(), identity(&start))]);
    for ply in board::game(choices, start) {
        check_notation(ply);
        check_material(ply);
        check_counters(ply);

        game.play(ply.mv).unwrap();
        assert_eq!(*game.position(), ply.after);
        let (key, text) = (ply.after.key(), identity(&ply.after));
        assert!(history.iter().all(|seen| (seen.0 == key) == (seen.1 == text)), "{text}");
        let recent = history.iter().rev().take(HISTORY);
        assert_eq!(game.occurrences() as usize, 1 + recent.filter(|seen| seen.0 == key).count());
        history.push((key, text));
    }
});

/// The FEN without its counters.
fn identity(position: &Position) -> String {
    position.to_string().rsplitn(3, ' ').last().unwrap().to_owned()
}

/// Reading a FEN checks all that makes a position valid.
fn check_notation(ply @ Ply { before, mv, after }: Ply) {
    let (again, dropped) = Position::from_fen(&after.to_string()).unwrap();
    assert!(again == after && dropped.is_empty(), "{ply:?}");
    assert_eq!(before.parse_uci(&mv.uci(true).to_string()), Ok(mv), "{ply:?}");
    assert_eq!(before.parse_san(&before.san(mv).to_string()), Ok(mv), "{ply:?}");
    assert_eq!(after.is_checkmate(), after.is_check() && after.perft(1) == 0, "{ply:?}");
}

fn material(position: &Position) -> Vec<char> {
    let pieces = (0..64).filter_map(|at| position.piece_at(Square::new(at % 8, at / 8)?));
    pieces.map(Piece::letter).collect()
}

fn check_material(ply @ Ply { before, mv, after }: Ply) {
    let mover = before.side_to_move();
    let letter = |color, role| Piece { color, role }.letter();
    let (mut had, mut has) = (material(&before), material(&after));
    has.extend(before.captured(mv).map(|role| letter(!mover, role)));
    if let Some(role) = mv.promotion() {
        had.push(letter(mover, role));
        has.push(letter(mover, Role::Pawn));
    }
    had.sort_unstable();
    has.sort_unstable();
    assert_eq!(had, has, "{ply:?}");
}

fn check_counters(ply @ Ply { before, mv, after }: Ply) {
    let mover = before.side_to_move();
    let by_pawn = before.piece_at(mv.from()) == Some(Piece { color: mover, role: Role::Pawn });
    let resets = by_pawn || before.captured(mv).is_some();
    let clock = if resets { 0 } else { before.halfmove_clock() + 1 };
    let number = before.fullmove_number() + u32::from(mover == Color::Black);
    let counters = (after.side_to_move(), after.halfmove_clock(), after.fullmove_number());
    assert_eq!(counters, (!mover, clock, number), "{ply:?}");
}
