//! `matein verify`: checks a proof file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use matein::proof::{self, Invalid, MAX_BYTES, Obligations};
use matein::render::{self, counted};

use super::destination;
use crate::terminal::{self, Status};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A file from `solve --proof`, or - for standard input
    file: PathBuf,
    /// If the proof is valid, print all of it as JSON, for other checkers
    #[arg(long)]
    json: bool,
    /// For a proof on the infinite board, write its obligations in SMT-LIB 2, for z3 or cvc5
    #[arg(long, value_name = "OUT")]
    smt: Option<PathBuf>,
}

pub(crate) fn run(Arguments { file, json, smt }: &Arguments) -> Result<Status> {
    let name = file.display();
    let bytes = read(file).with_context(|| format!("cannot read '{name}'"))?;
    smt.as_deref().map_or(Ok(()), |out| destination::check("--smt", out, file))?;
    let verified = bytes.as_deref().ok_or(Invalid::TooLong).and_then(proof::verify);
    // They are written even if our own check fails, so that the other solver is a second opinion.
    match smt.as_deref().zip(bytes.as_deref()).map(|(out, bytes)| (out, Obligations::read(bytes))) {
        Some((out, Ok(obligations))) => {
            destination::write_with(out, |it| obligations.write_smt(it))?
        }
        Some((_, Err(_))) if verified.is_ok() => {
            bail!("--smt serves proofs on the infinite board, but for the graphs of long wins")
        }
        _ => {}
    }
    match verified {
        Ok(verified) if *json => {
            verified.write_json(io::stdout().lock()).context("cannot write the output")?;
        }
        Ok(verified) => terminal::print(format_args!(
            "{}\nThe proof is valid: {} in {}.",
            render::claim(&verified),
            counted(verified.moves(), "move"),
            counted(bytes.as_ref().map_or(0, |bytes| bytes.len() as u64), "byte"),
        ))?,
        Err(invalid) => {
            terminal::tell(format_args!("error: '{name}' is not a valid proof: {invalid}"));
            return Ok(Status::Contradicted);
        }
    }
    Ok(Status::Decided)
}

/// The file's bytes, unless it is known to be too long. Of a stream, one byte too many is read.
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
    Ok(Some(bytes))
}
