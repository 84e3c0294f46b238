//! Positions with known answers.

use matein_core::{Color, Goal, Query, Reason, Verdict, plane};
use matein_tests::cases::rows;
use matein_tests::plane::{check_play, memory, position, solve};

#[test]
fn each_rule_decides_as_known() {
    let mut memory = memory(1024);
    for [icn, attacker, moves, verdict, first, note] in
        rows(include_str!("../../cases/site_rules.tsv"))
    {
        let attacker = if attacker == "white" { Color::White } else { Color::Black };
        let solution = solve(&position(icn), attacker, moves.parse().unwrap(), &mut memory);
        assert_eq!(solution.verdict().to_string(), verdict, "{note}");
        if first != "-" {
            assert_eq!(solution.line()[0].to_string(), first, "{note}");
        }
        if !position(icn).is_drawn() {
            check_play(&position(icn), &solution, &mut memory);
        }
    }
}

#[test]
fn the_border_of_games_against_the_engine_leaves_the_known_cases_as_they_are() {
    let (far, mut memory) = (i64::MAX - 2000, memory(1024));
    let border = format!(" {},{},{0},{1} ", 1 - far, 8 + far);
    for [icn, side, moves, ..] in rows::<6>(include_str!("../../cases/plane.tsv")) {
        let attacker = if side == "w" { Color::White } else { Color::Black };
        let (game, moves) = (position(&icn.replace(' ', &border)), moves.parse().unwrap());
        let [open, closed] =
            [&position(icn), &game].map(|start| solve(start, attacker, 3.min(moves), &mut memory));
        assert_eq!(closed.verdict(), open.verdict(), "{icn}");
        check_play(&game, &closed, &mut memory);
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

#[test]
fn the_bounds_of_the_open_plane_hold_until_the_king_can_reach_the_border() {
    let mut memory = memory(1024);
    let mut solved = |icn: &str, moves| solve(&position(icn), Color::White, moves, &mut memory);
    // Two rooks mate only at an edge.
    let far = solved("w 0/100 _,_,-1000000000000000,_ k0,0|R50,1|R-60,70", 30);
    assert_eq!((far.verdict().to_string(), far.nodes()), ("none white 30".into(), 0));
    // The king has to step onto the edge.
    let near = solved("b _,_,-1,_ k0,0|R50,1|R-60,0", 1);
    assert_eq!(near.verdict().to_string(), "win white 1");
}

#[test]
fn other_goals_meet_the_draws_of_the_site() {
    let verdict = |icn: &str, goal| {
        let query = Query::least(Color::White, 1).with_goal(goal);
        plane::solve(&position(icn), query, &[], &mut memory(64), &mut |_| None)
            .verdict()
            .to_string()
    };
    assert_eq!(verdict("b 100/100 k0,0|R-1,5|R1,6|R5,1|R6,-1", Goal::Stalemate), "win white 0");
    assert_eq!(verdict("w 100/100 k0,0|R-1,5|R1,6|R5,1|R6,-2", Goal::Stalemate), "none white 1");
    let draw = Goal::Draw { repetition: 4 };
    assert_eq!(verdict("w 100/100 k0,0|R-1,5|R1,6", draw), "unknown white - capacity");
}

#[test]
fn repetition_saves_a_defender_without_a_king() {
    let verdict = |icn: &str, attacker| {
        let query = Query::least(attacker, 2).with_goal(Goal::Stalemate);
        plane::solve(&position(icn), query, &[], &mut memory(64), &mut |_| None).verdict()
    };
    let moves = "2,4>1,4|2,2>1,1|1,4>2,4|1,1>2,2|2,4>1,4|2,2>1,1|1,4>2,4";
    for (start, attacker) in
        [("w 1,2,1,4 R2,4|b2,2", Color::White), ("b 1,2,1,4 r2,4|B2,2", Color::Black)]
    {
        let none = Verdict::None { attacker, moves: 2 };
        assert_eq!(verdict(&format!("{start} {moves}"), attacker), none);
        let first_three_plies = &moves[..23];
        assert!(verdict(&format!("{start} {first_three_plies}"), attacker).mate().is_some());
    }
}

#[test]
fn the_goal_draw_is_barred_only_by_a_rule_that_can_matter() {
    let query = Query::least(Color::White, 1).with_goal(Goal::Draw { repetition: 4 });
    let answers = |rules: &str, rest: &str| {
        let (start, memory) =
            (position(&format!("w {rules} K20,4|Q2,2|R5,3|k6,4{rest}")), &mut memory(512));
        let verdict = plane::solve(&start, query, &[], memory, &mut |_| None).verdict();
        let mut keys = 0;
        let listed = plane::keys(&start, query, memory, &mut |_| None, &mut |_| keys += 1);
        (verdict.to_string(), listed.map(|()| keys > 0))
    };
    for (rules, rest) in
        [("", " 20,4>21,4|6,4>7,4|21,4>22,4|7,4>6,4"), ("0/100 1 (8|1)", "|P40,-9")]
    {
        assert_eq!(answers(rules, rest), ("win white 1".into(), Ok(true)), "{rules}{rest}");
    }
    let twice = " 20,4>21,4|6,4>7,4|21,4>20,4|7,4>6,4";
    for (rules, rest) in [("", twice), ("97/100", ""), ("(8|1)", "|P40,6"), ("_,_,0,_", "")] {
        let barred = ("unknown white - capacity".into(), Err(Reason::Capacity));
        assert_eq!(answers(rules, rest), barred, "{rules}{rest}");
    }
}
