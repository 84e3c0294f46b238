//! ICN as infinitechess.org writes it.

use matein_core::plane::{IcnWarning, Move, Position, icn_warnings};
use matein_tests::plane::position;

const CLASSICAL: &str = "w 0/100 1 (8|1) \
    P1,2+|P2,2+|P3,2+|P4,2+|P5,2+|P6,2+|P7,2+|P8,2+|R1,1+|N2,1|B3,1|Q4,1|K5,1+|B6,1|N7,1|R8,1+|\
    p1,7+|p2,7+|p3,7+|p4,7+|p5,7+|p6,7+|p7,7+|p8,7+|r1,8+|n2,8|b3,8|q4,8|k5,8+|b6,8|n7,8|r8,8+";

#[test]
fn every_field_is_read_and_written() {
    for (icn, written) in [
        ("[Event \"A [long] game\"]\n[Round \"-\"]\n\nb:w 7 K0,0|k5,5", "b K0,0|k5,5"),
        ("w checkmate Squares:1,2|3,4 Rays:1,2>0,1|3,4>-1,0 K0,0", "w K0,0"),
        ("(checkmate|checkmate) K0,0", "w K0,0"),
        (
            "b 1,3 4/50 9 (8,17|-1) _,9,-3,_ P1,4|r2,2+",
            "b 1,3 4/50 9 (8,17|-1) _,9,-3,_ P1,4|r2,2+",
        ),
        ("(8;Q,N|1) P1,4", "w 1 (8;q,n|1;q,r,b,n) P1,4"),
        ("(8|1;n,q) P1,4", "w 1 (8;q,n|1;q,n) P1,4"),
        ("(8|;r) P1,4", "w 1 (8;r|) P1,4"),
        ("w 1 K0,0+|R30,0+|k5,50 0,0>2,0", "b K2,0|R1,0|k5,50"),
        ("(|1) P1,4", "w 1 (|1) P1,4"),
        ("w (4|1) P1,2+|p2,4 1,2>1,4=N|2,4>1,3", "w 2 (4|1) p1,3"),
        ("[Variant \"Classical\"] w 0/100 1 (8|1)", CLASSICAL),
        ("[Variant \"Classical\"]", CLASSICAL),
        ("[Variant \"Chess\"] w K1,2|k7,5", "w 1 1,7,2,5 K1,2|k7,5"),
        ("[Variant \"Something else\"] w K1,2|k7,5", "w K1,2|k7,5"),
    ] {
        assert_eq!(position(icn).to_string(), written, "{icn}");
        assert_eq!(position(written).to_string(), written);
    }
    assert_eq!(position("[Variant \"Chess\"]").border().to_string(), "1,8,1,8");
    for (variant, pieces) in [("Classical+", 52), ("Classical_Plus", 52), ("Core", 68)] {
        assert_eq!(position(&format!("[Variant \"{variant}\"]")).pieces().len(), pieces);
    }
}

#[test]
fn only_fields_of_the_site_leave_the_rules_of_the_paper() {
    for icn in ["K0,0", "b 12 K0,0", "[Event \"x\"] w checkmate Squares:1,1 K0,0"] {
        assert!(position(icn).has_paper_rules(), "{icn}");
    }
    for icn in ["0/9 K0,0", "(8|1) K0,0", "_,_,0,_ K0,0", "K0,0+", "0,1 p0,0", "K0,0 0,0>1,1"] {
        assert!(!position(icn).has_paper_rules(), "{icn}");
    }
}

