//! The audit of guards under the rules of infinitechess.org.
//!
//! It tries one or two free sliders all around the other men, and no guard may admit a placing with
//! the other value.

use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, vec};

use fastrand::Rng;

use super::probe::admits;
use crate::plane::geometry::Vector;
use crate::plane::guard::Row;
use crate::plane::search::board::{Board, Kind, Step};
use crate::plane::search::{Node, Search};
use crate::plane::{Move, Position};
use crate::{Color, Query, Reason, Slot};

type Question = fn(&mut Search, u32) -> bool;

/// Whether the side to move reaches its aim in a position that a move has led to.
fn any_move(search: &mut Search, moves: u32) -> bool {
    search.enter(moves).unwrap()
}

/// Whether a special move does. Other moves would hide most of the rows that those need.
fn special_move(search: &mut Search, moves: u32) -> bool {
    let mut node = Node::new(moves);
    let succeeds = search.special_moves(&mut node).is_err();
    if succeeds {
        search.guards().0.clear();
        search.require_move(node.legal.unwrap()).unwrap();
    }
    succeeds
}

/// Frees some men on new squares, which is no move of the game. `None` if guards do not speak of that.
fn place(board: &mut Board, root: &Position, squares: &[(usize, Vector)]) -> Option<()> {
    let (turn, state) = (board.turn, board.state);
    for &(man, to) in squares {
        let kind = Kind::Slide(board.variable_for(man).unwrap());
        board.make(Step { man, to, kind });
    }
    (board.turn, board.state) = (turn, state);
    let is_fine = |&(_, to): &(usize, Vector)| {
        board.men().filter(|man| man.at == to).count() == 1
            && root.border().contains(to.square())
            && root.en_passant != Some(to.square())
    };
    (squares.iter().all(is_fine) && board.checker(!turn).is_none()).then_some(())
}

/// Returns how many pairs of placings had different values.
fn audit(
    rng: &mut Rng,
    root: &Position,
    moves: u32,
    question: Question,
    memory: &mut [Slot],
) -> usize {
    let mut start = Board::empty();
    start.set_up(root, Color::White);
    let mut sliders: Vec<_> =
        (0..start.all().len()).filter(|&man| start[man].is_slider() && !start[man].right).collect();
    rng.shuffle(&mut sliders);
    sliders.truncate(rng.usize(1..=2));

    let mut solved: Vec<(Board, bool, Vec<Row>)> = Vec::new();
    for _ in 0..if sliders.is_empty() { 0 } else { 100 } {
        let mut somewhere = |man: usize| match rng.u8(..4) {
            0 => start[man].at,
            1 => start[man].at + Vector::new(rng.i64(-1..=1), rng.i64(-1..=1)) * rng.i64(1..=4),
            _ => Vector::new(rng.i64(-5..=5), rng.i64(-5..=5)),
        };
        let squares: Vec<_> = sliders.iter().map(|&man| (man, somewhere(man))).collect();
        let mut monitor = |_| None;
        let mut search =
            Search::new(root, Query::least(Color::White, moves), &mut *memory, &mut monitor);
        search.set_up(root, Color::White);
        if place(&mut search.board, root, &squares).is_some() {
            let value = question(&mut search, moves);
            let rows = search.guards().0.rows().collect();
            solved.push((search.board, value, rows));
        }
    }
    let mut pairs = 0;
    for (sample, value, rows) in &solved {
        for (other, ..) in solved.iter().filter(|other| other.1 != *value) {
            let men = || sample.all().iter().zip(other.all());
            let shifts: Vec<_> = men().map(|(from, to)| to.at - from.at).collect();
            let free = || men().filter(|(man, _)| man.variable.is_some()).collect::<Vec<_>>();
            assert!(!admits(rows, sample, &shifts), "{root} in {moves}: {:?}", free());
            pairs += 1;
        }
    }
    pairs
}

/// Audits the positions that `make` gives, until `wanted` of them have had placings of both values.
fn audit_many(wanted: usize, question: Question, make: impl Fn(&mut Rng) -> Option<Position>) {
    let (mut rng, mut memory) = (Rng::with_seed(1), vec![Slot::EMPTY; 1 << 12]);
    let telling = (0..100 * wanted).filter(|_| {
        let Some(root) = make(&mut rng).filter(|root| !root.in_check(!root.side_to_move())) else {
            return false;
        };
        let moves = u32::from(root.side_to_move() == Color::White) + u32::from(rng.u8(..3) == 0);
        audit(&mut rng, &root, moves, question, &mut memory) > 0
    });
    assert_eq!(telling.take(wanted).count(), wanted);
}

