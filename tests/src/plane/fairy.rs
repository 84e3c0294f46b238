//! The fairy pieces of the model, and games that have them.

use fastrand::Rng;
use matein_core::plane::Position;
use matein_core::{Color, Piece, Role};

use super::model::{Game, Man, Square};

/// What the model takes the custom pieces for, as tags of ICN.
pub const DEFINITIONS: &str = concat!(
    r#"[XA "leap 2,0 ride 1,0"] [XB "leap 1,1 ride 3,1"] "#,
    r#"[XC "ride 1,1 ride 3,2"] [XD "leap 6,5 leap 4,2 ride 2,1"]"#
);

const KING: [Square; 2] = [(1, 0), (1, 1)];

/// The longer and the shorter coordinate of a role's leaps, and of the steps that it repeats.
pub(super) fn shapes(role: Role) -> [&'static [Square]; 2] {
    match role {
        Role::Amazon => [&[(2, 1)], &KING],
        Role::Chancellor => [&[(2, 1)], &[(1, 0)]],
        Role::Archbishop => [&[(2, 1)], &[(1, 1)]],
        Role::Guard => [&KING, &[]],
        Role::Centaur | Role::RoyalCentaur => [&[(1, 0), (1, 1), (2, 1)], &[]],
        Role::Hawk => [&[(2, 0), (2, 2), (3, 0), (3, 3)], &[]],
        Role::Camel => [&[(3, 1)], &[]],
        Role::Giraffe => [&[(4, 1)], &[]],
        Role::Zebra => [&[(3, 2)], &[]],
        Role::Knightrider => [&[], &[(2, 1)]],
        Role::CustomA => [&[(2, 0)], &[(1, 0)]],
        Role::CustomB => [&[(1, 1)], &[(3, 1)]],
        Role::CustomC => [&[], &[(1, 1), (3, 2)]],
        Role::CustomD => [&[(6, 5), (4, 2)], &[(2, 1)]],
        _ => [&[], &[]],
    }
}

/// Each turn and reflection of some shapes, once.
pub(super) fn images(shapes: &[Square]) -> Vec<Square> {
    let signed = |(x, y): Square| [(x, y), (-x, y), (x, -y), (-x, -y)];
    let mut images: Vec<_> =
        shapes.iter().flat_map(|&(x, y)| [(x, y), (y, x)]).flat_map(signed).collect();
    images.sort_unstable();
    images.dedup();
    images
}

impl Game {
    /// The squares that a rose gets to, whatever stands on them.
    pub(super) fn rose_squares(&self, from: Square) -> Vec<Square> {
        let round = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
        let mut squares = Vec::new();
        for (first, turn) in (0..8).flat_map(|first| [(first, 1), (first, 7)]) {
            let mut at = from;
            for (dx, dy) in (0..7).map(|leaps| round[(first + leaps * turn) % 8]) {
                at = (at.0 + dx, at.1 + dy);
                squares.push(at);
                if self.man(at).is_some() || !self.is_inside(at) {
                    break;
                }
            }
        }
        squares
    }

    /// Whether a man that is not orthodox attacks a square.
    pub(super) fn fairy_attacks(&self, &Man { at, piece, .. }: &Man, target: Square) -> bool {
        let (dx, dy) = (target.0 - at.0, target.1 - at.1);
        let (long, short) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
        let [leaps, rides] = shapes(piece.role);
        let rides_there = |&(a, b): &Square| {
            let steps = long / a;
            (a * steps, b * steps) == (long, short)
                && (1..steps)
                    .all(|t| self.man((at.0 + t * dx / steps, at.1 + t * dy / steps)).is_none())
        };
        leaps.contains(&(long, short))
            || rides.iter().any(rides_there)
            || piece.role == Role::Rose && long <= 6 && self.rose_squares(at).contains(&target)
    }
}

/// What a man other than a king or a pawn may be made into.
#[rustfmt::skip]
pub const ROLES: [Role; 24] = [
    Role::Amazon, Role::Amazon, Role::Amazon, Role::Chancellor, Role::Chancellor, Role::Archbishop,
    Role::Archbishop, Role::Knightrider, Role::Knightrider, Role::Knightrider, Role::Rose, Role::Rose,
    Role::Guard, Role::Centaur, Role::Hawk, Role::Camel, Role::Giraffe, Role::Zebra,
    Role::CustomA, Role::CustomB, Role::CustomC, Role::CustomD, Role::Obstacle, Role::Void,
];

/// Makes fairy pieces of some men and promotions. `below` gives a number less than its argument.
pub fn recast(game: &mut Game, mut below: impl FnMut(usize) -> usize) {
    for man in &mut game.now.men {
        man.piece.role = match man.piece.role {
            Role::King if below(4) == 3 => Role::RoyalCentaur,
            role @ (Role::King | Role::Pawn) => role,
            role => below(ROLES.len() + 8).checked_sub(8).map_or(role, |index| ROLES[index]),
        };
        if man.piece.role.is_neutral() {
            (man.piece.color, man.right) = (Color::Black, false);
        }
    }
    for (_, roles) in game.rules.promotions.iter_mut().filter(|(ranks, _)| !ranks.is_empty()) {
        let role = ROLES[below(ROLES.len())];
        roles.extend((!role.is_neutral()).then_some(role));
    }
}

/// `game` with fairy pieces and a few neutral ones by Black's king, unless it is then over.
pub fn enchanted(rng: &mut Rng, mut game: Game) -> Option<Game> {
    recast(&mut game, |count| rng.usize(..count));
    for _ in 0..rng.usize(0..=3) {
        let role = [Role::Void, Role::Void, Role::Obstacle][rng.usize(..3)];
        let (at, piece) = ((rng.i64(-2..=2), rng.i64(-2..=2)), Piece { color: Color::Black, role });
        if game.is_inside(at) && game.man(at).is_none() && game.now.en_passant != Some(at) {
            game.now.men.push(Man { at, piece, right: false });
        }
    }
    let position: Position = super::position(&game.to_string());
    game.rules.repetition = !position.has_paper_rules();
    position.winner().is_none().then_some(game)
}
