//! The bound, the abstraction and the finder against the plain search, and the guards of all goals.

use std::vec::Vec;
use std::{format, vec};

use fastrand::Rng;

use super::probe::{admits, free_sliders, search, shifted};
use crate::plane::geometry::Vector;
use crate::plane::search::board::{Man, Side};
use crate::plane::search::{Search, WIDTHS};
use crate::plane::{Position, Square};
use crate::{Color, Goal, Piece, Slot};

const ENDINGS: [&str; 12] =
    ["QQ", "RRR", "QRB", "QRN", "KRR", "KQB", "KQR", "KQN", "QRP", "QNN", "RRBB", "KQPP"];

/// White is to move with these men, against a king on `0,0`. Some sliders stand far out.
fn scattered(rng: &mut Rng, letters: &str, radius: i64) -> Position {
    loop {
        let mut position: Position = "w k0,0".parse().unwrap();
        for piece in letters.chars().filter_map(Piece::from_letter) {
            let is_far = "QRB".contains(piece.letter()) && rng.u8(..3) == 0;
            let (steps, mut near) = (rng.i64(2..=10), || rng.i64(-radius..=radius));
            let at = Vector::new(near(), near());
            let out = Vector::new(rng.i64(-1..=1), rng.i64(-1..=1)) * (steps * i64::from(is_far));
            position.put(Square::new(at.x + out.x, at.y + out.y), piece).ok();
        }
        if !position.in_check(Color::Black) && !position.in_check(Color::White) {
            return position;
        }
    }
}

fn ending(rng: &mut Rng) -> Position {
    let (letters, radius) = (rng.choice(ENDINGS).unwrap(), rng.i64(2..=5));
    scattered(rng, letters, radius)
}

fn goals() -> Vec<Goal> {
    vec![
        Goal::Mate,
        #[cfg(feature = "goals")]
        Goal::Stalemate,
    ]
}

/// The value without the bound and the abstraction.
fn plain(position: &Position, goal: Goal, moves: u32, memory: &mut [Slot]) -> bool {
    search(position, moves, memory, |search| (search.goal, search.deep.applies) = (goal, false)).0
}

/// The answer to a question about the root, with the abstraction on from the start.
fn ask<T>(
    position: &Position,
    goal: Goal,
    memory: &mut [Slot],
    question: impl FnOnce(&mut Search) -> T,
) -> T {
    let mut answer = None;
    search(position, 0, memory, |search| {
        (search.goal, search.deep.abstract_from) = (goal, 0);
        answer = Some(question(search));
    });
    answer.unwrap()
}

#[test]
fn no_win_is_refuted_by_the_bound_or_the_abstraction() {
    let (mut rng, mut memory) = (Rng::with_seed(1), vec![Slot::EMPTY; 1 << 17]);
    let (mut wins, mut losses, mut refuted) = (0, 0, 0);
    for round in 0..400 {
        let (position, goal) = (ending(&mut rng), rng.choice(goals()).unwrap());
        let deepest = if goal == Goal::Mate && position.pieces().len() < 5 { 3 } else { 2 };
        let least = (1..=deepest).find(|&moves| plain(&position, goal, moves, &mut memory));
        ask(&position, goal, &mut memory, |search| {
            search.deep.abstraction.as_mut().unwrap().ignores_symmetries = round % 4 == 0;
            for moves in 1..=deepest {
                let is_won = least.is_some_and(|least| least <= moves);
                let is_refuted =
                    search.is_out_of_reach(moves) || search.is_refuted_abstractly(moves).unwrap();
                assert!(!(is_won && is_refuted), "{position} in {moves} for {goal:?}");
                assert_eq!(
                    search.succeeds(moves),
                    Ok(is_won),
                    "{position} in {moves} for {goal:?}"
                );
                wins += u32::from(is_won);
                losses += u32::from(!is_won);
                refuted += u32::from(is_refuted);
            }
        });
    }
    assert!(wins > 100 && 3 * refuted > 2 * losses, "{wins} wins, {refuted} of {losses} refuted");
}

/// The finder reaches depths that the plain search does not, and shares nothing with the abstraction.
#[test]
fn no_deep_find_is_refuted_by_the_abstraction() {
    let (mut rng, mut memory) = (Rng::with_seed(2), vec![Slot::EMPTY; 1 << 18]);
    let mut deep_finds = 0;
    for _ in 0..300 {
        let (position, goal) = (ending(&mut rng), rng.choice(goals()).unwrap());
        ask(&position, goal, &mut memory, |search| {
            search.restrict(Some(WIDTHS[0]));
            let found = (1..=6).find(|&moves| search.succeeds(moves).unwrap());
            search.restrict(None);
            if let Some(moves) = found {
                assert_eq!(search.is_refuted_abstractly(moves), Ok(false), "{position} in {moves}");
                deep_finds += u32::from(moves > 3);
            }
        });
    }
    assert!(deep_finds > 10, "only {deep_finds} finds were deep");
}

