//! Along random games, nothing that really happened is ever ruled out.

use std::collections::HashSet;

use fastrand::Rng;
use matein_core::board::retro::{Question, Retraction, RetroPosition, Tests};
use matein_core::board::{Move, Position};
use matein_core::{Color, Role};
use matein_tests::random::position;

use crate::with_search;

#[derive(Clone, Copy)]
pub(crate) struct Played {
    before: Position,
    mv: Move,
    pub(crate) after: Position,
    chess960: bool,
}

impl Played {
    pub(crate) fn retro(&self) -> RetroPosition {
        let position = RetroPosition::new(self.after);
        if self.chess960 { position.in_chess960() } else { position }
    }

    pub(crate) fn is_special(&self) -> bool {
        self.mv.is_castling() || self.mv.promotion().is_some() || self.is_en_passant()
    }

    fn is_en_passant(&self) -> bool {
        self.before.captured(self.mv).is_some() && self.before.piece_at(self.mv.to()).is_none()
    }

    fn is(&self, retraction: Retraction) -> bool {
        (retraction.played(), retraction.captured()) == (self.mv, self.before.captured(self.mv))
    }
}

/// A game with a taste of its own. Games that spare pieces, or leave most pawns at home, stay
/// close to the limits that the static tests set.
fn game(rng: &mut Rng, chess960: bool) -> Vec<Played> {
    let mut now = Position::initial();
    if chess960 {
        let start = cozy_chess::Board::double_chess960_startpos(rng.u32(0..960), rng.u32(0..960));
        now = position(&format!("{start:#}"));
    }
    let mut taste = |weights: [u32; 3]| weights[rng.usize(0..3)];
    let (pawn_move, pawn_capture, capture) =
        (taste([3, 30, 300]), taste([1, 30, 900]), taste([0, 1, 30]));
    let resting_files = [0, rng.u16(..) & rng.u16(..), rng.u16(..) | rng.u16(..)][rng.usize(0..3)];
    let mut game = Vec::new();
    for _ in 0..240 {
        let weight = |mv: Move| {
            let played = Played { before: now, mv, after: now, chess960 };
            let piece = now.piece_at(mv.from()).unwrap();
            let rests = resting_files >> (mv.from().file() + 8 * piece.color as u8) & 1 != 0;
            match (piece.role, now.captured(mv)) {
                _ if played.is_special() => 3000,
                (Role::Pawn, _) if rests => 0,
                (Role::Pawn, Some(_)) => pawn_capture,
                (Role::Pawn, None) => pawn_move,
                (_, Some(_)) => capture,
                (Role::King | Role::Rook, _) if game.len() < 50 => 1,
                _ => 30,
            }
        };
        let moves: Vec<_> = now.legal_moves().map(|mv| (mv, weight(mv))).collect();
        let mut pick = i64::from(rng.u32(0..moves.iter().map(|mv| mv.1).sum::<u32>().max(1)));
        let chosen = moves.iter().find(|(_, weight)| {
            pick -= i64::from(*weight);
            pick < 0
        });
        let Some(&(mv, _)) = chosen.or(moves.first()) else { break };
        let after = now.play(mv).unwrap();
        game.push(Played { before: now, mv, after, chess960 });
        now = after;
    }
    game
}

pub(crate) fn positions(seed: u64, games: usize, chess960: bool) -> impl Iterator<Item = Played> {
    let mut rng = Rng::with_seed(seed);
    (0..games).flat_map(move |_| game(&mut rng, chess960))
}

fn nothing_is_ruled_out(games: usize, chess960: bool) {
    let (mut seen, mut count) = ([0; 3], 0);
    for played in positions(73, games, chess960) {
        let position = played.retro();
        count += 1;
        assert_eq!(position.flaw().map(|flaw| flaw.to_string()), None, "{position:?}");
        let last = position.retractions().find(|&last| played.is(last));
        let before = position.retract(last.unwrap_or_else(|| panic!("{position:?}"))).unwrap();
        // The predecessor has fewer rights than the game had, and must pass with those too.
        assert_eq!(before.flaw(), None, "{before:?}");
        let kinds =
            [played.mv.is_castling(), played.mv.promotion().is_some(), played.is_en_passant()];
        seen = std::array::from_fn(|kind| seen[kind] + usize::from(kinds[kind]));
    }
    println!("{count} positions; castlings, promotions, captures en passant: {seen:?}");
    assert!(seen.iter().all(|&count| count > games / 8), "too few special moves: {seen:?}");
}

