//! Solves one position on each board.

use matein::{Color, Limits, Query, Solver};

fn main() -> Result<(), matein::Error> {
    let mut solver = Solver::new(64)?;
    for position in ["k7/8/2K5/8/8/8/8/7R w - -", "w k0,0|K2,-1|R2,-3|R-3,4|R1,1"] {
        let query = Query::least(Color::White, 5);
        let answer = solver.solve(&position.parse()?, query, Limits::default())?;
        println!("{}", answer.verdict());
    }
    Ok(())
}
