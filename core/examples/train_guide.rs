//! Trains the networks that guide the search on 8×8. `docs/search.md` tells how to use the weights.
//!
//! It adds samples from the lines `FEN bm #N;` of a file to those in a folder, fits each network to
//! all its samples, and writes the weights to that folder.

use std::error::Error;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use matein_core::board::Position;
use matein_core::board::training::{self, Fitted, NETWORKS, Sampler};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let outcome = match &arguments[..] {
        [problems, folder] => sample(problems, folder).and_then(|()| fit(folder)),
        _ => Err("usage: train_guide PROBLEMS.epd FOLDER".into()),
    };
    outcome
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn about(path: &Path) -> impl Fn(std::io::Error) -> String {
    move |error| format!("{}: {error}", path.display())
}

/// The position and N of a line `FEN bm #N;` with a positive N.
fn problem(line: &str) -> Option<(Position, u8)> {
    let (fen, rest) = line.split_once(" bm #")?;
    Some((Position::from_fen(fen).ok()?.0, rest.split_once(';')?.0.parse().ok()?))
}

fn sample(problems: &Path, folder: &Path) -> Result<()> {
    let text = fs::read_to_string(problems).map_err(about(problems))?;
    let problems: Vec<_> = text.lines().filter_map(problem).collect();
    println!("{} of {} lines have the form FEN bm #N;", problems.len(), text.lines().count());
    fs::create_dir_all(folder).map_err(about(folder))?;
    let mut sampler =
        Sampler::new().ok_or("training needs a 64-bit processor; x86-64 with AVX2 and BMI2")?;
    for (position, moves) in problems {
        for (name, bytes) in NETWORKS.iter().zip(sampler.samples(position, moves)) {
            let path = folder.join(name);
            let file = fs::File::options().create(true).append(true).open(&path);
            file.and_then(|mut file| file.write_all(&bytes)).map_err(about(&path))?;
        }
    }
    Ok(())
}

fn fit(folder: &Path) -> Result<()> {
    for (network, name) in NETWORKS.iter().enumerate() {
        let path = folder.join(name);
        let bytes = fs::read(&path).map_err(about(&path))?;
        let Fitted { weights, samples, before, after } = training::fit(network, &bytes)
            .ok_or_else(|| format!("{}: the last sample is cut short", path.display()))?;
        println!("{name}: {samples} samples, held-out loss from {before:.3} to {after:.3}");
        let has_learnt = after < before;
        if !has_learnt {
            return Err(format!("{name} has learnt nothing; give it more problems").into());
        }
        let path = path.with_extension("bin");
        fs::write(&path, weights).map_err(about(&path))?;
    }
    Ok(())
}
