//! `matein bench`: one node count that signs the search, and its speed.

use std::time::Instant;

use anyhow::Result;
use matein::read::Problem;
use matein::{Limits, Solver};

use crate::terminal::{self, Status};

/// Each position, and the number of moves asked for.
const PROBLEMS: [(&str, u32); 10] = [
    // Morphy's two-mover.
    ("kbK5/pp6/1P6/8/8/8/8/R7 w - -", 2),
    // Anderssen against Kieseritzky, 1851, and against Dufresne, 1852.
    ("r1b1k1nr/p2p1ppp/n2B4/1p1NPN1P/6P1/3P1Q2/P1P1K3/q5b1 w kq -", 3),
    ("1r2k1r1/pbppnp1p/1b3P2/8/Q7/B1PB1q2/P4PPP/3R2K1 w - -", 4),
    // A quiet attack, endings with promotion, and one with the fifty-move rule in reach.
    ("2r3k1/5p1p/6pB/8/4N3/2b5/5PPP/3Q2K1 w - -", 7),
    ("7k/5P2/8/4K3/8/8/p7/8 w - -", 7),
    ("8/1P6/8/8/8/5K2/p7/7k w - -", 8),
    ("8/8/2k5/8/2K5/8/8/1Q6 w - - 92 100", 6),
    // Refutations on a full board.
    ("startpos", 6),
    ("r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/1PN1PN2/PB2BPPP/R2QK2R w KQ -", 5),
    // The infinite board.
    ("w k0,0|r5,0|Q-1,3|R-1,-1|p1,2|p1,-1", 5),
];

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Use the small tables and no special CPU instructions; the node count is the same
    #[arg(long)]
    portable: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status> {
    let mut solver = Solver::new(32)?;
    solver.set_portable(arguments.portable);
    let (start, mut nodes) = (Instant::now(), 0);
    for (text, moves) in PROBLEMS {
        let problem: Problem = text.parse()?;
        let query = problem.query(Some(moves), None)?;
        let answer = solver.solve(&problem.game, query, Limits::default())?;
        let verdict = answer.verdict().to_string();
        terminal::tell(format_args!("{:>10}  {verdict:<13} {text}", answer.nodes()));
        nodes += answer.nodes();
    }
    let seconds = start.elapsed().as_secs_f64();
    terminal::tell(format_args!("{seconds:.2} s, {:.0} nodes a second", nodes as f64 / seconds));
    terminal::print(format_args!("Nodes searched: {nodes}"))?;
    Ok(Status::Decided)
}
