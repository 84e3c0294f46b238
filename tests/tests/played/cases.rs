//! Positions with known answers.

use matein_core::{Color, Reason, Verdict};
use matein_tests::cases::rows;
use matein_tests::plane::{check_play, memory, position, solve};

#[test]
fn each_rule_decides_as_known() {
    let mut memory = memory(1024);
    for [icn, attacker, moves, verdict, first, note] in rows(include_str!("../../cases/played.tsv"))
    {
        let attacker = if attacker == "white" { Color::White } else { Color::Black };
        let solution = solve(&position(icn), attacker, moves.parse().unwrap(), &mut memory);
        assert_eq!(solution.verdict().to_string(), verdict, "{note}");
        if first != "-" {
            assert_eq!(solution.pv()[0].to_string(), first, "{note}");
        }
        if !position(icn).is_drawn() {
            check_play(&position(icn), &solution, &mut memory);
        }
    }
}

#[test]
fn rules_out_of_reach_cost_nothing() {
    let mut memory = memory(1024);
    let mut nodes = |rules: &str| {
        let icn = format!("w {rules} K20,4|Q2,2|R5,3|k6,4|P30,-30");
        solve(&position(&icn), Color::White, 3, &mut memory).nodes()
    };
    assert_eq!(nodes("60/100 1 (8|1)"), nodes(""));
}

#[test]
fn nobody_mates_in_two_from_the_classical_start() {
    let (start, mut memory) = (position("[Variant \"Classical\"]"), memory(4096));
    for attacker in [Color::White, Color::Black] {
        let verdict = solve(&start, attacker, 2, &mut memory).verdict();
        assert_eq!(verdict, Verdict::None { attacker, moves: 2 });
    }
}

#[test]
fn a_history_that_is_too_long_to_keep_gives_no_verdict() {
    let (attacker, mut memory) = (Color::White, memory(64));
    let mut verdict = |plies: i64, last: &str| {
        let steps =
            (0..plies / 2).map(|n| format!("{},9>{},9|0,{}>0,{}", n + 7, n + 8, -n, -n - 1));
        let moves = steps.collect::<Vec<_>>().join("|");
        let icn = format!("w k0,0|R-1,5|R1,5|R7,9|P50,50 {moves}{last}");
        solve(&position(&icn), attacker, 1, &mut memory).verdict()
    };
    let (win, reason) = (Verdict::Win { attacker, moves: 1 }, Reason::Capacity);
    assert_eq!(verdict(400, ""), win);
    assert_eq!(verdict(402, ""), Verdict::Unknown { attacker, refuted: Some(0), reason });
    assert_eq!(verdict(402, "|50,50>50,51"), win);
}
