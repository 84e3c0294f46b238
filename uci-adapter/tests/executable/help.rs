//! `--help` and the completion scripts.

use std::process::Command;

use crate::harness::*;

#[cfg(unix)]
#[test]
fn the_examples_in_help_run() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    save("problems.epd", &format!("{MORPHY} bm #2;"));
    save("games.pgn", "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#");
    for command in ["", "solve", "verify", "horizon", "retro", "split"] {
        let help = run(&["help", command][..1 + usize::from(!command.is_empty())], "").stdout;
        let examples: Vec<_> = help.lines().filter(|line| line.starts_with("  matein ")).collect();
        assert!(!examples.is_empty(), "{help}");
        let script = format!("M=$0; matein() {{ \"$M\" \"$@\"; }}\n{}", examples.join("\n"));
        let mut shell = Command::new("sh");
        shell.args(["-ec", &script, env!("CARGO_BIN_EXE_matein")]).current_dir(&folder);
        let output = shell.output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}

#[test]
fn completions_know_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(&["completions", shell], "").stdout;
        assert!(script.contains("horizon") && script.contains("attacker"), "{shell}");
    }
}
