//! The `matein` executable: a UCI engine without arguments, and a command line with them.

mod bench;
mod engine;
mod geometry;
mod horizon;
mod input;
mod jobs;
mod limits;
mod memory;
mod pool;
mod proof;
mod retro;
mod solve;
mod solver;
mod terminal;
mod whole;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use terminal::Status;

const EXAMPLES: &str = r#"Without a command, matein is a UCI engine.

Examples:
  matein solve "kbK5/pp6/1P6/8/8/8/8/R7 w - -" --in 2
  matein solve "w k0,0|K2,-1|R2,-3|R-3,4|R1,1" --in 4
  matein solve "kbK5/pp6/1P6/8/8/8/8/R7 w - -" --in 2 --tree --proof morphy.proof
  matein verify morphy.proof
  matein solve problems.epd --time 10 --threads 4 --json
  matein horizon --plies 9
  matein retro "k1K5/8/8/8/8/8/7P/6B1 w - -" --plies 2

Exit status: 0 decided, 1 a stated answer is contradicted or a proof is invalid,
2 bad input or usage, 3 undecided within the limits."#;

/// Proves whether a side can force mate within n moves, on the 8×8 or the infinite board.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Find the shortest mate, or prove that there is none
    Solve(solve::Arguments),
    /// Check a proof from `solve --proof`, and say what it proves
    Verify(proof::Arguments),
    /// Decide for each side whether it forces mate within so many plies
    Horizon(horizon::Arguments),
    /// Find the last moves that can have led to a position, or prove it illegal
    Retro(retro::Arguments),
    /// Cut a proof or a file into independent jobs, one a line
    Split(jobs::split::Arguments),
    /// Run jobs from `split`, and print one result a line
    Work(jobs::work::Arguments),
    /// Join the results of jobs into verdicts
    Merge(jobs::merge::Arguments),
    /// Solve a fixed set of problems and print the node count
    Bench(bench::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        None => engine::run().map(|()| Status::Decided),
        Some(Command::Solve(arguments)) => solve::run(arguments),
        Some(Command::Verify(arguments)) => proof::run(&arguments),
        Some(Command::Horizon(arguments)) => horizon::run(&arguments),
        Some(Command::Retro(arguments)) => retro::run(&arguments),
        Some(Command::Split(arguments)) => jobs::split::run(&arguments),
        Some(Command::Work(arguments)) => jobs::work::run(&arguments),
        Some(Command::Merge(arguments)) => jobs::merge::run(&arguments),
        Some(Command::Bench(arguments)) => bench::run(&arguments),
    };
    outcome.unwrap_or_else(|error| terminal::fail(&error)).into()
}
