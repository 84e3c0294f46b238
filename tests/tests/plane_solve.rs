//! The decision on the infinite board: known answers, strategies and limits.

use matein_core::Color::{Black, White};
use matein_core::plane::{self, MAX_COORDINATE, Monitor, Move};
use matein_core::{Goal, Query, Reason, Verdict};
use matein_tests::cases;
use matein_tests::plane::{FIGURE_1, check_play, memory, position, solve};

const OMEGA: &str = "b k0,0|r1,0|Q-1,3|R-1,-1|p1,2|p1,-1";

fn known_cases(kib: usize, deepest: u32) {
    let mut memory = memory(kib);
    for [icn, side, moves, answer, ..] in cases::rows::<6>(include_str!("../cases/plane.tsv")) {
        let (attacker, moves) = (if side == "w" { White } else { Black }, moves.parse().unwrap());
        if moves <= deepest {
            let solution = solve(&position(icn), attacker, moves, &mut memory);
            let expected = match answer.parse() {
                Ok(moves) => Verdict::Win { attacker, moves },
                Err(_) => Verdict::None { attacker, moves },
            };
            assert_eq!(solution.verdict(), expected, "{icn}");
            check_play(&position(icn), &solution, &mut memory);
        }
    }
}

#[test]
fn every_known_case_is_decided_with_best_play() {
    known_cases(16 << 10, u32::MAX);
}

#[test]
fn the_memory_of_a_microcontroller_decides_the_same() {
    known_cases(32, 3);
}

#[test]
fn a_rook_delays_mate_as_long_as_it_likes() {
    let mut memory = memory(16 << 10);
    for moves in 1..=5 {
        let solution = solve(&position(OMEGA), White, moves, &mut memory);
        assert_eq!(solution.verdict(), Verdict::None { attacker: White, moves });
        assert_eq!(solution.line(), [format!("1,0>{},0", moves + 1).parse().unwrap()]);
    }
}

#[test]
fn root_moves_restrict_the_first_move() {
    let mut memory = memory(1024);
    let mut verdict = |icn: &str, moves: u32, root_moves: &[&str]| {
        let root_moves: Vec<Move> = root_moves.iter().map(|mv| mv.parse().unwrap()).collect();
        let query = Query::least(White, moves);
        let solution = plane::solve(&position(icn), query, &root_moves, &mut memory, &mut |_| None);
        let first = solution.line().first().map_or(String::new(), |mv| format!(" {mv}"));
        format!("{}{first}", solution.verdict())
    };
    assert_eq!(verdict(OMEGA, 3, &["1,0>2,0", "1,0>3,0"]), "win white 3 1,0>3,0");
    assert_eq!(verdict(OMEGA, 3, &["1,0>2,0", "1,0>900,0"]), "none white 3 1,0>900,0");
    assert_eq!(verdict(OMEGA, 3, &["7,7>8,8"]), "none white 3 1,0>4,0");
    let battery = "w k0,0|R-1,5|R1,6|B0,8|R0,20";
    assert_eq!(verdict(battery, 1, &["0,20>0,21", "0,8>50,58"]), "win white 1 0,8>50,58");
    assert_eq!(verdict(battery, 1, &["0,20>0,21"]), "none white 1");
}

#[test]
fn any_node_limit_is_kept_and_claims_nothing_false() {
    let (start, mut memory) = (position("b k0,0|K-2,0|R-1,-1|R1,6"), memory(1024));
    let full = solve(&start, White, 3, &mut memory);
    for limit in (0..full.nodes()).step_by(7) {
        let mut monitor = |nodes| (nodes >= limit).then_some(Reason::Nodes);
        let solution = plane::solve(&start, Query::least(White, 3), &[], &mut memory, &mut monitor);
        assert_eq!(solution.nodes(), limit);
        let Verdict::Unknown { refuted: Some(0..=2), reason: Reason::Nodes, .. } =
            solution.verdict()
        else {
            panic!("{} after {limit} nodes", solution.verdict());
        };
        check_play(&start, &solution, &mut memory);
    }
}

#[test]
fn each_refuted_depth_is_reported() {
    struct Depths(Vec<u32>);
    impl Monitor for Depths {
        fn poll(&mut self, _: u64) -> Option<Reason> {
            (self.0.len() > 3).then_some(Reason::Stop)
        }

        fn refuted(&mut self, moves: u32, _: u64) {
            self.0.push(moves);
        }
    }
    let (query, mut depths) = (Query::any(White, u32::MAX), Depths(Vec::new()));
    let solution = plane::solve(&position(FIGURE_1), query, &[], &mut memory(1024), &mut depths);
    assert_eq!(solution.verdict().to_string(), "unknown white 3 stop");
    assert_eq!(depths.0, [0, 1, 2, 3]);
}

