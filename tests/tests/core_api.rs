//! The core as an embedder meets it: one call, monitors, positions from text and pieces, and serde.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use matein_core::board::retro::{self, RetroPosition, Tests};
use matein_core::board::{self, Cache, FenError, Frame, Game, Position, Prover, SetupError};
use matein_core::{Color, Goal, Monitor, Piece, Query, Reason, Role, Slot, Verdict, plane};
use serde_json::{from_str, json, to_string, to_value};

const ROOK_ENDING: &str = "8/8/8/3k4/8/8/2R5/K2R4 b - - 0 1";
/// Mate in 3 for White.
const SHORT: &str = "r5rk/5p1p/5R2/4B3/8/8/7P/7K w - - 0 1";

fn read<T: FromStr<Err: Debug>>(text: &str) -> T {
    text.parse().unwrap()
}

fn solve(
    fen: &str,
    moves: u32,
    slots: usize,
    monitor: &mut dyn Monitor<board::Move>,
) -> board::Solution {
    let query = Query::least(Color::White, moves);
    board::solve(&read(fen), query, &[], &mut vec![Slot::EMPTY; slots], monitor)
}

#[derive(Default)]
struct Log {
    limit: Option<u64>,
    refuted: Vec<u32>,
    found: Vec<(u32, usize)>,
}

impl<M> Monitor<M> for Log {
    fn poll(&mut self, nodes: u64) -> Option<Reason> {
        self.limit.filter(|&limit| nodes >= limit).map(|_| Reason::Nodes)
    }

    fn refuted(&mut self, moves: u32, _: u64) {
        self.refuted.push(moves);
    }

    fn found(&mut self, moves: u32, line: &[M], _: u64) {
        self.found.push((moves, line.len()));
    }
}

#[test]
fn one_call_goes_as_deep_as_its_memory_allows() {
    for slots in [board::slots_needed(3), board::slots_needed(3) + 1023, 1 << 14] {
        let solution = solve(SHORT, 3, slots, &mut |_| None);
        assert_eq!(solution.verdict(), read("win white 3"));
        let end =
            solution.line().iter().fold(read::<Position>(SHORT), |at, &mv| at.play(mv).unwrap());
        assert_eq!((solution.line().len(), end.winner()), (5, Some(Color::White)));
    }
    let short_of = |slots| solve(SHORT, 3, slots, &mut |_| None).verdict();
    assert_eq!(short_of(board::slots_needed(3) - 1), read("unknown white 2 capacity"));
    assert_eq!(short_of(0), read("unknown white 0 capacity"));
}

#[test]
fn one_call_heeds_root_moves_and_leaves_memory_fit_for_the_next() {
    let (game, query) = (read::<Game>(SHORT), Query::least(Color::White, 3));
    let mut memory = vec![Slot::EMPTY; 1 << 12];
    let first = board::solve(&game, query, &[], &mut memory, &mut |_| None);
    let idle = [game.position().parse_uci("h2h3").unwrap()];
    let restricted = board::solve(&game, query, &idle, &mut memory, &mut |_| None);
    assert_eq!(restricted.verdict(), read("none white 3"));
    assert_eq!(board::solve(&game, query, &[], &mut memory, &mut |_| None), first);
}

#[test]
fn one_call_finds_a_deep_mate_that_the_refuter_alone_does_not() {
    let (game, query) = (read::<Game>(ROOK_ENDING), Query::any(Color::White, 20));
    let limit = || Log { limit: Some(200_000), ..Log::default() };
    let mut memory = vec![Slot::EMPTY; 1 << 17];
    let found = board::solve(&game, query, &[], &mut memory, &mut limit());
    assert!(found.verdict().mate().is_some(), "{found:?}");

    let (mut cache, mut frames) = (Cache::new(&mut memory), vec![Frame::EMPTY; Frame::needed(20)]);
    let mut search = Prover::new(&mut cache, &game).search(query, &mut frames);
    search.run(&mut limit());
    assert!(search.nodes() > 2 * found.nodes(), "{} and {}", search.nodes(), found.nodes());
}

