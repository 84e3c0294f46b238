//! Each parser of the core reads what it writes, and refuses all else with a message.
//! Every input goes to all of them.

#![no_main]

use std::fmt::{Debug, Display};

use libfuzzer_sys::fuzz_target;
use matein_core::board::retro::RetroPosition;
use matein_core::uci::{Command, Start};
use matein_core::wire::{self, Message, Reply, Request};
use matein_core::{Color, board, plane};

fuzz_target!(|input: &[u8]| {
    frames(input);
    if let Ok(text) = str::from_utf8(input) {
        fen(text, "");
        icn(text, "");
        uci(text);
    }
});

fn accepted<T>(outcome: Result<T, impl Display>) -> Option<T> {
    outcome.map_err(|error| assert!(!error.to_string().is_empty())).ok()
}

fn fen(text: &str, moves: &str) {
    for read in [board::Position::from_fen, board::Position::from_fen_chess960] {
        let Some((mut position, dropped)) = accepted(read(text)) else { continue };
        assert_eq!(dropped.is_empty(), dropped.to_string().is_empty());
        let retro = RetroPosition::new(position).with_en_passant_of(text);
        assert_eq!(read(&retro.to_string()).unwrap().0.key(), position.key());
        for word in moves.split_ascii_whitespace() {
            let mv = accepted(position.parse_uci(word)).or(accepted(position.parse_san(word)));
            let Some(mv) = mv else { break };
            position = position.play(mv).expect("a move that was read is legal");
        }
        assert_eq!(read(&position.to_string()), Ok((position, board::Dropped::default())));
    }
}

fn icn(text: &str, moves: &str) {
    let Some(mut position) = accepted(text.parse::<plane::Position>()) else { return };
    for word in moves.split_ascii_whitespace() {
        let Some(mv) = accepted(word.parse::<plane::Move>()) else { break };
        assert_eq!(mv.to_string().parse(), Ok(mv));
        accepted(position.play(mv));
    }
    // The text leaves out the game's history.
    let written = position.to_string();
    let again: plane::Position = written.parse().unwrap_or_else(|e| panic!("{written}: {e}"));
    assert!(again.to_string() == written && again.pieces().eq(position.pieces()), "{written}");
}

fn game(start: Start<'_>, moves: &str) {
    match start {
        Start::Fen(text) => fen(text, moves),
        Start::Icn(text) => icn(text, moves),
        _ => fen(&board::Position::initial().to_string(), moves),
    }
}

fn uci(line: &str) {
    let Some(command) = accepted(Command::parse(line)) else { return };
    assert_eq!(Command::parse(&format!("{line} \r\n")), Ok(command));
    match command {
        Some(Command::Position(position)) => {
            accepted(position).inspect(|&(start, moves)| game(start, moves));
        }
        Some(Command::Go(go)) => {
            let Some(go) = accepted(go) else { return };
            for limit in [Color::White, Color::Black].map(|mover| go.time_limit(mover)) {
                assert!(go.movetime.is_none() || limit.is_some() && limit <= go.movetime);
            }
        }
        _ => {}
    }
}

/// No fuzzer guesses a checksum, so the input is also tried inside a frame that is whole.
fn frames(input: &[u8]) {
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(input);
    for frame in [input, &cobs::encode_vec(&[input, &checksum.to_le_bytes()].concat())] {
        message::<Request<'_>>(&mut frame.to_vec(), &mut Vec::new());
        message::<Reply<'_>>(&mut frame.to_vec(), &mut Vec::new());
    }
}

fn message<'a, M: Message<'a> + Debug + PartialEq>(frame: &'a mut [u8], buffer: &'a mut Vec<u8>) {
    buffer.resize(frame.len() + 8, 0);
    let Some((id, message)) = accepted(wire::decode::<M>(frame)) else { return };
    let again = wire::encode(id, &message, buffer).unwrap();
    assert_eq!(wire::decode(again), Ok((id, message)));
}
