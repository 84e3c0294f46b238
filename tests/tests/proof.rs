//! The proof checker against files that are made by hand, and against damaged ones.

use std::collections::BTreeSet;
use std::iter::successors;

use fastrand::Rng;
use matein_core::Color::White;
use matein_core::board::Game;
use matein_core::plane;
use matein_core::proof::{self, Claim, Ending, Fault, Proof, Rules, Start};
use matein_tests::oracle::Oracle;
use matein_tests::random::position;

const GOLDEN: [&[u8]; 3] = [
    include_bytes!("../../uci-adapter/tests/golden/win-1.proof"),
    include_bytes!("../../uci-adapter/tests/golden/none-1.proof"),
    include_bytes!("../../uci-adapter/tests/golden/plane-1.proof"),
];

/// After c6b6, Black has only a8b8, and then h1h8 mates.
const ROOK: &str = "k7/8/2K5/8/8/8/8/7R w - - 0 1";
const SOLUTION: &str = "c6b6 2 0 a8b8 h1h8 1";

fn check(proof: &Proof<'_>) -> Result<(), Fault> {
    proof.check(&mut vec![u64::MAX; proof.words_needed()?], &mut |_| {})
}

fn verify(file: &[u8]) -> Result<(), Fault> {
    check(&Proof::read(file)?)
}

/// Encodes numbers, and moves without a promotion, as `docs/proofs.md` says.
fn body(text: &str) -> Vec<u8> {
    let square = |name: &[u8]| u16::from(name[0] - b'a' + 8 * (name[1] - b'1'));
    let encode = |word: &str| {
        let (from, to) = word.as_bytes().split_at(word.len() / 2);
        let code = word.parse().unwrap_or_else(|_| 64 * square(from) + square(to));
        if code < 128 { vec![code as u8] } else { vec![code as u8 | 128, (code >> 7) as u8] }
    };
    text.split_whitespace().flat_map(encode).collect()
}

/// Checks a claim about White. `game` is a FEN, and after a comma its history.
fn judge(game: &str, wins: bool, moves: u8, forks: u32, text: &str) -> Result<(), Fault> {
    let (fen, history) = game.split_once(',').unwrap_or((game, ""));
    let game = Start::Board { fen, history, draw_claims: true };
    check(&Proof::new(Claim::new(game, White, wins, moves), forks, &body(text)))
}

#[test]
fn each_flaw_of_a_win_is_named() {
    assert_eq!(judge(ROOK, true, 2, 1, SOLUTION), Ok(()));
    for (moves, forks, text, fault) in [
        (2, 1, "c6b6 2 0", Fault::MissingMove),
        (2, 1, "h1h2 2 0 a8b8 h2h8 1", Fault::MissingMove),
        (2, 1, "c6b6 2 0 a8b8 h1h7 1", Fault::FalseMate),
        (1, 0, "h1h8 1", Fault::FalseMate),
        (2, 1, "c6b6 2 0 a8b8 h1h8 2", Fault::Distance),
        (2, 1, "c6b6 2 0 a8b8 h1h8 0", Fault::Distance),
        (1, 1, SOLUTION, Fault::Distance),
        (2, 1, "c6b7 2", Fault::IllegalMove),
        (2, 1, "c6b6 2 0 a8b8", Fault::CutShort),
        (2, 1, "c6b6 2 0 a8b8 h1h8 1 0", Fault::Surplus),
        (2, 0, SOLUTION, Fault::ForkCount),
        (2, 2, SOLUTION, Fault::ForkCount),
        (2, 1, "c6b6 2 1", Fault::Link),
        (9, 2, "c6b6 9 0 a8b8 h1h2 8 1", Fault::Cycle),
    ] {
        assert_eq!(judge(ROOK, true, moves, forks, text), Err(fault), "{text}");
    }
    let stalemate = judge("k7/8/2K5/8/8/8/8/1Q6 w - - 0 1", true, 2, 0, "b1b6 2");
    assert_eq!(stalemate, Err(Fault::Ending(Ending::NoMove)));
}

