//! The infinite board at depth: the finder, the material bound and the abstraction.

use std::thread;

use matein_core::Color::White;
use matein_core::plane::{self, Position, Solution, Team};
use matein_core::{Goal, Query, Reason};
use matein_tests::plane::{FIGURE_1, check_play, memory, position, solve};

fn end_of(start: &Position, solution: &Solution) -> Position {
    let mut end = start.clone();
    solution.line().iter().for_each(|&mv| end.play(mv).unwrap());
    end
}

#[test]
fn figure_1_has_a_mate_in_13_that_is_found_early() {
    let start = position(FIGURE_1);
    let solution =
        plane::solve(&start, Query::any(White, 13), &[], &mut memory(64 << 10), &mut |_| None);
    assert_eq!(solution.verdict().to_string(), "win-within white 13");
    assert_eq!((solution.line().len(), end_of(&start, &solution).winner()), (25, Some(White)));
    assert!(solution.nodes() <= 300_000, "{} nodes", solution.nodes());
}

#[test]
fn figure_1_has_no_mate_in_12() {
    let start = position(FIGURE_1);
    let solution = solve(&start, White, 13, &mut memory(256 << 10));
    assert_eq!(solution.verdict().to_string(), "win white 13");
    assert_eq!((solution.line().len(), end_of(&start, &solution).winner()), (25, Some(White)));
    assert!(solution.nodes() <= 20_000_000, "{} nodes", solution.nodes());
}

#[test]
fn figure_1_has_a_stalemate_in_12() {
    let (start, query) = (position(FIGURE_1), Query::any(White, 12).with_goal(Goal::Stalemate));
    let solution = plane::solve(&start, query, &[], &mut memory(64 << 10), &mut |_| None);
    let end = end_of(&start, &solution);
    assert_eq!(solution.verdict().mate(), Some(12));
    assert_eq!((end.winner(), end.notable_moves().next()), (None, None));
}

#[test]
fn lines_of_the_finder_are_best_play() {
    let mut memory = memory(16 << 10);
    for (icn, moves) in [
        ("w K13,4|Q2,2|R5,3|k6,4", 6),
        ("b K14,4|Q5,5|R5,3|k6,4", 6),
        ("w Q-10,-7|Q-12,-4|k0,0", 4),
    ] {
        let solution = solve(&position(icn), White, 9, &mut memory);
        assert_eq!(solution.verdict().to_string(), format!("win white {moves}"));
        check_play(&position(icn), &solution, &mut memory);
    }
}

#[test]
fn a_find_outlasts_a_limit() {
    let (start, mut memory) = (position("w K14,4|Q2,2|R5,3|k6,4"), memory(16 << 10));
    let (full, mut finds) = (solve(&start, White, 7, &mut memory), 0);
    for limit in (0..full.nodes()).rev().step_by(499).take(30) {
        let mut monitor = |nodes| (nodes >= limit).then_some(Reason::Nodes);
        let solution = plane::solve(&start, Query::least(White, 7), &[], &mut memory, &mut monitor);
        assert_eq!(solution.nodes(), limit);
        if solution.verdict().mate().is_some() {
            assert_eq!(solution.verdict().to_string(), "win-within white 7");
            assert_eq!(
                (solution.line().len(), end_of(&start, &solution).winner()),
                (13, Some(White))
            );
            finds += 1;
        }
    }
    assert!(finds > 0);
}

#[test]
fn material_that_never_mates_is_answered_at_once() {
    for icn in
        ["w R1,7|R2,1|k8,8", "b Q1,7|R2,1|k8,8", "w K6,6|Q7,1|k8,8", "w K0,0|B3,3|N4,4|k9,8|r5,20"]
    {
        let solution = solve(&position(icn), White, u32::MAX, &mut []);
        assert_eq!(solution.verdict().to_string(), format!("none white {}", u32::MAX), "{icn}");
        assert_eq!(solution.nodes(), 0);
    }
}

#[test]
fn every_worker_of_a_team_gives_the_verdict_of_one_thread() {
    let mut memory = memory(16 << 10);
    let questions = [
        ("w K14,4|Q2,2|R5,3|k6,4", 6),
        ("w K14,4|Q2,2|R5,3|k6,4", 7),
        ("b K14,4|Q5,5|R5,3|k6,4", 6),
        ("w k0,0|K-3,1|R-5,1|R2,-1|R5,-4|n3,-6", 3),
        ("w k0,0|R2,-1|B4,-2|R1,-1|N0,1", 4),
    ];
    for (icn, moves) in questions {
        let (start, query) = (position(icn), Query::least(White, moves));
        let alone = solve(&start, White, moves, &mut memory).verdict();
        let (ref team, rest) = Team::new(&start, query, &[], &mut memory);
        thread::scope(|scope| {
            for (worker, own) in rest.chunks_exact_mut(rest.len() / 3).enumerate() {
                scope.spawn(move || {
                    assert_eq!(team.work(worker, own, &mut |_| None).verdict(), alone, "{icn}")
                });
            }
        });
    }
}

#[test]
fn a_defender_with_men_is_cheap_to_prove_if_it_can_check_or_run() {
    let mut memory = memory(16 << 10);
    for (icn, moves, most) in [
        ("b k0,0|K12,-7|R-5,-5|B2,5|Q-6,2|B-2,3|q-2882886,1441430|q-2,0|r-3,-6", 4, 20_000),
        ("w K20,4|Q2,2|R5,3|k6,4|r40,50", 7, 2_000),
        ("w K20,4|Q2,2|R5,3|k6,4|n40,50", 9, 50_000),
    ] {
        let solution = solve(&position(icn), White, moves, &mut memory);
        assert_eq!(solution.verdict().to_string(), format!("none white {moves}"));
        assert!(solution.nodes() <= most, "{} nodes for {icn}", solution.nodes());
    }
}

#[test]
fn a_worker_skips_what_another_has_refuted() {
    let (start, mut memory) = (position("w K12,4|Q2,2|R5,3|k6,4|r40,50|b41,50"), memory(4096));
    let (team, rest) = Team::new(&start, Query::least(White, 3), &[], &mut memory);
    let [first, second] = [0, 1].map(|worker| team.work(worker, rest, &mut |_| None));
    assert_eq!(
        [first.verdict(), second.verdict()].map(|verdict| verdict.to_string()),
        ["none white 3"; 2]
    );
    assert!(first.nodes() > 200 && second.nodes() == 0, "{} and {}", first.nodes(), second.nodes());
}
