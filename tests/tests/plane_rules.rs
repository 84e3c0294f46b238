//! ICN and the rules of play on the infinite board.

use matein_core::Color;
use matein_core::plane::{MAX_PIECES, Move, Position};
use matein_tests::cases;

fn position(icn: &str) -> Position {
    icn.parse().expect(icn)
}

#[test]
fn icn_round_trips() {
    for [icn, ..] in cases::rows::<6>(include_str!("../cases/plane.tsv")) {
        assert_eq!(position(icn).to_string(), icn);
    }
    assert_eq!(position("\tK0,0|k5,-5 \r\n"), position("w  12 K0,0|k5,-5"));
    let far = "-1000000000000000000,0>1000000000000000000,0";
    assert_eq!(far.parse::<Move>().unwrap().to_string(), far);
}

#[test]
fn bad_icn_is_refused_with_cause_and_place() {
    let piece = "expected a piece, such as K, q, AM or ob, then its square";
    for (icn, cause, column) in [
        ("", "expected the pieces, or a tag such as [Variant \"Classical\"]", 1),
        ("w K0,0|", piece, 8),
        ("w ♔0,0", piece, 3),
        ("w K0;0", "expected a comma between the coordinates", 5),
        ("w K0,-", "expected a coordinate", 7),
        ("w K0,0 k5,5", "expected `|`, a move or the end of the position", 8),
        ("w K0,0|k0,0", "two pieces stand on 0,0", 8),
        (
            "w k0,0|k5,0",
            "black has more than one king: only the mate of a single one is decided",
            8,
        ),
        ("w K0,-1000000000000000001", "a coordinate is beyond the limit of 10^18", 6),
        ("w K99999999999999999999999,0", "a coordinate is beyond the limit of 10^18", 4),
    ] {
        let error = icn.parse::<Position>().expect_err(icn);
        assert_eq!(error.to_string(), format!("{cause} (column {column})"));
    }
}

#[test]
fn one_piece_too_many_is_refused() {
    let pawns = |count| (0..count).map(|x| format!("P{x},0")).collect::<Vec<_>>().join("|");
    assert_eq!(position(&pawns(MAX_PIECES)).pieces().len(), MAX_PIECES);
    let error = pawns(MAX_PIECES + 1).parse::<Position>().unwrap_err();
    assert!(error.to_string().starts_with("there are more than 128 pieces"));
}

#[test]
fn illegal_moves_name_their_cause_and_change_nothing() {
    let start = position("w K0,0|R0,3|P5,2|B4,1|r0,9|k20,21");
    for (mv, cause) in [
        ("1,1>2,2", "there is no piece on 1,1"),
        ("0,9>0,8", "the piece on 0,9 belongs to the side that is not to move"),
        ("5,2>5,4", "a pawn cannot make this move"),
        ("5,2>6,3", "a pawn cannot make this move"),
        ("0,3>0,3", "a rook cannot make this move"),
        ("0,3>0,10", "the piece on 0,9 is in the way"),
        ("4,1>5,2", "the piece on 5,2 is in the way"),
        ("0,3>1,3", "the king would be in check"),
    ] {
        let mut after = start.clone();
        assert_eq!(after.play(mv.parse().unwrap()).unwrap_err().to_string(), cause);
        assert_eq!(after, start);
    }
}

#[test]
fn finished_games_have_no_moves() {
    for (icn, winner) in [
        ("b k0,0|R-1,5|R0,6|R1,7", Some(Color::White)),
        ("b k0,0|R-1,5|R0,6|R1,7|K20,20|r20,30", Some(Color::Black)),
        ("b k0,0|K1,1", Some(Color::Black)),
        ("b k0,0|R-1,5|R1,6|R5,1|R6,-1", None),
    ] {
        assert_eq!(position(icn).winner(), winner, "{icn}");
        assert_eq!(position(icn).legal_moves().next(), None, "{icn}");
    }
}

#[test]
fn the_only_block_is_found_far_away() {
    let check = position("b k0,0|R-1,5|R1,5|R0,2000000000000|b-1000000000000,7");
    let moves: Vec<_> = check.legal_moves().map(|mv| mv.to_string()).collect();
    assert_eq!(moves, ["-1000000000000,7>0,1000000000007"]);
}