#[test]
fn too_little_memory_or_room_is_capacity() {
    let verdict = |icn: &str, moves, kib| {
        solve(&position(icn), White, moves, &mut memory(kib)).verdict().to_string()
    };
    assert_eq!(verdict(FIGURE_1, 5, 0), "unknown white 0 capacity");
    assert_eq!(verdict(FIGURE_1, 5, 16), "unknown white 2 capacity");
    let pawns = (1..=8).fold("w k0,0|P50,0".to_owned(), |icn, x| format!("{icn}|p{x},-50"));
    assert_eq!(verdict(&pawns, 32, 256), "none white 32");
    assert_eq!(verdict(&pawns, 33, 256), "unknown white 32 capacity");
    assert_eq!(verdict(&pawns.replace("P50", "P500"), 251, 4096), "unknown white 250 capacity");
    let edge = format!("w k0,0|R{MAX_COORDINATE},5|R3,7|R4,9");
    assert_eq!(verdict(&edge, 2, 1024), "unknown white 1 capacity");
}

#[test]
fn the_limit_of_coordinates_is_no_edge() {
    let (edge, near, inner) = (MAX_COORDINATE, MAX_COORDINATE - 1, MAX_COORDINATE - 5);
    let verdict = |icn: &str, goal, moves| {
        let query = Query::least(White, moves).with_goal(goal);
        plane::solve(&position(icn), query, &[], &mut memory(64), &mut |_| None)
            .verdict()
            .to_string()
    };
    let check = format!("b k{edge},0|R{near},5|R{edge},9");
    assert_eq!(position(&check).winner(), None);
    assert_eq!(verdict(&check, Goal::Mate, 0), "none white 0");
    assert_eq!(verdict(&check, Goal::Mate, 1), "unknown white 0 capacity");
    assert_eq!(
        verdict(&format!("{check}|R{inner},0|Q{inner},1|Q{inner},-1"), Goal::Mate, 1),
        "win white 0"
    );
    assert_eq!(
        verdict(&check.replace("b ", &format!("b _,{edge},_,_ ")), Goal::Mate, 1),
        "win white 0"
    );
    let pawn = format!("b k0,0|R-1,5|R1,6|R5,1|R6,-1|p9,-{edge}");
    assert_eq!(verdict(&pawn, Goal::Stalemate, 0), "unknown white - capacity");
    assert_eq!(verdict(&pawn, Goal::Mate, 2), "unknown white 0 capacity");

    // Any move of the knight discovers mate.
    let battery = position(&format!("w k0,0|R-1,5|R1,6|N0,{near}|R0,{edge}"));
    let query = Query::least(White, 1);
    let keys = plane::keys(&battery, query, &mut memory(64), &mut |_| None, &mut |_| ());
    assert_eq!(keys, Err(Reason::Capacity));
}

#[test]
fn the_deepest_search_fits_in_a_small_stack() {
    for (icn, kib, moves, stack) in
        [("b k0,0|B50,1", 256, 32, 256), ("b k0,0|P500,1", 4096, 250, 640)]
    {
        // The material bound would answer at once about mate.
        let query = Query::least(White, u32::MAX).with_goal(Goal::Stalemate);
        let deepest =
            move || plane::solve(&position(icn), query, &[], &mut memory(kib), &mut |_| None);
        let thread = std::thread::Builder::new().stack_size(stack << 10).spawn(deepest).unwrap();
        let verdict = thread.join().unwrap().verdict();
        assert_eq!(verdict.to_string(), format!("unknown white {moves} capacity"));
    }
}

#[test]
fn a_mate_in_two_hundred_is_played_out() {
    // The king is walled in, and each side has one pawn that can move.
    let walls = "vo-1,1|vo0,1|vo1,1|vo-1,0|vo1,0|vo-1,-1|vo0,-1|P2,-2|vo2,-1";
    let start = position(&format!("w k0,0|P1,-201|p9,0|{walls}"));
    let solution = solve(&start, White, 250, &mut memory(4096));
    assert_eq!((solution.verdict().mate(), solution.line().len()), (Some(200), 399));
}

#[test]
fn games_that_cannot_go_on_are_decided_for_any_depth() {
    for icn in ["w Q0,0|R5,5", "b k0,0|R-1,5|R1,6|R5,1|R6,-1", "w k0,0", "b k0,0|K1,1"] {
        let verdict = solve(&position(icn), White, u32::MAX, &mut []).verdict();
        assert_eq!(verdict, Verdict::None { attacker: White, moves: u32::MAX }, "{icn}");
    }
}