#[test]
fn one_monitor_watches_and_stops_every_search() {
    let mut log = Log::default();
    let least = solve(ROOK_ENDING, 20, 1 << 17, &mut log).verdict().mate().unwrap();
    assert!(
        log.refuted.is_sorted_by(|a, b| a < b) && log.refuted.iter().all(|&moves| moves < least)
    );
    assert!(!log.refuted.is_empty() && !log.found.is_empty());
    assert!(log.found.is_sorted_by(|a, b| a.0 > b.0));
    assert!(log.found.iter().all(|&(moves, plies)| moves >= least && plies == 2 * moves as usize));

    let (mut log, mut memory) = (Log::default(), vec![Slot::EMPTY; 1 << 12]);
    let (position, query) = (read("w k0,0|K2,-1|R2,-3|R-3,4|R1,1"), Query::least(Color::White, 3));
    let mut erased: &mut dyn Monitor<plane::Move> = &mut log;
    plane::solve(&position, query, &[], &mut memory, &mut erased);
    assert!(log.refuted.starts_with(&[0, 1, 2]));

    let mut log = Log { limit: Some(1), ..Log::default() };
    let stopped = |verdict| matches!(verdict, Verdict::Unknown { reason: Reason::Nodes, .. });
    assert!(stopped(plane::solve(&position, query, &[], &mut memory, &mut log).verdict()));
    assert!(stopped(solve(ROOK_ENDING, 20, 1 << 14, &mut log).verdict()));
    let (mut search, position) =
        (retro::Search::new(&mut memory, Tests::Validity), RetroPosition::new(read(SHORT)));
    assert_eq!(search.refute(&position, 9, &mut retro::polling(&mut log)), Err(Reason::Nodes));
}

#[test]
fn parsing_a_fen_drops_no_flag() {
    let error = |fen: &str| fen.parse::<Position>().unwrap_err();
    assert_eq!(error("4rkr1/4p1p1/8/8/8/8/8/6KR w K - 0 1"), SetupError::CastlingFlag('K'));
    assert_eq!(error("4k3/8/8/8/8/8/8/4K3 w - e6"), SetupError::EnPassant(read("e6")));
    assert_eq!(error("8/8 w - -"), SetupError::Invalid(FenError::RankCount(2)));
    let chess960: Position = read("4rkr1/4p1p1/8/8/8/8/8/6KR w H - 0 1");
    assert!(chess960.castling_rooks().eq([read("h1")]));
}

#[test]
fn positions_of_random_games_are_rebuilt_from_their_parts() {
    let mut rng = fastrand::Rng::with_seed(13);
    let chess960 = read("1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/RK5R w HAgb - 0 1");
    for start in [Position::initial(), chess960].repeat(20) {
        let mut game = Game::new(start);
        while let Some(mv) = rng.choice(game.position().legal_moves().collect::<Vec<_>>())
            && game.position().fullmove_number() < 60
        {
            game.play(mv).unwrap();
            let position = *game.position();
            let bare = Position::from_pieces(position.side_to_move(), position.pieces()).unwrap();
            let built = position.castling_rooks().try_fold(bare, Position::with_castling).unwrap();
            let built = position.en_passant().map_or(Ok(built), |at| built.with_en_passant(at));
            let clock = position.halfmove_clock() as u16;
            assert_eq!(built.unwrap().with_counters(clock, position.fullmove_number()), position);
            assert_eq!(read::<Position>(&position.to_string()), position);

            let stored: Game = from_str(&to_string(&game).unwrap()).unwrap();
            assert_eq!((stored.position(), stored.history()), (&position, game.history()));
            assert_eq!(stored.occurrences(), game.occurrences());
        }
    }
}

#[test]
fn pieces_that_make_no_position_are_refused() {
    let build = |turn, pieces: &[(&str, &str)]| {
        Position::from_pieces(turn, pieces.iter().map(|&(at, piece)| (read(at), read(piece))))
    };
    let with = |piece| build(Color::White, &[("e1", "white king"), ("e8", "black king"), piece]);
    assert_eq!(with(("e1", "white rook")), Err(SetupError::Occupied(read("e1"))));
    assert_eq!(with(("a1", "white pawn")), Err(FenError::BackRankPawn(read("a1")).into()));
    assert_eq!(with(("e2", "white rook")), Err(FenError::WaitingSideInCheck(Color::Black).into()));
    assert_eq!(build(Color::Black, &[]), Err(FenError::KingCount(Color::White, 0).into()));

    let position: Position = read("r6r/4k3/8/8/8/8/7R/RR1QK2n w A - 0 1");
    for square in ["b1", "c1", "d1", "h1", "h2", "a8"].map(read) {
        assert_eq!(position.with_castling(square), Err(SetupError::Castling(square)));
    }
    assert_eq!(position.with_en_passant(read("a6")), Err(SetupError::EnPassant(read("a6"))));
}

#[test]
fn passing_loses_en_passant_and_history_only() {
    let mut game: Game = read("r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 9");
    game.set_draw_claims(false);
    let passed = game.passed().unwrap();
    assert_eq!(*passed.position(), read("r3k3/8/8/3pP3/8/8/8/4K2R b Kq - 0 9"));
    assert!(!passed.has_draw_claims());
    assert_eq!(read::<Position>("4k3/8/8/8/8/8/8/r3K3 w - -").passed(), None);

    let passed = |icn| read::<plane::Position>(icn).passed();
    assert_eq!(
        passed("w 4,6 3/100 7 K0,0+|R5,0+|p4,5|k9,9"),
        Some(read("b 3/100 7 K0,0+|R5,0+|p4,5|k9,9"))
    );
    for barred in ["w K0,0|r0,9", "b K0,0|r0,9", "w 100/100 1 K0,0|k9,9"] {
        assert_eq!(passed(barred), None, "{barred}");
    }
}

