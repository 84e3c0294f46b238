//! Perft with bulk counting, beside cozy-chess.

use std::hint::black_box;
use std::time::Instant;

use matein_tests::random::position;

const POSITIONS: [(&str, &str, u32); 3] = [
    ("Initial", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    ("Endgame", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
];

fn peer(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut leaves = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            leaves += moves.len() as u64;
            return false;
        }
        for mv in moves {
            let mut next = board.clone();
            next.play_unchecked(mv);
            leaves += peer(&next, depth - 1);
        }
        false
    });
    leaves
}

/// The leaves, and millions of them a second: the best of three runs.
fn rate(perft: impl Fn() -> u64) -> (u64, f64) {
    (0..3).fold((0, 0.0), |(_, best), _| {
        let start = Instant::now();
        let leaves = perft();
        (leaves, f64::max(best, leaves as f64 / start.elapsed().as_secs_f64() / 1e6))
    })
}

fn main() {
    println!("position  depth matein cozy-chess ratio (millions of leaves a second)");
    for (name, fen, depth) in POSITIONS {
        let board = fen.parse().expect("the FEN is valid");
        let (leaves, ours) = rate(|| black_box(position(fen)).perft(depth));
        let (expected, theirs) = rate(|| peer(black_box(&board), depth));
        assert_eq!(leaves, expected, "{name}");
        println!("{name:9} {depth:5} {ours:6.0} {theirs:10.0} {:5.2}", ours / theirs);
    }
}
