//! Each rule that skips part of the tree, on against off.

use std::vec;
use std::vec::Vec;

use fastrand::Rng;

use super::last_move::drop_quiet_moves;
use super::worker::{Moves, Rule};
use super::{Gallery, Memory, Search, Stipulation};
use crate::Slot;
use crate::board::cpu::Portable;
use crate::board::search::tests::crowded;
use crate::board::{Move, Position};

/// Every solution, or the keys with their lengths; and the nodes.
fn solve(position: &Position, asked: Stipulation, without: Option<Rule>) -> (Vec<Vec<Move>>, u64) {
    let (mut slots, mut room) = (vec![Slot::EMPTY; 4096], vec![Slot::EMPTY; 12_000]);
    let mut gallery = Gallery::new(&mut room);
    let (mut memory, mut lines, mut nodes) = (Memory::new(&mut slots), Vec::new(), 0);
    let mut search = Search::new(&mut memory, position, asked).unwrap();
    search.without = without;
    for moves in 1..=asked.moves() {
        for first in position.legal_moves() {
            let mut last = 0;
            let mut count = |spent| {
                last = spent;
                None
            };
            let mut keep = |line: &[Move]| {
                lines.push(if asked.is_cooperative() {
                    line.to_vec()
                } else {
                    vec![first; line.len()]
                });
            };
            search.after(first, moves, &mut gallery, &mut count, &mut keep).unwrap();
            nodes += last;
        }
    }
    (lines, nodes)
}

fn changes_no_solution(rule: Rule, stipulation: &str, letters: &[u8], most: usize, rounds: u32) {
    let (mut rng, asked) = (Rng::with_seed(rounds.into()), stipulation.parse().unwrap());
    let (mut solved, mut nodes) = (0, [0; 2]);
    for _ in 0..rounds {
        let position = crowded(&mut rng, letters, most);
        let position = match Stipulation::conventional_mover(asked) == position.side_to_move() {
            true => position,
            false => position.passed().unwrap_or(position),
        };
        let [with, without] = [None, Some(rule)].map(|without| solve(&position, asked, without));
        assert_eq!(with.0, without.0, "{position} {stipulation}");
        solved += u32::from(!with.0.is_empty());
        nodes = [nodes[0] + with.1, nodes[1] + without.1];
    }
    assert!(
        solved > 2 && solved < rounds && nodes[0] < nodes[1],
        "{stipulation}: {solved}, {nodes:?}"
    );
}

#[test]
fn a_picture_is_within_reach_of_every_mate() {
    changes_no_solution(Rule::Picture, "h#2", b"QRBNPPqrbnpp", 7, 500);
    changes_no_solution(Rule::Picture, "h#3", b"BNPqrbnpp", 4, 120);
    changes_no_solution(Rule::Picture, "ser-h#5", b"RBNPrbnppp", 5, 150);
}

#[test]
fn a_picture_is_within_reach_of_every_stalemate() {
    changes_no_solution(Rule::Picture, "h=2", b"QRBNPqrbnppp", 6, 700);
    changes_no_solution(Rule::Picture, "h=3", b"RBNPbnpppp", 4, 100);
    changes_no_solution(Rule::Picture, "ser-h=5", b"QRBPrbnpppp", 6, 200);
    changes_no_solution(Rule::Picture, "=4", b"QQRRBPnpp", 3, 40);
}

#[test]
fn the_last_move_is_among_those_tried() {
    changes_no_solution(Rule::LastMove, "h#1.5", b"QRBNPPqrbnpp", 8, 200);
    changes_no_solution(Rule::LastMove, "h=1.5", b"QRBNPqrbnppp", 5, 400);
}

/// Selfmates are too rare among random positions to compare keys.
#[test]
fn a_dropped_move_leaves_a_defence_without_check() {
    let (mut rng, mut dropped) = (Rng::with_seed(5), 0);
    for _ in 0..20_000 {
        let position = crowded(&mut rng, b"QRRBBNPPqrbnppp", 10);
        let mut kept: Moves = position.legal_moves().collect();
        drop_quiet_moves(Portable, &position.board, &mut kept);
        for mv in position.legal_moves().filter(|mv| !kept.contains(mv)) {
            let next = position.play(mv).unwrap();
            let is_quiet = |reply| !next.play(reply).unwrap().is_check();
            assert!(next.legal_moves().any(is_quiet), "{position} {mv}");
            dropped += 1;
        }
    }
    assert!(dropped > 50_000, "{dropped} moves dropped");
}

#[test]
fn the_cache_loses_nothing() {
    changes_no_solution(Rule::Cache, "h#2.5", b"RBNPrbnpp", 4, 40);
    changes_no_solution(Rule::Cache, "ser-h=5", b"QRPbnpp", 4, 60);
    changes_no_solution(Rule::Cache, "=4", b"RNPpp", 3, 30);
}
