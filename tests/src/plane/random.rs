//! Seeded positions in which White attacks a king on `0,0`.

use fastrand::Rng;
use matein_core::Piece;
use matein_core::plane::{Position, Square};

/// Adds `count` pieces drawn from `letters`, within `radius` of the origin.
pub fn scatter(rng: &mut Rng, position: &mut Position, letters: &str, count: usize, radius: i64) {
    let wanted = position.pieces().len() + count;
    while position.pieces().len() < wanted {
        let letter = char::from(letters.as_bytes()[rng.usize(..letters.len())]);
        let square = Square::new(rng.i64(-radius..=radius), rng.i64(-radius..=radius));
        // A square that is taken, or a second king, is drawn again.
        position.put(square, Piece::from_letter(letter).expect(letters)).ok();
    }
}

/// A game that is not over, with `attackers` and `defenders` besides the black king.
pub fn skirmish(rng: &mut Rng, attackers: usize, defenders: usize, radius: i64) -> Position {
    loop {
        let mut position = super::position(if rng.bool() { "w k0,0" } else { "b k0,0" });
        scatter(rng, &mut position, "QQQRRRBBNKP", attackers, radius);
        scatter(rng, &mut position, "qrrbbnpp", defenders, radius);
        if position.winner().is_none() {
            return position;
        }
    }
}

/// The position with some of its sliders moved by `gap` in one of the eight directions.
///
/// The choices depend on `seed` alone, so that two gaps give one position at two scales.
pub fn spread(position: &Position, seed: u64, gap: i64) -> Position {
    let mut rng = Rng::with_seed(seed);
    let mut image = Position::empty(position.side_to_move());
    for (Square { x, y }, piece) in position.pieces() {
        let far = "QRBqrb".contains(piece.letter()) && rng.bool();
        let mut offset = || if far { gap * rng.i64(-1..=1) } else { 0 };
        image.put(Square::new(x + offset(), y + offset()), piece).expect("the gap is wide");
    }
    image
}

/// Either side to move, with both kings and scattered men, some sliders among them 10¹² away.
pub fn melee(rng: &mut Rng, attackers: usize, defenders: usize) -> Position {
    loop {
        let mut position = super::position(if rng.bool() { "w k0,0" } else { "b k0,0" });
        scatter(rng, &mut position, "K", 1, 12);
        scatter(rng, &mut position, "QRRBBN", attackers, 12);
        scatter(rng, &mut position, "qrrbbn", defenders, 12);
        let position = spread(&position, rng.u64(..), 1_000_000_000_000);
        if position.winner().is_none() {
            return position;
        }
    }
}

/// White to move, with both kings and `count` sliders, half for each side, about half of them far.
pub fn sliders(rng: &mut Rng, count: usize, gap: i64) -> Position {
    loop {
        let (mut position, radius) = (super::position("w k0,0"), 6 + count as i64);
        scatter(rng, &mut position, "K", 1, radius);
        scatter(rng, &mut position, "QRB", count.div_ceil(2), radius);
        scatter(rng, &mut position, "qrb", count / 2, radius);
        let position = spread(&position, rng.u64(..), gap);
        if position.winner().is_none() && !position.in_check(position.side_to_move()) {
            return position;
        }
    }
}
