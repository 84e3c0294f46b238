//! Each retraction, played forward, gives the position back, and each move of a game is a
//! retraction of the position that it leads to.

#![no_main]

use std::collections::HashSet;

use libfuzzer_sys::fuzz_target;
use matein_core::board::Position;
use matein_core::board::retro::{Retraction, RetroPosition};
use matein_fuzz::Choices;
use matein_fuzz::board::{self, Ply};

fuzz_target!(|input: &[u8]| {
    let choices = &mut Choices(input);
    let chess960 = choices.flag();
    let retro = |position| {
        let position = RetroPosition::new(position);
        if chess960 { position.in_chess960() } else { position }
    };
    if choices.flag() {
        board::composed(choices, 30).map(retro).inspect(|&start| walk_back(choices, start));
        return;
    }
    let start = board::game_start(choices, chess960);
    for ply in board::game(choices, start) {
        check_played(ply, retro(ply.after));
        replay_castlings(retro(ply.after));
    }
});

/// What has happened in a game is never ruled out.
fn check_played(ply: Ply, position: RetroPosition) {
    let played = (ply.mv, ply.before.captured(ply.mv));
    let last = position.retractions().find(|last| (last.played(), last.captured()) == played);
    let before = position.retract(last.unwrap_or_else(|| panic!("{ply:?}"))).unwrap();
    assert_eq!(placement(&before.position()), placement(&ply.before), "{ply:?}");
    assert_eq!((position.flaw(), before.flaw()), (None, None), "{ply:?}");
}

fn placement(position: &Position) -> String {
    position.to_string().split(' ').next().unwrap().to_owned()
}

fn walk_back(choices: &mut Choices<'_>, mut position: RetroPosition) {
    for _ in 0..8 {
        let listed: Vec<_> = position.retractions().collect();
        let valid: HashSet<_> = listed.iter().collect();
        assert_eq!([Some(valid.len() as u64); 2], [Some(listed.len() as u64), position.perft(1)]);
        for (invalid, flaw) in position.invalid_retractions() {
            assert!(!valid.contains(&invalid), "{position:?}: {invalid}: {flaw}");
        }
        replay_castlings(position);
        if listed.is_empty() || choices.is_empty() {
            return;
        }
        position = retract_and_replay(position, choices.pick(&listed));
    }
}

/// They are too few to be left to chance.
fn replay_castlings(position: RetroPosition) {
    for castling in position.retractions().filter(|last| last.played().is_castling()) {
        retract_and_replay(position, castling);
    }
}

fn retract_and_replay(position: RetroPosition, last: Retraction) -> RetroPosition {
    let earlier = position.retract(last).unwrap();
    let (before, dropped) = Position::from_fen_chess960(&earlier.to_string()).unwrap();
    assert!(dropped.is_empty(), "{position:?}: {last}: {dropped}");
    assert_eq!(before.captured(last.played()), last.captured(), "{position:?}: {last}");
    let again = before.play(last.played()).unwrap_or_else(|e| panic!("{position:?}: {last}: {e}"));
    // A position that is reached by retracting may have had an en passant right that it lacks.
    let state = |position: Position| position.to_string().rsplitn(4, ' ').last().map(String::from);
    assert_eq!(state(again), state(position.position()), "{position:?}: {last}");
    earlier
}