#[test]
fn the_bound_and_the_finder_agree_with_the_plain_search_against_any_defenders() {
    let (mut rng, mut memory) = (Rng::with_seed(3), vec![Slot::EMPTY; 1 << 14]);
    let (mut cut, mut found) = (0, 0);
    for _ in 0..1_500 {
        let attackers =
            rng.choice(["QQ", "QR", "RR", "KQ", "KQN", "QNP", "RNN", "KRR", "QRB"]).unwrap();
        let defenders = rng.choice(["p", "pp", "ppn", "b", "rp", "pppp"]).unwrap();
        let radius = rng.i64(2..=4);
        let (position, moves) =
            (scattered(&mut rng, &format!("{attackers}{defenders}"), radius), rng.u32(2..=3));
        let is_won = plain(&position, Goal::Mate, moves, &mut memory);
        ask(&position, Goal::Mate, &mut memory, |search| {
            cut += u32::from(search.is_out_of_reach(moves));
            search.restrict(rng.choice(WIDTHS));
            let is_found = search.succeeds(moves).unwrap();
            assert!(is_won || !is_found, "{position} in {moves}");
            found += u32::from(is_found);
            search.restrict(None);
            assert_eq!(search.succeeds(moves), Ok(is_won), "{position} in {moves}");
        });
    }
    assert!(cut > 100 && found > 50, "{cut} were cut and {found} found");
}

/// White is to move against a king whose other men stand about as far off as it can run.
fn chase(rng: &mut Rng) -> Position {
    let attackers =
        rng.choice(["QQ", "QR", "QB", "KQ", "KQR", "KRR", "KQB", "QRN", "KQN"]).unwrap();
    let defenders = rng.choice(["p", "n", "b", "r", "bp", "rb"]).unwrap();
    scattered(rng, &format!("{attackers}{defenders}"), 3)
}

#[test]
fn no_win_is_refuted_by_running() {
    let (mut rng, mut memory) = (Rng::with_seed(5), vec![Slot::EMPTY; 1 << 17]);
    let (mut wins, mut outrun, mut refuted) = (0, 0, 0);
    for _ in 0..600 {
        let (position, moves) = (chase(&mut rng), rng.u32(1..=3));
        let is_won = plain(&position, Goal::Mate, moves, &mut memory);
        ask(&position, Goal::Mate, &mut memory, |search| {
            let (bound, game) = (search.is_outrun(moves), search.is_refuted_abstractly(moves));
            assert!(!is_won || (!bound && game == Ok(false)), "{position} in {moves}");
            assert_eq!(search.succeeds(moves), Ok(is_won), "{position} in {moves}");
            wins += u32::from(is_won);
            outrun += u32::from(bound);
            refuted += u32::from(!bound && game == Ok(true));
        });
    }
    assert!(wins > 30 && outrun > 30 && refuted > 30, "{wins}, {outrun} and {refuted}");
}

/// A man seldom harms its own king, so the audit of values would hardly miss these rows.
#[test]
fn the_guard_of_a_king_that_runs_keeps_its_men_out_of_its_reach() {
    let mut memory = vec![Slot::EMPTY; 1 << 17];
    for (icn, by_the_bound) in [("w k0,0|Q5,7|R-6,8|b9,2", true), ("w k0,0|Q5,7|Q-6,8|b9,2", false)]
    {
        ask(&icn.parse().unwrap(), Goal::Mate, &mut memory, |search| {
            free_sliders(&mut search.board, || true);
            assert_eq!(search.is_refuted_materially(2), by_the_bound);
            assert!(by_the_bound || search.is_refuted_abstractly(2).unwrap());
            let rows: Vec<_> = search.guards().0.rows().collect();
            let admits_file = |x: i64| {
                let shift = |man: &Man| Vector::new((x - 9) * i64::from(man.at.x == 9), 0);
                let shifts: Vec<_> = search.board.all().iter().map(shift).collect();
                admits(&rows, &search.board, &shifts)
            };
            assert_eq!([2, 3].map(admits_file), [false, true], "{icn}");
        });
    }
}

/// Alone, the king would be saved by stalemate. The far pawn has to move instead.
#[test]
fn a_king_that_runs_is_not_saved_by_stalemate() {
    let (mut rng, mut memory) = (Rng::with_seed(6), vec![Slot::EMPTY; 1 << 17]);
    let mut lost = 0;
    for _ in 0..3_000 {
        let letters = rng.choice(["KQN", "KQB", "KRR", "QRN"]).unwrap();
        let mut position = scattered(&mut rng, letters, 3);
        let alone = plain(&position, Goal::Mate, 2, &mut memory);
        position.put(Square::new(40, 90), Piece::from_letter('p').unwrap()).unwrap();
        if !alone && plain(&position, Goal::Mate, 2, &mut memory) {
            assert_eq!(ask(&position, Goal::Mate, &mut memory, |it| it.succeeds(2)), Ok(true));
            lost += 1;
        }
    }
    assert!(lost > 0, "no king was saved by stalemate");
}

