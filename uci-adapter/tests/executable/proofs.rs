//! `solve --proof` and `verify`.

use std::fs;

use matein_tests::cases::rows;

use crate::harness::{EVERGREEN, MORPHY, Run, run};

const PLANE: &str = "w k0,0|K2,-1|R2,-3|R-3,4|R1,1";

/// How `solve` ends, and the file that it leaves.
fn prove(problem: &str, flags: &[&str]) -> (Run, Option<Vec<u8>>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let start = ["solve", problem, "--json", "--hash", "16", "--proof", path.to_str().unwrap()];
    let solved = run(&[&start, flags].concat(), "");
    let file = fs::read(path).ok();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), file.iter().count());
    (solved, file)
}

fn verify(file: &[u8]) -> Run {
    run(&["verify", "-"], file)
}

fn proven(problem: &str, flags: &[&str]) -> String {
    let (solved, file) = prove(problem, flags);
    let verified = verify(&file.unwrap_or_else(|| panic!("{problem}: {solved:?}")));
    assert_eq!(verified.status, 0, "{verified:?}");
    verified.stdout.lines().nth(1).unwrap().to_owned()
}

#[test]
fn files_of_version_1_still_verify() {
    for (file, statement) in [
        (&include_bytes!("../golden/win-1.proof")[..], "White forces mate within 2 moves."),
        (include_bytes!("../golden/none-1.proof"), "White cannot force mate within 3 moves."),
        (include_bytes!("../golden/plane-1.proof"), "within 4 moves on the infinite board."),
    ] {
        let verified = verify(file);
        assert!(verified.status == 0 && verified.stdout.contains(statement), "{verified:?}");
    }
}

#[test]
fn files_of_version_2_still_verify_and_changed_bytes_are_noticed() {
    for (file, statement) in [
        (&include_bytes!("../golden/never-2.proof")[..], "White can never force mate."),
        (include_bytes!("../golden/graph-2.proof"), "White forces mate within 4 moves"),
        (include_bytes!("../golden/regions-2.proof"), "White forces mate within 1 move "),
    ] {
        let verified = verify(file);
        assert!(verified.status == 0 && verified.stdout.contains(statement), "{verified:?}");
        assert!(run(&["verify", "-", "--json"], file).stdout.parse::<serde_json::Value>().is_ok());
        let (mut rng, mut rejected) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..40 {
            let mut forged = file[..file.len() - 4].to_vec();
            forged[rng.usize(file.len() / 4..file.len() - 4)] ^= 1 << rng.u8(..8);
            forged.extend(matein_core::proof::checksum(&forged));
            rejected += u32::from(matein::proof::verify(&forged).is_err());
        }
        // Another move or a wider region may serve as well.
        assert!(rejected > 20, "{statement}: {rejected}");
    }
}

#[test]
fn refutations_and_wins_against_sliders_have_proofs_with_fairy_pieces_too() {
    for (icn, moves, statement) in [
        (PLANE, "2", "White cannot force mate within 2 moves"),
        ("w R1,7|R2,1|k8,8", "40", "White cannot force mate within 40 moves"),
        ("w k0,0|r2,0|Q-1,3|R-1,-1|p1,2|p1,-1", "2", "White forces mate within 2 moves"),
        ("b k0,0|R-1,5|R1,6|R5,1|R6,-1|n3,3|B7,7", "2", "White cannot force mate within 2 moves"),
        ("w K0,2|AM7,1|k0,0|nr9,30", "1", "White forces mate within 1 move"),
        ("w K0,3|NR7,1|CH5,5|k0,0|ca9,3", "2", "White cannot force mate within 2 moves"),
    ] {
        let proven = proven(icn, &["--in", moves, "--attacker", "white"]);
        assert!(proven.starts_with(statement), "{icn}: {proven}");
    }
}

