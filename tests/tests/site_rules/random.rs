//! Random games against the model, which shares no rules with the core.

use std::collections::HashSet;

use fastrand::Rng;
use matein_core::Color::White;
use matein_core::plane::Move;
use matein_core::{Role, Slot, Verdict};
use matein_tests::plane::model::Game;
use matein_tests::plane::{brute, check_play, games, memory, position, solve};

fn distance(game: &Game, moves: u32, memory: &mut [Slot]) -> Option<u32> {
    let verdict = solve(&position(&game.to_string()), White, moves, memory).verdict();
    assert!(!matches!(verdict, Verdict::Unknown { .. }), "{game}: {verdict}");
    verdict.mate()
}

fn compare(game: &Game, moves: u32, memory: &mut [Slot]) {
    let start = position(&game.to_string());
    let solution = solve(&start, White, moves, memory);
    let agrees =
        |margin| brute::least_mate_in(game, White, moves, margin) == solution.verdict().mate();
    assert!(agrees(2) || agrees(12), "{game} in {moves}: {}", solution.verdict());
    if !start.is_drawn() {
        check_play(&start, &solution, memory);
    }
}

/// A game whose text says that repetition counts.
fn game(rng: &mut Rng, plies: usize) -> Game {
    let closed = rng.u8(..4) > 0;
    let mut game = games::start(rng, closed);
    games::shuffle(rng, &mut game, plies);
    game.rules.repetition = !position(&game.to_string()).has_paper_rules();
    game
}

#[test]
fn moves_rights_and_draws_are_those_of_the_model() {
    let (mut rng, mut draws) = (Rng::with_seed(1), 0);
    for _ in 0..2_000 {
        let mut game = games::start(&mut rng, true);
        let plies = rng.usize(0..14);
        games::shuffle(&mut rng, &mut game, plies);
        let read = position(&game.to_string());
        let continuations = game.continuations(&game.window(0));
        let expected: HashSet<Move> = continuations.iter().map(|&(mv, _)| mv).collect();
        let listed: Vec<_> = read.legal_moves().collect();
        assert_eq!(listed.len(), expected.len(), "{game}");
        assert_eq!(listed.into_iter().collect::<HashSet<_>>(), expected, "{game}");
        assert_eq!(read.notable_moves().next().is_none(), expected.is_empty(), "{game}");

        assert_eq!(read.is_drawn(), game.is_drawn() && read.winner().is_none(), "{game}");
        draws += usize::from(read.is_drawn() && game.rules.limit.is_none());
        let parts = |text: String| {
            let words = text.split([' ', '|']).filter(|word| word.parse::<u32>().is_err());
            words.map(str::to_owned).collect::<HashSet<_>>()
        };
        let alone = position(&Game { past: Vec::new(), ..game.clone() }.to_string());
        assert_eq!(parts(read.to_string()), parts(alone.to_string()), "{game}");
        assert_eq!(position(&read.to_string()).to_string(), read.to_string(), "{game}");
    }
    assert!(draws > 50, "only {draws} games were drawn by repetition");
}

#[test]
fn brute_force_agrees_on_any_game() {
    let (mut rng, mut memory) = (Rng::with_seed(2), memory(1024));
    for round in 0..1_000 {
        let plies = rng.usize(0..8);
        compare(&game(&mut rng, plies), if round % 100 == 0 { 3 } else { 2 }, &mut memory);
    }
}

/// Whether the value changes when `remove` takes a rule away.
fn matters(game: &Game, remove: fn(&mut Game), memory: &mut [Slot]) -> bool {
    let mut without = game.clone();
    remove(&mut without);
    game.to_string() != without.to_string()
        && distance(game, 2, memory) != distance(&without, 2, memory)
}

/// Such games are rare, so this walks among them, and compares all that it meets with brute force.
fn agrees_where_it_matters(seed: u64, is_promising: fn(&Game) -> bool, remove: fn(&mut Game)) {
    let (mut rng, mut memory, mut found) = (Rng::with_seed(seed), memory(256), 0);
    for _ in 0..3 {
        let starts = std::iter::repeat_with(|| games::start(&mut rng, true)).filter(is_promising);
        let first = starts.take(20_000).find(|game| matters(game, remove, &mut memory));
        let mut base = first.expect("the rule matters in some game");
        for _ in 0..150 {
            let other = games::neighbour(&mut rng, &base);
            compare(&other, 2, &mut memory);
            if matters(&other, remove, &mut memory) {
                (base, found) = (other, found + 1);
            }
        }
    }
    assert!(found >= 100, "the rule mattered only {found} times");
}

/// Whether the side to move has a legal move of this kind.
fn offers(game: &Game, role: Role, kind: impl Fn(Move) -> bool) -> bool {
    let mover = |mv: Move| game.man((mv.from.x, mv.from.y)).map(|man| man.piece.role);
    game.clone().any_move(&game.window(0), &mut |_, mv| mover(mv) == Some(role) && kind(mv))
}

#[test]
fn the_border_decides() {
    agrees_where_it_matters(3, |_| true, |game| game.rules.border = [None; 4]);
}

#[test]
fn promotion_decides() {
    agrees_where_it_matters(4, |_| true, |game| game.rules.promotions = Default::default());
}

#[test]
fn a_double_step_decides() {
    agrees_where_it_matters(
        5,
        |_| true,
        |game| {
            game.now.men.iter_mut().for_each(|man| man.right &= man.piece.role != Role::Pawn);
        },
    );
}

#[test]
fn castling_decides() {
    let castles = |game: &Game| offers(game, Role::King, |mv| (mv.to.x - mv.from.x).abs() == 2);
    agrees_where_it_matters(6, castles, |game| {
        game.now.men.iter_mut().for_each(|man| man.right &= man.piece.role == Role::Pawn);
    });
}

#[test]
fn en_passant_decides() {
    let takes = |game: &Game| {
        game.now
            .en_passant
            .is_some_and(|at| offers(game, Role::Pawn, |mv| (mv.to.x, mv.to.y) == at))
    };
    agrees_where_it_matters(7, takes, |game| game.now.en_passant = None);
}

#[test]
fn the_move_rule_decides() {
    let runs = |game: &Game| !game.is_drawn();
    agrees_where_it_matters(8, runs, |game| game.rules.limit = None);
}

#[test]
fn repetition_decides() {
    let (mut rng, mut memory) = (Rng::with_seed(9), memory(256));
    let mut found = 0;
    for _ in 0..10_000 {
        let start = games::start(&mut rng, true);
        if start.rules.limit.is_some() || matches!(distance(&start, 2, &mut memory), None | Some(0))
        {
            continue;
        }
        for plies in [5, 6, 7, 7, 7, 7] {
            let mut game = start.clone();
            games::shuffle(&mut rng, &mut game, plies);
            if !game.is_drawn() && matters(&game, |game| game.past.clear(), &mut memory) {
                compare(&game, 2, &mut memory);
                found += 1;
            }
        }
    }
    assert!(found >= 20, "repetition mattered only {found} times");
}
