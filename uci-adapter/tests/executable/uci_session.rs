//! The handshake, bad commands, the order of commands, and the end of a session.

use std::io::Write;
use std::process::Stdio;

use crate::harness::*;

fn count(lines: &[String], start: &str) -> usize {
    lines.iter().filter(|line| line.starts_with(start)).count()
}

#[test]
fn the_handshake_declares_every_option() {
    let lines = Engine::start().ask("uci");
    assert!(lines[0].starts_with("id name matein ") && lines[lines.len() - 1] == "uciok");
    for name in ["Hash", "Clear Hash", "Threads", "MultiPV", "Ponder", "UCI_Chess960", "MateIn"] {
        assert_eq!(count(&lines, &format!("option name {name} type ")), 1);
    }
}

#[test]
fn move_overhead_is_taken_from_a_clock_but_not_from_movetime() {
    let mut engine = Engine::start();
    engine.send("setoption name Move Overhead value 10000");
    let mut limit =
        |limits| engine.go(&format!("go matein 30 nodes 20000 {limits}")).verdict().to_owned();
    assert!(limit("wtime 290000").ends_with(" time"));
    assert!(limit("wtime 9000000 movetime 10000").ends_with(" nodes"));
}

#[test]
fn a_bad_command_gets_one_error_that_names_the_cause() {
    let mut engine = Engine::start();
    for (command, cause) in [
        ("castle", "'castle'"),
        ("setoption name Colour value red", "'Colour'"),
        ("setoption name Hash value 0", "from 1 to"),
        ("setoption name Threads value many", "'many'"),
        ("setoption name Ponder value 1", "true or false"),
        ("position startpos moves e2e4 e2e4", "move 2 'e2e4'"),
        ("position fen 8/8 w - -", "2 ranks"),
        ("position icn w K0,0|k0,0", "0,0"),
        (&"x".repeat(1 << 21), "longer than"),
    ] {
        let lines = engine.ask(command);
        assert!(lines.len() == 1 && lines[0].starts_with("info string error "), "{lines:?}");
        assert!(lines[0].contains(cause), "{lines:?}");
    }
    assert_eq!(engine.ask("stop; ponderhit; debug on; ; setoption name Clear Hash"), [""; 0]);
    assert_eq!(engine.go("position startpos; go matein 3").verdict(), "none white 3");
}

#[test]
fn unknown_words_are_skipped_and_the_rest_obeyed() {
    let mut engine = Engine::start();
    let answer = engine.go(&format!("joho position fen {BACK_RANK}; go mate 2 foo"));
    assert_eq!((answer.verdict(), answer.best()), ("win white 1", "a1a8"));
}

#[test]
fn a_bad_go_is_answered_at_once_with_a_legal_move() {
    let mut engine = Engine::start();
    for go in ["mate", "matein x", "searchmoves e2e5", "stalematein", "drawin 3"] {
        let answer = Answer(engine.ask(&format!("go {go}"))).replayed(INITIAL);
        assert!(answer.0[0].starts_with("info string error ") && !answer.has("verdict"), "{go}");
    }
}

#[test]
fn after_a_bad_position_go_says_nothing_of_the_old_one() {
    let mut engine = Engine::start();
    let overlong = format!("position startpos moves{}", " g1f3 g8f6 f3g1 f6g8".repeat(60_000));
    for bad in ["position fen junk", "position", "position startpos moves a1a8", &overlong] {
        let answer = engine.go(&format!("position fen {BACK_RANK}; {bad}; ucinewgame; go mate 1"));
        assert_eq!((count(&answer.0, "info string error"), answer.0.len()), (2, 3));
        assert_eq!(answer.best(), "(none)");
    }
}

#[test]
fn the_cache_lasts_until_it_is_cleared() {
    let mut engine = Engine::start();
    let mut nodes = |before: &str| engine.go(&format!("{before}; go matein 4")).top().nodes;
    let fresh = nodes("position startpos");
    assert!(nodes("position startpos") < fresh / 2);
    assert_eq!(nodes("ucinewgame"), fresh);
    assert_eq!(nodes("setoption name Clear Hash"), fresh);
}

#[test]
fn piped_searches_finish_in_order_if_bounded() {
    let mut engine = Engine::start();
    engine.send(&format!("go matein 4; position fen {EVERGREEN}; go matein 4"));
    engine.send(
        "position startpos; go infinite; go; go ponder movetime 99999999; go mate 30 infinite",
    );
    let lines = engine.finish();
    let verdicts: Vec<_> = lines.iter().filter_map(|line| line.split_once("verdict ")).collect();
    assert_eq!((verdicts[0].1, verdicts[1].1), ("none white 4", "win white 4"));
    assert!(verdicts[2].1.ends_with(" stop"));
    assert_eq!(count(&lines, "bestmove"), 6);
}