#[test]
fn a_link_must_match_the_position_and_the_moves_left() {
    // Black has a8a7 and a8b8. The first is answered in full, and the second borrows that answer.
    let game = "k7/8/2K5/8/8/8/8/7R b - - 0 1";
    let first = "0 a8a7 h1h8 2 0 a7a6 h8a8 1";
    assert_eq!(judge(game, true, 3, 2, &format!("{first} a8b8 h1h8 2 2")), Err(Fault::Link));
}

/// Whether a link may lead from one of these positions to the other.
fn are_linkable(fens: [&str; 2], left: [u8; 2], draw_claims: bool) -> bool {
    let mut rules = Game::new(position(ROOK));
    rules.set_draw_claims(draw_claims);
    let [one, other] = fens.map(position);
    rules.identity(&one, left[0]).eq(rules.identity(&other, left[1]))
}

#[test]
fn a_link_sees_rights_and_a_clock_that_can_draw() {
    let fen = |rest| format!("r3k3/8/8/2pPp3/8/8/8/R3K2R {rest} 1");
    let distinct = ["w KQq c6 0", "w KQq e6 0", "w KQq - 0", "b KQq - 0", "w Kq - 0", "w KQ - 0"];
    for (one, other) in distinct.iter().flat_map(|&one| distinct.map(|other| (one, other))) {
        assert_eq!(are_linkable([&fen(one), &fen(other)], [3, 3], true), one == other);
    }
    let [early, safe, late] = ["b - - 0", "b - - 94", "b - - 95"].map(fen);
    assert!(are_linkable([&early, &safe], [3, 3], true));
    assert!(!are_linkable([&safe, &late], [3, 3], true));
    assert!(are_linkable([&safe, &late], [3, 3], false));
    assert!(!are_linkable([&early, &early], [3, 2], true));
}

#[test]
fn a_link_tells_all_pieces_apart() {
    let boards = "1PNBRQpnbrq".chars().map(|it| format!("K7/8/8/7{it}/8/8/8/1k6 w - - 0 1"));
    let boards: Vec<_> = boards.chain(["k7/8/8/8/8/8/8/1K6 w - - 0 1".to_owned()]).collect();
    for (one, other) in boards.iter().flat_map(|one| boards.iter().map(move |other| (one, other))) {
        assert_eq!(are_linkable([one, other], [3, 3], true), one == other, "{one}, {other}");
    }
}

#[test]
fn a_win_must_not_allow_a_claim() {
    let drawn = Err(Fault::Ending(Ending::Drawn));
    assert_eq!(judge(&ROOK.replace(" 0 1", " 97 99"), true, 2, 1, SOLUTION), Ok(()));
    assert_eq!(judge(&ROOK.replace(" 0 1", " 98 99"), true, 2, 1, SOLUTION), drawn);
    let round = " c6b6 a8b8 b6c6 b8a8";
    assert_eq!(judge(&format!("{ROOK},{round}"), true, 2, 1, SOLUTION), Ok(()));
    assert_eq!(judge(&format!("{ROOK},{round}{round}"), true, 2, 1, SOLUTION), drawn);

    let fen = &ROOK.replace(" 0 1", " 200 199");
    let game = Start::Board { fen, history: "", draw_claims: false };
    assert_eq!(check(&Proof::new(Claim::new(game, White, true, 2), 1, &body(SOLUTION))), Ok(()));
}

#[test]
fn each_flaw_of_a_refutation_is_named() {
    assert_eq!(judge(ROOK, false, 1, 0, ""), Ok(()));
    assert_eq!(judge(ROOK, false, 2, 1, "0 h1a1 a8b8"), Err(Fault::MissingMove));
    let after_key = format!("{ROOK},c6b6");
    assert_eq!(judge(&after_key, false, 1, 0, "a8b8"), Err(Fault::OverlookedMate));
    let mated = judge(&format!("{after_key} a8b8 h1h8"), false, 0, 0, "");
    assert_eq!(mated, Err(Fault::Ending(Ending::Won)));
}

