//! A network with one hidden layer, in 16-bit integers.

use super::features::{FEATURES, Features};
use crate::board::cpu::{Cpu, LANES};

pub(super) const HIDDEN: usize = LANES;
/// The output that stands for 1.
pub(in crate::board::search) const ONE: i32 = 16;
/// The stored weight that stands for 1.
pub(super) const WEIGHT_ONE: i32 = 64;
/// The feature value that stands for 1.
pub(super) const FEATURE_ONE: i32 = 16;
/// A row for each feature, and one for the output.
pub(super) const ROWS: usize = FEATURES + 1;

#[repr(align(64))]
pub(super) struct Network {
    inputs: [[i16; HIDDEN]; FEATURES],
    output: [i16; HIDDEN],
}

impl Network {
    /// Reads rows of little-endian weights. There are no biases, since one feature is constant.
    pub(super) const fn decode(bytes: &[u8; 2 * ROWS * HIDDEN]) -> Self {
        let mut network = Self { inputs: [[0; HIDDEN]; FEATURES], output: [0; HIDDEN] };
        let mut at = 0;
        while at < ROWS * HIDDEN {
            let row = at / HIDDEN;
            let row = if row < FEATURES { &mut network.inputs[row] } else { &mut network.output };
            row[at % HIDDEN] = i16::from_le_bytes([bytes[2 * at], bytes[2 * at + 1]]);
            at += 1;
        }
        network
    }

    #[inline(always)]
    pub(super) fn judge(&self, cpu: impl Cpu, features: &Features) -> i32 {
        let mut sum = 0i32;
        for (unit, weight) in cpu.combine(&self.inputs, features).into_iter().zip(self.output) {
            sum = sum.wrapping_add(i32::from(unit.max(0)) * i32::from(weight));
        }
        sum / (FEATURE_ONE * WEIGHT_ONE * WEIGHT_ONE / ONE)
    }
}
