//! Tests guards directly, since a wrong guard seldom changes the verdict of a whole search.

use std::vec::Vec;
use std::{format, vec};

use fastrand::Rng;

use super::probe::{admits, free_sliders, search, shifted, try_search};
use crate::plane::geometry::Vector;
use crate::plane::guard::Row;
use crate::plane::search::Disabled;
use crate::plane::search::board::{Board, Man, Side};
use crate::plane::{Position, Square};
use crate::{Color, Piece, Slot};

/// Tags, and the codes from which the attackers and the defenders are drawn.
type Armies = [&'static str; 3];

const ORTHODOX: Armies = ["", "Q Q Q R R B B N K P", "q r b b n p"];
#[cfg(feature = "fairy")]
const FAIRY: Armies = [
    r#"[XA "leap 2,0 ride 1,0"] [XB "leap 1,1 ride 3,1"] [XC "ride 1,1 ride 3,2"]"#,
    "AM AM AM Q CH CH AR NR NR RO RO HA RC XA XB XC",
    "am ch ar nr nr ro b ca p xa xb vo vo ob",
];

/// White attacks a king on `0,0`. The side that is not to move is not in check.
fn random_position(rng: &mut Rng, [tags, white, black]: Armies, defenders: usize) -> Position {
    loop {
        let turn = rng.choice(["w", "b"]).unwrap();
        let king = if white.contains("RC") && rng.u8(..8) == 0 { "rc" } else { "k" };
        let mut position: Position = format!("{tags} {turn} {king}0,0").parse().unwrap();
        let radius = rng.i64(2..=7);
        for (codes, count) in [(white, rng.usize(2..=5)), (black, rng.usize(0..=defenders))] {
            let codes: Vec<_> = codes.split(' ').collect();
            for _ in 0..count {
                let code = rng.choice(&codes).unwrap();
                let square = Square::new(rng.i64(-radius..=radius), rng.i64(-radius..=radius));
                position.put(square, Piece::from_code(code).unwrap()).ok();
            }
        }
        if !position.in_check(!position.side_to_move()) {
            return position;
        }
    }
}

/// A step of the king, or now and then one along a line that only this man has.
fn random_step(rng: &mut Rng, man: &Man) -> Vector {
    let oblique = man.movement().oblique().filter(|_| rng.bool());
    let own = oblique.and_then(|it| rng.choice(it.rays().collect::<Vec<_>>()));
    own.unwrap_or_else(|| Vector::new(rng.i64(-1..=1), rng.i64(-1..=1)))
}

/// Other positions in a guard, met on a random walk of small steps and a few long ones.
fn walk(
    rng: &mut Rng,
    rows: &[Row],
    board: &Board,
    root: &Position,
    wanted: usize,
) -> Vec<Position> {
    let mut shifts = vec![Vector::new(0, 0); board.all().len()];
    let mut found = Vec::new();
    for _ in 0..40 * wanted {
        let mut next = shifts.clone();
        let scale = rng.choice([1, 1, 1, 1, 2, 2, 3, 4, 12, 1000]).unwrap();
        for (man, shift) in board.all().iter().zip(&mut next) {
            if man.variable.is_some() && rng.bool() {
                *shift = *shift + random_step(rng, man) * scale;
            }
        }
        if next != shifts && admits(rows, board, &next) && found.len() < wanted {
            found.extend(shifted(board, root, &next));
            // Returning often keeps the walk near the guard's edges.
            shifts = if rng.u8(..4) == 0 { vec![Vector::new(0, 0); next.len()] } else { next };
        }
    }
    found
}

/// Solves other points of many guards anew. Returns how many, or the first with another value.
fn audit(
    armies: Armies,
    guards: usize,
    drop_congruences: bool,
) -> Result<usize, std::string::String> {
    let (mut rng, mut memory) = (Rng::with_seed(1), vec![Slot::EMPTY; 1 << 16]);
    let mut points = 0;
    for round in 0..guards {
        let position = random_position(&mut rng, armies, 2);
        let least = u32::from(position.side_to_move() == Color::White);
        let moves = if round % 100 == 0 && armies == ORTHODOX { 3 } else { rng.u32(least..=2) };
        let Some((value, rows, board)) = try_search(&position, moves, &mut memory, |search| {
            free_sliders(&mut search.board, || rng.u8(..3) > 0);
            search.guards.iter_mut().for_each(|guard| guard.drop_congruences = drop_congruences);
        }) else {
            continue;
        };
        for other in walk(&mut rng, &rows, &board, &position, 12) {
            if try_search(&other, moves, &mut memory, |_| ()).is_some_and(|anew| anew.0 != value) {
                return Err(format!("the guard of {position} in {moves} admits {other}"));
            }
            points += 1;
        }
    }
    Ok(points)
}

/// Most points of a wrong guard still have its value, so this looks where the value changes: it
/// scatters the sliders of mates, and no guard may admit a position with the other value.
fn audit_near_mates(armies: Armies, mates: usize) -> usize {
    let (mut rng, mut memory) = (Rng::with_seed(1), vec![Slot::EMPTY; 1 << 16]);
    let mut pairs = 0;
    for round in 0..mates {
        let (position, moves, board) = loop {
            let position = random_position(&mut rng, armies, 4);
            let attacking = position.side_to_move() == Color::White;
            let moves = [0, 1, 1, 2][round % 4].max(u32::from(attacking));
            let Some((value, _, board)) = try_search(&position, moves, &mut memory, |search| {
                free_sliders(&mut search.board, || rng.u8(..3) > 0);
            }) else {
                continue;
            };
            if value == attacking && board.has_free_men() {
                break (position, moves, board);
            }
        };
        let free: Vec<_> =
            (0..board.all().len()).filter(|&man| board[man].variable.is_some()).collect();
        let movers = [(); 2].map(|()| free[rng.usize(..free.len())]);
        let mut solved = Vec::new();
        for _ in 0..40 {
            let mut shifts = vec![Vector::new(0, 0); board.all().len()];
            for &man in &movers[..rng.usize(1..=2)] {
                shifts[man] = random_step(&mut rng, &board[man]) * rng.i64(1..=4);
            }
            let Some(other) = shifted(&board, &position, &shifts) else { continue };
            let Some((value, rows, _)) = try_search(&other, moves, &mut memory, |search| {
                let sliders = board.all().iter().filter(|man| man.is_slider());
                let mut freed = sliders.map(|man| man.variable.is_some());
                free_sliders(&mut search.board, || freed.next().unwrap());
            }) else {
                continue;
            };
            solved.push((other, shifts, value, rows));
        }
        for (sample, from, value, rows) in &solved {
            for (other, to, ..) in solved.iter().filter(|other| other.2 != *value) {
                let shifts: Vec<_> = from.iter().zip(to).map(|(&from, &to)| to - from).collect();
                assert!(!admits(rows, &board, &shifts), "{sample} in {moves} admits {other}");
                pairs += 1;
            }
        }
    }
    pairs
}

#[test]
fn no_guard_reaches_across_a_change_of_value() {
    let pairs = audit_near_mates(ORTHODOX, 1_000);
    assert!(pairs > 100_000, "only {pairs} pairs were tried");
}

#[test]
fn every_point_of_a_guard_has_its_value() {
    let points = audit(ORTHODOX, 10_000, false).unwrap();
    assert!(points > 40_000, "only {points} points were tried");
}

#[test]
fn the_audit_fails_without_congruences() {
    let finding = audit(ORTHODOX, 10_000, true).unwrap_err();
    std::println!("{finding}");
}

/// `AUDIT_ROUNDS=100` makes it that much longer.
#[cfg(feature = "fairy")]
#[test]
fn guards_and_skipped_moves_hold_for_fairy_pieces() {
    let factor: usize = std::env::var("AUDIT_ROUNDS").map_or(1, |factor| factor.parse().unwrap());
    let pairs = audit_near_mates(FAIRY, 200 * factor);
    let points = audit(FAIRY, 1_000 * factor, false).unwrap();
    assert!(pairs > 10_000 && points > 2_000, "only {pairs} pairs and {points} points were tried");
    skip_moves(FAIRY, 150 * factor);
    audit(FAIRY, 10_000, true).unwrap_err();
}

#[test]
fn skipping_moves_changes_no_value() {
    skip_moves(ORTHODOX, 1_000);
}

fn skip_moves(armies: Armies, rounds: usize) {
    let (mut rng, mut memory) = (Rng::with_seed(2), vec![Slot::EMPTY; 1 << 16]);
    let mut mates = 0;
    for _ in 0..rounds {
        let (position, moves) = (random_position(&mut rng, armies, 2), rng.u32(1..=2));
        let Some((value, _, board)) = try_search(&position, moves, &mut memory, |_| ()) else {
            continue;
        };
        for (last_move, evasions) in [(true, false), (false, true), (true, true)] {
            let disabled = Disabled { last_move, evasions, one_man: false };
            let plain =
                try_search(&position, moves, &mut memory, |search| search.disabled = disabled);
            assert!(
                plain.is_none_or(|plain| plain.0 == value),
                "{position} in {moves} with {disabled:?}"
            );
        }
        mates += usize::from(value == (board.turn == Side::Attacker));
    }
    assert!(mates > rounds / 20, "only {mates} positions were mates");
}

#[test]
fn remembering_one_mans_moves_changes_no_value() {
    let (mut rng, mut memory) = (Rng::with_seed(3), vec![Slot::EMPTY; 1 << 18]);
    let mut mates = 0;
    for _ in 0..150 {
        let position = random_position(&mut rng, ORTHODOX, 2);
        let (value, _, board) = search(&position, 3, &mut memory, |_| ());
        let plain = search(&position, 3, &mut memory, |search| search.disabled.one_man = true);
        assert_eq!(plain.0, value, "{position}");
        mates += usize::from(value == (board.turn == Side::Attacker));
    }
    assert!(mates > 20, "only {mates} positions were mates");
}

/// Pawns leave the king one flight, and the other men crowd on the line through it.
#[test]
fn screened_lines_to_the_king_hide_no_mate() {
    let (mut rng, mut memory) = (Rng::with_seed(4), vec![Slot::EMPTY; 1 << 14]);
    let (mut mates, mut points) = (0, 0);
    for _ in 0..3_000 {
        let mut position: Position = "w k0,0|p-1,1|p0,1|p1,0|p-1,-1|p1,-1".parse().unwrap();
        if rng.bool() {
            position.put(Square::new(-9, 9), Piece::from_letter('B').unwrap()).unwrap();
        }
        let mut gaps = [(-1, 0), (0, -1), (1, 1)];
        rng.shuffle(&mut gaps);
        let [direction, rest @ ..] = gaps;
        for (x, y) in rest {
            position.put(Square::new(x, y), Piece::from_letter('p').unwrap()).unwrap();
        }
        let near_the_line = |rng: &mut Rng| {
            let (steps, aside) = (rng.i64(1..=6), rng.choice([0, 0, 0, 1, -1]).unwrap());
            Square::new(direction.0 * steps + aside, direction.1 * steps - aside)
        };
        for letters in ["QRB", "QRB", "RBNKrb", "RBNrb"] {
            let piece = Piece::from_letter(rng.choice(letters.bytes()).unwrap().into()).unwrap();
            position.put(near_the_line(&mut rng), piece).ok();
        }
        if position.in_check(Color::Black) {
            continue;
        }
        let plain = |position: &Position, memory: &mut [Slot]| {
            search(position, 1, memory, |search| search.disabled.last_move = true).0
        };
        let (value, rows, board) = search(&position, 1, &mut memory, |search| {
            free_sliders(&mut search.board, || rng.bool());
        });
        assert_eq!(value, plain(&position, &mut memory), "{position}");
        for man in (0..board.all().len()).filter(|&man| board[man].variable.is_some()) {
            for _ in 0..8 {
                let mut shifts = vec![Vector::new(0, 0); board.all().len()];
                let Square { x, y } = near_the_line(&mut rng);
                shifts[man] = Vector::new(x, y) - board[man].at;
                let other = shifted(&board, &position, &shifts);
                if let Some(other) = other.filter(|_| admits(&rows, &board, &shifts)) {
                    assert_eq!(value, plain(&other, &mut memory), "{position} admits {other}");
                    points += 1;
                }
            }
        }
        mates += usize::from(value);
    }
    assert!(mates > 50 && points > 1_000, "only {mates} mates and {points} points");
}
