//! The rules of the 8×8 board against cozy-chess, and its notations.

use std::collections::HashMap;

use fastrand::Rng;
use matein_core::board::{Game, MoveError, Position};
use matein_tests::random::{any_material, legal_move, position, shuffling_game};

fn peer_moves(board: &cozy_chess::Board) -> Vec<cozy_chess::Move> {
    let mut moves = Vec::new();
    board.generate_moves(|batch| {
        moves.extend(batch);
        false
    });
    moves
}

fn peer_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let moves = peer_moves(board);
    if depth == 1 {
        return moves.len() as u64;
    }
    let below = |mv| {
        let mut next = board.clone();
        next.play_unchecked(mv);
        peer_perft(&next, depth - 1)
    };
    moves.into_iter().map(below).sum()
}

#[test]
fn perft_agrees_on_the_standard_positions() {
    for fen in [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
        "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
        "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8",
        "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10",
        "1r2k1r1/8/8/8/8/8/8/qR1K2R1 w GBgb - 0 1",
        "rk4r1/1p6/8/8/8/8/8/1R3KR1 w GBga - 0 1",
    ] {
        assert_eq!(position(fen).perft(4), peer_perft(&fen.parse().unwrap(), 4), "{fen}");
    }
    assert_eq!(Position::initial().perft(5), 4_865_609);
    assert_eq!(Position::initial().perft(0), 1);
}

#[test]
fn random_games_agree_move_for_move() {
    let (mut rng, mut castlings) = (Rng::with_seed(1), 0);
    for round in 0..300 {
        let mut peer = match round % 3 {
            0 => cozy_chess::Board::startpos(),
            _ => cozy_chess::Board::double_chess960_startpos(rng.u32(0..960), rng.u32(0..960)),
        };
        let mut ours = position(&format!("{peer:#}"));
        for _ in 0..100 {
            let mut moves: Vec<_> = ours.legal_moves().map(|mv| mv.uci(true).to_string()).collect();
            let mut expected: Vec<_> = peer_moves(&peer).iter().map(ToString::to_string).collect();
            moves.sort();
            expected.sort();
            assert_eq!(moves, expected, "{ours}");
            assert_eq!(ours, position(&format!("{peer:#}")));
            assert_eq!(ours.perft(2), peer_perft(&peer, 2), "{ours}");
            let castling = ours.legal_moves().find(|mv| mv.is_castling() && rng.bool());
            let Some(mv) = castling.or_else(|| legal_move(&mut rng, &ours)) else { break };
            castlings += u32::from(mv.is_castling());
            peer.play(mv.uci(true).to_string().parse().unwrap());
            ours = ours.play(mv).unwrap();
        }
    }
    assert!(castlings > 100, "only {castlings} castlings");
}

#[test]
fn notations_round_trip_and_keys_are_exact() {
    let (mut rng, mut seen) = (Rng::with_seed(2), HashMap::new());
    for _ in 0..3000 {
        let start = any_material(&mut rng, 30);
        for mv in start.legal_moves() {
            assert_eq!(start.parse_san(&start.san(mv).to_string()), Ok(mv), "{start}");
            for chess960 in [false, true] {
                assert_eq!(start.parse_uci(&mv.uci(chess960).to_string()), Ok(mv), "{start}");
            }
            let next = start.play(mv).unwrap();
            let fen = next.to_string();
            assert_eq!(position(&fen), next);
            let identity = fen.rsplitn(3, ' ').last().unwrap().to_owned();
            assert_eq!(*seen.entry(next.key()).or_insert(identity.clone()), identity);
        }
    }
}

#[test]
fn keys_tell_rights_and_turn_apart() {
    let placement = "r3k2r/8/8/3pP3/8/8/8/R3K2R";
    let states = ["w KQkq d6", "w KQkq -", "b KQkq -", "w Qkq -", "w Kkq -", "w KQk -", "w - -"];
    let keys = states.map(|state| position(&format!("{placement} {state}")).key());
    assert_eq!(std::collections::HashSet::from(keys).len(), states.len());
}

