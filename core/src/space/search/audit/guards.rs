//! Tries guards and the rules that skip moves on positions near a mate, where values change.

use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use fastrand::Rng;

use super::probe::Probe;
use crate::space::search::{MAX_MOVES, Search, Shortcuts, slots_needed};
use crate::space::vector::Vector;
use crate::space::{Piece, Position, Square};
use crate::{Color, Goal, Query, Slot};

fn random_step<const K: usize>(rng: &mut Rng) -> Vector<K> {
    *rng.choice(Vector::steps(1..=K)).unwrap()
}

/// White attacks a king on the origin. Random men all but never mate in more than two dimensions, so
/// these start as a mating net, from which some have slid away, among a few others.
fn near_a_mate<const K: usize>(rng: &mut Rng) -> Position {
    let piece = |letter: u8| Piece::from_letter(letter.into()).unwrap();
    loop {
        let axis = *rng.choice(Vector::<K>::steps(1..=1)).unwrap();
        let aside = *rng.choice(Vector::<K>::steps(1..=1)).unwrap();
        let guard = match rng.u8(..4) {
            0 => (axis * 2, b'K'),
            1 => (axis * 2, b'Q'),
            2 => (axis + aside * rng.i64(2..6), b'R'),
            _ => (axis * 2 + aside, b'B'),
        };
        let mut men = match rng.u8(..4) {
            0 => vec![(axis, b'Q'), guard, (axis * -2, b'Q')],
            1 => vec![(axis, b'Q'), guard, (axis * -2 + aside, b'Q'), (axis * -2 - aside, b'Q')],
            2 => vec![(axis * 2, b'Q'), (-axis, b'Q'), (-axis + aside * 3, b'R')],
            _ => vec![(axis * 2, b'Q'), (axis * -2, b'Q'), (aside * 2, b'Q'), (aside * -2, b'Q')],
        };
        for _ in 0..rng.usize(0..=2) {
            let man = rng.usize(..men.len());
            men[man].0 = men[man].0 + random_step(rng) * rng.i64(1..=4);
        }
        for _ in 0..rng.usize(0..=3) {
            let near = men[rng.usize(..men.len())].0 * rng.i64(0..=1);
            let at = near + random_step(rng) * rng.i64(1..=3) + random_step(rng) * rng.i64(0..=1);
            men.push((at, rng.choice(*b"qrbbunpRBUNPK").unwrap()));
        }
        let men = men.into_iter().chain([(Vector::ZERO, b'k')]);
        let turn = rng.choice([Color::White, Color::Black]).unwrap();
        match Position::new(turn, men.map(|(at, letter)| (Square::at(at, K), piece(letter)))) {
            Ok(position) if !position.in_check(!turn) => return position,
            _ => {}
        }
    }
}

/// A question of no more than so many `plies`, a fifth of them for stalemate.
fn random_query(rng: &mut Rng, position: &Position, plies: u32) -> Query {
    let attacking = u32::from(position.side_to_move() == Color::White);
    let (goal, plies) = if rng.u8(..5) == 0 { (Goal::Stalemate, 2) } else { (Goal::Mate, plies) };
    Query::least(Color::White, rng.u32(attacking..=(plies + attacking) / 2)).with_goal(goal)
}

