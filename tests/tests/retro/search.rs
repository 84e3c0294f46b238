//! The searches against plain ones that have no cache and prune nothing.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use matein_core::Reason;
use matein_core::board::retro::{MAX_PLIES, Retraction, RetroPosition, Tests};
use matein_core::board::{Move, Position};
use matein_tests::cases::rows;
use matein_tests::random::any_material;

use crate::{last_moves, read, with_search};

fn survives(position: RetroPosition, plies: u32) -> bool {
    plies == 0
        || position.retractions().any(|last| survives(position.retract(last).unwrap(), plies - 1))
}

/// The table's positions, and composed ones in which a side has few retractions.
fn cramped(seed: u64, count: usize) -> impl Iterator<Item = RetroPosition> {
    let mut rng = Rng::with_seed(seed);
    let composed = std::iter::repeat_with(move || RetroPosition::new(any_material(&mut rng, 9)));
    let table =
        rows::<6>(include_str!("../../cases/retro.tsv")).into_iter().map(|row| read(row[0]));
    table.chain(composed.filter(|position| position.perft(1) < Some(16)).take(count))
}

#[test]
fn neither_the_cache_nor_the_static_tests_change_what_validity_proves() {
    let (mut rejected, mut deduced) = (0, 0);
    // One small cache serves all positions and depths in turn, and so is full of other notes.
    with_search(256, Tests::Validity, |plain| {
        for position in cramped(77, 400) {
            for plies in [4, 2, 5] {
                let expected = position.retractions();
                let expected =
                    expected.filter(|&r| survives(position.retract(r).unwrap(), plies - 1));
                let found = last_moves(plain, &position, plies);
                assert_eq!(found, expected.map(|r| r.to_string()).collect(), "{position:?}");
                let [small, none] = [64, 0].map(|slots| {
                    with_search(slots, Tests::Legality, |s| last_moves(s, &position, plies))
                });
                assert!(small == none && small.is_subset(&found), "{position:?}");
                rejected += position.retractions().count() - found.len();
                deduced += found.len() - small.len();
            }
        }
    });
    assert!(rejected > 100 && deduced > 100, "{rejected} and {deduced}");
}

#[test]
fn a_refutation_is_a_longest_line_and_ends_in_its_flaw() {
    for tests in [Tests::Validity, Tests::Legality] {
        with_search(256, tests, |search| {
            for position in cramped(78, 400) {
                let Some(refutation) = search.refute(&position, 5, &mut |_| None).unwrap() else {
                    continue;
                };
                let end = refutation.line.iter().fold(position, |at, &r| at.retract(r).unwrap());
                assert!(end.flaw().is_some(), "{position:?}");
                if tests == Tests::Validity {
                    assert!(!survives(position, refutation.line.len() as u32 + 1), "{position:?}");
                } else {
                    assert_eq!(end.flaw(), Some(refutation.flaw));
                }
            }
        });
    }
}

fn all_at(position: RetroPosition, ply: u32, plies: u32, found: &mut HashSet<Retraction>) {
    for last in position.retractions() {
        let before = position.retract(last).unwrap();
        if ply > 1 {
            all_at(before, ply - 1, plies - 1, found);
        } else if !found.contains(&last) && survives(before, plies - 1) {
            found.insert(last);
        }
    }
}

fn common<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    values.next().filter(|first| values.all(|other| other == *first))
}

#[test]
fn a_ply_sums_up_all_histories() {
    with_search(1024, Tests::Validity, |search| {
        let not_initial = |at: &RetroPosition| !at.position().to_string().starts_with("rnbqkbnr");
        for position in cramped(79, 100).filter(not_initial).filter(|at| at.perft(2) < Some(1500)) {
            for ply in 1..=3 {
                let mut all = HashSet::new();
                all_at(position, ply, 4, &mut all);
                let found = search.ply(&position, ply, 4, &mut |_| None).unwrap();
                let could = found.could().map(|could| could.iter().copied().collect());
                assert_eq!(
                    could.as_ref(),
                    Some(&all).filter(|all| all.len() <= 16),
                    "{position:?}"
                );
                assert_eq!(found.must_play(), common(all.iter().map(|r| r.played())));
                assert_eq!(found.must_move(), common(all.iter().map(|r| r.role())));
                assert_eq!(
                    found.must_capture(),
                    common(all.iter().map(|r| r.captured())).flatten()
                );
                let captures = common(all.iter().map(|r| r.captured().is_some()));
                assert_eq!(found.must_be_capture(), captures == Some(true));
            }
        }
    });
}