#[test]
fn moves_come_in_every_style() {
    let game = |moves: &str| position(&format!("w 0/100 1 (8|1) K5,1|P1,7|r2,8|k7,9 {moves}"));
    let expected = game("1,7>2,8=Q|7,9>7,10|2,8>7,8");
    assert_eq!(expected.to_string(), "b 2/100 2 (8|1) K5,1|Q7,8|k7,10");
    for moves in [
        "P1,7x2,8=Q|k7,9>7,10|Q2,8>7,8+",
        "1. 1,7>2,8=Q | 7,9>7,10 2. 2,8>7,8",
        "\n\n1. P1,7 x 2,8 =Q !! {[%clk 0:09:56.7] 3. | moves} | k7,9 > 7,10 ?\n2. Q2,8 > 7,8 + {Ok}\n",
        "1. P1,7x2,8=Q{a}|k7,9>7,10{b} 2. Q2,8>7,8+!?{c}",
    ] {
        assert_eq!(game(moves), expected, "{moves}");
    }
    assert_eq!("p1,2x2,1=n+".parse::<Move>().unwrap().to_string(), "1,2>2,1=n");
    let unlisted = position("[Variant \"Classical\"] w 0/100 1 (8|1) P4,2>4,4");
    assert!(unlisted.to_string().starts_with("b 4,3 0/100 1 (8|1) P1,2+|P2,2+|P3,2+|P4,4|"));
}

#[test]
fn a_ply_is_picked_from_either_end() {
    let game = "w K0,0|k5,5 0,0>1,1|5,5>6,6|1,1>9,9";
    let at = |ply| Position::at_ply(game, ply).map_or_else(|e| e.to_string(), |p| p.to_string());
    assert_eq!([at(0), at(-3)], ["w K0,0|k5,5"; 2]);
    assert_eq!([at(2), at(-1)], ["w K1,1|k6,6"; 2]);
    assert_eq!([at(4), at(-4), at(i32::MIN)], ["the game ends at ply 3"; 3]);
    assert_eq!(at(3), "ply 3 is illegal: a king cannot make this move (column 29)");
}

#[test]
fn the_rest_is_refused_by_name() {
    let missing = "the pieces are missing, and this is no variant of infinitechess.org";
    let condition =
        |name| format!("the win condition {name} is not supported: only checkmate is decided");
    for (icn, cause, column) in [
        ("w K0,0|3k1,1", "a piece of another player is not supported", 8),
        ("w royalcapture K0,0", &condition("royalcapture"), 3),
        ("w (checkmate|checkmate,koth) k0,0", &condition("koth"), 3),
        ("w stalemate K0,0", "expected a win condition, such as checkmate", 3),
        ("w:w:b K0,0", "a turn order other than w:b and b:w is not supported", 1),
        ("w {\"slideLimit\": 7} R0,0", "a block of extra rules is not supported", 3),
        ("w (8;q,ob|1) P0,0", "promotion to a neutral piece is not supported", 8),
        (
            "w (8;k|1) P0,0",
            "promotion to a king is not supported: only the mate of a single king is decided",
            6,
        ),
        ("w (8|1|4) K0,0", "a third player is not supported", 7),
        ("w (1,2,3,4,5,6,7,8,9|) P0,0", "a ninth promotion rank is not supported", 20),
        ("w (8) K0,0", "expected `|` between White's and Black's promotion ranks", 5),
        ("w _,9223372036854775808,_,_ R0,0", "a border beyond 2^63 - 1 is not supported", 5),
        ("w 8,1,1,8 K0,0", "expected a border in the form left,right,bottom,top", 3),
        ("w 1,8,1 K0,0", "expected a border in the form left,right,bottom,top", 8),
        ("w 1,8,1,8 K0,0", "0,0 is outside the border", 11),
        ("w 101/100 K0,0", "expected a move rule within a limit above 0, as in 0/100", 3),
        ("w 3,6 K0,0", "no pawn has just passed over 3,6", 3),
        ("w 3,6 p3,5|K3,6", "no pawn has just passed over 3,6", 12),
        ("w 1 0/100 K0,0", "the move rule is out of order", 5),
        ("w b K0,0", "the turn is out of order", 3),
        ("[Event x] K0,0", "expected a tag in the form [Key \"value\"]", 8),
        ("[Variant \"Moon\"] w 4,2>4,4", missing, 1),
        ("w 1 4,2>4,4", "expected the pieces, or a tag such as [Variant \"Classical\"]", 5),
        (
            "[Variant \"5D Chess\"] K0,0",
            "a board that imitates four dimensions is not supported: its pieces jump between boards; \
             give squares more coordinates instead",
            1,
        ),
        ("K0,0 0,0>1,1 {", "expected `}` after the comment", 15),
        ("K0,0 0,0>1,1|", "expected a move after `|`", 14),
    ] {
        let error = icn.parse::<Position>().expect_err(icn);
        assert_eq!(error.to_string(), format!("{cause} (column {column})"), "{icn}");
    }
}

