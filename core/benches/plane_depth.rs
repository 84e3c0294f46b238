//! How deep the infinite board is decided. `docs/performance.md` has the tables, which compare
//!
//! ```text
//! cargo bench -p matein-core --bench plane_depth --no-default-features --features plane
//! cargo bench -p matein-core --bench plane_depth --no-default-features --features deep
//! ```

use std::time::{Duration, Instant};

use matein_core::plane::{self, MAX_MOVES, Monitor};
use matein_core::{Color, Query, Reason, Slot};

const FIGURE_1: &str = "w K20,4|Q2,2|R5,3|k6,4";
const ENDINGS: [&str; 10] = [
    "w K14,4|Q2,2|R5,3|k6,4",
    FIGURE_1,
    "w K26,4|Q2,2|R5,3|k6,4",
    "w K16,14|Q2,2|R5,3|k6,4",
    "w Q-10,-7|Q-12,-4|k0,0",
    "w R-10,-7|R-12,-4|R-8,-9|k0,0",
    "w Q-10,-7|R-12,-4|B-8,-9|k0,0",
    "w Q-10,-7|R-12,-4|N-8,-9|k0,0",
    "w K-9,-9|R-10,-7|R-12,-4|k0,0",
    "w K-6,-5|Q-10,-7|B-12,-4|k0,0",
];

struct Clock {
    start: Instant,
    limit: Duration,
    prints_depths: bool,
}

impl Monitor for Clock {
    fn poll(&mut self, nodes: u64) -> Option<Reason> {
        (nodes.is_multiple_of(1024) && self.start.elapsed() > self.limit).then_some(Reason::Time)
    }

    fn refuted(&mut self, moves: u32, nodes: u64) {
        if self.prints_depths {
            println!("| {moves} | {nodes} | {:.3} |", self.start.elapsed().as_secs_f64());
        }
    }
}

fn main() {
    let mut memory = vec![Slot::EMPTY; (256 << 20) / size_of::<Slot>()];
    let mut run = |icn: &str, seconds, prints_depths| {
        let (position, query) = (icn.parse().expect(icn), Query::least(Color::White, MAX_MOVES));
        let limit = Duration::from_secs(seconds);
        let mut clock = Clock { start: Instant::now(), limit, prints_depths };
        let solution = plane::solve(&position, query, &[], &mut memory, &mut clock);
        let (verdict, seconds) = (solution.verdict(), clock.start.elapsed().as_secs_f64());
        println!("| `{icn}` | {verdict} | {} | {seconds:.3} |", solution.nodes());
    };
    println!("| Refuted | Nodes | Seconds |\n| --- | --- | --- |");
    run(FIGURE_1, 6, true);
    println!("\n| Position | Verdict | Nodes | Seconds |\n| --- | --- | --- | --- |");
    ENDINGS.into_iter().for_each(|icn| run(icn, 1, false));
}
