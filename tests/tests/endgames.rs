//! Searches with endgame tables against searches without, where draw claims come into play.

use fastrand::Rng;
use matein_core::board::endgames::{Endgames, Plan, Tables};
use matein_core::board::{Cache, Frame, Game, Position, Prover};
use matein_core::{Color, Query, Slot, Verdict};
use matein_tests::random;

/// The verdict and the nodes. The line of a win is replayed, and must offer no claim.
fn solve(game: &Game, query: Query, tables: Option<Tables<'_>>) -> (Verdict, u64) {
    let (mut slots, mut frames) =
        (vec![Slot::EMPTY; 1 << 14], vec![Frame::EMPTY; Frame::needed(query.moves)]);
    let mut cache = Cache::new(&mut slots);
    let prover = Prover::new(&mut cache, game);
    let mut search =
        tables.map_or(prover, |tables| prover.tables(tables)).search(query, &mut frames);
    let verdict = search.run(&mut |_| None);
    if verdict.mate().is_some() {
        let mut end = game.clone();
        for mv in search.line() {
            end.play(mv).unwrap();
            let is_drawn = end.occurrences() > 2 || end.position().halfmove_clock() >= 100;
            assert!(!is_drawn || end.position().is_checkmate(), "{}", game.position());
        }
        assert_eq!(end.position().winner(), Some(query.attacker));
    }
    (verdict, search.nodes())
}

fn with_clock(position: &Position, clock: u32) -> Position {
    let fen = position.to_string();
    format!("{} {clock} 99", fen.rsplitn(3, ' ').last().unwrap()).parse().unwrap()
}

#[test]
fn tables_change_no_verdict_at_the_edge_of_the_clock_or_after_repetitions() {
    let (mut rng, mut slots) = (Rng::with_seed(15), vec![Slot::EMPTY; 1 << 20]);
    let mut endgames = Endgames::new(&mut slots);
    let (mut wins, mut spoiled, mut nodes) = (0, [0; 2], [0; 2]);
    for round in 0..600 {
        let start = random::composed(&mut rng, ["Q", "R", "Qr", "RR", "q", "Qnp"][round % 6]);
        let attacker = if round % 6 == 4 { Color::Black } else { Color::White };
        // The larger endings get only the tables that captures lead to.
        let plan = Plan::new(&start, attacker, if round % 6 == 5 { 3 } else { 4 }).unwrap();
        while let Some(pass) = endgames.next_pass(&plan).unwrap() {
            while pass.work().is_some() {}
        }
        let (tables, query) = (Some(endgames.split().0), Query::least(attacker, 6));
        let late = with_clock(&start, rng.u32(89..100));
        let repeats = usize::from(rng.bool());
        let game =
            if repeats == 1 { random::shuffling_game(&mut rng, &start).0 } else { Game::new(late) };
        let (with, without) = (solve(&game, query, tables), solve(&game, query, None));
        assert_eq!(with.0, without.0, "{:?}", game.history());
        let free = Game::new(with_clock(game.position(), 0));
        wins += u32::from(with.0.mate().is_some());
        spoiled[repeats] += u32::from(solve(&free, query, tables).0 != with.0);
        nodes = [nodes[0] + with.1, nodes[1] + without.1];
    }
    assert!(wins > 50 && spoiled[0] > 20 && spoiled[1] > 0, "{wins} {spoiled:?}");
    assert!(nodes[0] < nodes[1], "{nodes:?}");
}