/// Scatters the free sliders of each position. No guard may admit one that has the other value, nor may
/// a walk within a guard meet one. Returns how many of each were tried, or the first fault.
fn audit<const K: usize>(
    rounds: usize,
    plies: u32,
    drop_congruences: bool,
) -> Result<[usize; 2], String> {
    let (mut rng, mut memory) = (Rng::with_seed(K as u64), vec![Slot::EMPTY; 1 << 16]);
    let [mut pairs, mut points] = [0; 2];
    for _ in 0..rounds {
        let position = near_a_mate::<K>(&mut rng);
        let (query, free) = (random_query(&mut rng, &position, plies), rng.u32(..) | rng.u32(..));
        let mut probe = |position: &Position| {
            let is_free = |man| free >> man & 1 == 1;
            Probe::<K>::new(position, query, &mut memory, is_free, |search| {
                search.guards.iter_mut().for_each(|it| it.drop_congruences = drop_congruences);
            })
        };
        let Some(sample) = probe(&position) else { continue };
        let home = vec![Vector::ZERO; sample.men.len()];
        let mut jolt = |from: &[Vector<K>]| {
            let (mut shifts, step) = (from.to_vec(), random_step(&mut rng));
            let scale = rng.choice([1, 1, 1, 1, 2, 2, 3, 4, 12, 1000]).unwrap();
            for _ in 0..rng.usize(1..=2) {
                let man = rng.usize(..shifts.len());
                shifts[man] =
                    shifts[man] + step * (scale * sample.men[man].variable.map_or(0, |_| 1));
            }
            shifts
        };
        let (mut solved, mut here) = (Vec::new(), home.clone());
        for trial in 0..60 {
            let is_scattered = trial < 6;
            let shifts = jolt(if is_scattered || trial % 8 == 0 { &home } else { &here });
            if solved.len() < 12
                && shifts != home
                && (is_scattered || sample.admits(&shifts))
                && let Some(other) = sample.shifted(&shifts)
                && let Some(anew) = probe(&other)
            {
                points += usize::from(!is_scattered);
                here.clone_from(if is_scattered { &home } else { &shifts });
                solved.push((other, shifts, anew));
            }
        }
        solved.push((position, home, sample));
        for (position, from, guard) in &solved {
            for (other, to, _) in solved.iter().filter(|other| other.2.value != guard.value) {
                let shifts: Vec<_> = from.iter().zip(to).map(|(&from, &to)| to - from).collect();
                if guard.admits(&shifts) {
                    return Err(format!("the guard of {position} admits {other}: {query:?}"));
                }
                pairs += 1;
            }
        }
    }
    Ok([pairs, points])
}

/// `AUDIT_ROUNDS=100` makes the random tests that much longer.
fn scaled(rounds: usize) -> usize {
    rounds * std::env::var("AUDIT_ROUNDS").map_or(1, |factor| factor.parse().unwrap())
}

#[test]
fn no_guard_admits_a_position_with_the_other_value() {
    let counts = [
        audit::<2>(scaled(300), 4, false),
        audit::<3>(scaled(2_000), 2, false),
        audit::<3>(scaled(60), 3, false),
        audit::<4>(scaled(300), 2, false),
    ];
    for [pairs, points] in counts.map(Result::unwrap) {
        std::println!("{pairs} pairs and {points} points");
        assert!(pairs > 100 && points > 100, "only {pairs} pairs and {points} points were tried");
    }
}

#[test]
fn the_audit_fails_without_congruences() {
    std::println!("{}", audit::<2>(20_000, 3, true).unwrap_err());
}

fn skipping_changes_no_value<const K: usize>(rounds: usize, plies: u32) {
    let (mut rng, mut memory) = (Rng::with_seed(7), vec![Slot::EMPTY; 1 << 16]);
    let switches: [fn(&mut Shortcuts); 4] = [
        |shortcuts| shortcuts.evasions = false,
        |shortcuts| shortcuts.last_move = false,
        |shortcuts| shortcuts.material = false,
        |shortcuts| shortcuts.always_moves = false,
    ];
    let mut wins = 0;
    for _ in 0..rounds {
        let position = near_a_mate::<K>(&mut rng);
        let query = random_query(&mut rng, &position, plies);
        let value = Probe::<K>::value(&position, query, &mut memory).unwrap();
        for turn_off in switches {
            let prepare = |search: &mut Search<K>| turn_off(&mut search.shortcuts);
            let plain = Probe::new(&position, query, &mut memory, |_| false, prepare).unwrap();
            assert_eq!(plain.value, value, "{position}: {query:?}");
        }
        wins += usize::from(value == (position.side_to_move() == Color::White));
    }
    assert!(wins > rounds / 20, "only {wins} positions were wins");
}

#[test]
fn skipping_moves_changes_no_value() {
    skipping_changes_no_value::<2>(scaled(200), 3);
    skipping_changes_no_value::<3>(scaled(500), 2);
    skipping_changes_no_value::<4>(scaled(100), 2);
}

/// Without the material bound, the pawn's march is searched to its end.
#[test]
fn the_full_depth_fits_its_memory_and_a_small_stack() {
    let run = || {
        let position: Position = "w P0,0,0,0|k9,-9,9,9".parse().unwrap();
        let (query, mut monitor) = (Query::least(Color::White, MAX_MOVES), |_| None);
        let mut memory = vec![Slot::EMPTY; slots_needed(MAX_MOVES)];
        let mut search = Search::<4>::new(&position, query, &mut memory, &mut monitor);
        search.shortcuts.material = false;
        assert_eq!(search.succeeds(MAX_MOVES), Ok(false));
        assert_eq!(search.nodes, u64::from(2 * MAX_MOVES - 2));
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}