#[test]
fn obligations_are_written_only_for_the_infinite_board() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.smt2");
    let flags = ["verify", "-", "--smt", path.to_str().unwrap()];
    let refused = run(&flags, include_bytes!("../golden/win-1.proof"));
    assert!(refused.status == 2 && refused.stderr.contains("infinite board") && !path.exists());
    assert_eq!(run(&flags, include_bytes!("../golden/plane-1.proof")).status, 0);
    assert!(fs::read_to_string(path).unwrap().contains("(check-sat)"));
}

#[test]
fn a_forced_solution_is_written_as_the_golden_file() {
    let golden = include_bytes!("../golden/win-1.proof");
    assert_eq!(prove(MORPHY, &["--in", "2"]).1.unwrap(), golden);
    let exported = run(&["verify", "-", "--json"], golden);
    assert_eq!(exported.stdout, include_str!("../golden/win-1.json"));
}

#[test]
fn nine_plies_from_the_initial_position_hold_no_mate_for_either_side() {
    assert_eq!(proven("startpos", &["--in", "5"]), "White cannot force mate within 5 moves.");
    let black = proven("startpos", &["--in", "4", "--attacker", "black"]);
    assert_eq!(black, "Black cannot force mate within 4 moves.");
}

#[test]
fn a_win_is_proven_at_its_least_distance_on_any_number_of_threads() {
    for threads in ["1", "3"] {
        let statement = proven(EVERGREEN, &["--in", "6", "--threads", threads]);
        assert_eq!(statement, "White forces mate within 4 moves.");
    }
}

#[test]
fn history_and_clock_cases_have_proofs() {
    for [fen, moves, attacker, plies, value, ..] in
        rows::<7>(include_str!("../../../tests/cases/history.tsv"))
    {
        let first = u32::from(fen.contains(&format!(" {attacker} ")));
        let played = moves.split(' ').filter(|&mv| mv != "-").collect::<Vec<_>>();
        let count = (plies.parse::<u32>().unwrap() + (first + played.len() as u32) % 2) / 2;
        let problem = format!("{fen} moves {}", played.join(" "));
        let statement = proven(&problem, &["--in", &count.to_string(), "--attacker", attacker]);
        assert_eq!(statement.contains(" forces "), value == "1", "{problem}: {statement}");
    }
}

#[test]
fn far_slides_and_leaping_defenders_have_proofs_on_the_plane() {
    for (icn, moves) in [
        (PLANE, "4"),
        ("w k0,0|B1,-2|Q-999999999998,999999999999|R1,1", "1"),
        ("w k0,0|n30,30|p-9,-9|K2,-1|R2,-3|R-3,4|R1,1", "4"),
    ] {
        assert!(proven(icn, &["--in", moves]).starts_with("White forces mate"), "{icn}");
    }
}

#[test]
fn rules_of_the_site_bar_a_proof_only_where_they_can_matter() {
    let (start, round) = ("k0,0|R-1,5|R1,5|R7,9", "7,9>8,9|0,0>0,1|8,9>7,9|0,1>0,0");
    for icn in [format!("w {start} 7,9>8,9|0,0>0,1"), format!("w 0/100 1 (8|1) {start}")] {
        assert!(proven(&icn, &["--in", "2"]).starts_with("White forces mate"), "{icn}");
    }
    let (solved, file) = prove(&format!("w {start} {round}"), &["--in", "2"]);
    assert!(file.is_none() && solved.stderr.contains("infinitechess.org"), "{solved:?}");
}

