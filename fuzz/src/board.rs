//! Positions and games on the 8×8 board.

use matein_core::board::{Move, Position};

use crate::Choices;

/// One move of a game, with the positions around it.
#[derive(Clone, Copy, Debug)]
pub struct Ply {
    pub before: Position,
    pub mv: Move,
    pub after: Position,
}

/// The start of a game of chess or of double Chess960.
pub fn game_start(choices: &mut Choices<'_>, chess960: bool) -> Position {
    if !chess960 {
        return Position::initial();
    }
    let [white, black] = [(); 2].map(|()| choices.below(960) as u32);
    let start = cozy_chess::Board::double_chess960_startpos(white, black);
    Position::from_fen_chess960(&format!("{start:#}")).expect("a start is valid").0
}

/// Two kings and up to `most` other pieces, anywhere, with any rights that are possible there and
/// any clock. `None` if that is no valid position.
pub fn composed(choices: &mut Choices<'_>, most: usize) -> Option<Position> {
    let (turn, rank) = choices.pick(&[('w', 6), ('b', 3)]);
    let flags = choices.below(16);
    let rights = "KQkq".chars().enumerate().filter(|(bit, _)| flags >> bit & 1 == 1);
    let rights: String =
        if flags == 0 { "-".into() } else { rights.map(|right| right.1).collect() };
    let (file, clock) = (char::from(choices.pick(b"abcdefgh")), choices.below(152));
    let mut squares = ['1'; 64];
    for index in 0..2 + choices.below(most + 1) {
        let letter = b"Kk".get(index).copied().unwrap_or_else(|| choices.pick(b"QRBNPqrbnp"));
        let mut at = choices.below(256);
        // Half of the pieces stand within two steps of the king that waits, so that mates are common.
        let hunted = squares.iter().position(|&it| it == if turn == 'w' { 'k' } else { 'K' });
        if let Some(king) = hunted.filter(|_| index > 1 && at >= 128) {
            let near = |line: usize, step: usize| (line + step % 5).saturating_sub(2).min(7);
            at = 8 * near(king / 8, at / 5) + near(king % 8, at);
        }
        at %= 64;
        if squares[at] == '1' && ((8..56).contains(&at) || !b"Pp".contains(&letter)) {
            squares[at] = letter.into();
        }
    }
    let rows: Vec<String> = squares.chunks(8).map(String::from_iter).collect();
    let fen = format!("{} {turn} {rights} {file}{rank} {clock} 1", rows.join("/"));
    Position::from_fen_chess960(&fen).ok().map(|(position, _)| position)
}

/// A composed position, or the start of a game.
pub fn any_start(choices: &mut Choices<'_>) -> Option<Position> {
    match choices.below(4) {
        0 | 1 => composed(choices, 30),
        kind => Some(game_start(choices, kind == 3)),
    }
}

/// Legal moves from `start`, until the game or the input ends. A quarter of the choices take the
/// mover's last move back, so that repetitions are common.
pub fn game(choices: &mut Choices<'_>, start: Position) -> Vec<Ply> {
    let (mut plies, mut before) = (Vec::<Ply>::new(), start);
    while !choices.is_empty() {
        let moves: Vec<_> = before.legal_moves().collect();
        if moves.is_empty() {
            break;
        }
        let choice = choices.below(if moves.len() > 192 { 1024 } else { 256 });
        let last = plies.iter().nth_back(1).filter(|_| choice % 256 >= 192).map(|ply| ply.mv);
        let back = last.and_then(|last| {
            moves.iter().find(|mv| (mv.from(), mv.to()) == (last.to(), last.from()))
        });
        let mv = *back.unwrap_or(&moves[choice % moves.len()]);
        let after = before.play(mv).expect("the move was listed as legal");
        plies.push(Ply { before, mv, after });
        before = after;
    }
    plies
}
