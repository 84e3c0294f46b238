//! In three dimensions, every position that a guard admits has the value that came with the guard.

#![no_main]

use libfuzzer_sys::fuzz_target;
use matein_core::space::audit_guard;
use matein_core::{Color, Query};
use matein_fuzz::Choices;
use matein_tests::plane::memory;
use matein_tests::space::position;

fuzz_target!(|input: &[u8]| {
    let choices = &mut Choices(input);
    let (free, turn) = (choices.below(64) as u32, choices.pick(&[Color::White, Color::Black]));
    // Two queens take most flights, so that mates are near.
    let mut men = vec![('k', vec![0, 0, 0]), ('Q', vec![-2, 1, 0]), ('Q', vec![-2, -1, 0])];
    for _ in 0..=choices.below(4) {
        let letter =
            choices.pick(&['Q', 'K', 'R', 'B', 'U', 'N', 'P', 'q', 'r', 'b', 'u', 'n', 'p']);
        men.push((letter, (0..3).map(|_| choices.around_zero(4)).collect()));
    }
    let Some(position) = position(turn, &men).filter(|it| it.winner().is_none()) else { return };
    let trials = std::iter::from_fn(|| {
        let scale = (!choices.is_empty()).then(|| choices.pick(&[1, 1, 1, 2, 3, 1000]))?;
        Some((0..4).map(|_| [(); 3].map(|()| scale * choices.around_zero(2))).collect())
    });
    audit_guard::<3>(&position, Query::least(Color::White, 1), &mut memory(1024), free, trials);
});
