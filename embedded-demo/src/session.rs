//! The main loop, and UCI apart from `go`.

use core::ops::ControlFlow::{self, Break, Continue};

use matein_core::uci::{self, Command, Go, Reply, Start};

use crate::chip::{self, LONGEST};
use crate::control::Signal;
use crate::fault::Fault;
use crate::geometry::Game;
use crate::go::Task;
use crate::inbox::Inbox;
use crate::memory::Memory;
use crate::serial::{self, reply, say};

/// A serial port never closes, so a line with only Ctrl-D stands for the end of the input.
const END_OF_INPUT: &[u8] = b"\x04";

pub(crate) struct Session<'a> {
    engine: Engine<'a>,
    inbox: &'a mut Inbox,
    memory: &'a mut Memory,
}

/// What commands change.
struct Engine<'a> {
    game: &'a mut Game,
    chess960: bool,
    mate_in: u32,
}

impl<'a> Session<'a> {
    pub(crate) fn new(game: &'a mut Game, inbox: &'a mut Inbox, memory: &'a mut Memory) -> Self {
        _ = game.set(Start::Initial, "", false);
        Self { engine: Engine { game, chess960: false, mate_in: 0 }, inbox, memory }
    }

    /// Serves until `quit` or the end of the input.
    pub(crate) fn run(&mut self) {
        loop {
            self.inbox.rewind();
            while !self.inbox.is_ready() {
                serial::sleep();
            }
            #[cfg(feature = "binary")]
            if crate::binary::serve(self.engine.game, self.memory, self.inbox) {
                continue;
            }
            let Continue(task) = self.engine.obey(self.inbox.record()) else { return };
            self.inbox.remove();
            match (task, self.engine.game.get()) {
                (Some(task), Ok(geometry)) => task.answer(geometry, self.memory, self.inbox),
                (Some(_), Err(_)) => reply(Reply::NoMove),
                (None, _) => {}
            }
        }
    }
}

impl Engine<'_> {
    /// Does what a line says, but for searching, which it returns as a task.
    #[inline(never)]
    fn obey(&mut self, line: &[u8]) -> ControlFlow<(), Option<Task>> {
        if line == END_OF_INPUT {
            return Break(());
        }
        let (text, damage) = read(line);
        let mut task = None;
        let outcome = match (parse(text), damage) {
            (Ok(Some(Command::Go(go))), damage) => {
                let go = damage.map_or(go.map_err(Fault::Command), Err);
                task = Some(Task::ANY_MOVE);
                self.prepare(go).map(|ready| task = Some(ready))
            }
            (command, Some(fault)) => {
                // Where bytes get lost, any damaged line may have swallowed a `position`.
                if matches!(command, Ok(Some(Command::Position(_)))) || serial::is_lossy() {
                    *self.game = Game::None;
                }
                Err(fault)
            }
            (Err(error), None) => Err(Fault::Command(error)),
            (Ok(Some(Command::Quit)), None) => return Break(()),
            (Ok(Some(command)), None) => self.apply(command),
            (Ok(None), None) => Ok(()),
        };
        if let Err(fault) = outcome {
            reply(Reply::Error(&fault));
        }
        Continue(task)
    }

    fn prepare<'a>(&mut self, go: Result<Go<'a>, Fault<'a>>) -> Result<Task, Fault<'a>> {
        let geometry = self.game.get()?;
        geometry.begin();
        Task::read(&go?, self.mate_in, geometry)
    }

    fn apply<'a>(&mut self, command: Command<'a>) -> Result<(), Fault<'a>> {
        match command {
            Command::Uci => say(format_args!(
                "id name {} on {}\n\
                 id author the matein developers\n\
                 option name MateIn type spin default 0 min 0 max {}\n\
                 option name Ponder type check default false\n\
                 option name UCI_Chess960 type check default false\n\
                 uciok",
                crate::NAME,
                chip::NAME,
                chip::BOARD_MOVES,
            )),
            Command::IsReady => say(format_args!("readyok")),
            Command::SetOption { name, value } => {
                self.set_option(name, value).ok_or(Fault::Option(name))?;
            }
            Command::Position(position) => {
                *self.game = Game::None;
                let (start, moves) = position.map_err(Fault::Command)?;
                let dropped = self.game.set(start, moves, self.chess960)?;
                if !dropped.is_empty() {
                    reply(Reply::Warning(&dropped));
                }
            }
            // Each search starts with an empty cache, and an idle `stop` is dropped.
            _ => {}
        }
        Ok(())
    }

    fn set_option(&mut self, name: &str, value: &str) -> Option<()> {
        let on = value.eq_ignore_ascii_case("true");
        let check = (on || value.eq_ignore_ascii_case("false")).then_some(on);
        if name.eq_ignore_ascii_case("MateIn") {
            self.mate_in = value.parse().ok().filter(|&moves| moves <= chip::BOARD_MOVES)?;
        } else if name.eq_ignore_ascii_case("UCI_Chess960") {
            self.chess960 = check?;
        } else {
            check.filter(|_| name.eq_ignore_ascii_case("Ponder"))?;
        }
        Some(())
    }
}

/// Parses a line, and warns of the words that are skipped.
#[inline(never)]
fn parse(line: &str) -> Result<Option<Command<'_>>, uci::Error<'_>> {
    Command::parse_with(line, &mut |skipped| reply(Reply::Warning(&skipped)))
}

/// As much of a line as can be read, and what is wrong with the rest.
fn read(line: &[u8]) -> (&str, Option<Fault<'static>>) {
    let text = line.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let garbled = (text.len() < line.len()).then_some(Fault::Plain("the line is garbled"));
    (text, if line.len() > LONGEST { Some(Fault::TooLong) } else { garbled })
}

/// What the current record means to a search. `isready` is answered here.
pub(crate) fn signal(inbox: &mut Inbox) -> Signal {
    #[cfg(feature = "binary")]
    if inbox.binary {
        return crate::binary::signal(inbox.record());
    }
    let line = inbox.record();
    if line == END_OF_INPUT {
        return Signal::EndOfInput;
    }
    let (text, None) = read(line) else { return Signal::Later };
    match Command::parse(text) {
        Ok(None) => Signal::Settled,
        Ok(Some(Command::IsReady)) => {
            // The line does not wait for its turn, and so neither do its warnings.
            _ = parse(text);
            say(format_args!("readyok"));
            Signal::Settled
        }
        Ok(Some(Command::Stop | Command::Quit)) => Signal::Stop,
        Ok(Some(Command::PonderHit)) => Signal::PonderHit,
        _ => Signal::Later,
    }
}
