//! Each pruning rule, on against off.

use std::string::String;
use std::{format, vec};

use fastrand::Rng;

use super::context::Pruning;
use super::{Cache, Frame, Prover, Step};
use crate::board::{Game, Move, Position};
use crate::{Query, Reason, Slot, Verdict};

/// White is to move, with some of `letters` on the board: half of them near Black's king.
pub(in crate::board) fn crowded(rng: &mut Rng, letters: &[u8], most: usize) -> Position {
    loop {
        let mut rows = [['1'; 8]; 8];
        let king = [(); 2].map(|()| [0, 7, rng.i32(0..8), rng.i32(0..8)][rng.usize(0..4)]);
        let castles = rng.u8(0..8) == 0;
        for _ in 0..rng.usize(1..=most) {
            let spread = if rng.bool() { 2 } else { 7 };
            let [row, file] =
                king.map(|c| rng.i32((c - spread).max(0)..=(c + spread).min(7)) as usize);
            let letter = char::from(letters[rng.usize(..letters.len())]);
            rows[if "Pp".contains(letter) { row.clamp(1, 6) } else { row }][file] = letter;
        }
        if castles && letters.contains(&b'R') {
            let chess960 = [rng.usize(1..7), rng.usize(0..8)];
            let [king, rook] = if rng.bool() { [4, 7 * rng.usize(0..2)] } else { chess960 };
            (rows[7][rook], rows[7][king]) = ('R', 'K');
        } else {
            rows[rng.usize(0..8)][rng.usize(0..8)] = 'K';
        }
        rows[king[0] as usize][king[1] as usize] = 'k';
        let fen =
            format!("{} w KQ {}6", rows.map(String::from_iter).join("/"), rng.char('a'..='h'));
        if let Ok((position, _)) = Position::from_fen(&fen) {
            return position;
        }
    }
}

/// The verdict, the first move of its line, and the nodes.
fn solve(position: Position, moves: u32, without: Option<Pruning>) -> (Verdict, Option<Move>, u64) {
    let (game, mut slots) = (Game::new(position), [Slot::EMPTY; 33]);
    let (mut cache, mut frames) =
        (Cache::new(&mut slots), vec![Frame::EMPTY; Frame::needed(moves)]);
    let query = Query::least(position.side_to_move(), moves);
    let mut search = Prover::new(&mut cache, &game).search(query, &mut frames);
    search.context.without = without;
    while search.step(u64::MAX) != Step::Done {}
    (search.verdict(Reason::Stop), search.line().next(), search.nodes())
}

/// Checks that `rule` changes no verdict, on positions where it saves work and mates do occur.
fn changes_no_verdict(
    rule: Pruning,
    moves: u32,
    rounds: u32,
    mut draw: impl FnMut(&mut Rng) -> Position,
) {
    let (mut rng, mut mates, mut saved) = (Rng::with_seed(rule as u64), 0, 0);
    for _ in 0..rounds {
        let position = draw(&mut rng);
        let (on, off) = (solve(position, moves, None), solve(position, moves, Some(rule)));
        assert_eq!(on.0, off.0, "{position}, key {:?}", off.1);
        mates += u32::from(on.0.mate() == Some(moves));
        saved += u32::from(on.2 < off.2);
    }
    assert!(mates > rounds / 500 && saved > rounds / 10, "{mates} mates, {saved} with a saving");
}

fn mixed(rng: &mut Rng) -> Position {
    let letters: [&[u8]; 4] = [b"QRRBBNNPPPqrbnppp", b"RBBNPPPrbnpp", b"QRBp", b"RBNPPPPPpppp"];
    let letters = letters[rng.usize(0..4)];
    crowded(rng, letters, 18)
}

#[test]
fn the_last_move_filter_changes_no_verdict() {
    changes_no_verdict(Pruning::LastMove, 1, 100_000, mixed);
}

#[test]
fn the_material_bound_changes_no_verdict() {
    changes_no_verdict(Pruning::Material, 3, 10_000, |rng| match rng.u8(0..8) {
        0 => crowded(rng, b"BN", 1),
        1 => crowded(rng, b"Pp", 3),
        _ => crowded(rng, b"PPPpppb", 9),
    });
}

#[test]
fn the_sieve_changes_no_verdict() {
    changes_no_verdict(Pruning::Sieve, 2, 50_000, mixed);
}

/// Stronger than comparing verdicts: every move that any reply drops is indeed refuted by it.
#[test]
fn the_sieve_drops_only_moves_that_the_reply_refutes() {
    let (mut rng, mut dropped) = (Rng::with_seed(11), 0);
    let (game, mut cache) = (Game::new(Position::initial()), Cache::new(&mut []));
    let mut context = super::context::Context::new(Prover::new(&mut cache, &game));
    for _ in 0..30_000 {
        let position = mixed(&mut rng);
        let waiting = Position { board: position.board.passed(), ..position };
        for reply in waiting.legal_moves() {
            for mv in super::leaf::dropped_by(&position, reply) {
                let (cpu, next) = (crate::board::cpu::Portable, position.board.after_cold(mv));
                let refutes =
                    next.is_legal_ordinary(cpu, reply) && context.holds(cpu, &next, reply);
                assert!(refutes, "{position}: {reply:?} does not refute {mv:?}");
                dropped += 1;
            }
        }
    }
    assert!(dropped > 1_000_000, "{dropped} moves dropped");
}