/// Scatters the free sliders of a position. No guard may admit a position with the other value.
/// Returns the number of pairs with different values.
fn audit_around(
    rng: &mut Rng,
    position: &Position,
    goal: Goal,
    moves: u32,
    memory: &mut [Slot],
) -> usize {
    let prepare = |search: &mut Search| {
        (search.goal, search.deep.abstract_from) = (goal, 0);
        free_sliders(&mut search.board, || true);
    };
    let (_, _, board) = search(position, moves, memory, prepare);
    let free: Vec<_> =
        (0..board.all().len()).filter(|&man| board[man].variable.is_some()).collect();
    let mut solved = Vec::new();
    for round in 0..16 {
        let mut shifts = vec![Vector::new(0, 0); board.all().len()];
        if let Some(&man) = rng.choice(&free).filter(|_| round > 0) {
            shifts[man] = Vector::new(rng.i64(-1..=1), rng.i64(-1..=1)) * rng.i64(1..=4);
        }
        if let Some(other) = shifted(&board, position, &shifts) {
            let (value, rows, _) = search(&other, moves, memory, prepare);
            solved.push((other, shifts, value, rows));
        }
    }
    let mut pairs = 0;
    for (sample, from, value, rows) in &solved {
        for (other, to, ..) in solved.iter().filter(|other| other.2 != *value) {
            let shifts: Vec<_> = from.iter().zip(to).map(|(&from, &to)| to - from).collect();
            assert!(
                !admits(rows, &board, &shifts),
                "{sample} in {moves} for {goal:?} admits {other}"
            );
            pairs += 1;
        }
    }
    pairs
}

/// Audits the surroundings of `count` positions that the attacker wins.
fn audit_wins(
    goal: Goal,
    moves: u32,
    count: usize,
    memory: &mut [Slot],
    draw: impl Fn(&mut Rng) -> Position,
) -> usize {
    let (mut rng, mut pairs) = (Rng::with_seed(4), 0);
    for _ in 0..count {
        let position = loop {
            let position = draw(&mut rng);
            let (value, _, board) = search(&position, moves, memory, |search| search.goal = goal);
            if value == (board.turn == Side::Attacker) {
                break position;
            }
        };
        pairs += audit_around(&mut rng, &position, goal, moves, memory);
    }
    pairs
}

#[test]
fn no_guard_of_the_abstraction_reaches_across_a_change_of_value() {
    let pairs = audit_wins(Goal::Mate, 2, 60, &mut vec![Slot::EMPTY; 1 << 17], ending);
    assert!(pairs > 2_000, "only {pairs} pairs were tried");
}

#[test]
fn no_guard_of_a_king_that_runs_reaches_across_a_change_of_value() {
    let pairs = audit_wins(Goal::Mate, 2, 150, &mut vec![Slot::EMPTY; 1 << 17], chase);
    assert!(pairs > 2_000, "only {pairs} pairs were tried");
}

#[cfg(feature = "goals")]
#[test]
fn no_guard_of_another_goal_reaches_across_a_change_of_value() {
    let memory = &mut vec![Slot::EMPTY; 1 << 14];
    let crowded = |rng: &mut Rng| {
        let letters = ["QR", "QRb", "QQr", "RRp", "QBbp", "KQRn", "KQrb", "Kqr", "Bqrp", "KBqqr"];
        let (letters, radius) = (rng.choice(letters).unwrap(), rng.i64(2..=3));
        scattered(rng, letters, radius)
    };
    let draw = |repetition| Goal::Draw { repetition };
    for (goal, moves, count) in
        [(Goal::Stalemate, 1, 100), (draw(4), 0, 60), (draw(6), 0, 10), (draw(4), 1, 3)]
    {
        let pairs = audit_wins(goal, moves, count, memory, crowded);
        assert!(pairs > 5 * count, "only {pairs} pairs were tried for {goal:?}");
    }
}

#[test]
fn figure_1_takes_few_nodes_without_the_bound_too() {
    let position = "w K20,4|Q2,2|R5,3|k6,4".parse().unwrap();
    ask(&position, Goal::Mate, &mut vec![Slot::EMPTY; 1 << 21], |search| {
        search.deep.applies = false;
        for (moves, target) in [(3, 3_000), (4, 60_000), (5, 710_000)] {
            assert_eq!(search.good_move(moves), Ok(None));
            assert!(search.nodes <= target, "{} nodes for {moves}", search.nodes);
        }
    });
}