#[test]
fn the_move_played_is_a_retraction_and_no_position_is_flawed() {
    nothing_is_ruled_out(2000, false);
    nothing_is_ruled_out(500, true);
}

#[test]
#[ignore = "takes minutes"]
fn the_same_holds_in_many_more_games() {
    nothing_is_ruled_out(40_000, false);
    nothing_is_ruled_out(10_000, true);
}

#[test]
fn every_retraction_played_forward_gives_the_position_back() {
    for chess960 in [false, true] {
        for played in positions(74, 12, chess960) {
            let position = played.retro();
            let valid: HashSet<_> = position.retractions().collect();
            for &last in &valid {
                let before = position.retract(last).unwrap().position();
                assert_eq!(before.play(last.played()).map(|p| p.key()), Ok(played.after.key()));
                assert_eq!(before.captured(last.played()), last.captured());
                assert_eq!(before.piece_at(last.played().from()).unwrap().role, last.role());
            }
            for (candidate, flaw) in position.invalid_retractions() {
                assert!(!valid.contains(&candidate), "{position:?}: {candidate}: {flaw}");
            }
        }
    }
}

#[test]
fn no_deduction_contradicts_the_game() {
    let mut rng = Rng::with_seed(75);
    with_search(1 << 14, Tests::Legality, |search| {
        for round in 0..40 {
            let game = game(&mut rng, round % 4 == 0);
            for past in game.windows(4).filter(|past| past[3].after.is_check() || rng.u8(..) < 20) {
                let (position, fen) = (past[3].retro(), past[3].after.to_string());
                for (ply, played) in (1..=2).zip(past.iter().rev()) {
                    let found = search.ply(&position, ply, 4, &mut |_| None).unwrap();
                    let role = played.before.piece_at(played.mv.from()).unwrap().role;
                    let captured = played.before.captured(played.mv);
                    assert!(
                        found.could().is_none_or(|all| all.iter().any(|&r| played.is(r))),
                        "{fen}"
                    );
                    assert!(found.must_play().is_none_or(|mv| mv == played.mv), "{fen}");
                    assert!(found.must_move().is_none_or(|must| must == role), "{fen}");
                    assert!(
                        found.must_capture().is_none_or(|must| Some(must) == captured),
                        "{fen}"
                    );
                    assert!(!found.must_be_capture() || captured.is_some(), "{fen}");
                }
                let fields: Vec<_> = fen.split(' ').collect();
                for question in position.questions() {
                    let truth = match question {
                        Question::ToMove(color) => (color == Color::White) == (fields[1] == "w"),
                        Question::EnPassant(target) => fields[3] == target.to_string(),
                        Question::Castling(rook) => {
                            let flag = ["Q", "K", "q", "k"]
                                [usize::from(rook.rank() / 7 * 2 + rook.file() / 7)];
                            past[3].chess960 || fields[2].contains(flag)
                        }
                        _ => unreachable!(),
                    };
                    let answer = search.answer(&position, question, 4, &mut |_| None).unwrap();
                    assert_ne!(answer, Some(!truth), "{fen}: {question:?}");
                }
            }
        }
    });
}

#[test]
fn short_games_are_found_again() {
    let mut rng = Rng::with_seed(76);
    with_search(1 << 16, Tests::Legality, |search| {
        for round in 0..150 {
            let (chess960, plies) = (round % 5 == 0, rng.usize(1..=6));
            let played = game(&mut rng, chess960)[plies - 1];
            if chess960 && played.after.to_string().split(' ').nth(2).unwrap().len() < 4 {
                continue;
            }
            let found = search.proof_game(&played.retro(), plies as u32, &mut |_| None).unwrap();
            let found = found.unwrap_or_else(|| panic!("{}", played.after));
            let start = found.iter().fold(played.retro(), |at, &last| at.retract(last).unwrap());
            let start = start.position().to_string();
            assert!(
                start.contains("/pppppppp/8/8/8/8/PPPPPPPP/") && found.len() <= plies,
                "{start}"
            );
            assert!(chess960 || start.starts_with("rnbqkbnr/") && start.contains("/RNBQKBNR w"));
        }
    });
}