/// ICN with some more pieces, drawn from `letters`.
fn with_more(rng: &mut Rng, icn: &str, letters: &str, most: usize) -> Option<Position> {
    let piece = |rng: &mut Rng| {
        let letter = char::from(rng.choice(letters.bytes()).unwrap());
        format!("|{letter}{},{}", rng.i64(-3..=3), rng.i64(-3..=3))
    };
    let more: String = (0..rng.usize(1..=most)).map(|_| piece(rng)).collect();
    format!("{icn}{more}").parse().ok()
}

fn one_of(rng: &mut Rng, starts: &[&str]) -> Option<Position> {
    let start = starts[rng.usize(..starts.len())];
    with_more(rng, start, "QRRBBNqrbb", 3)
}

#[test]
fn guards_hold_for_castling() {
    let starts = ["b k0,0+|r4,0+", "b k0,0+|n-3,0+|b3,0+", "w K0,-2+|R4,-2+|R0,-5|R2,7|k1,3"];
    audit_many(150, special_move, |rng| one_of(rng, &starts));
}

#[test]
fn guards_hold_for_double_steps_and_en_passant() {
    let starts = [
        "b k0,0|p1,2+",
        "b 1,-2 k0,-1|P1,-1|p2,-1",
        "b 1,-1 k0,0|P1,0|p2,0",
        "w k0,0|R-1,5|R1,5|R9,1|R-9,-1|P1,-3+|p2,-1",
        "w k0,0|R-1,5|R1,5|R9,1|R-9,-1|P1,-3+",
    ];
    audit_many(150, special_move, |rng| one_of(rng, &starts));
}

#[test]
fn guards_hold_for_promotion() {
    let starts = [
        "b (|-1) k0,0|p1,0",
        "b (|1) k0,0|p1,2|P1,1",
        "b (|0) k-1,2|p0,1|B3,-2",
        "w (3|) k0,0|R-1,5|R1,5|P0,2",
    ];
    audit_many(150, special_move, |rng| one_of(rng, &starts));
}

/// A king on `0,0` within some sides of a border, perhaps with promotion and a clock about to run out.
fn bordered(rng: &mut Rng) -> Option<Position> {
    let sides = [-1, 1, -1, 1].map(|outward| match rng.i64(0..7) {
        6 => "_".into(),
        distance => format!("{}", outward * [0, 1, 3, 3, 4, 5][distance as usize]),
    });
    let (turn, clock) = (rng.choice(["w", "b"])?, rng.choice(["", "", "0/2", "97/100"])?);
    let icn = format!("{turn} {clock} (2|-2) {} k0,0|Q3,2", sides.join(","));
    with_more(rng, &icn, "QRRBKPqrbp", 3)
}

#[test]
fn guards_hold_at_a_border_and_under_the_move_rule() {
    audit_many(300, any_move, bordered);
}

#[cfg(feature = "fairy")]
#[test]
fn guards_hold_for_fairy_pieces_under_these_rules() {
    let bordered = [
        "w -4,5,-3,_ k0,0|AM3,4|RO-4,4|nr2,-2",
        "b -1,5,-5,4 k0,0|AR3,2|CH-1,4|ch2,-3|vo1,0",
        "w (2;nr,ro|-2;am) -5,3,-1,4 rc0,0|AM3,4|NR-3,1|P2,1|ob1,2",
    ];
    audit_many(30, any_move, |rng| one_of(rng, &bordered));
    let castling = ["b rc0,0+|ch4,0+|RO1,6|NR3,5", "b k0,0+|gu-3,0+|RO-5,4|AR2,3"];
    audit_many(30, special_move, |rng| one_of(rng, &castling));
}

