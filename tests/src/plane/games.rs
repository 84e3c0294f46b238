//! Seeded games under the rules of infinitechess.org, made so that each rule often comes into play.

use fastrand::Rng;
use matein_core::{Color, Piece, Role};

use super::model::{Game, Man, Square, State, forward};

const SIDES: [Color; 2] = [Color::White, Color::Black];

/// A game without moves, in which White attacks a king on `0,0`. If `closed`, a border surrounds it.
pub fn start(rng: &mut Rng, closed: bool) -> Game {
    loop {
        let mut game = Game::of(&super::position(if rng.bool() { "w k0,0" } else { "b k0,0" }));
        game.rules.repetition = true;
        for (side, outward) in game.rules.border.iter_mut().zip([-1, 1, -1, 1]) {
            let distance = [0, 1, 2, 3, 3, 4, 4, 5][rng.usize(..8)];
            *side = (closed || rng.u8(..3) == 0).then_some(outward * distance);
        }
        if rng.bool() {
            let square = near(rng);
            put(&mut game, square, Piece { color: Color::White, role: Role::King }, false);
        }
        for color in SIDES {
            add_partners(rng, &mut game, color);
            add_pawns(rng, &mut game, color);
        }
        for (letters, count) in [("QQRRRBBN", rng.usize(1..=4)), ("qrrbbn", rng.usize(0..=2))] {
            for _ in 0..count {
                let letter = char::from(letters.as_bytes()[rng.usize(..letters.len())]);
                put(&mut game, near(rng), Piece::from_letter(letter).expect(letters), false);
            }
        }
        if rng.u8(..3) == 0 {
            let limit = [2, 3, 4, 100][rng.usize(..4)];
            (game.rules.limit, game.now.clock) = (Some(limit), limit - rng.u32(0..=limit.min(5)));
        }
        if is_sound(&game) {
            return game;
        }
    }
}

/// A game without moves that differs from this one in a piece or in a side of the border.
pub fn neighbour(rng: &mut Rng, game: &Game) -> Game {
    loop {
        let (mut other, index) = (game.clone(), rng.usize(..game.now.men.len()));
        let Man { piece, right, .. } = other.now.men[index];
        match rng.u8(..4) {
            0 => {
                let side = rng.usize(..4);
                other.rules.border[side] = Some([-1, 1][side % 2] * rng.i64(0..=6));
            }
            1 if other.now.men.len() < 14 => {
                let letter = char::from(b"QRBNPqrbnp"[rng.usize(..10)]);
                let piece = Piece::from_letter(letter).expect("it is a letter of FEN");
                put(&mut other, near(rng), piece, rng.bool());
            }
            _ if piece.role == Role::King => continue,
            choice => {
                other.now.men.remove(index);
                if choice > 1 {
                    put(&mut other, near(rng), piece, right);
                }
            }
        }
        if is_sound(&other) {
            return other;
        }
    }
}

fn is_sound(game: &Game) -> bool {
    let State { men, turn, en_passant, .. } = &game.now;
    let passer = Piece { color: !*turn, role: Role::Pawn };
    let has_passed = |(x, y): Square| {
        game.man((x, y - forward(*turn))).is_some_and(|man| man.piece == passer)
            && game.man((x, y)).is_none()
            && game.is_inside((x, y + forward(*turn)))
    };
    men.iter().all(|man| game.is_inside(man.at))
        && en_passant.is_none_or(has_passed)
        && !game.in_check(!*turn)
}

/// Plays up to `plies` random moves, of which most take the mover's last one back.
pub fn shuffle(rng: &mut Rng, game: &mut Game, plies: usize) {
    for _ in 0..plies {
        let mut moves = game.continuations(&game.window(1));
        if let Some((_, last)) = game.past.iter().nth_back(1).filter(|_| rng.u8(..6) > 0)
            && moves.iter().any(|(mv, _)| (mv.from, mv.to) == (last.to, last.from))
        {
            moves.retain(|(mv, _)| (mv.from, mv.to) == (last.to, last.from));
        }
        match rng.choice(moves) {
            Some((_, next)) => *game = next,
            None => break,
        }
    }
}

fn near(rng: &mut Rng) -> Square {
    (rng.i64(-4..=4), rng.i64(-4..=4))
}

fn put(game: &mut Game, at: Square, piece: Piece, right: bool) {
    if game.is_inside(at) && game.man(at).is_none() {
        game.now.men.push(Man { at, piece, right });
    }
}

fn add_partners(rng: &mut Rng, game: &mut Game, color: Color) {
    let king = game.now.men.iter_mut().find(|man| man.piece == Piece { color, role: Role::King });
    let Some(king) = king.filter(|_| rng.bool()) else { return };
    king.right = rng.u8(..8) > 0;
    let (x, y) = king.at;
    for _ in 0..rng.usize(1..=2) {
        let role = [Role::Rook, Role::Rook, Role::Queen, Role::Knight, Role::Pawn][rng.usize(..5)];
        let distance = [-4, -3, -2, 3, 3, 4, 5][rng.usize(..7)];
        put(game, (x + distance, y), Piece { color, role }, rng.u8(..8) > 0);
    }
}

/// Pawns that are about to promote, or to pass an enemy pawn, or that have just passed one.
fn add_pawns(rng: &mut Rng, game: &mut Game, color: Color) {
    let ([pawn, enemy], dy) =
        ([color, !color].map(|color| Piece { color, role: Role::Pawn }), forward(color));
    for _ in 0..rng.usize(0..=2) {
        let (x, y) = (rng.i64(-2..=2), rng.i64(-2..=2) - dy);
        let (passed, ahead) = ((x, y + dy), (x, y + 2 * dy));
        if !game.is_inside((x, y)) {
            continue;
        }
        if rng.bool() {
            put(game, (x + [-1, 1][rng.usize(..2)], ahead.1), enemy, false);
        }
        if color != game.now.turn && rng.u8(..4) == 0 {
            put(game, ahead, pawn, false);
            game.now.en_passant = Some(passed);
        } else {
            put(game, (x, y), pawn, rng.u8(..4) > 0);
        }
        if rng.u8(..3) == 0 {
            let (ranks, roles) = &mut game.rules.promotions[color as usize];
            ranks.push([passed, passed, ahead][rng.usize(..3)].1);
            *roles = vec![Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
            rng.shuffle(roles);
            roles.truncate(rng.usize(1..=4));
        }
    }
}