#[test]
fn san_names_no_more_than_it_must() {
    let start = position("6k1/1P6/8/3pP3/Q6Q/8/8/R3K1NQ w Q d6");
    let san = |uci| start.san(start.parse_uci(uci).unwrap()).to_string();
    let cases = ["a4e4", "h1e4", "h4e4", "e5d6", "b7b8q", "e1c1", "g1f3", "a1a2"].map(san);
    assert_eq!(cases, ["Qae4", "Q1e4", "Qh4e4", "exd6", "b8=Q+", "O-O-O", "Nf3", "Ra2"]);
    assert_eq!(start.parse_san("Qe4"), Err(MoveError::Ambiguous));
    assert_eq!(start.parse_san("O-O"), Err(MoveError::Illegal));
    for text in ["", "Q", "Xe4", "e9", "é4", "Qabe4"] {
        assert_eq!(start.parse_san(text), Err(MoveError::Syntax), "{text}");
        assert_eq!(start.parse_uci(text), Err(MoveError::Syntax), "{text}");
    }
}

#[test]
fn more_than_256_moves_are_listed() {
    let crowded = position("QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -");
    assert!(crowded.perft(1) > 256);
    let moves: std::collections::HashSet<_> = crowded.legal_moves().collect();
    assert_eq!(moves.len() as u64, crowded.perft(1));
}

#[test]
fn bad_fens_name_their_fault() {
    for (fen, message) in [
        ("", "a FEN has 4 to 6 fields, not 0"),
        ("k7/8/8/8/8/8/K7 w - -", "the board has 7 ranks, not 8"),
        ("k7/8/8/8/8/8/7pp/K7 w - -", "rank 2 has 9 squares, not 8"),
        ("k7/8/8/8/8/8/é7/K7 w - -", "'é' in rank 2 is neither a piece nor a digit from 1 to 8"),
        ("k7/8/8/8/8/8/8/K7 x - -", "the side to move must be w or b"),
        ("k7/8/8/8/8/8/8/K7 w X -", "'X' is not a castling flag"),
        ("k7/8/8/8/8/8/8/K7 w - e9", "the en passant field must be a square or -"),
        ("k7/8/8/8/8/8/8/K7 w - - -1", "the halfmove clock must be a number from 0 to 65535"),
        ("k7/8/8/8/8/8/8/K7 w - - 0 x", "the move number must be a number up to 4294967295"),
        ("k7/8/8/8/8/8/8/8 w - -", "the white king is missing"),
        ("kk6/8/8/8/8/8/8/K7 w - -", "there are 2 black kings"),
        ("k7/pppppppp/pppppppp/8/8/PPPPPPPP/PPPPPPP1/K7 w - -", "33 pieces exceed the limit of 32"),
        ("k6P/8/8/8/8/8/8/K7 w - -", "the pawn on h8 stands on a back rank"),
        ("k6R/8/8/8/8/8/8/K7 w - -", "black is in check but not to move"),
    ] {
        assert_eq!(Position::from_fen(fen).unwrap_err().to_string(), message);
    }
}

#[test]
fn impossible_flags_are_dropped_by_name() {
    let (kept, dropped) = Position::from_fen("6k1/8/8/8/8/8/8/R3K3 w KQkq e6").unwrap();
    assert_eq!(kept.to_string(), "6k1/8/8/8/8/8/8/R3K3 w Q - 0 1");
    let warning = "dropped impossible castling flags Kkq; dropped impossible en passant square e6";
    assert_eq!(dropped.to_string(), warning);
    let shifted = "6k1/8/8/8/8/8/8/R5K1 w HQhq -";
    assert!(Position::from_fen(shifted).unwrap().0.to_string().contains(" w - "));
    assert!(Position::from_fen_chess960(shifted).unwrap().0.to_string().contains(" w A "));
}

#[test]
fn games_count_occurrences() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..500 {
        let start = any_material(&mut rng, 4);
        let (game, history) = shuffling_game(&mut rng, &start);
        let count = history.iter().filter(|p| p.key() == game.position().key()).count();
        assert_eq!(game.occurrences() as usize, count);
    }
    let mut game = Game::new(Position::initial());
    for text in ["Nf3", "Nf6", "Ng1", "Ng8"].iter().cycle().take(400) {
        game.play(game.position().parse_san(text).unwrap()).unwrap();
    }
    assert_eq!(game.position().halfmove_clock(), 400);
}