#[test]
fn a_claim_must_be_about_a_valid_game() {
    for game in ["", "8/8/8/8/8/8/8/8 w - -", &ROOK.replace("w -", "w Q"), &format!("{ROOK},a8b8")]
    {
        assert_eq!(judge(game, false, 0, 0, ""), Err(Fault::Game), "{game}");
    }
}

#[test]
fn a_fork_on_the_plane_holds_every_leap() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let mut piece = |letter| format!("{letter}{},{}", rng.i32(-3..4), rng.i32(-3..4));
        let icn =
            format!("b {}", ['K', 'k', 'n', 'R', 'p', 'n', 'P', 'p'].map(&mut piece).join("|"));
        let Ok(position) = icn.parse::<plane::Position>() else { continue };
        let next = |last| plane::Position::next_move(&position, last);
        let fork = successors(next(None), |&mv| next(Some(plane::Position::encode(&position, mv))));
        let fork: BTreeSet<_> = fork.map(|mv| mv.to_string()).collect();
        assert_eq!(fork, position.legal_moves().map(|mv| mv.to_string()).collect(), "{icn}");
    }
}

#[test]
fn the_edge_of_the_coordinates_is_no_wall() {
    let edge = plane::MAX_COORDINATE;
    let icn = &format!("b k{edge},0|R{edge},9|R{},9", edge - 1);
    let fault = check(&Proof::new(Claim::new(Start::Plane { icn }, White, true, 0), 0, &[]));
    assert_eq!(fault, Err(Fault::Ending(Ending::OutOfRange)));
}

#[test]
fn the_checker_needs_the_memory_that_it_names() {
    let proof = Proof::read(GOLDEN[1]).unwrap();
    let mut memory = vec![0; proof.words_needed().unwrap() - 1];
    assert_eq!(proof.check(&mut memory, &mut |_| {}), Err(Fault::Memory));
}

#[test]
fn every_cut_addition_and_flipped_bit_is_rejected() {
    for golden in GOLDEN {
        assert_eq!(verify(golden), Ok(()));
        assert_eq!(verify(&[golden, &[0]].concat()), Err(Fault::Surplus));
        for at in 0..golden.len() {
            assert_eq!(verify(&golden[..at]), Err(Fault::CutShort));
            for bit in 0..8 {
                let mut file = golden.to_vec();
                file[at] ^= 1 << bit;
                assert!(verify(&file).is_err());
            }
        }
        let future = [&golden[..8], &[2], &golden[9..]].concat();
        assert_eq!(verify(&future), Err(Fault::Version(2)));
    }
}

/// With the checksum mended, only the moves stand between a forger and a false claim.
#[test]
fn a_forged_file_that_passes_is_true() {
    let (mut rng, mut passed, mut rejected) = (Rng::with_seed(6), 0, 0);
    for round in 0..30_000 {
        let golden = GOLDEN[round % 3];
        let mut file = golden[..golden.len() - 4].to_vec();
        let reach = if rng.bool() { file.len().min(80) } else { file.len() };
        let at = rng.usize(9..reach);
        file[at] = if rng.bool() { rng.u8(..) } else { file[at] ^ 1 << rng.u8(..8) };
        file.extend(proof::checksum(&file));
        if file == golden || verify(&file).is_err() {
            rejected += 1;
            continue;
        }
        let claim = Proof::read(&file).unwrap().claim;
        if let (Start::Board { fen, history, draw_claims: true }, ..=3) = (claim.game, claim.moves)
        {
            let mut positions = vec![position(fen)];
            for text in history.split_whitespace() {
                let last = positions[positions.len() - 1];
                positions.push(Game::after(&last, last.parse_uci(text).unwrap()));
            }
            let distance = Oracle::new(&positions, claim.attacker()).distance(claim.moves.into());
            assert_eq!(distance.is_some(), claim.wins, "{claim:?}");
            passed += 1;
        }
    }
    assert!(passed > 50 && rejected > 25_000, "{passed} passed, {rejected} rejected");
}
