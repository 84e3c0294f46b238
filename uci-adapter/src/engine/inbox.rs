//! The GUI's commands, in order, but for those that cannot wait for a search to end.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::{io, thread};

use anyhow::{Context, Result};
use matein_core::uci::Command;

use super::say;
use crate::read::{Line, Lines};

/// What the GUI has told a search since its `go`.
#[derive(Clone, Copy, Default)]
pub(super) struct Signals {
    pub(super) stop: bool,
    pub(super) ponder_hit: bool,
    pub(super) end_of_input: bool,
}

pub(super) struct Inbox {
    receiver: Receiver<Line>,
    /// Lines that came during a search, and wait for its end.
    waiting: VecDeque<Line>,
    /// Signals hold for every `go` before them, so they are kept as the numbers of their lines.
    last_stop: u64,
    last_ponder_hit: u64,
    current: u64,
    closed: bool,
}

impl Inbox {
    /// Starts the thread that reads standard input. A read error ends the input.
    pub(super) fn open() -> Result<Self> {
        let (sender, receiver) = mpsc::channel();
        let read = move || {
            let lines = Lines::new(io::stdin()).into_iter().flatten();
            lines.map_while(Result::ok).try_for_each(|line| sender.send(line))
        };
        thread::Builder::new().spawn(read).context("cannot start a thread")?;
        let waiting = VecDeque::new();
        Ok(Self { receiver, waiting, last_stop: 0, last_ponder_hit: 0, current: 0, closed: false })
    }

    /// Waits for the next line, between searches.
    pub(super) fn next(&mut self) -> Option<Line> {
        if self.closed {
            return None;
        }
        let line = self.waiting.pop_front().or_else(|| self.receiver.recv().ok())?;
        self.current = line.number;
        Some(line)
    }

    pub(super) fn put_back(&mut self, line: Line) {
        self.waiting.push_front(line);
    }

    pub(super) fn close(&mut self) {
        self.closed = true;
    }

    /// Takes in the lines that have come during a search, up to the first that ends it.
    pub(super) fn look(&mut self) -> Signals {
        while !self.signals().stop {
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
        match Command::parse(line.start()) {
            Ok(Some(Command::IsReady)) => say("readyok"),
            Ok(Some(Command::Quit)) => self.close(),
            Ok(Some(Command::Stop)) => self.last_stop = line.number,
            Ok(Some(Command::PonderHit)) => self.last_ponder_hit = line.number,
            _ => self.waiting.push_back(line),
        }
    }

    fn signals(&self) -> Signals {
        Signals {
            stop: self.closed || self.last_stop > self.current,
            ponder_hit: self.last_ponder_hit > self.current,
            end_of_input: false,
        }
    }
}