#[test]
fn illegal_moves_name_the_rule() {
    let start = position("w (8;q|1) _,_,-1,_ K0,0+|R9,0+|R-2,0+|P5,7|P7,2+|r1,20|n7,3");
    for (mv, cause) in [
        ("9,0>9,-2", "9,-2 is outside the border"),
        ("0,0>-2,0", "there is no piece to castle with"),
        ("0,0>2,0", "the king would be in check"),
        ("7,2>7,4", "the piece on 7,3 is in the way"),
        ("5,7>5,8", "the pawn must promote, as in =Q"),
        ("5,7>5,8=N", "this move cannot promote to a knight"),
        ("9,0>9,8=Q", "this move cannot promote to a queen"),
    ] {
        assert_eq!(start.clone().play(mv.parse().unwrap()).unwrap_err().to_string(), cause);
    }
}

#[test]
fn a_rule_that_cannot_matter_refuses_nothing() {
    for (harmless, read, harmful) in [
        ("(8;q,hu|1;q,hu) K0,0|k5,5", "w K0,0|k5,5", "(8;q,hu|1;q,hu) K0,0|k5,5|p0,3"),
        ("(8;hu|1;q) P0,8|p5,5", "w 1 (|1;q) P0,8|p5,5", "(8;hu|1;q) P0,7|p5,5"),
        ("(8|1;k,p) K0,0", "w K0,0", "(8|1;k,p) P0,0"),
        ("(8;hu|) _,_,_,7 P0,0", "w 1 _,_,_,7 P0,0", "(8;hu|) _,_,_,8 P0,0"),
        ("(8;q,hu|) P0,7|k5,5 0,7>0,8=Q", "b Q0,8|k5,5", "(8;q,hu|) P0,7|k5,5 0,7>0,8=HU"),
        ("(1,2,3,4,5,6,7,8,9|) P0,7", "w 1 (8,9|) P0,7", "(1,2,3,4,5,6,7,8,9|) P0,0"),
        ("_,9223372036854775808,_,_ N0,0", "w N0,0", "9223372036854775808,_,_,_ N0,0"),
        ("{\"slideLimit\": 7} N0,0|P1,1", "w N0,0|P1,1", "(8|1) {\"slideLimit\": 7} P1,1"),
        ("{} R0,0", "w R0,0", "{\"slideLimit\": 7, \"other\": 1} N0,0"),
        ("checkmate,royalcapture K0,0|k5,5", "w K0,0|k5,5", "royalcapture K0,0|k5,5"),
        ("(checkmate|royalcapture) k5,5", "w k5,5", "(checkmate|royalcapture) K5,5"),
        ("(checkmate,koth|checkmate) k5,5", "w k5,5", "(checkmate,koth|checkmate) K5,5"),
        (
            "checkmate,allpiecescaptured K0,0|k5,5",
            "w K0,0|k5,5",
            "checkmate,allpiecescaptured K0,0",
        ),
    ] {
        assert_eq!(position(harmless).to_string(), read, "{harmless}");
        assert!(harmful.parse::<Position>().is_err(), "{harmful}");
    }
    let game = "(8;q,hu|) P0,7|k5,5 0,7>0,8=Q";
    assert!(Position::at_ply(game, 0).is_err() && Position::at_ply(game, 1).is_ok());
    assert!("(8;xy|1) K0,0".parse::<Position>().is_err());
}

#[test]
fn a_list_of_promotions_that_the_site_has_read_in_two_ways_gets_a_warning() {
    let warnings =
        |field| icn_warnings(&format!("[Event \"x\"] w {field} K0,0")).collect::<Vec<_>>();
    for field in ["(8|1;n)", "(8,9|1;q,r,b,n,am)"] {
        assert_eq!(warnings(field), [IcnWarning::SharedPromotions], "{field}");
    }
    for field in ["", "(8|1)", "(8;n|1)", "(8;n|1;n)", "(8|1;n,b,r,q)", "(|1;n)", "(8|;n)"] {
        assert_eq!(warnings(field), [], "{field}");
    }
}
