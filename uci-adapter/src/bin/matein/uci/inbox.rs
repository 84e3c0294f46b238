//! The GUI's commands, in order, but for those that cannot wait for a search to end.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::{io, thread};

use anyhow::{Context, Result};
use matein::read::{Line, Lines};
use matein::uci::Command;

use super::output::{say, warn};

/// The most that the waiting lines take. Beyond it the input is left unread, so that none is lost.
const MAX_WAITING_BYTES: usize = 4 << 20;
/// The lines that the reading thread may be ahead.
const READ_AHEAD: usize = 4;

/// What the GUI has told a search since its `go`.
#[derive(Clone, Copy, Default)]
pub(super) struct Signals {
    pub(super) stop: bool,
    pub(super) ponder_hit: bool,
    pub(super) end_of_input: bool,
    /// Whether so many lines wait that no more are read.
    pub(super) full: bool,
}

pub(super) struct Inbox {
    receiver: Receiver<Line>,
    /// Lines that came during a search, and wait for its end.
    waiting: VecDeque<Line>,
    waiting_bytes: usize,
    /// Signals hold for every `go` before them, so they are kept as the numbers of their lines.
    last_stop: u64,
    last_ponder_hit: u64,
    current: u64,
    closed: bool,
}

impl Inbox {
    /// Starts the thread that reads standard input. A read error ends the input.
    pub(super) fn open() -> Result<Self> {
        let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
        let read = move || {
            Lines::new(io::stdin()).map_while(Result::ok).try_for_each(|line| sender.send(line))
        };
        thread::Builder::new().spawn(read).context("cannot start a thread")?;
        let waiting = VecDeque::new();
        Ok(Self {
            receiver,
            waiting,
            waiting_bytes: 0,
            last_stop: 0,
            last_ponder_hit: 0,
            current: 0,
            closed: false,
        })
    }

    /// Waits for the next line, between searches.
    pub(super) fn next(&mut self) -> Option<Line> {
        if self.closed {
            return None;
        }
        let waited = self.waiting.pop_front().inspect(|line| self.waiting_bytes -= bytes(line));
        let line = waited.or_else(|| self.receiver.recv().ok())?;
        self.current = line.number;
        Some(line)
    }

    pub(super) fn close(&mut self) {
        self.closed = true;
    }

    /// Takes in the lines that have come during a search, up to the first that ends it.
    pub(super) fn look(&mut self) -> Signals {
        while !self.signals().stop && !self.signals().full {
            match self.receiver.try_recv() {
                Ok(line) => self.sort(line),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    return Signals { end_of_input: true, ..self.signals() };
                }
            }
        }
        self.signals()
    }

    /// Sleeps until a line comes or the input ends.
    pub(super) fn wait(&mut self) {
        if let Ok(line) = self.receiver.recv() {
            self.sort(line);
        }
    }

    fn sort(&mut self, line: Line) {
        let mut skipped = Vec::new();
        match Command::parse_with(line.start(), &mut |words| skipped.push(words)) {
            Ok(Some(Command::IsReady)) => say("readyok"),
            Ok(Some(Command::Quit)) => self.close(),
            Ok(Some(Command::Stop)) => self.last_stop = line.number,
            Ok(Some(Command::PonderHit)) => self.last_ponder_hit = line.number,
            _ => {
                self.waiting_bytes += bytes(&line);
                return self.waiting.push_back(line);
            }
        }
        skipped.iter().for_each(|words| warn(words));
    }

    fn signals(&self) -> Signals {
        Signals {
            stop: self.closed || self.last_stop > self.current,
            ponder_hit: self.last_ponder_hit > self.current,
            end_of_input: false,
            full: self.waiting_bytes >= MAX_WAITING_BYTES,
        }
    }
}

/// A line in the queue, with the spare room of both.
fn bytes(line: &Line) -> usize {
    2 * (size_of::<Line>() + line.start().len())
}
