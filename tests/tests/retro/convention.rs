//! The rights that the conventions of composition give a diagram.

use matein_core::board::retro::Tests;

use crate::{read, with_search};

/// The castling and en passant fields of each case, where the FEN has the most that could hold.
fn cases(fen: &str, castling: bool) -> Vec<String> {
    let diagram = read(fen).with_unknown_en_passant();
    let cases = with_search(256, Tests::Legality, |search| {
        search.cases(&diagram, castling, 8, &mut |_| None).unwrap()
    });
    cases.map(|case| case.to_string().split(' ').collect::<Vec<_>>()[2..4].join(" ")).collect()
}

#[test]
fn castling_is_allowed_unless_it_is_provably_lost() {
    assert_eq!(cases("r3k3/p1p5/Q3K3/8/8/8/8/8 w q -", true), ["- -"]);
    assert_eq!(cases("r3k3/p7/Q1p1K3/8/8/8/8/8 w q -", true), ["q -"]);
    assert_eq!(cases("r3k3/p1p5/Q3K3/8/8/8/8/8 w q -", false), [""; 0]);
}

#[test]
fn en_passant_is_allowed_only_if_it_is_proven() {
    assert_eq!(cases("7R/7p/5P1k/4PKpP/8/8/8/8 w - -", true), ["- g6"]);
    assert_eq!(cases("7R/7p/5P1k/5KpP/8/8/8/8 w - -", true), ["- -"]);
}

#[test]
fn rights_that_exclude_each_other_give_a_case_each() {
    assert_eq!(cases("4k2r/8/5B1P/3R1KpP/8/8/8/8 w k -", true), ["- -", "k g6"]);
    assert_eq!(cases("4k2r/8/5B1P/3R1KpP/8/8/8/8 w k -", false), ["k g6"]);
    assert_eq!(cases("r3k2r/p1p4p/4K3/8/8/8/8/8 w kq -", true), ["q -", "k -"]);
}