#[test]
fn nothing_must_have_been_played_before_the_game_began() {
    let after_e4 = read("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3");
    with_search(64, Tests::Validity, |search| {
        let mut ply = |ply| search.ply(&after_e4, ply, 2, &mut |_| None).unwrap();
        assert_eq!(format!("{:?}", ply(1).must_play()), "Some(e2e4)");
        assert_eq!((ply(2).could().map(<[_]>::len), ply(2).must_move()), (Some(4), None));
    });
}

#[test]
fn proof_games_are_as_short_as_a_forward_search_finds() {
    let placement = |at: &Position| at.to_string().split(' ').take(2).collect::<Vec<_>>().join(" ");
    let (mut frontier, mut shortest) = (vec![Position::initial()], HashMap::new());
    for plies in 0..=3 {
        frontier.retain(|at| *shortest.entry(placement(at)).or_insert(plies) == plies);
        let below = |at: &Position| {
            at.legal_moves().map(|mv: Move| at.play(mv).unwrap()).collect::<Vec<_>>()
        };
        frontier = frontier.iter().flat_map(below).collect();
    }
    let deeper: Vec<_> = frontier.iter().step_by(400).map(placement).collect();
    with_search(1024, Tests::Validity, |search| {
        for fen in shortest.keys().chain(&deeper) {
            let open = read(&format!("{fen} - -"));
            let found = search.proof_game(&open, 3, &mut |_| None).unwrap().map(|line| line.len());
            assert_eq!(found, shortest.get(fen).copied(), "{fen}");
        }
    });
}

#[test]
fn a_proof_game_may_castle_promote_and_capture_en_passant() {
    for moves in
        ["e4 e5 Nf3 Nf6 Be2 Be7 O-O O-O", "e4 a6 e5 d5 exd6", "a4 b5 axb5 h6 b6 h5 bxa7 h4 axb8=N"]
    {
        let play = |at: Position, san| at.play(at.parse_san(san).unwrap()).unwrap();
        let end = moves.split(' ').fold(Position::initial(), play);
        let plies = moves.split(' ').count() as u32;
        let found = with_search(1 << 16, Tests::Legality, |search| {
            search.proof_game(&RetroPosition::new(end), plies, &mut |_| None)
        });
        let replay = |at: Position, last: &Retraction| at.play(last.played()).unwrap();
        let replayed = found.unwrap().expect(moves).iter().rev().fold(Position::initial(), replay);
        assert_eq!(replayed.key(), end.key());
    }
}

#[test]
fn an_interrupted_search_proves_nothing_and_spoils_nothing() {
    let position = read("4k2r/1ppppppp/p7/8/P7/8/1PPPPPPP/4K2R b Kk -");
    let expected = with_search(0, Tests::Validity, |search| last_moves(search, &position, 6));
    with_search(1024, Tests::Validity, |search| {
        for more in 0..5 {
            let limit = search.nodes() + more;
            let mut stop = |nodes| (nodes >= limit).then_some(Reason::Nodes);
            assert_eq!(search.refute(&position, 6, &mut stop), Err(Reason::Nodes));
            assert_eq!(search.nodes(), limit);
        }
        assert_eq!(last_moves(search, &position, 6), expected);
    });
}

#[test]
fn the_deepest_search_fits_its_stated_stack() {
    let deepest = || {
        let position = read("4k3/8/8/8/8/8/8/4K3 w - -");
        with_search(1024, Tests::Legality, |search| {
            assert_eq!(search.refute(&position, MAX_PLIES, &mut |_| None), Ok(None));
            assert_eq!(
                search.refute(&position, MAX_PLIES + 1, &mut |_| None),
                Err(Reason::Capacity)
            );
            let mut stop = |nodes| (nodes > 100_000).then_some(Reason::Nodes);
            let _ = search.ply(&position, MAX_PLIES, MAX_PLIES, &mut stop);
            let _ = search.proof_game(&position, MAX_PLIES, &mut stop);
        });
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(deepest).unwrap().join().unwrap();
}

#[test]
fn a_retraction_of_another_position_is_rejected_in_words() {
    let foreign = RetroPosition::new(Position::initial()).retractions().next().unwrap();
    let refutation = with_search(0, Tests::Validity, |search| {
        search.reject(&read("k1K5/8/8/8/8/8/7P/6B1 w - -"), foreign, 2, &mut |_| None)
    });
    let refutation = refutation.unwrap().unwrap();
    assert_eq!(refutation.flaw.to_string(), "that is no valid last move of this position");
    assert!(refutation.line.is_empty());
}
