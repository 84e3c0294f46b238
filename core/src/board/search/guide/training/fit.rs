//! Gradient descent (Adam) on a floating-point twin of the network.

use std::vec;
use std::vec::Vec;

use fastrand::Rng;

use super::super::Guess;
use super::super::features::{FEATURES, Features};
use super::super::network::{FEATURE_ONE, HIDDEN, ROWS, WEIGHT_ONE};
use super::Sample;

const EPOCHS: usize = 12;
const BATCH: usize = 64;
const RATE: f32 = 0.006;
const DECAY: f32 = 0.01;

type Row = [f32; HIDDEN];

/// A network after training.
#[derive(Debug)]
pub struct Fitted {
    /// The contents of its file in the source tree.
    pub weights: Vec<u8>,
    /// How many samples there were.
    pub samples: usize,
    /// The loss on samples that were held out, with random weights.
    pub before: f32,
    /// The same with the fitted weights.
    pub after: f32,
}

fn add_scaled(sum: &mut Row, row: &Row, factor: f32) {
    sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
}

/// The features that are not 0, by their rows.
fn inputs(features: &Features) -> impl Iterator<Item = (usize, f32)> {
    let present = features.iter().enumerate().filter(|&(_, &feature)| feature != 0);
    present.map(|(row, &feature)| (row, f32::from(feature) / FEATURE_ONE as f32))
}

/// The hidden layer and the output.
fn forward(weights: &[Row], features: &Features) -> (Row, f32) {
    let mut hidden = [0.0; HIDDEN];
    inputs(features).for_each(|(row, input)| add_scaled(&mut hidden, &weights[row], input));
    let hidden = hidden.map(|unit| unit.max(0.0));
    (hidden, hidden.iter().zip(&weights[FEATURES]).map(|(unit, weight)| unit * weight).sum())
}

/// Returns the loss on `sample`, squared error or cross-entropy in bits, and adds to `gradient`.
fn backward(guess: Guess, weights: &[Row], sample: &Sample, gradient: &mut [Row]) -> f32 {
    let passes: Vec<_> = sample.iter().map(|(features, _)| forward(weights, features)).collect();
    let top = passes.iter().map(|pass| pass.1).fold(f32::MIN, f32::max);
    let all = top + passes.iter().map(|pass| (pass.1 - top).exp2()).sum::<f32>().log2();
    let labels: f32 = sample.iter().map(|(_, label)| label).sum();
    let mut loss = 0.0;
    for ((features, label), (hidden, output)) in sample.iter().zip(passes) {
        let error = if guess == Guess::Resistance {
            loss += (output - label).powi(2);
            output - label
        } else {
            loss += label / labels * (all - output);
            (output - all).exp2() - label / labels
        };
        add_scaled(&mut gradient[FEATURES], &hidden, error);
        let back: Row = core::array::from_fn(|unit| {
            if hidden[unit] > 0.0 { error * weights[FEATURES][unit] } else { 0.0 }
        });
        inputs(features).for_each(|(row, input)| add_scaled(&mut gradient[row], &back, input));
    }
    loss
}

pub(super) fn fit(guess: Guess, samples: &[Sample]) -> Fitted {
    let mut rng = Rng::with_seed(1);
    let mut weights: Vec<Row> =
        (0..ROWS).map(|_| core::array::from_fn(|_| 0.4 * (rng.f32() - 0.5))).collect();
    // Neighbouring samples come from one problem, so they are held out together.
    let (mut held_out, mut training) = (Vec::new(), Vec::new());
    for (index, sample) in samples.iter().enumerate() {
        if index / 256 % 16 == 0 { &mut held_out } else { &mut training }.push(sample);
    }
    let zeros = vec![[0.0; HIDDEN]; ROWS];
    let loss = |weights: &[Row]| {
        let mut unused = zeros.clone();
        let losses = held_out.iter().map(|sample| backward(guess, weights, sample, &mut unused));
        losses.sum::<f32>() / held_out.len() as f32
    };
    let before = loss(&weights);
    let (mut means, mut squares) = (vec![0.0; ROWS * HIDDEN], vec![1.0; ROWS * HIDDEN]);
    let (mut step, steps) = (0.0, (EPOCHS * training.len().div_ceil(BATCH)) as f32);
    for _ in 0..EPOCHS {
        rng.shuffle(&mut training);
        for batch in training.chunks(BATCH) {
            let mut gradient = zeros.clone();
            for sample in batch {
                backward(guess, &weights, sample, &mut gradient);
            }
            let rate = RATE * (1.0 - step / steps);
            step += 1.0;
            let slopes = gradient.as_flattened().iter();
            for (at, (weight, slope)) in
                weights.as_flattened_mut().iter_mut().zip(slopes).enumerate()
            {
                means[at] += 0.1 * (slope - means[at]);
                squares[at] += 0.01 * (slope * slope - squares[at]);
                *weight -= rate * (means[at] / (f32::sqrt(squares[at]) + 1e-6) + DECAY * *weight);
            }
        }
    }
    let stored = |weight: &f32| ((weight * WEIGHT_ONE as f32).round() as i16).to_le_bytes();
    let after = loss(&weights);
    let weights = weights.as_flattened().iter().flat_map(stored).collect();
    Fitted { weights, samples: samples.len(), before, after }
}
