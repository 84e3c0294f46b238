//! The frames of the binary mode.

use std::fmt::Debug;

use matein_core::uci::Start;
use matein_core::wire::{self, Error, Limits, Message, Problem, Refusal, Reply, Request};
use matein_core::{Color, Reason, Verdict};
use matein_tests::cases::rows;

/// Frames of version 1, which every later release must still read and write.
const GOLDEN: &str = include_str!("../cases/wire-1.tsv");

const PROBLEM: Problem<'_> = Problem {
    start: Start::Initial,
    moves: "",
    attacker: None,
    within: 2,
    nodes: None,
    time: None,
};

fn golden(name: &str) -> Vec<u8> {
    let [_, hex] = rows(GOLDEN).into_iter().find(|&[found, _]| found == name).expect(name);
    hex.split(' ').map(|byte| u8::from_str_radix(byte, 16).unwrap()).collect()
}

fn check<M: Message<'static> + Debug + PartialEq>(name: &str, message: M) {
    assert_eq!(wire::encode(7, &message, &mut [0; 200]).unwrap(), golden(name), "{name}");
    assert_eq!(wire::decode(golden(name).leak()), Ok((7, message)), "{name}");
}

#[test]
fn requests_keep_their_bytes() {
    check("hello", Request::Hello);
    check("stop", Request::Stop);
    check("close", Request::Close);
    check("solve-initial", Request::Solve(PROBLEM));
    check("solve-strictly", Request::SolveStrictly { problem: PROBLEM, chess960: true });
    let start = Start::Fen("k7/8/2K5/8/8/8/8/7R w - -");
    let attacker = Some(Color::White);
    check("solve-fen", Request::Solve(Problem { start, moves: "c6b6", attacker, ..PROBLEM }));
    let (start, attacker) = (Start::Icn("b K0,0|q5,7"), Some(Color::Black));
    let (nodes, time) = (Some(1 << 40), Some(300));
    check("solve-icn", Request::Solve(Problem { start, attacker, nodes, time, ..PROBLEM }));
}

#[test]
fn replies_keep_their_bytes() {
    let limits = Limits { frame_bytes: 4096, board_moves: 12, plane_moves: Some(8) };
    check("limits", Reply::Hello(limits));
    check("closed", Reply::Closed);
    let (attacker, moves) = (Color::White, 1);
    let unknown = |refuted, reason| Verdict::Unknown { attacker, refuted, reason };
    for (name, verdict, line) in [
        ("win", Verdict::Win { attacker, moves }, "h1h8"),
        ("win-within", Verdict::WinWithin { attacker, moves }, "h1h8"),
        ("none", Verdict::None { attacker, moves }, ""),
        ("time", unknown(Some(3), Reason::Time), ""),
        ("nodes", unknown(Some(3), Reason::Nodes), ""),
        ("stopped", unknown(Some(3), Reason::Stop), ""),
        ("capacity", unknown(None, Reason::Capacity), ""),
    ] {
        check(name, Reply::Solved { verdict, nodes: 300, line });
    }
    for (name, cause) in [
        ("damaged", Refusal::Damaged),
        ("too-long", Refusal::TooLong),
        ("unsupported", Refusal::Unsupported),
        ("position", Refusal::Position),
        ("too-deep", Refusal::TooDeep),
        ("impossible-flags", Refusal::ImpossibleFlags),
    ] {
        check(name, Reply::Refused { cause, message: "why" });
    }
}

#[test]
fn whole_frames_that_cannot_be_read_keep_their_id() {
    let error = |name| wire::decode::<Request<'_>>(&mut golden(name)).unwrap_err();
    assert_eq!(error("version-2"), Error::Version { id: 7, version: 2 });
    assert_eq!(error("unknown-request"), Error::Unknown { id: 7 });
    assert_eq!(error("trailing-byte"), Error::Unknown { id: 7 });
}

#[test]
fn any_changed_byte_and_any_cut_is_damage() {
    let frame = golden("solve-fen");
    let damaged = |bytes: &mut [u8]| wire::decode::<Request<'_>>(bytes) == Err(Error::Damaged);
    for at in 0..frame.len() - 1 {
        assert!(damaged(&mut frame.clone()[..at]), "cut at {at}");
        for change in 1..=255 {
            let mut frame = frame.clone();
            frame[at] ^= change;
            assert!(damaged(&mut frame), "byte {at} ^ {change}");
        }
    }
}

#[test]
fn a_frame_fits_its_stated_room_and_no_less_than_its_length() {
    for length in 0..600 {
        let moves = "x".repeat(length);
        let (within, nodes, time) = (u32::MAX, Some(u64::MAX), Some(u32::MAX));
        let request = Request::Solve(Problem { moves: &moves, within, nodes, time, ..PROBLEM });
        let mut buffer = vec![0; length + 48 + length / 254];
        let frame = wire::encode(1, &request, &mut buffer).unwrap();
        let size = frame.len();
        assert_eq!(frame.iter().position(|&byte| byte == 0), Some(size - 1));
        assert_eq!(wire::decode(frame), Ok((1, request)));
        for room in [0, 1, size - 2, size - 1] {
            assert_eq!(wire::encode(1, &request, &mut buffer[..room]), Err(Error::BufferFull));
        }
    }
}