#[test]
fn what_has_no_proof_is_refused_by_name() {
    for (problem, flags, status, name) in [
        ("w k0,0|RO9,9|Q5,1", &["--in", "2"][..], 2, "roses, obstacles and voids"),
        ("w k0,0,0|Q5,1,9", &["--in", "2"], 2, "more than two dimensions"),
        ("w _,_,-9,_ k0,0|Q5,1|Q1,5", &["--in", "2"], 2, "of infinitechess.org"),
        ("w R1,7|R2,1|k8,8", &["--in", "300"], 2, "more than 250 moves"),
        (MORPHY, &["--in", "2", "--goal", "stalemate"], 2, "the goals stalemate and draw"),
        (&format!("{MORPHY}\n{MORPHY}"), &["--in", "2"], 2, "take one problem"),
        ("startpos", &["--in", "30", "--time", "0"], 3, "no proof is written"),
    ] {
        let (solved, file) = prove(problem, flags);
        assert!(file.is_none() && solved.stderr.contains(name), "{solved:?}");
        assert_eq!(solved.status, status, "{solved:?}");
    }
}

#[test]
fn a_file_is_replaced_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let [path, twin, absent] =
        ["proof", "twin", "absent/proof"].map(|name| folder.path().join(name));
    fs::write(&path, MORPHY).unwrap();
    fs::hard_link(&path, &twin).unwrap();
    let [path, absent] = [&path, &absent].map(|path| path.to_str().unwrap());
    for (problem, target, cause) in [
        (path, path, "is the input"),
        ("w k0,0|RO9,9|Q5,1", path, "roses"),
        (MORPHY, absent, "its folder does not exist"),
        (MORPHY, "-", "not standard output"),
        (MORPHY, folder.path().to_str().unwrap(), "not a regular file"),
    ] {
        let refused = run(&["solve", problem, "--in", "2", "--hash", "1", "--proof", target], "");
        assert!(refused.status == 2 && refused.stderr.contains(cause), "{refused:?}");
        assert_eq!(fs::read_to_string(path).unwrap(), MORPHY);
    }
    assert_eq!(run(&["solve", MORPHY, "--in", "2", "--hash", "1", "--proof", path], "").status, 0);
    assert_eq!(run(&["verify", path], "").status, 0);
    // The old file was never written to.
    assert_eq!(fs::read_to_string(twin).unwrap(), MORPHY);
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_to_its_file_and_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let [link, target] = ["link", "target"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink(&target, &link).unwrap();
    let arguments =
        ["solve", MORPHY, "--in", "2", "--hash", "1", "--proof", link.to_str().unwrap()];
    let refused = run(&arguments, "");
    assert!(refused.status == 2 && refused.stderr.contains("not a regular file"), "{refused:?}");
    fs::write(&target, "").unwrap();
    assert_eq!(run(&arguments, "").status, 0);
    assert!(link.is_symlink() && fs::read(target).unwrap().starts_with(b"mateinPF"));
}

#[test]
fn an_invalid_proof_is_rejected_with_its_reason_and_line() {
    let golden = include_bytes!("../golden/win-1.proof");
    // Without its checksum. The last move is Rxa7, as two bytes and a distance.
    let mut forged = golden[..golden.len() - 4].to_vec();
    *forged.last_mut().unwrap() = 2;
    forged.extend(matein_core::proof::checksum(&forged));
    for (file, reason) in [
        (&golden[..40], "cut short"),
        (b"", "cut short"),
        (MORPHY.as_bytes(), "not a proof file"),
        (&forged, "after a1a6 b8c7 a6a7: the distance to mate does not fall"),
    ] {
        for flags in [&["verify", "-"][..], &["verify", "-", "--json"]] {
            let rejected = run(flags, file);
            assert!(rejected.stderr.contains(reason) && rejected.stdout.is_empty(), "{rejected:?}");
            assert_eq!(rejected.status, 1);
        }
    }
}

#[test]
fn an_oversized_file_is_rejected_unread_and_a_missing_one_is_bad_usage() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((512 << 20) + 1).unwrap();
    let rejected = run(&["verify", file.path().to_str().unwrap()], "");
    assert!(rejected.status == 1 && rejected.stderr.contains("512 MiB"), "{rejected:?}");
    assert_eq!(run(&["verify", "no-such.proof"], "").status, 2);
}
