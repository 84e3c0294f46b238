//! Stalemate, draws by repetition and keys on the infinite board.

use fastrand::Rng;
use matein_core::Color::White;
use matein_core::plane::{self, Key, Move, Position, Solution, Square};
use matein_core::{Goal, Query, Slot};
use matein_tests::plane::goals::Oracle;
use matein_tests::plane::model::Game;
use matein_tests::plane::{FIGURE_1, games, memory, position, random};

const fn draw(repetition: u32) -> Goal {
    Goal::Draw { repetition }
}

fn solve(start: &Position, goal: Goal, moves: u32, memory: &mut [Slot]) -> Solution {
    plane::solve(start, Query::least(White, moves).with_goal(goal), &[], memory, &mut |_| None)
}

fn family(start: &Position, size: u32, memory: &mut [Slot]) -> Vec<Position> {
    let mut members = Vec::new();
    let found = plane::family(start, White, size, memory, &mut |_| None, &mut |member| {
        members.push(member)
    });
    assert_eq!(found, Ok(!members.is_empty()));
    members
}

fn keys(start: &Position, query: Query, memory: &mut [Slot]) -> Vec<Key> {
    let mut keys = Vec::new();
    plane::keys(start, query, memory, &mut |_| None, &mut |key| keys.push(key)).unwrap();
    keys
}

/// Compares the distance with the oracle's, and checks the line and its family.
fn compare(game: &Game, goal: Goal, moves: u32, memory: &mut [Slot]) -> Option<u32> {
    let (mut end, oracle) = (
        position(&game.to_string()),
        Oracle {
            goal,
            window: game.window(if matches!(goal, Goal::Draw { .. }) { 4 } else { 12 }),
        },
    );
    let solution = solve(&end, goal, moves, memory);
    let distance = solution.verdict().mate();
    assert_eq!(distance, oracle.distance(game, moves), "{game} for {goal:?}");
    assert!(!solution.verdict().to_string().starts_with("unknown"), "{game} for {goal:?}");
    let (mut left, mut now) = (distance?, game.clone());
    for &mv in solution.line() {
        assert!(!oracle.is_reached(&mut now), "{game} for {goal:?} at {mv}");
        left -= u32::from(end.side_to_move() == White);
        end.play(mv).unwrap();
        now = now.continuations(&oracle.window).into_iter().find(|next| next.0 == mv).unwrap().1;
    }
    assert!(left == 0 && oracle.is_reached(&mut now), "{game} for {goal:?}");
    if let (Goal::Draw { repetition }, None) = (goal, end.winner()) {
        let members = family(&end, repetition, memory);
        assert!(members[0] == end && members.len() <= repetition as usize, "{game}");
        assert!(oracle.is_family(&members.iter().map(Game::of).collect::<Vec<_>>()), "{game}");
    }
    distance
}

/// Asserts that enough of `count` games are won, and enough are not.
fn compare_many(goal: Goal, moves: u32, count: usize, mut draw: impl FnMut(&mut Rng) -> Game) {
    let (mut rng, mut memory) = (Rng::with_seed(1), memory(1024));
    let wins =
        (0..count).filter_map(|_| compare(&draw(&mut rng), goal, moves, &mut memory)).count();
    assert!((1.max(count / 40)..9 * count / 10).contains(&wins), "{wins} of {count} for {goal:?}");
}

fn tight(rng: &mut Rng) -> Game {
    let defenders = rng.usize(0..=2);
    Game::of(&random::skirmish(rng, 3, defenders, 3))
}

#[test]
fn stalemate_agrees_with_its_definition() {
    compare_many(Goal::Stalemate, 1, 400, tight);
    compare_many(Goal::Stalemate, 2, 40, tight);
}

#[test]
fn stalemate_agrees_under_the_rules_of_the_site() {
    compare_many(Goal::Stalemate, 2, 300, |rng| {
        loop {
            let mut game = games::start(rng, true);
            games::shuffle(rng, &mut game, 6);
            if !game.is_drawn() && !game.in_check(!game.now.turn) {
                return game;
            }
        }
    });
}

