//! `solve --tree` on the infinite board.

use fastrand::Rng;
use matein_core::plane::{self, Move, Position, Square};
use matein_core::{Color, Goal, Query, Slot, board};
use matein_tests::plane::{FIGURE_1, memory, position};
use matein_tests::random::composed;
use serde_json::{Value, json};

use crate::harness::{MORPHY, run, solve};

/// Mate in 2 by a pawn's move and by ranges of slides, with and without an end.
const LADDER: &str = "w k0,0|R-1,50|R1,50|R7,90|P6,90";

fn list<'a>(node: &'a Value, name: &str) -> &'a [Value] {
    node[name].as_array().map_or(&[], Vec::as_slice)
}

fn move_of(node: &Value) -> Move {
    node["move"].as_str().unwrap().parse().unwrap()
}

fn after(game: &Position, mv: Move) -> Position {
    let mut next = game.clone();
    next.play(mv).unwrap_or_else(|error| panic!("{game}: {mv}: {error}"));
    next
}

/// The game with the other side to move. No case has an en passant square.
fn passed(game: &Position) -> Option<Position> {
    let turn = if game.side_to_move() == Color::White { 'b' } else { 'w' };
    (!game.in_check(game.side_to_move()))
        .then(|| position(&format!("{turn}{}", &game.to_string()[1..])))
}

fn point(value: &Value) -> Option<(i64, i64)> {
    Some((value[0].as_i64()?, value[1].as_i64()?))
}

/// The slide with this index in a node's range, if the range reaches so far.
fn member(node: &Value, index: i64) -> Option<Move> {
    let first = move_of(node);
    let Some((x, y)) = point(&node["step"]) else { return (index == 0).then_some(first) };
    let to = Square::new(first.to.x + index * x, first.to.y + index * y);
    let is_past = |(a, b): (i64, i64)| (to.x - a) * x + (to.y - b) * y > 0;
    (!point(&node["last"]).is_some_and(is_past)).then_some(Move::new(first.from, to))
}

/// Replays a tree for White, and solves each of its positions anew.
struct Audit {
    goal: Goal,
    memory: Vec<Slot>,
    ends: u32,
    ranges: u32,
    unlisted: u32,
}

impl Audit {
    fn new(goal: Goal) -> Self {
        Self { goal, memory: memory(256), ends: 0, ranges: 0, unlisted: 0 }
    }

    fn distance(&mut self, game: &Position, moves: u32) -> Option<u32> {
        let query = Query::least(Color::White, moves).with_goal(self.goal);
        plane::solve(game, query, &[], &mut self.memory, &mut |_| None).verdict().mate()
    }

    fn distance_with(&mut self, game: &Position, mv: Move, moves: u32) -> Option<u32> {
        Some(self.distance(&after(game, mv), moves.checked_sub(1)?)? + 1)
    }

    fn tree(&mut self, icn: &str, moves: u32, flags: &[&str]) -> Value {
        let within = moves.to_string();
        let flags = [&["--tree", "--attacker", "white", "--in", &within], flags].concat();
        let (answer, game) = (solve(&flags, icn), position(icn));
        assert_eq!(answer.status, 0, "{answer:?}");
        let tree = answer.json()[0]["tree"].take();
        if game.side_to_move() == Color::White {
            self.attacks(&game, list(&tree, "keys"), moves);
            if let Some(passed) = passed(&game).filter(|_| moves > 1) {
                self.defences(&passed, list(&tree, "set_play"), &[], moves - 1);
            }
        } else {
            self.defences(&game, list(&tree, "defences"), &[], moves);
        }
        tree
    }

    /// `nodes` have to be the moves that win within `moves`.
    fn attacks(&mut self, game: &Position, nodes: &[Value], moves: u32) {
        let mut listed = Vec::new();
        for node in nodes {
            let distance = node["distance"].as_u64().unwrap() as u32;
            let last = point(&node["last"]).map(|(x, y)| Square::new(x, y));
            let last = last.map(|to| Move::new(move_of(node).from, to));
            let samples = [0, 1, 2, 7, 1_000_000_000_001].map(|index| member(node, index));
            for mv in samples.into_iter().chain([last]).flatten() {
                assert_eq!(self.distance_with(game, mv, moves), Some(distance), "{game}: {mv}");
            }
            self.ranges += u32::from(node.get("step").is_some());
            listed.extend((0..200).map_while(|index| member(node, index)));
            listed.extend(last);
            self.play(&after(game, move_of(node)), node, distance - 1);
        }
        let is_near =
            |mv: &Move| mv.from.x.abs_diff(mv.to.x).max(mv.from.y.abs_diff(mv.to.y)) < 200;
        for mv in game.legal_moves().take(120).filter(|mv| is_near(mv) && !listed.contains(mv)) {
            assert_eq!(self.distance_with(game, mv, moves), None, "{game}: {mv} is missing");
        }
    }

