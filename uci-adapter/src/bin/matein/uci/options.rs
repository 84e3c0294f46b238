//! The engine's options.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail};
use matein::{Solver, Stipulation};

use crate::arguments::DEFAULT_MEGABYTES;

const HASH: RangeInclusive<u32> = 1..=Solver::MAX_MEGABYTES;
const THREADS: RangeInclusive<u32> = 1..=Solver::MAX_THREADS;
const MULTI_PV: RangeInclusive<u32> = 1..=500;
const MOVE_OVERHEAD: RangeInclusive<u32> = 0..=10_000;
const MATE_IN: RangeInclusive<u32> = 0..=250;

pub(super) struct Options {
    pub(super) hash: u32,
    pub(super) threads: u32,
    pub(super) multi_pv: u32,
    pub(super) mate_in: u32,
    pub(super) stipulation: Option<Stipulation>,
    /// The milliseconds that each move loses on its way to the clock.
    pub(super) move_overhead: u32,
    pub(super) chess960: bool,
    pub(super) draw_claims: bool,
}

/// What a command asks of the cache.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    None,
    ClearHash,
    ResizeHash,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            hash: DEFAULT_MEGABYTES,
            threads: 1,
            multi_pv: 1,
            mate_in: 0,
            stipulation: None,
            move_overhead: 10,
            chess960: false,
            draw_claims: true,
        }
    }
}

/// The `option` lines of the handshake.
pub(super) fn declarations() -> String {
    let defaults = Options::default();
    let spin = |default, range: RangeInclusive<u32>| {
        format!("spin default {default} min {} max {}", range.start(), range.end())
    };
    let options = [
        ("Hash", spin(defaults.hash, HASH)),
        ("Clear Hash", "button".into()),
        ("Threads", spin(defaults.threads, THREADS)),
        ("MultiPV", spin(defaults.multi_pv, MULTI_PV)),
        ("MateIn", spin(defaults.mate_in, MATE_IN)),
        ("Stipulation", "string default <empty>".into()),
        ("Move Overhead", spin(defaults.move_overhead, MOVE_OVERHEAD)),
        ("DrawClaims", "check default true".into()),
        ("Ponder", "check default false".into()),
        ("UCI_Chess960", "check default false".into()),
    ];
    options.map(|(name, kind)| format!("option name {name} type {kind}\n")).concat()
}

impl Options {
    /// Sets an option. After an error it keeps its value.
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<Effect> {
        let spin = |range: RangeInclusive<u32>| {
            value.parse().ok().filter(|number| range.contains(number)).with_context(|| {
                let (least, most) = range.into_inner();
                format!("{name} needs a number from {least} to {most}, not '{value}'")
            })
        };
        let check = || {
            let truth = value.to_ascii_lowercase().parse::<bool>().ok();
            truth.with_context(|| format!("{name} needs true or false, not '{value}'"))
        };
        match name.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase().as_str() {
            "hash" => {
                self.hash = spin(HASH)?;
                return Ok(Effect::ResizeHash);
            }
            "clear hash" => return Ok(Effect::ClearHash),
            "threads" => self.threads = spin(THREADS)?,
            "multipv" => self.multi_pv = spin(MULTI_PV)?,
            "matein" => self.mate_in = spin(MATE_IN)?,
            "stipulation" if matches!(value.trim(), "" | "<empty>") => self.stipulation = None,
            "stipulation" => self.stipulation = Some(value.parse()?),
            "move overhead" => self.move_overhead = spin(MOVE_OVERHEAD)?,
            // It only tells that the GUI may send `go ponder`, which always works.
            "ponder" => _ = check()?,
            "drawclaims" => self.draw_claims = check()?,
            "uci_chess960" => self.chess960 = check()?,
            _ => bail!("unknown option '{name}'"),
        }
        Ok(Effect::None)
    }
}
