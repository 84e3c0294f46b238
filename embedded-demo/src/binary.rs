//! The binary mode, which `docs/binary-mode.md` specifies.

use core::fmt::{Display, Write};

use heapless::String;
use matein_core::Query;
use matein_core::wire::{self, Problem, Refusal, Reply, Request};

use crate::chip::{self, LONGEST};
use crate::control::{Control, Limits, Signal};
use crate::fault::Fault;
use crate::geometry::{self, Game};
use crate::inbox::Inbox;
use crate::memory::Memory;
use crate::serial;

/// Room for a main line on the infinite board, at 84 bytes a move.
const TEXT: usize = 1400;
/// Room for a frame beside its text.
const BARE: usize = 64;

/// Serves the current record if it belongs to the binary mode, and tells whether it did.
pub(crate) fn serve(game: &mut Game, memory: &mut Memory, inbox: &mut Inbox) -> bool {
    if inbox.binary {
        answer(game, memory, inbox);
    } else if inbox.record().trim_ascii() == b"binary" {
        inbox.remove();
        inbox.binary = true;
        serial::say(format_args!("binaryok"));
    } else {
        return false;
    }
    true
}

fn answer(game: &mut Game, memory: &mut Memory, inbox: &mut Inbox) {
    let (mut search, mut closing) = (None, false);
    match inbox.record() {
        [] => {}
        frame if frame.len() > LONGEST => refuse(0, Refusal::TooLong, &Fault::TooLong),
        frame => match wire::decode(frame) {
            Ok((id, Request::Hello)) => greet(id),
            Ok((id, Request::Solve(problem))) => search = prepare(id, &problem, None, game),
            Ok((id, Request::SolveStrictly { problem, chess960 })) => {
                search = prepare(id, &problem, Some(chess960), game);
            }
            Ok((_, Request::Stop)) => {}
            Ok((id, Request::Close)) => {
                send::<BARE>(id, &Reply::Closed);
                closing = true;
            }
            Ok((id, _)) => refuse(id, Refusal::Unsupported, &wire::Error::Unknown { id }),
            Err(error @ (wire::Error::Version { id, .. } | wire::Error::Unknown { id })) => {
                refuse(id, Refusal::Unsupported, &error);
            }
            Err(error) => refuse(0, Refusal::Damaged, &error),
        },
    }
    inbox.remove();
    if closing {
        (inbox.binary, *game) = (false, Game::None);
    }
    if let (Some((id, query, limits)), Ok(geometry)) = (search, game.get()) {
        let mut control = Control::new(inbox, limits);
        geometry.begin();
        let verdict = geometry.prove(query, memory, &mut control);
        memory.log(verdict, &control);
        let mut line = String::<TEXT>::new();
        for ply in geometry::line(geometry).filter(|_| verdict.mate().is_some()) {
            _ = write!(line, " {ply}");
        }
        let reply = Reply::Solved { verdict, nodes: control.nodes, line: line.trim_ascii_start() };
        send::<{ TEXT + BARE }>(id, &reply);
    }
}

/// Sets up the search for a problem, or refuses it. Only a strict request states `chess960`.
fn prepare(
    id: u8,
    problem: &Problem<'_>,
    chess960: Option<bool>,
    game: &mut Game,
) -> Option<(u8, Query, Limits)> {
    let dropped = game.set(problem.start, problem.moves, chess960 == Some(true));
    let dropped = dropped.map_err(|fault| refuse(id, Refusal::Position, &fault)).ok()?;
    if chess960.is_some() && !dropped.is_empty() {
        refuse(id, Refusal::ImpossibleFlags, &dropped);
        return None;
    }
    let geometry = game.get().ok()?;
    if problem.within > geometry.deepest() {
        refuse(id, Refusal::TooDeep, &Fault::TooDeep(geometry.deepest()));
        return None;
    }
    let limits = Limits {
        nodes: problem.nodes.unwrap_or(u64::MAX),
        time: problem.time.map_or(u64::MAX, u64::from),
        infinite: false,
        ponder: false,
        bounded: true,
    };
    Some((id, Query::least(problem.attacker.unwrap_or(geometry.mover()), problem.within), limits))
}

/// What a frame means to a search. `Hello` is answered here.
pub(crate) fn signal(frame: &[u8]) -> Signal {
    // Decoding overwrites a frame, and this one may have to wait. Those that cannot are short.
    let Ok(mut copy) = heapless::Vec::<u8, 16>::from_slice(frame) else { return Signal::Later };
    match wire::decode(&mut copy) {
        Ok((id, Request::Hello)) => greet(id),
        Ok((_, Request::Stop)) => return Signal::Stop,
        _ if frame.is_empty() => {}
        _ => return Signal::Later,
    }
    Signal::Settled
}

fn greet(id: u8) {
    let limits = wire::Limits {
        frame_bytes: LONGEST as u32,
        board_moves: chip::BOARD_MOVES,
        #[cfg(feature = "plane")]
        plane_moves: Some(geometry::plane::MOVES),
        #[cfg(not(feature = "plane"))]
        plane_moves: None,
    };
    send::<BARE>(id, &Reply::Hello(limits));
}

#[inline(never)]
fn refuse(id: u8, cause: Refusal, reason: &dyn Display) {
    // A message that quotes a very long word ends before it.
    let mut message = String::<TEXT>::new();
    _ = write!(message, "{reason}");
    send::<{ TEXT + BARE }>(id, &Reply::Refused { cause, message: &message });
}

#[inline(never)]
fn send<const ROOM: usize>(id: u8, reply: &Reply<'_>) {
    let mut buffer = [0; ROOM];
    let frame = wire::encode(id, reply, &mut buffer).expect("the text leaves room");
    frame.iter().copied().for_each(chip::send);
}