    /// What follows a move of White that leaves `left` more.
    fn play(&mut self, game: &Position, node: &Value, left: u32) {
        let (threats, defences) = (list(node, "threats"), list(node, "defences"));
        if left == 0 {
            assert!(self.goal != Goal::Mate || game.winner() == Some(Color::White), "{game}");
            assert!(threats.is_empty() && defences.is_empty(), "{game}");
            self.ends += 1;
            return;
        }
        let threat = passed(game).map(|passed| (self.distance(&passed, left), passed));
        assert_eq!(node["zugzwang"] == true, matches!(threat, Some((None, _))), "{game}");
        match threat {
            Some((Some(length), passed)) => self.attacks(&passed, threats, length),
            _ => assert!(threats.is_empty(), "{game}"),
        }
        let longest = self.distance(&after(game, move_of(&defences[0])), left);
        assert_eq!(longest, Some(left), "{game}");
        self.defences(game, defences, threats, left);
    }

    /// Each move that loses within `left` has to be among `nodes`, or to allow every threat.
    fn defences(&mut self, game: &Position, nodes: &[Value], threats: &[Value], left: u32) {
        let mut found = 0;
        for mv in game.legal_moves() {
            let next = after(game, mv);
            let Some(distance) = self.distance(&next, left) else { continue };
            if let Some(node) = nodes.iter().find(|node| move_of(node) == mv) {
                found += 1;
                assert_eq!(list(node, "continuations").is_empty(), distance == 0, "{next}");
                self.attacks(&next, list(node, "continuations"), distance);
                continue;
            }
            assert!(!threats.is_empty(), "{game}: {mv} is missing");
            for threat in threats {
                let length = threat["distance"].as_u64().unwrap() as u32;
                assert!(self.distance_with(&next, move_of(threat), length).is_some(), "{next}");
            }
            self.unlisted += 1;
        }
        assert_eq!(found, nodes.len(), "{game}");
    }
}

#[test]
fn every_line_mates_and_every_defence_is_answered() {
    let mut audit = Audit::new(Goal::Mate);
    for (icn, moves) in [
        (LADDER, 2),
        ("w k0,0|R2,-3|Q-999999999998,-999999999995|R1,-1", 3),
        ("w k0,0|R-1,1000000000000|R1,1000000000000|R7,2000000000000", 2),
        ("w k0,0|K-3,1|R-5,1|R2,-1|R5,-4|n3,-6", 3),
        ("w k0,0|K-1,3|R3,5|B0,1|Q-2,-1|p3,-4", 2),
        ("w k0,0|R-1,5|R1,6|B0,8|R0,20", 2),
        ("b k0,0|K-2,0|R-1,-1|R1,6", 3),
        ("b k0,0|R-1,5|R1,6|R5,1|R6,-1|p9,9", 2),
        // One edge; a promotion to a knight; promotions that come too late; the move rule.
        ("w _,_,_,0 k0,0|R9,-1|R-20,-30", 2),
        ("b (|1;n) k0,0|R-1,50|R1,50|R7,90|p30,2", 2),
        ("b (|1) k0,0|R-1,50|R1,50|R5,-1|R-9,1|R7,91|p300,2|P301,1", 2),
        ("w 99/100 k0,0|R-1,50|R1,50|R7,90|P6,90", 2),
    ] {
        let ends = audit.ends;
        audit.tree(icn, moves, &[]);
        assert!(audit.ends > ends, "{icn}");
    }
    let Audit { ends, ranges, unlisted, .. } = audit;
    assert!(ends > 200 && ranges > 20 && unlisted > 20, "{ends}, {ranges}, {unlisted}");
}

#[test]
fn the_other_goals_have_trees() {
    let mut audit = Audit::new(Goal::Stalemate);
    let tree = audit.tree("w K11,4|Q2,2|R5,3|k6,4", 3, &["--goal", "stalemate"]);
    assert!(!list(&tree["keys"][0], "defences").is_empty(), "{tree}");
    let mut audit = Audit::new(Goal::Draw { repetition: 4 });
    let flags = ["--goal", "draw", "--repetition", "4"];
    assert_eq!(audit.tree(FIGURE_1, 1, &flags)["keys"][0]["move"], "2,2>5,5");
    let tree = audit.tree("b K20,4|Q5,5|R5,3|k6,4|p40,1|P40,-1", 1, &flags);
    assert_eq!(list(&tree["defences"][0], "continuations").len(), 1, "{tree}");
}

