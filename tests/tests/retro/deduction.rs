//! The captures and promotions that a position needs, forced last moves, and games of any length.

use matein_core::Reason;
use matein_core::board::Position;
use matein_core::board::retro::{Question, RetroPosition, Search, Tests, Witness};

use crate::games::positions;
use crate::{read, with_search};

/// An illegal position that passes the static tests, part of the reason, and a legal twin.
const CASES: [[&str; 3]; 4] = [
    [
        "rnbqkbnr/pppp1ppp/5p2/8/8/8/1PPPPPPP/RNBQKBNR w - -",
        "Black's pawns need 1 capture, but with 1 piece lost by White and no piece by Black",
        "rnbqkbnr/pppp1ppp/5p2/8/8/8/PPPPP1PP/RNBQKBNR w - -",
    ],
    [
        "NBbk2nr/3q4/2p4p/1pbpppp1/1pP2P2/P5P1/3PPN1P/R1BQKn1R w K -",
        "White's pawns need 1 promotion, Black's pawns need 1 capture, but",
        "Nnbk2nr/3q4/2p4p/1pbpppp1/1pP2P2/P5P1/3PPN1P/R1BQKB1R w K -",
    ],
    [
        "2bqkbr1/2ppppp1/1pn2n1p/4P3/4P3/2P1KN2/PP2P1PP/1RBQ1B1R b - -",
        "victims on the right squares",
        "2bqkbr1/2ppppp1/1pn2n1p/4P3/8/2P1KN2/PP1PP1PP/1RBQ1B1R b - -",
    ],
    // Only a pawn's capture can have given this check.
    [
        "1rb2q1r/p1pp3p/n4pkn/1B1Q1P2/4pP2/1P6/P1P2NPP/RN2K1BR b - -",
        "White's pawns need 2 captures, Black's pawns need 1 capture, but",
        "1rb2q1r/p1pp3p/n4kpn/1B1Q1P2/4pP2/1P6/P1P2NPP/RN2K1BR b - -",
    ],
];

fn reason(search: &mut Search<'_>, position: &RetroPosition) -> Option<String> {
    search.refute(position, 1, &mut |_| None).unwrap().map(|it| it.flaw.to_string())
}

fn witness(
    search: &mut Search<'_>,
    position: &RetroPosition,
    nodes: u64,
) -> Result<Option<Witness>, Reason> {
    let end = search.nodes() + nodes;
    search.witness(position, &mut |nodes| (nodes >= end).then_some(Reason::Nodes))
}

/// Plays the game with another library's rules, and compares the board, the side and the rights.
fn assert_reaches(game: &Witness, position: &Position) {
    let mut board = cozy_chess::Board::default();
    for next in game.iter() {
        board.try_play(next.played().uci(true).to_string().parse().unwrap()).unwrap();
    }
    let fields = |fen: String| fen.split(' ').take(3).collect::<Vec<_>>().join(" ");
    assert_eq!(fields(board.to_string()), fields(position.to_string()));
}

#[test]
fn each_case_is_refuted_and_its_twin_has_a_game() {
    for [illegal, words, twin] in CASES {
        let (illegal, twin) = (read(illegal), read(twin));
        assert_eq!(
            with_search(64, Tests::Legality, |search| reason(search, &illegal)),
            None,
            "{illegal}"
        );
        for slots in [0, 1 << 12] {
            with_search(slots, Tests::Deduction, |search| {
                let reason = reason(search, &illegal);
                assert!(
                    reason.as_ref().is_some_and(|it| it.contains(words)),
                    "{illegal}: {reason:?}"
                );
                assert_eq!(witness(search, &illegal, 1 << 20), Ok(None));
                let game = witness(search, &twin, 1 << 22).unwrap_or_else(|_| panic!("{twin}"));
                assert_reaches(&game.unwrap_or_else(|| panic!("{twin}")), &twin.position());
            });
        }
    }
}

#[test]
fn more_rights_are_refuted() {
    let square = |name: &str| name.parse().unwrap();
    let cases = [
        (
            "2bq2r1/r1ppp2p/2p2k1b/6R1/pPn1P1n1/N6N/P2P1PPP/R1B1KB2 w - -",
            Question::Castling(square("a1")),
        ),
        (
            "rnb1kbnr/2ppq1p1/8/B4p1p/2pP4/6P1/PP2PP1P/RN2KBNR b KQkq -",
            Question::EnPassant(square("d3")),
        ),
    ];
    for (fen, question) in cases {
        let position = read(fen).with_unknown_en_passant();
        let answer = |tests| {
            with_search(1 << 10, tests, |s| s.answer(&position, question, 1, &mut |_| None))
        };
        assert_eq!(
            [answer(Tests::Legality), answer(Tests::Deduction)],
            [Ok(None), Ok(Some(false))]
        );
    }
}

fn no_position_is_refuted(games: usize, stride: usize) {
    with_search(1 << 14, Tests::Deduction, |search| {
        for (games, chess960) in [(games, false), (games / 4, true)] {
            for (index, played) in positions(77, games, chess960).enumerate() {
                if index % stride == 0 || played.is_special() {
                    assert_eq!(reason(search, &played.retro()), None, "{}", played.after);
                }
            }
        }
    });
}

#[test]
fn no_position_of_a_game_is_refuted() {
    no_position_is_refuted(200, 8);
}

#[test]
#[ignore = "takes minutes"]
fn nor_is_any_in_many_more_games() {
    no_position_is_refuted(8000, 1);
}

#[test]
fn positions_of_random_games_get_a_game() {
    let sample: Vec<_> = positions(78, 30, false).step_by(173).collect();
    let mut found = 0;
    with_search(1 << 14, Tests::Deduction, |search| {
        for played in &sample {
            if let Ok(game) = witness(search, &played.retro(), 1 << 18) {
                assert_reaches(&game.expect("a game reaches it"), &played.after);
                found += 1;
            }
        }
    });
    assert!(4 * found > 3 * sample.len(), "{found} of {}", sample.len());
}

#[test]
fn a_game_has_the_stated_rights_and_the_stated_last_move() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w";
    let passing = "rnbqkbnr/ppp1pppp/8/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq";
    let cases =
        [(start, "KQkq -"), (start, "Kq -"), (start, "- -"), (passing, "d6"), (passing, "-")];
    with_search(1 << 12, Tests::Deduction, |search| {
        for (board, rights) in cases {
            let position = read(&format!("{board} {rights}"));
            let game = witness(search, &position, 1 << 22).unwrap().unwrap();
            assert_reaches(&game, &position.position());
            assert_eq!(game.last().is_some_and(|last| last.to_string() == "d7d5"), rights == "d6");
        }
    });
}