#[test]
fn an_idle_stop_does_not_reach_the_next_search() {
    assert_eq!(search(INITIAL, "stop; go matein 4").verdict(), "none white 4");
}

#[test]
fn stop_is_seen_within_a_few_thousand_nodes_on_both_geometries() {
    for position in ["startpos", "icn w K20,4|Q2,2|R5,3|k6,4"] {
        for go in ["matein 30", "mate 30", "infinite"] {
            // The first search only holds the engine until the other lines are in its inbox.
            let mut engine = Engine::start();
            engine.go(&format!("go infinite; position {position}; go {go}; stop"));
            let answer = Answer(engine.until("bestmove"));
            assert!(answer.top().nodes < 10_000, "{answer:#?}");
        }
    }
}

#[test]
fn a_closed_pipe_ends_the_engine_quietly() {
    let mut child = matein(&[]).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    drop(child.stdout.take());
    // Another test's child may hold the pipe for a moment, between its fork and its exec.
    while writeln!(stdin, "uci").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn quit_ends_a_search_and_the_process() {
    let mut engine = Engine::start();
    engine.send("go matein 30; quit");
    assert!(engine.child.wait().unwrap().success());
}

#[test]
fn commands_in_any_order_get_one_answer_each() {
    let positions = [BACK_RANK, DOOMED, INITIAL, "junk"].map(|fen| format!("position fen {fen}"));
    let others = "go infinite|go ponder|go mate 9|go matein 2|go nodes 3000|go movetime 1|go bad|stop|\
        stop|stop|ponderhit|isready|ucinewgame|position icn w K20,4\\Q2,2\\R5,3\\k6,4|\
        setoption name Threads value 2|setoption name Threads value 1|setoption name Hash value 1|\
        setoption name Hash value 2|setoption name MultiPV value 3|setoption name MultiPV value 1";
    let commands: Vec<_> =
        others.split('|').map(|text| text.replace('\\', "|")).chain(positions).collect();
    let mut rng = fastrand::Rng::with_seed(7);
    let (mut engine, mut sent) = (Engine::start(), Vec::new());
    for _ in 0..600 {
        sent.push(rng.choice(&commands).unwrap().clone());
        engine.send(sent.last().unwrap());
        std::thread::sleep(std::time::Duration::from_micros(rng.u64(..40).pow(2)));
    }
    engine.send("stop");
    let lines = engine.finish();
    assert_eq!(count(&lines, "bestmove"), count(&sent, "go"));
    assert_eq!(count(&lines, "readyok"), count(&sent, "isready"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_hash_that_cannot_be_had_is_refused() {
    let commands =
        ["2", "600", "4000000"].map(|size| format!("setoption name Hash value {size}\n"));
    let commands = commands.concat() + "go matein 2";
    let script = format!("ulimit -v 500000; echo '{commands}' | \"$0\"");
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_matein")]).output().unwrap();
    let answer = Answer(str::from_utf8(&output.stdout).unwrap().lines().map(Into::into).collect());
    assert!(answer.has("error the system refuses 600 MB for the hash; Hash is 2"), "{answer:?}");
    assert!(answer.has(" MB are free; Hash is 2"), "{answer:?}");
    assert_eq!(answer.verdict(), "none white 2");
}

#[cfg(target_os = "linux")]
#[test]
fn resident_memory_stays_within_the_hash_and_16_megabytes() {
    let mut engine = Engine::start();
    engine.send("setoption name Hash value 40; setoption name Hash value 48");
    engine.go("setoption name Threads value 4; go mate 250 nodes 300000");
    engine.go("setoption name Threads value 256; go mate 20 nodes 300000");
    engine.go("go nodes 300000");
    engine.go("position icn w K20,4|Q2,2|R5,3|k6,4; go mate 30 nodes 20000");
    let status = std::fs::read_to_string(format!("/proc/{}/status", engine.child.id())).unwrap();
    let size = |name| {
        let kilobytes = status.split_whitespace().skip_while(|&word| word != name).nth(1);
        kilobytes.unwrap().parse::<u32>().unwrap()
    };
    // The code of a test build is several times that of a release, which is allowed 4 MB.
    let megabytes = (size("VmHWM:") - size("RssFile:")) / 1024 + 4;
    assert!((48..64).contains(&megabytes), "{megabytes} MB");
}