/// The ICN of a position without castling and en passant.
fn restated(start: &board::Position) -> String {
    let piece = |index: u8| {
        let (x, y) = (index % 8, index / 8);
        let letter = start.piece_at(board::Square::new(x, y)?)?.letter();
        let right = if matches!((letter, y), ('P', 1) | ('p', 6)) { "+" } else { "" };
        Some(format!("{letter}{},{}{right}", x + 1, y + 1))
    };
    let pieces: Vec<_> = (0..64).filter_map(piece).collect();
    format!("{} (8|1) 1,8,1,8 {}", &start.side_to_move().to_string()[..1], pieces.join("|"))
}

/// A tree with its moves in UCI form, without their names, and with its lists in one order.
fn plain(tree: &Value) -> Value {
    match tree {
        Value::Array(nodes) => {
            let mut nodes: Vec<_> = nodes.iter().map(plain).collect();
            nodes.sort_by_cached_key(|node| node["move"].to_string());
            nodes.into()
        }
        Value::Object(fields) => {
            let fields = fields.iter().filter(|(name, _)| *name != "san");
            fields.map(|(name, value)| (name.clone(), plain(value))).collect()
        }
        Value::String(text) if text.contains('>') => {
            let Move { from, to, promotion, .. } = text.parse().unwrap();
            let name = |at: Square| format!("{}{}", char::from(b'`' + at.x as u8), at.y);
            let role = promotion.map(|role| role.letter().to_ascii_lowercase().to_string());
            json!(name(from) + &name(to) + &role.unwrap_or_default())
        }
        _ => tree.clone(),
    }
}

#[test]
fn within_the_border_of_8x8_the_tree_is_that_of_8x8() {
    let mut rng = Rng::with_seed(6);
    let material = ["QRnp", "RRBpp", "QPPrp", "RBNPb"];
    let starts = (0..200).map(|round| composed(&mut rng, material[round % 4]).to_string());
    // In the last, a double step has a threat.
    let known = [MORPHY, "k7/8/1K6/8/8/8/6P1/7R w - - 0 1"].map(str::to_owned);
    let fens: Vec<_> = starts.filter(|fen| fen.contains(" - - ")).chain(known).collect();
    let icns = fens.iter().map(|fen| restated(&board::Position::from_fen(fen).unwrap().0));
    let icns: Vec<_> = icns.collect();
    for goal in ["mate", "stalemate"] {
        let flags = ["--in", "2", "--tree", "--attacker", "white", "--goal", goal];
        let [boards, planes] = [&fens, &icns].map(|lines| solve(&flags, lines.join("\n")).json());
        assert_eq!((boards.len(), planes.len()), (fens.len(), fens.len()));
        for (board, plane) in boards.iter().zip(&planes) {
            assert_eq!(plain(&plane["tree"]), plain(&board["tree"]), "{}", board["position"]);
        }
        for part in ["set_play", "tries", "keys", "defences"] {
            assert!(planes.iter().any(|answer| !list(&answer["tree"], part).is_empty()), "{part}");
        }
    }
}

#[test]
fn a_range_says_which_slide_the_play_follows() {
    let shown = |icn, moves| {
        run(&["solve", icn, "--in", moves, "--tree", "--attacker", "white", "--hash", "4"], "")
            .stdout
    };
    let ladder = shown(LADDER, "2");
    for part in [
        "\nTries are left out",
        "\nSolution (cooked: infinitely many keys)\n",
        "\n  1. R7,90>7,91! [or on by steps of 0,1 without end; play shown for 7,91] threat: 2. R7,91>0,91#\n",
        "\n  1. R7,90>7,89! [or on by steps of 0,-1 up to 7,51; play shown for 7,89] threat: 2. R7,89>0,89#\n",
        "\n  1. R7,90>7,1! zugzwang\n    1... k0,0>0,-1 2. R7,1>0,1#\n",
    ] {
        assert!(ladder.contains(part), "{part} in {ladder}");
    }
    // The edges leave the bishop 12 squares on one ray.
    let pieces = "k0,0|R-1,5|R1,5|B0,8|R0,7000|P-1,7|P1,7|P-1,9";
    let [attack, defence] = ["w", "b"].map(|turn| format!("{turn} _,12,_,_ {pieces}"));
    let keys = "(cooked: 12 keys)\n  1. B0,8>1,9#! [or on by steps of 1,1 up to 12,20]\n";
    assert!(shown(&attack, "1").ends_with(keys), "{}", shown(&attack, "1"));
    let dual = "1... k0,0>0,1 2. B0,8>1,9# [or on by steps of 1,1 up to 12,20] (dual)\n";
    assert!(shown(&defence, "1").contains(dual), "{}", shown(&defence, "1"));

    let answer = solve(&["--in", "2", "--tree", "--keys"], LADDER).json().remove(0);
    let range = |key: &Value| ["move", "distance", "step", "last"].map(|name| key[name].clone());
    let keys = list(&answer["tree"], "keys").iter().map(range);
    assert!(keys.eq(list(&answer, "key_details").iter().map(range)), "{answer}");
    assert!(answer["tree"].get("tries").is_none(), "{answer}");
}

