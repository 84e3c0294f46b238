//! Making the networks' weights. The example `train_guide` is the tool that does it.
//!
//! The solver labels its own samples, guided by the weights that it was built with. So a round of
//! sampling and fitting improves the next round's samples.

mod fit;
mod sample;

use std::vec::Vec;

use super::Guess;
use super::features::{FEATURES, Features};
pub use fit::Fitted;
pub use sample::Sampler;

/// The names of the networks. A network is known by its place here.
pub const NETWORKS: [&str; 3] = ["refutation", "attack", "resistance"];
const GUESSES: [Guess; 3] = [Guess::Refutation, Guess::Attack, Guess::Resistance];

/// Moves of one node, with a label each. For odds, the labels are weights of any sum. For
/// [`Guess::Resistance`] there is one move, and its label is the answer.
type Sample = Vec<(Features, f32)>;

/// A stored sample is its number of rows in two bytes, then each row: a byte for each feature, and
/// the label.
const ROW_BYTES: usize = FEATURES + size_of::<f32>();

fn append(bytes: &mut Vec<u8>, sample: &Sample) {
    bytes.extend((sample.len() as u16).to_le_bytes());
    for (features, label) in sample {
        bytes.extend(features.map(|feature| feature as u8));
        bytes.extend(label.to_le_bytes());
    }
}

fn read(mut bytes: &[u8]) -> Option<Vec<Sample>> {
    let mut samples = Vec::new();
    while !bytes.is_empty() {
        let (length, rest) = bytes.split_first_chunk()?;
        let (rows, rest) =
            rest.split_at_checked(usize::from(u16::from_le_bytes(*length)) * ROW_BYTES)?;
        let row = |row: &[u8]| {
            let label = f32::from_le_bytes(*row.last_chunk()?);
            Some((core::array::from_fn(|at| row[at].into()), label))
        };
        samples.push(rows.chunks(ROW_BYTES).map(row).collect::<Option<_>>()?);
        bytes = rest;
    }
    Some(samples)
}

/// Fits a network to all that [`Sampler::samples`] gave for it. Nothing if the bytes are cut short.
pub fn fit(network: usize, samples: &[u8]) -> Option<Fitted> {
    Some(fit::fit(GUESSES[network], &read(samples)?))
}

#[cfg(test)]
mod tests {
    use super::{NETWORKS, Sampler, read};

    #[test]
    fn a_problem_gives_samples_for_every_network() {
        let Some(mut sampler) = Sampler::new() else { return };
        let position = "8/8/8/8/2k5/8/8/KQ5R w - -".parse().unwrap();
        let mut counts = [0; NETWORKS.len()];
        for moves in [4, 5, 8, 12] {
            for (count, bytes) in counts.iter_mut().zip(sampler.samples(position, moves)) {
                *count += read(&bytes).unwrap().len();
            }
        }
        assert!(!counts.contains(&0), "{counts:?}");
    }
}
