//! The infinite board by number of sliders, and against brute force: `cargo bench --bench plane`.
//!
//! Prints the tables of `docs/performance.md`. An argument picks one: `sliders`, `spread` or `brute`.

use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;
use matein_core::Color::White;
use matein_core::plane::Position;
use matein_core::{Slot, Verdict};
use matein_tests::cases;
use matein_tests::plane::{FIGURE_1, brute, memory, position, random, solve};

/// The result, and the least time in seconds of as many runs as fit in half a second.
fn timed<T>(mut run: impl FnMut() -> T) -> (T, f64) {
    let (begin, mut least) = (Instant::now(), f64::MAX);
    loop {
        let start = Instant::now();
        let result = black_box(run());
        least = least.min(start.elapsed().as_secs_f64());
        if begin.elapsed().as_secs_f64() > 0.5 {
            return (result, least);
        }
    }
}

/// The nodes that it takes to decide all positions.
fn decide(positions: &[Position], moves: u32, memory: &mut [Slot]) -> u64 {
    let nodes = positions.iter().map(|position| {
        let solution = solve(position, White, moves, memory);
        assert!(!matches!(solution.verdict(), Verdict::Unknown { .. }), "{position}");
        solution.nodes()
    });
    nodes.sum()
}

fn by_sliders(memory: &mut [Slot]) {
    const POSITIONS: usize = 10;
    println!("| Sliders | n = 1 | n = 2 | n = 3 |\n| --- | --- | --- | --- |");
    for sliders in [2, 4, 8, 16, 32, 64, 94] {
        let mut rng = Rng::with_seed(1);
        let positions =
            [(); POSITIONS].map(|()| random::sliders(&mut rng, sliders, 1_000_000_000_000));
        print!("| {sliders} |");
        for moves in 1..=if sliders <= 32 { 3 } else { 2 } {
            let (nodes, seconds) = timed(|| decide(&positions, moves, memory));
            print!(" {} ({:.3} ms) |", nodes / POSITIONS as u64, seconds * 1e3 / POSITIONS as f64);
        }
        println!("{}", if sliders <= 32 { "" } else { " |" });
    }
}

/// How unevenly the work is spread over positions of one kind.
fn by_material(memory: &mut [Slot]) {
    const POSITIONS: usize = 100;
    println!("| Other attackers | Other defenders | n | Median | 90th percentile | Most |");
    println!("| --- | --- | --- | --- | --- | --- |");
    for (attackers, defenders, moves) in [(6, 6, 4), (5, 2, 4), (4, 1, 4), (4, 4, 5)] {
        let mut rng = Rng::with_seed(1);
        let mut nodes = [(); POSITIONS]
            .map(|()| decide(&[random::melee(&mut rng, attackers, defenders)], moves, memory));
        nodes.sort_unstable();
        let [median, high, most] = [50, 90, 100].map(|rank| nodes[rank * POSITIONS / 100 - 1]);
        println!("| {attackers} | {defenders} | {moves} | {median} | {high} | {most} |");
    }
}

fn against_brute_force(memory: &mut [Slot]) {
    let small =
        |position: &Position| position.pieces().all(|(at, _)| at.x.abs().max(at.y.abs()) < 99);
    let known = cases::rows::<6>(include_str!("../cases/plane.tsv"));
    let known = known.iter().filter(|row| row[1..3] == ["w", "3"]).map(|row| position(row[0]));
    let sets =
        [("Figure 1", vec![position(FIGURE_1)]), ("Known cases", known.filter(small).collect())];
    println!("| Positions | Exact | Brute force | Ratio |\n| --- | --- | --- | --- |");
    for (name, positions) in sets {
        let (_, exact) = timed(|| decide(&positions, 3, memory));
        let windowed = |position| brute::least_mate(position, White, 3, 8);
        let (_, plain) = timed(|| positions.iter().map(windowed).collect::<Vec<_>>());
        let (count, ratio) = (positions.len(), plain / exact);
        println!(
            "| {name} ({count}) | {:.2} ms | {:.0} ms | {ratio:.0} |",
            exact * 1e3,
            plain * 1e3
        );
    }
}

fn main() {
    let chosen = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let mut memory = memory(256 << 10);
    let tables: [fn(&mut [Slot]); 3] = [by_sliders, by_material, against_brute_force];
    for (name, table) in ["sliders", "spread", "brute"].into_iter().zip(tables) {
        if chosen.as_ref().is_none_or(|chosen| chosen == name) {
            table(&mut memory);
            println!();
        }
    }
}
