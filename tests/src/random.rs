//! Seeded random positions and games on the 8×8 board.

use fastrand::Rng;
use matein_core::board::{Game, Move, Position};

/// The position of a FEN that is known to be valid.
///
/// # Panics
/// If it is not, or if one of its flags is impossible.
pub fn position(fen: &str) -> Position {
    let (position, dropped) = Position::from_fen(fen).unwrap_or_else(|e| panic!("{fen}: {e}"));
    assert!(dropped.is_empty(), "{fen}: {dropped}");
    position
}

/// One of the legal moves, if there is any.
pub fn legal_move(rng: &mut Rng, position: &Position) -> Option<Move> {
    rng.choice(position.legal_moves().collect::<Vec<_>>())
}

/// A composed position with the two kings and `pieces`, given as FEN letters.
///
/// Half of the pieces stand near one king, which favours the edge, so that short mates are common.
/// Kings and rooks favour their home squares, and any castling or en passant right is granted.
pub fn composed(rng: &mut Rng, pieces: &str) -> Position {
    loop {
        let mut rows = [['1'; 8]; 8];
        let centre = [(); 2].map(|()| [0, 7, rng.i32(0..8), rng.i32(0..8)][rng.usize(0..4)]);
        let (at_home, hunted) = (rng.u8(0..6) == 0, if rng.bool() { "kK" } else { "Kk" });
        for (number, letter) in hunted.chars().chain(pieces.chars()).enumerate() {
            let home = if letter.is_ascii_uppercase() { 7 } else { 0 };
            let [row, file] = match letter.to_ascii_lowercase() {
                'k' if at_home && rng.bool() => [home, 4],
                'r' if at_home && rng.bool() => [home, 7 * rng.i32(0..2)],
                _ if number == 0 => centre,
                _ if rng.bool() => centre.map(|c| (c + rng.i32(-2..=2)).clamp(0, 7)),
                _ => [rng.i32(0..8), rng.i32(0..8)],
            };
            let row = if letter.eq_ignore_ascii_case(&'p') { row.clamp(1, 6) } else { row };
            let square = &mut rows[row as usize][file as usize];
            if *square == '1' {
                *square = letter;
            }
        }
        let placement = rows.map(String::from_iter).join("/");
        let (turn, rank) = if rng.bool() { ('w', 6) } else { ('b', 3) };
        let fen = format!("{placement} {turn} KQkq {}{rank}", rng.char('a'..='h'));
        if let Ok((position, _)) = Position::from_fen(&fen) {
            return position;
        }
    }
}

/// A composed position with up to `most` random pieces besides the kings.
pub fn any_material(rng: &mut Rng, most: usize) -> Position {
    let letters = ["QRRBBNNPPPrbnppp", "qrrbbnnpppRBNPPP", "QRBNPPqrbnpp"][rng.usize(0..3)];
    let pieces: String = (0..rng.usize(1..=most))
        .map(|_| char::from(letters.as_bytes()[rng.usize(..letters.len())]))
        .collect();
    composed(rng, &pieces)
}

/// A legal move after those `played`, which most often takes the mover's last one back.
pub fn shuffling_move(rng: &mut Rng, now: &Position, played: &[Move]) -> Option<Move> {
    let back = played.iter().nth_back(1).filter(|_| rng.u8(0..5) > 0).and_then(|earlier| {
        now.legal_moves().find(|mv| (mv.from(), mv.to()) == (earlier.to(), earlier.from()))
    });
    back.or_else(|| legal_move(rng, now))
}

/// A game from `start` that often takes its moves back, and whose clock may be near a limit.
/// Returns the game, and every position of it in order.
pub fn shuffling_game(rng: &mut Rng, start: &Position) -> (Game, Vec<Position>) {
    let clock = [0, 0, rng.u32(80..101), rng.u32(135..150)][rng.usize(0..4)];
    let fen = start.to_string();
    let fields: Vec<_> = fen.split(' ').take(4).collect();
    let mut history = vec![position(&format!("{} {clock} 1", fields.join(" ")))];
    let (mut game, mut played) = (Game::new(history[0]), Vec::<Move>::new());
    for _ in 0..rng.usize(0..18) {
        let Some(mv) = shuffling_move(rng, game.position(), &played) else { break };
        game.play(mv).expect("the move was listed as legal");
        played.push(mv);
        history.push(*game.position());
    }
    (game, history)
}
