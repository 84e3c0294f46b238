//! The executable as a command and as an engine, and positions that several tests use.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use cozy_chess::util::parse_uci_move;
use cozy_chess::{Board, GameStatus};
use serde_json::Value;

pub(crate) const INITIAL: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/// Mate in 1 by a1a8.
pub(crate) const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1";
/// Mate in 2 by a1a6.
pub(crate) const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";
/// Mate in 2 by c6b6 and c6c7.
pub(crate) const TWO_KEYS: &str = "k7/8/2K5/8/8/8/8/7R w - - 0 1";
/// Mate in 4 by a4d7.
pub(crate) const EVERGREEN: &str = "1r2k1r1/pbppnp1p/1b3P2/8/Q7/B1PB1q2/P4PPP/3R2K1 w - - 0 1";
/// Black is mated in 2 after b8c8, and in 1 after b8a8.
pub(crate) const DOOMED: &str = "1k6/8/1K6/8/8/8/8/3R4 b - - 0 1";

/// Only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) fn matein(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_matein"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    pub(crate) fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    /// Each object's verdict as UCI writes it, or `error`.
    pub(crate) fn verdicts(&self) -> Vec<String> {
        let verdict = |object: &Value| match (&object["verdict"], &object["attacker"]) {
            (Value::String(name), Value::String(side)) => {
                format!("{name} {side} {}", object["moves"])
            }
            _ => "error".to_owned(),
        };
        self.json().iter().map(verdict).collect()
    }
}

pub(crate) fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut child = matein(arguments).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let (stdout, stderr) = (text(output.stdout), text(output.stderr));
    assert!(!stderr.contains("panicked"), "{stderr}");
    Run { status: output.status.code().unwrap(), stdout, stderr }
}

/// Runs `solve - --json` with a small hash.
pub(crate) fn solve(flags: &[&str], input: impl AsRef<[u8]>) -> Run {
    run(&[&["solve", "-", "--json", "--hash", "4"], flags].concat(), input)
}

pub(crate) fn words(array: &Value) -> Vec<String> {
    array.as_array().unwrap().iter().map(|word| word.as_str().unwrap().to_owned()).collect()
}

/// Replays moves by another program's rules.
pub(crate) fn replay(fen: &str, moves: &[String]) -> Board {
    let mut board: Board = fen.parse().unwrap();
    for text in moves {
        board.try_play(parse_uci_move(&board, text).unwrap()).expect(text);
    }
    board
}

pub(crate) fn mates(fen: &str, moves: &[String]) -> bool {
    replay(fen, moves).status() == GameStatus::Won
}

pub(crate) struct Engine {
    pub(crate) child: Child,
    lines: Receiver<String>,
}

impl Engine {
    pub(crate) fn start() -> Self {
        let mut child = matein(&[]).spawn().unwrap();
        let (stdout, (sender, lines)) = (child.stdout.take().unwrap(), mpsc::channel());
        let forward = move |line: Result<String, _>| sender.send(line.unwrap());
        thread::spawn(move || BufReader::new(stdout).lines().try_for_each(forward));
        let mut engine = Self { child, lines };
        engine.send("setoption name Hash value 4");
        engine
    }

    /// Sends commands parted by `; `.
    pub(crate) fn send(&mut self, commands: &str) {
        let text = commands.replace("; ", "\n") + "\n";
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    /// The lines up to and including the first that holds `mark`.
    pub(crate) fn until(&mut self, mark: &str) -> Vec<String> {
        let mut lines = Vec::new();
        while !lines.last().is_some_and(|line: &String| line.contains(mark)) {
            let line = self.lines.recv_timeout(PATIENCE);
            lines.push(line.unwrap_or_else(|error| panic!("no {mark}: {error}; after {lines:#?}")));
        }
        lines
    }

    /// All that the engine says before it is ready again.
    pub(crate) fn ask(&mut self, commands: &str) -> Vec<String> {
        self.send(&format!("{commands}; isready"));
        let mut lines = self.until("readyok");
        lines.pop();
        lines
    }

    pub(crate) fn go(&mut self, commands: &str) -> Answer {
        self.send(commands);
        Answer(self.until("bestmove"))
    }

    /// Closes the input, and gives what the engine says before it ends by itself.
    pub(crate) fn finish(mut self) -> Vec<String> {
        drop(self.child.stdin.take());
        let lines = std::iter::from_fn(|| match self.lines.recv_timeout(PATIENCE) {
            Err(mpsc::RecvTimeoutError::Timeout) => panic!("the engine lives on"),
            line => line.ok(),
        });
        let lines = lines.collect();
        assert!(self.child.wait().unwrap().success());
        lines
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// The lines of one search, ending in `bestmove`.
#[derive(Debug)]
pub(crate) struct Answer(pub(crate) Vec<String>);

#[derive(Debug)]
pub(crate) struct Variation {
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    pub(crate) score: String,
    pub(crate) pv: Vec<String>,
}

impl Answer {
    pub(crate) fn best(&self) -> &str {
        self.0.last().unwrap().split(' ').nth(1).unwrap()
    }

    pub(crate) fn verdict(&self) -> &str {
        let line = &self.0[self.0.len() - 2];
        line.strip_prefix("info string verdict ").expect(line)
    }

    pub(crate) fn has(&self, text: &str) -> bool {
        self.0.iter().any(|line| line.contains(text))
    }

    /// The last set of lines, which must be numbered in order, of one depth, and lead to `bestmove`.
    pub(crate) fn variations(&self) -> Vec<Variation> {
        let start = self.0.iter().rposition(|line| line.contains(" multipv 1 ")).expect("a line");
        let lines = self.0[start..].iter().filter(|line| line.contains(" multipv "));
        let read = |(line, rank): (&String, u32)| {
            let after =
                |word: &str| line.split(' ').skip_while(|&own| own != word).skip(1).collect();
            let (depth, nodes): (Vec<_>, Vec<_>) = (after("depth"), after("nodes"));
            assert_eq!(after("multipv")[0], rank.to_string());
            Variation {
                depth: depth[0].parse().unwrap(),
                nodes: nodes[0].parse().unwrap(),
                score: after("score")[..2].join(" "),
                pv: after("pv").into_iter().map(str::to_owned).collect(),
            }
        };
        let variations: Vec<_> = lines.zip(1..).map(read).collect();
        assert!(variations.iter().all(|line| line.depth == variations[0].depth), "{self:#?}");
        assert_eq!(variations[0].pv[0], self.best());
        variations
    }

    pub(crate) fn top(&self) -> Variation {
        self.variations().remove(0)
    }

    pub(crate) fn scores(&self) -> Vec<String> {
        self.variations().into_iter().map(|line| line.score).collect()
    }

    /// Checks that the final lines are legal, and that those with a mate score are complete.
    pub(crate) fn replayed(self, fen: &str) -> Self {
        for Variation { score, pv, .. } in self.variations() {
            let mated = mates(fen, &pv);
            if let Some(moves) = score.strip_prefix("mate ") {
                let moves: i32 = moves.parse().unwrap();
                let plies = if moves > 0 { 2 * moves - 1 } else { -2 * moves };
                assert!(mated && pv.len() as i32 == plies, "{self:#?}");
            }
        }
        self
    }
}

/// One search from a FEN, in an engine of its own, with its lines checked.
pub(crate) fn search(fen: &str, commands: &str) -> Answer {
    Engine::start().go(&format!("position fen {fen}; {commands}")).replayed(fen)
}