#[test]
fn both_boards_tell_check_mate_and_stalemate_alike() {
    for (fen, icn, expected) in [
        ("k7/8/1Q6/8/8/8/8/7K b - -", "b k0,0|R1,5|R-1,5|R5,1|R5,-1", [false, false, true]),
        ("k7/1Q6/2K5/8/8/8/8/8 b - -", "b k0,0|R1,5|R-1,5|R0,5", [true, true, false]),
        ("k7/8/Q7/8/8/8/8/7K b - -", "b k0,0|R0,5", [true, false, false]),
        ("k7/8/8/8/8/8/8/7K b - -", "b k0,0|R1,5", [false, false, false]),
    ] {
        let (board, plane): (Position, plane::Position) = (read(fen), read(icn));
        assert_eq!([board.is_check(), board.is_checkmate(), board.is_stalemate()], expected);
        assert_eq!([plane.is_check(), plane.is_checkmate(), plane.is_stalemate()], expected);
        assert_eq!(board.winner(), plane.winner());
        assert_eq!(board.in_check(Color::Black), plane.in_check(Color::Black));
        assert_eq!(plane::Position::from_pieces(Color::Black, plane.pieces()).as_ref(), Ok(&plane));
    }
    let already_won: plane::Position = read("w k0,0|R0,5");
    assert!(!already_won.is_checkmate() && !already_won.is_stalemate());
}

#[test]
fn small_types_parse_what_they_display_and_nothing_else() {
    fn check<T: FromStr<Err: Debug> + Display>(good: &[&str], bad: &[&str]) {
        good.iter().for_each(|&text| assert_eq!(read::<T>(text).to_string(), text));
        bad.iter().for_each(|text| assert!(text.parse::<T>().is_err(), "{text}"));
    }
    check::<Color>(&["white", "black"], &["", "w"]);
    check::<Role>(&["pawn", "king"], &["kings"]);
    check::<Piece>(&["black knight"], &["knight", "black  knight"]);
    check::<board::Square>(&["a1", "h8"], &["i1", "a9", "é"]);
    check::<plane::Square>(&["-3,1000000000000000000"], &["1", "1,2,3", "0,1000000000000000001"]);
    check::<Verdict>(
        &["win white 0", "win-within black 7", "none white 2", "unknown black - time"],
        &["win white -", "win white 2 time", "unknown white 2", "mate white 2"],
    );
}

#[test]
fn serde_keeps_its_forms() {
    let query = Query::any(Color::Black, 3).with_goal(Goal::Draw { repetition: 4 });
    let stored = json!({"attacker": "Black", "moves": 3, "least": false, "goal": {"Draw": {"repetition": 4}}});
    assert_eq!(to_value(query).unwrap(), stored);
    assert_eq!(serde_json::from_value::<Query>(stored).unwrap(), query);

    let solution = to_value(solve("k7/8/1K6/8/8/8/8/7R w - -", 1, 1 << 10, &mut |_| None)).unwrap();
    assert_eq!(solution["verdict"], json!({"Win": {"attacker": "White", "moves": 1}}));
    assert_eq!(solution["line"], json!(["h1h8"]));

    let game = |moves: &str| json!({"start": SHORT, "moves": moves, "draw_claims": false});
    let stored: Game = serde_json::from_value(game("f6a6 f7f6")).unwrap();
    assert!(!stored.has_draw_claims() && stored.position().fullmove_number() == 2);
    let error = |moves: &str| serde_json::from_value::<Game>(game(moves)).unwrap_err().to_string();
    assert_eq!(error("f6a6 f7f5"), "move f7f5: not legal in this position");
    assert_eq!(error(&"f6a6 ".repeat(999)), "a stored game has at most 150 moves");
    assert!(from_str::<Position>(r#""4k3/8/8/8/8/8/8/4K3 w K -""#).is_err());
}

#[test]
fn serde_refuses_to_lose_a_repetition_on_the_plane() {
    let mut position: plane::Position = read("w 0/100 1 K0,0|k9,9");
    assert_eq!(to_value(&position).unwrap(), json!("w 0/100 1 K0,0|k9,9"));
    assert_eq!(from_str::<plane::Position>(&to_string(&position).unwrap()).unwrap(), position);
    for mv in ["0,0>0,1", "9,9>9,8", "0,1>0,0", "9,8>9,9"] {
        position.play(read(mv)).unwrap();
    }
    assert!(to_string(&position).unwrap_err().to_string().contains("repetitions"));
}
