//! The examples that end each `--help`.

pub(crate) const MAIN: &str = r#"Without a command, matein is a UCI engine.

Examples:
  matein solve "kbK5/pp6/1P6/8/8/8/8/R7 w - -" --in 2
  matein solve "w k0,0|K2,-1|R2,-3|R-3,4|R1,1" --in 4
  matein solve "kbK5/pp6/1P6/8/8/8/8/R7 w - -" --in 2 --tree --proof morphy.proof
  matein verify morphy.proof
  matein solve problems.epd --time 10 --threads 4 --json
  matein horizon --plies 9
  matein retro "k1K5/8/8/8/8/8/7P/6B1 w - -" --plies 2

Exit status: 0 decided, 1 a stated answer is contradicted or a proof is invalid,
2 bad input or usage, 3 undecided within the limits."#;

pub(crate) const SOLVE: &str = r#"Examples:
  matein solve "kbK5/pp6/1P6/8/8/8/8/R7 w - -" --in 2 --keys
  matein solve "2S2B2/2S1r3/8/3sQ2R/1k6/8/2B5/R3K3 #2" --tree
  matein solve "w k0,0|K2,-1|R2,-3|R-3,4|R1,1" --in 4
  matein solve "w k0,0|K2,-1|R2,-3|R-3,4|R1,1" --in 4 --tree
  matein solve problems.epd --time 10 --threads 4 --epd > solved.epd
  matein solve "8/3K2Q1/q7/1k6/8/8/8/8 h#2"
  matein solve problems.epd --unique --html --knight S > problems.html
  matein solve games.pgn --at -5 --in 3
  zstd -dc lichess_db_puzzle.csv.zst | grep mateIn3 | matein solve - --json"#;

pub(crate) const SCAN: &str = "Examples:
  matein scan games.pgn --in 3 > puzzles.csv
  matein scan games.pgn --in 3 --pgn > annotated.pgn";

pub(crate) const VERIFY: &str = "Example:
  matein solve startpos --in 3 --proof none.proof
  matein verify none.proof";

pub(crate) const HORIZON: &str = r#"Examples:
  matein horizon --plies 9
  matein horizon --plies 3 "kbK5/pp6/1P6/8/8/8/8/R7 w - -" --json"#;

pub(crate) const RETRO: &str = r#"Examples:
  matein retro "k1K5/8/8/8/8/8/7P/6B1 w - -" --plies 2
  matein retro "k1K5/8/8/8/8/8/7P/6B1 w - -" --prove --pgn"#;

pub(crate) const JOBS: &str = "Example:
  matein split startpos --in 4 > jobs.jsonl
  matein work jobs.jsonl > results.jsonl
  matein merge jobs.jsonl results.jsonl";

pub(crate) const COMPLETIONS: &str = "Examples:
  matein completions bash > ~/.local/share/bash-completion/completions/matein
  matein completions fish > ~/.config/fish/completions/matein.fish";
