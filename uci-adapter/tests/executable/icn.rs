//! Games of infinitechess.org, through UCI and the command line.

use crate::harness::*;

const PROMOTION: &str = "w 0/100 1 (8;q,n|1) 1,8,1,8 K2,6|P3,7|k1,8";
/// Three rooks mate, in the layout in which the site copies a game.
const GAME: &str = "[Event \"Casual;3 moves # bm\"]\n[Site \"https://www.infinitechess.org/\"]\n\
    [White \"Ann\"]\n[Black \"Bob\"]\n\n\
    w 0/100 1 k0,0|R-1,5|R1,5|R7,9\n\n\
    1. R7,9 > 8,9 {[%clk 0:09:56.7] two moves;mate\nfollows} | k0,0 > 0,1\n\
    2. R8,9 > 0,9 # {Done}\n";
const REPEATED: &str =
    "w k0,0|R-1,5|R1,5|R7,9 7,9>8,9|0,0>0,1|8,9>7,9|0,1>0,0|7,9>8,9|0,0>0,1|8,9>7,9";

fn verdict(icn: &str, flags: &[&str]) -> String {
    let run = run(&[&["solve", icn, "--json", "--hash", "1"], flags].concat(), "");
    assert_eq!(run.status, 0, "{icn}: {}{}", run.stdout, run.stderr);
    run.verdicts().concat()
}

#[test]
fn games_are_solved_at_their_end_by_both_front_ends() {
    let mut engine = Engine::start();
    for (icn, expected, best) in [
        (&*format!("{PROMOTION} P3,7>3,8=Q#"), "win white 0", Some("(none)")),
        (PROMOTION, "win white 1", Some("3,7>3,8=Q")),
        ("w 1 k0,0|R-1,5|R1,5|R7,9|r-1000000,3 7,9>0,9", "win white 1", Some("-1000000,3>0,3")),
        ("w 1 K0,0+|R30,0+|k5,50 0,0>2,0", "none white 1", None),
        ("[Variant \"Classical\"]", "none white 1", None),
        (
            "[Variant \"Chess\"] 1. 5,2>5,4|6,7>6,6 2. 4,2>4,4|7,7>7,5",
            "win white 1",
            Some("4,1>8,5"),
        ),
        (REPEATED, "none white 1", Some("0,1>0,0")),
        (&GAME.replace('\n', " "), "win white 0", Some("(none)")),
    ] {
        assert_eq!(verdict(icn, &["--in", "1", "--attacker", "white"]), expected, "{icn}");
        let answer = engine.go(&format!("position icn {icn}; go matein 1 attacker white"));
        assert_eq!(answer.verdict(), expected, "{icn}");
        assert!(best.is_none_or(|best| best == answer.best()), "{icn}: {}", answer.best());
    }
}

#[test]
fn the_moves_of_uci_go_on_from_those_of_the_game() {
    let mut engine = Engine::start();
    let answer = engine.go(&format!("position icn {REPEATED} moves 0,1>0,0; go matein 1"));
    assert_eq!(answer.verdict(), "none white 1");
    let board = "[Variant \"Chess\"] moves 5,2>5,4 1,7>1,6 5,4>5,5 4,7>4,5";
    let counts = ["startpos moves e2e4 a7a6 e4e5 d7d5", &format!("icn {board}")].map(|start| {
        engine.send(&format!("position {start}; go perft 3"));
        engine.until("Nodes searched").pop()
    });
    assert_eq!(counts[0], counts[1]);
}