#[test]
fn a_short_range_that_ends_beyond_the_coordinates_stays_a_range() {
    // The border leaves the bishop 5 squares, of which 2 lie within 10^18.
    let x = 10_i64.pow(18) - 2;
    let [left, right, edge] = [x - 1, x + 1, x + 5];
    let pieces =
        format!("k{x},0|R{left},5|R{right},5|B{x},8|R{x},70|P{left},7|P{right},7|P{left},9");
    let answer = solve(&["--in", "1", "--keys", "--tree"], format!("w _,{edge},_,_ {pieces}"));
    let answer = answer.json().remove(0);
    assert_eq!(list(&answer, "key_details").len(), 1, "{answer}");
    assert_eq!(answer["tree"]["keys"][0]["last"], json!([edge, 13]), "{answer}");
}

#[test]
fn a_game_that_is_over_has_an_empty_tree() {
    let empty = json!({"set_play": [], "tries": [], "keys": [], "defences": []});
    for icn in ["w 100/100 k0,0|R-1,5|R1,5|R7,9", "w k0,0|R0,5|R1,5", "b k0,0|R-1,5|R0,6|R1,7"] {
        let answer = solve(&["--in", "2", "--tree", "--attacker", "white"], icn).json().remove(0);
        assert_eq!(answer["tree"], empty, "{icn}");
    }
}

#[test]
fn a_limit_keeps_the_verdict_and_marks_the_tree_unfinished() {
    let stopped = solve(&["--in", "30", "--tree", "--time", "0"], "w k0,0|R-1,5|R1,5|R7,9");
    assert_eq!((stopped.status, stopped.verdicts()), (3, vec!["win white 1".to_owned()]));
    let answer = stopped.json().remove(0);
    assert!(answer["unfinished"] == "time" && answer["tree"]["keys"].is_array(), "{answer}");
}

#[test]
fn sliders_of_the_defender_and_pgn_are_refused_with_the_reason() {
    for (icn, flag, reason) in [
        ("w k0,0|Q5,1|Q1,5|b9,3", "--tree", "the black bishop on 9,3"),
        ("b K0,0|q5,1|R9,3", "--tree", "the white rook on 9,3"),
        ("w -9,9,_,_ k0,0|Q5,1|r9,3", "--tree", "the black rook on 9,3"),
        ("w -9,9,-9,1000000 k0,0|Q5,1|q9,3", "--tree", "the black queen on 9,3"),
        (LADDER, "--pgn", "no PGN on the infinite board"),
    ] {
        let refused = run(&["solve", icn, "--in", "3", flag, "--hash", "4"], "");
        assert!(refused.status == 2 && refused.stderr.contains(reason), "{icn}: {refused:?}");
        assert!(refused.stdout.is_empty(), "{refused:?}");
    }
    // Two facing edges end every diagonal.
    Audit::new(Goal::Mate).tree("w -9,9,_,_ k0,0|R-1,50|R1,50|R7,90|b9,-30", 2, &[]);
}

#[test]
fn a_promotion_to_a_slider_costs_the_tree_but_not_the_verdict() {
    let icn = "w (|1;b) k0,0|R-1,50|R1,50|R9,1|R-9,-1|P1,-3|p300,2";
    let run = run(&["solve", icn, "--in", "3", "--tree", "--hash", "4"], "");
    assert!(run.status == 2 && run.stderr.contains("b300,1', where black"), "{run:?}");
    assert!(run.stdout.contains("White mates in 2."), "{run:?}");
}
