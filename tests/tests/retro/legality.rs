//! Each static test on a position that it faults, and on a near twin that it must spare.

use matein_core::board::retro::Tests;

use crate::{read, with_search};

/// An illegal position, part of its flaw, and the twin.
const CASES: [[&str; 3]; 22] = [
    [
        "rnbqkbnr/1ppppppp/8/8/8/7N/PPPPPPP1/RNBQKBNR w - -",
        "White's pieces need 1 promotion, but too few of its missing pawns",
        "rnbqkbnr/1ppppppp/8/8/8/7N/PPPPPPP1/RNBQKB1R w - -",
    ],
    [
        "rnbqkbnr/pppppppp/8/8/8/7N/PPPPPPP1/RNBQKBNR w - -",
        "knight on b1 is one of 3 such pieces, of which only 2 can be original, and no promoted",
        "rnbqkbnr/pppppppp/8/8/8/7N/PPPPPPP1/RNBQKB1R w - -",
    ],
    [
        "4k3/8/8/8/2RR4/7P/PPPPPPP1/2B1K3 w - -",
        "rook on c4 is one of 2 such pieces, of which only 1 can be original, since the other",
        "4k3/8/8/8/2R5/7P/PPPPPPP1/2B1K3 w - -",
    ],
    [
        "4kbR1/4p1pp/8/8/8/PPPPPPPP/8/4K3 w - -",
        "rook on g8 must be promoted, since no original one could have got there",
        "4kbR1/4p1pp/8/8/8/PPPPP1PP/8/4K3 w - -",
    ],
    [
        "kN6/Pp6/5P1P/5KpP/8/8/8/8 w - -",
        "Black has no last move that allows no capture en passant",
        "kN6/Pp6/5P1P/5KpP/8/8/8/8 w - g6",
    ],
    [
        "4k2r/8/5B1P/3R1KpP/8/8/8/8 w k -",
        "that keeps the right to castle and allows no capture en passant",
        "4k2r/8/5B1P/3R1KpP/8/8/8/8 w k g6",
    ],
    [
        "4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -",
        "White has more than 8 pawns",
        "4k3/8/8/8/8/P7/1PPPPPPP/4K3 w - -",
    ],
    [
        "2K5/k7/8/8/8/8/7P/6B1 b - -",
        "White's bishop on g1 could not have given this check",
        "N1K5/k7/8/8/8/8/7P/6B1 b - -",
    ],
    [
        "8/4k3/3B1B2/8/8/8/8/4K3 b - -",
        "could not have given this double check",
        "8/4k3/3B4/8/8/8/8/3KR3 b - -",
    ],
    [
        "4k3/8/3N1N2/8/8/8/8/4R1K1 b - -",
        "White checks with 3 pieces at once",
        "4k3/8/5N2/8/8/8/8/4R1K1 b - -",
    ],
    [
        "4k3/8/8/3pP3/8/8/r3K3/8 w - d6",
        "could not have just made the double step",
        "4k3/8/8/3pP3/8/8/r3K3/8 w - -",
    ],
    [
        "r3k3/p1p5/Q3K3/8/8/8/8/8 w q -",
        "Black has no last move that keeps the right",
        "r3k3/p1p5/Q3K3/8/8/8/8/8 w - -",
    ],
    [
        "4k3/8/8/8/8/P7/PP6/4K3 w - -",
        "could not all have started on different files",
        "4k3/8/8/8/8/P7/P1P5/4K3 w - -",
    ],
    [
        "rnbqkbnr/pppppppp/8/8/8/4P3/PPP1PPPP/RNBQKBNR w - -",
        "White's pawns need 1 capture, but Black has lost no piece",
        "r1bqkbnr/pppppppp/8/8/8/4P3/PPP1PPPP/RNBQKBNR w - -",
    ],
    [
        "rn1qkbnr/pppppppp/8/8/8/4P3/PPP1PPPP/RNBQKBNR w - -",
        "Black has lost 1 piece, 1 of them at home",
        "rn1qkbnr/p1pppppp/1p6/8/8/4P3/PPP1PPPP/RNBQKBNR w - -",
    ],
    [
        "r1bqkbnr/pppppppp/8/8/8/2Q5/1PPPPPPP/RNBQKBNR w - -",
        "White's queen on c3 could not have got there",
        "2bqkbnr/1ppppppp/8/p7/8/2Q5/P1PPPPPP/RNBQKBNR w - -",
    ],
    [
        "2bqkbnr/1ppppppp/8/p7/8/2Q5/PPPPP1PP/RNBQKBNR w - -",
        "White's pawns need 5 captures",
        "2bqkbnr/1ppppppp/8/p7/8/2Q5/P1PPPPPP/RNBQKBNR w - -",
    ],
    [
        "4k3/8/8/8/8/8/1P6/B3K3 w - -",
        "White's bishop on a1 could not have got there",
        "4k3/8/8/8/8/1P6/8/B3K3 w - -",
    ],
    [
        "4k3/8/8/8/3B4/P7/1PPPPPPP/4K3 w - -",
        "White's bishop on d4 must be promoted",
        "4k3/8/8/8/3B4/1P6/P1PPPPPP/4K3 w - -",
    ],
    [
        "4k3/8/8/8/3R4/8/PPPPPPPP/4K3 w - -",
        "White's rook on d4 must be promoted",
        "4k3/8/8/8/3R4/7P/PPPPPPP1/4K3 w - -",
    ],
    [
        "K3k3/pppppppp/8/8/8/8/8/8 w - -",
        "White's king on a8 could not have got there",
        "K3k3/2pppppp/8/pp6/8/8/8/8 w - -",
    ],
    [
        "rnbqkbnr/1ppppppp/8/P7/p7/8/1PPPPPPP/RNBQKBNR w - -",
        "could not have passed each other with no capture",
        "rnbqkbnr/1ppppppp/8/p7/P7/8/1PPPPPPP/RNBQKBNR w - -",
    ],
];

#[test]
fn each_test_faults_its_position_and_spares_the_twin() {
    for [illegal, words, twin] in CASES {
        let flaw = read(illegal).flaw().map(|flaw| flaw.to_string());
        assert!(flaw.as_ref().is_some_and(|flaw| flaw.contains(words)), "{illegal}: {flaw:?}");
        assert_eq!(read(twin).flaw(), None, "{twin}");
    }
}

#[test]
fn parity_decides_who_is_to_move_while_no_pawn_has_moved() {
    let initial =
        |turn| read(&format!("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR {turn} KQkq -"));
    assert_eq!(initial('w').flaw(), None);
    assert!(initial('b').flaw().unwrap().to_string().contains("cannot lose a tempo"));
    let refute = |tests| with_search(64, tests, |s| s.refute(&initial('b'), 9, &mut |_| None));
    assert_eq!(refute(Tests::Validity), Ok(None));
    assert_eq!(refute(Tests::Legality).unwrap().unwrap().flaw, initial('b').flaw().unwrap());
}

#[test]
fn chess960_has_no_fixed_homes() {
    let corner_bishop = read("4k3/8/8/8/8/8/1P6/B3K3 w - -");
    assert!(corner_bishop.flaw().is_some());
    assert_eq!(corner_bishop.in_chess960().flaw(), None);
    assert_eq!(read("bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf -").flaw(), None);
    assert!(read("4k3/8/8/8/8/P7/PP6/4K3 w - -").in_chess960().flaw().is_some());
}