#[test]
fn a_file_holds_games_of_many_lines_among_other_records() {
    let pgn = "[Event \"x\"]\n\n1. f3 e5 2. g4\n";
    let file = format!("{GAME}\n{pgn}\n{GAME}{PROMOTION}\n{BACK_RANK}\n[Variant \"Core\"]\n");
    let run = solve(&["--in", "1", "--attacker", "white"], file.replace('\n', "\r\n"));
    let expected = ["win white 0", "none white 1", "win white 0", "win white 1", "win white 1"];
    assert_eq!(run.verdicts(), [&expected[..], &["none white 1"]].concat());
    let lines: Vec<_> = run.json().iter().map(|answer| answer["line"].clone()).collect();
    assert_eq!(lines, [1, 12, 16, 26, 27, 28]);
    assert_eq!(run.json()[0]["id"], "Ann - Bob");
}

#[test]
fn at_picks_the_ply() {
    for (at, position, expected) in [
        ("start", "w 0/100 1 k0,0|R-1,5|R1,5|R7,9", "win white 1"),
        ("1", "b 1/100 1 k0,0|R-1,5|R1,5|R8,9", "win white 1"),
        ("-1", "w 2/100 2 k0,1|R-1,5|R1,5|R8,9", "win white 1"),
    ] {
        let run = solve(&["--at", at], GAME);
        assert_eq!(
            (&run.json()[0]["position"], run.verdicts()),
            (&position.into(), vec![expected.into()])
        );
    }
    let run = solve(&["--at", "4", "--in", "1"], GAME);
    assert_eq!(
        (run.status, &run.json()[0]["error"]),
        (2, &"bad ICN: the game ends at ply 3".into())
    );
}

#[test]
fn what_is_missing_or_foreign_is_named() {
    for (text, cause) in [
        ("[Variant \"Moon\"]\n\nw 0/100 1 (4|-3)\n\n1. 1,2>1,3\n", "the pieces are missing"),
        ("[Event \"x\"]\nw 1 royalcapture K0,0|k5,5\n", "the win condition royalcapture is not"),
        ("[Event \"x\"]\nw K0,0|HU1,1|k5,5\n", "the fairy piece huygen is not"),
        ("w K0,0|k5,5 0,0>1,1|5,5>7,7\n", "ply 2 is illegal"),
        ("1. 0,0>1,1\n", "these moves have no position"),
    ] {
        let run = solve(&["--in", "1"], text);
        assert!(run.status == 2 && run.stdout.contains(cause), "{text}: {}", run.stdout);
    }
}

#[test]
fn a_game_that_is_over_by_a_draw_says_so() {
    let run = run(&["solve", &format!("{REPEATED}|0,1>0,0"), "--in", "1", "--hash", "1"], "");
    assert!(run.stdout.contains("White has no forced mate"), "{}", run.stdout);
    assert!((run.stdout + &run.stderr).contains("the game is drawn, by repetition"));
}

#[test]
fn epd_keeps_the_history_that_repetition_sees() {
    let flags = ["--in", "1", "--attacker", "white"];
    let written = run(&[&["solve", REPEATED, "--epd"], &flags[..]].concat(), "").stdout;
    assert_eq!(solve(&flags, written).verdicts(), ["none white 1"]);
}

#[test]
fn diagrams_end_at_the_border() {
    let text = |icn: &str| run(&["solve", icn, "--in", "1", "--hash", "1"], "").stdout;
    let corner = text("w 12 (3|) 0,1000,-1000,3 K1,1|P2,2|k0,3");
    let expected = [
        "    +---------",
        "  3 |  k  .  .",
        "  2 |  .  .  P",
        "  1 |  .  K  .",
        "  0 |  .  .  .",
        "       0  1  2",
        "Not drawn: the border 0,1000,-1000,3",
    ];
    let expected = expected.join("\n");
    assert!(corner.contains(&expected) && corner.contains("12. P2,2>2,3=Q#"), "{corner}");
    let far = format!("-{0},{0},_,{0}", i64::MAX);
    let mate = text(&format!("w {far} k0,0|R-1,5|R1,5|R7,9"));
    assert!(mate.contains(&format!("the border {far}")) && mate.contains("R7,9>0,9#"), "{mate}");
    assert_eq!(text(PROMOTION).matches("  |\n").count(), 8);
}
