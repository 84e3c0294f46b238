//! A checked proof as JSON, written one fork a line so that it never has to be held whole.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use matein_core::proof::{Event, Proof, Start, VERSION};
use serde::Serialize;
use serde_json::json;

/// How the proof goes on from a position.
#[derive(Default, Serialize)]
struct Sequel {
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    choice: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fork: Option<u32>,
}

struct Export<W> {
    out: W,
    start: Sequel,
    /// The number of each open fork, and its moves so far.
    open: Vec<(u32, Vec<(String, Sequel)>)>,
    separator: &'static str,
}

impl<W: Write> Export<W> {
    fn current(&mut self) -> &mut Sequel {
        let last = self.open.last_mut().and_then(|(_, branches)| branches.last_mut());
        last.map_or(&mut self.start, |(_, sequel)| sequel)
    }

    fn take(&mut self, event: Event<'_>) -> io::Result<()> {
        match event {
            Event::Branch(_, mv) => {
                if let Some((_, branches)) = self.open.last_mut() {
                    branches.push((mv.to_string(), Sequel::default()));
                }
            }
            Event::Choice(_, mv, distance) => {
                *self.current() = Sequel { choice: Some(mv.to_string()), distance, fork: None };
            }
            Event::Link(number) => self.current().fork = Some(number),
            Event::Open(number) => {
                self.current().fork = Some(number);
                self.open.push((number, Vec::new()));
            }
            Event::Close => {
                let (number, branches) = self.open.pop().unwrap_or_default();
                let separator = std::mem::replace(&mut self.separator, ",");
                write!(self.out, "{separator}\n\"{number}\":")?;
                serde_json::to_writer(&mut self.out, &BTreeMap::from_iter(branches))?;
            }
            _ => {}
        }
        Ok(())
    }
}

pub(super) fn write(proof: &Proof<'_>, memory: &mut [u64], out: impl Write) -> io::Result<()> {
    let game = match proof.claim.game {
        Start::Board { fen, history, draw_claims } => {
            let history: Vec<_> = history.split_whitespace().collect();
            json!({ "fen": fen, "history": history, "draw_claims": draw_claims })
        }
        Start::Plane { icn } => json!({ "icn": icn }),
        _ => return Err(io::Error::other("this kind of game has no JSON form")),
    };
    let claim = json!({
        "attacker": proof.claim.attacker().to_string(),
        "wins": proof.claim.wins,
        "moves": proof.claim.moves,
    });
    let mut out = BufWriter::new(out);
    let mut written =
        write!(out, r#"{{"version":{VERSION},"game":{game},"claim":{claim},"forks":{{"#);
    let mut export = Export { out, start: Sequel::default(), open: Vec::new(), separator: "" };
    proof
        .check(memory, &mut |event| {
            if written.is_ok() {
                written = export.take(event);
            }
        })
        .map_err(io::Error::other)?;
    let start = serde_json::to_string(&export.start)?;
    written
        .and_then(|()| writeln!(export.out, "\n}},\"start\":{start}}}"))
        .and_then(|()| export.out.flush())
}
