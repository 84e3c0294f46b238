//! Positions with known answers.

use std::collections::BTreeSet;

use matein_core::board::Square;
use matein_core::board::retro::{Question, Tests};
use matein_core::{Color, Role};
use matein_tests::cases::rows;

use crate::{last_moves, read, with_search};

const CLASSIC: &str = "k1K5/8/8/8/8/8/7P/6B1 w - -";

fn square(name: &str) -> Square {
    Square::new(name.as_bytes()[0] - b'a', name.as_bytes()[1] - b'1').unwrap()
}

#[test]
fn every_column_of_the_table_holds() {
    for [fen, columns @ .., note] in rows::<6>(include_str!("../../cases/retro.tsv")) {
        for (plies, column) in (1..).zip(columns) {
            let expected: BTreeSet<_> =
                column.split(' ').filter(|&mv| mv != "-").map(String::from).collect();
            let found = |slots, tests| {
                with_search(slots, tests, |search| last_moves(search, &read(fen), plies))
            };
            for slots in [0, 1, 4096] {
                assert_eq!(found(slots, Tests::Validity), expected, "{note}, {plies} plies");
            }
            assert!(found(4096, Tests::Legality).is_subset(&expected), "{note}, {plies} plies");
        }
    }
}

#[test]
fn the_king_took_a_knight_that_came_from_b6() {
    with_search(4096, Tests::Validity, |search| {
        let mut ply = |ply| search.ply(&read(CLASSIC), ply, 3, &mut |_| None).unwrap();
        let (last, before, earlier) = (ply(1), ply(2), ply(3));
        assert_eq!(format!("{:?}", last.could().unwrap()), "[a7a8xN]");
        assert_eq!((last.must_move(), last.must_capture()), (Some(Role::King), Some(Role::Knight)));
        assert_eq!(format!("{:?}", before.must_play().unwrap()), "b6a8");
        assert_eq!((before.must_move(), before.must_be_capture()), (Some(Role::Knight), false));
        assert_eq!((earlier.could(), earlier.must_move()), (None, None));
    });
}

#[test]
fn the_mate_of_the_second_position_was_a_capture_on_h3() {
    let position = read("k1K5/4Q3/8/2B1P3/3P4/7P/8/7B b - -");
    let last = with_search(4096, Tests::Validity, |s| s.ply(&position, 1, 3, &mut |_| None));
    let last = last.unwrap();
    assert_eq!(format!("{:?}", last.must_play().unwrap()), "g2h3");
    assert_eq!((last.must_be_capture(), last.must_capture()), (true, None));
}

#[test]
fn rejections_are_explained() {
    for (fen, last, reason) in [
        (CLASSIC, "a7a8", "White's bishop on g1 could not have given this check"),
        (CLASSIC, "b8a8", "White would have been in check already, from the piece that moved"),
        (
            "4k3/8/5N2/8/8/8/8/4R1K1 b - -",
            "d5f6",
            "Black would have been in check already, from the rook on e1",
        ),
        (
            "4k3/8/8/8/8/8/P7/R3K2R b K -",
            "g1h1",
            "White's rook on h1 may still castle, so it has not moved",
        ),
        (
            "7k/8/8/3pP3/8/8/8/4K3 w - -",
            "d7d5",
            "it would allow a capture en passant on d6, which the position does not",
        ),
        (
            "7k/8/8/3p4/8/8/8/4K3 w - d6",
            "d6d5",
            "the en passant square d6 says that the last move was a double step",
        ),
        (
            "k3r3/8/8/8/8/8/8/5RK1 b - -",
            "e1g1oo",
            "White would have castled out of or through check",
        ),
        (
            "2bqk3/pppppppp/3N4/8/8/8/8/6K1 b - -",
            "b5d6xQ",
            "Black would have had more than 8 pawns and promoted pieces",
        ),
        ("7k/8/8/8/8/8/PPP5/KB6 w - -", "g8h8", "White has no last move"),
    ] {
        let position = read(fen);
        let invalid = position.invalid_retractions().find(|(mv, _)| mv.to_string() == last);
        let flaw = invalid.map(|(_, flaw)| flaw).unwrap_or_else(|| {
            let last = position.retractions().find(|mv| mv.to_string() == last).unwrap();
            let rejected = |s: &mut crate::Search<'_>| s.reject(&position, last, 2, &mut |_| None);
            with_search(64, Tests::Validity, rejected).unwrap().unwrap().flaw
        });
        assert_eq!(flaw.to_string(), reason, "{fen}");
    }
}

#[test]
fn the_problemists_deductions_come_out() {
    use Question::{Castling, EnPassant, ToMove};
    let stalemate = "7k/8/8/8/8/8/PPP5/KB6 w - -";
    let loyd = "r3k3/p1p5/Q3K3/8/8/8/8/8 w q -";
    // From g6 the pawn would have checked White's king, and Black has no other last move.
    let double_step = "6bk/5p1p/5P1P/5PpK/8/8/8/8 w - -";
    for (fen, question, answer) in [
        (stalemate, ToMove(Color::White), Some(true)),
        (stalemate, ToMove(Color::Black), Some(false)),
        ("4k3/8/8/8/8/8/8/4K3 w - -", ToMove(Color::Black), None),
        ("4k3/8/8/8/8/8/8/r3K3 w - -", ToMove(Color::Black), Some(false)),
        (loyd, Castling(square("a8")), Some(false)),
        ("r3k3/2p5/p3K3/8/8/8/8/8 w - -", Castling(square("a8")), None),
        ("r3k3/2p5/p3K3/8/8/8/8/8 w - -", Castling(square("h8")), Some(false)),
        ("7k/8/8/3pP3/8/8/8/4K3 w - -", EnPassant(square("d6")), None),
        ("8/8/7k/3pP3/8/8/r3K3/8 w - -", EnPassant(square("d6")), Some(false)),
        ("8/8/7k/3pP3/2K5/8/8/8 w - -", EnPassant(square("d6")), None),
        (double_step, EnPassant(square("g6")), Some(true)),
    ] {
        let found =
            with_search(64, Tests::Validity, |s| s.answer(&read(fen), question, 2, &mut |_| None));
        assert_eq!(found, Ok(answer), "{fen}: {question:?}");
    }
}
