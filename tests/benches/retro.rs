//! Retractions per second, beside forward moves per second from the same positions.

use std::hint::black_box;
use std::time::{Duration, Instant};

use matein_core::Slot;
use matein_core::board::retro::{RetroPosition, Search, Tests};
use matein_tests::random::position;

const POSITIONS: [(&str, &str, u32); 5] = [
    ("Initial", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 5),
    ("Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4),
    ("Castled", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", 4),
    ("Middlegame", "2r2rk1/pp3ppp/2n1pn2/q7/3P4/P1B2N2/4QPPP/R4RK1 w - -", 3),
    ("Endgame", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 4),
];

/// Millions a second of what `work` counts: the best of five runs.
fn rate(mut work: impl FnMut() -> u64) -> f64 {
    let mut run = || {
        let (start, mut count) = (Instant::now(), 0);
        while start.elapsed() < Duration::from_millis(60) {
            count += work();
        }
        count as f64 / start.elapsed().as_secs_f64() / 1e6
    };
    (0..5).map(|_| run()).fold(0.0, f64::max)
}

fn listed<T, I: Iterator<Item = T>>(list: impl Fn() -> I) -> u64 {
    (0..100).map(|_| list().map(black_box).fold(0, |count, _| count + 1)).sum()
}

fn main() {
    println!("Millions a second; flaw() in microseconds.");
    println!("position    perft back forward ratio | listed back forward ratio | flaw() | nodes");
    for (name, fen, depth) in POSITIONS {
        let (forward, backward) = (position(fen), RetroPosition::new(position(fen)));
        let back = rate(|| black_box(&backward).perft(depth).unwrap_or(0));
        let ahead = rate(|| black_box(&forward).perft(depth));
        print!("{name:11} {back:10.0} {ahead:7.0} {:5.2}", back / ahead);
        let back = rate(|| listed(|| black_box(&backward).retractions()));
        let ahead = rate(|| listed(|| black_box(&forward).legal_moves()));
        print!(" | {back:11.0} {ahead:7.0} {:5.2}", back / ahead);
        let flaws = rate(|| listed(|| std::iter::once(black_box(&backward).flaw())));
        let nodes = [Tests::Validity, Tests::Legality].map(|tests| {
            rate(|| {
                let mut slots = [Slot::EMPTY; 1024];
                let mut search = Search::new(&mut slots, tests);
                for last in backward.retractions() {
                    black_box(search.reject(&backward, last, 40, &mut |_| None)).ok();
                }
                search.nodes()
            })
        });
        println!(" | {:6.2} | {:.1}, deducing {:.1}", 1.0 / flaws, nodes[0], nodes[1]);
    }
}
