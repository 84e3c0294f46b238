//! The commands, and which of them is run.

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::commands::{self, bench, horizon, jobs, retro, solve, verify};
use crate::terminal::{self, Status};
use crate::{examples, uci};

/// The size of `Hash` and `--hash`, in MiB, unless the user sets it.
pub(crate) const DEFAULT_MEGABYTES: u32 = 128;

/// Proves whether a side can force mate within n moves, on the 8×8 or the infinite board.
#[derive(Parser)]
#[command(name = "matein", version, after_help = examples::MAIN)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Find the shortest mate, or prove that there is none
    #[command(after_help = examples::SOLVE)]
    Solve(solve::Arguments),
    /// Find the forced mates in games, and those that were missed
    #[command(after_help = examples::SCAN)]
    Scan(commands::scan::Arguments),
    /// Check a proof from `solve --proof`, and say what it proves
    #[command(after_help = examples::VERIFY)]
    Verify(verify::Arguments),
    /// Decide for each side whether it forces mate within so many plies
    #[command(after_help = examples::HORIZON)]
    Horizon(horizon::Arguments),
    /// Find the last moves that can have led to a position, or prove it illegal
    #[command(after_help = examples::RETRO)]
    Retro(retro::Arguments),
    /// Cut a proof or a file into independent jobs, one a line
    #[command(after_help = examples::JOBS)]
    Split(jobs::split::Arguments),
    /// Run jobs from `split`, and print one result a line
    #[command(after_help = examples::JOBS)]
    Work(jobs::work::Arguments),
    /// Join the results of jobs into verdicts
    #[command(after_help = examples::JOBS)]
    Merge(jobs::merge::Arguments),
    /// Solve a fixed set of problems and print the node count
    Bench(bench::Arguments),
    /// Print the completion script for a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions { shell: Shell },
}

pub(crate) fn run(words: Vec<OsString>) -> Status {
    let outcome = match Arguments::parse_from(words).command {
        None => uci::run().map(|()| Status::Decided),
        Some(Command::Solve(arguments)) => solve::run(arguments),
        Some(Command::Scan(arguments)) => commands::scan::run(&arguments),
        Some(Command::Verify(arguments)) => verify::run(&arguments),
        Some(Command::Horizon(arguments)) => horizon::run(&arguments),
        Some(Command::Retro(arguments)) => retro::run(&arguments),
        Some(Command::Split(arguments)) => jobs::split::run(&arguments),
        Some(Command::Work(arguments)) => jobs::work::run(&arguments),
        Some(Command::Merge(arguments)) => jobs::merge::run(&arguments),
        Some(Command::Bench(arguments)) => bench::run(&arguments),
        Some(Command::Completions { shell }) => completions(shell),
    };
    outcome.unwrap_or_else(|error| terminal::fail(&error))
}

fn completions(shell: Shell) -> anyhow::Result<Status> {
    // The generator panics if its writer fails, as a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "matein", &mut script);
    terminal::print(String::from_utf8(script)?.trim_end())?;
    Ok(Status::Decided)
}