#[test]
fn a_stand_in_gives_the_answer_of_the_true_border_or_none() {
    let (mut rng, mut memory) = (Rng::with_seed(1), vec![Slot::EMPTY; 1 << 12]);
    let (mut confirmed, mut misleading) = (0, 0);
    for _ in 0..4_000 {
        let sides = [-1, 1, -1, 1].map(|outward| outward * rng.i64(3..9));
        let start = |[left, right, bottom, top]: [i64; 4], men: &str| {
            format!("{} {left},{right},{bottom},{top} {}", &men[..1], &men[2..]).parse().ok()
        };
        let first = rng.choice(["w k2,1|Q-3,2", "b k2,1|Q-3,2", "b k0,0|R-1,3|R1,-3"]).unwrap();
        let Some(men) = with_more(&mut rng, first, "QQRRBKqrb", 3) else { continue };
        let stand_in = |line: i64| line.clamp(-3, 3);
        let [root, near]: [Position; 2] =
            [sides, sides.map(stand_in)].map(|sides| start(sides, &men.to_string()).unwrap());
        if root.in_check(!root.side_to_move()) {
            continue;
        }
        let moves = rng.u32(1..=2);
        let mut ask = |root, question: &dyn Fn(&mut Search) -> Result<Option<Move>, Reason>| {
            let (query, mut monitor) = (Query::least(Color::White, moves), |_| None);
            let mut search = Search::new(root, query, &mut memory[..], &mut monitor);
            search.set_up(root, Color::White);
            question(&mut search)
        };
        let [truth, nearer] =
            [&root, &near].map(|root| ask(root, &|search| search.good_move(moves)).unwrap());
        misleading += usize::from(truth.is_some() != nearer.is_some());
        let Ok(found) = ask(&root, &|search| {
            search.board.bring_border_in(stand_in);
            search.good_move(moves)
        }) else {
            continue;
        };
        confirmed += 1;
        assert_eq!(found.is_some(), truth.is_some(), "{root} in {moves}");
        if let Some(mv) = found {
            let again = ask(&root, &|search| Ok(search.is_good(mv, moves)?.then_some(mv)));
            assert_eq!(again, Ok(found), "{root} in {moves}");
        }
    }
    assert!(confirmed > 1_000 && misleading > 50, "{confirmed} and {misleading}");
}

#[test]
fn guards_hold_around_positions_that_have_occurred_twice() {
    audit_many(100, any_move, |rng| {
        let mut game = one_of(rng, &["w _,_,-9,_ k0,0|R-1,5|R1,4", "b _,_,-9,_ k0,0|R-1,5|R1,4"])?;
        let mut cycle = Vec::<Move>::new();
        for ply in 0..rng.usize(4..8) {
            let mv = match ply {
                0 | 1 => rng.choice(game.notable_moves().collect::<Vec<_>>())?,
                _ => Move::new(cycle[ply - 2].to, cycle[ply - 2].from),
            };
            game.play(mv).ok()?;
            cycle.push(mv);
        }
        Some(game)
    });
}

#[test]
fn the_cache_tells_apart_what_only_these_rules_tell_apart() {
    let mut memory = vec![Slot::EMPTY; 1 << 14];
    for (icn, moves, lines) in [
        // All men one rank farther from the border.
        ("w _,_,0,_ k0,0|K0,2|R5,5", 2, ["", "0,2>0,3 0,0>1,0 5,5>5,6 1,0>0,1"]),
        // The right to castle.
        ("w K0,0+|R9,0+|R0,-5|R2,80|k1,50|r-50,60", 2, ["", "9,0>8,0 1,50>1,51 8,0>9,0 1,51>1,50"]),
        // The clock.
        ("b 95/100 k0,0|R-1,5|R1,5|R7,9", 1, ["", "0,0>0,1 7,9>8,9 0,1>0,0 8,9>7,9"]),
        // What a pawn has become.
        ("w (9|) k0,0|R-1,5|R1,5|P7,8", 1, ["7,8>7,9=R", "7,8>7,9=N"]),
        // A capture en passant.
        (
            "w k0,0|R-1,5|R1,5|R9,1|R-9,-1|P1,-3+|p2,-1|r60,70",
            1,
            [
                "9,1>8,1 60,70>61,70 8,1>9,1 61,70>62,70 1,-3>1,-2 62,70>60,70 1,-2>1,-1",
                "1,-3>1,-1",
            ],
        ),
    ] {
        let (root, mut monitor) = (icn.parse().unwrap(), |_| None);
        let mut search =
            Search::new(&root, Query::least(Color::White, 9), &mut memory[..], &mut monitor);
        search.set_up(&root, Color::White);
        let start = search.board.clone();
        let mates = lines.map(|line| {
            search.board = start.clone();
            line.split_whitespace().for_each(|mv| search.play(mv.parse().unwrap()));
            search.guards().0.clear();
            any_move(&mut search, moves) == search.is_attacking()
        });
        assert_eq!(mates, [true, false], "{icn}");
    }
}
