//! Every way to the aim keeps a picture within reach.

use core::ops::ControlFlow::{self, Continue};
use std::vec;
use std::vec::Vec;

use fastrand::Rng;

use super::{Viewer, paint};
use crate::Slot;
use crate::board::cpu::Portable;
use crate::board::search::tests::crowded;
use crate::board::stipulations::reach::{Army, Goals};
use crate::board::stipulations::{Aim, Gallery};
use crate::board::{Move, Position};

impl Viewer for Gallery<'_> {
    fn step(&mut self) -> ControlFlow<()> {
        Continue(())
    }

    fn picture(&mut self, goals: &Goals) -> ControlFlow<()> {
        self.hang(goals)
    }
}

/// Plays `line` into the pictures of its last king's square. Tells whether they fitted the gallery.
fn is_foreseen(gallery: &mut Gallery<'_>, start: Position, line: &[Move]) -> bool {
    let end = line.iter().fold(start, |at, &mv| at.play(mv).unwrap());
    assert!(end.legal_moves().next().is_none(), "{end}");
    let aim = if end.is_check() { Aim::Mate } else { Aim::Stalemate };
    let moves = |plies: usize| [plies.div_ceil(2) as u8, (plies / 2) as u8];
    let hunter = !end.side_to_move();
    let armies = Army::both(&start.board, hunter, moves(line.len())).unwrap();
    gallery.chart(&start.board, hunter);
    gallery.open(&start.board, &armies);
    if paint(Portable, &armies, aim, end.board.our_king, gallery).is_break() {
        return false;
    }
    let (mut at, mut live) = (start, gallery.len());
    for (ply, &mv) in line.iter().enumerate() {
        live = gallery.play(&at.board, mv, live, moves(line.len() - ply - 1)).live;
        assert!(live > 0, "{start}: {line:?} at {mv}");
        at = at.play(mv).unwrap();
    }
    true
}

#[test]
fn random_play_ends_in_a_picture() {
    let (mut rng, mut slots, mut counts) = (Rng::with_seed(1), vec![Slot::EMPTY; 12_000], [0; 2]);
    let mut gallery = Gallery::new(&mut slots);
    for round in 0..120_000 {
        let letters: [&[u8]; 3] = [b"QRRBBNPPPqrbnppp", b"QQRRBBPPbnrpp", b"QRBPPPPpppp"];
        let start = crowded(&mut rng, letters[round % 3], [12, 7, 8][round % 3]);
        let (mut at, mut line) = (start, Vec::new());
        for _ in 0..6 {
            let moves: Vec<_> = at.legal_moves().collect();
            let ends = |&mv: &Move| at.play(mv).unwrap().legal_moves().next().is_none();
            if let Some(last) = rng.choice(moves.iter().copied().filter(ends).collect::<Vec<_>>())
                && rng.u8(0..8) == 0
                && is_foreseen(&mut gallery, start, &[&line[..], &[last]].concat())
            {
                counts[usize::from(at.play(last).unwrap().is_check())] += 1;
            }
            let Some(mv) = rng.choice(moves) else { break };
            at = at.play(mv).unwrap();
            line.push(mv);
        }
    }
    assert!(counts.iter().all(|&count| count > 1000), "{counts:?}");
}

/// With no move to spare, and too rare for random play.
#[test]
fn special_moves_end_in_a_picture() {
    let mut slots = vec![Slot::EMPTY; 12_000];
    for (fen, moves) in [
        // En passant stalemates, at once and after the double step.
        ("k7/P7/K7/6Pp/8/8/8/8 w - h6", "g5h6"),
        ("k7/P6p/K7/6P1/8/8/8/8 b - -", "h7h5 g5h6"),
        // It takes the pawn that mates to another file.
        ("5brb/5pkp/6pp/4P1P1/8/1B6/8/K7 b - -", "f7f5 e5f6"),
        // Castling mates.
        ("4rkr1/4p1p1/8/8/8/8/8/4K2R w K -", "e1g1"),
        // The knight that mates has come back.
        ("5K2/p4N1k/8/8/2B5/8/8/8 w - -", "f7d8 h7h8 c4d3 a7a6 d8f7"),
        // Each check alone could be parried.
        ("3rkb2/3p1p2/2q5/8/4N3/8/8/K3R3 w - -", "e4f6"),
    ] {
        let start: Position = fen.parse().unwrap();
        let (mut at, mut line) = (start, Vec::new());
        for text in moves.split(' ') {
            line.push(at.legal_moves().find(|mv| std::format!("{mv}") == text).unwrap());
            at = at.play(line[line.len() - 1]).unwrap();
        }
        assert!(is_foreseen(&mut Gallery::new(&mut slots), start, &line), "{fen}");
    }
}