#[test]
fn draws_agree_with_a_fixed_point() {
    compare_many(draw(4), 0, 60, tight);
    compare_many(draw(4), 1, 6, |rng| Game::of(&random::skirmish(rng, 2, 0, 2)));
}

#[test]
fn the_smallest_family_is_that_of_the_fixed_point() {
    let memory = &mut memory(1024);
    for (icn, size) in [
        ("w k0,0|K-2,0|N-1,0|N1,0|P-1,2|P-3,1|P1,-3|P-2,-1", 5),
        ("w k0,0|K-2,0|N-2,2|N-1,3|P2,-1|P-2,-2|P0,-3|P1,-3", 5),
        ("w k0,0|K-3,2|N2,2|N-1,-1|P-1,-2|P0,-2|P3,-3|P-1,3", 5),
        ("w k0,0|K-2,0|N0,-3|N-1,0|P3,-2|P-1,3|P0,-1|P-3,-1", 6),
        ("w k0,0|K-1,2|N2,3|N0,1|P1,-3|P-2,2|P-1,-2|P1,3", 6),
        ("w k0,0|K2,1|N2,0|N2,-2|P-1,0|P-3,1|P3,3|P0,-1", 5),
    ] {
        let game = Game::of(&position(icn));
        assert_eq!(
            [size - 1, size].map(|size| compare(&game, draw(size), 0, memory)),
            [None, Some(0)]
        );
    }
}

#[test]
fn either_side_may_be_stalemated() {
    let verdict = |icn: &str, moves| {
        let solution = solve(&position(icn), Goal::Stalemate, moves, &mut memory(1024));
        solution
            .line()
            .iter()
            .fold(solution.verdict().to_string(), |text, mv| format!("{text} {mv}"))
    };
    assert_eq!(verdict("b k0,0|R-1,5|R1,6|R5,1|R6,-1", 1), "win white 0");
    assert_eq!(verdict("w K0,0|r-1,5|r1,6|r5,1|r6,-1", 1), "win white 0");
    // Checkmate is no stalemate.
    assert_eq!(verdict("w K0,0|r-1,5|r0,6|r1,7", 1), "none white 1");
    // Black's only move takes White's last piece.
    assert_eq!(verdict("b P1,0|p0,1|P0,0|p1,1", 0), "none white 0 0,1>1,0");
    assert_eq!(verdict("b P0,0|p0,2", 0), "win white 0 0,2>0,1");
}

#[test]
fn figure_1_is_a_draw_as_the_paper_says_and_sooner() {
    let (mut start, memory) = (position(FIGURE_1), &mut memory(4096));
    assert_eq!(compare(&Game::of(&start), draw(4), 1, memory), Some(1));
    assert_eq!(solve(&start, draw(3), 2, memory).verdict().to_string(), "none white 2");
    for mv in "2,2>5,5 6,4>7,4 5,3>9,3 7,4>8,4 5,5>6,6".split(' ') {
        start.play(mv.parse().unwrap()).unwrap();
    }
    assert_eq!(compare(&Game::of(&start), draw(4), 0, memory), Some(0));
}

#[test]
fn a_slider_escapes_unless_it_never_gets_to_move() {
    let memory = &mut memory(4096);
    let mut verdict = |icn: &str, size, moves| {
        solve(&position(icn), draw(size), moves, memory).verdict().to_string()
    };
    // The last white rook checks for ever, unless the black one can step in between.
    let checks = "w k0,0|R50,1|R51,-1|R-1,60|R2,61|R1,62|r1000000000000,";
    assert_eq!(verdict(&format!("{checks}70"), 4, 0), "win white 0");
    assert_eq!(verdict(&format!("{checks}40"), 4, 0), "none white 0");
    assert_eq!(verdict(&format!("{FIGURE_1}|r1000000000000,40"), 4, 1), "none white 1");
    assert_eq!(verdict("w K0,0|r5,5", 8, 1), "none white 1");
    assert_eq!(verdict(FIGURE_1, plane::MAX_REPETITION + 1, 1), "unknown white - capacity");
}

