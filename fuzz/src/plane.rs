//! Positions and games on the infinite board.

use matein_core::plane::{Move, Position, Square};
use matein_core::{Color, Piece, Role};
use matein_tests::plane::fairy::recast;
use matein_tests::plane::model::{Game, forward};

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

/// A [`skirmish`] in which pieces may be fairy ones.
pub fn fairy_skirmish(choices: &mut Choices<'_>, most: usize, radius: usize) -> Option<Position> {
    let is_fairy = choices.below(2) == 1;
    let mut game = Game::of(&skirmish(choices, most, radius)?);
    if is_fairy {
        recast(&mut game, |count| choices.below(count));
    }
    game.to_string().parse().ok().filter(|position: &Position| position.winner().is_none())
}

/// A [`skirmish`] under any rules, for the core and for the model. `None` if the core refuses it.
pub fn with_rules(choices: &mut Choices<'_>, most: usize) -> Option<(Position, Game)> {
    checked(ruled(choices, most)?)
}

/// [`with_rules`], and in half of the games with fairy pieces.
pub fn with_any_pieces(choices: &mut Choices<'_>, most: usize) -> Option<(Position, Game)> {
    let (is_fairy, mut game) = (choices.below(2) == 1, ruled(choices, most)?);
    if is_fairy {
        recast(&mut game, |count| choices.below(count));
    }
    checked(game).filter(|(_, game)| !game.in_check(!game.now.turn))
}

fn ruled(choices: &mut Choices<'_>, most: usize) -> Option<Game> {
    let mut game = Game::of(&skirmish(choices, most, 4)?);
    let [rights, sides, passer] = [1 << 16, 16, 32].map(|count| choices.below(count));
    for (index, man) in game.now.men.iter_mut().enumerate() {
        man.right = rights >> index & 1 == 1;
        if index + 1 == passer && (man.piece.role, man.piece.color) == (Role::Pawn, !game.now.turn)
        {
            game.now.en_passant = Some((man.at.0, man.at.1 + forward(game.now.turn)));
        }
    }
    // A side of the border lies on the outermost piece, or a little beyond.
    let [files, ranks] = game.window(0);
    let edges = [(files.start(), -1), (files.end(), 1), (ranks.start(), -1), (ranks.end(), 1)];
    for (side, (edge, outward)) in edges.into_iter().enumerate() {
        let chosen = sides >> side & 1 == 1;
        game.rules.border[side] = chosen.then(|| edge + outward * choices.below(3) as i64);
    }
    for (ranks, roles) in &mut game.rules.promotions {
        let offered = choices.below(16);
        let all = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight].into_iter().enumerate();
        roles.extend(all.filter(|(bit, _)| offered >> bit & 1 == 1).map(|(_, role)| role));
        ranks.extend((offered > 0).then(|| choices.around_zero(5)));
    }
    game.rules.limit = choices.pick(&[None, None, Some(2), Some(3), Some(5), Some(9)]);
    Some(game)
}

fn checked(mut game: Game) -> Option<(Position, Game)> {
    let position: Position = game.to_string().parse().ok()?;
    game.rules.repetition = !position.has_paper_rules();
    Some((position, game))
}

/// No move of a fuzzed game ends further from `0,0`.
pub const RADIUS: i64 = 7;

/// Whether a move ends within [`RADIUS`].
pub fn is_near(mv: &Move) -> bool {
    mv.to.x.abs().max(mv.to.y.abs()) <= RADIUS
}

/// The model's moves that end within [`RADIUS`].
pub fn near_moves(game: &mut Game) -> Vec<Move> {
    let mut moves = Vec::new();
    game.any_move(&[-RADIUS..=RADIUS, -RADIUS..=RADIUS], &mut |_, mv| {
        moves.extend(Some(mv).filter(is_near));
        false
    });
    moves
}

/// Plays one of the [`near_moves`] in both, often the mover's last one back. `None` if the input or
/// the game has ended.
pub fn play(choices: &mut Choices<'_>, position: &mut Position, game: &mut Game) -> Option<()> {
    let moves = Some(near_moves(game)).filter(|moves| !moves.is_empty() && !choices.is_empty())?;
    let choice = choices.below(256);
    let last = game.past.iter().nth_back(1).filter(|_| choice >= 192).map(|past| past.1);
    let back = last.map(|last| Move::new(last.to, last.from)).filter(|mv| moves.contains(mv));
    let mv = back.unwrap_or(moves[choice % moves.len()]);
    position.play(mv).unwrap_or_else(|error| panic!("{game}: {mv}: {error}"));
    let mut next = None;
    game.any_move(&[-RADIUS..=RADIUS, -RADIUS..=RADIUS], &mut |after, other| {
        next = (other == mv).then(|| after.clone());
        next.is_some()
    });
    *game = next?;
    Some(())
}
