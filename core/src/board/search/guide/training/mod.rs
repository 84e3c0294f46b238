//! Making the networks' weights from a file of problems. `docs/search.md` has the commands.
//!
//! The solver labels its own samples, guided by the weights that it was built with. So a round of
//! sampling and fitting improves the next round's samples.

mod fit;
mod sample;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::vec::Vec;
use std::{env, format, fs, println};

use super::Guess;
use super::features::{FEATURES, Features};
use crate::board::Position;

const GUESSES: [(Guess, &str); 3] = [
    (Guess::Refutation, "refutation"),
    (Guess::Attack, "attack"),
    (Guess::Resistance, "resistance"),
];

/// Moves of one node, with a label each. For odds, the labels are weights of any sum. For
/// [`Guess::Resistance`] there is one move, and its label is the answer.
type Sample = Vec<(Features, f32)>;

fn append(file: &mut impl Write, sample: &Sample) {
    let mut bytes = Vec::from((sample.len() as u16).to_le_bytes());
    for (features, label) in sample {
        bytes.extend(features.map(|feature| feature as u8));
        bytes.extend(label.to_le_bytes());
    }
    file.write_all(&bytes).expect("the samples can be written");
}

fn read(mut bytes: &[u8]) -> Vec<Sample> {
    let mut samples = Vec::new();
    while let Some((length, rest)) = bytes.split_first_chunk() {
        let (rows, rest) = rest.split_at(usize::from(u16::from_le_bytes(*length)) * (FEATURES + 4));
        let row = |row: &[u8]| {
            let label = f32::from_le_bytes(*row.last_chunk().expect("a row has a label"));
            (core::array::from_fn(|at| row[at].into()), label)
        };
        samples.push(rows.chunks(FEATURES + 4).map(row).collect());
        bytes = rest;
    }
    samples
}

/// The lines `FEN bm #N;` with a positive N.
fn problems(text: &str) -> impl Iterator<Item = (Position, u8)> {
    text.lines().filter_map(|line| {
        let (fen, rest) = line.split_once(" bm #")?;
        Some((Position::from_fen(fen).ok()?.0, rest.split_once(';')?.0.parse().ok()?))
    })
}

fn path(variable: &str) -> PathBuf {
    env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set")).into()
}

/// Adds samples from the problems in the file `$SUITE` to those in the folder `$SAMPLES`, fits the
/// networks to all of them, and rewrites the weights in the source tree.
#[test]
#[ignore = "rewrites the networks' weights, and takes minutes"]
fn train() {
    let (suite, folder) = (fs::read_to_string(path("SUITE")).unwrap(), path("SAMPLES"));
    let open = |(_, name)| fs::File::options().create(true).append(true).open(folder.join(name));
    let (mut files, mut sampler) =
        (GUESSES.map(|guess| open(guess).unwrap()), sample::Sampler::new());
    for (position, moves) in problems(&suite) {
        sampler.sample(position, moves, &mut |guess, sample| {
            append(&mut files[guess as usize], &sample)
        });
    }
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/board/search/guide");
    for (guess, name) in GUESSES {
        let samples = read(&fs::read(folder.join(name)).unwrap());
        let fit::Fitted { weights, before, after } = fit::fit(guess, &samples);
        println!("{name}: {} samples, held-out loss from {before:.3} to {after:.3}", samples.len());
        assert!(after < before, "{name} has learnt nothing");
        fs::write(source.join(format!("{name}.bin")), weights).unwrap();
    }
}
