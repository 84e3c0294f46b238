//! Positions on the infinite board.

use matein_core::plane::{Position, Square};
use matein_core::{Color, Piece};

use crate::Choices;

/// A black king on `0,0` and up to `most` other pieces within `radius` of him, under the paper's
/// rules. `None` if the game is over.
pub fn skirmish(choices: &mut Choices<'_>, most: usize, radius: usize) -> Option<Position> {
    let mut position = Position::empty(choices.pick(&[Color::White, Color::Black]));
    position.put(Square::new(0, 0), Piece::from_letter('k')?).ok()?;
    for _ in 0..=choices.below(most) {
        let piece = Piece::from_letter(choices.pick(b"QRBQRBNPKqrbnp").into())?;
        let [x, y] = [(); 2].map(|()| choices.around_zero(radius));
        // A square that is taken, or a second king, is passed over.
        position.put(Square::new(x, y), piece).ok();
    }
    position.winner().is_none().then_some(position)
}
