//! On the infinite board, every position that a guard admits has the value that came with the guard.

#![no_main]

use libfuzzer_sys::fuzz_target;
use matein_core::plane::audit_guard;
use matein_fuzz::{Choices, plane};
use matein_tests::plane::memory;

/// The most sliders that are free.
const FREE: usize = 4;

fuzz_target!(|input: &[u8]| {
    let choices = &mut Choices(input);
    let (moves, most) = choices.pick(&[(0, 9), (1, 9), (1, 6), (2, 5)]);
    let fixed = choices.below(256);
    let Some(position) = plane::fairy_skirmish(choices, most, 6) else { return };
    let mut free = (0..8).filter(|slider| fixed >> slider & 1 == 0).take(FREE).peekable();
    let mut sliders = 0..;
    let chosen = || free.next_if_eq(&sliders.next().unwrap()).is_some();

    // A wrong guard is most often wrong next to its sample, so each slider takes every single step.
    let steps = (0..9 * FREE).map(|trial| {
        let mut shifts = vec![(0, 0); FREE];
        shifts[trial / 9] = (trial as i64 % 3 - 1, trial as i64 / 3 % 3 - 1);
        shifts
    });
    let leaps = std::iter::from_fn(|| {
        let scale = (!choices.is_empty()).then(|| choices.pick(&[1, 1, 1, 2, 3, 12, 1000]))?;
        let mut offset = || scale * choices.around_zero(4);
        Some((0..FREE).map(|_| (offset(), offset())).collect())
    });
    audit_guard(&position, moves, &mut memory(256), chosen, steps.chain(leaps));
});
