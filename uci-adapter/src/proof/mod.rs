//! Proof files: writing them, and `matein verify`.

mod json;
pub(crate) mod write;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use matein_core::proof::{Claim, Event, Proof, Start};

use crate::solve::{counted, side};
use crate::terminal::{self, Status};

/// The longest file that is read.
const MAX_BYTES: usize = 512 << 20;
/// The most memory that the checker is lent: 512 MiB.
const MAX_WORDS: usize = 64 << 20;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A file from `solve --proof`, or - for standard input
    file: PathBuf,
    /// If the proof is valid, print all of it as JSON, for other checkers
    #[arg(long)]
    json: bool,
}

/// A proof that has passed the checker.
pub(crate) struct Checked<'a> {
    proof: Proof<'a>,
    memory: Vec<u64>,
    moves: u64,
}

pub(crate) fn run(Arguments { file, json }: &Arguments) -> Result<Status> {
    let name = file.display();
    let bytes = read(file).with_context(|| format!("cannot read '{name}'"))?;
    let checked = match &bytes {
        Some(bytes) => check(bytes),
        None => Err(anyhow::anyhow!("it is larger than the limit of {} MiB", MAX_BYTES >> 20)),
    };
    match checked {
        Ok(mut checked) if *json => json::print(&checked.proof, &mut checked.memory)?,
        Ok(Checked { proof, moves, .. }) => terminal::print(format_args!(
            "{}\nThe proof is valid: {} in {}.",
            statement(&proof.claim),
            counted(moves, "move"),
            counted(bytes.as_ref().map_or(0, |bytes| bytes.len() as u64), "byte"),
        ))?,
        Err(error) => {
            terminal::tell(format_args!("error: '{name}' is not a valid proof: {error:#}"));
            return Ok(Status::Contradicted);
        }
    }
    Ok(Status::Decided)
}

/// The file's bytes, unless they are too many.
fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let reader: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        let file = File::open(path)?;
        if file.metadata()?.len() > MAX_BYTES as u64 {
            return Ok(None);
        }
        Box::new(file)
    };
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes).filter(|bytes| bytes.len() <= MAX_BYTES))
}

/// Checks a file. An error names the fault, and the line that leads to it.
pub(crate) fn check(file: &[u8]) -> Result<Checked<'_>> {
    let proof = Proof::read(file)?;
    let words = proof.words_needed()?;
    ensure!(words <= MAX_WORDS, "its forks exceed the limit of {} MiB", MAX_WORDS >> 17);
    let (mut memory, mut moves) = (vec![0; words], 0);
    let mut count = |event: Event<'_>| {
        moves += u64::from(matches!(event, Event::Branch(..) | Event::Choice(..)));
    };
    let Err(fault) = proof.check(&mut memory, &mut count) else {
        return Ok(Checked { proof, memory, moves });
    };
    // Only a second pass spells the moves out, which keeps the first one fast.
    let mut line = Vec::new();
    _ = proof.check(&mut memory, &mut |event| match event {
        Event::Branch(ply, mv) | Event::Choice(ply, mv, _) => {
            line.truncate(ply);
            line.push(mv.to_string());
        }
        _ => {}
    });
    if line.is_empty() { Err(fault.into()) } else { bail!("after {}: {fault}", line.join(" ")) }
}

/// The position, and what is claimed of it.
fn statement(claim: &Claim<'_>) -> String {
    let (position, rules) = match claim.game {
        Start::Board { fen, history, draw_claims } => (
            if history.is_empty() { fen.to_owned() } else { format!("{fen} moves {history}") },
            if draw_claims { "" } else { ", with draw claims off" },
        ),
        Start::Plane { icn } => (icn.to_owned(), " on the infinite board"),
        _ => (String::new(), ""),
    };
    let (side, moves) = (side(claim.attacker()), counted(claim.moves.into(), "move"));
    let verb = if claim.wins { "forces" } else { "cannot force" };
    format!("{}\n{side} {verb} mate within {moves}{rules}.", terminal::printable(&position))
}
