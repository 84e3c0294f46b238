//! A checked proof as JSON, written one fork a line so that it never has to be held whole.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use matein_core::proof::{Claim, Event, Proof, Start, VERSION};
use serde::Serialize;
use serde_json::json;

use super::envelope::{self, Envelope};
use super::graph::{self, check::Sight};
use super::regions::{format, rules::Rules};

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

/// The fields before the evidence, in an object that is left open.
fn write_head(out: &mut impl Write, version: u32, claim: &Claim<'_>) -> io::Result<()> {
    let game = match claim.game {
        Start::Board { fen, history, draw_claims } => {
            let history: Vec<_> = history.split_whitespace().collect();
            json!({ "fen": fen, "history": history, "draw_claims": draw_claims })
        }
        Start::Plane { icn } => json!({ "icn": icn }),
        _ => return Err(io::Error::other("this kind of game has no JSON form")),
    };
    let claim = json!({ "attacker": claim.attacker().to_string(), "wins": claim.wins, "moves": claim.moves });
    write!(out, r#"{{"version":{version},"game":{game},"claim":{claim},"#)
}

pub(super) fn write_graph(envelope: &Envelope<'_>, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    let (mut written, mut separator) =
        (write_head(&mut out, envelope::VERSION, &envelope.claim), "");
    let mut show = |sight: Sight<'_>| match sight {
        Sight::Fork(number, game, rank) => {
            let before = if number > 0 { "}}," } else { "" };
            separator = "";
            write!(
                out,
                r#"{before}{}{{"position":{},"rank":{rank},"moves":{{"#,
                '\n',
                json!(game.to_string())
            )
        }
        Sight::Branch(mv, answer, fork) => {
            let sequel =
                json!(Sequel { choice: answer.map(|mv| mv.to_string()), distance: None, fork });
            match mv {
                None => write!(out, r#""start":{sequel},"graph":["#),
                Some(mv) => {
                    write!(out, r#"{}"{mv}":{sequel}"#, std::mem::replace(&mut separator, ","))
                }
            }
        }
    };
    let mut watch = |sight: Sight<'_>| {
        if written.is_ok() {
            written = show(sight);
        }
    };
    graph::check::check(&envelope.claim, envelope.body, &mut watch).map_err(io::Error::other)?;
    written?;
    // Every fork has a move, so there is a separator if a fork is open.
    writeln!(out, "{}\n]}}", if separator.is_empty() { "" } else { "}}" })?;
    out.flush()
}

pub(super) fn write_regions(envelope: &Envelope<'_>, out: impl Write) -> io::Result<()> {
    let rules = Rules::of(&envelope.claim).map_err(io::Error::other)?;
    let regions = format::read(envelope.body, rules.men.len()).map_err(io::Error::other)?;
    let mut out = BufWriter::new(out);
    write_head(&mut out, envelope::VERSION, &envelope.claim)?;
    write!(out, r#""regions":"#)?;
    serde_json::to_writer(&mut out, &regions)?;
    writeln!(out, "}}")?;
    out.flush()
}

pub(super) fn write(proof: &Proof<'_>, memory: &mut [u64], out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    let mut written =
        write_head(&mut out, VERSION, &proof.claim).and_then(|()| write!(out, r#""forks":{{"#));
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
