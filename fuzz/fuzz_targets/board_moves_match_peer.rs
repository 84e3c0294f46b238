//! On the 8×8 board, the legal moves and the positions that they lead to are cozy-chess's.

#![no_main]

use libfuzzer_sys::fuzz_target;
use matein_core::board::Position;
use matein_fuzz::{Choices, board};

fuzz_target!(|input: &[u8]| {
    let choices = &mut Choices(input);
    let Some(start) = board::any_start(choices) else { return };
    for ply in board::game(choices, start) {
        let played = ply.mv.uci(true).to_string();
        if let Some(fen) = compare(&ply.before).map(|theirs| theirs.after(&played)) {
            let (expected, _) = Position::from_fen_chess960(&fen).unwrap();
            assert_eq!(ply.after.key(), expected.key(), "{ply:?}, not {fen}");
        }
        if ply.after.perft(1) == 0 {
            compare(&ply.after);
        }
    }
    compare(&start);
});

fn compare(position: &Position) -> Option<Peer> {
    let peer = Peer::read(&position.to_string())?;
    let mut ours: Vec<_> = position.legal_moves().map(|mv| mv.uci(true).to_string()).collect();
    let mut theirs = peer.moves();
    ours.sort_unstable();
    theirs.sort_unstable();
    assert_eq!(ours, theirs, "{position}");
    assert_eq!(position.perft(1), theirs.len() as u64, "{position}");
    Some(peer)
}

/// The other move generator. Its moves are in UCI, with castling as "king takes rook".
struct Peer(cozy_chess::Board);

impl Peer {
    /// `None` for a position that it does not take.
    fn read(fen: &str) -> Option<Self> {
        fen.parse().ok().map(Self)
    }

    fn moves(&self) -> Vec<String> {
        let mut moves = Vec::new();
        self.0.generate_moves(|batch| {
            moves.extend(batch.into_iter().map(|mv| mv.to_string()));
            false
        });
        moves
    }

    /// The FEN after one of its moves.
    fn after(mut self, mv: &str) -> String {
        self.0.play(mv.parse().unwrap());
        format!("{:#}", self.0)
    }
}