fn holds(key: &Key, mv: Move) -> bool {
    let ((x, y), first) = (key.step, key.first);
    let square = |index| Square::new(first.to.x + index * x, first.to.y + index * y);
    let index = |at: Square| {
        (at.x - first.to.x).abs().max((at.y - first.to.y).abs()) / x.abs().max(y.abs()).max(1)
    };
    (first.from, first.promotion) == (mv.from, mv.promotion)
        && square(index(mv.to)) == mv.to
        && key.last.is_none_or(|last| index(mv.to) <= index(last))
}

/// Each move in a window is among the keys once if it wins, at its distance.
fn check_keys(game: &Game, query: Query, memory: &mut [Slot]) -> Vec<Key> {
    let start = position(&game.to_string());
    let keys = keys(&start, query, memory);
    for (mv, _) in game.continuations(&game.window(6)) {
        let verdict = plane::solve(&start, query, &[mv], memory, &mut |_| None).verdict();
        let listed: Vec<_> =
            keys.iter().filter(|key| holds(key, mv)).map(|key| key.distance).collect();
        assert_eq!(listed, Vec::from_iter(verdict.mate()), "{game} at {mv}: {keys:?}");
    }
    for key in &keys {
        let mut last = key.first;
        last.to = key.last.unwrap_or(last.to);
        assert!(start.is_legal(key.first) && start.is_legal(last), "{game}: {key:?}");
    }
    keys
}

#[test]
fn keys_are_the_moves_that_win() {
    let (mut rng, memory) = (Rng::with_seed(2), &mut memory(512));
    let mut all = Vec::new();
    for round in 0..3_000 {
        let game = if round % 3 == 0 {
            games::start(&mut rng, round % 2 == 0)
        } else {
            Game::of(&random::skirmish(&mut rng, 4, 1, 4))
        };
        let query = if round % 10 == 1 {
            Query::least(White, 1).with_goal(Goal::Stalemate)
        } else {
            Query::least(White, 2)
        };
        let verdict =
            plane::solve(&position(&game.to_string()), query, &[], memory, &mut |_| None).verdict();
        if game.now.turn == White && verdict.mate() > Some(0) {
            all.extend(check_keys(&game, query, memory));
        }
    }
    let count = |test: fn(&&Key) -> bool| all.iter().filter(test).count();
    let endless = count(|key| key.last.is_none());
    let finite = count(|key| key.last.is_some_and(|last| last != key.first.to));
    assert!(endless > 50 && finite > 50, "{endless} and {finite}");
}

#[test]
fn keys_far_out_are_exact() {
    let listed = |icn: &str, moves| -> Vec<_> {
        let keys = keys(&position(icn), Query::least(White, moves), &mut memory(1024));
        keys.iter().map(|key| (key.first.to_string(), key.last)).collect()
    };
    let only = ("999999,-1000002>999999,999999".to_owned(), Some(Square::new(999_999, 999_999)));
    assert_eq!(listed("w k0,0|R-1,-1|Q999999,-1000002|Q1000004,-1000003", 1), [only]);
    let battery = listed("w -50,1000000,-50,_ k0,0|R-1,5|R1,6|B0,8|R0,20", 1);
    assert_eq!(battery[0], ("0,8>1,9".to_owned(), Some(Square::new(1_000_000, 1_000_008))));
    let battery = listed(&format!("w -{0},{0},-{0},{0} k0,0|R-1,5|R1,6|B0,8|R0,20", i64::MAX), 1);
    assert_eq!(battery[0], ("0,8>1,9".to_owned(), Some(Square::new(i64::MAX - 8, i64::MAX))));
    assert_eq!(listed("b k0,0|R-1,5|R1,6|B0,8|R0,20", 1), []);
}

#[test]
fn keys_may_lie_on_every_other_square() {
    let start = position("w k0,0|P0,-2|P2,0|P-2,0|N-2,2|N2,-2|Q29,2|q-95,-124");
    let keys = check_keys(&Game::of(&start), Query::least(White, 2), &mut memory(512));
    let spaced = keys.iter().find(|key| key.step == (0, -2)).expect("a range with a step of 2");
    assert_eq!((spaced.first.to, spaced.last), (Square::new(29, -1), Some(Square::new(29, -25))));
}
