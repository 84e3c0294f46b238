//! Oracles and random positions for the infinite board.

pub mod brute;
pub mod fairy;
pub mod games;
pub mod goals;
pub mod model;
pub mod random;

use matein_core::plane::{self, Position, Solution};
use matein_core::{Color, Piece, Query, Slot, Verdict};

/// Figure 1 of "The mate-in-n problem of infinite chess is decidable".
pub const FIGURE_1: &str = "w K20,4|Q2,2|R5,3|k6,4";

/// Reads ICN that is known to be good.
pub fn position(icn: &str) -> Position {
    icn.parse().expect(icn)
}

/// Memory of so many KiB.
pub fn memory(kib: usize) -> Vec<Slot> {
    vec![Slot::EMPTY; kib * 1024 / size_of::<Slot>()]
}

/// Solves without limits.
pub fn solve(position: &Position, attacker: Color, moves: u32, memory: &mut [Slot]) -> Solution {
    plane::solve(position, Query::least(attacker, moves), &[], memory, &mut |_| None)
}

/// The position with each square mapped, and with the colours exchanged if `swap` is set.
pub fn mapped(position: &Position, swap: bool, map: impl Fn(i64, i64) -> (i64, i64)) -> Position {
    let side = |color: Color| if swap { !color } else { color };
    let mut image = Position::empty(side(position.side_to_move()));
    for (square, piece) in position.pieces() {
        let (x, y) = map(square.x, square.y);
        let piece = Piece { color: side(piece.color), ..piece };
        image.put(plane::Square::new(x, y), piece).expect("the map is one to one");
    }
    image
}

/// Asserts that a solution's moves are the best play that [`Solution::line`] promises.
pub fn check_play(start: &Position, solution: &Solution, memory: &mut [Slot]) {
    let (attacker, mut game) = (solution.verdict().attacker(), start.clone());
    let refuted = match solution.verdict() {
        Verdict::None { moves, .. } | Verdict::Unknown { refuted: Some(moves), .. } => moves,
        verdict => {
            let mut moves = verdict.mate().expect("a win");
            for &mv in solution.line() {
                moves -= u32::from(game.side_to_move() == attacker);
                game.play(mv).unwrap_or_else(|error| panic!("{start}: {mv}: {error}"));
                let rest = solve(&game, attacker, moves, memory).verdict();
                assert_eq!(rest, Verdict::Win { attacker, moves }, "{start} at {mv}");
            }
            assert_eq!((moves, game.winner()), (0, Some(attacker)), "{start}");
            return;
        }
    };
    let defends = start.side_to_move() != attacker && start.notable_moves().next().is_some();
    assert_eq!(solution.line().len(), usize::from(defends), "{start}");
    for &mv in solution.line() {
        game.play(mv).unwrap_or_else(|error| panic!("{start}: {mv}: {error}"));
        let rest = solve(&game, attacker, refuted, memory).verdict();
        assert_eq!(rest, Verdict::None { attacker, moves: refuted }, "{start} after {mv}");
    }
}
