//! `matein verify`: checks a proof file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use matein::proof::{self, Invalid, MAX_BYTES};
use matein::render::{self, counted};

use crate::terminal::{self, Status};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A file from `solve --proof`, or - for standard input
    file: PathBuf,
    /// If the proof is valid, print all of it as JSON, for other checkers
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(Arguments { file, json }: &Arguments) -> Result<Status> {
    let name = file.display();
    let bytes = read(file).with_context(|| format!("cannot read '{name}'"))?;
    match bytes.as_deref().ok_or(Invalid::TooLong).and_then(proof::verify) {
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
